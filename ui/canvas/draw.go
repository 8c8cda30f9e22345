package canvas

import (
	"cmp"
	"image"
	"image/color"

	"gioui.org/io/pointer"
	"gioui.org/unit"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Below these zooms a node loses its ports' labels, then its ports, its title and its picture.
const labelZoom, detailZoom, titleZoom, pictureZoom = 0.45, 0.32, 0.23, 0.16

const wireWidth = 2 // canvas units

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
	f.wires(f.scene.wireIndex.find(seen), over)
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

func (f frame) wires(found []int, over hit) {
	var marks []func()
	for _, i := range found {
		w := &f.scene.wires[i]
		if d, ok := f.drag.(*wiring); ok && d.moving && d.lifted == w.input() {
			continue
		}
		from, to, p := f.portOnScreen(port{w.from, outputRow}), f.portOnScreen(port{w.to, w.row}), f.penOf(w, over)
		f.stroke(&f.strokes, from, to, p)
		if carried := w.to.Inputs[w.input().Port]; !carried.Continues() && f.view.zoom >= pictureZoom {
			marks = append(marks, func() { f.wireMark(newCurve(from, to, f.view.scale()).at(0.5).Round(), carried, p.color) })
		}
	}
	f.strokes.flush(f.c, f.view.area)
	for _, mark := range marks {
		mark()
	}
}

// pen converts a width from canvas units.
func (f frame) pen(col color.NRGBA, width float32, above bool) pen {
	return pen{col, max(width*f.view.scale(), 1.5*f.view.density), above}
}

func (f frame) penOf(w *wire, over hit) pen {
	switch d := f.drag.(type) {
	case *move:
		if d.fits && d.over == w {
			return f.pen(theme.Ink, 2*wireWidth, true)
		}
	case *cut:
		if d.wires[w.input()] {
			return f.pen(theme.Danger, wireWidth, true)
		}
	}
	if w == over.wire || f.st.Selection.Has(w.from.ID) || f.st.Selection.Has(w.to.ID) {
		return f.pen(theme.Signal(w.from.gives), wireWidth, true)
	}
	return f.pen(theme.Mix(theme.Canvas, theme.Signal(w.from.gives), 0.7), wireWidth, false)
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

// stroke adds a wire to s, unless it is level and so a mere rectangle.
func (f frame) stroke(s *strokes, from, to image.Point, p pen) {
	if from.Y != to.Y || from.X >= to.X {
		s.add(p, newCurve(from, to, f.view.scale()))
		return
	}
	thick := int(p.width + 0.5)
	f.c.Fill(widget.At(from.Sub(image.Pt(0, thick/2)), image.Pt(to.X-from.X, thick)), p.color)
}
