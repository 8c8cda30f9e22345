package graph_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/graphtest"
)

func checkApart(t rapid.TB, doc *graph.Document) {
	t.Helper()
	for _, a := range doc.Nodes {
		for _, b := range doc.Nodes {
			if dx, dy := a.Pos.X-b.Pos.X, a.Pos.Y-b.Pos.Y; a != b && max(dx, -dx) < 168 && max(dy, -dy) < 150 {
				t.Fatalf("%s at %v covers %s at %v", a.ID, a.Pos, b.ID, b.Pos)
			}
		}
	}
}

func TestTidyRunsLeftToRightWithoutOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tidy := graph.Tidy{Catalog: cat}
		doc, err := tidy.Apply(graphtest.Document(t))
		if err != nil {
			t.Fatal(err)
		}
		checkApart(t, doc)
		for _, n := range doc.Nodes {
			for _, w := range n.Inputs {
				if !w.Delay && doc.Nodes[w.From].Pos.X >= n.Pos.X {
					t.Fatalf("%s is not left of %s", w.From, n.ID)
				}
			}
		}
		if again, _ := tidy.Apply(doc); again != doc {
			t.Fatal("tidying twice moved something")
		}
	})
}

func TestTidyKeepsAChainOnOneRow(t *testing.T) {
	n := program(t, "noise().blur().blend(tex: solid()).write(o0)").Nodes
	if n["noise1"].Pos.Y != 0 || n["blend1"].Pos.Y != 0 || n["solid1"].Pos.X != n["blur1"].Pos.X {
		t.Errorf("noise %v, blur %v, blend %v, solid %v",
			n["noise1"].Pos, n["blur1"].Pos, n["blend1"].Pos, n["solid1"].Pos)
	}
}

func TestNodesWithNoPositionCoverNoOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tidy, _ := graph.Tidy{Catalog: cat}.Apply(graphtest.Document(t))
		lost := map[graph.NodeID]graph.Point{}
		for _, id := range tidy.IDs() {
			if rapid.Bool().Draw(t, "lost") {
				lost[id] = graph.Point{}
			}
		}
		piled, _ := graph.MoveNodes{To: lost}.Apply(tidy)
		placed := piled.PlaceNodes(slices.Collect(maps.Keys(lost)))
		checkApart(t, placed)
		for id, n := range tidy.Nodes {
			if _, moved := lost[id]; !moved && placed.Nodes[id].Pos != n.Pos {
				t.Fatalf("%s had a position, and was moved", id)
			}
		}
	})
}
