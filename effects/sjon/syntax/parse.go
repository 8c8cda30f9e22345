// Package syntax reads SJON, the notation of PNGine's files, into a tree, and evaluates its numeric expressions.
// It knows nothing of what the forms mean.
package syntax

import (
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/diag"
)

// Limits on one form, far above real use.
const (
	maxDepth = 64 // of forms and vectors inside each other
	maxKeys  = 64
)

// Kind says what a Node is.
type Kind uint8

// The kinds of node.
const (
	Symbol Kind = iota
	Number
	String
	Vector // [a b c]
	Form   // (head :key value child)
)

func (k Kind) String() string {
	return [...]string{"a name", "a number", "a string", "a list", "a form"}[k]
}

// Node is one value of a file.
type Node struct {
	Kind   Kind
	Span   diag.Span
	Text   string  // a symbol, a string's contents, a number as it was written, or a form's head
	Number float64 // of a Number
	Items  []*Node // the elements of a vector, or the parts of a form that have no key
	Pairs  []Pair  // of a Form
	Quotes int     // how many quotation marks open a String: 1 or 3
	// OneLine is set for a String that lies on one line of the file. Any line break in it was written as \n.
	OneLine bool
}

// Pair is a key of a form, with its value.
type Pair struct {
	Key   string // without its colon
	Span  diag.Span
	Value *Node
}

// Value returns the value of a form's key, or nil.
func (n *Node) Value(key string) *Node {
	for _, pair := range n.Pairs {
		if pair.Key == key {
			return pair.Value
		}
	}
	return nil
}

// Parse returns the values at the top of a file. An error is a diag.List with the first fault.
func Parse(file, text string) ([]*Node, error) {
	p := parser{rest: text, at: diag.Span{File: file, Line: 1, Col: 1}}
	var nodes []*Node
	for p.skipSpace(); p.rest != ""; p.skipSpace() {
		n, err := p.value(0)
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, n)
	}
	return nodes, nil
}

type parser struct {
	rest string
	at   diag.Span // of the start of rest
}

func fault(at diag.Span, code, format string, args ...any) error {
	return diag.List{diag.Errorf(at, code, format, args...)}
}

// take moves past n bytes, and returns them.
func (p *parser) take(n int) string {
	taken := p.rest[:n]
	p.rest = p.rest[n:]
	lastLine := taken
	if i := strings.LastIndexByte(taken, '\n'); i >= 0 {
		p.at.Line += strings.Count(taken, "\n")
		p.at.Col = 1
		lastLine = taken[i+1:]
	}
	p.at.Col += utf8.RuneCountInString(lastLine)
	return taken
}

// takeUntil moves to the first character that ends a run, and returns the run.
func (p *parser) takeUntil(ends func(rune) bool) string {
	if i := strings.IndexFunc(p.rest, ends); i >= 0 {
		return p.take(i)
	}
	return p.take(len(p.rest))
}

// skipSpace moves past white space and comments.
func (p *parser) skipSpace() {
	for {
		p.takeUntil(func(r rune) bool { return !unicode.IsSpace(r) })
		switch {
		case strings.HasPrefix(p.rest, "#|"):
			comment, _, closed := strings.Cut(p.rest[len("#|"):], "|#")
			if !closed {
				return // Reading it as a value reports this.
			}
			p.take(len("#|") + len(comment) + len("|#"))
		case strings.HasPrefix(p.rest, ";"):
			p.takeUntil(func(r rune) bool { return r == '\n' })
		default:
			return
		}
	}
}

func (p *parser) word() string {
	return p.takeUntil(func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`()[]";`, r) })
}

