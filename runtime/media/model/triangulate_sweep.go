package model

import (
	"cmp"
	"slices"
)

// sweep triangulates a polygon in O(n log n) time. A line moves up over the corners, and the edges that it crosses
// are kept in order from left to right. The first and second of those bound a region of the inside, as do the third
// and fourth, and so on. Each region is a monotone polygon, and gives its triangles as its corners arrive.
//
// Corners at one point are handled together, so an outline may touch itself, as that of a face with a hole does.
type sweep struct {
	points    []planar
	edges     []edge // edge i joins corner i to the next
	previous  []int  // the corner before each one in its loop
	active    edgeList
	triangles []triangle

	corners         []int   // those at the point that the line has reached
	ending, leaving []*edge // the edges that reach that point from below, and that leave it, from left to right
	passes          int     // how many times an edge has passed through a corner
}

// edge is a side of the polygon, from its lower corner to its higher.
type edge struct {
	low, high int
	region    region // what lies to its right, if that is inside
	listNode
}

// region is part of the inside that lies below the line. After two have merged it keeps both of their chains, until
// the next corner ends one of them.
type region struct{ chain, merged *chain }

// side is the side of a region on which a corner lies.
type side int8

const (
	leftSide  side = -1
	rightSide side = 1
)

// chain holds the corners of a monotone polygon that still lack triangles, from the lowest. All but the first lie on
// one side, and curve away from the inside.
type chain struct {
	corners []int
	side    side
}

// comparePoints gives the order in which the line reaches points.
func comparePoints(a, b planar) int { return cmp.Or(cmp.Compare(a[1], b[1]), cmp.Compare(a[0], b[0])) }

// sweepTriangles covers the inside of an outline. That is one or more loops, and ends holds the index after the last
// corner of each. It gives up on an outline that crosses itself all over.
func sweepTriangles(outline []planar, ends ...int) (_ []triangle, ok bool) {
	s := sweep{points: outline, edges: make([]edge, len(outline)), triangles: make([]triangle, 0, len(outline))}
	order := make([]int, len(outline))
	s.previous = make([]int, len(outline))
	start := 0
	for i := range outline {
		order[i] = i
		e := &s.edges[i]
		e.low, e.high = i, i+1
		if i+1 == ends[0] {
			e.high = start
			start = i + 1
			ends = ends[1:]
		}
		s.previous[e.high] = i
		if comparePoints(outline[e.low], outline[e.high]) > 0 {
			e.low, e.high = e.high, e.low
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(comparePoints(outline[a], outline[b]), a-b) })
	for len(order) > 0 {
		count := 1
		for count < len(order) && outline[order[count]] == outline[order[0]] {
			count++
		}
		s.corners, order = order[:count], order[count:]
		s.advance()
		if s.passes > 4*len(outline) {
			return nil, false
		}
	}
	return s.triangles, true
}

// advance moves the line to the point of s.corners.
func (s *sweep) advance() {
	from, to := s.findEdges()
	s.ending = s.active.remove(from, to, s.ending[:0])
	point := s.points[s.corners[0]]
	for _, e := range s.ending {
		if s.points[e.high] != point {
			s.leaving = append(s.leaving, e)
			s.passes++
		}
	}
	slices.SortStableFunc(s.leaving, func(a, b *edge) int {
		return cmp.Compare(turn(point, s.points[a.high], s.points[b.high]), 0)
	})
	if len(s.ending)+len(s.leaving) > 0 {
		s.updateRegions(from)
		s.active.insert(from, s.leaving)
	}
}

// findEdges returns the range of active edges that reach the point, and sets s.leaving to those that start there.
// Where the outline has crossed itself the edges are out of order, and the range also holds those in between.
func (s *sweep) findEdges() (from, to int) {
	point := s.points[s.corners[0]]
	sideOf := func(e *edge) float64 { return turn(s.points[e.low], s.points[e.high], point) }
	from = s.active.search(func(e *edge) bool { return sideOf(e) >= 0 })
	to = max(from, s.active.search(func(e *edge) bool { return sideOf(e) > 0 }))
	s.leaving = s.leaving[:0]
	for _, c := range s.corners {
		for _, e := range [2]*edge{&s.edges[c], &s.edges[s.previous[c]]} {
			switch {
			case s.points[e.low] == s.points[e.high]:
			case e.low == c:
				s.leaving = append(s.leaving, e)
			default:
				at := s.active.index(e)
				if from == to {
					from, to = at, at
				}
				from, to = min(from, at), max(to, at+1)
			}
		}
	}
	return from, to
}

