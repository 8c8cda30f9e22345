package canvas

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/uitest"
)

func TestNoWireOfATidyGraphPassesBehindANode(t *testing.T) {
	detours := 0
	rapid.Check(t, func(t *rapid.T) {
		doc, err := graph.Tidy{Catalog: graphtest.Catalog()}.Apply(graphtest.Document(t))
		if err != nil {
			t.Fatal(err)
		}
		var l graphLayout
		l.update(&ui.State{Doc: doc, Catalog: graphtest.Catalog()})
		for _, w := range l.wires {
			path := w.route()
			if path.count > 1 {
				detours++
			}
			for _, k := range path.pieces() {
				for step := range 101 {
					at := k.at(float32(step) / 100).Round()
					for _, n := range l.nodes {
						if at.In(n.rect.Inset(2)) {
							t.Fatalf("the wire into %v passes behind %s at %v", portName(w.to), n.ID, at)
						}
					}
				}
			}
		}
	})
	if detours == 0 {
		t.Error("no wire needed a detour")
	}
}

// BenchmarkLayout measures the layout that follows a move or a new wire, with 1,000 nodes. In the second case a fifth
// of the nodes also have a wire that must go round others.
func BenchmarkLayout(b *testing.B) {
	for _, detours := range []int{0, 200} {
		b.Run(fmt.Sprint(detours, " detours"), func(b *testing.B) {
			st := &ui.State{Doc: uitest.Chains(20, 50), Catalog: uitest.Catalog()}
			for i := range detours {
				n := st.Doc.Nodes[graph.NodeID(fmt.Sprint("filter", 4*i+10))]
				n.Inputs["tex"] = graph.Wire{From: graph.NodeID(fmt.Sprint("filter", 4*i+1))}
			}
			for b.Loop() {
				new(graphLayout).update(st)
			}
		})
	}
}
