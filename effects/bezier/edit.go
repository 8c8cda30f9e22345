package bezier

import (
	"math"
	"slices"
)

// Rectangle returns the closed shape that has two opposite corners at a and b.
func Rectangle(a, b Point) Shape {
	corners := []Anchor{Corner(a), Corner(Point{X: b.X, Y: a.Y}), Corner(b), Corner(Point{X: a.X, Y: b.Y})}
	return Shape{Anchors: corners, Closed: true}
}

// Ellipse returns the closed shape of four anchors that fills the rectangle with opposite corners at a and b.
func Ellipse(a, b Point) Shape {
	const handleLength = 4 * (math.Sqrt2 - 1) / 3
	centre := lerp(a, b, 0.5)
	across, up := Point{X: (b.X - a.X) / 2}, Point{Y: (b.Y - a.Y) / 2}
	s := Shape{Closed: true}
	for range 4 {
		at := centre.Add(across)
		s.Anchors = append(s.Anchors, Anchor{at, at.Sub(up.Mul(handleLength)), at.Add(up.Mul(handleLength))})
		across, up = up, across.Mul(-1)
	}
	return s
}

// Insert puts an anchor at t on a segment, and keeps the shape as it is. The result is a linear function of the
// anchors. So if the same anchor is inserted in two shapes, every mix of them also stays as it was.
func (s *Shape) Insert(segment int, t float64) {
	before, after := s.Segment(segment).Split(t)
	s.Anchors[segment].Out = before[1]
	s.Anchors[(segment+1)%len(s.Anchors)].In = after[2]
	s.Anchors = slices.Insert(s.Anchors, segment+1, Anchor{At: before[3], In: before[2], Out: after[1]})
}

// Smooth gives anchor i handles that are parallel to the line between its neighbours.
func (s *Shape) Smooth(i int) {
	count := len(s.Anchors)
	before, after := max(i-1, 0), min(i+1, count-1)
	if s.Closed {
		before, after = (i+count-1)%count, (i+1)%count
	}
	a := &s.Anchors[i]
	from, to := s.Anchors[before].At, s.Anchors[after].At
	direction := to.Sub(from)
	if direction.Length() == 0 { // Both neighbours are one anchor, so the handles lie across the way to it.
		direction = Point{X: to.Y - a.At.Y, Y: a.At.X - to.X}
	}
	if direction.Length() == 0 {
		return
	}
	direction = direction.Mul(1 / (3 * direction.Length()))
	a.In = a.At.Sub(direction.Mul(from.Sub(a.At).Length()))
	a.Out = a.At.Add(direction.Mul(to.Sub(a.At).Length()))
}

// Reverse makes the shape run the other way.
func (s *Shape) Reverse() {
	slices.Reverse(s.Anchors)
	for i, a := range s.Anchors {
		s.Anchors[i] = Anchor{At: a.At, In: a.Out, Out: a.In}
	}
}

// Mix returns the path that lies the fraction t of the way from a to b. Shapes are paired in order, and so are their
// anchors. A shape that has fewer anchors than its partner is first given more. All else is as in a, until t is 1.
func Mix(a, b Path, t float64) Path {
	if t >= 1 {
		return b.Clone()
	}
	mixed := a.Clone()
	for i := range min(len(a), len(b)) {
		count := max(len(a[i].Anchors), len(b[i].Anchors))
		mixed[i] = mixed[i].subdivided(count)
		for j, to := range b[i].subdivided(count).Anchors {
			from := &mixed[i].Anchors[j]
			*from = Anchor{lerp(from.At, to.At, t), lerp(from.In, to.In, t), lerp(from.Out, to.Out, t)}
		}
	}
	return mixed
}

// subdivided returns the same shape with count anchors. The new ones are shared evenly among the segments.
func (s Shape) subdivided(count int) Shape {
	extra := count - len(s.Anchors)
	if extra == 0 {
		return s
	}
	segments := s.Segments()
	if segments == 0 {
		s.Anchors = slices.Repeat(s.Anchors, count)
		return s
	}
	anchors := append(make([]Anchor, 0, count+1), s.Anchors[0])
	for i := range segments {
		rest := s.Segment(i)
		for pieces := 1 + (i+1)*extra/segments - i*extra/segments; pieces > 0; pieces-- {
			var piece Cubic
			piece, rest = rest.Split(1 / float64(pieces))
			anchors[len(anchors)-1].Out = piece[1]
			anchors = append(anchors, Anchor{At: piece[3], In: piece[2], Out: piece[3]})
		}
	}
	if s.Closed {
		anchors[0].In = anchors[count].In
	}
	s.Anchors = anchors[:count]
	return s
}
