package model

import (
	"fmt"
	"math"
	"slices"

	"github.com/weft/weft/internal/canvas"
)

// MaxExtrudedVertices is the most vertices of an Extrusion.
const MaxExtrudedVertices = 1 << 20

var errTooManyVertices = fmt.Errorf("it would have more than the limit of %d vertices", MaxExtrudedVertices)

// Extrusion is a solid whose depth and bevel are left to a shader, so that they can change freely. Its two faces have
// the shape of a region. The bevel lies outside that shape, where it cannot make a thin stroke turn inside out.
// It must not be changed once it is shared.
type Extrusion struct {
	// Points gives each vertex its x and y, and then the way that it moves for each unit of the bevel's width.
	Points []float32
	// Profiles gives each vertex the x and y of the wall's normal, its side (1 at the front and -1 at the back), and
	// its place: onFace, onWall, or from 0 at the face to 1 at the wall for the bevel.
	Profiles  []float32
	Indices   []float32
	Low, High canvas.Point // the box around the faces
}

// The places of a vertex that is not on a bevel.
const (
	onFace = -1
	onWall = 2
)

// ring is the side and the place of one of the vertices that a point of the outline has.
type ring struct {
	side, place float32
	joined      bool // Triangles join it to the ring before it.
}

// rings runs from the front face to the back. The wall and the bevels meet at vertices of their own, for a sharp edge.
var rings = [...]ring{
	{1, 0, false}, {1, 0.25, true}, {1, 0.5, true}, {1, 0.75, true}, {1, 1, true},
	{1, onWall, false}, {-1, onWall, true},
	{-1, 1, false}, {-1, 0.75, true}, {-1, 0.5, true}, {-1, 0.25, true}, {-1, 0, true},
}

// column is a point of the outline, as one of the edges that meet there sees it.
type column struct{ at, mitre, normal canvas.Point }

type extruder struct {
	Extrusion
	slices  float64
	columns map[column]int // the first vertex of each
	corners map[Vec2]int   // the front vertex of each point of the faces, which the back one follows
}

// Extrude returns the solid of some regions, whose points it multiplies by scale. Its triangles are cut along a grid
// with so many slices in each unit, so that it can be bent.
func Extrude(regions []Region, scale, slices float64) (*Extrusion, error) {
	e := extruder{slices: min(max(slices, 0), 256), columns: map[column]int{}, corners: map[Vec2]int{}}
	var finder boundaryFinder
	var all canvas.Path
	for _, region := range regions {
		loops, err := finder.loops(region, scale)
		if err != nil {
			return nil, err
		}
		var outline []planar
		var ends []int
		for _, loop := range loops {
			for _, p := range e.addWalls(loop) {
				outline = append(outline, planar{p.X, p.Y})
				all.LineTo(p)
			}
			ends = append(ends, len(outline))
		}
		if e.isFull() {
			return nil, errTooManyVertices
		}
		triangles, ok := sweepTriangles(outline, ends...)
		if !ok {
			return nil, errTooIntricate
		}
		for _, t := range triangles {
			e.addFace([]planar{outline[t[0]], outline[t[2]], outline[t[1]]}, 0)
		}
	}
	if e.isFull() {
		return nil, errTooManyVertices
	}
	e.Low, e.High = all.Extent()
	return &e.Extrusion, nil
}

func (e *extruder) isFull() bool {
	return len(e.Points)/4 > MaxExtrudedVertices || len(e.Indices) > MaxCorners/2
}

// addWalls adds the walls and the bevels along a loop. It returns the loop with a point wherever a slice crosses it.
func (e *extruder) addWalls(loop []canvas.Point) (sliced []canvas.Point) {
	cornerAt := func(i int) []column {
		n := len(loop)
		return cornerColumns(loop[(i+n-1)%n], loop[i%n], loop[(i+1)%n])
	}
	for i := 0; i < len(loop) && !e.isFull(); i++ {
		corner := cornerAt(i)
		if len(corner) == 4 {
			e.addStrip(corner[1], corner[2])
		}
		from := corner[len(corner)-1]
		for _, to := range e.slicedEdge(from, cornerAt(i + 1)[0]) {
			e.addStrip(from, to)
			sliced = append(sliced, from.at)
			from = to
		}
	}
	return sliced
}

// cornerColumns returns the columns at the corner b, in order. A gentle turn has one, and a sharper one has one for
// each edge. The tip of a very sharp one is cut off by a strip between two more.
func cornerColumns(a, b, c canvas.Point) []column {
	const (
		smoothCosine = 0.85
		tipCosine    = -0.3
	)
	in, out := b.Sub(a), c.Sub(b)
	before, after := rightOf(in), rightOf(out)
	switch cosine := before.Dot(after); {
	case cosine > smoothCosine:
		// The longer edge counts for more, so that a straight wall stays flat where it runs into a curve.
		return []column{{b, mitre(before, after), rightOf(c.Sub(a))}}
	case cosine < tipCosine && in.Cross(out) >= 0:
		ahead := before.Sub(after)
		tip := rightOf(ahead).Mul(-1)
		first, second := mitre(before, tip), mitre(tip, after)
		return []column{{b, first, before}, {b, first, tip}, {b, second, tip}, {b, second, after}}
	}
	return []column{{b, mitre(before, after), before}, {b, mitre(before, after), after}}
}

