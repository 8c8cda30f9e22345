package model

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/internal/canvas"
)

// Figure is the inside of an outline by the NonZero rule, with the way in which it joins the figures before it.
type Figure struct {
	Outline   canvas.Path
	Operation bezier.Operation
}

// Region is an area of the plane. Its figures may overlap each other and cross themselves.
type Region []Figure

const (
	// snapGrid is how many places a point can have in each unit. On that grid, the tests of which side of a segment
	// a point lies on are exact.
	snapGrid = 1 << 16
	// maxComparisons bounds the work of finding the boundaries of all the regions of one solid.
	maxComparisons = 100_000_000
)

var errTooIntricate = errors.New("its outline is too long or too intricate")

func snapped(p canvas.Point) canvas.Point {
	return canvas.Pt(math.Round(p.X*snapGrid)/snapGrid, math.Round(p.Y*snapGrid)/snapGrid)
}

// segment is a straight piece of one figure's outline.
type segment struct {
	from, to canvas.Point
	figure   int
}

func (s segment) bottom() float64 { return min(s.from.Y, s.to.Y) }
func (s segment) top() float64    { return max(s.from.Y, s.to.Y) }

// sideOf is positive for a point to the left of the segment.
func (s segment) sideOf(p canvas.Point) float64 { return s.to.Sub(s.from).Cross(p.Sub(s.from)) }

// holds reports whether a point lies on the segment, and is not one of its ends.
func (s segment) holds(p canvas.Point) bool {
	return s.sideOf(p) == 0 && p.Sub(s.from).Dot(p.Sub(s.to)) < 0
}

// boundaryFinder finds where regions end. It cuts their outlines wherever they meet, keeps the pieces that have the
// inside on only one side, and joins those into loops.
type boundaryFinder struct {
	comparisons int // so far

	region   Region
	segments []segment
	// bands holds the segments that reach into each of some horizontal bands of equal height.
	bands         [][]segment
	bottom, scale float64 // from a y to its band
	windings      []int   // scratch, by figure
}

// loops returns the boundary of a region whose points are multiplied by scale. The loops do not cross, and have the
// inside on their left.
func (f *boundaryFinder) loops(region Region, scale float64) ([][]canvas.Point, error) {
	f.region = region
	f.segments = f.segments[:0]
	for i, figure := range region {
		f.addOutline(figure.Outline, i, scale)
	}
	// Snapping a cut to the grid may make its pieces cross something else.
	for range 8 {
		if !f.cutAtMeetings() {
			break
		}
	}
	f.fillBands()
	edges := f.boundaryEdges()
	if f.comparisons > maxComparisons {
		return nil, errTooIntricate
	}
	return joinLoops(edges), nil
}

func (f *boundaryFinder) addOutline(outline canvas.Path, figure int, scale float64) {
	var start canvas.Point
	for i, v := range outline {
		from := snapped(v.Mul(scale))
		if v.Starts {
			start = from
		}
		to := start
		if i+1 < len(outline) && !outline[i+1].Starts {
			to = snapped(outline[i+1].Mul(scale))
		}
		if from != to {
			f.segments = append(f.segments, segment{from, to, figure})
		}
	}
}

// cutAtMeetings cuts the segments wherever another crosses or touches them. It reports whether it has cut any.
func (f *boundaryFinder) cutAtMeetings() bool {
	slices.SortStableFunc(f.segments, func(a, b segment) int { return cmp.Compare(a.bottom(), b.bottom()) })
	cuts := make([][]canvas.Point, len(f.segments))
	for i, a := range f.segments {
		for j := i + 1; j < len(f.segments) && f.segments[j].bottom() <= a.top(); j++ {
			f.comparisons++
			if f.comparisons > maxComparisons {
				return false
			}
			before := len(cuts[i])
			cuts[i], cuts[j] = meetings(a, f.segments[j], cuts[i], cuts[j])
			f.comparisons += 1000 * (len(cuts[i]) - before) // The pieces take memory, and much later work.
		}
	}
	var pieces []segment
	for i, s := range f.segments {
		along := func(p canvas.Point) float64 { return p.Sub(s.from).Dot(s.to.Sub(s.from)) }
		slices.SortFunc(cuts[i], func(p, q canvas.Point) int { return cmp.Compare(along(p), along(q)) })
		from := s.from
		for _, to := range append(cuts[i], s.to) {
			if to != from {
				pieces = append(pieces, segment{from, to, s.figure})
				from = to
			}
		}
	}
	cut := len(pieces) > len(f.segments)
	f.segments = pieces
	return cut
}

