package sjon

import (
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/sjon/syntax"
	"github.com/weft/weft/internal/diag"
)

// form is a form while it is read. It remembers which keys and children were asked for, so that any others can be
// reported. Each of its methods stops at an error.
type form struct {
	*syntax.Node
	r     *reader
	keys  []string
	heads []string
}

// read calls a function that reads a form, and then refuses whatever the function did not ask for.
func (r *reader) read(n *syntax.Node, read func(*form)) {
	f := &form{Node: n, r: r}
	read(f)
	seen := map[string]bool{}
	for _, pair := range n.Pairs {
		if !slices.Contains(f.keys, pair.Key) {
			r.stop(diag.Errorf(pair.Span, codeUnknownKey, "(%s …) takes no :%s here", n.Text, pair.Key).
				WithHint(diag.Closest(pair.Key, f.keys)))
		}
		if seen[pair.Key] {
			r.fail(pair.Span, "duplicate_key", "(%s …) has :%s twice", n.Text, pair.Key)
		}
		seen[pair.Key] = true
	}
	for _, item := range n.Items {
		if item.Kind != syntax.Form {
			r.fail(item.Span, codeWrongType, "this value of (%s …) has no key", n.Text)
		}
		if !slices.Contains(f.heads, item.Text) {
			r.stop(diag.Errorf(item.Span, codeUnknownForm, "(%s …) cannot stand in (%s …)", item.Text, n.Text).
				WithHint(diag.Closest(item.Text, f.heads)))
		}
	}
}

// field is the value of a key, or one element of that value. Its Node is nil if the form lacks the key.
type field struct {
	*syntax.Node
	form *form
	key  string
}

// get returns the value of a key that may be missing.
func (f *form) get(key string) field {
	f.keys = append(f.keys, key)
	return field{f.Value(key), f, key}
}

// need returns the value of a key that is required.
func (f *form) need(key string) field {
	v := f.get(key)
	if v.given() {
		return v
	}
	missing := diag.Errorf(f.Span, codeMissingKey, "(%s …) needs :%s", f.Text, key)
	for _, pair := range f.Pairs {
		if !slices.Contains(f.keys, pair.Key) && diag.Closest(pair.Key, []string{key}) != "" {
			missing.Hint = "is :" + pair.Key + " a misspelling of it?"
		}
	}
	f.r.stop(missing)
	return v
}

// name returns the name that the form declares.
func (f *form) name() string { return f.need("name").symbol() }

// rule stops at the form unless a rule of WebGPU holds.
func (f *form) rule(holds bool, format string, args ...any) {
	if !holds {
		f.r.fail(f.Span, codeWebGPU, format, args...)
	}
}

// quantity is how many children of some kinds a form takes.
type quantity struct{ least, most int }

var (
	optional   = quantity{0, 1}
	exactlyOne = quantity{1, 1}
	oneOrMore  = quantity{1, maxSteps}
	anyNumber  = quantity{0, maxSteps}
)

// each reads the children that have one of the heads, in their order.
func (f *form) each(q quantity, heads string, read func(*form)) {
	names := strings.Fields(heads)
	f.heads = append(f.heads, names...)
	var children []*syntax.Node
	for _, item := range f.Items {
		if item.Kind == syntax.Form && slices.Contains(names, item.Text) {
			children = append(children, item)
		}
	}
	if len(children) < q.least {
		f.r.fail(f.Span, codeMissingForm, "(%s …) needs %s", f.Text, formList(names))
	}
	if len(children) > q.most {
		f.r.fail(children[q.most].Span, codeExtraForm, "(%s …) takes at most %d of %s", f.Text, q.most, formList(names))
	}
	for _, child := range children {
		f.r.read(child, read)
	}
}

// formList spells some heads as alternatives.
func formList(heads []string) string { return "(" + strings.Join(heads, " …) or (") + " …)" }

func (v field) given() bool { return v.Node != nil }

// at returns the place of the value, or that of the form if it lacks the key.
func (v field) at() diag.Span {
	if v.given() {
		return v.Span
	}
	return v.form.Span
}

