package graph_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/graphtest"
)

// withExposedRadius returns a chain of a noise and a blur, whose radius follows the document's only control.
func withExposedRadius(t *testing.T) *graph.Document {
	cat := graphtest.Catalog()
	doc, err := graph.Batch{Edits: []graph.Edit{
		graph.AddNode{ID: "noise1", Effect: "synth.noise"},
		graph.AddNode{ID: "blur1", Effect: "filter.blur", Pos: graph.Point{X: 224}},
		graph.Connect{Catalog: cat, To: "blur1", Port: effects.MainPort, Wire: graph.Wire{From: "noise1"}},
		graph.SetOutput{Node: "blur1"},
		graph.Expose{Catalog: cat, Node: "blur1", Param: "radius"},
	}}.Apply(graph.New())
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestTheFirstControlIsPlacedBeforeItsReader(t *testing.T) {
	if at := withExposedRadius(t).Nodes[graph.ControlsID].Pos; at.X != 0 || at.Y < 150 {
		t.Errorf("the controls are at %v, and not under the noise", at)
	}
}

func TestTheControlsCannotFeedAnInput(t *testing.T) {
	doc := withExposedRadius(t)
	cat := doc.Catalog(graphtest.Catalog())
	wire := graph.Wire{From: graph.ControlsID}
	connect := graph.Connect{Catalog: cat, To: "blur1", Port: effects.MainPort, Wire: wire}
	if _, err := connect.Apply(doc); err == nil || !strings.Contains(err.Error(), "only values") {
		t.Errorf("the wire gives the error %v", err)
	}
}

func TestTheLastControlTakesItsGroupAway(t *testing.T) {
	doc, err := graph.Batch{Edits: []graph.Edit{
		graph.GroupNodes{Nodes: []graph.NodeID{graph.ControlsID}},
		graph.DeleteControl{Catalog: graphtest.Catalog(), Name: "radius"},
	}}.Apply(withExposedRadius(t))
	if err != nil || len(doc.Groups) > 0 || len(doc.Nodes) != 2 {
		t.Errorf("the result is %+v, %v", doc, err)
	}
}

func TestWhatASceneLeavesOutStaysLeftOut(t *testing.T) {
	cat := graphtest.Catalog()
	set := func(radius float64) graph.Edit {
		return graph.SetValue{Node: "blur1", Param: "radius", Value: effects.Number(radius)}
	}
	nest := graph.MakeComponent{Catalog: cat, Nodes: []graph.NodeID{"blur1"}, Name: "look"}
	rename := graph.Inside{Catalog: cat, Component: "user.look", Edit: graph.RenameControl{From: "radius", To: "size"}}
	for _, tt := range []struct {
		name  string
		edits []graph.Edit
		blur  graph.NodeID
	}{
		{"exposed", []graph.Edit{graph.Expose{Catalog: cat, Node: "blur1", Param: "radius"}}, "blur1"},
		{"nested", []graph.Edit{nest}, "look1/blur1"},
		{"nested and renamed", []graph.Edit{nest, rename}, "look1/blur1"},
		{"unpacked", []graph.Edit{nest, graph.Unpack{Catalog: cat, Node: "look1"}}, "blur1"},
	} {
		doc, err := graph.Batch{Edits: slices.Concat([]graph.Edit{
			graph.AddNode{ID: "blur1", Effect: "filter.blur"},
			set(5),
			graph.SetScene{ID: "scene1"},
			graph.StoreScene{ID: "scene1"},
			graph.SetRecalled{Scene: "scene1", Node: "blur1", Param: "radius"},
			set(9),
		}, tt.edits, []graph.Edit{graph.RecallScene{ID: "scene1"}})}.Apply(graph.New())
		if err != nil {
			t.Fatal(err)
		}
		expanded, _ := doc.Expand(cat)
		if got := expanded.Sampler(cat).Value(tt.blur, "radius", 0).Num; got != 9 {
			t.Errorf("%s: the scene sets the radius to %v", tt.name, got)
		}
	}
}

func TestAComponentThatWouldLoseASceneIsRefused(t *testing.T) {
	cat := graphtest.Catalog()
	doc, err := graph.Batch{Edits: []graph.Edit{
		graph.AddNode{ID: "noise1", Effect: "synth.noise"},
		graph.SetScene{ID: "scene1"},
		graph.StoreScene{ID: "scene1"},
		graph.SetValue{Node: "noise1", Param: "scale", Value: effects.Number(20)},
		graph.SetFormula{Catalog: cat, Node: "noise1", Target: graph.Whole("scale"), Text: "value + noise1.speed"},
	}}.Apply(graph.New())
	if err != nil {
		t.Fatal(err)
	}
	nest := graph.MakeComponent{Catalog: cat, Nodes: []graph.NodeID{"noise1"}}
	if _, err := nest.Apply(doc); err == nil || !strings.Contains(err.Error(), "noise1.scale") {
		t.Errorf("making the component gives the error %v", err)
	}
	omit := graph.SetRecalled{Scene: "scene1", Node: "noise1", Param: "scale"}
	if _, err := (graph.Batch{Edits: []graph.Edit{omit, nest}}).Apply(doc); err != nil {
		t.Errorf("with the parameter left out of the scene: %v", err)
	}
}