// meetings appends the points at which each of two segments must be cut for the other.
func meetings(a, b segment, onA, onB []canvas.Point) (_, _ []canvas.Point) {
	if max(a.from.X, a.to.X) < min(b.from.X, b.to.X) || max(b.from.X, b.to.X) < min(a.from.X, a.to.X) {
		return onA, onB
	}
	start, end := b.sideOf(a.from), b.sideOf(a.to)
	if start*end < 0 && a.sideOf(b.from)*a.sideOf(b.to) < 0 {
		crossing := snapped(a.from.Add(a.to.Sub(a.from).Mul(start / (start - end))))
		return append(onA, crossing), append(onB, crossing)
	}
	for _, p := range [...]canvas.Point{b.from, b.to} {
		if a.holds(p) {
			onA = append(onA, p)
		}
	}
	for _, p := range [...]canvas.Point{a.from, a.to} {
		if b.holds(p) {
			onB = append(onB, p)
		}
	}
	return onA, onB
}

func (f *boundaryFinder) fillBands() {
	low, high := math.Inf(1), math.Inf(-1)
	for _, s := range f.segments {
		low, high = min(low, s.bottom()), max(high, s.top())
	}
	f.bands = make([][]segment, min(len(f.segments)/16+1, 256))
	f.bottom = low
	f.scale = float64(len(f.bands)) / max(high-low, 1.0/snapGrid)
	for _, s := range f.segments {
		for band := f.band(s.bottom()); band <= f.band(s.top()) && f.comparisons <= maxComparisons; band++ {
			f.bands[band] = append(f.bands[band], s)
			f.comparisons += 20
		}
	}
}

func (f *boundaryFinder) band(y float64) int {
	return min(max(int((y-f.bottom)*f.scale), 0), len(f.bands)-1)
}

// covers reports whether a point that lies on no segment is in the region.
func (f *boundaryFinder) covers(p canvas.Point) (inside bool) {
	f.windings = append(f.windings[:0], make([]int, len(f.region))...)
	band := f.bands[f.band(p.Y)]
	f.comparisons += len(band) + len(f.region)
	for _, s := range band {
		if rises := s.from.Y <= p.Y; rises != (s.to.Y <= p.Y) && rises == (s.sideOf(p) > 0) {
			f.windings[s.figure] += cmp.Compare(s.to.Y, s.from.Y)
		}
	}
	for i, figure := range f.region {
		own := f.windings[i] != 0
		inside = [...]bool{
			bezier.Add: inside || own, bezier.Subtract: inside && !own,
			bezier.Intersect: inside && own, bezier.Exclude: inside != own,
		}[figure.Operation]
	}
	return inside
}

// boundaryEdges returns each segment that has the inside on just one side, once, and with the inside on its left.
func (f *boundaryFinder) boundaryEdges() (edges []segment) {
	const aside = 1e-11 // far less than the grid, and far more than rounding
	seen := map[segment]bool{}
	for _, s := range f.segments {
		s.figure = 0
		reversed := segment{from: s.to, to: s.from}
		if seen[s] || seen[reversed] || f.comparisons > maxComparisons {
			continue
		}
		seen[s] = true
		middle := s.from.Add(s.to).Mul(0.5)
		outward := rightOf(s.to.Sub(s.from)).Mul(aside)
		switch left, right := f.covers(middle.Sub(outward)), f.covers(middle.Add(outward)); {
		case left && !right:
			edges = append(edges, s)
		case right && !left:
			edges = append(edges, reversed)
		}
	}
	return edges
}

// rightOf returns the direction of length 1 that points to the right of another.
func rightOf(direction canvas.Point) canvas.Point {
	return canvas.Pt(direction.Y, -direction.X).Mul(1 / direction.Length())
}

// joinLoops returns the corners of the loops that some edges form. It leaves out those that make no turn.
func joinLoops(edges []segment) (loops [][]canvas.Point) {
	leaving := map[canvas.Point][]canvas.Point{}
	for _, e := range edges {
		leaving[e.from] = append(leaving[e.from], e.to)
	}
	for _, e := range edges {
		var loop []canvas.Point
		for at := e.from; len(leaving[at]) > 0 && (loop == nil || at != e.from); {
			loop = append(loop, at)
			at, leaving[at] = leaving[at][0], leaving[at][1:]
		}
		var corners []canvas.Point
		for i, p := range loop {
			if !(segment{from: loop[(i+len(loop)-1)%len(loop)], to: loop[(i+1)%len(loop)]}).holds(p) {
				corners = append(corners, p)
			}
		}
		if len(corners) >= 3 {
			loops = append(loops, corners)
		}
	}
	return loops
}
