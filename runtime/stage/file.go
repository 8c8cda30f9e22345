package stage

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/diag"
)

// Ext is the extension of a set-up's file.
const Ext = ".json"

const (
	version  = 1
	maxBytes = 64 << 20
	code     = "outputs"
)

// header is the part of a file that every version has.
type header struct {
	Version int `json:"weftOutputs"`
}

type file struct {
	header
	Outputs []Output `json:"outputs"`
}

// Save writes a set-up's file. After a failure or a crash the file holds the old set-up or the new.
func Save(path string, s *Setup) error {
	point := json.MarshalToFunc(func(enc *jsontext.Encoder, p Point) error {
		return json.MarshalEncode(enc, [2]float64{p.X, p.Y})
	})
	data, err := json.Marshal(file{header{version}, s.Outputs},
		json.WithMarshalers(point), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, append(data, '\n'))
}

// Load reads a set-up's file. A fault in its contents is a diag.List.
func Load(path string) (*Setup, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(transform.NewReader(io.LimitReader(f, maxBytes+1), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	s, err := decode(data)
	if err != nil {
		return nil, diag.List{locate(path, string(data), err)}
	}
	return s, nil
}

func decode(data []byte) (*Setup, error) {
	if len(data) > maxBytes {
		return nil, fmt.Errorf("the file is larger than %d MiB", maxBytes>>20)
	}
	var f file
	switch err := json.Unmarshal(data, &f.header); {
	case err != nil:
		return nil, err
	case f.Version < 1:
		return nil, errors.New(`this is not a set-up of outputs: one has a "weftOutputs" version field`)
	case f.Version > version:
		return nil, fmt.Errorf("this set-up is in format %d, and needs a newer Weft", f.Version)
	}
	parts := json.JoinUnmarshalers(
		json.UnmarshalFromFunc(decodePoint),
		json.UnmarshalFromFunc(decodeSlice),
		json.UnmarshalFromFunc(decodeMask),
	)
	if err := json.Unmarshal(data, &f, json.WithUnmarshalers(parts), json.RejectUnknownMembers(true)); err != nil {
		return nil, err
	}
	s := &Setup{f.Outputs}
	return s, s.Check()
}

func decodePoint(dec *jsontext.Decoder, p *Point) error {
	var pair [2]float64
	err := json.UnmarshalDecode(dec, &pair)
	*p = Point{X: pair[0], Y: pair[1]}
	return err
}

// decodeSlice checks a slice as it is read, so that a fault has a position.
func decodeSlice(dec *jsontext.Decoder, s *Slice) error {
	type fields Slice
	*s = Slice{Source: Whole, Corners: Whole.Corners()}
	if err := json.UnmarshalDecode(dec, (*fields)(s)); err != nil {
		return err
	}
	return s.check()
}

// decodeMask checks a mask as it is read, so that a fault has a position.
func decodeMask(dec *jsontext.Decoder, m *Mask) error {
	type fields Mask
	if err := json.UnmarshalDecode(dec, (*fields)(m)); err != nil {
		return err
	}
	return m.check()
}

// locate turns an error of decode into a diagnostic.
func locate(path, text string, err error) diag.Diagnostic {
	cursor := diag.NewCursor(path, text)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset := min(int(syntax.ByteOffset), len(text))
		return diag.Errorf(cursor.Span(offset), code, "%v", syntax.Err).WithHint(diag.JSONHint(text, offset))
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		reason := wrong.Err
		if reason == nil {
			reason = errors.New("this is the wrong kind of value")
		}
		return diag.Errorf(cursor.Span(int(wrong.ByteOffset)), code, "%s: %v", wrong.JSONPointer, reason)
	}
	return diag.Errorf(diag.Span{File: path}, code, "%v", err)
}
