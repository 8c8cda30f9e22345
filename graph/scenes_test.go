package graph_test

import (
	"maps"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/graphtest"
)

func TestScenesRecallValuesButNotFilesOrNewerNodes(t *testing.T) {
	set := func(id graph.NodeID, name string, v effects.Value) graph.Edit {
		return graph.SetValue{Node: id, Param: name, Value: v}
	}
	doc := applyAll(t, graphtest.Large(2),
		set("blur1", "file", effects.File("old.png")),
		graph.SetScene{ID: "scene1"},
		graph.StoreScene{ID: "scene1"},
		graph.AddNode{ID: "blur2", Effect: "filter.blur"},
		set("blur2", "radius", effects.Number(2)),
		set("noise1", "scale", effects.Number(50)),
		set("blur1", "radius", effects.Number(3)),
		set("blur1", "file", effects.File("new.png")),
		graph.RecallScene{ID: "scene1"})
	blur := doc.Nodes["blur1"].Values
	scale := doc.Nodes["noise1"].Values["scale"].Num
	newerRadius := doc.Nodes["blur2"].Values["radius"].Num
	if len(blur) != 1 || blur["file"].Text != "new.png" || scale != 1.25 || newerRadius != 2 {
		t.Errorf("the recall left\n%s", graphtest.Meaning(doc, graphtest.Catalog()))
	}
	if applyAll(t, doc, graph.RecallScene{ID: "scene1"}) != doc {
		t.Error("a second recall changed the document")
	}
	doc = applyAll(t, doc, graph.DeleteScene{ID: "scene1"})
	if doc.Scenes != nil || doc.Nodes["noise1"].Scenes != nil {
		t.Error("the deleted scene is still there")
	}
}

func TestScenesLeaveOutNodesAndParameters(t *testing.T) {
	setAll := func(v float64) graph.Edit {
		return graph.Batch{Edits: []graph.Edit{
			graph.SetValue{Node: "noise1", Param: "scale", Value: effects.Number(v)},
			graph.SetValue{Node: "noise1", Param: "seed", Value: effects.Number(v)},
			graph.SetValue{Node: "blur1", Param: "radius", Value: effects.Number(v)},
		}}
	}
	check := func(what string, doc *graph.Document, want [3]float64) {
		t.Helper()
		noise := doc.Nodes["noise1"].Values
		got := [3]float64{noise["scale"].Num, noise["seed"].Num, doc.Nodes["blur1"].Values["radius"].Num}
		if got != want || noise[graph.OmitKey].IsSet() {
			t.Errorf("%s gives %v, want %v, in %v", what, got, want, noise)
		}
	}
	recall := graph.RecallScene{ID: "scene1"}
	doc := applyAll(t, graphtest.Large(2), setAll(1), graph.SetScene{ID: "scene1"}, graph.StoreScene{ID: "scene1"},
		graph.SetRecalled{Scene: "scene1", Node: "noise1", Param: "seed"},
		graph.SetRecalled{Scene: "scene1", Node: "blur1", Param: graph.WholeNode}, setAll(2))
	check("a recall", applyAll(t, doc, recall), [3]float64{1, 2, 2})
	check("storing it again", applyAll(t, doc, graph.StoreScene{ID: "scene1"}, setAll(3), recall), [3]float64{2, 3, 3})
	check("a new scene", applyAll(t, doc, graph.SetScene{ID: "scene2"}, graph.StoreScene{ID: "scene2"}, setAll(3),
		graph.RecallScene{ID: "scene2"}), [3]float64{2, 3, 3})
	include := graph.SetRecalled{Scene: "scene1", Node: "blur1", Param: graph.WholeNode, Recalled: true}
	check("including the node again", applyAll(t, doc, include, recall), [3]float64{1, 2, 1})
}

func TestATriggerLaunchesOneCue(t *testing.T) {
	clip := graph.Cue{Switch: "switcher1"}
	scene := graph.Cue{Scene: "scene1"}
	trigger := graph.Trigger{Key: "1", Channel: 10, Note: 36}
	doc := applyAll(t, graph.New(), graph.AddNode{ID: clip.Switch, Effect: effects.SwitchID},
		graph.SetScene{ID: scene.Scene}, graph.StoreScene{ID: scene.Scene},
		graph.SetTrigger{Cue: scene, Trigger: trigger}, graph.SetTrigger{Cue: clip, Trigger: trigger},
		graph.RecallScene{ID: scene.Scene})
	got := maps.Collect(doc.Cues())
	if want := map[graph.Cue]graph.Trigger{scene: {}, clip: trigger}; !maps.Equal(got, want) {
		t.Errorf("the cues are %v, want %v", got, want)
	}
	for _, bad := range []graph.SetTrigger{
		{Cue: graph.Cue{Switch: clip.Switch, Input: 1}},
		{Cue: clip, Trigger: graph.Trigger{Channel: 17}},
	} {
		if _, err := bad.Apply(doc); err == nil {
			t.Errorf("%+v is accepted", bad)
		}
	}
}
