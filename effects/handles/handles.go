// Package handles is the geometry of the handles that definitions declare. It says where a node's handles are, what
// values a drag gives, and how a node moves the picture that passes through it. It draws nothing.
package handles

import (
	"image"
	"math"
	"slices"

	"github.com/weft/weft/effects"
)

// Node is one use of an effect, at one moment.
type Node struct {
	Def   *effects.Definition
	Value func(*effects.Param) effects.Value
	Size  image.Point // of its frame, in pixels
	Loop  float64     // the position in the loop, from 0 to 1
	// Content is the top right corner of the picture that a box holds before it is moved. If it is zero, the box holds
	// the whole frame.
	Content Point
}

// Overlay is all that the viewer draws for one node.
type Overlay struct {
	Lines [][]Point
	// Grips has first those that win where two overlap.
	Grips []Grip
}

// Look is how a grip is drawn.
type Look uint8

// The looks.
const (
	Cross  Look = iota // It moves a position.
	Square             // It changes a size.
	Knob               // It changes an angle.
	Body               // It is not drawn, and is held anywhere within its Area.
)

// Grip is a part of a handle that can be dragged.
type Grip struct {
	Name   string
	Look   Look
	At     Point
	Area   []Point  // for a Body
	Params []string // all that a drag may change
	// Drag returns the values for a drag that began while the node was as it is now.
	Drag func(Drag) Result
	// Locate is set for a Cross. It returns where the grip is when the node has other values.
	Locate func(Node) Point
}

// Contains reports whether a point lies in the grip's Area.
func (g *Grip) Contains(p Point) (inside bool) {
	for i, a := range g.Area {
		b := g.Area[(i+1)%len(g.Area)]
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(b.X-a.X)*(p.Y-a.Y)/(b.Y-a.Y) {
			inside = !inside
		}
	}
	return inside
}

// Drag is the state of a drag.
type Drag struct {
	From, To Point
	// Turned is the angle in degrees through which the pointer has gone about the grip's pivot, counting whole turns.
	// A caller sets it to that of the last Result.
	Turned    float64
	Constrain bool    // A position keeps to one axis, and an angle to steps of 15 degrees.
	Snap      float64 // the distance from which things snap; 0 for no snapping
}

// Result is what a drag does.
type Result struct {
	Changes []Change
	Guides  [][]Point // the lines to which something has snapped
	Turned  float64
}

// Change is a new value for a parameter.
type Change struct {
	Param *effects.Param
	Value effects.Value
}

// Overlay returns the node's handles. arm is the length of an angle's arm, which the viewer keeps constant on screen.
func (n Node) Overlay(arm float64) Overlay {
	b := builder{Node: n, arm: arm, corner: Corner(n.Size)}
	for i := range n.Def.Handles {
		h := &n.Def.Handles[i]
		if !h.EnabledBy.Holds(n.named) {
			continue
		}
		switch h.Kind {
		case effects.PointHandle:
			b.point(h.At)
		case effects.RadiusHandle:
			b.radius(h)
		case effects.AngleHandle:
			b.angle(h, n.position(h.At))
		case effects.LineHandle:
			b.line(h)
		case effects.BoxHandle:
			b.box(h)
		case effects.CornersHandle:
			b.corners(h)
		case effects.CropHandle:
			b.crop(h)
		case effects.OrbitHandle:
			b.orbit(h)
		case effects.RectangleHandle:
			b.rectangleHandle(h)
		}
	}
	slices.SortStableFunc(b.overlay.Grips, func(p, q Grip) int { return int(p.Look) - int(q.Look) })
	return b.overlay
}

// Warp returns the matrix that takes a point of the node's main input to its place in the node's picture.
func (n Node) Warp() Matrix {
	warp := Identity()
	for i := range n.Def.Handles {
		if h := &n.Def.Handles[i]; h.Warps && h.EnabledBy.Holds(n.named) {
			warp = warp.Then(n.warpOf(h))
		}
	}
	return warp
}

func (n Node) warpOf(h *effects.Handle) Matrix {
	switch h.Kind {
	case effects.CornersHandle:
		return n.cornersWarp(h)
	case effects.CropHandle:
		return n.cropWarp(h)
	}
	return n.boxWarp(h)
}

