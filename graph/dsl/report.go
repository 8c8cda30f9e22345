package dsl

import (
	"github.com/weft/weft/internal/diag"
)

// position is a line and a column, counted from 1.
type position struct{ line, col int32 }

// reporter collects the findings in one text.
type reporter struct {
	file   string
	indent int // how many characters have been cut from the start of each line
	diags  diag.List
	seen   map[diag.Diagnostic]bool // keeps a variable's fault from being reported again at each use
	failed bool                     // there has been an error
}

func (r *reporter) span(at position) diag.Span {
	if at.col > 0 {
		return diag.Span{File: r.file, Line: int(at.line), Col: int(at.col) + r.indent}
	}
	return diag.Span{File: r.file, Line: int(at.line), Col: int(at.col)}
}

func (r *reporter) errorf(at position, code, hint, format string, args ...any) {
	r.add(diag.Errorf(r.span(at), code, format, args...).WithHint(hint))
}

func (r *reporter) warnf(at position, code, hint, format string, args ...any) {
	r.add(diag.Warningf(r.span(at), code, format, args...).WithHint(hint))
}

func (r *reporter) notef(at position, code, hint, format string, args ...any) {
	d := diag.Warningf(r.span(at), code, format, args...).WithHint(hint)
	d.Severity = diag.Note
	r.add(d)
}

// add keeps d, unless there are too many findings already. The first error is always kept.
func (r *reporter) add(d diag.Diagnostic) {
	firstError := d.Severity == diag.Error && !r.failed
	r.failed = r.failed || firstError
	if r.seen[d] || len(r.diags) > maxFindings && !firstError {
		return
	}
	if len(r.diags) == maxFindings && !firstError {
		d = diag.Warningf(d.Span, codeLimit, "only the first %d findings are shown", maxFindings)
	}
	if r.seen == nil {
		r.seen = map[diag.Diagnostic]bool{}
	}
	r.seen[d] = true
	r.diags.Add(d)
}

// gaveUp reports whether the import has failed and the list of findings is full, so that reading on is useless.
func (r *reporter) gaveUp() bool { return r.failed && len(r.diags) > maxFindings }
