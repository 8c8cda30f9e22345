package text

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/weft/weft/internal/canvas"
)

// gradient is a linear, radial or sweep gradient of a COLR table.
type gradient struct {
	offset    offsetFunc
	transform canvas.Matrix // From the gradient's units to the glyph's.
	stops     []colourStop  // In the order of their offsets.
	extend    tables.Extend
}

// offsetFunc returns where a point lies along a gradient's colours. It returns NaN where there is no colour.
type offsetFunc func(canvas.Point) float64

type colourStop struct {
	offset float64
	solid
}

// gradientOf returns the gradient that a table holds, if it holds one.
func (r *colrReader) gradientOf(table tables.PaintTable) (*gradient, bool) {
	var offset offsetFunc
	var line tables.ColorLine
	switch t := table.(type) {
	case tables.PaintLinearGradient:
		offset = linear(point(t.X0, t.Y0), point(t.X1, t.Y1), point(t.X2, t.Y2))
		line = t.ColorLine
	case tables.PaintVarLinearGradient:
		offset = linear(point(t.X0, t.Y0), point(t.X1, t.Y1), point(t.X2, t.Y2))
		line = defaultLine(t.ColorLine)
	case tables.PaintRadialGradient:
		offset = radial(point(t.X0, t.Y0), point(t.X1, t.Y1), float64(t.Radius0), float64(t.Radius1))
		line = t.ColorLine
	case tables.PaintVarRadialGradient:
		offset = radial(point(t.X0, t.Y0), point(t.X1, t.Y1), float64(t.Radius0), float64(t.Radius1))
		line = defaultLine(t.ColorLine)
	case tables.PaintSweepGradient:
		offset = sweep(point(t.CenterX, t.CenterY), t.StartAngle, t.EndAngle)
		line = t.ColorLine
	case tables.PaintVarSweepGradient:
		offset = sweep(point(t.CenterX, t.CenterY), t.StartAngle, t.EndAngle)
		line = defaultLine(t.ColorLine)
	default:
		return nil, false
	}
	g := &gradient{offset: offset, extend: line.Extend}
	for _, stop := range line.ColorStops {
		g.stops = append(g.stops, colourStop{number(stop.StopOffset), r.solid(stop.PaletteIndex, stop.Alpha)})
	}
	slices.SortStableFunc(g.stops, func(a, b colourStop) int { return cmp.Compare(a.offset, b.offset) })
	return g, true
}

// defaultLine returns the colours that a variable gradient has at the font's default position.
func defaultLine(variable tables.VarColorLine) tables.ColorLine {
	line := tables.ColorLine{Extend: variable.Extend}
	for _, s := range variable.ColorStops {
		stop := tables.ColorStop{StopOffset: s.StopOffset, PaletteIndex: s.PaletteIndex, Alpha: s.Alpha}
		line.ColorStops = append(line.ColorStops, stop)
	}
	return line
}

// linear is 0 at start and 1 at end, and is constant along lines that are parallel to the one from start to side.
func linear(start, end, side canvas.Point) offsetFunc {
	along := side.Sub(start)
	span := end.Sub(start).Cross(along)
	return func(p canvas.Point) float64 {
		if span == 0 {
			return math.NaN()
		}
		return p.Sub(start).Cross(along) / span
	}
}

// radial moves and grows a circle from one at offset 0 to another at offset 1, and beyond both.
// A point takes the greatest offset at which the circle passes through it with a radius that is not negative.
func radial(start, end canvas.Point, startRadius, endRadius float64) offsetFunc {
	move, growth := end.Sub(start), endRadius-startRadius
	a := move.Dot(move) - growth*growth
	return func(p canvas.Point) float64 {
		// The offsets t solve a*t*t - 2*b*t + c = 0.
		p = p.Sub(start)
		b := p.Dot(move) + startRadius*growth
		c := p.Dot(p) - startRadius*startRadius
		roots := [2]float64{c / (2 * b), math.NaN()}
		if a != 0 {
			half := math.Sqrt(b*b-a*c) / math.Abs(a)
			roots = [2]float64{b/a + half, b/a - half}
		}
		for _, t := range roots {
			if startRadius+t*growth >= 0 {
				return t
			}
		}
		return math.NaN()
	}
}

// sweep goes anticlockwise round a centre. The table stores each of its angles half a turn too low.
func sweep(centre canvas.Point, start, end tables.Fixed214) offsetFunc {
	from, to := radians(start)+math.Pi, radians(end)+math.Pi
	return func(p canvas.Point) float64 {
		angle := math.Atan2(centre.Y-p.Y, centre.X-p.X) + math.Pi
		return (angle - from) / (to - from)
	}
}

func (g *gradient) draw(dst *image.RGBA, m canvas.Matrix, r *renderer) {
	if len(g.stops) == 0 {
		return
	}
	colours := make([]rgba, len(g.stops))
	for i, stop := range g.stops {
		colours[i] = stop.resolve(r)
	}
	inverse := m.Mul(g.transform).Inverse()
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		for x := dst.Rect.Min.X; x < dst.Rect.Max.X; x++ {
			t := g.extended(g.offset(inverse.Apply(canvas.Pt(float64(x)+0.5, float64(y)+0.5))))
			if !math.IsNaN(t) {
				drawOver(dst, x, y, g.colourAt(t, colours))
			}
		}
	}
}

// extended brings an offset into the range of the stops, if the gradient repeats or reflects beyond them.
func (g *gradient) extended(t float64) float64 {
	first := g.stops[0].offset
	span := g.stops[len(g.stops)-1].offset - first
	switch {
	case span == 0:
	case g.extend == tables.ExtendRepeat:
		return t - span*math.Floor((t-first)/span)
	case g.extend == tables.ExtendReflect:
		return first + math.Abs(math.Remainder(t-first, 2*span))
	}
	return t
}

func (g *gradient) colourAt(t float64, colours []rgba) rgba {
	next := slices.IndexFunc(g.stops, func(stop colourStop) bool { return stop.offset > t })
	switch next {
	case -1:
		return colours[len(colours)-1]
	case 0:
		return colours[0]
	}
	from, to := g.stops[next-1].offset, g.stops[next].offset
	share := (t - from) / (to - from)
	return colours[next-1].scaled(1 - share).plus(colours[next].scaled(share))
}

// drawOver lays a colour over one pixel.
func drawOver(dst *image.RGBA, x, y int, top rgba) {
	dst.SetRGBA(x, y, top.plus(fromRGBA(dst.RGBAAt(x, y)).scaled(1-top[3])).toRGBA())
}
