package timeline

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"

	"github.com/weft/weft/runtime/player"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/uitest"
	"github.com/weft/weft/ui/widget"
)

type fixture struct {
	*uitest.Pane
	timeline *Timeline
	t        testing.TB
}

var amount = graph.Whole("amount")

// show shows a document. In a project of 600 frames, each frame is one pixel wide.
func show(t testing.TB, doc *graph.Document, cat *effects.Catalog) fixture {
	timeline := new(Timeline)
	lay := func(c *widget.Context, r image.Rectangle, st *ui.State) {
		timeline.Layout(c, image.Rect(0, 0, r.Dx(), 300), st)
	}
	return fixture{uitest.NewPane(t, image.Pt(nameWidth+600+16, 700), doc, cat, lay), timeline, t}
}

// open shows two lanes, each with keyframes at those frames. Their values are 0 and 1 in turn. The keyframes of filter1
// are a curve, and those of filter2 follow the loop.
func open(t *testing.T, frames ...int) fixture {
	doc := uitest.Chains(1, 3)
	var keys []expr.Key
	var keyframes []expr.Keyframe
	for i, frame := range frames {
		keys = append(keys, expr.Key{Time: float64(frame) / 60, Value: effects.Number(float64(i % 2))})
		keyframes = append(keyframes, expr.Keyframe{At: float64(frame) / 600, Value: float64(i % 2)})
	}
	doc.Nodes["filter1"].Drivers = map[graph.Target]expr.Expr{amount: expr.NewCurve(expr.HoldEnds, keys...)}
	doc.Nodes["filter2"].Drivers = map[graph.Target]expr.Expr{amount: expr.NewKeyframes(keyframes...)}
	return show(t, doc, uitest.Catalog())
}

func (f fixture) keys(id graph.NodeID) ui.Keys {
	return f.Keys(graph.NodeTarget{Node: id, Target: amount})
}

func (f fixture) want(id graph.NodeID, want ...int) {
	f.t.Helper()
	var got []int
	for _, key := range f.keys(id).Curve.Keys() {
		got = append(got, f.Project.Timeline.Frame(key.Time))
		if math.Abs(f.Project.Timeline.Snap(key.Time)-key.Time) > 1e-12 {
			f.t.Errorf("%v lies between two frames", key.Time)
		}
	}
	if !slices.Equal(got, want) {
		f.t.Errorf("%s has keyframes at %v, want %v", id, got, want)
	}
}

func (f fixture) wantSteps(want int) {
	f.t.Helper()
	if f.Steps() != want {
		f.t.Errorf("there are %d undo steps, want %d", f.Steps(), want)
	}
}

func (f fixture) pick(control, item string) {
	f.t.Helper()
	f.Click(f.Find(control))
	f.Click(f.Find(item))
}

func (f fixture) menu(at image.Point, item string) {
	f.t.Helper()
	f.Drag(at, at, pointer.ButtonSecondary)
	f.Click(f.Find(item))
}

func (f fixture) enter(control, text string) {
	f.t.Helper()
	f.Click(f.Find(control))
	f.Type(text)
	f.Key(key.NameReturn, 0)
}

// at returns the point of a frame in the row with that name.
func (f fixture) at(row string, frame int) image.Point {
	return image.Pt(nameWidth+frame, f.Find(row).Y)
}

func (f fixture) slide(name string, by int) {
	f.Drag(f.Find(name), f.Find(name).Add(image.Pt(by, 0)), pointer.ButtonPrimary)
}

func TestABoxSelectsAcrossLanes(t *testing.T) {
	f := open(t, 100, 200, 300, 400)
	from := f.Find("filter1 amount keyframe 2").Sub(image.Pt(30, 0))
	to := f.Find("filter2 amount keyframe 3").Add(image.Pt(30, 0))
	f.Drag(from, to, pointer.ButtonPrimary)
	f.slide("filter2 amount keyframe 2", 400) // It passes another, and stops when the later ones reach the end.
	f.want("filter1", 100, 400, 500, 600)
	f.want("filter2", 100, 400, 500, 600)
	f.wantSteps(1)
	f.pick("Easing", "Hold")
	keys := f.Doc.Nodes["filter2"].Keyframes(amount).All() // They still follow the loop.
	if keys[1].Easing == expr.Hold || keys[2].Easing != expr.Hold || keys[3].Easing != expr.Hold {
		t.Errorf("the keyframes are %v", keys)
	}
	f.Edit(f.keys("filter1").Set(f.keys("filter1").Curve.Without(3)))
	f.Wait(0)
	if f.timeline.keys.selected.count() != 3 {
		t.Error("a keyframe that has gone is still counted")
	}
	f.Click(f.Find("Delete the selected keyframes"))
	f.want("filter1", 100, 400)
	f.want("filter2", 100, 400)
}

