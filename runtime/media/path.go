package media

import (
	"image"
	"math"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/bezier"
)

const (
	pathTextureWidth  = 1024 // as the <path> include expects
	pathTextureHeight = 128
	// maxPathLines is the most straight lines that stand for a path. With the boxes round them they fit the texture,
	// and a loop over all of them stays below the 65,535 iterations that Mesa's CPU driver allows.
	maxPathLines = 32000
	// pathTolerance is how far, in pixels, those lines may lie from the curves.
	pathTolerance = 0.02
	// pathBranches is the most lines or smaller boxes in one box.
	pathBranches = 4
	// pathRecordSize is the number of floats in a record, which is two texels.
	pathRecordSize = 8
)

// PathFeed describes the texture that holds a path for a frame of that size. ValueTexels gives its texels.
func PathFeed(frame image.Point) Source {
	return Source{
		Request: Request{Frame: frame},
		Kind:    PathSource,
		Width:   pathTextureWidth,
		Height:  pathTextureHeight,
		Format:  floatFormat,
	}
}

// IsValue reports whether a source of this kind holds the value of a parameter.
func (k SourceKind) IsValue() bool { return k == StopsSource || k == PathSource }

// ValueTexels returns the texels for a curve, a gradient or a path. They may stop short of the last rows.
func (s Source) ValueTexels(v effects.Value) []byte {
	if s.Kind == StopsSource {
		return StopsTexels(v)
	}
	path := v.Path()
	lines := flattenPath(path, pathTolerance*effects.PathUnits/float64(min(s.Frame.X, s.Frame.Y)))
	records := 1 + len(path)
	for _, line := range lines {
		records += len(line)*pathBranches/(pathBranches-1) + pathBranches // its lines and about all of its boxes
	}
	var table pathTable
	table.floats = make([]float32, pathRecordSize*(1+len(path)), pathRecordSize*records+4*s.Width)
	table.set(0, float64(len(path)))
	for i, shape := range path {
		table.addShape(1+i, shape, lines[i])
	}
	return floatTexels(table.floats, s.Width)
}

// flattenPath returns the corners of each shape's straight lines, in picture space. No line has a length of 0.
func flattenPath(path bezier.Path, tolerance float64) [][]bezier.Point {
	for countLines(path, tolerance) > maxPathLines {
		tolerance *= 2
	}
	lines := make([][]bezier.Point, len(path))
	for i, shape := range path {
		corners := shape.Flatten(make([]bezier.Point, 0, countLines(path[i:i+1], tolerance)+1), tolerance)
		line := corners[:0]
		for j, p := range corners {
			p = p.Mul(1.0 / effects.PathUnits)
			if j > 0 && p.Sub(line[len(line)-1]).Length() < 1e-6 {
				line = line[:len(line)-1]
			}
			line = append(line, p)
		}
		lines[i] = line
	}
	return lines
}

func countLines(path bezier.Path, tolerance float64) (count int) {
	for _, shape := range path {
		for i := range shape.Segments() {
			count += shape.Segment(i).Steps(tolerance)
		}
	}
	return count
}

// pathTable builds the records that the <path> include reads, and which it describes. Lines that follow one another
// lie close together, so a tree of boxes over them needs no sorting.
type pathTable struct {
	floats []float32

	// These describe the shape that is being added.
	line   []bezier.Point
	along  []float64 // the length of the shape up to each corner
	closed bool
}

func (t *pathTable) count() int { return len(t.floats) / pathRecordSize }

func (t *pathTable) set(record int, numbers ...float64) {
	for i, n := range numbers {
		t.floats[record*pathRecordSize+i] = float32(n)
	}
}

func (t *pathTable) addShape(header int, shape bezier.Shape, line []bezier.Point) {
	t.line = line
	t.closed = shape.Closed
	t.along = make([]float64, len(line))
	for i := 1; i < len(line); i++ {
		t.along[i] = t.along[i-1] + line[i].Sub(line[i-1]).Length()
	}
	first := t.count()
	if len(line) > 1 {
		t.addLines(0, len(line)-1)
	}
	closed := effects.Bool(shape.Closed).Num
	t.set(header, float64(first), float64(t.count()), float64(shape.Operation), closed, t.along[len(line)-1])
}

// addLines adds the lines between two corners, and returns the box round them.
func (t *pathTable) addLines(from, to int) (low, high bezier.Point) {
	record := t.count()
	t.floats = append(t.floats, make([]float32, pathRecordSize)...)
	a, b := t.line[from], t.line[to]
	low, high = joinBoxes(a, a, b, b)
	if to-from == 1 {
		t.set(record, a.X, a.Y, b.X, b.Y, t.along[from], t.along[to], t.turn(from), t.turn(to))
		return low, high
	}
	step := 1
	for step*pathBranches < to-from {
		step *= pathBranches
	}
	for at := from; at < to; at += step {
		least, most := t.addLines(at, min(at+step, to))
		low, high = joinBoxes(low, high, least, most)
	}
	t.set(record, low.X, low.Y, high.X, high.Y, -float64(t.count()), t.along[to], a.Y, b.Y)
	return low, high
}

func joinBoxes(low, high, least, most bezier.Point) (bezier.Point, bezier.Point) {
	return bezier.Point{X: min(low.X, least.X), Y: min(low.Y, least.Y)},
		bezier.Point{X: max(high.X, most.X), Y: max(high.Y, most.Y)}
}

// turn returns the tangent of half the angle by which the shape turns left at a corner.
func (t *pathTable) turn(corner int) float64 {
	const reversal = 1e6
	last := len(t.line) - 1
	before, after := corner-1, corner+1
	if corner == 0 || corner == last {
		if !t.closed {
			return 0
		}
		before, after = last-1, 1
	}
	in, out := t.line[corner].Sub(t.line[before]), t.line[after].Sub(t.line[corner])
	tangent := in.Cross(out) / (in.Length()*out.Length() + in.Dot(out))
	if !(math.Abs(tangent) < reversal) {
		return reversal
	}
	return tangent
}