// mitre returns the way that a corner moves when both of its edges move by 1 along their normals. In a narrow notch
// that is too far, so it is shortened.
func mitre(a, b canvas.Point) canvas.Point { return a.Add(b).Mul(1 / max(1+a.Dot(b), 0.15)) }

// gridLines returns the coordinates of the slices that lie between two others.
func (e *extruder) gridLines(a, b float64) (lines []float64) {
	const margin = 1e-9
	for k := math.Ceil(min(a, b)*e.slices + margin); k < max(a, b)*e.slices-margin; k++ {
		lines = append(lines, k/e.slices)
	}
	return lines
}

// slicedEdge returns a column for each slice that crosses an edge, and then the edge's end.
func (e *extruder) slicedEdge(from, to column) (columns []column) {
	var shares []float64
	for _, ends := range [...][2]float64{{from.at.X, to.at.X}, {from.at.Y, to.at.Y}} {
		for _, line := range e.gridLines(ends[0], ends[1]) {
			shares = append(shares, (line-ends[0])/(ends[1]-ends[0]))
		}
	}
	slices.Sort(shares)
	for _, t := range slices.CompactFunc(shares, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
		mix := func(p, q canvas.Point) canvas.Point { return p.Add(q.Sub(p).Mul(t)) }
		columns = append(columns, column{mix(from.at, to.at), mix(from.mitre, to.mitre), mix(from.normal, to.normal)})
	}
	return append(columns, to)
}

func (e *extruder) addVertex(c column, side, place float32) {
	e.Points = append(e.Points, float32(c.at.X), float32(c.at.Y), float32(c.mitre.X), float32(c.mitre.Y))
	e.Profiles = append(e.Profiles, float32(c.normal.X), float32(c.normal.Y), side, place)
}

func (e *extruder) addTriangle(a, b, c int) {
	e.Indices = append(e.Indices, float32(a), float32(b), float32(c))
}

func (e *extruder) firstVertex(c column) int {
	first, known := e.columns[c]
	if !known {
		first = len(e.Points) / 4
		e.columns[c] = first
		for _, r := range rings {
			e.addVertex(c, r.side, r.place)
		}
	}
	return first
}

func (e *extruder) addStrip(from, to column) {
	a, b := e.firstVertex(from), e.firstVertex(to)
	for i, r := range rings {
		if r.joined {
			e.addTriangle(a+i-1, a+i, b+i)
			e.addTriangle(a+i-1, b+i, b+i-1)
		}
	}
}

// addFace adds a convex polygon to both faces. It first cuts it at the slices of an axis, and of those after that.
func (e *extruder) addFace(polygon []planar, axis int) {
	if len(polygon) < 3 || e.isFull() {
		return
	}
	if axis == 2 {
		for i := 2; i < len(polygon); i++ {
			a, b, c := e.faceVertex(polygon[0]), e.faceVertex(polygon[i-1]), e.faceVertex(polygon[i])
			e.addTriangle(a, b, c)
			e.addTriangle(a+1, c+1, b+1)
		}
		return
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range polygon {
		low, high = min(low, p[axis]), max(high, p[axis])
	}
	for _, line := range e.gridLines(low, high) {
		var before []planar
		before, polygon = splitPolygon(polygon, axis, line)
		e.addFace(before, axis+1)
	}
	e.addFace(polygon, axis+1)
}

func (e *extruder) faceVertex(p planar) int {
	key := Vec2{float32(p[0]), float32(p[1])}
	front, known := e.corners[key]
	if !known {
		front = len(e.Points) / 4
		e.corners[key] = front
		e.addVertex(column{at: canvas.Pt(p[0], p[1])}, 1, onFace)
		e.addVertex(column{at: canvas.Pt(p[0], p[1])}, -1, onFace)
	}
	return front
}

// splitPolygon returns the parts of a convex polygon that lie before and after a coordinate on an axis.
func splitPolygon(polygon []planar, axis int, line float64) (before, after []planar) {
	const margin = 1e-12
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		if p[axis] <= line+margin {
			before = append(before, p)
		}
		if p[axis] >= line-margin {
			after = append(after, p)
		}
		if min(p[axis], q[axis]) < line-margin && max(p[axis], q[axis]) > line+margin {
			var crossing planar
			crossing[axis] = line
			crossing[1-axis] = p[1-axis] + (q[1-axis]-p[1-axis])*(line-p[axis])/(q[axis]-p[axis])
			before, after = append(before, crossing), append(after, crossing)
		}
	}
	return before, after
}
