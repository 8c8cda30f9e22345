package text

import (
	"math"
	"slices"

	"github.com/weft/weft/internal/canvas"
)

// Track sets a Block's first baseline along a curve. The Block's anchor and rotation then have no effect.
type Track struct {
	Curve    *Curve  // It is nil for straight text.
	Slide    float64 // How far the text is moved along the curve, as a share of its length.
	Lift     float64 // The height of the baseline above the curve, in ems.
	Reversed bool    // The text runs from the end of the curve to its start, and so stands on its other side.
}

// Curve is a line that is measured along its length. It is never modified.
type Curve struct {
	points    []canvas.Point
	distances []float64 // from the start to each point
	closed    bool
}

// NewCurve measures a line through some points, in pixels from the top left of the picture. It returns nil if the
// line has no length.
func NewCurve(points []canvas.Point, closed bool) *Curve {
	if len(points) == 0 {
		return nil
	}
	c := &Curve{points: []canvas.Point{points[0]}, distances: []float64{0}, closed: closed}
	add := func(p canvas.Point) {
		if step := p.Sub(c.points[len(c.points)-1]).Length(); step > 1e-6 && step < 1e9 {
			c.distances = append(c.distances, c.length()+step)
			c.points = append(c.points, p)
		}
	}
	for _, p := range points[1:] {
		add(p)
	}
	if closed {
		add(points[0])
	}
	if len(c.points) < 2 {
		return nil
	}
	return c
}

func (c *Curve) length() float64 { return c.distances[len(c.distances)-1] }

// at returns the point at a distance from the start. A closed curve repeats, and an open one goes straight on past
// its ends.
func (c *Curve) at(distance float64) canvas.Point {
	if c.closed {
		distance -= c.length() * math.Floor(distance/c.length())
	}
	i, _ := slices.BinarySearch(c.distances, distance)
	i = min(max(i, 1), len(c.points)-1)
	share := (distance - c.distances[i-1]) / (c.distances[i] - c.distances[i-1])
	return c.points[i-1].Add(c.points[i].Sub(c.points[i-1]).Mul(share))
}

// poseOf returns the pose, in pixels, of a stretch whose ends are measured from the middle of the curve. Its direction
// is that of a chord, which reaches at least that far each way, so that a letter turns gradually round a corner.
func (t Track) poseOf(left, right, leastReach float64) pose {
	at := func(x float64) canvas.Point {
		x += t.Slide * t.Curve.length()
		if t.Reversed {
			x = -x
		}
		return t.Curve.at(t.Curve.length()/2 + x)
	}
	middle := (left + right) / 2
	reach := max((right-left)/2, leastReach)
	p := pose{at: at(middle), direction: canvas.Pt(1, 0)}
	if chord := at(middle + reach).Sub(at(middle - reach)); chord.Length() > 1e-9 {
		p.direction = chord.Mul(1 / chord.Length())
	}
	return p
}
