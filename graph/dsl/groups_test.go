package dsl_test

import (
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/graphtest"
)

func TestAGroupThatEndsInAValueNodeIsClosed(t *testing.T) {
	cat := graphtest.LinkCatalog()
	doc, err := graph.Batch{Edits: []graph.Edit{
		graph.AddNode{ID: "noise1", Effect: "synth.noise"},
		graph.AddNode{ID: "pictureSample1", Effect: "value.pictureSample"},
		graph.Connect{Catalog: cat, To: "pictureSample1", Port: effects.MainPort, Wire: graph.Wire{From: "noise1"}},
		graph.GroupNodes{Nodes: []graph.NodeID{"pictureSample1"}, Name: "Probe"},
	}}.Apply(graph.New())
	if err != nil {
		t.Fatal(err)
	}
	text, _ := dsl.Export(doc, cat)
	back, faults := dsl.Import("", text, cat)
	if back == nil || graphtest.Meaning(back, cat) != graphtest.Meaning(doc, cat) {
		t.Errorf("the program does not give the document back: %v\n%s", faults, text)
	}
}
