package handles

import (
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft/weft/effects"
)

// testNode is a node with one handle, whose parameters are made from its values.
type testNode struct {
	handle effects.Handle
	values map[string]effects.Value
}

func numbers(pairs map[string]float64) map[string]effects.Value {
	values := map[string]effects.Value{}
	for name, n := range pairs {
		values[name] = effects.Number(n)
	}
	return values
}

func (n testNode) node() Node {
	def := &effects.Definition{Handles: []effects.Handle{n.handle}}
	for name := range n.values {
		def.Params = append(def.Params, effects.Param{Name: name, Type: effects.TypeFloat, UI: effects.UI{Label: name}})
	}
	value := func(p *effects.Param) effects.Value { return n.values[p.Name] }
	return Node{Def: def, Value: value, Size: image.Pt(200, 100)}
}

func (n testNode) grip(t *testing.T, name string) Grip {
	t.Helper()
	grips := n.node().Overlay(0.2).Grips
	i := slices.IndexFunc(grips, func(g Grip) bool { return g.Name == name })
	if i < 0 {
		t.Fatalf("there is no grip %q", name)
	}
	return grips[i]
}

// after returns the node as a drag leaves it.
func (n testNode) after(r Result) testNode {
	n.values = maps.Clone(n.values)
	for _, change := range r.Changes {
		n.values[change.Param.Name] = change.Value
	}
	return n
}

func point(space effects.Space) testNode {
	at := effects.Position{X: "x", Y: "y", Space: space}
	return testNode{effects.Handle{Kind: effects.PointHandle, At: at}, numbers(map[string]float64{"x": 0.25, "y": 1})}
}

var (
	centre = effects.Position{X: "x", Y: "y", Space: effects.EdgesSpace}
	box    = testNode{
		effects.Handle{
			Kind: effects.BoxHandle, At: centre, Move: effects.Position{X: "mx", Y: "my", Space: effects.PercentSpace},
			Size: "zoom", Angle: "angle", Stretch: "stretch", Skew: "skew",
		},
		numbers(map[string]float64{
			"x": 0.2, "y": -0.1, "mx": 5, "my": 8, "zoom": 0.6, "angle": 30, "stretch": 1.2, "skew": 10,
		}),
	}
	line = testNode{
		effects.Handle{
			Kind: effects.LineHandle, At: centre, Angle: "angle", Size: "size", Scale: 1, Measure: effects.Across,
		},
		numbers(map[string]float64{"x": 0.1, "y": 0.2, "angle": 380, "size": 0.5}),
	}
	crop = testNode{
		effects.Handle{Kind: effects.CropHandle, Sides: [4]string{"l", "b", "r", "t"}},
		numbers(map[string]float64{"l": 20, "b": 25, "r": 30, "t": 15}),
	}
	arm = testNode{
		effects.Handle{Kind: effects.AngleHandle, Angle: "angle", Clockwise: true},
		numbers(map[string]float64{"angle": 0}),
	}
)

func TestSpaces(t *testing.T) {
	for space, want := range map[effects.Space]Point{
		effects.EdgesSpace:    {0.25, 0.5},
		effects.FractionSpace: {-0.5, 0.5},
		effects.TopLeftSpace:  {-0.5, -0.5},
		effects.PercentSpace:  {0.0025, 0.01},
		effects.PixelSpace:    {-0.9975, -0.49},
	} {
		if got := point(space).grip(t, "Position").At; got.Sub(want).Length() > 1e-9 {
			t.Errorf("in the space %s, (0.25, 1) is at %v, want %v", space, got, want)
		}
	}
}