func (p *parser) value(depth int) (*Node, error) {
	n := &Node{Span: p.at}
	switch {
	case depth > maxDepth:
		return nil, fault(p.at, "limit", "forms are nested deeper than the limit of %d", maxDepth)
	case strings.HasPrefix(p.rest, "#|"):
		return nil, fault(p.at, "syntax", "this comment has no closing |#")
	}
	switch p.rest[0] {
	case ')', ']':
		return nil, fault(p.at, "syntax", "this %c closes nothing", p.rest[0])
	case ':':
		return nil, fault(n.Span, "syntax", "the key %s stands where a value is needed", p.word())
	case '"':
		return n, p.text(n)
	case '[':
		p.take(1)
		n.Kind = Vector
		return n, p.contents(n, ']', depth)
	case '(':
		p.take(1)
		p.skipSpace()
		n.Kind = Form
		n.Text = p.word()
		if n.Text == "" || n.Text[0] == ':' {
			return nil, fault(n.Span, "syntax", "a form must begin with its name")
		}
		return n, p.contents(n, ')', depth)
	}
	n.Text = p.word()
	return n, n.readNumber()
}

// contents reads the parts of a form or a vector, and its closing bracket.
func (p *parser) contents(n *Node, closer byte, depth int) error {
	for {
		p.skipSpace()
		switch {
		case p.rest == "":
			return fault(n.Span, "syntax", "this bracket has no closing %c", closer)
		case p.rest[0] == closer:
			p.take(1)
			return nil
		case p.rest[0] == ')' || p.rest[0] == ']':
			const message = "the bracket on line %d needs a %c before this %c"
			return fault(p.at, "syntax", message, n.Span.Line, closer, p.rest[0])
		case p.rest[0] == ':' && n.Kind == Form:
			if err := p.pair(n, depth); err != nil {
				return err
			}
		default:
			item, err := p.value(depth + 1)
			if err != nil {
				return err
			}
			n.Items = append(n.Items, item)
		}
	}
}

func (p *parser) pair(form *Node, depth int) (err error) {
	pair := Pair{Span: p.at}
	if len(form.Pairs) == maxKeys {
		return fault(pair.Span, "limit", "the form has more keys than the limit of %d", maxKeys)
	}
	pair.Key = p.word()[1:]
	p.skipSpace()
	if p.rest == "" || strings.ContainsRune(":)]", rune(p.rest[0])) {
		return fault(pair.Span, "syntax", "the key :%s has no value", pair.Key)
	}
	pair.Value, err = p.value(depth + 1)
	form.Pairs = append(form.Pairs, pair)
	return err
}

// text reads a string. One in triple quotes is taken exactly as it is written.
func (p *parser) text(n *Node) error {
	const triple = `"""`
	n.Kind = String
	if body, ok := strings.CutPrefix(p.rest, triple); ok {
		contents, _, closed := strings.Cut(body, triple)
		if !closed {
			return fault(n.Span, "syntax", "this string has no closing %s", triple)
		}
		n.Quotes = len(triple)
		n.Text = contents
		p.take(len(contents) + 2*len(triple))
		return nil
	}
	var contents strings.Builder
	rest := p.rest[1:]
	for !strings.HasPrefix(rest, `"`) {
		if rest == "" {
			return fault(n.Span, "syntax", `this string has no closing "`)
		}
		r, _, tail, err := strconv.UnquoteChar(rest, '"')
		if err != nil {
			p.take(len(p.rest) - len(rest))
			return fault(p.at, "syntax", `this is not a known escape; write \\ for a backslash`)
		}
		contents.WriteRune(r)
		rest = tail
	}
	n.Quotes = 1
	n.Text = contents.String()
	p.take(len(p.rest) - len(rest) + 1)
	n.OneLine = p.at.Line == n.Span.Line
	return nil
}

// readNumber makes a Number of a word that spells one. A word such as 2d stays a symbol.
func (n *Node) readNumber() error {
	digits := strings.TrimLeft(n.Text, "+-.")
	if digits == "" || digits[0] < '0' || digits[0] > '9' {
		return nil
	}
	spelling := strings.ReplaceAll(n.Text, "_", "")
	if strings.HasPrefix(strings.ToLower(digits), "0x") {
		spelling += "p0" // This makes it a hexadecimal float, which has no limit of 64 bits.
	}
	value, err := strconv.ParseFloat(spelling, 64)
	if errors.Is(err, strconv.ErrRange) {
		return fault(n.Span, "repr_out_of_range", "the number %s is too large", n.Text)
	}
	if err == nil {
		n.Kind = Number
		n.Number = value
	}
	return nil
}
