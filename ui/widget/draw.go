package widget

import (
	"cmp"
	"image"
	"image/color"

	"gioui.org/f32"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
)

// largeShape is the area in pixels above which a rounded rectangle is drawn in three parts. Gio fills the whole
// bounding box of a path twice, which is slow on a software renderer.
const largeShape = 12000

// Fill paints a rectangle.
func (c *Context) Fill(r image.Rectangle, col color.NRGBA) {
	paint.FillShape(c.Ops, col, clip.Rect(r).Op())
}

// Outline paints a border of that width just inside r.
func (c *Context) Outline(r image.Rectangle, width int, col color.NRGBA) {
	for _, cut := range [...]func(*image.Rectangle, int) image.Rectangle{CutLeft, CutRight, CutTop, CutBottom} {
		c.Fill(cut(&r, width), col)
	}
}

// Box paints a rectangle with the corners of a control.
func (c *Context) Box(r image.Rectangle, col color.NRGBA) { c.Round(r, c.Dp(theme.Radius), col) }

// Round paints a rectangle with round corners.
func (c *Context) Round(r image.Rectangle, radius int, col color.NRGBA) {
	radius = min(radius, r.Dx()/2, r.Dy()/2)
	switch {
	case radius <= 0:
		c.Fill(r, col)
	case r.Dx()*r.Dy() < largeShape:
		c.shapes.fillRounded(c.Ops, r, radius, radius, col)
	default:
		c.shapes.fillRounded(c.Ops, CutTop(&r, radius), radius, 0, col)
		c.shapes.fillRounded(c.Ops, CutBottom(&r, radius), 0, radius, col)
		c.Fill(r, col)
	}
}

// Disc paints a circle.
func (c *Context) Disc(center image.Point, radius int, col color.NRGBA) {
	c.Round(Around(center, radius), radius, col)
}

// Bordered paints a rounded rectangle with a hairline just inside its edge.
func (c *Context) Bordered(r image.Rectangle, radius int, fill, border color.NRGBA) {
	c.Round(r, radius, border)
	c.Round(r.Inset(c.Dp(1)), radius-c.Dp(1), fill)
}

// Card paints the background of a popup or a dialog.
func (c *Context) Card(r image.Rectangle) {
	c.Bordered(r, c.Dp(theme.Radius+2), theme.Raised, theme.Border)
}

// Icon draws an icon of the usual size in the middle of r.
func (c *Context) Icon(r image.Rectangle, icon assets.Icon, col color.NRGBA) {
	c.IconIn(Centered(r, c.Size(theme.Icon, theme.Icon)), icon, col)
}

// IconIn draws an icon that fills the square r.
func (c *Context) IconIn(r image.Rectangle, icon assets.Icon, col color.NRGBA) {
	if r.Empty() || icon == assets.NoIcon {
		return
	}
	defer op.Offset(r.Min).Push(c.Ops).Pop()
	c.shapes.icon(icon, r.Dx(), col).Layout(withConstraints(c.Context, layout.Exact(r.Size())), col)
}

func withConstraints(gtx layout.Context, cs layout.Constraints) layout.Context {
	gtx.Constraints = cs
	return gtx
}

// Image stretches img over r, and uploads it only if the last frame did not show it.
func (c *Context) Image(r image.Rectangle, img *image.RGBA) {
	p := cmp.Or(c.pictures[img], c.lastPictures[img])
	if p == nil {
		p = new(Picture)
	}
	if c.pictures == nil {
		c.pictures = make(map[*image.RGBA]*Picture, len(c.lastPictures))
	}
	c.pictures[img] = p
	p.Layout(c, r, img)
}

// Badge draws a small label with its own background, in a space that it cuts from the left of r.
func (c *Context) Badge(r *image.Rectangle, text string, background, ink color.NRGBA) {
	badge := CutLeft(r, c.TextWidth(text, theme.Caption)+c.Dp(theme.Margin-2))
	badge = Centered(badge, image.Pt(badge.Dx(), c.Dp(theme.Icon)))
	c.Box(badge, background)
	c.TextCenter(badge, text, theme.Caption.In(ink))
	c.Left(r, theme.Gap+2)
}

// Picture draws an image, and uploads it again only when it is given a different one.
type Picture struct {
	Smooth bool // blends the pixels of an image that is stretched

	source *image.RGBA
	op     paint.ImageOp
}

// Layout stretches img over r. If their sizes are equal, the pixels are drawn unchanged.
func (p *Picture) Layout(c *Context, r image.Rectangle, img *image.RGBA) {
	if img != p.source {
		p.source = img
		p.op = paint.NewImageOp(img)
	}
	p.op.Filter = paint.FilterNearest
	if p.Smooth {
		p.op.Filter = paint.FilterLinear
	}
	size := img.Rect.Size()
	scale := f32.Pt(float32(r.Dx())/float32(size.X), float32(r.Dy())/float32(size.Y))
	defer op.Affine(f32.AffineId().Scale(f32.Point{}, scale).Offset(layout.FPt(r.Min))).Push(c.Ops).Pop()
	p.op.Add(c.Ops)
	paint.PaintOp{}.Add(c.Ops)
}

// Diamond paints a square that stands on a corner.
func (c *Context) Diamond(center image.Point, radius int, col color.NRGBA) {
	defer op.Offset(center).Push(c.Ops).Pop()
	paint.FillShape(c.Ops, col, c.shapes.diamond(radius))
}

// Marquee paints the box that a drag selects with.
func (c *Context) Marquee(r image.Rectangle) {
	tint := theme.Accent
	tint.A = 0x08
	c.Fill(r, tint)
	c.Outline(r, c.Dp(1), theme.Accent)
}

// Toolbar paints the background of a toolbar, and returns the space for its controls.
func (c *Context) Toolbar(r image.Rectangle, background color.NRGBA) image.Rectangle {
	c.Fill(r, background)
	return c.Inset(r, theme.Margin, (theme.Bar-theme.Row)/2)
}
