package dsl

import (
	"github.com/weft/weft/internal/diag"
)

// place is a line and a column, counted from 1.
type place struct{ line, col int32 }

// reporter collects the findings in one text.
type reporter struct {
	file   string
	diags  diag.List
	seen   map[diag.Diagnostic]bool // a variable's fault is met at each use, and reported once
	failed bool
}

func (r *reporter) span(at place) diag.Span {
	return diag.Span{File: r.file, Line: int(at.line), Col: int(at.col)}
}

func (r *reporter) errorf(at place, code, hint, format string, args ...any) {
	r.add(diag.Errorf(r.span(at), code, format, args...).WithHint(hint))
}

func (r *reporter) warnf(at place, code, hint, format string, args ...any) {
	r.add(diag.Warningf(r.span(at), code, format, args...).WithHint(hint))
}

func (r *reporter) notef(at place, code, hint, format string, args ...any) {
	d := diag.Warningf(r.span(at), code, format, args...).WithHint(hint)
	d.Severity = diag.Note
	r.add(d)
}

// add keeps d, unless there are too many findings already. The first error is always kept.
func (r *reporter) add(d diag.Diagnostic) {
	first := d.Severity == diag.Error && !r.failed
	r.failed = r.failed || first
	if r.seen[d] || len(r.diags) > maxFindings && !first {
		return
	}
	if len(r.diags) == maxFindings && !first {
		d = diag.Warningf(d.Span, codeLimit, "only the first %d findings are shown", maxFindings)
	}
	if r.seen == nil {
		r.seen = map[diag.Diagnostic]bool{}
	}
	r.seen[d] = true
	r.diags.Add(d)
}

// exhausted reports whether reading on could show nothing more.
func (r *reporter) exhausted() bool { return r.failed && len(r.diags) > maxFindings }
