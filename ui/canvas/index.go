package canvas

import (
	"cmp"
	"image"
	"slices"
)

// spatialIndex finds the rectangles that overlap a given one, at a cost that depends on how many do.
// It is a bounding volume hierarchy: a binary tree of boxes over the rectangles, which are sorted into columns.
type spatialIndex struct {
	order []int
	boxes []image.Rectangle // the children of i are 2i and 2i+1; the second half are the leaves
}

func newSpatialIndex(count int, bounds func(i int) image.Rectangle) spatialIndex {
	leaves := 1
	for leaves < count {
		leaves *= 2
	}
	x := spatialIndex{order: make([]int, count), boxes: make([]image.Rectangle, 2*leaves)}
	rects := make([]image.Rectangle, count)
	for i := range count {
		x.order[i] = i
		rects[i] = bounds(i)
	}
	slices.SortFunc(x.order, func(a, b int) int {
		const columnBits = 10
		p, q := rects[a].Min, rects[b].Min
		return cmp.Or(cmp.Compare(p.X>>columnBits, q.X>>columnBits), cmp.Compare(p.Y, q.Y))
	})
	for leaf, i := range x.order {
		x.boxes[leaves+leaf] = rects[i]
	}
	for i := leaves - 1; i > 0; i-- {
		x.boxes[i] = x.boxes[2*i].Union(x.boxes[2*i+1])
	}
	return x
}

// find returns the indexes of the rectangles that overlap r, in increasing order.
func (x spatialIndex) find(r image.Rectangle) []int {
	var found []int
	x.has(r, func(i int) bool {
		found = append(found, i)
		return false
	})
	slices.Sort(found)
	return found
}

// has reports whether any of the rectangles that overlap r passes a test. It stops at the first that does.
func (x spatialIndex) has(r image.Rectangle, passes func(i int) bool) bool {
	return x.descend(1, r, passes)
}

func (x spatialIndex) descend(box int, r image.Rectangle, passes func(i int) bool) bool {
	leaves := len(x.boxes) / 2
	switch {
	case !x.boxes[box].Overlaps(r):
		return false
	case box >= leaves:
		return passes(x.order[box-leaves])
	}
	return x.descend(2*box, r, passes) || x.descend(2*box+1, r, passes)
}