func TestShiftAddsAndRemoves(t *testing.T) {
	f := open(t, 100, 200, 300)
	f.Mods = key.ModShift
	for _, name := range []string{
		"filter1 amount keyframe 1",
		"filter1 amount keyframe 3",
		"filter2 amount keyframe 2",
		"filter2 amount keyframe 2",
	} {
		f.Click(f.Find(name))
	}
	f.Mods = 0
	f.slide("filter1 amount keyframe 1", 37)
	f.want("filter1", 137, 200, 337)
	f.want("filter2", 100, 200, 300)

	f.Click(f.Find("filter1 amount keyframe 3")) // A plain click selects this keyframe alone.
	f.Click(f.Find("Delete the selected keyframes"))
	f.want("filter1", 137, 200)
}

func TestZoomPartsCloseKeyframes(t *testing.T) {
	f := open(t, 30, 450, 451)
	at := f.Find("filter1 amount keyframe 2")
	f.Scroll(at, image.Pt(0, -240)) // This magnifies 20 times.
	second, third := f.Find("filter1 amount keyframe 2"), f.Find("filter1 amount keyframe 3")
	if second.X != at.X || third.X-second.X != 20 || f.Has("keyframe 1") {
		t.Fatalf("the keyframe at %v went to %v, and the next to %v", at, second, third)
	}
	f.Drag(at, at.Sub(image.Pt(200, 0)), pointer.ButtonTertiary)
	if now := f.Find("filter1 amount keyframe 2"); now.X != at.X-200 {
		t.Errorf("the pan took it to %v", now)
	}
	f.slide("filter1 amount keyframe 3", 60)
	f.want("filter1", 30, 450, 454)
	f.Click(f.Find("Show the whole project"))
	if f.Find("filter1 amount keyframe 2") != at {
		t.Error("the whole project does not show")
	}
}

func TestScaleAndReverse(t *testing.T) {
	f := open(t, 60, 120, 240)
	f.Click(f.at("filter1 amount lane", -100)) // A click on the name selects the whole lane.
	f.pick("Easing", "Overshoot")
	f.enter("Length of the selection", "6")
	f.want("filter1", 60, 180, 420)
	f.Mods = key.ModAlt
	f.slide("filter1 amount keyframe 1", 180)
	f.Mods = 0
	f.want("filter1", 240, 300, 420)
	f.wantSteps(3)

	before := f.keys("filter1").Term()
	f.menu(f.Find("filter1 amount keyframe 2"), "Reverse the keyframes")
	for seconds := 4.0; seconds <= 7; seconds += 0.25 {
		got, want := f.keys("filter1").Term().At(seconds, 10, nil).Num, before.At(11-seconds, 10, nil).Num
		if math.Abs(got-want) > 1e-9 {
			t.Errorf("after reversing, the value at %v s is %v, want %v", seconds, got, want)
		}
	}
}

func TestCopyAndPaste(t *testing.T) {
	f := open(t, 60, 120, 240)
	f.Drag(f.at("filter1 amount lane", 30), f.at("filter1 amount lane", 150), pointer.ButtonPrimary)
	f.menu(f.Find("filter1 amount keyframe 1"), "Copy the keyframes")
	if want := `filter1.amount=curve(1, 0, "smooth", 2, 1, "smooth")` + "\n"; f.Clipboard != want {
		t.Fatalf("the clipboard has %q", f.Clipboard)
	}
	f.Status.Frame = 301
	f.timeline.Paste(&f.State, f.Clipboard)
	f.want("filter1", 60, 120, 240, 301, 361)

	f.Click(f.at("filter2 amount lane", 500))
	f.timeline.Paste(&f.State, f.Clipboard)
	f.want("filter2", 60, 120, 240, 301, 361)
	f.timeline.Delete(&f.State) // The pasted keyframes are selected.
	f.want("filter2", 60, 120, 240)

	f.Asked = nil
	f.timeline.Paste(&f.State, `a.b=curve(0, "text", "hold")`)
	if _, refused := f.Asked[0].(ui.Refuse); !refused || f.timeline.Paste(&f.State, "noise().write(o0)") {
		t.Errorf("what does not fit gives %v", f.Asked)
	}
	f.wantSteps(3)
}

