package effects

import (
	"encoding/json"
	"errors"
	"slices"
)

// Kind says which field of a Value holds its contents.
type Kind uint8

// The kinds of value. The zero Value is absent.
const (
	Absent Kind = iota
	NumberKind
	BoolKind
	VectorKind
	TextKind
	FileKind     // Text is a path: see File
	CurveKind    // Vec holds the stops, and Text the interpolation: see FromStops
	GradientKind // likewise
	PathKind     // Vec holds the shapes: see FromPath
)

// Value is what a parameter holds. A choice is its number, a colour is a vector of three or four
// components from 0 to 1, and a matrix is a vector in column order. Vec is never modified in place.
type Value struct {
	Kind Kind
	Num  float64 // a number, or 0 or 1 for a boolean
	Vec  []float64
	Text string
}

// Number returns n as a Value.
func Number(n float64) Value { return Value{Kind: NumberKind, Num: n} }

// Bool returns b as a Value.
func Bool(b bool) Value {
	if b {
		return Value{Kind: BoolKind, Num: 1}
	}
	return Value{Kind: BoolKind}
}

// Vector returns the components as a Value.
func Vector(components ...float64) Value { return Value{Kind: VectorKind, Vec: components} }

// Text returns s as a Value.
func Text(s string) Value { return Value{Kind: TextKind, Text: s} }

// IsSet reports whether v is anything but the zero Value.
func (v Value) IsSet() bool { return v.Kind != Absent }

// IsScalar reports whether v is a number or a boolean, so that Num holds it.
func (v Value) IsScalar() bool { return v.Kind == NumberKind || v.Kind == BoolKind }

// Or returns v's number, or fallback if v has none.
func (v Value) Or(fallback float64) float64 {
	if v.IsScalar() {
		return v.Num
	}
	return fallback
}

// Equal reports whether both values have the same kind and contents.
func (v Value) Equal(w Value) bool {
	return v.Kind == w.Kind && v.Num == w.Num && v.Text == w.Text && slices.Equal(v.Vec, w.Vec)
}

// MarshalJSON writes null, a number, a boolean, an array of numbers, a string, {"file": path}, {"curve": stops},
// {"gradient": stops} or {"path": data}.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.Kind.HasStops() {
		return v.marshalStops()
	}
	if v.Kind == PathKind {
		return json.Marshal(map[string]string{"path": v.Path().String()})
	}
	if v.Kind == FileKind {
		return json.Marshal(map[string]string{"file": v.Text})
	}
	return json.Marshal([...]any{nil, v.Num, v.Num != 0, append([]float64{}, v.Vec...), v.Text}[v.Kind])
}

var errNotAValue = errors.New(
	"a value is a number, a boolean, a string, an array of numbers, a file, a curve, a gradient or a path")

// UnmarshalJSON reads what MarshalJSON wrote.
func (v *Value) UnmarshalJSON(data []byte) error {
	var raw any
	if err := json.Unmarshal(data, &raw); err != nil {
		return err
	}
	switch raw := raw.(type) {
	case nil:
		*v = Value{}
	case float64:
		*v = Number(raw)
	case bool:
		*v = Bool(raw)
	case string:
		*v = Text(raw)
	case []any:
		*v = Vector(make([]float64, len(raw))...)
		for i, item := range raw {
			n, ok := item.(float64)
			if !ok {
				return errNotAValue
			}
			v.Vec[i] = n
		}
	case map[string]any:
		if text, ok := raw["path"].(string); ok && len(raw) == 1 {
			var err error
			*v, err = ParsePath(text)
			return err
		}
		path, ok := raw["file"].(string)
		if !ok || len(raw) != 1 {
			return v.unmarshalStops(data)
		}
		*v = File(path)
	}
	return nil
}
