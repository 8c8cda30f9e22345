package graph_test

import (
	"math"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/graphtest"
)

func applyAll(t *testing.T, doc *graph.Document, edits ...graph.Edit) *graph.Document {
	t.Helper()
	next, err := graph.Batch{Edits: edits}.Apply(doc)
	if err != nil {
		t.Fatal(err)
	}
	return next
}

func TestKeyframeEdits(t *testing.T) {
	radius := graph.Whole("radius")
	key := func(at float64) graph.Edit {
		return graph.SetKeyframe{Node: "blur1", Target: radius, Key: expr.Keyframe{At: at, Value: at}}
	}
	doc := applyAll(t, graphtest.Large(2), key(0.5), key(0), graph.DeleteKeyframe{Node: "blur1", Target: radius})
	if got := doc.Nodes["blur1"].Drivers[radius]; got != expr.NewKeyframes(expr.Keyframe{At: 0.5, Value: 0.5}) {
		t.Errorf("the driver is %v", got)
	}
	emptied := applyAll(t, doc, graph.DeleteKeyframe{Node: "blur1", Target: radius, At: 0.5})
	if got := emptied.Nodes["blur1"].Drivers; got != nil {
		t.Errorf("with no keyframes the drivers are %v", got)
	}
	for _, bad := range []graph.Edit{
		key(1.5), key(math.NaN()), graph.SetKeyframe{Node: "gone"}, graph.RecallScene{ID: "gone"},
		graph.SetDriver{Node: "blur1", Driver: expr.Mapping{Modulator: expr.Knob{Channel: 17}}},
		graph.SetDriver{Node: "blur1", Driver: expr.Mapping{Modulator: expr.Address("fader")}},
		graph.SetScene{ID: "scene1", Scene: graph.Scene{Morph: -1}},
	} {
		if _, err := bad.Apply(doc); err == nil {
			t.Errorf("%+v was allowed", bad)
		}
	}
}