// named returns the value of a parameter, which is absent if there is no such parameter.
func (n Node) named(name string) effects.Value {
	if p, ok := n.Def.Param(name); ok {
		return n.Value(p)
	}
	return effects.Value{}
}

// Applies reports whether there is such a parameter, and its control is enabled.
func (n Node) Applies(name string) bool {
	p, ok := n.Def.Param(name)
	return ok && p.UI.EnabledBy.Holds(n.named) && p.UI.Requires.Holds(n.named)
}

// numbers returns the two numbers of a position, in its own space.
func (n Node) numbers(p effects.Position) Point {
	x := n.named(p.X)
	if p.Y == "" {
		return Point{x.Component(0, 0), x.Component(1, 0)}
	}
	return Point{x.Num, n.named(p.Y).Num}
}

func (n Node) position(p effects.Position) Point {
	if !n.Applies(p.X) {
		return Point{}
	}
	origin, _ := spaceOf(p.Space, n.Size)
	return origin.Add(n.offset(p))
}

func (n Node) offset(p effects.Position) Point {
	_, unit := spaceOf(p.Space, n.Size)
	return n.numbers(p).times(unit)
}

// direction returns the angle that a handle shows, anticlockwise from the right.
func (n Node) direction(h *effects.Handle) float64 {
	return h.Zero + sense(h)*(n.named(h.Angle).Num+360*n.named(h.Spin).Num*n.Loop)
}

// sense returns 1 if a handle's angle runs anticlockwise, and otherwise -1.
func sense(h *effects.Handle) float64 {
	if h.Clockwise {
		return -1
	}
	return 1
}

// builder collects the overlay of one node.
type builder struct {
	Node
	arm     float64
	corner  Point
	overlay Overlay
}

func (b *builder) addLine(points ...Point) { b.overlay.Lines = append(b.overlay.Lines, points) }

func (b *builder) addPolygon(corners [4]Point) { b.addLine(append(corners[:], corners[0])...) }

// addGrip adds a grip that changes the named parameters, if any of them applies.
func (b *builder) addGrip(g Grip, params ...string) {
	g.Params = slices.DeleteFunc(params, func(name string) bool { return !b.Applies(name) })
	if len(g.Params) > 0 {
		b.overlay.Grips = append(b.overlay.Grips, g)
	}
}

// label returns the name that a parameter has on screen.
func (b *builder) label(name string) string {
	if p, ok := b.Def.Param(name); ok {
		return p.UI.Label
	}
	return ""
}

// setNumber returns the change of a number, or none if the name is empty.
func (b *builder) setNumber(name string, number float64) []Change {
	p, ok := b.Def.Param(name)
	if !ok {
		return nil
	}
	return []Change{{p, effects.Number(tidy(p, 0, number))}}
}

// setOffset returns the changes that make Node.offset give that offset.
func (b *builder) setOffset(position effects.Position, offset Point) []Change {
	_, unit := spaceOf(position.Space, b.Size)
	numbers := offset.over(unit)
	if p, ok := b.Def.Param(position.X); ok && position.Y == "" {
		return []Change{{p, effects.Vector(tidy(p, 0, numbers.X), tidy(p, 1, numbers.Y))}}
	}
	return append(b.setNumber(position.X, numbers.X), b.setNumber(position.Y, numbers.Y)...)
}

func (b *builder) setPosition(position effects.Position, to Point) []Change {
	origin, _ := spaceOf(position.Space, b.Size)
	return b.setOffset(position, to.Sub(origin))
}

// tidy keeps a number within its hard limits, and rounds it to about a ten-thousandth of its slider's range, so that
// files do not fill with digits that nobody chose.
func tidy(p *effects.Param, component int, number float64) float64 {
	span := p.Max.Component(component, 1) - p.Min.Component(component, 0)
	perUnit := 1e4
	if span > 0 {
		perUnit = math.Pow(10, max(4-math.Floor(math.Log10(span)), 2))
	}
	if p.Type == effects.TypeInt {
		perUnit = 1
	}
	return p.Limited(component, math.Round(number*perUnit)/perUnit) + 0 // Adding 0 turns -0 into 0.
}
