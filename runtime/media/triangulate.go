package media

import (
	"slices"
)

// maxEarClipped bounds the polygons that are searched for ears, which takes quadratic time or worse.
const maxEarClipped = 512

// triangulate adds a polygon's triangles, clockwise. It cuts off ears, so a concave one keeps its outline,
// and a convex one becomes a fan. It reorders polygon.
func (p *objParser) triangulate(polygon []corner) {
	if len(polygon) > 3 && len(polygon) <= maxEarClipped {
		for outline := p.flatten(polygon); len(polygon) > 3; {
			i, ok := findEar(outline)
			if !ok {
				break
			}
			p.corners = append(p.corners, polygon[i-1], polygon[(i+1)%len(polygon)], polygon[i])
			polygon, outline = slices.Delete(polygon, i, i+1), slices.Delete(outline, i, i+1)
		}
	}
	for i := 2; i < len(polygon); i++ {
		p.corners = append(p.corners, polygon[0], polygon[i], polygon[i-1]) // OBJ's front is counter-clockwise
	}
}

type vec2 = [2]float32

// turn is twice the area of a triangle, and positive if it runs anticlockwise.
func turn(a, b, c vec2) float32 { return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0]) }

// flatten returns a polygon as seen along the axis from which it looks largest, running anticlockwise.
// The result is valid until the next call.
func (p *objParser) flatten(polygon []corner) []vec2 {
	seen := func(c corner, u, v int) vec2 { return vec2{p.positions[c.position][u], p.positions[c.position][v]} }
	var largest float32
	across, up := 0, 1
	for axis := range 3 {
		u, v, area := (axis+1)%3, (axis+2)%3, float32(0)
		for i := 2; i < len(polygon); i++ {
			area += turn(seen(polygon[0], u, v), seen(polygon[i-1], u, v), seen(polygon[i], u, v))
		}
		if area > largest {
			largest, across, up = area, u, v
		} else if -area > largest {
			largest, across, up = -area, v, u
		}
	}
	p.outline = p.outline[:0]
	for _, c := range polygon {
		p.outline = append(p.outline, seen(c, across, up))
	}
	return p.outline
}

// findEar returns a convex corner, other than the first, whose triangle holds no other. Every outline
// that does not cross itself has one.
func findEar(outline []vec2) (int, bool) {
	for i := 1; i < len(outline); i++ {
		a, b, c := outline[i-1], outline[i], outline[(i+1)%len(outline)]
		within := func(q vec2) bool {
			return q != a && q != b && q != c && turn(c, a, q) >= 0 && turn(a, b, q) >= 0 && turn(b, c, q) >= 0
		}
		if turn(a, b, c) > 0 && !slices.ContainsFunc(outline, within) {
			return i, true
		}
	}
	return 0, false
}
