package expr

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
)

// Keyframe sets a parameter to a value at one time in the loop.
type Keyframe struct {
	At     float64 // from 0 to 1, so that it keeps its place when the loop's length changes
	Value  float64 // in the parameter's own units, and not a fraction of its range
	Easing Easing  // the easing from this keyframe to the next
}

// Keyframes is an immutable list that is sorted by At, with at most one keyframe at each time. The last keyframe
// eases to the first of the next loop. The list is packed into a string so that drivers can be compared with ==.
//
// To move a keyframe, set the driver to Without(old.At).With(moved).
type Keyframes string

const keyframeSize = 17 // two floats and an easing

// NewKeyframes sorts the keyframes. If several have the same time, it keeps the last of them.
func NewKeyframes(keys ...Keyframe) Keyframes {
	keys = slices.Clone(keys)
	slices.SortStableFunc(keys, func(a, b Keyframe) int { return cmp.Compare(a.At, b.At) })
	packed := make([]byte, 0, len(keys)*keyframeSize)
	for i, key := range keys {
		if i+1 == len(keys) || keys[i+1].At != key.At {
			packed = binary.LittleEndian.AppendUint64(packed, math.Float64bits(key.At))
			packed = binary.LittleEndian.AppendUint64(packed, math.Float64bits(key.Value))
			packed = append(packed, byte(key.Easing))
		}
	}
	return Keyframes(packed)
}

// Len returns the number of keyframes.
func (k Keyframes) Len() int { return len(k) / keyframeSize }

func (k Keyframes) key(i int) Keyframe {
	number := func(at int) float64 { return math.Float64frombits(binary.LittleEndian.Uint64([]byte(k[at : at+8]))) }
	i *= keyframeSize
	return Keyframe{At: number(i), Value: number(i + 8), Easing: Easing(k[i+16])}
}

// All returns the keyframes in order.
func (k Keyframes) All() []Keyframe {
	keys := make([]Keyframe, k.Len())
	for i := range keys {
		keys[i] = k.key(i)
	}
	return keys
}

// With returns the list with one more keyframe, which replaces any keyframe at the same time.
func (k Keyframes) With(key Keyframe) Keyframes { return NewKeyframes(append(k.All(), key)...) }

// Without returns the list without the keyframe at that time.
func (k Keyframes) Without(at float64) Keyframes {
	return NewKeyframes(slices.DeleteFunc(k.All(), func(key Keyframe) bool { return key.At == at })...)
}

func (k Keyframes) String() string { return fmt.Sprint(k.All()) }

// Value returns the value at loop position t, from 0 to 1. With no keyframes it is 0.
func (k Keyframes) Value(t float64) float64 {
	n := k.Len()
	if n == 0 {
		return 0
	}
	next := sort.Search(n, func(i int) bool { return k.key(i).At > t })
	from, to := k.key((next+n-1)%n), k.key(next%n)
	switch next {
	case 0:
		from.At--
	case n:
		to.At++
	}
	if t == from.At {
		return from.Value
	}
	return from.Value + (to.Value-from.Value)*from.Easing.Progress((t-from.At)/(to.At-from.At))
}

// OrNil returns the keyframes as a driver, or nil if there are none.
func (k Keyframes) OrNil() Expr {
	if k.Len() == 0 {
		return nil
	}
	return k
}

// Check implements Expr.
func (k Keyframes) Check() error {
	if k.Len() == 0 {
		return errors.New("there must be at least one keyframe")
	}
	for _, key := range k.All() {
		if checkFinite(key.At, key.Value) != nil || key.At < 0 || key.At > 1 || int(key.Easing) >= len(EasingNames) {
			return errors.New("a keyframe needs a place in the loop from 0 to 1, a finite value and a known easing")
		}
	}
	return nil
}

// Reads implements Expr.
func (Keyframes) Reads() Dependencies { return OnTime }

// Eval implements Term.
func (k Keyframes) Eval(f *Frame) (float64, bool) { return k.Value(f.Loop), true }

func (k Keyframes) compile(r Range) Term {
	if r.Whole {
		return round{k}
	}
	return k
}
