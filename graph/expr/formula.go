package expr

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Formula is an expression that is written as text, such as "checker1.scale * 2 + sin(seconds)".
type Formula struct {
	Text string
	// Over is the driver on which the formula is stacked, or nil. It is never a Formula. The name "value" reads that
	// driver, or else the value that the parameter holds.
	Over Expr
}

// OwnValue is the name by which a formula reads what its parameter would be without it.
const OwnValue = "value"

// Base returns the driver under a formula, which may be nil. It returns any other driver unchanged.
func Base(e Expr) Expr {
	if f, ok := e.(Formula); ok {
		return f.Over
	}
	return e
}

// WithBase returns the driver e with its Base replaced. So a formula stays in place while its keyframes are edited.
func WithBase(e, base Expr) Expr {
	if f, ok := e.(Formula); ok {
		f.Over = base
		return f
	}
	return base
}

// Check implements Expr. It checks only the syntax, because the names and the types depend on the document.
// A fault in the text is an *Error.
func (f Formula) Check() error {
	if parsed := parse(f.Text); parsed.err != nil {
		return parsed.err
	}
	if _, stacked := f.Over.(Formula); stacked {
		return errors.New("a formula cannot be stacked on another formula")
	}
	if f.Over != nil {
		return f.Over.Check()
	}
	return nil
}

// Reads implements Expr. It leaves out what the formula's References depend on.
func (f Formula) Reads() Dependencies {
	reads := parse(f.Text).reads
	if f.Over != nil {
		reads |= f.Over.Reads()
	}
	return reads
}

// compile gives what is left of a formula that has not been through a Builder.
func (f Formula) compile(r Range) Term {
	if f.Over != nil {
		return f.Over.compile(r)
	}
	return Linked{}
}

// ReadsOwnValue reports whether the text uses the name OwnValue.
func (f Formula) ReadsOwnValue() bool { return parse(f.Text).readsOwn }

// Span is a part of a formula's text, counted in characters from 0. It does not include End.
type Span struct{ Start, End int }

// Reference is a place where a formula reads a parameter or an output of a node, as in "checker1.scale".
type Reference struct {
	Node, Name string
	Component  int // the one that is picked out, as in "shape1.centre.x"; -1 if the whole value is read
	Span           // This does not include the component.
}

// References lists what a driver reads from nodes, in the order of the text. Only a Formula has any.
// The caller must not modify the list.
func References(e Expr) []Reference {
	if f, ok := e.(Formula); ok {
		return parse(f.Text).references
	}
	return nil
}

// Rewrite returns the formula with each reference replaced by the text that replace returns for it. An empty text
// leaves that reference as it is.
func (f Formula) Rewrite(replace func(Reference) string) Formula {
	text := []rune(f.Text)
	for _, r := range slices.Backward(References(f)) {
		if replacement := replace(r); replacement != "" {
			text = slices.Replace(text, r.Start, r.End, []rune(replacement)...)
		}
	}
	f.Text = string(text)
	return f
}

// Spell returns the text with which a formula reads a parameter or an output of a node.
func Spell(node, name string) string {
	if _, isVariable := variables[node]; isVariable || !isIdentifier(node) || slices.Contains(reservedWords, node) {
		node = nodeFunction + "(" + strconv.Quote(node) + ")"
	}
	if !isIdentifier(name) {
		return node + "[" + strconv.Quote(name) + "]"
	}
	return node + "." + name
}

// reservedWords are the words that cannot name a node.
var reservedWords = []string{
	OwnValue, "true", "false", "nil", "let", "if", "else", "not", "and", "or", "in",
	"matches", "contains", "startsWith", "endsWith",
}

// IsNameRune reports whether a character can be a part of a name in a formula.
func IsNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func isIdentifier(s string) bool {
	isOther := func(r rune) bool { return !IsNameRune(r) }
	return s != "" && strings.IndexFunc(s, unicode.IsDigit) != 0 && !strings.ContainsFunc(s, isOther)
}

// Error is a fault in a formula, with the part of the text that it is about.
type Error struct {
	Span
	Message string
	Hint    string // what to do about it, or ""
}

func errorAt(at Span, format string, args ...any) *Error {
	return &Error{Span: at, Message: fmt.Sprintf(format, args...)}
}

// Located returns the message with its place in the formula.
func (e *Error) Located() string { return fmt.Sprintf("%s (at character %d)", e.Message, e.Start+1) }

func (e *Error) Error() string {
	if e.Hint == "" {
		return e.Located()
	}
	return e.Located() + "; " + e.Hint
}

// NeedsBuilder reports whether a driver is of a kind that only a Builder can compile in full.
func NeedsBuilder(driver Expr) bool {
	switch driver.(type) {
	case Formula, Curve:
		return true
	}
	return false
}
