package svg

import (
	"image"
	"math"
	"slices"

	"github.com/weft/weft/internal/canvas"
)

// polygons is a filled path in a third of the memory, since a map or a chart may have millions of vertices.
type polygons struct {
	points [][2]float32
	ends   []int32 // for each polygon, the index after its last point
}

func (p *polygons) add(path canvas.Path) {
	p.points = slices.Grow(p.points, len(path))
	for i, v := range path {
		p.points = append(p.points, [2]float32{float32(v.X), float32(v.Y)})
		if i == len(path)-1 || path[i+1].Starts {
			p.ends = append(p.ends, int32(len(p.points)))
		}
	}
}

func polygonsOf(path canvas.Path) *polygons {
	var p polygons
	p.add(path)
	return &p
}

func pointOf(p [2]float32) canvas.Point { return canvas.Pt(float64(p[0]), float64(p[1])) }

// extent holds the least and the greatest coordinates of some points.
type extent struct{ low, high canvas.Point }

var emptyExtent = extent{canvas.Pt(math.Inf(1), math.Inf(1)), canvas.Pt(math.Inf(-1), math.Inf(-1))}

func (e extent) box() box { return box{e.low, e.high.Sub(e.low)} }

// extend returns an extent that also holds the polygons, after a transform.
func (p *polygons) extend(e extent, m canvas.Matrix) extent {
	for _, point := range p.points {
		at := m.Apply(pointOf(point))
		e.low = canvas.Pt(min(e.low.X, at.X), min(e.low.Y, at.Y))
		e.high = canvas.Pt(max(e.high.X, at.X), max(e.high.Y, at.Y))
	}
	return e
}

// bounds returns a rectangle that holds every pixel that the polygons touch. They must have a point.
func (p *polygons) bounds() image.Rectangle {
	e := p.extend(emptyExtent, canvas.Identity())
	return canvas.Path{{Point: e.low}, {Point: e.high}}.Bounds()
}

// appendWithin appends a path that fills the same within the rows of a rectangle. It leaves out each point that lies
// above or below those rows together with both its neighbours.
func (p *polygons) appendWithin(path canvas.Path, rows image.Rectangle) canvas.Path {
	top, bottom := float32(rows.Min.Y), float32(rows.Max.Y)
	start := int32(0)
	for _, end := range p.ends {
		polygon, first := p.points[start:end], len(path)
		before, at := polygon[max(len(polygon)-2, 0)], polygon[len(polygon)-1]
		for _, after := range polygon {
			isAbove := before[1] < top && at[1] < top && after[1] < top
			isBelow := before[1] > bottom && at[1] > bottom && after[1] > bottom
			if !isAbove && !isBelow {
				path = append(path, canvas.Vertex{Point: pointOf(at), Starts: len(path) == first})
			}
			before, at = at, after
		}
		start = end
	}
	return path
}
