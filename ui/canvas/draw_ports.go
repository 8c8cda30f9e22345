package canvas

import (
	"cmp"
	"image"
	"strings"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// drawPorts draws the ports of a node that is drawn at r, with their labels.
func (f frame) drawPorts(n *node, r image.Rectangle, over hit) {
	margin := f.view.px(12)
	half := f.view.px(portPitch) / 2
	for p := range n.ports {
		f.drawPort(p, over)
		if p.isMask() && p == over.port {
			const tip = "Mask: a picture that says where the effect shows"
			f.c.Tooltip(widget.Around(f.portOnScreen(p), half), tip, theme.Body)
		}
		if f.view.zoom < labelZoom || p.isMask() {
			continue
		}
		y := f.portOnScreen(p).Y
		line := image.Rect(r.Min.X+margin, y-half, r.Max.X-margin, y+half)
		label, style := f.label(p)
		if !p.out {
			if p.row < len(n.shape.Outputs)+len(n.shape.Values) { // Leave room for the label at the other end.
				line.Max.X -= line.Dx() * 2 / 5
			}
			f.c.Text(line, label, style)
			continue
		}
		if p.row < len(n.shape.Inputs)+len(n.shape.Linked) {
			line.Min.X += line.Dx() / 2
		}
		f.c.TextRight(line, label, style)
	}
}

// label returns the text beside a port.
func (f frame) label(p port) (string, theme.Style) {
	style := f.zoomed(theme.Caption)
	switch {
	case p.isValue():
		return strings.ToLower(valueLabel(f.st, p)), style.In(theme.Mix(theme.Muted, theme.Driven, 0.7))
	case !p.out || p.row > 0:
		return strings.ToLower(p.declared().Label), style
	case p.node.ID == f.st.Doc.Output:
		return "output", style.In(theme.Output)
	}
	return p.signal().String(), style.In(theme.Faint)
}

// valueLabel returns what the definition calls the parameter or the value at a port.
func valueLabel(st *ui.State, p port) string {
	target := p.value().Target
	def, ok := st.Catalog.Lookup(p.node.Effect)
	if !ok {
		return target.String()
	}
	for _, v := range def.Values {
		if p.out && v.Name == target.Param {
			return cmp.Or(v.Label, v.Name)
		}
	}
	if param, ok := target.Lookup(def); ok {
		return cmp.Or(param.UI.Label, param.Name)
	}
	return target.String()
}

// drawPort draws a disc for a signal, which is a ring on an input with no wire, or a diamond for a value. While a wire
// is dragged, the ports that it can go to light up and the others fade.
func (f frame) drawPort(p port, over hit) {
	at := f.portOnScreen(p)
	col := p.color()
	radius := max(f.view.px(5), f.c.Dp(3))
	lit := p == over.port
	if p.isMask() && p.node.Inputs[p.name()] == (graph.Wire{}) {
		col = theme.Mix(theme.Raised, col, 0.45) // Every filter has one, so it must not draw the eye.
	}
	if w, ok := f.drag.(connector); ok && w.passes(p) {
		lit = w.fits(f, p)
		if !lit {
			col = theme.Border
		}
	}
	if lit {
		f.c.Disc(at, 2*radius, theme.Mix(theme.Raised, col, 0.35))
	}
	f.c.Name(widget.Around(at, radius), portName(p))
	if p.isValue() {
		f.c.Diamond(at, radius+1, col)
		return
	}
	f.c.Disc(at, radius, col)
	if !p.out && p.node.Inputs[p.name()] == (graph.Wire{}) {
		f.c.Disc(at, radius*3/5, theme.Raised)
	}
}

// portName names a port to assistive technology, such as "blend1 tex", "blend1 output" or "lfo1 value output".
func portName(p port) string {
	name := string(p.node.ID)
	if p.name() != "" {
		name += " " + p.name()
	}
	if p.out {
		name += " output"
	}
	return name
}
