package engine_test

import (
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/plan"
)

func TestStateSurvivesUnrelatedEdits(t *testing.T) {
	r := newRig(t, "")
	r.Play(document(t, r, "counter().write(o0)"), 4)
	r.Load(document(t, r, "counter().gain().add(tex: variant(level: 0)).write(o0)"))
	expect(t, r.Frame(5), 0, 0, rgb(6, 0, 0))
	if err := r.Engine.Reset(); err != nil {
		t.Fatal(err)
	}
	expect(t, r.Frame(6), 0, 0, rgb(1, 0, 0))
}

func TestStateFollowsANodeIntoAComponentAndOut(t *testing.T) {
	r := newRig(t, "")
	doc := document(t, r, "counter().write(o0)")
	r.Play(doc, 4)
	doc = edit(t, doc, graph.MakeComponent{Catalog: r.Catalog, Nodes: []graph.NodeID{"counter1"}})
	r.Load(doc)
	expect(t, r.Frame(5), 0, 0, rgb(6, 0, 0))
	r.Load(edit(t, doc, graph.Unpack{Catalog: r.Catalog, Node: doc.Output}))
	expect(t, r.Frame(6), 0, 0, rgb(7, 0, 0))
}

func TestStateIsKeptWhileItsNodeIsIdle(t *testing.T) {
	r := newRig(t, "")
	doc := document(t, r, "fill(color: [0, 0, 0, 1]).add(tex: counter()).write(o0)")
	r.Play(doc, 4)
	for i, bypassed := range []graph.NodeID{"counter1", "add1"} {
		idle := edit(t, doc, graph.SetBypass{Nodes: []graph.NodeID{bypassed}, Bypass: true})
		for range 2 {
			r.Load(idle)
			expect(t, r.Frame(5), 0, 0, rgb(0, 0, 0))
		}
		r.Load(doc)
		expect(t, r.Frame(6), 0, 0, rgb(uint8(6+i), 0, 0))
	}
	r.Load(edit(t, doc, graph.SetBypass{Nodes: []graph.NodeID{"add1"}, Bypass: true}))
	whileIdle := r.Engine.Stats().Textures
	r.Load(document(t, r, "fill().write(o0)"))
	if now := r.Engine.Stats().Textures; now >= whileIdle {
		t.Errorf("deleting an idle node left all %d textures", whileIdle)
	}
	r.Load(doc)
	expect(t, r.Frame(7), 0, 0, rgb(1, 0, 0))
}

func TestHeldFrameIsDrawnAgainWithoutAdvancing(t *testing.T) {
	r := newRig(t, "")
	doc := document(t, r, "counter().add(tex: read(o0)).write(o0)") // 1, 3, 6, 10, ...
	r.Play(doc, 1)
	at := func(frame int) plan.Clock { return plan.Clock{Frame: frame} }
	expect(t, r.Draw(engine.Frame{Clock: at(2), Snapshot: true}), 0, 0, rgb(6, 0, 0))
	for range 3 {
		expect(t, r.Draw(engine.Frame{Clock: at(2), Again: true}), 0, 0, rgb(6, 0, 0))
		r.Load(doc)
	}
	held := r.Engine.Stats().Textures
	expect(t, r.Frame(3), 0, 0, rgb(10, 0, 0))
	if now := r.Engine.Stats().Textures; now >= held {
		t.Errorf("playing on kept all %d textures of the held frame", held)
	}
}
