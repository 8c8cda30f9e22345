package handles

import (
	"github.com/weft/weft/effects"
)

// The sides of a crop, in the order of effects.Handle.Sides.
const (
	left = iota
	bottom
	right
	top
)

// The values of a crop's Fit.
const (
	inPlace = 0
	contain = 1
)

// edgeGrips gives each grip of a crop or a rectangle its place, as -1, 0 or 1 on each axis.
var edgeGrips = []struct {
	name  string
	place Point
}{
	{"Bottom left", Point{-1, -1}}, {"Bottom right", Point{1, -1}}, {"Top right", Point{1, 1}},
	{"Top left", Point{-1, 1}}, {"Left", Point{-1, 0}}, {"Bottom", Point{0, -1}}, {"Right", Point{1, 0}},
	{"Top", Point{0, 1}},
}

// kept returns the bottom left and the top right corner of the part of the input that a crop keeps.
func (n Node) kept(h *effects.Handle) (low, high Point) {
	corner := Corner(n.Size)
	share := func(side int) float64 { return 1 - n.named(h.Sides[side]).Num/50 }
	return Point{-share(left), -share(bottom)}.times(corner), Point{share(right), share(top)}.times(corner)
}

func (n Node) cropWarp(h *effects.Handle) Matrix {
	low, high := n.kept(h)
	fit := n.named(h.Fit).Num
	if fit == inPlace || high.X <= low.X || high.Y <= low.Y {
		return Identity()
	}
	room := Corner(n.Size).Mul(2).over(high.Sub(low))
	zoom := max(room.X, room.Y)
	if fit == contain {
		zoom = min(room.X, room.Y)
	}
	return Translation(low.Add(high).Mul(-0.5)).Then(Scaling(Point{zoom, zoom}))
}

// crop adds the rectangle that is kept. If the crop enlarges it, the rectangle is drawn where the picture shows it.
func (b *builder) crop(h *effects.Handle) {
	low, high := b.kept(h)
	warp := b.cropWarp(h)
	zoom := warp[0][0]
	shown := Rectangle(warp.at(low), warp.at(high))
	b.addPolygon(shown)
	middle := low.Add(high).Mul(0.5)
	inInput := func(d Drag) Drag {
		d.From = d.From.Mul(1 / zoom)
		d.To = d.To.Mul(1 / zoom)
		if warp != Identity() {
			d.Snap = 0 // The guides would not be where the picture shows them.
		}
		return d
	}
	for _, grip := range edgeGrips {
		at := middle.Add(high.Sub(middle).times(grip.place))
		drag := func(d Drag) Result {
			by, guides := inInput(d).Shift(b.Size, at)
			nextLow, nextHigh := low, high
			nextLow.X, nextHigh.X = moveEnd(low.X, high.X, grip.place.X, by.X, b.corner.X)
			nextLow.Y, nextHigh.Y = moveEnd(low.Y, high.Y, grip.place.Y, by.Y, b.corner.Y)
			return Result{Changes: b.setKept(h, nextLow, nextHigh), Guides: guides}
		}
		b.addGrip(Grip{Name: grip.name, Look: Square, At: warp.at(at), Drag: drag}, sidesAt(h, grip.place)...)
	}
	move := func(d Drag) Result {
		by, guides := inInput(d).Shift(b.Size, middle, low, high)
		if warp != Identity() {
			by = by.Mul(-1) // The rectangle stays in the middle, and the picture follows the pointer behind it.
		}
		by.X = min(max(by.X, -b.corner.X-low.X), b.corner.X-high.X)
		by.Y = min(max(by.Y, -b.corner.Y-low.Y), b.corner.Y-high.Y)
		return Result{Changes: b.setKept(h, low.Add(by), high.Add(by)), Guides: guides}
	}
	sides := h.Sides
	b.addGrip(Grip{Name: "Picture", Look: Body, Area: shown[:], Drag: move}, sides[:]...)
}

// moveEnd moves the end of an interval that place picks. The end stays between the other end and the frame's edge.
func moveEnd(low, high, place, by, edge float64) (float64, float64) {
	switch {
	case place < 0:
		return min(max(low+by, -edge), high), high
	case place > 0:
		return low, max(min(high+by, edge), low)
	}
	return low, high
}

// sidesAt names the sides that meet at a grip's place.
func sidesAt(h *effects.Handle, place Point) (names []string) {
	for side, meets := range [...]bool{left: place.X < 0, bottom: place.Y < 0, right: place.X > 0, top: place.Y > 0} {
		if meets {
			names = append(names, h.Sides[side])
		}
	}
	return names
}

// setKept returns the changes that make a crop keep that rectangle.
func (b *builder) setKept(h *effects.Handle, low, high Point) (changes []Change) {
	low = low.over(b.corner)
	high = high.over(b.corner)
	for side, share := range [...]float64{left: -low.X, bottom: -low.Y, right: high.X, top: high.Y} {
		changes = append(changes, b.setNumber(h.Sides[side], 50*(1-share))...)
	}
	return changes
}
