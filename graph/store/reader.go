package store

import (
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
)

const maxFindings = 100

// reader reads JSON text and keeps track of its position. After a syntax error, every read returns a zero value.
type reader struct {
	text   string
	dec    *jsontext.Decoder
	cursor *diag.Cursor
	diags  diag.List
	broken bool // There has been a syntax error.
	failed bool // There has been an error of any kind.
}

func newReader(file, text string) *reader {
	return &reader{text: text, dec: jsontext.NewDecoder(strings.NewReader(text)), cursor: diag.NewCursor(file, text)}
}

// nextSpan returns the position of the next token.
func (r *reader) nextSpan() diag.Span { return r.cursor.NextJSONToken(r.dec.InputOffset()) }

// add records a finding. Beyond maxFindings, it keeps only the first error.
func (r *reader) add(d diag.Diagnostic) {
	isFirstError := d.Severity == diag.Error && !r.failed
	r.failed = r.failed || isFirstError
	if len(r.diags) < maxFindings || isFirstError {
		r.diags.Add(d)
	}
}

// ok records err as a syntax error unless it is nil. It reports whether the reader can go on.
func (r *reader) ok(err error) bool {
	if err == nil || r.broken {
		return !r.broken
	}
	r.broken = true
	offset := len(r.text)
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = min(int(e.ByteOffset), offset)
		err = e.Err
	}
	d := diag.Errorf(r.cursor.Span(offset), codeJSON, "%v", err).WithHint(diag.JSONHint(r.text, offset))
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		d.Message = "the file ends too soon"
	}
	r.add(d)
	return false
}

func (r *reader) token() (jsontext.Token, bool) {
	if r.broken {
		return jsontext.Null, false
	}
	t, err := r.dec.ReadToken()
	return t, r.ok(err)
}

// raw returns the next value, which is valid until the next read.
func (r *reader) raw() jsontext.Value {
	if r.broken {
		return nil
	}
	v, err := r.dec.ReadValue()
	r.ok(err)
	return v
}

// expect reports whether the next value is of one of the kinds. If not, it skips the value, which is
// an error unless it is null.
func (r *reader) expect(kinds, want string) bool {
	kind := r.dec.PeekKind()
	if !r.broken && strings.IndexByte(kinds, byte(kind)) >= 0 {
		return true
	}
	at := r.nextSpan()
	r.raw() // Skip the value.
	if !r.broken && kind != 'n' {
		r.add(diag.Errorf(at, codeFormat, "%q must be %s", r.dec.StackPointer().LastToken(), want))
	}
	return false
}

// object calls member, which must read one value, with each key of an object.
func (r *reader) object(member func(key string)) {
	if !r.expect("{", "an object") {
		return
	}
	r.token() // This is the opening brace.
	for !r.broken && r.dec.PeekKind() != '}' {
		if key, ok := r.token(); ok {
			member(key.String())
		}
	}
	r.token()
}

// array calls element, which must read one value, for each element of an array.
func (r *reader) array(element func()) {
	if !r.expect("[", "an array") {
		return
	}
	r.token() // This is the opening bracket.
	for !r.broken && r.dec.PeekKind() != ']' {
		element()
	}
	r.token()
}

func (r *reader) string() string {
	if r.expect(`"`, "a string") {
		if t, ok := r.token(); ok {
			return t.String()
		}
	}
	return ""
}

func (r *reader) bool() bool { return r.expect("tf", "true or false") && string(r.raw()) == "true" }

// number reads a number that fits a float of that many bits, or returns fallback.
func (r *reader) number(bits int, fallback float64) float64 {
	if !r.expect("0", "a number") {
		return fallback
	}
	at := r.nextSpan()
	n, err := strconv.ParseFloat(string(r.raw()), bits)
	if err != nil {
		if !r.broken {
			r.add(diag.Errorf(at, codeFormat, "this number is too large"))
		}
		return fallback
	}
	return n
}

// keepExtra stores a value that this version cannot use, under the keys that lead to it.
func keepExtra(extra *graph.Extra, v jsontext.Value, keys ...string) {
	var pointer jsontext.Pointer
	for _, key := range keys {
		pointer = pointer.AppendToken(key)
	}
	v = v.Clone()
	if v.Compact() == nil {
		nilmap.Put(extra, string(pointer), json.RawMessage(v))
	}
}
