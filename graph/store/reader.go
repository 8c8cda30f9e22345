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

// reader walks JSON text and knows where it is. After a syntax error it is broken, and reads only
// zero values.
type reader struct {
	text   string
	dec    *jsontext.Decoder
	places *diag.Cursor
	diags  diag.List
	broken bool
	failed bool
}

func newReader(file, text string) *reader {
	return &reader{text: text, dec: jsontext.NewDecoder(strings.NewReader(text)), places: diag.NewCursor(file, text)}
}

// here returns the place of the next token.
func (r *reader) here() diag.Span { return r.places.NextJSONToken(r.dec.InputOffset()) }

func (r *reader) add(d diag.Diagnostic) {
	first := d.Severity == diag.Error && !r.failed
	if r.failed = r.failed || first; len(r.diags) < maxFindings || first {
		r.diags.Add(d)
	}
}

// ok reports whether err is nil and the reader not broken.
func (r *reader) ok(err error) bool {
	if err == nil || r.broken {
		return !r.broken
	}
	r.broken = true
	offset := len(r.text)
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = min(int(e.ByteOffset), offset), e.Err
	}
	d := diag.Errorf(r.places.Span(offset), codeJSON, "%v", err).WithHint(diag.JSONHint(r.text, offset))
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
	at := r.here()
	if r.raw(); !r.broken && kind != 'n' {
		r.add(diag.Errorf(at, codeFormat, "%q must be %s", r.dec.StackPointer().LastToken(), want))
	}
	return false
}

// object calls member, which must read one value, with each key of an object.
func (r *reader) object(member func(key string)) {
	if !r.expect("{", "an object") {
		return
	}
	for r.token(); !r.broken && r.dec.PeekKind() != '}'; {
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
	for r.token(); !r.broken && r.dec.PeekKind() != ']'; {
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
	at := r.here()
	n, err := strconv.ParseFloat(string(r.raw()), bits)
	if err != nil {
		if !r.broken {
			r.add(diag.Errorf(at, codeFormat, "this number is too large"))
		}
		return fallback
	}
	return n
}

// keep stores a value that this version cannot use, under the keys that lead to it.
func keep(extra *graph.Extra, v jsontext.Value, keys ...string) {
	var pointer jsontext.Pointer
	for _, key := range keys {
		pointer = pointer.AppendToken(key)
	}
	if v = v.Clone(); v.Compact() == nil {
		nilmap.Put(extra, string(pointer), json.RawMessage(v))
	}
}
