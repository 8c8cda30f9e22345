package canvas

import (
	"cmp"
	"image"
	"math"
	"slices"

	"gioui.org/f32"
	"gioui.org/layout"

	"github.com/weft/weft/internal/nilmap"
)

// The shape of a detour, in canvas units.
const (
	bendWidth = columnPitch - nodeWidth - 4 // A bend fits in the gap between two columns of a tidy graph.
	clearance = 10                          // the least distance between a detour and a node
	laneWidth = 6                           // the distance between detours that share a gap
	laneCount = 4
)

// detour says how a wire goes round the nodes that lie between its ends. The zero detour is a direct wire.
type detour struct {
	taken bool
	drop  int // how far the straight part lies below the wire's start, in canvas units
}

// route is the path of a wire: one curve, or two bends with a level straight line between them.
type route struct {
	curves [3]curve
	count  int
}

// route returns the path from an output to an input. The scale is the size of one canvas unit.
func (d detour) route(from, to image.Point, scale float32) route {
	if !d.taken {
		return route{curves: [3]curve{newCurve(from, to, scale)}, count: 1}
	}
	a, b := layout.FPt(from), layout.FPt(to)
	y := a.Y + float32(math.Round(float64(float32(d.drop)*scale)))
	width := f32.Pt(bendWidth*scale, 0)
	reach := width.Mul(0.75)
	p, q := f32.Pt(a.X, y), f32.Pt(b.X, y)
	if b.X-a.X < 2*width.X { // The wire turns back on itself at both ends.
		return route{[3]curve{{a, a.Add(reach), p.Add(reach), p}, {p, p, q, q}, {q, q.Sub(reach), b.Sub(reach), b}}, 3}
	}
	p = p.Add(width)
	q = q.Sub(width)
	return route{[3]curve{{a, a.Add(reach), p.Sub(reach), p}, {p, p, q, q}, {q, q.Add(reach), b.Sub(reach), b}}, 3}
}

func (r *route) pieces() []curve { return r.curves[:r.count] }

func (r route) middle() image.Point { return r.curves[r.count/2].at(0.5).Round() }

func (r route) bounds() (box image.Rectangle) {
	for _, k := range r.pieces() {
		box = box.Union(k.bounds())
	}
	return box
}

func (r route) distance(p f32.Point) float32 {
	nearest := float32(math.MaxFloat32)
	for _, k := range r.pieces() {
		nearest = min(nearest, k.distance(p))
	}
	return nearest
}

// crosses reports whether the route meets the line from p to q.
func (r route) crosses(p, q f32.Point) bool {
	return slices.ContainsFunc(r.pieces(), func(k curve) bool { return k.crosses(p, q) })
}

// addDetours leads each wire that would pass behind a node through a gap between the rows of nodes.
func (l *graphLayout) addDetours() {
	lanes := map[image.Point]int{} // by the start of a wire, so that the wires of one output run together
	finder := gapFinder{layout: l}
	for i := range l.wires {
		w := &l.wires[i]
		from, to := w.from.at(), w.to.at()
		isShort := to.X >= from.X && to.X-from.X < nodeWidth // No node fits between its ends.
		if isShort || !l.blocks(w.route()) {
			continue
		}
		if _, ok := lanes[from]; !ok {
			lanes[from] = len(lanes) % laneCount
		}
		y := freeLine(finder.gapsBetween(from.X, to.X), from, to, lanes[from])
		w.detour = detour{taken: true, drop: y - from.Y}
	}
}

// blocks reports whether a route passes behind a node.
func (l *graphLayout) blocks(r route) bool {
	for _, k := range r.pieces() {
		for a, b := range k.segments {
			box := image.Rectangle{Min: a.Round(), Max: b.Round()}.Canon()
			box.Max = box.Max.Add(image.Pt(1, 1))
			// A wire touches the edges of the nodes at its own ends.
			if l.nodeIndex.has(box, func(i int) bool { return l.nodes[i].rect.Inset(2).Overlaps(box) }) {
				return true
			}
		}
	}
	return false
}

// gap is a range of heights at which a level line keeps clear of the nodes.
type gap struct{ top, bottom int }

// gapFinder finds the gaps between the rows of a layout's nodes.
type gapFinder struct {
	layout   *graphLayout
	byHeight []image.Rectangle // the nodes, sorted by their top edges; nil until it is needed
	found    map[[2]int][]gap  // by the two ends, which many wires of a tidy graph share
}

// gapsBetween lists, from the top down, the gaps that reach from one horizontal position to another.
func (f *gapFinder) gapsBetween(a, b int) []gap {
	if gaps, ok := f.found[[2]int{a, b}]; ok {
		return gaps
	}
	if f.byHeight == nil {
		for _, n := range f.layout.nodes {
			f.byHeight = append(f.byHeight, n.rect)
		}
		slices.SortFunc(f.byHeight, func(r, s image.Rectangle) int { return cmp.Compare(r.Min.Y, s.Min.Y) })
	}
	const outside = 2 * laneCount * laneWidth
	everything := f.layout.nodeIndex.boxes[1]
	left, right := min(a, b), max(a, b)
	top := everything.Min.Y - outside
	var gaps []gap
	for _, r := range f.byHeight {
		if r.Max.X <= left || r.Min.X >= right {
			continue
		}
		if bottom := r.Min.Y - clearance; top <= bottom {
			gaps = append(gaps, gap{top, bottom})
		}
		top = max(top, r.Max.Y+clearance)
	}
	gaps = append(gaps, gap{top, everything.Max.Y + outside})
	nilmap.Put(&f.found, [2]int{a, b}, gaps)
	return gaps
}

// freeLine returns the height of the level line that lies in a gap, and makes the shortest wire between two ports.
func freeLine(gaps []gap, from, to image.Point, lane int) (best int) {
	shortest := math.MaxInt
	for _, g := range gaps {
		inset := min(lane*laneWidth, (g.bottom-g.top)/2)
		y := min(max(from.Y, g.top+inset), g.bottom-inset)
		if length := max(y-from.Y, from.Y-y) + max(y-to.Y, to.Y-y); length < shortest {
			best = y
			shortest = length
		}
	}
	return best
}
