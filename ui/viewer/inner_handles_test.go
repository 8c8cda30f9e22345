package viewer

import (
	"image"
	"math"
	"testing"

	"gioui.org/io/pointer"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
)

func TestAUseShowsTheHandlesOfExposedParameters(t *testing.T) {
	v := newViewerTest(t)
	apply := func(edits ...graph.Edit) {
		v.Edit(graph.Batch{Edits: edits})
		v.Catalog = v.Doc.Catalog(v.Catalog)
		v.Do(ui.Select{Nodes: []graph.NodeID{"look1"}})
		v.Settle()
	}
	expose := func(param, name string) graph.Edit {
		edit := graph.Expose{Catalog: v.Catalog, Node: "spot1", Param: param, Name: name}
		return graph.Inside{Catalog: v.Catalog, Component: "user.look", Edit: edit}
	}
	apply(graph.MakeComponent{Catalog: v.Catalog, Nodes: []graph.NodeID{"spot1"}, Name: "look"}, expose("x", "across"))
	if _, shown := v.Lookup("Handle Position"); shown {
		t.Error("a handle is shown although only one of its parameters is exposed")
	}

	apply(expose("y", "up"))
	from := v.Find("Handle Position")
	to := from.Add(image.Pt(30, -50))
	v.Drag(from, to, pointer.ButtonPrimary)
	values := v.Doc.Nodes["look1"].Values
	if math.Abs(values["across"].Num-0.5) > 1e-3 || math.Abs(values["up"].Num+0.3) > 1e-3 {
		t.Errorf("the use has %v, want 0.5 and -0.3", values)
	}
	if got := v.Find("Handle Position"); got != to {
		t.Errorf("the handle is at %v, want %v", got, to)
	}
}

func TestAHandleMovesTheControlsThatItFollows(t *testing.T) {
	v := newViewerTest(t)
	for param, name := range map[string]string{"x": "across", "y": "up"} {
		v.Edit(graph.Expose{Catalog: v.Catalog, Node: "spot1", Param: param, Name: name})
		v.Catalog = v.Doc.Catalog(v.Catalog)
	}
	v.Do(ui.Select{Nodes: []graph.NodeID{"spot1"}})
	v.Settle()
	from := v.Find("Handle Position")
	to := from.Add(image.Pt(30, -50))
	v.Drag(from, to, pointer.ButtonPrimary)
	values := v.Doc.Nodes[graph.ControlsID].Values
	if math.Abs(values["across"].Num-0.5) > 1e-3 || math.Abs(values["up"].Num+0.3) > 1e-3 {
		t.Errorf("the controls have %v, want 0.5 and -0.3", values)
	}
	if got := v.Find("Handle Position"); got != to {
		t.Errorf("the handle is at %v, want %v", got, to)
	}
}
