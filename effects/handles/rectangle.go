package handles

import (
	"math"
	"slices"

	"github.com/weft/weft/effects"
)

// rectangleHandle adds a rectangle that is centred on a position and may be turned. Dragging a side or a corner leaves
// the opposite one where it is, unless the centre is fixed.
func (b *builder) rectangleHandle(h *effects.Handle) {
	centre := b.position(h.At)
	direction := b.direction(h)
	turn := rotation(direction)
	frame := turn.Then(Translation(centre))
	half := Point{b.named(h.Width).Num, b.named(h.Height).Num}.times(b.corner)
	corners := Rectangle(half.Mul(-1), half)
	for i := range corners {
		corners[i] = frame.at(corners[i])
	}
	b.addPolygon(corners)
	b.point(h.At)
	share := 1.0 // of a drag, by which the half size changes
	if h.At.IsSet() {
		share = 0.5
	}
	for _, grip := range edgeGrips {
		at := frame.at(grip.place.times(half))
		drag := func(d Drag) Result {
			by, guides := d.Shift(b.Size, at)
			growth := rotation(-direction).at(by).times(grip.place).Mul(share)
			next := Point{math.Max(half.X+growth.X, 0), math.Max(half.Y+growth.Y, 0)}
			changes := slices.Concat(
				b.setNumber(h.Width, next.X/b.corner.X),
				b.setNumber(h.Height, next.Y/b.corner.Y),
				b.setPosition(h.At, frame.at(next.Sub(half).times(grip.place))),
			)
			return Result{Changes: changes, Guides: guides}
		}
		b.addGrip(Grip{Name: grip.name, Look: Square, At: at, Drag: drag}, h.Width, h.Height, h.At.X, h.At.Y)
	}
}
