package graph_test

import (
	"math"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/graphtest"
)

func TestKeyframesEaseAndCloseTheLoop(t *testing.T) {
	for easing, want := range map[graph.Easing]float64{graph.Linear: 4, graph.Smooth: 2.5, graph.EaseIn: 1, graph.EaseOut: 7, graph.Hold: 0} {
		keys := graph.NewKeyframes(graph.Keyframe{At: 0.75, Value: 16, Easing: graph.Linear}, graph.Keyframe{At: 0.25, Easing: easing})
		for at, want := range map[float64]float64{0: 8, 0.125: 4, 0.25: 0, 0.375: want, 0.75: 16, 0.875: 12, 1: 8} {
			if got := keys.Value(at); got != want {
				t.Errorf("%s at %v gives %v, want %v", graph.EasingNames[easing], at, got, want)
			}
		}
	}
	for _, keys := range []graph.Keyframes{
		graph.NewKeyframes(graph.Keyframe{At: 0.5, Value: 3}),
		graph.NewKeyframes(graph.Keyframe{Value: 3}, graph.Keyframe{At: 1, Value: 3}),
		graph.NewKeyframes(graph.Keyframe{Value: 9}).With(graph.Keyframe{Value: 3}),
	} {
		if keys.Value(0) != 3 || keys.Value(0.5) != 3 || keys.Value(1) != 3 {
			t.Errorf("%v is not 3 throughout", keys)
		}
	}
}

func after(t *testing.T, doc *graph.Document, edits ...graph.Edit) *graph.Document {
	t.Helper()
	next, err := graph.Batch{Edits: edits}.Apply(doc)
	if err != nil {
		t.Fatal(err)
	}
	return next
}

func TestKeyframeEdits(t *testing.T) {
	key := func(at float64) graph.Edit {
		return graph.SetKeyframe{Node: "blur1", Param: "radius", Key: graph.Keyframe{At: at, Value: at}}
	}
	doc := after(t, graphtest.Large(2), key(0.5), key(0), graph.DeleteKeyframe{Node: "blur1", Param: "radius"})
	if got := doc.Nodes["blur1"].Drivers["radius"]; got != (graph.Driver{Source: graph.Keyed, Keys: graph.NewKeyframes(graph.Keyframe{At: 0.5, Value: 0.5})}) {
		t.Errorf("the driver is %v", got)
	}
	if got := after(t, doc, graph.DeleteKeyframe{Node: "blur1", Param: "radius", At: 0.5}).Nodes["blur1"].Drivers; got != nil {
		t.Errorf("with no keyframes the drivers are %v", got)
	}
	for _, bad := range []graph.Edit{
		key(1.5), key(math.NaN()), graph.SetKeyframe{Node: "gone"}, graph.RecallScene{ID: "gone"},
		graph.SetDriver{Node: "blur1", Driver: graph.Driver{Source: graph.Knob, Channel: 17}},
		graph.SetDriver{Node: "blur1", Driver: graph.Driver{Source: graph.OSC, Address: "fader"}},
		graph.SetScene{ID: "scene1", Scene: graph.Scene{Morph: -1}},
	} {
		if _, err := bad.Apply(doc); err == nil {
			t.Errorf("%+v was allowed", bad)
		}
	}
}

func TestScenesRecallValuesButNotFilesOrNewerNodes(t *testing.T) {
	set := func(id graph.NodeID, name string, v effects.Value) graph.Edit {
		return graph.SetValue{Node: id, Param: name, Value: v}
	}
	doc := after(t, graphtest.Large(2), set("blur1", "file", effects.File("old.png")),
		graph.SetScene{ID: "scene1"}, graph.StoreScene{ID: "scene1"},
		graph.AddNode{ID: "blur2", Effect: "filter.blur"}, set("blur2", "radius", effects.Number(2)),
		set("noise1", "scale", effects.Number(50)), set("blur1", "radius", effects.Number(3)), set("blur1", "file", effects.File("new.png")),
		graph.RecallScene{ID: "scene1"})
	if blur := doc.Nodes["blur1"].Values; len(blur) != 1 || blur["file"].Text != "new.png" || doc.Nodes["noise1"].Values["scale"].Num != 1.25 || doc.Nodes["blur2"].Values["radius"].Num != 2 {
		t.Errorf("the recall left\n%s", graphtest.Meaning(doc, graphtest.Catalog()))
	}
	if after(t, doc, graph.RecallScene{ID: "scene1"}) != doc {
		t.Error("a second recall changed the document")
	}
	if doc = after(t, doc, graph.DeleteScene{ID: "scene1"}); doc.Scenes != nil || doc.Nodes["noise1"].Scenes != nil {
		t.Error("the deleted scene is still there")
	}
}
