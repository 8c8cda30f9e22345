package script

import (
	"image"
	"math"

	"github.com/dop251/goja"
	"github.com/fogleman/gg"
)

// farthest bounds a point's coordinates, which the drawing library holds in fixed point.
const farthest = 4 * maxCanvasSize

// path2D is a canvas's path as straight lines, in pixels. It only grows, so the easel can share it.
type path2D []vertex

type vertex struct {
	gg.Point
	starts bool // a subpath
}

func (p path2D) trace(sheet *gg.Context) {
	for _, v := range p {
		if v.starts {
			sheet.MoveTo(v.X, v.Y)
		} else {
			sheet.LineTo(v.X, v.Y)
		}
	}
}

// shortestStep is the length in pixels below which a line has no sound direction in the rasteriser's fixed point.
const shortestStep = 0.17

// forStroke returns the path in a form that the rasteriser strokes whole. It merges steps that
// are too short, gives a subpath of no length enough to carry caps, and overlaps the ends of a closed
// one so that they are joined.
func (p path2D) forStroke(capped bool) path2D {
	out := make(path2D, 0, len(p)+1)
	for len(p) > 0 {
		end := 1
		for end < len(p) && !p[end].starts {
			end++
		}
		first := len(out)
		out = append(out, p[0])
		for _, v := range p[1:end] {
			if v.Distance(out[len(out)-1].Point) >= shortestStep {
				out = append(out, v)
			}
		}
		switch kept := out[first:]; {
		case len(kept) == 1 && end > 1 && capped:
			out = append(out, vertex{Point: gg.Point{X: p[0].X + shortestStep, Y: p[0].Y}})
		case len(kept) > 3 && p[end-1].Point == p[0].Point:
			out = append(out, kept[1])
		}
		p = p[end:]
	}
	return out
}

func (p path2D) bounds() image.Rectangle {
	low, high := p[0].Point, p[0].Point
	for _, v := range p {
		low, high = gg.Point{X: min(low.X, v.X), Y: min(low.Y, v.Y)}, gg.Point{X: max(high.X, v.X), Y: max(high.Y, v.Y)}
	}
	return image.Rect(int(math.Round(low.X)), int(math.Round(low.Y)), int(math.Round(high.X)), int(math.Round(high.Y)))
}

// point applies the pen's transform.
func (c *canvas) point(x, y float64) gg.Point {
	bound := func(v float64) float64 {
		if math.IsNaN(v) {
			return 0
		}
		return min(max(v, -farthest), farthest)
	}
	x, y = c.pen.transform.TransformPoint(x, y)
	return gg.Point{X: bound(x), Y: bound(y)}
}

func (c *canvas) lineTo(points ...gg.Point) {
	for _, p := range points {
		c.path = append(c.path, vertex{p, len(c.path) == 0})
	}
}

// from returns the point at which a curve begins: the end of the path, or else its first control point.
func (c *canvas) from(control gg.Point) gg.Point {
	if len(c.path) == 0 {
		return control
	}
	return c.path[len(c.path)-1].Point
}

func (c *canvas) rect(n numbers) path2D {
	x, y, right, bottom := n[0], n[1], n[0]+n[2], n[1]+n[3]
	return path2D{
		{c.point(x, y), true}, {Point: c.point(right, y)}, {Point: c.point(right, bottom)},
		{Point: c.point(x, bottom)}, {Point: c.point(x, y)},
	}
}

func (c *canvas) pathMethods() {
	c.method("beginPath", 0, func(numbers, goja.Value) { c.path = make(path2D, 0, 2) })
	c.method("moveTo", 2, func(n numbers, _ goja.Value) { c.path = append(c.path, vertex{c.point(n[0], n[1]), true}) })
	c.method("lineTo", 2, func(n numbers, _ goja.Value) { c.lineTo(c.point(n[0], n[1])) })
	c.method("rect", 4, func(n numbers, _ goja.Value) { c.path = append(c.path, c.rect(n)...) })
	c.method("closePath", 0, func(numbers, goja.Value) {
		for i := len(c.path) - 1; i >= 0; i-- {
			if c.path[i].starts {
				c.lineTo(c.path[i].Point)
				return
			}
		}
	})
	c.method("quadraticCurveTo", 4, func(n numbers, _ goja.Value) {
		p, end := c.point(n[0], n[1]), c.point(n[2], n[3])
		start := c.from(p)
		c.lineTo(gg.QuadraticBezier(start.X, start.Y, p.X, p.Y, end.X, end.Y)...)
	})
	c.method("bezierCurveTo", 6, func(n numbers, _ goja.Value) {
		p, q, end := c.point(n[0], n[1]), c.point(n[2], n[3]), c.point(n[4], n[5])
		start := c.from(p)
		c.lineTo(gg.CubicBezier(start.X, start.Y, p.X, p.Y, q.X, q.Y, end.X, end.Y)...)
	})
	c.method("arc", 5, func(n numbers, reverse goja.Value) {
		c.ellipse(numbers{n[0], n[1], n[2], n[2], 0, n[3], n[4]}, reverse)
	})
	c.method("ellipse", 7, c.ellipse)
}

// ellipse takes the centre, two radii, a rotation, and the angles at which to start and to end.
func (c *canvas) ellipse(n numbers, reverse goja.Value) {
	const turn = 2 * math.Pi
	direction := 1.0
	if reverse.ToBoolean() {
		direction = -1
	}
	sweep := min((n[6]-n[5])*direction, turn)
	if sweep < 0 {
		sweep = turn + math.Mod(max(sweep, -math.MaxFloat64), turn)
	}
	frame := gg.Translate(n[0], n[1]).Rotate(n[4]).Scale(n[2], n[3])
	at := func(angle float64) gg.Point { return c.point(frame.TransformPoint(math.Cos(angle), math.Sin(angle))) }
	radius := max(at(0).Distance(at(turn/2)), at(turn/4).Distance(at(-turn/4))) / 2
	steps := 2 + int(sweep*2*math.Sqrt(radius+1)) // each chord stays within 1/30 pixel of the arc
	for i := range steps + 1 {
		c.lineTo(at(n[5] + direction*sweep*float64(i)/float64(steps)))
	}
}
