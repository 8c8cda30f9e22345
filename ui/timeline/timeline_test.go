package timeline

import (
	"image"
	"slices"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/uitest"
	"github.com/weft/weft/ui/widget"
)

type fixture struct {
	*uitest.Pane
	t *testing.T
}

// open shows two lanes, each with keyframes at those frames of a loop of 600.
func open(t *testing.T, frames ...int) fixture {
	doc := uitest.Chains(1, 3)
	timeline := new(Timeline)
	var keys []expr.Keyframe
	for i, frame := range frames {
		keys = append(keys, expr.Keyframe{At: float64(frame) / 600, Value: float64(i % 2)})
	}
	for _, id := range []graph.NodeID{"filter1", "filter2"} {
		doc.Nodes[id].Drivers = map[graph.Target]expr.Expr{graph.Whole("amount"): expr.NewKeyframes(keys...)}
	}
	lay := func(c *widget.Context, r image.Rectangle, st *ui.State) { timeline.Layout(c, r, st) }
	size := image.Pt(nameWidth+600+16, 300) // Each frame of the loop is one pixel wide.
	return fixture{uitest.NewPane(t, size, doc, uitest.Catalog(), lay), t}
}

func (f fixture) want(id graph.NodeID, want ...int) {
	f.t.Helper()
	var got []int
	for _, key := range f.Doc.Nodes[id].Keyframes(graph.Whole("amount")).All() {
		got = append(got, f.FrameAt(key.At))
		if f.Snap(key.At) != key.At {
			f.t.Errorf("%v lies between two frames", key.At)
		}
	}
	if !slices.Equal(got, want) {
		f.t.Errorf("%s has keyframes at %v, want %v", id, got, want)
	}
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
	if f.Steps() != 1 || !f.Has("4 keyframes") {
		t.Errorf("that took %d undo steps", f.Steps())
	}
	f.Click(f.Find("Easing"))
	f.Click(f.Find("Hold"))
	keys := f.Doc.Nodes["filter1"].Keyframes(graph.Whole("amount")).All()
	if keys[1].Easing == expr.Hold || keys[2].Easing != expr.Hold || keys[3].Easing != expr.Hold {
		t.Errorf("the keyframes are %v", keys)
	}
	f.Edit(graph.DeleteKeyframe{Node: "filter1", Target: graph.Whole("amount"), At: 1})
	f.Wait(0)
	if !f.Has("3 keyframes") {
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
	f.Click(f.Find("Show the whole loop"))
	if f.Find("filter1 amount keyframe 2") != at {
		t.Error("the whole loop does not show")
	}
}