// updateRegions gives the point to the regions around it. from is how many active edges lie to its left.
func (s *sweep) updateRegions(from int) {
	var left *region // the one that starts left of the point
	var right region // the one that ends right of it
	if from%2 == 1 {
		left = &s.active.at(from - 1).region
	}
	if len(s.ending) == 0 && left != nil {
		right = s.split(left)
	}
	for i, e := range s.ending {
		inside := (from+i)%2 == 0 // to its right
		switch last := i == len(s.ending)-1; {
		case inside && last:
			right = e.region
			if len(s.leaving) == 0 || e != s.leaving[len(s.leaving)-1] { // an edge that only passes is not bent
				s.extend(&right, s.cornerOn(e), leftSide)
			}
		case inside:
			s.finish(e.region.chain, s.cornerOn(e))
			s.finish(e.region.merged, s.cornerOn(e))
		case i == 0 && (len(s.leaving) == 0 || e != s.leaving[0]):
			s.extend(left, s.cornerOn(e), rightSide)
		}
	}
	if len(s.leaving) == 0 && left != nil {
		left.merged = right.chain
	}
	for i, e := range s.leaving {
		switch {
		case (from+i)%2 == 1:
		case i == len(s.leaving)-1:
			e.region = right
		default:
			e.region = region{chain: &chain{corners: []int{s.cornerOn(e)}}}
		}
	}
}

// cornerOn returns the corner at the point that belongs to an edge. Corners at one point may differ in their UVs.
func (s *sweep) cornerOn(e *edge) int {
	switch s.points[s.corners[0]] {
	case s.points[e.high]:
		return e.high
	case s.points[e.low]:
		return e.low
	}
	return s.corners[0]
}

// split divides a region at a point within it. It leaves the left part in r, and returns the right.
func (s *sweep) split(r *region) region {
	left, right := r.chain, r.merged
	if right == nil {
		// The point is joined to the region's highest corner, and the chain stays with the side that is open.
		right = &chain{corners: []int{left.corners[len(left.corners)-1]}}
		if left.side == leftSide {
			left, right = right, left
		}
	}
	s.add(left, s.cornerOn(s.leaving[0]), rightSide)
	s.add(right, s.cornerOn(s.leaving[len(s.leaving)-1]), leftSide)
	*r = region{chain: left}
	return region{chain: right}
}

// extend adds a corner on one side of a region.
func (s *sweep) extend(r *region, corner int, on side) {
	if r.merged != nil {
		ended, kept := r.chain, r.merged
		if on == rightSide {
			ended, kept = kept, ended
		}
		s.finish(ended, corner)
		*r = region{chain: kept}
	}
	s.add(r.chain, corner, on)
}

// add makes the triangles that a new corner has with a chain, and puts the corner on it.
func (s *sweep) add(c *chain, corner int, on side) {
	if on != c.side {
		s.finish(c, corner)
		c.corners = append(c.corners[:0], c.corners[len(c.corners)-1])
		c.side = on
	}
	for n := len(c.corners); n >= 2; n-- {
		below, top := c.corners[n-2], c.corners[n-1]
		if turn(s.points[below], s.points[top], s.points[corner])*float64(on) <= 0 {
			break
		}
		s.emit(below, top, corner, on)
		c.corners = c.corners[:n-1]
	}
	c.corners = append(c.corners, corner)
}

// finish joins a corner to the whole of a chain, which may be nil.
func (s *sweep) finish(c *chain, corner int) {
	for i := 1; c != nil && i < len(c.corners); i++ {
		s.emit(c.corners[i-1], c.corners[i], corner, c.side)
	}
}

func (s *sweep) emit(below, top, corner int, on side) {
	if on == rightSide {
		below, top = top, below
	}
	s.triangles = append(s.triangles, triangle{below, top, corner})
}
