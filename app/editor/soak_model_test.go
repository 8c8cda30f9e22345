//go:build linux

package editor

import (
	"cmp"
	"image/color"
	"math"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

// model is the test's own account of a sitting. It shares no document with the editor, and has its own undo.
type model struct {
	versions []*graph.Document
	at       int
	// paint's shader fills the green with a level of the test's choosing.
	level   float64
	unknown bool // the shader is broken, and its last good version may never have run
}

func (r *model) doc() *graph.Document { return r.versions[r.at] }

// do reports whether the edits, as one step, change anything.
func (r *model) do(edits ...graph.Edit) bool {
	before := r.doc()
	next := before
	for _, edit := range edits {
		if after, err := edit.Apply(next); err == nil {
			next = after
		}
	}
	if next == before {
		return false
	}
	r.versions = append(r.versions[max(r.at+1-graph.MaxUndo, 0):r.at+1:r.at+1], next)
	r.at = len(r.versions) - 1
	return true
}

// travel reports whether there is a version that many steps on.
func (r *model) travel(steps int) bool {
	to := r.at + steps
	if to < 0 || to >= len(r.versions) {
		return false
	}
	r.at = to
	return true
}

// flat is a picture of one colour, premultiplied.
type flat struct {
	rgb         [3]float64
	alpha       float64
	painted     bool         // paint has a part in it
	unknownNode graph.NodeID // a node that keeps it from being known; "" for none
}

// output works out the colour on the projector from what each effect means. If it cannot, it returns
// an edit that takes away one of the reasons.
func (r *model) output() (_ color.NRGBA, painted bool, remedy graph.Edit) {
	doc := r.doc()
	f := r.picture(doc.Output, len(doc.Nodes))
	if doc.Tone != (effects.Tone{}) {
		remedy = graph.Batch{Name: "No grade", Edits: []graph.Edit{graph.SetExposure{}, graph.SetToneCurve{Name: effects.NoCurve.String()}}}
	} else if f.unknownNode != "" {
		remedy = graph.DeleteNodes{Nodes: []graph.NodeID{f.unknownNode}}
	}
	level := func(i int) uint8 { return uint8(math.Round(255 * f.rgb[i])) }
	return color.NRGBA{R: level(0), G: level(1), B: level(2), A: 0xff}, f.painted, remedy
}

// picture is in doubt about feedback, which is what lies deeper than there are nodes, and about what moves.
func (r *model) picture(id graph.NodeID, depth int) flat {
	n := r.doc().Nodes[id]
	if n == nil {
		return flat{}
	} else if depth == 0 {
		return flat{unknownNode: id}
	}
	f, known := r.picture(n.Inputs[effects.MainPort].From, depth-1), true
	if n.Bypass || n.Effect == graph.Relay {
		return f
	}
	for _, d := range n.Drivers {
		known = known && d.Reads() == expr.OnKnobs // with no device, it keeps its value
	}
	value := func(name string) float64 { return n.Values[name].Or(1) }
	switch n.Effect.Func() {
	case "paint":
		f, known = flat{rgb: [3]float64{value("red"), r.level, 0}, alpha: 1, painted: true}, known && !r.unknown
	case "flatColor":
		f = flat{alpha: value("opacity")}
		for i, c := range n.Values["color"].Vec {
			f.rgb[i] = c * f.alpha
		}
		known = known && n.Values["color"].IsSet()
	case "turn":
		gain := value("gain")
		f.rgb, f.alpha = [3]float64{f.rgb[2] * gain, f.rgb[0] * gain, f.rgb[1] * gain}, 1
	case "negative":
		for i, c := range f.rgb {
			f.rgb[i] += (f.alpha - 2*c) * value("amount")
		}
	case "blend":
		over := r.picture(n.Inputs["tex"].From, depth-1)
		under := 1 - over.alpha*value("opacity")
		for i, c := range f.rgb {
			f.rgb[i] = c*under + over.rgb[i]*value("opacity")
		}
		f.alpha, f.painted, f.unknownNode = 1-(1-f.alpha)*under, f.painted || over.painted, cmp.Or(f.unknownNode, over.unknownNode)
	case "gaussianBlur", "twirl", "kaleidoscope", "mirror": // they leave one colour as it is
	default:
		known = false
	}
	if !known {
		f.unknownNode = id
	}
	return f
}
