// Package diag holds the one type in which Weft reports a fault in something a person wrote.
// Faults in the environment (a full disk, a missing driver) are ordinary errors.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Severity says how serious a diagnostic is. The zero value is Error.
type Severity uint8

// The severities, most serious first.
const (
	Error Severity = iota
	Warning
	Note
)

func (s Severity) String() string { return [...]string{"error", "warning", "note"}[s] }

// MarshalText writes the severity as its name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (s *Severity) UnmarshalText(text []byte) error {
	for *s = Error; *s <= Note; *s++ {
		if s.String() == string(text) {
			return nil
		}
	}
	return fmt.Errorf("unknown severity %q", text)
}

// Span is a place in a file. Line and Col count from 1, Col in characters; 0 means unknown.
type Span struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	Col  int    `json:"col,omitempty"`
}

// String gives as much of file:line:col as is known.
func (s Span) String() string {
	switch {
	case s.Line == 0:
		return s.File
	case s.Col == 0:
		return fmt.Sprintf("%s:%d", s.File, s.Line)
	}
	return fmt.Sprintf("%s:%d:%d", s.File, s.Line, s.Col)
}

// Diagnostic is one error, warning or note, with the place that it refers to.
type Diagnostic struct {
	Span     Span     `json:"span"`
	Severity Severity `json:"severity"`
	Code     string   `json:"code"`
	Message  string   `json:"message"`
	Hint     string   `json:"hint,omitempty"`   // what to do about it
	Node     string   `json:"node,omitempty"`   // the ID of the graph node concerned
	Excerpt  Excerpt  `json:"excerpt,omitzero"` // see List.Quote
}

// Errorf returns an error diagnostic.
func Errorf(at Span, code, format string, args ...any) Diagnostic {
	return Diagnostic{Span: at, Code: code, Message: fmt.Sprintf(format, args...)}
}

// Warningf returns a warning diagnostic.
func Warningf(at Span, code, format string, args ...any) Diagnostic {
	d := Errorf(at, code, format, args...)
	d.Severity = Warning
	return d
}

// WithHint returns d with a suggestion.
func (d Diagnostic) WithHint(hint string) Diagnostic {
	d.Hint = hint
	return d
}

// String gives "file:line:col: severity: message; hint [code]".
func (d Diagnostic) String() string {
	var b strings.Builder
	if place := d.Span.String(); place != "" {
		b.WriteString(place + ": ")
	}
	b.WriteString(d.Severity.String() + ": " + d.Message)
	if d.Hint != "" {
		b.WriteString("; " + d.Hint)
	}
	b.WriteString(" [" + d.Code + "]")
	return b.String()
}

// List is a list of diagnostics. It is also an error, so that it can travel through code that returns one.
type List []Diagnostic

// Add appends diagnostics.
func (l *List) Add(d ...Diagnostic) { *l = append(*l, d...) }

// HasErrors reports whether any diagnostic is an Error.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == Error })
}

// Err returns l if it holds an Error, and nil otherwise.
func (l List) Err() error {
	if l.HasErrors() {
		return l
	}
	return nil
}

// Place assigns the file to every diagnostic that has no file yet.
func (l List) Place(file string) {
	for i := range l {
		if l[i].Span.File == "" {
			l[i].Span = Span{File: file}
		}
	}
}

// Sort orders the diagnostics by file, line and column. Those at the same place keep their order.
func (l List) Sort() {
	slices.SortStableFunc(l, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Span.File, b.Span.File), a.Span.Line-b.Span.Line, a.Span.Col-b.Span.Col)
	})
}

// Error returns the diagnostics, each on its own line.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}
