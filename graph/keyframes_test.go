package graph_test

import (
	"math"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/graphtest"
)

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
		return graph.SetKeyframe{Node: "blur1", Target: graph.Whole("radius"), Key: expr.Keyframe{At: at, Value: at}}
	}
	doc := after(t, graphtest.Large(2), key(0.5), key(0), graph.DeleteKeyframe{Node: "blur1", Target: graph.Whole("radius")})
	if got := doc.Nodes["blur1"].Drivers[graph.Whole("radius")]; got != (expr.NewKeyframes(expr.Keyframe{At: 0.5, Value: 0.5})) {
		t.Errorf("the driver is %v", got)
	}
	if got := after(t, doc, graph.DeleteKeyframe{Node: "blur1", Target: graph.Whole("radius"), At: 0.5}).Nodes["blur1"].Drivers; got != nil {
		t.Errorf("with no keyframes the drivers are %v", got)
	}
	for _, bad := range []graph.Edit{
		key(1.5), key(math.NaN()), graph.SetKeyframe{Node: "gone"}, graph.RecallScene{ID: "gone"},
		graph.SetDriver{Node: "blur1", Driver: expr.Mapping{Signal: expr.Knob{Channel: 17}}},
		graph.SetDriver{Node: "blur1", Driver: expr.Mapping{Signal: expr.Address("fader")}},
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