// fail stops at the value, with a message that follows the name of its key.
func (v field) fail(code, format string, args ...any) {
	v.form.r.fail(v.at(), code, ":"+v.key+" "+format, args...)
}

// rule stops at the value unless a rule of WebGPU holds.
func (v field) rule(holds bool, format string, args ...any) {
	if !holds {
		v.fail(codeWebGPU, format, args...)
	}
}

// of checks the kind of a value that is given.
func (v field) of(kind syntax.Kind) *syntax.Node {
	if v.Kind != kind {
		v.fail(codeWrongType, "takes %s, not %s", kind, v.Kind)
	}
	return v.Node
}

// is reports whether the value is that symbol.
func (v field) is(symbol string) bool {
	return v.given() && v.Kind == syntax.Symbol && v.Text == symbol
}

// symbol returns a name, or "" if the key is missing.
func (v field) symbol() string {
	if !v.given() {
		return ""
	}
	return v.of(syntax.Symbol).Text
}

// word returns one of some words, or "" if the key is missing.
func (v field) word(words ...string) string {
	word := v.symbol()
	if v.given() && !slices.Contains(words, word) {
		hint := diag.Closest(word, words)
		if hint == "" {
			hint = "it takes " + strings.Join(words, ", ")
		}
		v.form.r.stop(diag.Errorf(v.Span, codeNotMember, ":%s cannot be %s", v.key, word).WithHint(hint))
	}
	return word
}

// supportedWord is like word, and refuses by name some other words that WebGPU has.
func (v field) supportedWord(words []string, unsupported string) string {
	if slices.Contains(strings.Fields(unsupported), v.symbol()) {
		v.form.r.refuse(v.Span, ":"+v.key+" "+v.Text, "")
	}
	return v.word(words...)
}

// flag returns a boolean, or a default if the key is missing.
func (v field) flag(byDefault bool) bool {
	if !v.given() {
		return byDefault
	}
	return v.word("true", "false") == "true"
}

// list returns the elements of a vector, or nil if the key is missing.
func (v field) list(least, most int) []field {
	if !v.given() {
		return nil
	}
	switch n := len(v.of(syntax.Vector).Items); {
	case n != least && least == most:
		v.fail("vector_length_mismatch", "takes %d entries, and has %d", least, n)
	case n < least:
		v.fail("vector_too_short", "takes at least %d entries, and has %d", least, n)
	case n > most:
		v.fail("vector_too_long", "has %d entries, and the limit is %d", n, most)
	}
	elements := make([]field, len(v.Items))
	for i, item := range v.Items {
		elements[i] = field{item, v.form, v.key}
	}
	return elements
}

// words returns a list that holds at least one of some words.
func (v field) words(words ...string) (chosen []string) {
	for _, element := range v.list(1, maxSteps) {
		chosen = append(chosen, element.word(words...))
	}
	return chosen
}

// target checks that the value names a form which has one of the heads.
func (v field) target(heads ...string) {
	r := v.form.r
	n := r.declared[v.symbol()]
	if n == nil {
		r.stop(diag.Errorf(v.Span, effects.NotCrossRef, ":%s names %s, which is not declared", v.key, v.Text).
			WithHint(diag.Closest(v.Text, r.namesOf(heads...))))
	}
	if !slices.Contains(heads, n.Text) {
		v.fail(effects.NotCrossRef, "takes %s, and %s is the (%s …) on line %d",
			formList(heads), v.Text, n.Text, n.Span.Line)
	}
}

// table holds what was read of the forms of one kind, by name.
type table[T any] map[string]T

// add stores what was read of a form.
func (t *table[T]) add(f *form, value T) {
	if *t == nil {
		*t = table[T]{}
	}
	if name := f.name(); f.r.declared[name] == f.Node {
		(*t)[name] = value
	}
}

// find returns the entry that a value names, or the zero value if the key is missing.
func (t table[T]) find(v field, heads ...string) (entry T) {
	if !v.given() {
		return entry
	}
	v.target(heads...)
	entry, ok := t[v.Text]
	if !ok {
		v.form.r.stop()
	}
	return entry
}
