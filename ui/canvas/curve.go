package canvas

import (
	"image"
	"math"

	"gioui.org/f32"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
)

// curve is a wire's cubic Bézier.
type curve [4]f32.Point

// newCurve joins an output to an input. A wire that runs backwards sags, so as to pass under the
// nodes between its ends. scale is the size of a canvas unit.
func newCurve(from, to image.Point, scale float32) curve {
	a, b := layout.FPt(from), layout.FPt(to)
	run := b.X - a.X
	reach := min(max(run/2, -run/2, 36*scale), 200*scale)
	sag := min(max(-run, 0), 130*scale)
	return curve{a, a.Add(f32.Pt(reach, sag)), b.Add(f32.Pt(-reach, sag)), b}
}

func (k curve) at(t float32) f32.Point {
	s := 1 - t
	return k[0].Mul(s * s * s).Add(k[1].Mul(3 * s * s * t)).Add(k[2].Mul(3 * s * t * t)).Add(k[3].Mul(t * t * t))
}

func (k curve) bounds() (r image.Rectangle) {
	for _, p := range k {
		r = r.Union(around(p.Round(), portPitch))
	}
	return r
}

// segments yields the curve as short straight pieces.
func (k curve) segments(yield func(a, b f32.Point) bool) {
	const pieces = 32
	for i := range pieces {
		if !yield(k.at(float32(i)/pieces), k.at(float32(i+1)/pieces)) {
			return
		}
	}
}

func (k curve) distance(p f32.Point) float32 {
	nearest := float32(math.MaxFloat32)
	for a, b := range k.segments {
		ab, ap := b.Sub(a), p.Sub(a)
		t := min(max(dot(ap, ab)/max(dot(ab, ab), 1e-6), 0), 1)
		nearest = min(nearest, length(ap.Sub(ab.Mul(t))))
	}
	return nearest
}

// crosses reports whether the curve meets the line from p to q.
func (k curve) crosses(p, q f32.Point) bool {
	side := func(a, b, c f32.Point) bool { return (b.X-a.X)*(c.Y-a.Y) > (b.Y-a.Y)*(c.X-a.X) }
	for a, b := range k.segments {
		if side(a, b, p) != side(a, b, q) && side(p, q, a) != side(p, q, b) {
			return true
		}
	}
	return false
}

// stroke returns the curve's outline in operations of its own, which can be kept between frames.
func (k curve) stroke(width float32) clip.Op {
	var path clip.Path
	path.Begin(new(op.Ops))
	path.MoveTo(k[0])
	path.CubeTo(k[1], k[2], k[3])
	return clip.Stroke{Path: path.End(), Width: width}.Op()
}

func dot(a, b f32.Point) float32 { return a.X*b.X + a.Y*b.Y }

func length(p f32.Point) float32 { return float32(math.Sqrt(float64(dot(p, p)))) }

// around returns the square that reaches radius from p.
func around(p image.Point, radius int) image.Rectangle {
	return image.Rectangle{Min: p, Max: p}.Inset(-radius)
}
