package graph_test

import (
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
