package canvas

import (
	"image"
	"image/color"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

func (f frame) drawWires(found []int, over hit) {
	var badges []func() // They are drawn after all the wires, so that no wire covers one.
	for _, i := range found {
		w := &f.layout.wires[i]
		if d, ok := f.drag.(connector); ok && d.hides(w) {
			continue
		}
		from := f.portOnScreen(w.from)
		to := f.portOnScreen(w.to)
		p := f.penOf(w, over)
		bend := w.detour
		if f.offset(w.from.node) != f.offset(w.to.node) {
			bend = detour{}
		}
		path := bend.route(from, to, f.view.scale())
		f.addRoute(&f.batcher, path, p)
		if w.to.isValue() {
			continue
		}
		if carried := w.to.node.Inputs[w.to.name()]; !carried.Continues() && f.view.zoom >= pictureZoom {
			badges = append(badges, func() { f.drawWireBadge(path.middle(), carried, p.color) })
		}
	}
	f.batcher.flush(f.c, f.view.area)
	for _, drawBadge := range badges {
		drawBadge()
	}
}

// pen returns the pen for a wire whose width is given in canvas units.
func (f frame) pen(col color.NRGBA, width float32, above bool) pen {
	return pen{col, max(width*f.view.scale(), 1.5*f.view.density), above}
}

func (f frame) penOf(w *wire, over hit) pen {
	switch d := f.drag.(type) {
	case *nodeDrag:
		if d.fits && d.over == w {
			return f.pen(theme.Ink, 2*wireWidth, true)
		}
	case *wireCut:
		if d.wires[w] {
			return f.pen(theme.Danger, wireWidth, true)
		}
	}
	var width float32 = wireWidth
	if w.to.isValue() {
		width = valueWireWidth
	}
	if w == over.wire || f.st.Selection.Has(w.from.node.ID) || f.st.Selection.Has(w.to.node.ID) {
		return f.pen(w.from.color(), width, true)
	}
	return f.pen(theme.Mix(theme.Canvas, w.from.color(), 0.7), width, false)
}

// drawLooseWire draws the wire that is being dragged.
func (f frame) drawLooseWire(from, to image.Point, p pen) {
	var loose wireBatcher
	f.addRoute(&loose, detour{}.route(from, to, f.view.scale()), p)
	loose.flush(f.c, f.view.area)
}

// drawWireBadge shows a delay as a clock, and the start of a new chain as a ring.
func (f frame) drawWireBadge(at image.Point, w graph.Wire, col color.NRGBA) {
	radius := f.view.px(5)
	if w.Delay {
		radius = f.view.px(12)
	}
	f.c.Disc(at, radius, col)
	f.c.Disc(at, radius-max(f.view.px(1), 1), theme.Canvas)
	if w.Delay {
		f.c.IconIn(widget.Around(at, f.view.px(9)), assets.DelayIcon, col)
	}
}

// addRoute adds a wire to s. A horizontal piece is only a rectangle, so it is drawn at once instead.
func (f frame) addRoute(s *wireBatcher, path route, p pen) {
	for _, k := range path.pieces() {
		if !k.horizontal() {
			s.add(p, k)
			continue
		}
		thick := int(p.width + 0.5)
		line := image.Rectangle{Min: k[0].Round(), Max: k[3].Round()}.Canon()
		f.c.Fill(widget.At(line.Min.Sub(image.Pt(0, thick/2)), image.Pt(line.Dx(), thick)), p.color)
	}
}
