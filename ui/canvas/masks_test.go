package canvas

import (
	"slices"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

func TestAFiltersMaskTakesAWire(t *testing.T) {
	f := open(t)
	f.wire("source1 output", "filter2 _mask")
	f.wantSource("filter2", effects.MaskPort, "source1")
	f.wire("filter2 _mask", "filter1 _mask")
	f.wantSource("filter2", effects.MaskPort, "")
	f.wantSource("filter1", effects.MaskPort, "source1")
	if _, ok := f.Lookup("source1 _mask"); ok {
		t.Error("a generator has a mask")
	}
}

func TestTheSparePortAddsALayer(t *testing.T) {
	f := open(t, graph.AddNode{ID: "layers1", Effect: effects.LayersID, Pos: graph.Point{X: 700, Y: 100}})
	layers := &effects.Definition{ID: effects.LayersID, Interface: &effects.Interface{
		Inputs:  []effects.Port{{Name: effects.MainPort}},
		Outputs: []effects.Port{{}},
	}}
	f.Catalog = effects.NewCatalog(append(slices.Clone(f.Catalog.All()), layers), nil)
	f.Settle()
	f.wire("filter1 output", "layers1 layer1")
	f.wire("filter2 output", "layers1 layer2")
	f.wantSource("layers1", "layer1", "filter1")
	f.wantSource("layers1", "layer2", "filter2")
	f.Find("layers1 layer3")
}
