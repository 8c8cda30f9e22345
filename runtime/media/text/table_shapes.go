package text

import (
	"image"
	"image/color"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"github.com/weft/weft/internal/canvas"
)

// This file writes the shapes of a Table. Each starts with two texels: its box in ems, and then the number of its
// bands, the width and height of its picture, and the address of a second picture.

const (
	// maxBands is the most horizontal bands that an outline is cut into. A pixel reads only the curves of its own.
	maxBands = 24
	// cubicTolerance is how far, in ems, the quadratic curves that stand for a cubic one may lie from it.
	cubicTolerance = 5e-5
	// maxPictureTexels bounds the pictures of all the colour glyphs in a table.
	maxPictureTexels = 4 << 20
)

// quadratic is a Bézier curve: its start, its control point and its end.
type quadratic [3]canvas.Point

func lerp(a, b canvas.Point, t float64) canvas.Point { return a.Add(b.Sub(a).Mul(t)) }

func (q quadratic) split(t float64) (first, second quadratic) {
	a, b := lerp(q[0], q[1], t), lerp(q[1], q[2], t)
	middle := lerp(a, b, t)
	return quadratic{q[0], a, middle}, quadratic{middle, b, q[2]}
}

// appendMonotonic appends a curve in pieces, none of which turns back in x or in y.
func appendMonotonic(curves []quadratic, q quadratic) []quadratic {
	const margin = 1e-6
	for _, t := range [...]float64{
		(q[0].X - q[1].X) / (q[0].X - 2*q[1].X + q[2].X),
		(q[0].Y - q[1].Y) / (q[0].Y - 2*q[1].Y + q[2].Y),
	} {
		if t > margin && t < 1-margin && q[2].Sub(q[1]).Length()+q[1].Sub(q[0]).Length() > margin {
			first, second := q.split(t)
			return appendMonotonic(appendMonotonic(curves, first), second)
		}
	}
	if q[0] == q[2] {
		return curves
	}
	return append(curves, q)
}

// appendCubic appends quadratic curves that follow a cubic one.
func appendCubic(curves []quadratic, a, b, c, d canvas.Point) []quadratic {
	// One quadratic curve strays by at most √3/36 of the third difference, which falls with the cube of the step.
	third := d.Sub(a).Add(b.Sub(c).Mul(3)).Length()
	pieces := min(max(math.Ceil(math.Cbrt(third*math.Sqrt(3)/36/cubicTolerance)), 1), 32)
	for left := pieces; left > 0; left-- {
		t := 1 / left
		ab, bc, cd := lerp(a, b, t), lerp(b, c, t), lerp(c, d, t)
		abc, bcd := lerp(ab, bc, t), lerp(bc, cd, t)
		end := lerp(abc, bcd, t)
		if left == 1 {
			end = d
		}
		control := ab.Add(abc).Mul(0.75).Sub(a.Add(end).Mul(0.25))
		curves = appendMonotonic(curves, quadratic{a, control, end})
		a, b, c = end, bcd, cd
	}
	return curves
}

// curvesOf returns a transformed outline as monotonic curves, with every contour closed.
func curvesOf(outline []font.Segment, m canvas.Matrix) (curves []quadratic) {
	var start, pen canvas.Point
	lineTo := func(to canvas.Point) { curves = appendMonotonic(curves, quadratic{pen, lerp(pen, to, 0.5), to}) }
	for _, segment := range outline {
		var points [3]canvas.Point
		args := segment.ArgsSlice()
		for i, p := range args {
			points[i] = m.Apply(canvas.Pt(float64(p.X), float64(p.Y)))
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			lineTo(start)
			start = points[0]
		case opentype.SegmentOpLineTo:
			lineTo(points[0])
		case opentype.SegmentOpQuadTo:
			curves = appendMonotonic(curves, quadratic{pen, points[0], points[1]})
		case opentype.SegmentOpCubeTo:
			curves = appendCubic(curves, pen, points[0], points[1], points[2])
		}
		pen = points[len(args)-1]
	}
	lineTo(start)
	return curves
}

// addOutline adds a glyph that takes the text's colour. After its first two texels comes one for each band, with the
// range of addresses of that band's curves. A curve takes two texels: its ends, and then its control point.
func (t *texels) addOutline(g *glyph) {
	curves := curvesOf(g.outline, g.toEms())
	var ends canvas.Path
	for _, q := range curves {
		ends.LineTo(q[0])
	}
	low, high := ends.Extent()
	bands := min(max(len(curves)/2, 1), maxBands)
	t.addPoints(low, high)
	t.add(float64(bands), 0, 0, 0)
	index := len(*t)
	*t = append(*t, make(texels, 4*bands)...)
	height := (high.Y - low.Y) / float64(bands)
	for band := range bands {
		// The margin covers the rounding of the band's edges in the shader.
		top := low.Y + float64(band)*height - 1e-5
		bottom := top + height + 2e-5
		(*t)[index+4*band] = float32(t.next())
		for _, q := range curves {
			if max(q[0].Y, q[2].Y) >= top && min(q[0].Y, q[2].Y) <= bottom {
				t.addPoints(q[0], q[2])
				t.addPoints(q[1], canvas.Point{})
			}
		}
		(*t)[index+4*band+1] = float32(t.next())
	}
}

// pictureBox returns the pixels that a colour glyph covers, at that many pixels to the em.
func (g *glyph) pictureBox(resolution float64) image.Rectangle {
	return g.appendBox(nil, canvas.Identity().Scale(resolution, resolution).Mul(g.toEms())).Bounds()
}

// affordableResolution halves a resolution until the pictures of the colour glyphs fit their budget.
func affordableResolution(glyphs []*glyph, resolution float64) float64 {
	for ; resolution > 1.0/1024; resolution /= 2 {
		area := 0.0
		for _, g := range glyphs {
			if g.colour != nil {
				box := g.pictureBox(resolution)
				area += float64(box.Dx()) * float64(box.Dy())
			}
		}
		if area <= maxPictureTexels {
			break
		}
	}
	return resolution
}

// addPicture adds a colour glyph as premultiplied pixels, with the top row first. If parts of it take the text's
// colour, it is drawn for black text and again for white. A shader mixes those two to get any other colour.
func (t *texels) addPicture(g *glyph, resolution float64) {
	box := g.pictureBox(resolution)
	corner := func(p image.Point) canvas.Point { return canvas.Pt(float64(p.X), float64(p.Y)).Mul(1 / resolution) }
	t.addPoints(corner(box.Min), corner(box.Max))
	t.add(0, float64(box.Dx()), float64(box.Dy()), 0)
	second := len(*t) - 1
	r := renderer{bitmaps: map[*bitmap]*image.RGBA{}}
	for _, level := range []uint8{0, 255} {
		r.color = color.NRGBA{R: level, G: level, B: level, A: 255}
		picture := image.NewRGBA(box)
		g.colour.draw(picture, canvas.Identity().Scale(resolution, resolution).Mul(g.toEms()), &r)
		(*t)[second] = float32(t.next())
		for _, channel := range picture.Pix {
			*t = append(*t, float32(channel)/255)
		}
		if !r.usedColor {
			return
		}
	}
}
