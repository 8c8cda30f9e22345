package graph_test

import (
	"slices"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

func TestPruningDropsWhatIsHeldForLostParameters(t *testing.T) {
	kept := graph.Component("shift", 1)
	drive := func(target graph.Target, signal expr.Modulator) graph.Edit {
		return graph.SetDriver{Node: "warp1", Target: target, Driver: expr.Full(signal)}
	}
	doc := applyAll(t, program(t, "noise().warp().write(o0)"),
		graph.SetValue{Node: "warp1", Param: "lost", Value: effects.Text("private")},
		drive(kept, expr.Oscillator{Speed: 1}),
		drive(graph.Whole("lost"), expr.Address("/private")),
		drive(graph.Component("shift", 2), expr.Bass))
	pruned, err := doc.Pruned(cat)
	if err != nil {
		t.Fatal(err)
	}
	warp := pruned.Nodes["warp1"]
	if warp.Values["lost"].IsSet() || !slices.Equal(warp.Targets(), []graph.Target{kept}) {
		t.Errorf("the pruned node has the values %v and the drivers %v", warp.Values, warp.Drivers)
	}
	if got := doc.Nodes["warp1"].Targets(); len(got) != 3 {
		t.Errorf("the original now has drivers for %v", got)
	}
}
