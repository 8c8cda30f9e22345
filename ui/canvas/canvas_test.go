package canvas

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/uitest"
	"github.com/weft/weft/ui/widget"
)

const primary = pointer.ButtonPrimary

var emptySpot = image.Pt(20, 20)

type fixture struct {
	*uitest.Pane
	canvas *Canvas
	t      *testing.T
}

// open shows source1 > filter1 > filter2 above the loose nodes mixer1, slice1 and filter3, at zoom 1.
func open(t *testing.T, more ...graph.Edit) fixture {
	doc, err := graph.Batch{Edits: append([]graph.Edit{
		graph.AddNode{ID: "mixer1", Effect: "test.mixer", Pos: graph.Point{X: 0, Y: 300}},
		graph.AddNode{ID: "slice1", Effect: "test.slice", Pos: graph.Point{X: 224, Y: 300}},
		graph.AddNode{ID: "filter3", Effect: "test.filter", Pos: graph.Point{X: 448, Y: 300}},
	}, more...)}.Apply(uitest.Chains(1, 3))
	if err != nil {
		t.Fatal(err)
	}
	k := new(Canvas)
	layout := func(c *widget.Context, r image.Rectangle, st *ui.State) {
		k.Layout(c, r, st)
		k.LayoutInlineEdit(c, st)
	}
	return fixture{uitest.NewPane(t, image.Pt(1200, 800), doc, uitest.Catalog(), layout), k, t}
}

func (f fixture) wire(from, to string) { f.Drag(f.Find(from), f.Find(to), primary) }

func (f fixture) wantSource(to graph.NodeID, port string, from graph.NodeID) {
	f.t.Helper()
	if got := f.Doc.Nodes[to].Inputs[port].From; got != from {
		f.t.Errorf("%s of %s comes from %q, want %q", port, to, got, from)
	}
}

func (f fixture) wantSteps(want int) {
	f.t.Helper()
	if got := f.Steps(); got != want {
		f.t.Errorf("%d undo steps, want %d", got, want)
	}
}

func (f fixture) wantSelected(want ...graph.NodeID) {
	f.t.Helper()
	if got := slices.Sorted(slices.Values(f.Selection.IDs())); !slices.Equal(got, want) {
		f.t.Errorf("selected %v, want %v", got, want)
	}
}

func (f fixture) midWire() image.Point {
	return f.Find("source1 output").Add(f.Find("filter1 in")).Div(2)
}

func asked[A ui.Action](f fixture) A {
	f.t.Helper()
	if len(f.Asked) == 1 {
		if a, ok := f.Asked[0].(A); ok {
			f.Asked = nil
			return a
		}
	}
	f.t.Fatalf("asked for %#v, want one %T", f.Asked, *new(A))
	panic("unreachable")
}

func TestSelect(t *testing.T) {
	f := open(t)
	f.Click(f.Find("source1"))
	f.Mods = key.ModShift
	f.Click(f.Find("mixer1"))
	f.wantSelected("mixer1", "source1")
	f.Click(f.Find("source1"))
	f.wantSelected("mixer1")
	f.Drag(emptySpot, f.Find("filter1"), primary)
	f.wantSelected("filter1", "mixer1", "source1")
	f.Mods = 0
	f.Click(f.Find("filter1"))
	f.wantSelected("filter1")
	f.Click(emptySpot)
	f.wantSelected()
	f.wantSteps(0)
}

func TestMoveCarriesTheSelectionInOneStep(t *testing.T) {
	f := open(t)
	f.Drag(emptySpot, f.Find("filter1"), primary)
	f.Drag(f.Find("source1"), f.Find("source1").Add(image.Pt(-40, -60)), primary)
	positions := map[graph.NodeID]graph.Point{
		"source1": {X: -40, Y: -60},
		"filter1": {X: 184, Y: -44},
		"filter2": {X: 448},
	}
	for id, want := range positions {
		if got := f.Doc.Nodes[id].Pos; got != want {
			t.Errorf("%s is at %v, want %v", id, got, want)
		}
	}
	f.wantSteps(1)
}

func TestWiring(t *testing.T) {
	f := open(t)
	f.wire("filter1 output", "mixer1 tex")
	f.wantSource("mixer1", "tex", "filter1")
	f.wire("filter3 in", "source1 output")
	f.wantSource("filter3", "in", "source1")
	f.wire("filter2 output", "mixer1") // A wire that is dropped on a node's body takes the free port.
	f.wantSource("mixer1", "in", "filter2")
	f.wire("source1 output", "mixer1 tex")
	f.wantSource("mixer1", "tex", "source1")
	f.wantSteps(4)
}