func TestAGripStaysUnderThePointer(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, tt := range []struct {
		node testNode
		grip string
	}{
		{point(effects.TopLeftSpace), "Position"}, {point(effects.PixelSpace), "Position"},
		{box, "Move"}, {box, "Pivot"}, {line, "Start"}, {line, "End"}, {crop, "Top left"}, {crop, "Bottom right"},
	} {
		for range 20 {
			g := tt.node.grip(t, tt.grip)
			to := g.At.Add(heading(360 * random.Float64()).Mul(0.1))
			got := tt.node.after(g.Drag(Drag{From: g.At, To: to})).grip(t, tt.grip).At
			if !(got.Sub(to).Length() < 1e-3) {
				t.Fatalf("%s of a %s went to %v, want %v", tt.grip, tt.node.handle.Kind, got, to)
			}
		}
	}
}

func TestMovingThePivotLeavesThePicture(t *testing.T) {
	g := box.grip(t, "Pivot")
	moved := box.after(g.Drag(Drag{From: g.At, To: g.At.Add(Point{0.3, -0.2})}))
	for _, corner := range cornerNames {
		if before, after := box.grip(t, corner).At, moved.grip(t, corner).At; after.Sub(before).Length() > 1e-3 {
			t.Errorf("%s went from %v to %v", corner, before, after)
		}
	}
}

func TestScalingABox(t *testing.T) {
	middle := box.grip(t, "Move").At
	for grip, param := range map[string]string{"Top right": "zoom", "Left": "stretch"} {
		g := box.grip(t, grip)
		scaled := box.after(g.Drag(Drag{From: g.At, To: middle.Add(g.At.Sub(middle).Mul(1.5))}))
		if got, want := scaled.values[param].Num, 1.5*box.values[param].Num; math.Abs(got-want) > 1e-3 {
			t.Errorf("dragging %s gives a %s of %v, want %v", grip, param, got, want)
		}
	}
}

func TestAnAngleWindsPastOneTurn(t *testing.T) {
	g := arm.grip(t, "angle")
	var r Result
	for degrees := 0.0; degrees <= 500; degrees += 50 {
		r = g.Drag(Drag{From: g.At, To: heading(degrees), Turned: r.Turned})
	}
	if got := arm.after(r).values["angle"].Num; got != -500 {
		t.Errorf("the angle is %v, want -500", got)
	}
	if got := arm.after(g.Drag(Drag{From: g.At, To: heading(40), Constrain: true})).values["angle"].Num; got != -45 {
		t.Errorf("the constrained angle is %v, want -45", got)
	}
}

func TestSnappingAndConstraint(t *testing.T) {
	n := point(effects.EdgesSpace)
	g := n.grip(t, "Position")
	for _, tt := range []struct {
		name   string
		drag   Drag
		x, y   float64
		guides int
	}{
		{"free", Drag{To: Point{0.01, 0.2}}, 0.01, 0.4, 0},
		{"to the middle", Drag{To: Point{0.01, 0.2}, Snap: 0.02}, 0, 0.4, 1},
		{"to a corner", Drag{To: Point{-0.99, -0.51}, Snap: 0.02}, -1, -1, 2},
		{"along one axis", Drag{To: Point{0.3, 0.2}, Constrain: true}, 0.25, 0.4, 0},
	} {
		tt.drag.From = g.At
		r := g.Drag(tt.drag)
		if v := n.after(r).values; v["x"].Num != tt.x || v["y"].Num != tt.y || len(r.Guides) != tt.guides {
			t.Errorf("%s: (%v, %v) with %d guides", tt.name, v["x"].Num, v["y"].Num, len(r.Guides))
		}
	}
}

func TestACropKeepsItsSidesInOrderAndInTheFrame(t *testing.T) {
	g := crop.grip(t, "Left")
	if got := crop.after(g.Drag(Drag{From: g.At, To: Point{5, 0}})).values["l"].Num; got != 70 {
		t.Errorf("dragged past the right side, the left cut is %v, want 70", got)
	}
	if got := crop.after(g.Drag(Drag{From: g.At, To: Point{-5, 0}})).values["l"].Num; got != 0 {
		t.Errorf("dragged out of the frame, the left cut is %v, want 0", got)
	}
}
