package media

import (
	"image"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// pen draws glyphs. It measures from the anchor, in units of the font's size, with y downward.
type pen struct {
	Text
	sin, cos float64
	bounds   image.Rectangle
	texels   []byte
	raster   vector.Rasterizer
}

func ems(length fixed.Int26_6) float64 { return float64(length) / 64 / shapingSize }

// line draws runs with their middle at a height.
func (p *pen) line(runs shaping.Line, middle float64) {
	x := 0.0
	for _, run := range runs {
		x -= p.Align * ems(run.Advance)
	}
	for _, run := range runs {
		ascent, descent := ems(runs[0].LineBounds.Ascent), ems(runs[0].LineBounds.Descent)
		baseline := middle + (ascent+descent)/2/max(ascent-descent, 1)
		for _, g := range run.Glyphs {
			if outline, ok := run.Face.GlyphDataOutline(g.GlyphID); ok {
				p.glyph(outline.Segments, x+ems(g.XOffset), baseline-ems(g.YOffset), float64(run.Face.Upem()))
			}
			x += ems(g.Advance)
		}
	}
}

// glyph adds one outline to the coverage so far. unit is the size of the font in the outline's measure.
func (p *pen) glyph(outline []font.Segment, x, y, unit float64) {
	var box image.Rectangle
	outline = slices.Clone(outline)
	for i := range outline {
		points := outline[i].ArgsSlice()
		for j, point := range points {
			u, v := p.Size*(x+float64(point.X)/unit), p.Size*(y-float64(point.Y)/unit)
			u, v = p.X+u*p.cos-v*p.sin, float64(p.bounds.Dy())-(p.Y+u*p.sin+v*p.cos)
			if !(math.Abs(u)+math.Abs(v) < 1<<20) {
				return // far beyond any picture
			}
			points[j] = font.SegmentPoint{X: float32(u), Y: float32(v)}
			box = box.Union(image.Rect(int(u)-1, int(v)-1, int(u)+2, int(v)+2))
		}
	}
	if box = box.Intersect(p.bounds); box.Empty() {
		return
	}
	mask := p.fill(outline, box)
	for i, cover := range mask.Pix {
		if cover > 0 {
			alpha := &p.texels[4*((box.Min.Y+i/mask.Stride)*p.bounds.Dx()+box.Min.X+i%mask.Stride)+3]
			*alpha = uint8(min(int(*alpha)+int(cover)*int(p.Color.A)/255, int(p.Color.A))) // so that joined letters show no seam
		}
	}
}

// fill returns how much of each pixel of a box an outline covers.
func (p *pen) fill(outline []font.Segment, box image.Rectangle) *image.Alpha {
	r, left, top := &p.raster, float32(box.Min.X), float32(box.Min.Y)
	r.Reset(box.Dx(), box.Dy())
	for _, segment := range outline {
		switch a := segment.Args; segment.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(a[0].X-left, a[0].Y-top)
		case opentype.SegmentOpLineTo:
			r.LineTo(a[0].X-left, a[0].Y-top)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(a[0].X-left, a[0].Y-top, a[1].X-left, a[1].Y-top)
		case opentype.SegmentOpCubeTo:
			r.CubeTo(a[0].X-left, a[0].Y-top, a[1].X-left, a[1].Y-top, a[2].X-left, a[2].Y-top)
		}
	}
	r.ClosePath()
	mask := image.NewAlpha(r.Bounds())
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}
