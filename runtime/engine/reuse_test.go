package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

// drawPaused draws a held frame with reuse. It returns how many passes that took, and how many objects it made.
func drawPaused(r *enginetest.Rig, f engine.Frame) (passes, created int) {
	const view = 1
	f.Reuse = true
	f.Again = true
	before := r.Engine.Stats()
	r.Draw(f)
	after := r.Engine.Stats()
	return after.Passes - before.Passes - view, after.Created - before.Created
}

func TestADragDrawsOnlyWhatFollowsTheNode(t *testing.T) {
	for _, source := range []string{"clock()", "counter()"} {
		r := newRig(t, "")
		doc := document(t, r, source+".swap().gain().gain().write(o0)")
		r.Load(doc)
		drawPaused(r, engine.Frame{})
		var passes, created int
		for step := range 4 {
			amount := effects.Number(float64(step) / 8)
			next := edit(t, doc, graph.SetValue{Node: "gain1", Param: "amount", Value: amount})
			changes, _ := r.Plan.Changes(doc, next)
			doc = next
			passes, created = drawPaused(r, engine.Frame{Changes: changes})
		}
		want := 2
		if r.Plan.Stateful {
			want++ // A pass that keeps state runs in every frame.
		}
		if passes != want || created != 0 {
			t.Errorf("after %s, a step ran %d passes and made %d objects, want %d and 0", source, passes, created, want)
		}
	}
}

func TestAFrameSaysWhetherMostPassesAreUnchanged(t *testing.T) {
	r := newRig(t, "")
	doc := document(t, r, "ramp().gain().gain().gain().write(o0)")
	for node, want := range map[graph.NodeID]bool{"gain1": false, "gain3": true} {
		r.Load(doc)
		drawPaused(r, engine.Frame{})
		next := edit(t, doc, graph.SetValue{Node: node, Param: "amount", Value: effects.Number(0)})
		changes, _ := r.Plan.Changes(doc, next)
		f := engine.Frame{Clock: plan.Clock{FPS: enginetest.FPS}, Changes: changes, Reuse: true}
		result, err := r.Engine.Draw(f)
		if err != nil || result.Unchanged != want {
			t.Errorf("after a change of %s, Unchanged is %v; error %v", node, result.Unchanged, err)
		}
	}
}

func TestADeletionDrawsLittleOfALargeGraph(t *testing.T) {
	chain := "ramp()" + strings.Repeat(".gain(amount: 0.9)", 8)
	stack := chain + ".write(o0)\n" + strings.Repeat(chain+".add(tex: read(o0)).write(o0)\n", 19)
	long := "ramp()" + strings.Repeat(".gain()", 200) + ".write(o0)"
	const pictureBytes = side * side * 8
	for _, tt := range []struct {
		name, program string
		victim        graph.NodeID
		budget        int64
		most          int
	}{
		{"the start of a stack", stack, "gain2", 0, 8 + 19},
		{"the end of a chain", long, "gain190", 0, 10 + 16},
		{"the same with room for eight results", long, "gain190", 8 * pictureBytes, 10 + 50},
	} {
		t.Run(tt.name, func(t *testing.T) {
			cat := enginetest.Catalog(t, enginetest.Library(t, ""))
			r := enginetest.New(t, cat, engine.Options{ResultBudget: tt.budget})
			doc := document(t, r, tt.program)
			r.Load(doc)
			r.Frame(0)
			before := r.Engine.Stats().TextureBytes
			drawPaused(r, engine.Frame{})
			r.Load(edit(t, doc, graph.DeleteNodes{Nodes: []graph.NodeID{tt.victim}}))
			if passes, _ := drawPaused(r, engine.Frame{}); passes > tt.most {
				t.Errorf("it took %d passes, want at most %d", passes, tt.most)
			}
			if kept := r.Engine.Stats().TextureBytes - before; tt.budget > 0 && kept > tt.budget {
				t.Errorf("the results take %d bytes, and the budget is %d", kept, tt.budget)
			}
		})
	}
}

func TestAPassThatIsLeftOutKeepsItsTime(t *testing.T) {
	r := newRig(t, "")
	r.Load(document(t, r, "ramp().gain().gain().write(o0)"))
	for range 3 {
		drawPaused(r, engine.Frame{})
	}
	for _, wantPasses := range []int{3, 0} { // The first frame that is timed has to run them.
		before := r.Engine.Stats().Passes
		f := engine.Frame{Clock: plan.Clock{FPS: enginetest.FPS}, Reuse: true, Again: true, Profile: true}
		result, err := r.Engine.Draw(f)
		if err != nil || len(result.Times) != 3 || slices.Contains(result.Times, 0) {
			t.Fatal(result.Times, err)
		}
		if passes := r.Engine.Stats().Passes - before; passes != wantPasses {
			t.Errorf("the frame ran %d passes, want %d", passes, wantPasses)
		}
	}
}
