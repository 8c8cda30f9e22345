package viewer

import (
	"image"
	"math"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/uitest"
)

// viewerTest is a viewer that shows a spot, which has a point handle, through a node that zooms by a half and turns.
type viewerTest struct {
	*uitest.Pane
	viewer *Viewer
	t      *testing.T
}

func newViewerTest(t *testing.T) viewerTest {
	params := func(names ...string) (list []effects.Param) {
		for _, name := range names {
			list = append(list, effects.Param{
				Name: name, Type: effects.TypeFloat, Default: effects.Number(0), UI: effects.UI{Label: name},
			})
		}
		return list
	}
	at := effects.Position{X: "x", Y: "y", Space: effects.EdgesSpace}
	tracker, _ := valuenode.Lookup("value.pointTracker")
	cat := effects.NewCatalog([]*effects.Definition{
		{ID: "user.spot", Params: params("x", "y"), Handles: []effects.Handle{{Kind: effects.PointHandle, At: at}}},
		tracker,
		{ID: "user.turn", Params: params("x", "y", "zoom", "angle"), Handles: []effects.Handle{
			{Kind: effects.BoxHandle, Move: at, Size: "zoom", Angle: "angle", Warps: true},
		}},
	}, nil)
	doc := graph.New()
	doc.Width, doc.Height = 400, 400
	doc.Output = "turn1"
	doc.Nodes["spot1"] = &graph.Node{ID: "spot1", Effect: "user.spot"}
	doc.Nodes["tracker1"] = &graph.Node{
		ID: "tracker1", Effect: tracker.ID, Inputs: map[string]graph.Wire{effects.MainPort: {From: "spot1"}},
	}
	doc.Nodes["turn1"] = &graph.Node{
		ID:     "turn1",
		Effect: "user.turn",
		Values: map[string]effects.Value{"zoom": effects.Number(0.5), "angle": effects.Number(90)},
		Inputs: map[string]graph.Wire{effects.MainPort: {From: "spot1"}},
	}
	v := new(Viewer)
	p := uitest.NewPane(t, image.Pt(400, 600), doc, cat, v.Layout)
	p.Status.Picture = image.NewRGBA(image.Rect(0, 0, 1, 1))
	p.Do(ui.Select{Nodes: []graph.NodeID{"spot1"}})
	p.Settle()
	return viewerTest{p, v, t}
}

func (v viewerTest) wantSpot(x, y float64) {
	v.t.Helper()
	values := v.Doc.Nodes["spot1"].Values
	if math.Abs(values["x"].Num-x) > 1e-3 || math.Abs(values["y"].Num-y) > 1e-3 {
		v.t.Errorf("the spot is at (%v, %v), want (%v, %v)", values["x"].Num, values["y"].Num, x, y)
	}
}

func TestAHandleStaysUnderThePointerThroughALaterTransform(t *testing.T) {
	v := newViewerTest(t)
	from := v.Find("Handle Position")
	to := from.Add(image.Pt(30, -50))
	v.Drag(from, to, pointer.ButtonPrimary)
	v.wantSpot(0.5, -0.3)
	if got := v.Find("Handle Position"); got != to {
		t.Errorf("the handle is at %v, want %v", got, to)
	}
	if steps := v.Steps(); steps != 1 {
		t.Errorf("the drag made %d undo steps", steps)
	}
}

func TestAValueNodesHandleStandsOnItsInput(t *testing.T) {
	v := newViewerTest(t)
	v.Do(ui.Select{Nodes: []graph.NodeID{"tracker1"}})
	v.Settle()
	from := v.Find("Handle Centre")
	v.Drag(from, from.Add(image.Pt(30, -50)), pointer.ButtonPrimary)
	if x := v.Doc.Nodes["tracker1"].Values["centerX"].Num; math.Abs(x-0.5) > 1e-3 {
		t.Errorf("its x is %v, want 0.5", x)
	}
}

