package canvas

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"gioui.org/io/pointer"
	"gioui.org/op/clip"
	"gioui.org/unit"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Below these zooms a node loses its ports' labels, then its ports, its title and its picture.
const labelZoom, detailZoom, titleZoom, pictureZoom = 0.45, 0.32, 0.23, 0.16

const wireWidth = 2 // canvas units

type strokeKey struct {
	span         image.Point
	scale, width float32
}

func (f frame) draw() {
	f.c.Fill(f.view.area, theme.Canvas)
	f.grid()
	var over hit
	if f.hovered && f.drag == nil && !f.pointer.In(f.minimap.rect) {
		over = f.hitTest(f.pointer)
	}
	f.cursor(over).Add(f.c.Ops)

	// What is being moved is indexed where it started.
	seen := f.view.visible()
	if m, ok := f.drag.(*move); ok {
		seen = seen.Union(seen.Sub(m.offset))
	}
	for _, i := range f.scene.groupIndex.find(seen) {
		f.group(f.scene.groups[i])
	}
	for _, i := range f.scene.wireIndex.find(seen) {
		f.wire(&f.scene.wires[i], over)
	}
	f.nodes(f.scene.nodeIndex.find(seen), over)
	f.notes() // above the nodes, so that none is ever hidden
	if f.drag != nil {
		f.drag.draw(f)
	}
	f.drawMinimap()
	if len(f.scene.nodes)+len(f.scene.notes) == 0 && f.writing == nil {
		f.c.TextCenter(f.view.area, "Press Tab, or double-click, to add a node", theme.Label)
	}
}

func (f frame) cursor(over hit) pointer.Cursor {
	_, panning := f.drag.(*pan)
	switch {
	case panning || f.space.held:
		return pointer.CursorGrab
	case over.port.node != nil:
		return pointer.CursorCrosshair
	}
	return pointer.CursorDefault
}

func (f frame) grid() {
	pitch := 56
	for f.view.px(pitch) < f.c.Dp(36) {
		pitch *= 2
	}
	area, seen, line := f.view.area, f.view.visible(), f.c.Dp(1)
	for x := seen.Min.X / pitch * pitch; x <= seen.Max.X; x += pitch {
		at := f.view.toScreen(image.Pt(x, 0)).X
		f.c.Fill(image.Rect(at, area.Min.Y, at+line, area.Max.Y), theme.Grid)
	}
	for y := seen.Min.Y / pitch * pitch; y <= seen.Max.Y; y += pitch {
		at := f.view.toScreen(image.Pt(0, y)).Y
		f.c.Fill(image.Rect(area.Min.X, at, area.Max.X, at+line), theme.Grid)
	}
}

// offset returns how far the drag under way has carried a node.
func (f frame) offset(n *node) image.Point {
	if m, ok := f.drag.(*move); ok && f.st.Selection.Has(n.ID) {
		return m.offset
	}
	return image.Point{}
}

func (f frame) placed(n *node) image.Rectangle { return n.rect.Add(f.offset(n)) }

// portOnScreen measures from the node's corner, so that a port sits exactly on its edge.
func (f frame) portOnScreen(p port) image.Point {
	within := p.at().Sub(p.node.rect.Min)
	return f.view.toScreen(f.placed(p.node).Min).Add(image.Pt(f.view.px(within.X), f.view.px(within.Y)))
}

// zoomed scales a style with the view, though never to less than can be read.
func (f frame) zoomed(s theme.Style) theme.Style {
	s.Size = max(s.Size*unit.Sp(f.view.zoom), min(s.Size-3, s.Size*unit.Sp(f.view.zoom)*1.5))
	return s
}

func (f frame) group(g group) {
	r := f.view.rectToScreen(g.rect(f.placed))
	f.c.Round(r, f.view.px(10), theme.Mix(theme.Canvas, theme.Accent, 0.09))
	if f.view.zoom >= detailZoom {
		title := widget.CutTop(&r, f.view.px(groupHeader+groupMargin))
		widget.CutLeft(&title, f.view.px(groupMargin))
		f.c.Text(title, cmp.Or(g.name, "Group"), f.zoomed(theme.Strong).In(theme.Mix(theme.Muted, theme.Accent, 0.5)))
	}
}

func (f frame) wire(w *wire, over hit) {
	col, width := theme.Mix(theme.Canvas, theme.Signal(w.from.gives), 0.7), float32(wireWidth)
	if w == over.wire || f.st.Selection.Has(w.from.ID) || f.st.Selection.Has(w.to.ID) {
		col = theme.Signal(w.from.gives)
	}
	switch d := f.drag.(type) {
	case *wiring:
		if d.moving && d.lifted == w.input() {
			return
		}
	case *move:
		if d.fits && d.over == w {
			col, width = theme.Ink, 2*wireWidth
		}
	case *cut:
		if slices.Contains(d.wires, w.input()) {
			col = theme.Danger
		}
	}
	from, to := f.portOnScreen(port{w.from, outputRow}), f.portOnScreen(port{w.to, w.row})
	f.stroke(from, to, col, width)
	if carried := w.to.Inputs[w.input().Port]; !carried.Continues() && f.view.zoom >= pictureZoom {
		f.wireMark(newCurve(from, to, f.view.scale()).at(0.5).Round(), carried, col)
	}
}

// wireMark shows a delay as a clock, and the start of a new chain as a ring.
func (f frame) wireMark(at image.Point, w graph.Wire, col color.NRGBA) {
	radius := f.view.px(5)
	if w.Delay {
		radius = f.view.px(12)
	}
	f.c.Disc(at, radius, col)
	f.c.Disc(at, radius-max(f.view.px(1), 1), theme.Canvas)
	if w.Delay {
		f.c.IconIn(around(at, f.view.px(9)), assets.DelayIcon, col)
	}
}

func (f frame) stroke(from, to image.Point, col color.NRGBA, width float32) {
	span, scale := to.Sub(from), f.view.scale()
	width = max(width*scale, 1.5*f.view.density)
	if span.Y == 0 && span.X > 0 {
		thick := int(width + 0.5)
		f.c.Fill(widget.At(from.Sub(image.Pt(0, thick/2)), image.Pt(span.X, thick)), col)
		return
	}
	f.c.FillShape(from, f.strokes.Get(strokeKey{span, scale, width}, func() clip.Op {
		return newCurve(image.Point{}, span, scale).stroke(width)
	}), col)
}