func TestPullingAWire(t *testing.T) {
	f := open(t)
	f.Click(f.Find("filter2 in"))
	f.Drag(f.Find("filter2 in"), f.Find("filter2 in").Add(image.Pt(-6, 0)), primary)
	f.wantSteps(0)
	f.wire("filter2 in", "filter3 in")
	f.wantSource("filter2", "in", "")
	f.wantSource("filter3", "in", "filter1")
	f.Drag(f.Find("filter3 in"), emptySpot, primary)
	f.wantSource("filter3", "in", "")
	f.wantSteps(2)
}

func TestRefusalsSayWhy(t *testing.T) {
	f := open(t)
	reasons := map[string]string{
		"slice1 in":      "needs volume",
		"filter3 output": "to an input",
		"source1":        "has no inputs",
	}
	for to, want := range reasons {
		f.wire("filter1 output", to)
		if got := asked[ui.Refuse](f).Reason.Error(); !strings.Contains(got, want) {
			t.Errorf("a wire to %s is refused with %q, want %q in it", to, got, want)
		}
	}
	f.wantSteps(0)
}

func TestOnlyFittingPortsLightUp(t *testing.T) {
	f := open(t)
	f.Press(f.Find("filter2 output"), primary)
	f.Move(emptySpot)
	w := f.canvas.drag.(*wireDrag)
	nodes := f.canvas.layout.byID
	fitting := map[port]bool{
		{nodes["mixer1"], 1, false}:  true,
		{nodes["filter1"], 0, false}: true,
		{nodes["slice1"], 0, false}:  false,
		{nodes["mixer1"], 0, true}:   false,
	}
	for p, want := range fitting {
		if got := w.fits(frame{st: &f.State}, p); got != want {
			t.Errorf("row %d of %s lit: %v, want %v", p.row, p.node.ID, got, want)
		}
	}
}

func TestWiringUpstreamOffersADelay(t *testing.T) {
	f := open(t)
	f.wire("filter2 output", "filter1 in")
	f.wantSteps(0)
	f.Edit(asked[ui.OfferDelay](f).Edit)
	got, want := f.Doc.Nodes["filter1"].Inputs["in"], (graph.Wire{From: "filter2", Delay: true})
	if got != want {
		t.Errorf("wire is %+v, want %+v", got, want)
	}
}

func TestGesturesThatSearch(t *testing.T) {
	f := open(t)
	f.DoubleClick(emptySpot)
	if place := asked[ui.Search](f).Place; place.Screen != emptySpot || place.From != "" {
		t.Errorf("a double click searches at %+v", place)
	}
	f.Drag(f.Find("filter2 output"), emptySpot, primary)
	if place := asked[ui.Search](f).Place; place.From != "filter2" || place.To.Node != "" {
		t.Errorf("a drag from an output searches at %+v", place)
	}
	f.Drag(f.Find("mixer1 tex"), emptySpot, primary)
	if place := asked[ui.Search](f).Place; place.From != "" || place.To != (ui.Input{Node: "mixer1", Port: "tex"}) {
		t.Errorf("a drag from an input searches at %+v", place)
	}
	f.DoubleClick(f.midWire())
	if place := asked[ui.Search](f).Place; place.From != "source1" || place.To.Node != "filter1" {
		t.Errorf("a double click on a wire searches at %+v", place)
	}
}

func TestDropOnAWireInsertsAndMakesRoom(t *testing.T) {
	f := open(t)
	f.Drag(f.Find("filter3"), f.midWire(), primary)
	f.wantSource("filter3", "in", "source1")
	f.wantSource("filter1", "in", "filter3")
	if n := f.Doc.Nodes; n["filter3"].Pos.X != 224 || n["filter1"].Pos.X != 448 || n["filter2"].Pos.X != 672 {
		t.Errorf("the chain stands at %v, %v and %v", n["filter3"].Pos, n["filter1"].Pos, n["filter2"].Pos)
	}
	f.wantSteps(1)

	f.Drag(f.Find("slice1"), f.Find("filter1 output").Add(image.Pt(28, 0)), primary)
	f.wantSource("filter2", "in", "filter1") // The slice takes a volume, so it is moved and not inserted.
}

func TestCut(t *testing.T) {
	f := open(t)
	f.Mods = key.ModCtrl
	f.Drag(f.midWire().Sub(image.Pt(0, 50)), f.midWire().Add(image.Pt(0, 40)), pointer.ButtonSecondary)
	f.wantSource("filter1", "in", "")
	f.wantSource("filter2", "in", "filter1")
}

