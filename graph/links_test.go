package graph_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/graphtest"
)

func TestLinkWritesAFormulaThatSuitsTheTarget(t *testing.T) {
	r := newLinkRig(t, "value.lfo", "value.audioLevel")
	r.apply(graph.SetKeyframe{Node: "noise1", Target: graph.Whole("speed"), Key: expr.Keyframe{Value: 3}})
	for _, tt := range []struct {
		from, to string
		add      bool
		want     string
	}{
		{"noise1.scale", "blur1.radius", false, "noise1.scale"},
		{"lfo1.value", "blur1.radius", true, "noise1.scale + lfo1.value * 25"},
		{"lfo1.value", "noise1.scale", false, "mix(1, 100, lfo1.value)"},
		{"lfo1.value", "noise1.ridges", false, "lfo1.value >= 0.5"},
		{"solid1.color", "noise1.type", false, "mix(0, 4, luma(solid1.color))"},
		{"warp1.corners[2]", "warp1.shift[0]", false, "warp1.corners[2]"},
		{"audioLevel1.value", "noise1.speed", false, "value + audioLevel1.value * 5"},
	} {
		r.apply(graph.Link{Catalog: linkCatalog, From: nodeTarget(tt.from), To: nodeTarget(tt.to), Add: tt.add})
		if got := r.text(tt.to); got != tt.want {
			t.Errorf("%s onto %s gives %s, want %s", tt.from, tt.to, got, tt.want)
		}
	}
	r.apply(graph.SetKeyframe{Node: "noise1", Target: graph.Whole("speed"), Key: expr.Keyframe{Value: 4}})
	r.want("noise1.speed", 0, "4")
	for _, to := range []string{"noise1.speed", "blur1.radius"} {
		for _, from := range []string{"audioLevel1.", "lfo1."} {
			r.apply(graph.Unlink{Catalog: linkCatalog, From: nodeTarget(from), To: nodeTarget(to), Seconds: 1})
		}
	}
	r.want("noise1.speed", 0, "4")
	speed := r.text("noise1.speed")
	radius := r.text("blur1.radius")
	if speed != "" || radius != "noise1.scale + 1 * 25" {
		t.Errorf("after unlinking, the formulas are %q and %q", speed, radius)
	}
}

func TestControlEditsKeepLinksRight(t *testing.T) {
	r := newLinkRig(t)
	speed := effects.Param{Name: "speed", Type: effects.TypeFloat}
	speed.UI.EnabledBy = effects.Condition{Op: effects.Truthy, Param: "amount"}
	r.apply(
		graph.SetControl{Control: effects.Param{Name: "amount", Type: effects.TypeFloat}},
		graph.SetControl{Control: speed},
		graph.SetValue{Node: graph.ControlsID, Param: "amount", Value: effects.Number(-3)},
		setFormula("blur1.radius", "controls.amount ^ 2 + seconds"),
		setFormula("noise1.scale", "controls.amount * -2"),
		graph.RenameControl{From: "amount", To: "depth"},
		graph.MoveControl{Name: "speed"},
	)
	r.want("blur1.radius", 1, "10")
	if first := r.doc.Controls[0]; first.UI.EnabledBy.Param != "depth" || r.doc.Controls[1].UI.Label != "depth" {
		t.Errorf("the controls are %v", r.doc.Controls)
	}
	for _, name := range []string{"depth", "speed"} {
		r.apply(graph.DeleteControl{Catalog: linkCatalog, Name: name})
	}
	r.want("blur1.radius", 2, "11")
	r.want("noise1.scale", 2, "6")
	if r.doc.Nodes[graph.ControlsID] != nil || r.doc.Nodes["noise1"].Drivers != nil {
		t.Error("the controls' node or a constant formula remains")
	}
}

// sampleAll describes every linkable value of some nodes at a time, under the IDs that ids maps them to.
func sampleAll(doc *graph.Document, seconds float64, ids map[graph.NodeID]graph.NodeID) string {
	sampler := doc.Sampler(linkCatalog)
	_, sources := graphtest.Linkable(doc)
	for _, at := range sources {
		sampler.Reads(at.Node, at.Param)
	}
	values := map[string]string{}
	for _, at := range sources {
		if id := ids[at.Node]; id != "" {
			values[string(id)+"."+at.Param] = fmt.Sprint(sampler.TargetValue(at, seconds))
		}
	}
	return fmt.Sprint(values)
}

func TestRandomLinksSurviveDeletingAndCopying(t *testing.T) {
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 1))
		doc := graphtest.Linked(r)
		gone := doc.IDs()[r.IntN(len(doc.Nodes))]
		remaining := map[graph.NodeID]graph.NodeID{}
		for id := range doc.Nodes {
			if id != gone {
				remaining[id] = id
			}
		}
		// What remembers its input has a different past once that input is frozen, so this compares the start.
		deleted, err := graph.DeleteNodes{Catalog: linkCatalog, Nodes: []graph.NodeID{gone}}.Apply(doc)
		if err != nil || deleted.Link(linkCatalog).Faults != nil {
			t.Fatalf("seed %d: deleting %s gives %v, %v", seed, gone, err, deleted.Link(linkCatalog).Faults)
		}
		if got, want := sampleAll(deleted, 0, remaining), sampleAll(doc, 0, remaining); got != want {
			t.Errorf("seed %d: deleting %s changes\n%v\nto\n%v", seed, gone, want, got)
		}

		delete(remaining, graph.ControlsID)
		paste := graph.Paste{Fragment: doc.Fragment(slices.Sorted(maps.Keys(remaining)))}
		originals := map[graph.NodeID]graph.NodeID{}
		for from, to := range paste.IDs(doc) {
			originals[to] = from
		}
		pasted, _ := paste.Apply(doc)
		if got, want := sampleAll(pasted, 1.3, originals), sampleAll(doc, 1.3, remaining); got != want {
			t.Errorf("seed %d: the originals have\n%v\nand their copies\n%v", seed, want, got)
		}
		if alone, _ := paste.Apply(graph.New()); alone.Link(linkCatalog).Faults != nil {
			t.Errorf("seed %d: pasting into another document gives %v", seed, alone.Link(linkCatalog).Faults)
		}
	}
}
