package expr

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/weft/weft/effects"
)

// These are the limits of a Curve.
const (
	MaxKeys       = 100000
	MaxKeyTime    = 24 * 60 * 60 // seconds, before or after the start
	maxComponents = 9            // as in a 3x3 matrix
)

// tolerance is the difference, in seconds, below which two times count as the same. It absorbs the rounding of
// a frame's time, so that a jump happens on the same frame in every cycle.
const tolerance = 1e-9

// Key sets a parameter to a value at one time.
type Key struct {
	Time  float64       // seconds
	Value effects.Value // in the parameter's own units; it is never a file
	Ease  Ease          // the way from this key to the next
}

// Extrapolation says what a curve does before its first key and after its last.
type Extrapolation uint8

// The extrapolations.
const (
	HoldEnds  Extrapolation = iota // The first and the last value stay.
	Cycle                          // The keys repeat.
	PingPong                       // The keys play forwards and backwards in turn.
	CloseLoop                      // The keys repeat with the project's loop, and the last eases to the first.
)

// extrapolationNames are the extrapolations as files spell them, indexed by Extrapolation.
var extrapolationNames = []string{"hold", "cycle", "bounce", "loop"}

// String spells the extrapolation as files and the DSL do.
func (e Extrapolation) String() string { return extrapolationNames[min(e, CloseLoop)] }

// ParseExtrapolation undoes Extrapolation.String.
func ParseExtrapolation(text string) (Extrapolation, error) {
	i := slices.Index(extrapolationNames, text)
	if i < 0 {
		names := strings.Join(extrapolationNames, ", ")
		return 0, fmt.Errorf("a curve cannot end with %.40q; the choices are %s", text, names)
	}
	return Extrapolation(i), nil
}

// Curve is an immutable list of keys in seconds. It is sorted by time, and has at most one key at each time.
// The zero Curve has no keys.
//
// It is packed into a string, so that drivers can be compared with ==, and keys can be read without allocating.
// The string has a header, then one record for each key, and then the keys' values.
type Curve string

// These are the offsets of the fields in a Curve's header and in each of its records.
const (
	headerExtrapolation = 0
	headerCount         = 1
	headerSize          = 5

	recordTime     = 0
	recordEasing   = 8
	recordSettings = 9 // two handles, or else the number of steps
	recordKind     = 41
	recordNumbers  = 42 // where the value's numbers start, counted from the first value
	recordText     = 46 // where they end, and its text starts
	recordEnd      = 50
	recordSize     = 54
)

// NewCurve sorts the keys. If several have the same time, it keeps the last of them.
func NewCurve(ends Extrapolation, keys ...Key) Curve {
	if len(keys) == 0 {
		return ""
	}
	byTime := func(a, b Key) int { return cmp.Compare(a.Time, b.Time) }
	if !slices.IsSortedFunc(keys, byTime) {
		keys = slices.SortedStableFunc(slices.Values(keys), byTime)
	}
	packed := make([]byte, headerSize, headerSize+len(keys)*(recordSize+8))
	values := make([]byte, 0, len(keys)*8)
	for i, key := range keys {
		if i+1 < len(keys) && keys[i+1].Time == key.Time {
			continue
		}
		packed = appendEase(appendFloats(packed, key.Time), key.Ease)
		packed = append(packed, byte(key.Value.Kind))
		packed = binary.LittleEndian.AppendUint32(packed, uint32(len(values)))
		values = appendNumbers(values, key.Value)
		packed = binary.LittleEndian.AppendUint32(packed, uint32(len(values)))
		values = append(values, key.Value.Text...)
		packed = binary.LittleEndian.AppendUint32(packed, uint32(len(values)))
	}
	packed[headerExtrapolation] = byte(ends)
	binary.LittleEndian.PutUint32(packed[headerCount:], uint32((len(packed)-headerSize)/recordSize))
	return Curve(append(packed, values...))
}

func appendFloats(packed []byte, numbers ...float64) []byte {
	for _, n := range numbers {
		if n == 0 {
			n = 0 // A negative zero would make equal curves differ.
		}
		packed = binary.LittleEndian.AppendUint64(packed, math.Float64bits(n))
	}
	return packed
}

func appendEase(packed []byte, e Ease) []byte {
	packed = append(packed, byte(e.Easing))
	switch e.Easing {
	case Bezier:
		return appendFloats(packed, e.Out.X, e.Out.Y, e.In.X, e.In.Y)
	case Steps:
		return appendFloats(packed, float64(e.Steps), 0, 0, 0)
	}
	return appendFloats(packed, 0, 0, 0, 0)
}

func appendNumbers(packed []byte, v effects.Value) []byte {
	if v.IsScalar() {
		return appendFloats(packed, v.Num)
	}
	return appendFloats(packed, v.Vec...)
}

func (c Curve) floatAt(offset int) float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64([]byte(c[offset : offset+8])))
}

func (c Curve) intAt(offset int) int {
	return int(binary.LittleEndian.Uint32([]byte(c[offset : offset+4])))
}

