package handles

import (
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
)

const (
	circleSides = 72
	orbitRate   = 180 // the degrees by which a camera turns for a drag along the frame's shorter side
)

// point adds the grip of a position, unless another handle has added it.
func (b *builder) point(position effects.Position) {
	moves := func(g Grip) bool { return g.Look == Cross && g.Params[0] == position.X }
	if slices.ContainsFunc(b.overlay.Grips, moves) {
		return
	}
	at := b.position(position)
	drag := func(d Drag) Result {
		by, guides := d.Shift(b.Size, at)
		return Result{Changes: b.setPosition(position, at.Add(by)), Guides: guides}
	}
	locate := func(n Node) Point { return n.position(position) }
	grip := Grip{Name: b.positionLabel(position), Look: Cross, At: at, Drag: drag, Locate: locate}
	b.addGrip(grip, position.X, position.Y)
}

// positionLabel names a position. For two numbers it is what their labels share, such as "Centre" of "Centre X".
func (b *builder) positionLabel(position effects.Position) string {
	if position.Y == "" {
		return b.label(position.X)
	}
	if name := strings.TrimSpace(strings.TrimRight(b.label(position.X), "xX")); name != "" {
		return name
	}
	return "Position"
}

// unitLength returns the length for which a handle's Size is 1, if it points in that direction.
func (b *builder) unitLength(h *effects.Handle, direction float64) float64 {
	switch h.Measure {
	case effects.Diagonal:
		return h.Scale * 2 * b.corner.Length()
	case effects.Across:
		way := heading(direction)
		return h.Scale * 2 * b.corner.dot(Point{math.Abs(way.X), math.Abs(way.Y)})
	}
	return h.Scale
}

func circle(centre Point, radii Point) []Point {
	points := make([]Point, circleSides+1)
	for i := range points {
		points[i] = centre.Add(heading(360 * float64(i) / circleSides).times(radii))
	}
	return points
}

func (b *builder) radius(h *effects.Handle) {
	if !b.Applies(h.Size) {
		return
	}
	centre := b.position(h.At)
	unit := b.unitLength(h, 0)
	radius := b.named(h.Size).Num * unit
	b.addLine(circle(centre, Point{radius, radius})...)
	b.point(h.At)
	// The grip lies on a diagonal, where the arm of an angle seldom is. It stays clear of the centre's grip.
	at := centre.Add(heading(-45).Mul(max(math.Abs(radius), b.arm/4)))
	drag := func(d Drag) Result {
		growth := at.Add(d.To.Sub(d.From)).Sub(centre).Length() - at.Sub(centre).Length()
		size := math.Copysign(max(math.Abs(radius)+growth, 0), radius) / unit
		return Result{Changes: b.setNumber(h.Size, size)}
	}
	b.addGrip(Grip{Name: b.label(h.Size), Look: Square, At: at, Drag: drag}, h.Size)
}

// angle adds an arm that turns about a centre.
func (b *builder) angle(h *effects.Handle, centre Point) {
	if !b.Applies(h.Angle) {
		return
	}
	at := centre.Add(heading(b.direction(h)).Mul(b.arm))
	b.addLine(centre, at)
	if h.Kind == effects.AngleHandle {
		b.point(h.At)
	}
	start := b.named(h.Angle).Num
	drag := func(d Drag) Result {
		by := turned(d, centre)
		angle := snappedAngle(d, start+sense(h)*by, d.To.Sub(centre).Length())
		return Result{Changes: b.setNumber(h.Angle, angle), Turned: by}
	}
	b.addGrip(Grip{Name: b.label(h.Angle), Look: Knob, At: at, Drag: drag}, h.Angle)
}

// line adds the line of a gradient. Dragging one end leaves the other where it is, unless the middle is fixed.
func (b *builder) line(h *effects.Handle) {
	centre := b.position(h.At)
	direction := b.direction(h)
	start := b.named(h.Angle).Num
	half := heading(direction).Mul(b.named(h.Size).Num * b.unitLength(h, direction) / 2)
	b.addLine(centre.Sub(half), centre.Add(half))
	b.point(h.At)
	for i, name := range []string{"Start", "End"} {
		side := float64(2*i - 1)
		at := centre.Add(half.Mul(side))
		drag := func(d Drag) Result {
			free := d
			free.Constrain = false
			by, guides := free.Shift(b.Size, at)
			fixed, share := centre, 1.0
			if h.At.IsSet() {
				fixed, share = centre.Sub(half.Mul(side)), 0.5
			}
			reach := at.Add(by).Sub(fixed).Mul(side * share)
			turn := math.Remainder(reach.degrees()-direction, 360)
			angle := snappedAngle(Drag{Constrain: d.Constrain}, start+sense(h)*turn, 0)
			now := direction + sense(h)*(angle-start)
			middle := fixed.Add(heading(now).Mul(side * reach.Length()))
			changes := slices.Concat(
				b.setNumber(h.Angle, angle),
				b.setNumber(h.Size, 2*reach.Length()/b.unitLength(h, now)),
				b.setPosition(h.At, middle),
			)
			return Result{Changes: changes, Guides: guides}
		}
		b.addGrip(Grip{Name: name, Look: Square, At: at, Drag: drag}, h.Angle, h.Size, h.At.X, h.At.Y)
	}
}

// orbit adds a ball that shows the camera's angle and tilt. A drag anywhere in the frame turns the scene with it,
// or carries along what stands on the orbit.
func (b *builder) orbit(h *effects.Handle) {
	angle := b.named(h.Angle).Num
	tilt := b.named(h.Tilt).Num
	way := -1.0
	if h.Carries {
		way = 1
	}
	ball := Point{b.arm, b.arm}
	equator := Point{b.arm, b.arm * heading(tilt).Y}
	b.addLine(circle(Point{}, ball)...)
	b.addLine(circle(Point{}, equator)...)
	if h.Carries {
		b.addLine(Point{}, Point{heading(angle).Y * heading(tilt).X, heading(tilt).Y}.Mul(b.arm))
	} else {
		b.addLine(Point{}, heading(-90-angle).times(equator))
	}

	frame := Rectangle(b.corner.Mul(-1), b.corner)
	turn := func(d Drag) Result {
		d.Snap = 0
		by, _ := d.Shift(b.Size)
		changes := append(b.setNumber(h.Angle, angle+way*orbitRate*by.X),
			b.setNumber(h.Tilt, min(max(tilt+way*orbitRate*by.Y, -90), 90))...)
		return Result{Changes: changes}
	}
	b.addGrip(Grip{Name: "Orbit", Look: Body, Area: frame[:], Drag: turn}, h.Angle, h.Tilt)

	distance := b.named(h.Size).Num
	dolly := func(d Drag) Result {
		// Pulling the ball larger brings the camera nearer.
		return Result{Changes: b.setNumber(h.Size, distance*d.From.Length()/max(d.To.Length(), b.arm/8))}
	}
	b.addGrip(Grip{Name: b.label(h.Size), Look: Square, At: heading(-45).Mul(b.arm), Drag: dolly}, h.Size)
}
