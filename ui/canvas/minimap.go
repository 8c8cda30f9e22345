package canvas

import (
	"image"
	"image/color"
	"image/draw"

	"gioui.org/f32"

	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const minimapWidth, minimapHeight = 160, 88 // the largest size of the overview

// minimap records where the overview of the whole document was drawn in the last frame.
type minimap struct {
	rect     image.Rectangle // the whole widget on screen; empty while it is hidden
	overview image.Rectangle // the picture of the document, on screen
	world    image.Rectangle // the area that the overview shows, in canvas units
}

// project maps p from one rectangle to another.
func project(p image.Point, from, to image.Rectangle) image.Point {
	p = p.Sub(from.Min)
	return to.Min.Add(image.Pt(p.X*to.Dx()/from.Dx(), p.Y*to.Dy()/from.Dy()))
}

func projectRect(r, from, to image.Rectangle) image.Rectangle {
	r = image.Rectangle{Min: project(r.Min, from, to), Max: project(r.Max, from, to)}
	return r.Union(widget.At(r.Min, image.Pt(1, 1)))
}

// drawMinimap shows the overview while part of the document is out of view.
func (f frame) drawMinimap() {
	c := f.c
	world := f.layout.bounds(nil)
	_, dragging := f.drag.(minimapDrag)
	f.minimap = minimap{}
	allInView := world.Inset(portPitch).In(f.view.visible())
	if f.HideMinimap || world.Empty() || allInView && !dragging || f.view.area.Dy() < c.Dp(200) {
		return
	}
	room := c.Inset(f.view.area, theme.Pad, theme.Pad)
	size := widget.Fit(image.Rectangle{Max: c.Size(minimapWidth, minimapHeight)}, world.Size()).Size()
	outer := image.Pt(max(size.X, c.Dp(64)), max(size.Y, c.Dp(32))).Add(c.Size(theme.Pad, theme.Pad))
	r := widget.At(room.Max.Sub(outer), outer)
	f.minimap = minimap{r, widget.Centered(r, size), world}
	c.Bordered(r, c.Dp(theme.Radius), theme.Sunken, theme.Border)
	c.Name(r, "Minimap")
	if f.layout.overview == nil || f.layout.overview.Rect.Size() != size {
		f.layout.overview = f.layout.renderOverview(world, size)
	}
	c.Image(f.minimap.overview, f.layout.overview)
	if n := f.layout.byID[f.st.Selection.Active()]; n != nil {
		c.Fill(projectRect(n.rect, world, f.minimap.overview), theme.Accent)
	}
	if seen := projectRect(f.view.visible(), world, f.minimap.overview).Intersect(r.Inset(c.Dp(2))); !seen.Empty() {
		c.Outline(seen, c.Dp(1), theme.Muted)
	}
}

// avoidMinimap pans the view so that the minimap cannot cover r, if there is room for r at its left.
func (k *Canvas) avoidMinimap(r image.Rectangle) {
	v := &k.view
	size := f32.Pt(minimapWidth+2*float32(theme.Pad), minimapHeight+2*float32(theme.Pad)).Mul(v.density).Round()
	corner := widget.At(v.area.Max.Sub(size), size)
	now := v.rectToScreen(r)
	if by := now.Max.X - corner.Min.X; !k.HideMinimap && now.Overlaps(corner) && now.Min.X-by >= v.area.Min.X {
		v.pan.X -= by
	}
}

// renderOverview renders the document into an image. Without it, every frame would draw a rectangle for each node.
func (l *graphLayout) renderOverview(world image.Rectangle, size image.Point) *image.RGBA {
	overview := image.NewRGBA(image.Rectangle{Max: size})
	fill := func(r image.Rectangle, col color.NRGBA) {
		draw.Draw(overview, projectRect(r, world, overview.Rect), image.NewUniform(col), image.Point{}, draw.Src)
	}
	fill(world, theme.Sunken)
	for _, g := range l.groups {
		fill(g.rect(restingRect), theme.Mix(theme.Sunken, theme.Accent, 0.18))
	}
	for _, n := range l.notes {
		fill(n.rect, theme.Mix(theme.Paper, theme.Caution, 0.2))
	}
	for i := range l.nodes {
		fill(l.nodes[i].rect, theme.Mix(theme.Border, theme.Faint, 0.4))
	}
	return overview
}

// minimapDrag centres the view on the place in the minimap that is under the pointer.
type minimapDrag struct{}

func (minimapDrag) move(f frame) {
	if m := f.minimap; !m.rect.Empty() {
		f.view.centre(project(widget.Within(widget.Around(f.pointer, 1), m.rect).Min, m.overview, m.world))
	}
}

func (minimapDrag) release(frame) {}

func (minimapDrag) draw(frame) {}
