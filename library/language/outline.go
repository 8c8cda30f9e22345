package language

import (
	"path/filepath"
	"slices"
	"sort"
	"strings"
)

// Kind says what a name stands for.
type Kind uint8

// The kinds of name.
const (
	Keyword Kind = iota
	Variable
	Constant
	Member
	Function
	Type
	Include
)

// symbol is a declared name.
type symbol struct {
	name string
	kind Kind
	file *outline // nil if it is predeclared, or is a define of the definition
	at   Range    // of the name
	// scope is the part of the file in which the name is visible. It is empty for a global or a member.
	scope Range

	typ     string   // its type, the result of a function or the meaning of an alias; "" if it must be inferred
	init    [2]int   // the first token of its initialiser, and the one after the last
	params  []string // of a function
	members []*symbol
	// detail is its declaration on one line. For a declaration in a file, that is made on demand from declared.
	detail   string
	declared Range
	help     string // for a define
}

func (s *symbol) isLocal() bool { return s.scope != Range{} }

// describe returns the declaration on one line.
func (s *symbol) describe() string {
	const longest = 200
	if s.file == nil {
		return s.detail
	}
	text := s.file.text[s.declared.Start:min(s.declared.End, s.declared.Start+longest)]
	return strings.ToValidUTF8(strings.Join(strings.Fields(text), " "), "")
}

// outline is what can be known of one file by itself. The front ends stop at the first error, and code that is being
// typed nearly always has one, so the outline is made by a reader that skips what it cannot understand.
type outline struct {
	name, text string
	dialect    *dialect
	tokens     []token
	comments   []token
	includes   []include
	globals    []*symbol
	locals     []*symbol       // in the order of their declarations
	declares   map[int]*symbol // by the offset of the name
	byName     map[string][]*symbol
}

// include is an include line.
type include struct {
	file string // as diagnostics name it
	at   Range  // of the line
}

func newOutline(name, text string, d *dialect) *outline {
	o := &outline{name: name, text: text, dialect: d, declares: map[int]*symbol{}, byName: map[string][]*symbol{}}
	o.tokens, o.comments = scan(text, d)
	r := reader{outline: o}
	r.read()
	return o
}

// token returns the token with an index, which may be out of range.
func (o *outline) token(i int) token {
	if i < 0 {
		return token{}
	}
	if i >= len(o.tokens) {
		return token{start: len(o.text)}
	}
	return o.tokens[i]
}

// before returns the index of the last token that starts before an offset, or -1.
func (o *outline) before(offset int) int {
	return sort.Search(len(o.tokens), func(i int) bool { return o.tokens[i].start >= offset }) - 1
}

// wordAt returns the index of the word that touches an offset, or -1.
func (o *outline) wordAt(offset int) int {
	for _, i := range []int{o.before(offset + 1), o.before(offset)} {
		if t := o.token(i); t.kind == wordToken && offset <= t.end() {
			return i
		}
	}
	return -1
}

// commentBefore returns the index of the last comment that starts before an offset, or -1.
func (o *outline) commentBefore(offset int) int {
	return sort.Search(len(o.comments), func(i int) bool { return o.comments[i].start >= offset }) - 1
}

func (o *outline) inComment(offset int) bool {
	i := o.commentBefore(offset)
	return i >= 0 && (offset < o.comments[i].end() || offset == o.comments[i].end() && o.comments[i].text[1] == '/')
}

func (o *outline) lineStart(offset int) int { return strings.LastIndexByte(o.text[:offset], '\n') + 1 }

// documentation returns the comment at the end of a declaration's line, or else those on the lines just above it.
func (o *outline) documentation(s *symbol) string {
	content := func(t token) string { return strings.TrimSpace(strings.Trim(t.text, "/*")) }
	next := o.commentBefore(s.at.Start) + 1
	if next < len(o.comments) && !strings.Contains(o.text[s.at.Start:o.comments[next].start], "\n") {
		return content(o.comments[next])
	}
	var lines []string
	end := o.lineStart(s.declared.Start)
	for i := o.commentBefore(end); i >= 0; i-- {
		c := o.comments[i]
		start := o.lineStart(c.start)
		isAlone := strings.TrimSpace(o.text[start:c.start]) == ""
		if !isAlone || c.end() > end || strings.Trim(o.text[c.end():end], " \t\r") != "\n" {
			break
		}
		lines = append(lines, content(c))
		end = start
	}
	slices.Reverse(lines)
	return strings.Join(lines, " ")
}

// maxLookahead is how many tokens one declaration is searched for its end. So a text without ends is not slow.
const maxLookahead = 400

// skipTo returns the index of the first token from i on that is one of the stops and is outside any brackets. It also
// stops at a semicolon, a brace, a closing bracket that it has not seen opened, and a word that begins a statement.
// If templates is set, angle brackets count as brackets.
func (o *outline) skipTo(i int, stops string, templates bool) int {
	depth := 0
	for limit := min(i+maxLookahead, len(o.tokens)); i < limit; i++ {
		switch text := o.tokens[i].text; {
		case text == "(" || text == "[" || templates && text == "<":
			depth++
		case text == ")" || text == "]" || templates && (text == ">" || text == ">>"):
			depth -= len(text)
			if depth < 0 {
				return i
			}
		case text == ";" || text == "{" || text == "}" || text == "return" || o.dialect.isWGSL && beginsWGSL(text):
			return i
		case depth == 0 && len(text) == 1 && strings.Contains(stops, text):
			return i
		}
	}
	return i
}