func TestModifiers(t *testing.T) {
	for _, tt := range []struct {
		name string
		mods key.Modifiers
		x, y float64
	}{
		{"it snaps to the middle", 0, 0.5, 0},
		{"Ctrl does not snap", key.ModShortcut, 0.5, -0.03},
		{"Alt is fine", key.ModAlt, 0.05, -0.003},
		{"Shift keeps to an axis", key.ModShortcut | key.ModShift, 0.5, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			v := newViewerTest(t)
			v.Mods = tt.mods
			from := v.Find("Handle Position")
			v.Drag(from, from.Add(image.Pt(3, -50)), pointer.ButtonPrimary)
			v.wantSpot(tt.x, tt.y)
		})
	}
}

func TestDraggingAKeyedPositionSetsAKey(t *testing.T) {
	v := newViewerTest(t)
	x := graph.NodeTarget{Node: "spot1", Target: graph.Whole("x")}
	v.ToggleKey(x, effects.Number(0))
	v.Status.Frame = 120
	v.Settle()
	from := v.Find("Handle Position")
	v.Drag(from, from.Add(image.Pt(30, -50)), pointer.ButtonPrimary)
	curve := v.Keys(x).Curve
	if curve.Len() != 2 || curve.Time(1) != 2 || curve.Value(1, nil).Num != 0.5 {
		t.Fatalf("the keys are %v", curve)
	}
	v.wantSpot(0, -0.3)
	if steps := v.Steps(); steps != 2 {
		t.Errorf("the first key and the drag made %d undo steps", steps)
	}

	// A click on the first key of the motion path goes to its time.
	v.Click(from.Add(image.Pt(30, 0)))
	if last := v.Asked[len(v.Asked)-1]; last != (ui.Seek{Frame: 0}) {
		t.Errorf("the last action is %#v, want a seek to frame 0", last)
	}
}

func TestADrivenHandleIsRefused(t *testing.T) {
	v := newViewerTest(t)
	for _, name := range []string{"x", "y"} {
		v.Edit(graph.SetDriver{Node: "spot1", Target: graph.Whole(name), Driver: expr.Full(expr.Bass)})
	}
	v.Settle()
	before := v.Doc
	from := v.Find("Handle Position")
	v.Drag(from, from.Add(image.Pt(30, -50)), pointer.ButtonPrimary)
	if v.Doc != before || len(v.Asked) != 1 || v.Asked[0] != (ui.Refuse{Reason: errDriven}) {
		t.Errorf("the document changed: %v; the actions are %v", v.Doc != before, v.Asked)
	}
}

func TestTheEyedropperWaitsForThePixelOfTheInput(t *testing.T) {
	v := newViewerTest(t)
	v.Do(ui.Select{Nodes: []graph.NodeID{"turn1"}})
	var taken effects.Value
	v.Eyedropper = &ui.Eyedropper{Take: func(colour effects.Value) {
		taken = colour
		v.Eyedropper = nil
	}}
	v.Status.Pixel = [4]float32{1, 1, 1, 1}
	v.Click(image.Pt(100, 300))
	v.Move(image.Pt(300, 300))
	asked := v.viewer.Request(&v.State)
	if taken.IsSet() || asked.Node != "spot1" || math.Abs(asked.Probe.X-0.25) > 0.01 {
		t.Fatalf("before the player has answered, the colour is %v and the request is %+v", taken, asked)
	}
	v.Status.Probed = asked.Probe
	v.Status.ProbedNode = asked.Node
	v.Status.Pixel = [4]float32{0.1, 0.25, 0.5, 0.5}
	v.Settle()
	if want := effects.Vector(0.2, 0.5, 1); !taken.Equal(want) {
		t.Errorf("the colour is %v, want %v", taken, want)
	}
}

func TestASlightlyEnlargedPictureIsWantedAtItsOwnSize(t *testing.T) {
	v := newViewerTest(t)
	for side, want := range map[int]int{800: 400, 300: 300, 100: 400} {
		v.Edit(graph.SetSize{Width: side, Height: side})
		v.Settle()
		if got := v.viewer.Request(&v.State).Size.X; got != want {
			t.Errorf("a picture of %d pixels is wanted at %d, and not at %d", side, got, want)
		}
	}
}