// recordOffset returns the offset of a key's record.
func recordOffset(i int) int { return headerSize + i*recordSize }

// Len returns the number of keys.
func (c Curve) Len() int {
	if c == "" {
		return 0
	}
	return c.intAt(headerCount)
}

// Ends returns what the curve does outside its keys.
func (c Curve) Ends() Extrapolation {
	if c == "" {
		return HoldEnds
	}
	return Extrapolation(c[headerExtrapolation])
}

// Time returns the time of key i.
func (c Curve) Time(i int) float64 { return c.floatAt(recordOffset(i) + recordTime) }

// Ease returns the way from key i to the next.
func (c Curve) Ease(i int) Ease {
	e := Ease{Easing: Easing(c[recordOffset(i)+recordEasing])}
	at := recordOffset(i) + recordSettings
	switch e.Easing {
	case Bezier:
		e.Out = Handle{c.floatAt(at), c.floatAt(at + 8)}
		e.In = Handle{c.floatAt(at + 16), c.floatAt(at + 24)}
	case Steps:
		e.Steps = int(c.floatAt(at))
	}
	return e
}

// Value returns the value of key i. The numbers of a vector are appended to buf[:0].
func (c Curve) Value(i int, buf []float64) effects.Value {
	at := recordOffset(i)
	values := recordOffset(c.Len())
	start, end := values+c.intAt(at+recordNumbers), values+c.intAt(at+recordText)
	v := effects.Value{Kind: effects.Kind(c[at+recordKind]), Text: string(c[end : values+c.intAt(at+recordEnd)])}
	switch {
	case v.IsScalar():
		v.Num = c.floatAt(start)
	case start < end:
		v.Vec = buf[:0]
		for ; start < end; start += 8 {
			v.Vec = append(v.Vec, c.floatAt(start))
		}
	}
	return v
}

// Key returns key i.
func (c Curve) Key(i int) Key { return Key{Time: c.Time(i), Value: c.Value(i, nil), Ease: c.Ease(i)} }

// Keys returns all the keys, in order.
func (c Curve) Keys() []Key {
	keys := make([]Key, c.Len())
	for i := range keys {
		keys[i] = c.Key(i)
	}
	return keys
}

// Search returns the index of the first key that is not before a time, or Len if there is none.
func (c Curve) Search(seconds float64) int {
	return sort.Search(c.Len(), func(i int) bool { return c.Time(i) >= seconds })
}

// With returns the curve with one more key, which replaces any key at the same time.
func (c Curve) With(key Key) Curve { return NewCurve(c.Ends(), append(c.Keys(), key)...) }

// Without returns the curve without key i.
func (c Curve) Without(i int) Curve { return NewCurve(c.Ends(), slices.Delete(c.Keys(), i, i+1)...) }

func (c Curve) String() string { return fmt.Sprint(c.Keys(), c.Ends()) }

// Check implements Expr.
func (c Curve) Check() error {
	if c.Len() == 0 || c.Len() > MaxKeys {
		return fmt.Errorf("a curve needs from 1 to %d keys", MaxKeys)
	}
	first := c.Value(0, nil)
	buf := make([]float64, 0, maxComponents)
	for i := range c.Len() {
		key := Key{Time: c.Time(i), Value: c.Value(i, buf), Ease: c.Ease(i)}
		if err := key.check(first); err != nil {
			return fmt.Errorf("the key at %v seconds: %w", key.Time, err)
		}
	}
	return nil
}

// check checks a key of a curve whose first key has that value. Numbers and text may be mixed, because a choice
// can be given by its name or its number.
func (k Key) check(first effects.Value) error {
	v := k.Value
	bothColours := effects.TypeColor.Fits(len(v.Vec)) && effects.TypeColor.Fits(len(first.Vec))
	switch {
	case !(math.Abs(k.Time) <= MaxKeyTime):
		return fmt.Errorf("a key's time must be from -%d to %[1]d", MaxKeyTime)
	case !v.IsSet() || v.Kind == effects.FileKind:
		return errors.New("a key holds a number, a boolean, a vector, a colour, a curve, a gradient, a path or text")
	case v.Kind.IsCompound() && v.Kind == first.Kind:
		return cmp.Or(v.CheckCompound(), k.Ease.check())
	case v.Kind == effects.VectorKind && (len(v.Vec) == 0 || len(v.Vec) > maxComponents):
		return fmt.Errorf("a vector has from 1 to %d numbers", maxComponents)
	case v.Kind.IsCompound() || first.Kind.IsCompound() || len(v.Vec) != len(first.Vec) && !bothColours:
		return errors.New("its value is of another kind than that of the first key")
	}
	return cmp.Or(checkFinite(v.Num), checkFinite(v.Vec...), k.Ease.check())
}

// Reads implements Expr.
func (Curve) Reads() Dependencies { return OnTime }

func (c Curve) compile(r Range) Term {
	if r.Whole {
		return CurveTerm{Curve: c, Blend: BlendWhole}
	}
	return CurveTerm{Curve: c}
}
