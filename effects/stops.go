package effects

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

// MaxStops is how many stops a curve or a gradient may have.
const MaxStops = 1024

// Interpolation says how a curve or a gradient gets from one stop to the next.
type Interpolation string

// The interpolations.
const (
	SmoothStops Interpolation = "smooth" // a cubic with no corners, which never overshoots a stop
	LinearStops Interpolation = "linear"
	StepStops   Interpolation = "step" // each stop's value holds until the next stop
)

// Interpolations lists the interpolations, with the default first.
func Interpolations() []Interpolation { return []Interpolation{SmoothStops, LinearStops, StepStops} }

// Stop is a point of a curve, or a colour of a gradient.
type Stop struct {
	At float64 // from 0 to 1
	// Value is a curve's height in its first component. For a gradient it is an sRGB colour with straight alpha.
	Value [4]float64
}

// Point returns a stop of a curve.
func Point(x, y float64) Stop { return Stop{At: x, Value: [4]float64{y}} }

// HasStops reports whether the kind is that of a curve or a gradient.
func (k Kind) HasStops() bool { return k == CurveKind || k == GradientKind }

// stopSize returns how many numbers of Value.Vec one stop takes: its position, and then its value.
func (k Kind) stopSize() int {
	if k == GradientKind {
		return 5
	}
	return 2
}

// StopsKind returns the kind of a curve's or a gradient's values, and Absent for any other type.
func (t Type) StopsKind() Kind {
	switch t {
	case TypeCurve:
		return CurveKind
	case TypeGradient:
		return GradientKind
	}
	return Absent
}

// HasStops reports whether the type is a curve or a gradient.
func (t Type) HasStops() bool { return t.StopsKind() != Absent }

// FromStops returns a curve or a gradient, as kind says. The stops may come in any order. Those at the same position
// keep their order, and make a hard edge.
func FromStops(kind Kind, how Interpolation, stops ...Stop) Value {
	stops = slices.Clone(stops)
	slices.SortStableFunc(stops, func(a, b Stop) int { return cmp.Compare(a.At, b.At) })
	v := Value{Kind: kind, Text: string(how)}
	for _, s := range stops {
		v.Vec = append(append(v.Vec, s.At), s.Value[:kind.stopSize()-1]...)
	}
	return v
}

// DefaultStops returns the curve that changes nothing, or the gradient from black to white.
func DefaultStops(kind Kind) Value {
	if kind == GradientKind {
		return FromStops(kind, SmoothStops, Stop{0, [4]float64{0, 0, 0, 1}}, Stop{1, [4]float64{1, 1, 1, 1}})
	}
	return FromStops(kind, SmoothStops, Point(0, 0), Point(1, 1))
}

// Interpolation returns how a curve or a gradient joins its stops.
func (v Value) Interpolation() Interpolation { return Interpolation(v.Text) }

// StopCount returns how many stops v has. It is 0 unless v is a curve or a gradient.
func (v Value) StopCount() int {
	if !v.Kind.HasStops() {
		return 0
	}
	return len(v.Vec) / v.Kind.stopSize()
}

// Stops returns a copy of the stops, in order of position.
func (v Value) Stops() []Stop {
	stops := make([]Stop, v.StopCount())
	size := v.Kind.stopSize()
	for i := range stops {
		stops[i].At = v.Vec[i*size]
		copy(stops[i].Value[:size-1], v.Vec[i*size+1:])
	}
	return stops
}

// CheckStops returns what is wrong with a curve or a gradient, or nil. A gradient may have no stops, and the effect
// then finds its colours in another way.
func (v Value) CheckStops() error {
	switch count := v.StopCount(); {
	case count == 0 && v.Kind == CurveKind:
		return errors.New("a curve needs at least one point")
	case count > MaxStops:
		return fmt.Errorf("a %s may have %d stops, not %d", v.Kind.stopsName(), MaxStops, count)
	case !slices.Contains(Interpolations(), v.Interpolation()):
		return fmt.Errorf("%q is not an interpolation, which is smooth, linear or step", v.Text)
	}
	for i, n := range v.Vec {
		if !(math.Abs(n) <= math.MaxFloat32) {
			return fmt.Errorf("a %s cannot hold the number %v", v.Kind.stopsName(), n)
		}
		if i%v.Kind.stopSize() == 0 && (n < 0 || n > 1) {
			return fmt.Errorf("a stop's position is from 0 to 1, not %v", n)
		}
	}
	return nil
}

func (k Kind) stopsName() Type {
	if k == GradientKind {
		return TypeGradient
	}
	return TypeCurve
}

// stopsJSON is a curve or a gradient in a file. Each stop is an array of its position and its value.
type stopsJSON struct {
	Curve         [][]float64   `json:"curve,omitzero"`
	Gradient      [][]float64   `json:"gradient,omitzero"`
	Interpolation Interpolation `json:"interpolation,omitempty"`
}

func (v Value) marshalStops() ([]byte, error) {
	var stored stopsJSON
	rows := slices.AppendSeq([][]float64{}, slices.Chunk(v.Vec, v.Kind.stopSize()))
	if v.Kind == GradientKind {
		stored.Gradient = rows
	} else {
		stored.Curve = rows
	}
	if v.Interpolation() != SmoothStops {
		stored.Interpolation = v.Interpolation()
	}
	return json.Marshal(stored)
}

func (v *Value) unmarshalStops(data []byte) error {
	var stored stopsJSON
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&stored) != nil || (stored.Curve == nil) == (stored.Gradient == nil) {
		return errNotAValue
	}
	kind, rows := CurveKind, stored.Curve
	if rows == nil {
		kind, rows = GradientKind, stored.Gradient
	}
	if slices.ContainsFunc(rows, func(row []float64) bool { return len(row) != kind.stopSize() }) {
		return fmt.Errorf("a stop of a %s is an array of %d numbers", kind.stopsName(), kind.stopSize())
	}
	unsorted := Value{Kind: kind, Vec: slices.Concat(rows...)}
	read := FromStops(kind, cmp.Or(stored.Interpolation, SmoothStops), unsorted.Stops()...)
	if err := read.CheckStops(); err != nil {
		return err
	}
	*v = read
	return nil
}
