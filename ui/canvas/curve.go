package canvas

import (
	"image"
	"math"

	"gioui.org/f32"
	"gioui.org/layout"
)

// curve is a wire's cubic Bézier.
type curve [4]f32.Point

// newCurve joins an output to an input. A wire that runs backwards bends downwards, so that it passes under the
// nodes between its ends. The scale is the size of one canvas unit.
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

// horizontal reports whether the curve is a level straight line.
func (k curve) horizontal() bool { return k[0].Y == k[1].Y && k[1].Y == k[2].Y && k[2].Y == k[3].Y }

func (k curve) bounds() image.Rectangle {
	lo, hi := k.extent()
	return image.Rectangle{Min: lo.Round(), Max: hi.Round()}.Inset(-portPitch)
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

// extent returns the corners of a box that holds the curve.
func (k curve) extent() (lo, hi f32.Point) {
	return f32.Pt(min(k[0].X, k[1].X, k[2].X, k[3].X), min(k[0].Y, k[1].Y, k[2].Y, k[3].Y)),
		f32.Pt(max(k[0].X, k[1].X, k[2].X, k[3].X), max(k[0].Y, k[1].Y, k[2].Y, k[3].Y))
}

// halves splits the curve at its middle.
func (k curve) halves() (first, second curve) {
	between := func(a, b f32.Point) f32.Point { return a.Add(b).Mul(0.5) }
	a, b, c := between(k[0], k[1]), between(k[1], k[2]), between(k[2], k[3])
	ab, bc := between(a, b), between(b, c)
	middle := between(ab, bc)
	return curve{k[0], a, ab, middle}, curve{middle, bc, c, k[3]}
}

func dot(a, b f32.Point) float32 { return a.X*b.X + a.Y*b.Y }

func length(p f32.Point) float32 { return float32(math.Sqrt(float64(dot(p, p)))) }
