package flat_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
)

// stack returns a document of mixers. Each has a new layer on its main input, and the mixer before it on the other.
func stack(layers int, layerEffect string) *graph.Document {
	doc := graph.New()
	for i := range layers {
		layer := &graph.Node{ID: graph.NodeID(fmt.Sprint("layer", i)), Effect: effects.NewID("test", layerEffect)}
		mix := &graph.Node{ID: graph.NodeID(fmt.Sprint("mix", i)), Effect: effects.NewID("test", "mix")}
		mix.Inputs = map[string]graph.Wire{effects.MainPort: {From: layer.ID}}
		if i > 0 {
			mix.Inputs["tex"] = graph.Wire{From: doc.Output}
		}
		doc.Nodes[layer.ID] = layer
		doc.Nodes[mix.ID] = mix
		doc.Output = mix.ID
	}
	return doc
}

func TestTheInputThatHoldsTheMostPicturesIsDrawnFirst(t *testing.T) {
	for _, tt := range []struct {
		name, effect string
		layers       int
		wantTopFirst bool
	}{
		{"a tall stack is drawn from the bottom", "fill", 20, false},
		{"a short stack keeps its order", "fill", 4, true},
		{"layers that depend on their chain keep their order", "echo", 20, true},
	} {
		t.Run(tt.name, func(t *testing.T) {
			doc := stack(tt.layers, tt.effect)
			g, faults := flat.Lower(doc, catalog(), flat.Options{})
			if g == nil || len(g.Nodes) != len(doc.Nodes) {
				t.Fatalf("the graph is %v: %v", g, faults)
			}
			position := func(path flat.Path) int {
				return slices.IndexFunc(g.Nodes, func(n *flat.Node) bool { return n.Path == path })
			}
			for i, n := range g.Nodes {
				for _, input := range n.Inputs {
					if !input.Delay && position(input.From.Node) >= i {
						t.Errorf("%s comes before its input %s", n.Path, input.From.Node)
					}
				}
			}
			top := flat.Path(fmt.Sprint("layer", tt.layers-1))
			if at := position(top); (at == 0) != tt.wantTopFirst {
				t.Errorf("the top layer is node %d of %d", at, len(g.Nodes))
			}
		})
	}
}
