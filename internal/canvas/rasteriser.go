package canvas

import (
	"cmp"
	"image"
	"image/draw"
	"iter"
	"math"
	"slices"

	"golang.org/x/image/vector"
)

// FillRule says which parts of a path that overlaps itself are inside it.
type FillRule uint8

// The fill rules, as SVG and the browser's canvas define them.
const (
	NonZero FillRule = iota
	EvenOdd
)

const (
	// bandHeight is the number of rows that are rasterised at a time. Each band is only as wide as the shape is
	// there, so a long diagonal line does not cost as much as its whole bounding box.
	bandHeight = 32
	// scanlinesPerRow is how finely the even-odd rule is decided within a row of pixels.
	scanlinesPerRow = 16
)

// Rasteriser finds how much of each pixel a path covers. It keeps its buffers from one path to the next.
// The zero Rasteriser is ready for use, by one goroutine at a time.
type Rasteriser struct {
	vector vector.Rasterizer
	bands  [][]edge
	mask   image.Alpha
}

// edge is a line of a path that is not horizontal.
type edge struct{ from, to Point }

// atY returns the point of the edge that is nearest to a height.
func (e edge) atY(y float64) Point {
	y = min(max(y, min(e.from.Y, e.to.Y)), max(e.from.Y, e.to.Y))
	return Point{e.from.X + (e.to.X-e.from.X)*(y-e.from.Y)/(e.to.Y-e.from.Y), y}
}

// Fill lays source over dst, inside a path.
func (r *Rasteriser) Fill(dst *image.RGBA, path Path, rule FillRule, source image.Image) {
	for mask := range r.Masks(path, rule, dst.Rect) {
		draw.DrawMask(dst, mask.Rect, source, mask.Rect.Min, mask, mask.Rect.Min, draw.Over)
	}
}

// Masks yields the coverage of a path within clip, as masks that do not overlap. Every subpath counts as closed.
// A mask is valid until the next one is yielded.
func (r *Rasteriser) Masks(path Path, rule FillRule, clip image.Rectangle) iter.Seq[*image.Alpha] {
	return func(yield func(*image.Alpha) bool) {
		box := path.Bounds().Intersect(clip)
		r.splitIntoBands(path, box)
		for i, edges := range r.bands {
			band := box
			band.Min.Y += i * bandHeight
			band.Max.Y = min(band.Min.Y+bandHeight, box.Max.Y)
			band = narrowed(band, edges)
			if band.Empty() {
				continue
			}
			if rule == EvenOdd {
				edges = evenOddEdges(edges)
			}
			if !yield(r.cover(edges, band)) {
				return
			}
		}
	}
}

// splitIntoBands cuts the edges of a path at the borders between the bands of box, and gives each band its pieces.
func (r *Rasteriser) splitIntoBands(path Path, box image.Rectangle) {
	count := (box.Dy() + bandHeight - 1) / bandHeight
	r.bands = slices.Grow(r.bands[:0], count)[:count]
	for i := range r.bands {
		r.bands[i] = r.bands[i][:0]
	}
	for subpath := range path.subpaths() {
		from := subpath[len(subpath)-1].Point
		for _, to := range subpath {
			if from.Y != to.Y {
				r.addEdge(edge{from, to.Point}, box)
			}
			from = to.Point
		}
	}
}

func (r *Rasteriser) addEdge(e edge, box image.Rectangle) {
	low := max(min(e.from.Y, e.to.Y), float64(box.Min.Y))
	high := min(max(e.from.Y, e.to.Y), float64(box.Max.Y))
	for band := (int(math.Floor(low)) - box.Min.Y) / bandHeight; low < high; band++ {
		end := min(high, float64(box.Min.Y+(band+1)*bandHeight))
		piece := edge{e.atY(low), e.atY(end)}
		if e.from.Y > e.to.Y {
			piece = edge{piece.to, piece.from}
		}
		r.bands[band] = append(r.bands[band], piece)
		low = end
	}
}

// narrowed returns the part of a band that lies between its leftmost and rightmost edges.
func narrowed(band image.Rectangle, edges []edge) image.Rectangle {
	left, right := float64(band.Max.X), float64(band.Min.X)
	for _, e := range edges {
		left = min(left, e.from.X, e.to.X)
		right = max(right, e.from.X, e.to.X)
	}
	band.Min.X = max(band.Min.X, int(math.Floor(left)))
	band.Max.X = min(band.Max.X, int(math.Ceil(right)))
	return band
}

// evenOddEdges returns edges that enclose, by the non-zero rule, what the given ones enclose by the even-odd rule.
// The library knows only the non-zero rule. Each edge becomes a short upright one on every scanline that it crosses,
// and these point down and up in turn along the scanline.
func evenOddEdges(edges []edge) []edge {
	const height = 1.0 / scanlinesPerRow
	var crossings []edge
	for _, e := range edges {
		first := math.Round(min(e.from.Y, e.to.Y) / height)
		end := math.Round(max(e.from.Y, e.to.Y) / height)
		for line := first; line < end; line++ {
			x := e.atY((line + 0.5) * height).X
			crossings = append(crossings, edge{Point{x, line * height}, Point{x, (line + 1) * height}})
		}
	}
	slices.SortFunc(crossings, func(a, b edge) int {
		return cmp.Or(cmp.Compare(a.from.Y, b.from.Y), cmp.Compare(a.from.X, b.from.X))
	})
	for i := 1; i < len(crossings); i += 2 { // A closed path crosses each scanline an even number of times.
		crossings[i] = edge{crossings[i].to, crossings[i].from}
	}
	return crossings
}

// cover returns the coverage of one band. What lies to either side of the band is pressed flat against that side.
func (r *Rasteriser) cover(edges []edge, band image.Rectangle) *image.Alpha {
	r.vector.Reset(band.Dx(), band.Dy())
	left, right := float64(band.Min.X), float64(band.Max.X)
	local := func(p Point) (x, y float32) {
		return float32(min(max(p.X, left), right) - left), float32(p.Y - float64(band.Min.Y))
	}
	for _, e := range edges {
		sides := [2]float64{left, right}
		if e.from.X > e.to.X {
			sides = [2]float64{right, left}
		}
		r.vector.MoveTo(local(e.from))
		for _, x := range sides {
			if (e.from.X < x) != (e.to.X < x) {
				r.vector.LineTo(local(e.from.lerp(e.to, (x-e.from.X)/(e.to.X-e.from.X))))
			}
		}
		r.vector.LineTo(local(e.to))
	}
	// The library is fastest when the mask's origin is zero, so the mask moves to the band only afterwards.
	size := band.Dx() * band.Dy()
	r.mask = image.Alpha{Pix: slices.Grow(r.mask.Pix[:0], size)[:size], Stride: band.Dx(), Rect: r.vector.Bounds()}
	r.vector.DrawOp = draw.Src
	r.vector.Draw(&r.mask, r.mask.Rect, image.Opaque, image.Point{})
	r.mask.Rect = band
	return &r.mask
}
