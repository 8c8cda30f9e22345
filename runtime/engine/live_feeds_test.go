package engine_test

import (
	"context"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
)

// After a crash, the player presses the switches that the last frame has named.
func TestACameraInsideAComponentIsNamedByItsID(t *testing.T) {
	system := media.FindCameras
	t.Cleanup(func() { media.FindCameras = system })
	media.FindCameras = func(ctx context.Context) ([]media.CameraDevice, error) {
		<-ctx.Done() // The camera stays on its way to its first frame.
		return nil, ctx.Err()
	}
	r := newRig(t, "")
	doc := enginetest.Import(t, r.Catalog, "search synth\ncamera().write(o0)", side, side)
	doc = edit(t, doc, graph.MakeComponent{Catalog: r.Catalog, Nodes: []graph.NodeID{"camera1"}, Name: "look"})
	r.Load(doc)
	id := graph.PathID([]graph.NodeID{doc.Output}, "camera1")
	press, _ := r.Plan.Set(&graph.Node{ID: id, Values: map[string]effects.Value{"power": effects.Bool(true)}}, "power")
	result, err := r.Engine.Draw(engine.Frame{Clock: plan.Clock{FPS: 1}, Changes: []plan.Change{press}})
	if err != nil || result.SwitchedOn[id] != "power" {
		t.Errorf("the switches that are on are %v, and the error is %v; want that of %s", result.SwitchedOn, err, id)
	}
}
