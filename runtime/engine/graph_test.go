package engine_test

import (
	"image"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/runtime/plan"
)

func TestANodeDrawsAtItsOwnSize(t *testing.T) {
	r := newRig(t, "")
	doc := document(t, r, "fill(color: [0, 0, 0, 1]).add(tex: ramp()).write(o0)")
	for mode := range r.Modes() {
		g, _ := flat.Lower(doc, r.Catalog, flat.Options{})
		for _, n := range g.Nodes {
			if n.Path == "ramp1" {
				n.Size = image.Pt(2, 2)
			}
		}
		r.Plan, _ = new(plan.Planner).CompileGraph(g, r.Options)
		if _, err := r.Engine.Load(r.Plan); err != nil {
			t.Fatal(mode, err)
		}
		picture := r.Frame(0)
		expect(t, picture, side/2-1, side/2-1, rgb(0, 0, 0))
		expect(t, picture, side/2, side/2-1, rgb(255, 0, 0))
		expect(t, picture, side/2, side/2, rgb(255, 255, 0))
	}
}

func TestIdleStateBelongsToANodeWithASlashInItsID(t *testing.T) {
	r := newRig(t, "")
	doc := graph.New()
	doc.Output = "left/right"
	doc.Nodes["left/right"] = &graph.Node{ID: "left/right", Effect: effects.NewID("user", "counter")}
	doc.Width = side
	doc.Height = side
	r.Play(doc, 2)
	r.Load(edit(t, doc, graph.SetBypass{Nodes: []graph.NodeID{"left/right"}, Bypass: true}))
	r.Load(doc)
	expect(t, r.Frame(3), 0, 0, rgb(4, 0, 0))

	// The state of a deleted node is released, even if an idle node has the first part of its ID.
	other := *doc
	other.Nodes = map[graph.NodeID]*graph.Node{"left": {ID: "left", Effect: graph.Relay}}
	other.Output = "left"
	r.Load(&other)
	r.Load(doc)
	expect(t, r.Frame(4), 0, 0, rgb(1, 0, 0))
}
