package model

import (
	"cmp"
	"math"
	"slices"
)

// planar is a point in a plane.
type planar = [2]float64

// triangle holds three places in a polygon, in clockwise order.
type triangle [3]int

// turn is twice the area of a triangle, and positive if it runs anticlockwise.
func turn(a, b, c planar) float64 { return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0]) }

// triangulate adds the triangles of a polygon whose front is anticlockwise. They run clockwise. A polygon of n corners
// always gives n-2, so that a mesh's size is known without this work.
func (p *polygons) triangulate(polygon []corner) {
	if room := cap(p.corners) - len(p.corners); room < 3*len(polygon) {
		// append grows a long list by only a quarter, and so would copy it far more often.
		p.corners = slices.Grow(p.corners, len(p.corners)+3*len(polygon))
	}
	if len(polygon) > 3 {
		if triangles := p.concaveTriangles(polygon); triangles != nil {
			for _, t := range triangles {
				p.corners = append(p.corners, polygon[t[0]], polygon[t[1]], polygon[t[2]])
			}
			return
		}
	}
	for i := 2; i < len(polygon); i++ {
		p.corners = append(p.corners, polygon[0], polygon[i], polygon[i-1])
	}
}

// concaveTriangles returns nil for a polygon that is best drawn as a fan: one that is convex, that has no area, or
// that crosses itself too much to have an inside.
func (p *polygons) concaveTriangles(polygon []corner) []triangle {
	outline, area := p.flatten(polygon)
	if area == 0 || isConvex(outline) {
		return nil
	}
	triangles, ok := sweepTriangles(outline, len(outline))
	areaOf := func(t triangle) float64 { return math.Abs(turn(outline[t[0]], outline[t[1]], outline[t[2]])) }
	covered := 0.0
	for _, t := range triangles {
		covered += areaOf(t)
	}
	// A twisted quad crosses itself when it is flattened, and must still have both of its triangles.
	if !ok || len(polygon) == 4 && math.Abs(covered-area) > 1e-6*area {
		return nil
	}
	want := len(polygon) - 2
	if len(triangles) > want { // its outline crosses itself a little
		slices.SortStableFunc(triangles, func(a, b triangle) int { return cmp.Compare(areaOf(b), areaOf(a)) })
		return triangles[:want]
	}
	return append(triangles, make([]triangle, want-len(triangles))...) // which have no area
}

// flatten returns a polygon as seen along the axis from which it looks largest, running anticlockwise, and twice its
// area. The outline is valid until the next call.
func (p *polygons) flatten(polygon []corner) (outline []planar, area float64) {
	seen := func(c corner, u, v int) planar {
		position := &p.positions[c.position]
		return planar{float64(position[u]), float64(position[v])}
	}
	across, up := 0, 1
	for axis := range 3 {
		u, v := (axis+1)%3, (axis+2)%3
		signed := 0.0
		for i := 2; i < len(polygon); i++ {
			signed += turn(seen(polygon[0], u, v), seen(polygon[i-1], u, v), seen(polygon[i], u, v))
		}
		if signed < 0 {
			u, v = v, u
		}
		if math.Abs(signed) > area {
			area = math.Abs(signed)
			across, up = u, v
		}
	}
	p.outline = p.outline[:0]
	for _, c := range polygon {
		p.outline = append(p.outline, seen(c, across, up))
	}
	return p.outline, area
}

// isConvex is strict, because a repeated corner makes no turn and may hide a concave one.
func isConvex(outline []planar) bool {
	a, b := outline[len(outline)-2], outline[len(outline)-1]
	for _, c := range outline {
		if turn(a, b, c) <= 0 {
			return false
		}
		a, b = b, c
	}
	return true
}