func beginsWGSL(word string) bool {
	return word == "let" || word == "var" || word == "fn" || word == "const"
}

// joined returns the text of a run of tokens without its blanks.
func (o *outline) joined(from, to int) string {
	if to == from+1 {
		return o.token(from).text
	}
	var text strings.Builder
	for i := from; i < to; i++ {
		text.WriteString(o.token(i).text)
	}
	return text.String()
}

// reader finds the declarations of an outline.
type reader struct {
	*outline
	scopes []scope
	owner  *symbol // the struct whose members are being read, or nil
}

// scope is a block, or the header of a function or a loop.
type scope struct {
	symbols []*symbol
	// header is set for a header. It ends with the block that follows it, or else with the statement.
	header bool
	from   int // the index of the first token after a header's brackets
}

func (r *reader) read() {
	for i := 0; i < len(r.tokens); i++ {
		switch t := r.tokens[i]; {
		case t.directive:
			i = r.directive(i)
		case t.text == "{":
			r.scopes = append(r.scopes, scope{})
		case t.text == "}":
			r.owner = nil
			r.closeHeaders(i)
			r.close(t.end())
			r.closeHeaders(i)
		case t.text == ";":
			r.closeHeaders(i)
		case t.text == "for":
			r.openHeader(i + 1)
		case t.text == "struct" && r.token(i+1).kind == wordToken:
			i++
			owner := r.declare(i, Type, i-1, i+1)
			owner.typ = owner.name
			r.owner = owner
		case t.kind == wordToken && r.dialect.isWGSL:
			i = r.wgslDeclaration(i)
		case t.kind == wordToken:
			i = r.glslDeclaration(i)
		}
	}
	r.closeAll(len(r.text) + 1)
}

// openHeader begins the scope of the brackets that open at a token.
func (r *reader) openHeader(open int) {
	end := r.skipTo(open+1, "", false)
	for parts := 0; parts < 4 && (r.token(end).text == ";" || beginsWGSL(r.token(end).text)); parts++ {
		end = r.skipTo(end+1, "", false)
	}
	r.scopes = append(r.scopes, scope{header: true, from: end})
}

func (r *reader) closeHeaders(i int) {
	for last := len(r.scopes) - 1; last >= 0 && r.scopes[last].header && i >= r.scopes[last].from; last-- {
		r.close(r.tokens[i].end())
	}
}

func (r *reader) close(end int) {
	if last := len(r.scopes) - 1; last >= 0 {
		for _, s := range r.scopes[last].symbols {
			s.scope.End = end
		}
		r.scopes = r.scopes[:last]
	}
}

func (r *reader) closeAll(end int) {
	for len(r.scopes) > 0 {
		r.close(end)
	}
	r.owner = nil
}

// declare adds the symbol whose name is a token. Its declaration is the tokens from first up to end.
func (r *reader) declare(name int, kind Kind, first, end int) *symbol {
	t := r.tokens[name]
	s := &symbol{name: t.text, kind: kind, file: r.outline, at: t.span()}
	s.declared = Range{r.token(first).start, max(r.token(end-1).end(), t.end())}
	r.declares[t.start] = s
	switch last := len(r.scopes) - 1; {
	case r.owner != nil && kind != Type:
		s.kind = Member
		r.owner.members = append(r.owner.members, s)
		return s
	case last >= 0:
		s.scope.Start = s.declared.End // In its own initialiser, the name still means what it did before.
		r.scopes[last].symbols = append(r.scopes[last].symbols, s)
		r.locals = append(r.locals, s)
	default:
		r.globals = append(r.globals, s)
	}
	r.byName[s.name] = append(r.byName[s.name], s)
	return s
}

// directive reads the directive that starts at a token, and returns the index of its last token.
func (r *reader) directive(first int) int {
	last := first
	for next := r.token(last + 1); next.directive; next = r.token(last + 1) {
		if next.text == "#" && r.lineStart(next.start) > r.token(last).start {
			break
		}
		last++
	}
	line := Range{r.tokens[first].start, r.tokens[last].end()}
	switch word := r.token(first + 1); {
	case last < first+2:
	case word.text == "include":
		target := strings.TrimSpace(r.text[word.end():line.End])
		if !IsShared(target) {
			target = filepath.Join(filepath.Dir(r.name), filepath.FromSlash(strings.Trim(target, `"`)))
		}
		r.includes = append(r.includes, include{target, line})
	case word.text == "define" && r.tokens[first+2].kind == wordToken:
		r.macro(first, last)
	}
	return last
}

// macro reads a #define. A macro is global wherever it stands.
func (r *reader) macro(first, last int) {
	top := reader{outline: r.outline}
	name := first + 2
	s := top.declare(name, Constant, first, last+1)
	s.init = [2]int{name + 1, last + 1}
	if open := r.token(name + 1); open.text != "(" || open.start != s.at.End {
		return
	}
	s.kind = Function
	top.scopes = []scope{{}}
	for s.init[0]++; s.init[0] <= last && r.tokens[s.init[0]-1].text != ")"; s.init[0]++ {
		if i := s.init[0]; r.tokens[i].kind == wordToken {
			s.params = append(s.params, top.declare(i, Variable, i, i+1).name)
		}
	}
	top.close(r.tokens[last].end() + 1)
}
