package inspector

import (
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// nodeView reads the values and the drivers of one of a page's nodes.
type nodeView struct {
	*page
	st  *ui.State
	n   *graph.Node
	def *effects.Definition // of n
}

// fitted returns v in the shape that the controls of p edit. It reports false if v has another shape, as it may after
// the definition has changed.
func fitted(p *effects.Param, v effects.Value) (effects.Value, bool) {
	if p.Type == effects.TypeColor && len(p.Default.Vec) == 3 && len(v.Vec) == 4 && v.Vec[3] == 1 {
		v.Vec = v.Vec[:3] // A hex colour is read with an opacity, which this parameter does not use.
	}
	if p.Type == effects.TypeBoolean && v.IsScalar() {
		v = effects.Bool(v.Num != 0)
	}
	return v, graph.ValueFits(p, v)
}

// storedValue returns the value that the node stores for a parameter, or the default if that has another shape.
func (f nodeView) storedValue(p *effects.Param) effects.Value {
	if v, ok := fitted(p, f.n.Value(p)); ok {
		return v
	}
	return p.Default
}

// partOf returns the part of a whole value that a control edits.
func (k *control) partOf(whole effects.Value) effects.Value {
	if i, isComponent := k.target.Index(); isComponent {
		return effects.Number(whole.Component(i, k.param.Default.Num))
	}
	return whole
}

// movingValue returns the value that the player gives a control in this frame, if it is moving.
func (f nodeView) movingValue(k *control) (effects.Value, bool) {
	v, ok := fitted(k.whole, f.st.Status.Moving[player.Param{Node: f.n.ID, Name: k.target.Param}])
	return k.partOf(v), ok
}

// shownValue returns the value that a control's widget edits: that of its keyframes, or else the stored one, with the
// present value in each component that has a driver of its own. It leaves out a formula.
func (f nodeView) shownValue(k *control) effects.Value {
	v := k.partOf(f.storedValue(k.whole))
	if moving, ok := f.movingValue(k); ok && f.st.Status.Morphing && f.driver(k) == nil {
		v = moving
	}
	if keyValue, onKey, keyed := f.st.KeyedValue(f.nodeTarget(k)); keyed {
		if keyValue, ok := fitted(k.param, keyValue); ok && onKey {
			v = keyValue
		} else if ok {
			v = roundForDisplay(k.param, keyValue)
		}
	}
	for i, part := range k.parts {
		if f.driver(part) != nil && i < len(v.Vec) {
			v.Vec = slices.Clone(v.Vec)
			v.Vec[i] = roundForDisplay(part.param, f.liveValue(part)).Num
		}
	}
	return v
}

// liveValue returns a control's value in this frame, with its driver applied.
func (f nodeView) liveValue(k *control) effects.Value {
	driver := f.driver(k)
	_, isFormula := driver.(expr.Formula)
	_, isMapping := driver.(expr.Mapping)
	if !isFormula && !isMapping {
		return f.shownValue(k)
	}
	if moving, ok := f.movingValue(k); ok {
		return moving
	}
	// The player has no value for a node that it does not draw, so the driver is shown as it is with no devices.
	if v, ok := fitted(k.whole, f.evaluate(k.whole)); ok {
		return k.partOf(v)
	}
	return k.partOf(f.storedValue(k.whole))
}

// roundForDisplay rounds an animated value to the digits that a slider shows.
func roundForDisplay(p *effects.Param, v effects.Value) effects.Value {
	round := func(n float64) float64 {
		if p.Type == effects.TypeInt {
			return math.Round(n)
		}
		return widget.RoundAsShown(n)
	}
	v.Num = round(v.Num)
	if v.Kind == effects.VectorKind {
		v.Vec = slices.Clone(v.Vec)
		for i, n := range v.Vec {
			v.Vec[i] = round(n)
		}
	}
	return v
}
