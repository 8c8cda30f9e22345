package widget

import (
	"image"
	"image/color"

	"gioui.org/f32"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
	"gioui.org/unit"

	"github.com/weft/weft/ui/theme"
)

func pathThrough(c *Context, points []f32.Point) *clip.Path {
	path := new(clip.Path)
	path.Begin(c.Ops)
	path.MoveTo(points[0])
	for _, p := range points[1:] {
		path.LineTo(p)
	}
	return path
}

// Polyline draws a line through two or more points.
func (c *Context) Polyline(points []f32.Point, width unit.Dp, col color.NRGBA) {
	stroke := clip.Stroke{Path: pathThrough(c, points).End(), Width: float32(width) * c.Metric.PxPerDp}
	paint.FillShape(c.Ops, col, stroke.Op())
}

// Polygon fills the shape that has those corners.
func Polygon(c *Context, corners []f32.Point, col color.NRGBA) {
	path := pathThrough(c, corners)
	path.Close()
	paint.FillShape(c.Ops, col, clip.Outline{Path: path.End()}.Op())
}

// plotArea paints the background of a plot, with lines at the quarters of r.
func plotArea(c *Context, r image.Rectangle) {
	c.Bordered(r.Inset(-c.Dp(1)), c.Dp(theme.Radius), theme.Sunken, theme.Control)
	for i := 1; i < 4; i++ {
		col := theme.Panel
		if i == 2 {
			col = theme.Raised
		}
		c.Fill(At(r.Min.Add(image.Pt(r.Dx()*i/4, 0)), image.Pt(c.Dp(1), r.Dy())), col)
		c.Fill(At(r.Min.Add(image.Pt(0, r.Dy()*i/4)), image.Pt(r.Dx(), c.Dp(1))), col)
	}
}

// drawHandle paints the round handle of a point that can be dragged.
func drawHandle(c *Context, at image.Point, fill, rim color.NRGBA) {
	c.Disc(at, c.Dp(7), theme.Sunken)
	c.Disc(at, c.Dp(6), rim)
	c.Disc(at, c.Dp(4), fill)
}

// plane maps the unit square to a rectangle, with y rising.
type plane image.Rectangle

func (p plane) pixel(x, y float64) f32.Point {
	size := p.Max.Sub(p.Min)
	return f32.Pt(float32(p.Min.X)+float32(x)*float32(size.X), float32(p.Max.Y)-float32(y)*float32(size.Y))
}

func (p plane) place(pixel f32.Point) (x, y float64) {
	size := p.Max.Sub(p.Min)
	x = (float64(pixel.X) - float64(p.Min.X)) / float64(max(size.X, 1))
	y = (float64(p.Max.Y) - float64(pixel.Y)) / float64(max(size.Y, 1))
	return x, y
}