func TestContextMenus(t *testing.T) {
	f := open(t)
	f.Drag(f.midWire(), f.midWire(), pointer.ButtonSecondary)
	if got := asked[ui.OpenMenu](f).Wire; got.Node != "filter1" {
		t.Errorf("the menu is for wire %v", got)
	}
	f.Drag(f.Find("mixer1"), f.Find("mixer1"), pointer.ButtonSecondary)
	asked[ui.OpenMenu](f)
	f.wantSelected("mixer1")
}

func TestPanZoomAndFrame(t *testing.T) {
	f := open(t)
	start := f.Find("source1")
	by := image.Pt(40, 24)
	f.Drag(emptySpot, emptySpot.Add(by), pointer.ButtonTertiary)
	f.Send(key.Event{Name: key.NameSpace, State: key.Press})
	f.Drag(f.Find("mixer1"), f.Find("mixer1").Add(by), primary)
	// A key that repeats is released and pressed again within one frame.
	f.Send(key.Event{Name: key.NameSpace, State: key.Release}, key.Event{Name: key.NameSpace, State: key.Press})
	f.Send(key.Event{Name: key.NameSpace, State: key.Release})
	if got, want := f.Find("source1"), start.Add(by.Mul(2)); got != want || len(f.Asked) > 0 {
		t.Errorf("after two pans the node is at %v, want %v; asked for %v", got, want, f.Asked)
	}
	f.Key(key.NameSpace, 0)
	asked[ui.TogglePlay](f)

	at := f.Find("filter1")
	f.Scroll(at, image.Pt(0, -30))
	if r, _ := f.Lookup("filter1"); r.Dx() <= nodeWidth || !widget.Middle(r).In(widget.Around(at, 2)) {
		t.Errorf("zoomed in about %v, the node is at %v", at, r)
	}
	f.canvas.Frame(nil)
	f.Settle()
	if got := f.Find("source1"); got != start {
		t.Errorf("framed, the node is at %v, want %v", got, start)
	}
	f.wantSteps(0)
}

func TestGroupMovesByItsTitle(t *testing.T) {
	f := open(t, graph.GroupNodes{Nodes: []graph.NodeID{"source1", "filter1"}, Name: "ground"})
	f.Drag(f.Find("ground"), f.Find("ground").Add(image.Pt(0, -20)), primary)
	f.wantSelected("filter1", "source1")
	if got := f.Doc.Nodes["source1"].Pos.Y; got != -20 {
		t.Errorf("a member is at y=%v, want -20", got)
	}
}

func TestMissingEffectKeepsItsWires(t *testing.T) {
	f := open(t, graph.AddNode{ID: "gone1", Effect: "test.gone", Pos: graph.Point{X: 672}},
		graph.Connect{Catalog: uitest.Catalog(), To: "gone1", Port: "mask", Wire: graph.Wire{From: "filter2"}})
	f.wire("gone1 mask", "filter3 in")
	f.wantSource("filter3", effects.MainPort, "filter2")
}

func TestOnlyNodesInViewGetThumbnails(t *testing.T) {
	k := new(Canvas)
	p := uitest.NewPane(t, image.Pt(600, 400), uitest.Chains(40, 25), uitest.Catalog(), k.Layout)
	if ids := k.Thumbnails().Nodes; len(ids) > 0 {
		t.Errorf("%d thumbnails are wanted at a zoom too small to show them", len(ids))
	}
	k.Frame([]graph.NodeID{"filter500"})
	p.Settle()
	wanted := k.Thumbnails()
	ids := wanted.Nodes
	size := wanted.Size
	if len(ids) > 15 || !slices.Contains(ids, "filter500") || size != image.Pt(160, 90) {
		t.Errorf("wants %v at %v", ids, size)
	}
}

func TestMinimapLeadsToWhatIsOutOfView(t *testing.T) {
	f := open(t)
	if f.Has("Minimap") {
		t.Error("the minimap shows while everything is in view")
	}
	f.Edit(graph.MoveNodes{To: map[graph.NodeID]graph.Point{"filter3": {X: 4000, Y: 2000}}})
	f.Settle()
	overview, _ := f.Lookup("Minimap")
	f.Drag(overview.Min.Add(image.Pt(8, 8)), overview.Max.Sub(image.Pt(8, 8)), primary)
	f.Find("filter3")
	if f.Has("source1") {
		t.Error("the view has not left where it was")
	}
	f.wantSteps(1)
}

func TestCostsShow(t *testing.T) {
	f := open(t)
	f.Status.Costs = map[graph.NodeID]time.Duration{
		"source1": 250 * time.Microsecond,
		"filter1": 12340 * time.Microsecond,
	}
	f.Settle()
	for cost, node := range map[string]string{"0.25 ms": "source1", "12.3 ms": "filter1"} {
		if r, _ := f.Lookup(node); !f.Find(cost).In(r) {
			t.Errorf("%s is not on %s", cost, node)
		}
	}
}
