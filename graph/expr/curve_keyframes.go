package expr

import "github.com/weft/weft/effects"

// AsCurve returns a Curve as it is, and Keyframes as the curve that has the same motion in a loop of that many
// seconds. For any other driver, or none, it returns a curve with no keys.
func AsCurve(driver Expr, loop float64) Curve {
	keyframes, ok := driver.(Keyframes)
	if !ok {
		c, _ := driver.(Curve)
		return c
	}
	keys := make([]Key, keyframes.Len())
	for i, k := range keyframes.All() {
		keys[i] = Key{Time: k.At * loop, Value: effects.Number(k.Value), Ease: Ease{Easing: k.Easing}}
	}
	return NewCurve(CloseLoop, keys...)
}

// Replacing returns the driver to store after AsCurve(old, loop) has been edited into c. It is nil if c has no keys.
// Keyframes stay keyframes, and so go on following the loop's length, as long as they can express the curve.
func (c Curve) Replacing(old Expr, loop float64) Expr {
	if c.Len() == 0 {
		return nil
	}
	keyframes, ok := old.(Keyframes)
	if !ok || c.Ends() != CloseLoop {
		return c
	}
	places := map[float64]float64{} // A key that has not moved keeps its exact place in the loop.
	for _, k := range keyframes.All() {
		places[k.At*loop] = k.At
	}
	edited := make([]Keyframe, c.Len())
	for i, key := range c.Keys() {
		if key.Time < 0 || key.Time > loop || key.Ease.Easing > Hold || key.Value.Kind != effects.NumberKind {
			return c
		}
		at, unmoved := places[key.Time]
		if !unmoved {
			at = key.Time / loop
		}
		edited[i] = Keyframe{At: at, Value: key.Value.Num, Easing: key.Ease.Easing}
	}
	return NewKeyframes(edited...)
}
