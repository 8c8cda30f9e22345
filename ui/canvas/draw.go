package canvas

import (
	"cmp"
	"image"

	"gioui.org/io/pointer"
	"gioui.org/unit"

	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// A node leaves out more of its parts as the view zooms out.
const (
	labelZoom   = 0.45 // Below this zoom, the labels of the ports are hidden.
	detailZoom  = 0.32 // Below this zoom, the ports and the header are hidden.
	titleZoom   = 0.23 // Below this zoom, the title is hidden.
	pictureZoom = 0.16 // Below this zoom, the thumbnail is hidden.
)

// The widths of wires, in canvas units.
const wireWidth, valueWireWidth = 2, 1.25

func (f frame) draw() {
	f.c.Fill(f.view.area, theme.Canvas)
	f.drawGrid()
	f.plotter.begin()
	var over hit
	if f.hovered && f.drag == nil && !f.pointer.In(f.minimap.rect) {
		over = f.hitTest(f.pointer)
	}
	f.cursor(over).Add(f.c.Ops)

	// The indexes hold dragged nodes at the places where the drag began, so search those places too.
	seen := f.view.visible()
	if m, ok := f.drag.(*nodeDrag); ok {
		seen = seen.Union(seen.Sub(m.offset))
	}
	for _, i := range f.layout.groupIndex.find(seen) {
		f.drawGroup(f.layout.groups[i])
	}
	f.drawWires(f.layout.wireIndex.find(seen), over)
	f.drawNodes(f.layout.nodeIndex.find(seen), over)
	f.drawNotes() // Notes are drawn last, so that a node never hides one.
	if f.drag != nil {
		f.drag.draw(f)
	}
	f.takeDroppedValue()
	f.drawMinimap()
	if len(f.layout.nodes)+len(f.layout.notes) == 0 && f.inlineEdit == nil {
		f.c.TextCenter(f.view.area, "Press Tab, or double-click, to add a node", theme.Label)
	}
}

func (f frame) cursor(over hit) pointer.Cursor {
	_, panning := f.drag.(*panDrag)
	switch {
	case panning || f.space.held:
		return pointer.CursorGrab
	case over.port.node != nil:
		return pointer.CursorCrosshair
	}
	return pointer.CursorDefault
}

func (f frame) drawGrid() {
	pitch := 56
	for f.view.px(pitch) < f.c.Dp(36) {
		pitch *= 2
	}
	area := f.view.area
	seen := f.view.visible()
	line := f.c.Dp(1)
	for x := seen.Min.X / pitch * pitch; x <= seen.Max.X; x += pitch {
		at := f.view.toScreen(image.Pt(x, 0)).X
		f.c.Fill(image.Rect(at, area.Min.Y, at+line, area.Max.Y), theme.Grid)
	}
	for y := seen.Min.Y / pitch * pitch; y <= seen.Max.Y; y += pitch {
		at := f.view.toScreen(image.Pt(0, y)).Y
		f.c.Fill(image.Rect(area.Min.X, at, area.Max.X, at+line), theme.Grid)
	}
}

// offset returns how far the current drag has moved a node.
func (f frame) offset(n *node) image.Point {
	if m, ok := f.drag.(*nodeDrag); ok && f.st.Selection.Has(n.ID) {
		return m.offset
	}
	return image.Point{}
}

// draggedRect returns the rectangle of a node, moved by the current drag.
func (f frame) draggedRect(n *node) image.Rectangle { return n.rect.Add(f.offset(n)) }

// portOnScreen returns the position of a port in pixels. It measures from the node's corner, so that the port
// lies exactly on the node's edge.
func (f frame) portOnScreen(p port) image.Point {
	within := p.at().Sub(p.node.rect.Min)
	return f.view.toScreen(f.draggedRect(p.node).Min).Add(image.Pt(f.view.px(within.X), f.view.px(within.Y)))
}

// zoomed scales a text style with the view, but keeps it large enough to read.
func (f frame) zoomed(s theme.Style) theme.Style {
	s.Size = max(s.Size*unit.Sp(f.view.zoom), min(s.Size-3, s.Size*unit.Sp(f.view.zoom)*1.5))
	return s
}

func (f frame) drawGroup(g group) {
	r := f.view.rectToScreen(g.rect(f.draggedRect))
	f.c.Round(r, f.view.px(10), theme.Mix(theme.Canvas, theme.Accent, 0.09))
	if f.view.zoom >= detailZoom {
		title := widget.CutTop(&r, f.view.px(groupHeader+groupMargin))
		widget.CutLeft(&title, f.view.px(groupMargin))
		f.c.Text(title, cmp.Or(g.name, "Group"), f.zoomed(theme.Strong).In(theme.Mix(theme.Muted, theme.Accent, 0.5)))
	}
}
