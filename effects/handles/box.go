package handles

import (
	"math"

	"github.com/weft/weft/effects"
)

var cornerNames = [4]string{"Bottom left", "Bottom right", "Top right", "Top left"}

// boxShape returns what a box does about its pivot: it flips, stretches, skews, zooms and turns, in that order.
func (n Node) boxShape(h *effects.Handle) Matrix {
	flip := func(name string) float64 { return 1 - 2*min(math.Abs(n.named(name).Num), 1) }
	zoom := n.named(h.Size).Or(1)
	lean := math.Tan(n.named(h.Skew).Num * math.Pi / 180)
	return Scaling(Point{flip(h.FlipX) * n.named(h.Stretch).Or(1), flip(h.FlipY)}).
		Then(Affine(Point{zoom, 0}, Point{zoom * lean, zoom}, Point{})).
		Then(rotation(n.direction(h) - h.Zero))
}

func (n Node) boxWarp(h *effects.Handle) Matrix {
	pivot := n.position(h.At)
	return Translation(pivot.Mul(-1)).Then(n.boxShape(h)).Then(Translation(pivot.Add(n.offset(h.Move))))
}

func (b *builder) box(h *effects.Handle) {
	content := b.Content
	if content == (Point{}) {
		content = b.corner
	}
	warp := b.boxWarp(h)
	corners := Rectangle(content.Mul(-1), content)
	for i, corner := range corners {
		corners[i] = warp.at(corner)
	}
	b.addPolygon(corners)
	moved := b.offset(h.Move)
	centre := b.position(h.At).Add(moved)

	move := func(d Drag) Result {
		by, guides := d.Shift(b.Size, append([]Point{centre}, corners[:]...)...)
		return Result{Changes: b.setOffset(h.Move, moved.Add(by)), Guides: guides}
	}
	locate := func(n Node) Point { return n.position(h.At).Add(n.offset(h.Move)) }
	b.addGrip(Grip{Name: "Move", Look: Cross, At: centre, Drag: move, Locate: locate}, h.Move.X, h.Move.Y)
	b.addGrip(Grip{Name: "Picture", Look: Body, Area: corners[:], Drag: move}, h.Move.X, h.Move.Y)
	b.angle(h, centre)
	b.pivot(h, centre)

	for i, corner := range corners {
		b.scaleGrip(cornerNames[i], h.Size, corner, centre, corner.Sub(centre))
	}
	// A stretch is measured across the sides, which lean if the box is skewed.
	up := corners[3].Sub(corners[0])
	across := Point{up.Y, -up.X}
	b.scaleGrip("Left", h.Stretch, corners[0].Add(corners[3]).Mul(0.5), centre, across)
	b.scaleGrip("Right", h.Stretch, corners[1].Add(corners[2]).Mul(0.5), centre, across)
}

// scaleGrip adds a grip that multiplies a parameter by the change in its distance from the centre along an axis.
func (b *builder) scaleGrip(name, param string, at, centre, axis Point) {
	start := b.named(param).Num
	if start == 0 || axis.Length() == 0 {
		return
	}
	axis = axis.Mul(1 / axis.Length())
	drag := func(d Drag) Result {
		before := d.From.Sub(centre).dot(axis)
		if math.Abs(before) < 1e-6 {
			return Result{}
		}
		after := d.To.Sub(centre).dot(axis)
		factor := snappedFactor(d, start*max(after/before, 1e-3), math.Abs(after))
		return Result{Changes: b.setNumber(param, factor)}
	}
	b.addGrip(Grip{Name: name, Look: Square, At: at, Drag: drag}, param)
}

// pivot adds a grip beside the centre of a box. It moves the pivot, and changes the offset so that the picture stays.
func (b *builder) pivot(h *effects.Handle, centre Point) {
	inverse, ok := b.boxShape(h).Inverse()
	if !ok || !b.Applies(h.At.X) {
		return
	}
	at := centre.Sub(heading(b.direction(h)).Mul(b.arm / 3))
	b.addLine(centre, at)
	pivot := b.position(h.At)
	drag := func(d Drag) Result {
		by, guides := d.Shift(b.Size, centre)
		next := pivot.Add(inverse.at(by))
		changes := append(b.setPosition(h.At, next), b.setOffset(h.Move, centre.Add(by).Sub(next))...)
		return Result{Changes: changes, Guides: guides}
	}
	b.addGrip(Grip{Name: "Pivot", Look: Knob, At: at, Drag: drag}, h.At.X, h.At.Y, h.Move.X, h.Move.Y)
}

func (n Node) cornerPoints(h *effects.Handle) (points [4]Point) {
	for i, corner := range h.Corners {
		points[i] = n.position(corner)
	}
	return points
}

func (n Node) cornersWarp(h *effects.Handle) Matrix {
	toSquare := Scaling(Point{0.5, 0.5}.over(Corner(n.Size))).Then(Translation(Point{0.5, 0.5}))
	return toSquare.Then(SquareTo(n.cornerPoints(h)))
}

func (b *builder) corners(h *effects.Handle) {
	points := b.cornerPoints(h)
	b.addPolygon(points)
	var params []string
	for _, corner := range h.Corners {
		b.point(corner)
		params = append(params, corner.X, corner.Y)
	}
	move := func(d Drag) Result {
		by, guides := d.Shift(b.Size, points[:]...)
		result := Result{Guides: guides}
		for i, corner := range h.Corners {
			result.Changes = append(result.Changes, b.setPosition(corner, points[i].Add(by))...)
		}
		return result
	}
	b.addGrip(Grip{Name: "Picture", Look: Body, Area: points[:], Drag: move}, params...)
}
