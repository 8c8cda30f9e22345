package inspector

import (
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// colour lays out a colour picker with an eyedropper.
func (f form) colour(r image.Rectangle, k *control, v effects.Value) (effects.Value, widget.Phase) {
	k.color.Dropper = f.dropperLook(k)
	rgba, phase := k.color.Layout(f.c, r, v.Vec)
	if k.color.DropperAsked() {
		f.pickColour(k, func(v effects.Value, rgb []float64) effects.Value {
			return effects.Vector(slices.Concat(rgb, v.Vec[3:])...)
		})
	}
	return effects.Vector(rgba...), phase
}

func (f nodeView) dropperLook(k *control) widget.Look {
	return widget.Toggle(f.st.Eyedropper != nil && f.st.Eyedropper.Owner == f.reference(k))
}

// pickColour starts the eyedropper for a control, or stops it. apply puts the colour in the control's value.
func (f form) pickColour(k *control, apply func(v effects.Value, rgb []float64) effects.Value) {
	if f.dropperLook(k) == widget.Active {
		f.st.Do(ui.PickColour{})
		return
	}
	take := func(picked effects.Value) {
		f.n = f.st.Doc.Nodes[f.node]
		if f.n != nil {
			shown := f.shownValue(k)
			f.change(k, shown, apply(shown, picked.Vec[:3]), widget.Began)
		}
	}
	f.st.Do(ui.PickColour{Eyedropper: &ui.Eyedropper{Owner: f.reference(k), Take: take}})
}
