package validate

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/internal/diag"
)

// field is a place in the definition, which may hold nothing.
type field struct {
	*tree.Node           // nil if the field is absent
	path       string    // such as "passes[0].inputs.scene"
	at         diag.Span // the position of the field, or of the object that lacks it
}

func (f field) is(kind tree.Kind) bool { return f.Node != nil && f.Kind == kind }

// given reports whether the field holds anything; null counts as nothing.
func (f field) given() bool { return f.Node != nil && f.Kind != tree.Null }

func (f field) get(key string) field { return f.child(key, f.Get(key)) }

func (f field) has(key string) bool { return f.get(key).given() }

func (f field) child(key string, n *tree.Node) field {
	child := field{Node: n, path: key, at: f.at}
	if f.path != "" {
		child.path = f.path + "." + key
	}
	if n != nil {
		child.at = n.Span
	}
	return child
}

func (c *checker) report(f field, severity diag.Severity, code, hint, format string, args ...any) {
	message := cmp.Or(f.path, "the definition") + ": " + fmt.Sprintf(format, args...)
	c.diags.Add(diag.Diagnostic{Span: f.at, Severity: severity, Code: code, Message: message, Hint: hint})
}

// fault reports an error that keeps the effect from loading, unless it is reported within c.nonFatal.
func (c *checker) fault(f field, code, hint, format string, args ...any) {
	c.broken = true
	c.report(f, diag.Error, code, hint, format, args...)
}

func (c *checker) warn(f field, code, hint, format string, args ...any) {
	c.report(f, diag.Warning, code, hint, format, args...)
}

// nonFatal runs checks on fields that do not change what the effect draws. Their faults are reported, but the effect
// still loads.
func (c *checker) nonFatal(check func()) {
	broken := c.broken
	check()
	c.broken = broken
}

// mismatch reports that a field does not hold what it must.
func (c *checker) mismatch(f field, want string) {
	c.fault(f, "wrong-type", "write "+want, "cannot be %s", f.Describe())
}

// hasKind reports whether the field is of that kind. It is a fault if it holds anything else.
func (c *checker) hasKind(f field, kind tree.Kind) bool {
	if f.given() && f.Kind != kind {
		c.mismatch(f, kind.String())
	}
	return f.is(kind)
}

// require reports whether the field is given; it is a fault if not.
func (c *checker) require(f field, example string) bool {
	if !f.given() {
		c.fault(f, "missing-field", "add it, such as "+example, "is missing")
	}
	return f.given()
}

func (c *checker) text(f field) string {
	if c.hasKind(f, tree.String) {
		return f.Text
	}
	return ""
}

// name reads a string that the DSL or WGSL will use as a name.
func (c *checker) name(f field) string {
	if c.hasKind(f, tree.String) && c.checkName(f, f.Text) {
		return f.Text
	}
	return ""
}

func (c *checker) checkName(f field, name string) bool {
	if effects.IsName(name) {
		return true
	}
	c.fault(f, "bad-name", fmt.Sprintf("use letters, digits and _, such as %q", effects.ToName(name)),
		"%q cannot be used as a name", name)
	return false
}

func (c *checker) flag(f field) bool { return c.hasKind(f, tree.Bool) && f.Num != 0 }

func (c *checker) number(f field) effects.Value {
	if c.hasKind(f, tree.Number) {
		return effects.Number(f.Num)
	}
	return effects.Value{}
}

// integer reads an integer from least to limit. It returns least if the field is absent or has a fault.
func (c *checker) integer(f field, least, limit int) int {
	switch {
	case !f.given():
	case f.Kind != tree.Number || f.Num != math.Floor(f.Num) || f.Num < float64(least):
		c.mismatch(f, fmt.Sprintf("a whole number of at least %d", least))
	case c.within(f, f.Num, limit):
		return int(f.Num)
	}
	return least
}

// within reports whether n is at most limit. It is a fault if it is not.
func (c *checker) within(f field, n float64, limit int) bool {
	if n > float64(limit) {
		c.fault(f, "limit", fmt.Sprintf("use %d or fewer", limit), "%.0f is above the limit of %d", n, limit)
	}
	return n <= float64(limit)
}

// oneOf reads a string that must be among options. what describes such a string for messages, as in "a filter".
func (c *checker) oneOf(f field, what string, options ...string) string {
	if !c.hasKind(f, tree.String) {
		return ""
	}
	if !slices.Contains(options, f.Text) {
		c.fault(f, "bad-value", suggest(f.Text, options), "%s is not %s", f.Describe(), what)
		return ""
	}
	return f.Text
}

// children yields an object's fields or an array's items, as kind says. It yields nothing, and reports a fault, if
// there are more than limit.
func (c *checker) children(f field, kind tree.Kind, limit int) iter.Seq[field] {
	return func(yield func(field) bool) {
		if !c.hasKind(f, kind) || !c.within(f, float64(len(f.Children)), limit) {
			return
		}
		for i, n := range f.Children {
			child := f.child(n.Key, n)
			if kind == tree.Array {
				child.path = fmt.Sprintf("%s[%d]", f.path, i)
			}
			if !yield(child) {
				return
			}
		}
	}
}

func (c *checker) fields(f field) iter.Seq[field] { return c.children(f, tree.Object, maxEntries) }
func (c *checker) items(f field) iter.Seq[field]  { return c.children(f, tree.Array, maxEntries) }

// schema is the set of fields that one kind of object may have.
type schema struct {
	where string // such as "in a pass"
	keys  []string
}

// object reports whether the field holds an object. Any other value is a fault, and so is null. It warns of each
// field of the object that the schema lacks.
func (c *checker) object(f field, s schema) bool {
	if !f.is(tree.Object) {
		if f.Node != nil {
			c.mismatch(f, "an object")
		}
		return false
	}
	for child := range c.fields(f) {
		if !slices.Contains(s.keys, child.Key) {
			c.warn(child, "unknown-field", unknownKeyHint(child.Key, s), "has no meaning %s and is ignored", s.where)
		}
	}
	return true
}

// unknownKeyHint suggests what to do with a key that s lacks.
func unknownKeyHint(key string, s schema) string {
	var owners []string
	for _, other := range []schema{effectSchema, paramSchema, uiSchema, textureSchema, passSchema} {
		if slices.Contains(other.keys, key) {
			owners = append(owners, other.where)
		}
	}
	if owners != nil {
		return "it belongs " + strings.Join(owners, " or ")
	}
	return cmp.Or(diag.Closest(key, s.keys), "remove it")
}

// suggest names the option that word misspells, or else the first few options.
func suggest(word string, options []string) string {
	const shown = 30
	hint := diag.Closest(word, options)
	switch {
	case hint != "":
		return hint
	case len(options) == 0:
		return "there are none to choose from"
	case len(options) > shown:
		return "use one of " + strings.Join(options[:shown], ", ") + " and so on"
	}
	return "use one of " + strings.Join(options, ", ")
}
