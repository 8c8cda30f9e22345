package canvas

import (
	"cmp"
	"image"
	"slices"
)

// index finds the rectangles that meet another, at a cost that follows how many do.
// It is a binary tree of bounding boxes over the rectangles, sorted into columns.
type index struct {
	order []int
	boxes []image.Rectangle // the children of i are 2i and 2i+1; the second half are the leaves
}

func newIndex(count int, bounds func(i int) image.Rectangle) index {
	leaves := 1
	for leaves < count {
		leaves *= 2
	}
	x := index{order: make([]int, count), boxes: make([]image.Rectangle, 2*leaves)}
	rects := make([]image.Rectangle, count)
	for i := range count {
		x.order[i], rects[i] = i, bounds(i)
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

// find lists the rectangles that meet r, in the order they were given.
func (x index) find(r image.Rectangle) []int {
	found := x.descend(1, r, nil)
	slices.Sort(found)
	return found
}

func (x index) descend(i int, r image.Rectangle, found []int) []int {
	switch leaves := len(x.boxes) / 2; {
	case !x.boxes[i].Overlaps(r):
		return found
	case i >= leaves:
		return append(found, x.order[i-leaves])
	}
	return x.descend(2*i+1, r, x.descend(2*i, r, found))
}
