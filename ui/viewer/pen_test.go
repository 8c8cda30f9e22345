package viewer

import (
	"image"
	"math"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/uitest"
)

// penTest is a viewer that shows a node with a path, at four pixels to the path's unit, through a node that warps.
type penTest struct {
	*uitest.Pane
	t *testing.T
}

var penTarget = graph.NodeTarget{Node: "mask1", Target: graph.Whole("path")}

const testSquare = "M -20 -20 L 20 -20 L 20 20 L -20 20 Z"

func parsePath(t *testing.T, data string) effects.Value {
	t.Helper()
	v, err := effects.ParsePath(data)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func newPenTest(t *testing.T, data string) penTest {
	path := effects.Param{Name: "path", Type: effects.TypePath, Default: parsePath(t, data)}
	path.UI.Control = effects.PathControl
	cat := effects.NewCatalog([]*effects.Definition{
		{ID: "user.mask", Params: []effects.Param{path}},
		{
			ID:      "user.turn",
			Params:  []effects.Param{{Name: "angle", Type: effects.TypeFloat, Default: effects.Number(0)}},
			Handles: []effects.Handle{{Kind: effects.BoxHandle, Angle: "angle", Warps: true}},
		},
	}, nil)
	doc := graph.New()
	doc.Width, doc.Height = 400, 400
	doc.Output = "turn1"
	doc.Nodes["mask1"] = &graph.Node{ID: "mask1", Effect: "user.mask"}
	doc.Nodes["turn1"] = &graph.Node{
		ID: "turn1", Effect: "user.turn", Inputs: map[string]graph.Wire{effects.MainPort: {From: "mask1"}},
	}
	p := uitest.NewPane(t, image.Pt(400, 600), doc, cat, new(Viewer).Layout)
	p.Status.Picture = image.NewRGBA(image.Rect(0, 0, 1, 1))
	p.Do(ui.Select{Nodes: []graph.NodeID{"mask1"}})
	p.Settle()
	return penTest{p, t}
}

func (p penTest) at(x, y int) image.Point { return p.Find("Viewer").Add(image.Pt(4*x, -4*y)) }

func (p penTest) drag(x, y, toX, toY int) {
	p.Wait(time.Second)
	p.Drag(p.at(x, y), p.at(toX, toY), pointer.ButtonPrimary)
}

func (p penTest) click(x, y int) { p.drag(x, y, x, y) }

func (p penTest) want(data string, steps int) {
	p.t.Helper()
	if got := p.Doc.Nodes["mask1"].Value(p.Keys(penTarget).Param).Path().String(); got != data {
		p.t.Errorf("the path is\n%s, want\n%s", got, data)
	}
	if got := p.Steps(); got != steps {
		p.t.Errorf("there are %d undo steps, want %d", got, steps)
	}
}

func TestDrawingAShape(t *testing.T) {
	p := newPenTest(t, "")
	p.drag(-20, -20, -10, -20)
	p.click(20, -10)
	p.click(30, 30)
	p.Key(key.NameDeleteBackward, 0)
	p.drag(10, 20, 5, 25)
	p.want("M -20 -20 C -10 -20 20 -10 20 -10 C 20 -10 15 15 10 20", 5)
	p.click(-20, -20)
	p.want("M -20 -20 C -10 -20 20 -10 20 -10 C 20 -10 15 15 10 20 C 5 25 -30 -20 -20 -20 Z", 6)
}

func TestEditingAShape(t *testing.T) {
	const smooth = "M -20 -20 C -20 -20 10 -20 20 -20 C 25 -20 20 20 20 20"
	for _, tt := range []struct {
		name, from string
		do         func(penTest)
		want       string
		steps      int
	}{
		{"a point snaps to the frame", testSquare, func(p penTest) { p.drag(20, 20, 49, 30) },
			"M -20 -20 L 20 -20 L 50 30 L -20 20 Z", 1},
		{"an outline drags its shape", testSquare, func(p penTest) { p.drag(5, 20, 10, 25) },
			"M -15 -15 L 25 -15 L 25 25 L -15 25 Z", 1},
		{"a marquee selects several", testSquare, func(p penTest) {
			p.drag(-30, 30, 30, 10)
			p.drag(20, 20, 25, 30)
		}, "M -20 -20 L 20 -20 L 25 30 L -15 30 Z", 1},
		{"a double click inserts", testSquare, func(p penTest) { p.DoubleClick(p.at(5, 20)) },
			"M -20 -20 L 20 -20 L 20 20 L 5 20 L -20 20 Z", 1},
		{"a double click smooths", "M -30 -5 L 0 -5 L 30 -5", func(p penTest) { p.DoubleClick(p.at(0, -5)) },
			"M -30 -5 C -30 -5 -10 -5 0 -5 C 10 -5 30 -5 30 -5", 1},
		{"Delete removes a point", testSquare, func(p penTest) {
			p.click(20, 20)
			p.Key(key.NameDeleteForward, 0)
		}, "M -20 -20 L 20 -20 L -20 20 Z", 1},
		{"a smooth point's handles stay in line", smooth, func(p penTest) {
			p.click(20, -20)
			p.drag(10, -20, 20, -30)
		}, "M -20 -20 C -20 -20 20 -30 20 -20 C 20 -15 20 20 20 20", 1},
		{"Ctrl breaks them", smooth, func(p penTest) {
			p.click(20, -20)
			p.Mods = key.ModShortcut
			p.drag(10, -20, 20, -30)
		}, "M -20 -20 C -20 -20 20 -30 20 -20 C 25 -20 20 20 20 20", 1},
		{"the box scales", testSquare, func(p penTest) {
			p.click(5, 20)
			p.drag(23, 23, 43, 13)
		}, "M -20 -20 L 40 -20 L 40 10 L -20 10 Z", 1},
		{"the pen goes on from the first point", "M -20 -20 L 20 -20", func(p penTest) {
			p.Click(p.Find("Pen"))
			p.click(-20, -20)
			p.click(-20, 20)
		}, "M 20 -20 L -20 -20 L -20 20", 2},
		{"a rectangle that subtracts", testSquare, func(p penTest) {
			p.Click(p.Find("Rectangle"))
			p.drag(5, 5, 30, 10)
			p.Click(p.Find("Edit…"))
			p.Click(p.Find("Subtract"))
		}, testSquare + " subtract M 5 5 L 30 5 L 30 10 L 5 10 Z", 2},
		{"through a later transform", testSquare, func(p penTest) {
			p.Edit(graph.SetValue{Node: "turn1", Param: "angle", Value: effects.Number(90)})
			p.Settle()
			p.drag(-20, 20, -30, 25)
		}, "M -20 -20 L 20 -20 L 25 30 L -20 20 Z", 2},
	} {
		t.Run(tt.name, func(t *testing.T) {
			p := newPenTest(t, tt.from)
			tt.do(p)
			p.want(tt.want, tt.steps)
		})
	}
}

func TestEscapeTakesBackADragOfThePen(t *testing.T) {
	p := newPenTest(t, testSquare)
	p.Press(p.at(20, 20), pointer.ButtonPrimary)
	p.Move(p.at(30, 30))
	p.Key(key.NameEscape, 0)
	cancelled := p.Doc
	p.Move(p.at(40, 30))
	if len(p.Asked) != 1 || p.Asked[0] != (ui.Undo{}) || p.Doc != cancelled {
		t.Errorf("the actions are %v; the drag went on: %v", p.Asked, p.Doc != cancelled)
	}
}

func TestInsertingAPointKeepsAPathsMotion(t *testing.T) {
	p := newPenTest(t, testSquare)
	before := expr.NewCurve(expr.HoldEnds,
		expr.Key{Value: parsePath(t, "M -30 10 L 30 10")},
		expr.Key{Time: 2, Value: parsePath(t, "M -30 10 C -10 40 20 -20 30 10")},
	)
	p.Edit(p.Keys(penTarget).Set(before))
	p.Settle()
	p.DoubleClick(p.at(10, 10))
	after := p.Keys(penTarget).Curve
	if after.Len() != 2 {
		t.Fatalf("there are %d keys, want 2", after.Len())
	}
	for _, seconds := range []float64{0, 0.7, 2} {
		was := expr.CurveTerm{Curve: before}.At(seconds, 10, nil).Path()[0].Segment(0)
		now := expr.CurveTerm{Curve: after}.At(seconds, 10, nil).Path()[0]
		if len(now.Anchors) != 3 {
			t.Fatalf("at %v seconds the path is %v", seconds, bezier.Path{now})
		}
		for _, point := range now.Flatten(nil, 0.1) {
			if gap := was.At(was.Nearest(point)).Sub(point).Length(); gap > 0.002 {
				t.Fatalf("at %v seconds the path has moved by %v", seconds, gap)
			}
		}
	}

	p.Status.Frame = 60
	p.Settle()
	p.drag(-30, 10, -40, 30)
	after = p.Keys(penTarget).Curve
	if after.Len() != 3 || math.Abs(after.Value(1, nil).Path()[0].Anchors[0].At.Y-30) > 1e-9 {
		t.Errorf("after a drag between the keys, they are %v", after)
	}
}
