package plan_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/runtime/plan"
)

// anonymous describes all that a document's plan does, with nodes named by their places in it.
func anonymous(t *rapid.T, planner *plan.Planner, doc *graph.Document) string {
	p, findings := planner.Compile(doc, graphtest.Catalog(), plan.Options{})
	if p == nil {
		t.Fatal(findings)
		return ""
	}
	places := map[flat.Path]flat.Path{}
	for i := range p.Nodes {
		n := &p.Nodes[i]
		places[n.Path] = flat.PathOf(graph.NodeID(fmt.Sprint(n.Effect, "#", i)))
		n.Path = places[n.Path]
	}
	for i := range p.Textures {
		key := &p.Textures[i].Key
		key.Node = places[key.Node]
	}
	values := plan.NewValues(p)
	values.Advance(plan.Clock{Frame: 7, FPS: 3})
	return fmt.Sprintf("%s%d findings\n%x", p, len(findings), values.Bytes())
}

func TestDocumentToDSLToDocumentKeepsThePlan(t *testing.T) {
	var planner plan.Planner
	rapid.Check(t, func(t *rapid.T) {
		doc := graphtest.Document(t)
		text, _ := dsl.Export(doc, graphtest.Catalog())
		back, findings := dsl.Import("exported.dsl", text, graphtest.Catalog())
		if back == nil {
			t.Fatalf("%v\n%s", findings, text)
		}
		if diff := cmp.Diff(anonymous(t, &planner, doc), anonymous(t, &planner, back)); diff != "" {
			t.Fatalf("plan (-before +after):\n%s\n%s", diff, text)
		}
	})
}
