//go:build linux

package editor

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

// model is what the editor should hold. It shares no document with the editor, and has its own undo history.
type model struct {
	catalog  *effects.Catalog // the effects at the start
	versions []*graph.Document
	at       int
	// level is the green that the test has written into the shader of user.paint.
	level   float64
	unknown bool // The shader is broken, and its last good version may never have run.
}

func (m *model) doc() *graph.Document { return m.versions[m.at] }

// do applies edits as one undo step, and reports whether they changed anything.
func (m *model) do(edits ...graph.Edit) bool {
	before := m.doc()
	next := before
	for _, edit := range edits {
		if after, err := edit.Apply(next); err == nil {
			next = after
		}
	}
	if next == before {
		return false
	}
	m.versions = append(m.versions[max(m.at+1-graph.MaxUndo, 0):m.at+1:m.at+1], next)
	m.at = len(m.versions) - 1
	return true
}

// move undoes or redoes that many steps, and reports whether there is such a version.
func (m *model) move(steps int) bool {
	to := m.at + steps
	if to < 0 || to >= len(m.versions) {
		return false
	}
	m.at = to
	return true
}

// flatPicture is a picture of one colour, premultiplied.
type flatPicture struct {
	rgb         [3]float64
	alpha       float64
	painted     bool         // A user.paint node has a part in it.
	unknownNode graph.NodeID // a node whose picture the model cannot work out; "" for none
}

// output works out the colour on the projector from what each effect means. If it cannot, it returns
// an edit that takes away one of the reasons.
func (m *model) output() (_ color.NRGBA, painted bool, simplify graph.Edit) {
	doc := m.doc()
	expanded, _ := doc.Expand(m.catalog) // The graph is far below the limits.
	linked := expanded.Link(m.catalog).Doc
	f := m.picture(linked, linked.Output, len(linked.Nodes))
	if doc.Tone != (effects.Tone{}) {
		simplify = graph.Batch{Name: "No grade",
			Edits: []graph.Edit{graph.SetExposure{}, graph.SetToneCurve{Name: effects.NoCurve.String()}}}
	} else if f.unknownNode != "" {
		outermost, _, _ := strings.Cut(string(f.unknownNode), graph.PathSeparator)
		simplify = graph.DeleteNodes{Nodes: []graph.NodeID{graph.NodeID(outermost)}}
	}
	level := func(i int) uint8 { return uint8(math.Round(255 * f.rgb[i])) }
	return color.NRGBA{R: level(0), G: level(1), B: level(2), A: 0xff}, f.painted, simplify
}

// isPlain reports whether a node has only settings whose results the model knows, and no value that moves.
func isPlain(n *graph.Node) bool {
	plain := !n.UsesMask() && n.Active == graph.Interval{} && n.Resolution == graph.Resolution{}
	for _, d := range n.Drivers {
		_, isMapping := d.(expr.Mapping)
		plain = plain && isMapping && d.Reads() == expr.OnKnobs // With no device, a knob keeps its value.
	}
	for name, v := range n.Values {
		numbers := append([]float64{v.Num}, v.Vec...)
		isFraction := slices.Min(numbers) >= 0 && slices.Max(numbers) <= 1
		plain = plain && (isFraction && name == soakEffects[n.Effect] ||
			isFraction && name == "color" && len(v.Vec) == 3 ||
			n.Effect == "filter.mirror" && name == "mode")
	}
	return plain
}

// picture works out the picture of a node in an expanded and linked document. It cannot do so for feedback. depth
// starts at the number of nodes, so it runs out only in a loop.
func (m *model) picture(doc *graph.Document, id graph.NodeID, depth int) flatPicture {
	n := doc.Nodes[id]
	if n == nil {
		return flatPicture{}
	}
	if depth == 0 {
		return flatPicture{unknownNode: id}
	}
	f := m.picture(doc, n.Inputs[effects.MainPort].From, depth-1)
	known := isPlain(n)
	if n.Bypass || n.Effect == graph.Relay {
		return f
	}
	value := func(name string) float64 { return n.Values[name].Or(1) }
	switch n.Effect.Func() {
	case "paint":
		f = flatPicture{rgb: [3]float64{value("red"), m.level, 0}, alpha: 1, painted: true}
		known = known && !m.unknown
	case "flatColor":
		f = flatPicture{alpha: value("opacity")}
		for i := range f.rgb {
			f.rgb[i] = n.Values["color"].Component(i, 0) * f.alpha
		}
		known = known && n.Values["color"].IsSet()
	case "turn":
		gain := value("gain")
		f.rgb = [3]float64{f.rgb[2] * gain, f.rgb[0] * gain, f.rgb[1] * gain}
		f.alpha = 1
	case "negative":
		for i, c := range f.rgb {
			f.rgb[i] += (f.alpha - 2*c) * value("amount")
		}
	case "blend":
		over := m.picture(doc, n.Inputs["tex"].From, depth-1)
		under := 1 - over.alpha*value("opacity")
		for i, c := range f.rgb {
			f.rgb[i] = c*under + over.rgb[i]*value("opacity")
		}
		f.alpha = 1 - (1-f.alpha)*under
		f.painted = f.painted || over.painted
		f.unknownNode = cmp.Or(f.unknownNode, over.unknownNode)
	case "gaussianBlur", "twirl", "kaleidoscope", "mirror": // These leave a flat colour as it is.
	default:
		known = false
	}
	if !known {
		f.unknownNode = id
	}
	return f
}
