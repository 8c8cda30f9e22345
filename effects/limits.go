package effects

import "math"

// Component returns one number of a vector, the number of a scalar, or else fallback.
func (v Value) Component(i int, fallback float64) float64 {
	if v.Kind == VectorKind && i < len(v.Vec) {
		return v.Vec[i]
	}
	return v.Or(fallback)
}

// Limits returns the hard limits of one component of the parameter. They are infinite where there is none.
//
// Min and Max are only the ends of the slider, and typing, keyframes and formulas may pass them. But unless the
// parameter is Soft, they are also the limits of an integer and of a define, because those tend to count loops.
func (p *Param) Limits(component int) (least, most float64) {
	lower, upper := p.LimitMin, p.LimitMax
	if !p.Soft && !lower.IsSet() && !upper.IsSet() && (p.Type == TypeInt || p.Type == TypePalette || p.Define != "") {
		lower, upper = p.Min, p.Max
	}
	return lower.Component(component, math.Inf(-1)), upper.Component(component, math.Inf(1))
}

// Limited returns the number within the hard limits of a component that is nearest to n.
func (p *Param) Limited(component int, n float64) float64 {
	least, most := p.Limits(component)
	return min(max(n, least), most)
}
