package graph_test

import (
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
	connect := graph.Connect{Catalog: cat, To: "blur1", Port: effects.MainPort, Wire: graph.Wire{From: graph.ControlsID}}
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
