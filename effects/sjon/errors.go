package sjon

import (
	"errors"

	"github.com/weft/weft/internal/diag"
)

// The codes of diagnostics. Those with underscores are PNGine's.
const (
	codeUnknownForm = "unknown_form"
	codeUnknownKey  = "unknown_key"
	codeMissingKey  = "missing_required_key"
	codeMissingForm = "positional_missing"
	codeExtraForm   = "positional_too_many"
	codeDuplicate   = "duplicate_cross_ref_target"
	codeNotMember   = "not_member"
	codeWrongType   = "wrong_underlying"

	codeWebGPU      = "webgpu"      // the form breaks a rule of WebGPU
	codeBinding     = "binding"     // a shader does not match what it is given
	codeUnsupported = "unsupported" // the form is valid, but Weft does not run it
	codeLimit       = "limit"
)

// abandon is the value of a panic that unwinds to the nearest call of attempt, so that one mistake gives one message.
type abandon struct{}

// attempt runs f, which an error ends.
func (r *reader) attempt(f func()) {
	defer func() {
		if recovered := recover(); recovered != nil && recovered != (abandon{}) {
			panic(recovered)
		}
	}()
	if len(r.diags) < maxErrors || !r.diags.HasErrors() {
		f()
	}
}

// report records an error or a warning, up to the limit. The first error is always kept.
func (r *reader) report(diags ...diag.Diagnostic) {
	for _, d := range diags {
		if len(r.diags) < maxErrors || d.Severity == diag.Error && !r.diags.HasErrors() {
			r.diags.Add(d)
		}
	}
}

// stop reports errors and does not return. With none, it gives up on a form because of an error in another.
func (r *reader) stop(diags ...diag.Diagnostic) {
	r.report(diags...)
	panic(abandon{})
}

// fail is like stop, for one error without a hint.
func (r *reader) fail(at diag.Span, code, format string, args ...any) {
	r.stop(diag.Errorf(at, code, format, args...))
}

// check stops if there is an error from package syntax.
func (r *reader) check(err error) {
	if faults, ok := errors.AsType[diag.List](err); ok {
		r.stop(faults...)
	}
}

// refuse stops at something valid that Weft does not run.
func (r *reader) refuse(at diag.Span, what, hint string) {
	r.stop(diag.Errorf(at, codeUnsupported, "Weft does not run %s", what).WithHint(hint))
}