func TestSnappingAndTheEndsOfALane(t *testing.T) {
	f := open(t, 60, 120)
	f.pick("Snapping", "Snap to beats")
	f.slide("filter1 amount keyframe 2", 100)
	f.DoubleClick(f.at("filter1 amount lane", 400))
	f.want("filter1", 60, 210, 390)
	f.menu(f.at("filter2 amount lane", 300), "Cycle")
	if keys := f.keys("filter2"); keys.FollowLoop() || keys.Curve.Ends() != expr.Cycle {
		t.Errorf("the lane is %v", keys.Curve)
	}
}

func TestACollapsedNodeMovesTheKeyframesOfAllItsLanes(t *testing.T) {
	f := open(t, 60, 120)
	other := graph.NodeTarget{Node: "filter1", Target: graph.Whole("other")}
	f.Edit(f.Keys(other).Set(f.keys("filter1").Curve))
	f.Wait(0)
	f.Click(f.Find("Hide the lanes of filter1"))
	f.Drag(f.at("filter1 bar", 120), f.at("filter1 bar", 180), pointer.ButtonPrimary)
	f.want("filter1", 60, 180)
	if f.Keys(other).Curve != f.keys("filter1").Curve || f.Has("filter1 amount lane") {
		t.Errorf("the other lane is %v", f.Keys(other).Curve)
	}
}

func TestSpansAreTrimmedAndMovedWithTheirKeyframes(t *testing.T) {
	f := open(t, 120, 180)
	wantSpan := func(id graph.NodeID, start, end float64) {
		t.Helper()
		if got := f.Doc.Nodes[id].Active; got != (graph.Interval{Start: start, End: end}) {
			t.Errorf("the span of %s is %v, want %v to %v", id, got, start, end)
		}
	}
	f.slide("filter1 bar start", 60)
	f.slide("filter1 bar end", -300)
	f.slide("filter1 bar", 120)
	wantSpan("filter1", 3, 7)
	f.want("filter1", 240, 300)
	f.wantSteps(3)

	f.Do(ui.Select{Nodes: []graph.NodeID{"source1"}})
	f.Status.Frame = 89
	f.Wait(0)
	f.menu(f.Find("source1 bar"), "End at the playhead")
	wantSpan("source1", 0, 1.5)
}

func TestAClipKeepsItsPicturesWhenItIsTrimmed(t *testing.T) {
	begin := effects.Param{Name: "begin", Uniform: effects.ClipBegin, Default: effects.Number(0)}
	video := &effects.Definition{ID: "test.source", Params: []effects.Param{begin}}
	f := show(t, uitest.Chains(1, 1), effects.NewCatalog([]*effects.Definition{video}, nil))
	f.slide("source1 bar", 120)
	f.slide("source1 bar start", 60)
	if n := f.Doc.Nodes["source1"]; n.Values["begin"].Num != 2 || n.Active.Start != 3 {
		t.Errorf("the clip begins at %v, and its bar is %v", n.Values["begin"].Num, n.Active)
	}
	f.wantSteps(2)
}

func TestTheRuler(t *testing.T) {
	f := open(t, 120)
	f.slide("Start of the work range", 60)
	f.slide("End of the work range", -300)
	f.slide("Work range", 30)
	if got := f.Project.Timeline.Work; got != (graph.Interval{Start: 1.5, End: 5.5}) {
		t.Errorf("the work range is %v", got)
	}
	f.wantSteps(3)

	f.menu(f.at("Ruler", 240), "Add a marker here")
	f.Type("Drop")
	f.Key(key.NameReturn, 0)
	f.slide("Marker Drop", 61)
	f.slide("filter1 amount keyframe 1", 178) // The marker attracts it.
	f.want("filter1", 301)
	f.enter("Playhead", "drop")
	if last := f.Asked[len(f.Asked)-1]; last != (ui.Seek{Frame: 301}) {
		t.Errorf("typing the marker's name asks for %#v", last)
	}
	f.menu(f.Find("Marker Drop"), "Delete the marker")

	f.Status.Cached = []player.FrameRange{{First: 100, End: 200}}
	f.Click(f.Find("Frame rate, duration and tempo"))
	f.enter("Frame rate", "30")
	cached, _ := f.Lookup("Cached frames")
	if f.Has("Marker") || cached.Min.X != nameWidth+200 || cached.Dx() != 200 {
		t.Errorf("the cached frames are at %v, and the timeline is %+v", cached, f.Project.Timeline)
	}
}

