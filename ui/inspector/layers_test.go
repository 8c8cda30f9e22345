package inspector

import (
	"testing"

	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// openLayers shows the node "a", which has the layers "one", "two" and "three".
func openLayers(t *testing.T) fixture {
	layers := &effects.Definition{ID: effects.LayersID, Interface: &effects.Interface{
		Inputs:  []effects.Port{{Name: effects.MainPort}},
		Outputs: []effects.Port{{}},
	}}
	doc := graph.New()
	doc.Nodes["a"] = &graph.Node{ID: "a", Effect: layers.ID, Inputs: map[string]graph.Wire{}}
	for i, id := range []graph.NodeID{"one", "two", "three"} {
		doc.Nodes[id] = &graph.Node{ID: id, Effect: "user.source"}
		doc.Nodes["a"].Inputs[effects.LayerPicture.Of(i+1)] = graph.Wire{From: id}
	}
	f := openDocument(t, doc, effects.NewCatalog([]*effects.Definition{layers, {ID: "user.source"}}, nil))
	f.show("a")
	return f
}

func TestDraggingALayerReordersIt(t *testing.T) {
	f := openLayers(t)
	f.enter("opacity3", "0.25")
	f.Drag(f.Find("layer 3"), f.Find("layer 1"), pointer.ButtonPrimary)
	f.Driver.Frame()
	f.want("opacity1", effects.Number(0.25))
	for layer, want := range []graph.NodeID{"three", "one", "two"} {
		if got := f.Doc.Nodes["a"].Inputs[effects.LayerPicture.Of(layer+1)].From; got != want {
			t.Errorf("layer %d is %s, want %s", layer+1, got, want)
		}
	}
	if _, open := f.Lookup("opacity1"); !open {
		t.Error("the layer that was moved is not the open one")
	}
}

func TestAFilterHasASectionForItsMask(t *testing.T) {
	f := openLayers(t)
	f.Click(f.Find("layer 1"))
	f.Click(f.Find(effects.MaskCategory))
	f.enter(effects.MixParam, "0.5")
	f.want(effects.MixParam, effects.Number(0.5))
	if _, shown := f.Lookup(effects.MaskInvertParam); shown {
		t.Error("a mask that is not wired can be inverted")
	}
}

func TestADragEndsWhenItsLayerIsGone(t *testing.T) {
	f := openLayers(t)
	f.Press(f.Find("layer 3"), pointer.ButtonPrimary)
	f.Move(f.Find("layer 1"))
	for range 3 {
		f.Edit(graph.DeleteLayer{Node: "a", Layer: 1})
	}
	emptied := f.Doc
	f.Settle()
	f.Release()
	if f.Doc != emptied {
		t.Error("the release has changed the document")
	}
}
