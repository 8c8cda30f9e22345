package store_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/graph/store"
)

func TestReconcile(t *testing.T) {
	doc := load(t, version1)
	next, diags := store.Reconcile(doc, graphtest.Catalog())
	var got []string
	for _, d := range diags {
		got = append(got, d.Node+" "+d.Code)
	}
	want := []string{"blur1 lost-parameter", "blur1 wrong-type", "gone1 missing-effect", "noise1 old-parameter"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s\n%v", diff, diags)
	}
	before, after := doc.Nodes["noise1"].Values, next.Nodes["noise1"].Values
	if after["scale"].Num != 25 || after["size"].IsSet() || !before["size"].IsSet() {
		t.Errorf("the renamed value is %v, from %v", after, before)
	}
	again, _ := store.Reconcile(next, graphtest.Catalog())
	if again != next || next.Nodes["blur1"] != doc.Nodes["blur1"] {
		t.Error("a node with nothing to rename was replaced")
	}
}

func TestScenesFollowARenamedParameter(t *testing.T) {
	addScene := graph.Batch{Edits: []graph.Edit{graph.SetScene{ID: "scene1"}, graph.StoreScene{ID: "scene1"}}}
	doc := must(addScene.Apply(load(t, version1)))
	next, _ := store.Reconcile(doc, graphtest.Catalog())
	if stored := next.Nodes["noise1"].Scenes["scene1"]; stored["scale"].Num != 25 || stored["size"].IsSet() {
		t.Errorf("the scene has %v", stored)
	}
}
