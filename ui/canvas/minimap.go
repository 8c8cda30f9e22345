package canvas

import (
	"image"
	"image/color"
	"image/draw"

	"gioui.org/f32"

	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const chartWidth, chartHeight = 160, 88 // at most

// minimap is where the chart of the whole document stood in the last frame.
type minimap struct {
	rect         image.Rectangle // on screen; empty while it is hidden
	chart, world image.Rectangle // the same area on screen, and in canvas units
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

// drawMinimap shows the chart while part of the document is out of view.
func (f frame) drawMinimap() {
	c, world := f.c, f.scene.bounds(nil)
	_, steering := f.drag.(steer)
	f.minimap = minimap{}
	if f.HideMap || world.Empty() || !steering && world.Inset(portPitch).In(f.view.visible()) || f.view.area.Dy() < c.Dp(200) {
		return
	}
	room := c.Inset(f.view.area, theme.Pad, theme.Pad)
	size := widget.Fit(image.Rectangle{Max: c.Size(chartWidth, chartHeight)}, world.Size()).Size()
	outer := image.Pt(max(size.X, c.Dp(64)), max(size.Y, c.Dp(32))).Add(c.Size(theme.Pad, theme.Pad))
	r := widget.At(room.Max.Sub(outer), outer)
	f.minimap = minimap{r, widget.Centered(r, size), world}
	c.Bordered(r, c.Dp(theme.Radius), theme.Well, theme.Border)
	c.Name(r, "Minimap")
	if f.scene.chart == nil || f.scene.chart.Rect.Size() != size {
		f.scene.chart = f.scene.paintChart(world, size)
	}
	c.Image(f.minimap.chart, f.scene.chart)
	if n := f.scene.byID[f.st.Selection.Active()]; n != nil {
		c.Fill(projectRect(n.rect, world, f.minimap.chart), theme.Accent)
	}
	if seen := projectRect(f.view.visible(), world, f.minimap.chart).Intersect(r.Inset(c.Dp(2))); !seen.Empty() {
		c.Outline(seen, c.Dp(1), theme.Muted)
	}
}

// clearMinimap pans r to the left of the corner that the minimap may take, if there is room.
func (k *Canvas) clearMinimap(r image.Rectangle) {
	v := &k.view
	size := f32.Pt(chartWidth+2*float32(theme.Pad), chartHeight+2*float32(theme.Pad)).Mul(v.density).Round()
	corner, now := widget.At(v.area.Max.Sub(size), size), v.rectToScreen(r)
	if by := now.Max.X - corner.Min.X; !k.HideMap && now.Overlaps(corner) && now.Min.X-by >= v.area.Min.X {
		v.pan.X -= by
	}
}

// paintChart draws once what would otherwise cost every frame a rectangle for each node.
func (s *scene) paintChart(world image.Rectangle, size image.Point) *image.RGBA {
	chart := image.NewRGBA(image.Rectangle{Max: size})
	fill := func(r image.Rectangle, col color.NRGBA) {
		draw.Draw(chart, projectRect(r, world, chart.Rect), image.NewUniform(col), image.Point{}, draw.Src)
	}
	fill(world, theme.Well)
	for _, g := range s.groups {
		fill(g.rect(resting), theme.Mix(theme.Well, theme.Accent, 0.18))
	}
	for _, n := range s.notes {
		fill(n.rect, theme.Mix(theme.Paper, theme.Caution, 0.2))
	}
	for i := range s.nodes {
		fill(s.nodes[i].rect, theme.Mix(theme.Border, theme.Faint, 0.4))
	}
	return chart
}

// steer keeps the view on the place in the minimap that the pointer is at.
type steer struct{}

func (steer) move(f frame) {
	if m := f.minimap; !m.rect.Empty() {
		f.view.centre(project(widget.Within(around(f.pointer, 1), m.rect).Min, m.chart, m.world))
	}
}

func (steer) release(frame) {}

func (steer) draw(frame) {}