func TestTheCurveEditor(t *testing.T) {
	f := open(t, 60, 240, 420)
	f.Click(f.Find("filter1 amount keyframe 2"))
	f.Click(f.Find("Curve editor (Shift+K)"))
	low, high := f.Find("filter1 amount keyframe 1"), f.Find("filter1 amount keyframe 2")
	f.Drag(high, image.Pt(high.X, (low.Y+high.Y)/2), pointer.ButtonPrimary)
	f.want("filter1", 60, 240, 420)
	if got := f.keys("filter1").Curve.Key(1).Value.Num; math.Abs(got-0.5) > 0.01 || f.Has("filter2 amount keyframe") {
		t.Errorf("dragging the peak halfway down gives %v", got)
	}

	slopes := func() (before, after float64) {
		const dt = 1e-5
		value := func(seconds float64) float64 { return f.keys("filter1").Term().At(seconds, 10, nil).Num }
		return (value(4) - value(4-dt)) / dt, (value(4+dt) - value(4)) / dt
	}
	handle := f.Find("filter1 amount leaving handle 2")
	f.Drag(handle, handle.Add(image.Pt(20, 80)), pointer.ButtonPrimary)
	before, after := slopes()
	if after > -0.1 || math.Abs(before-after) > 1e-3 {
		t.Errorf("the handles are not in line: the slopes are %v and %v", before, after)
	}
	f.Mods = key.ModAlt
	handle = f.Find("filter1 amount leaving handle 2")
	f.Drag(handle, handle.Add(image.Pt(0, 40)), pointer.ButtonPrimary)
	if kept, moved := slopes(); kept != before || moved >= after {
		t.Errorf("with Alt, the slopes become %v and %v", kept, moved)
	}
	f.wantSteps(3)
}

func TestSelectingANodeScrollsToItsRow(t *testing.T) {
	f := crowded(t)
	for _, id := range []graph.NodeID{"filter250", "source1"} {
		f.Do(ui.Select{Nodes: []graph.NodeID{id}})
		f.Wait(0)
		if !f.Has(string(id)+" bar") || f.Has("filter1 bar") {
			t.Errorf("the timeline did not scroll to %s", id)
		}
	}
	f.ToggleKey(graph.NodeTarget{Node: "source1", Target: amount}, effects.Number(0))
	f.Wait(0)
	if lane, ok := f.Lookup("source1 amount lane"); !ok || lane.Dy() != rowHeight {
		t.Errorf("the new lane is at %v", lane)
	}
}

// crowded shows 300 lanes, each with 100 keyframes.
func crowded(tb testing.TB) fixture {
	doc := uitest.Chains(1, 301)
	keys := make([]expr.Key, 100)
	for i := range keys {
		keys[i] = expr.Key{Time: float64(i) / 10, Value: effects.Number(float64(i % 3))}
	}
	for _, n := range doc.Nodes {
		if n.Effect == "test.filter" {
			n.Drivers = map[graph.Target]expr.Expr{amount: expr.NewCurve(expr.HoldEnds, keys...)}
		}
	}
	return show(tb, doc, uitest.Catalog())
}

func BenchmarkThirtyThousandKeyframes(b *testing.B) {
	for _, name := range []string{"sheet", "curves", "drag one", "drag all"} {
		b.Run(name, func(b *testing.B) {
			f := crowded(b)
			from := f.at("filter1 amount lane", 300)
			f.Click(from)
			switch name {
			case "curves":
				f.timeline.showCurves = true
			case "drag all":
				f.timeline.SelectShown(&f.State)
			}
			f.Wait(time.Second)
			f.Press(from, pointer.ButtonPrimary)
			for step := 0; b.Loop(); step++ {
				if strings.HasPrefix(name, "drag") {
					to := layout.FPt(from.Add(image.Pt(10+step%50, 0)))
					f.Queue(pointer.Event{Kind: pointer.Move, Position: to, Buttons: pointer.ButtonPrimary})
				}
				f.Status.Frame++
				f.Driver.Frame()
			}
		})
	}
}

func TestTheCurveEditorShowsEveryLane(t *testing.T) {
	f := crowded(t)
	f.timeline.ToggleCurves()
	f.Settle()
	if shown, all := len(f.timeline.curves.lanes), len(f.timeline.outline.lanes); shown != all || all < 20 {
		t.Errorf("the curve editor shows %d of %d lanes", shown, all)
	}
}
