package engine_test

import (
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

func newScheduleRig(t *testing.T) *enginetest.Rig {
	t.Helper()
	archive, err := os.ReadFile("testdata/schedules.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return newRig(t, string(archive))
}

func TestSchedules(t *testing.T) {
	r := newScheduleRig(t)
	for _, tt := range []struct {
		name, chain string
		frame, x, y int
		want        color.NRGBA
	}{
		{"a name repeats and a queue acts where it stands", "staged()", 0, 0, 0, rgb(109, 0, 0)},
		{"an init runs once and before every frame", "staged()", 2, 0, 0, rgb(127, 0, 0)},
		{"the scene picks a frame", "staged(scene: still)", 2, 0, 0, rgb(100, 0, 0)},
		{"inputs are time, size and aspect, beside the merged uniforms", "fed()", 8, 0, 0, rgb(51, 13, 8)},
		{"a parameter and a result of onUpdate write only their own bytes", "fed()", 0, 1, 0, rgb(102, 51, 204)},
		{"a pool alternates, as storage and as vertices", "march()", 2, 3, 0, rgb(255, 0, 0)},
		{"each instance has its own attributes", "march()", 3, 4, 1, rgb(102, 0, 0)},
		{"a parameter gives the instances", "march(shown: 1)", 3, 4, 1, color.NRGBA{}},
		{"which may be none", "march(shown: 0)", 0, 1, 0, color.NRGBA{}},
		{"a pass can state its layouts", "laid()", 0, 5, 5, rgb(0x33, 0x66, 0x99)},
		{"an init that is also performed runs twice, and fills its pool", "twice()", 0, 0, 0, rgb(200, 0, 0)},
	} {
		t.Run(tt.name, func(t *testing.T) {
			for _, unoptimised := range []bool{false, true} {
				r.Options.NoOptimize = unoptimised
				expect(t, r.Play(document(t, r, tt.chain+".write(o0)"), tt.frame), tt.x, tt.y, tt.want)
			}
		})
	}
}

// expectRed checks the red of a frame's corner exactly.
func expectRed(t *testing.T, r *enginetest.Rig, after string, f engine.Frame, want uint8) {
	t.Helper()
	if got := r.Draw(f).Pix[0]; got != want {
		t.Errorf("after %s the total is %d, want %d", after, got, want)
	}
}

func TestInitRunsOnceForALoad(t *testing.T) {
	r := newScheduleRig(t)
	doc := document(t, r, "staged().write(o0)")
	r.Play(doc, 0)
	expectRed(t, r, "a seek", engine.Frame{}, 118)

	still := edit(t, doc, graph.SetValue{Node: "staged1", Param: "scene", Value: effects.Number(1)})
	changes, ok := r.Plan.Changes(doc, still)
	if !ok {
		t.Fatal("choosing a scene takes a new plan")
	}
	expectRed(t, r, "a change to a scene that shares the init", engine.Frame{Changes: changes}, 118)

	r.Load(edit(t, still, graph.SetSize{Width: 9, Height: 4}))
	expectRed(t, r, "a resize", engine.Frame{}, 118)
	r.Load(document(t, r, "staged(scene: still).gain().write(o0)"))
	expectRed(t, r, "a new node", engine.Frame{}, 118)
	r.Load(edit(t, still, graph.SetBypass{Nodes: []graph.NodeID{"staged1"}, Bypass: true}))
	r.Load(still)
	expectRed(t, r, "a bypass", engine.Frame{}, 118)

	if err := r.Engine.Reset(); err != nil {
		t.Fatal(err)
	}
	expectRed(t, r, "a reset", engine.Frame{Snapshot: true}, 100)
	expectRed(t, r, "drawing the first frame again", engine.Frame{Again: true}, 100)
	expectRed(t, r, "going on", engine.Frame{}, 100)
}

func TestInitOutlivesAFailedFrame(t *testing.T) {
	r := newScheduleRig(t)
	working := document(t, r, "staged().add(tex: fed()).gain().write(o0)")
	want := r.Play(working, 0).Pix[0] // After this no pipeline is new, so no pass is submitted alone.
	r.Load(edit(t, working, graph.SetValue{Node: "fed1", Param: "extra", Value: effects.Number(2)}))
	if err := r.Engine.Reset(); err != nil {
		t.Fatal(err)
	}
	if _, err := r.Engine.Draw(engine.Frame{Clock: plan.Clock{FPS: 1}}); err == nil {
		t.Fatal("the frame does not fail")
	}
	r.Load(working)
	expectRed(t, r, "a frame that failed", engine.Frame{}, want)
}

func TestPoolKeepsItsTurn(t *testing.T) {
	r := newScheduleRig(t)
	doc := document(t, r, "march().write(o0)")
	r.Play(doc, 0)
	r.Load(edit(t, doc, graph.SetSize{Width: 8, Height: 4}))
	expect(t, r.Draw(engine.Frame{Snapshot: true}), 2, 0, rgb(255, 0, 0))
	for range 3 {
		expect(t, r.Draw(engine.Frame{Again: true}), 2, 0, rgb(255, 0, 0))
	}
	expect(t, r.Frame(2), 3, 0, rgb(255, 0, 0))

	r.Load(edit(t, doc, graph.SetValue{Node: "march1", Param: "count", Value: effects.Number(3)}))
	expect(t, r.Frame(3), 1, 0, rgb(255, 0, 0)) // a buffer of another size is seeded anew
}

func TestScheduledFrameMakesNothing(t *testing.T) {
	r := newScheduleRig(t)
	r.Play(document(t, r, "march().add(tex: staged()).add(tex: fed()).write(o0)"), 2)
	before := r.Engine.Stats()
	r.Frame(3)
	after := r.Engine.Stats()
	if after.Created != before.Created || after.Uploads != before.Uploads+1 || after.Submits != before.Submits+1 {
		t.Errorf("a frame went from %+v to %+v; want no object, one upload and one submit", before, after)
	}
}

func TestScheduleFaults(t *testing.T) {
	r := newScheduleRig(t)
	r.Load(document(t, r, "fed(extra: 2).write(o0)"))
	_, err := r.Engine.Draw(engine.Frame{Clock: plan.Clock{FPS: 1}})
	if err == nil || !strings.Contains(err.Error(), "16 bytes to write, and there is room for 12") {
		t.Errorf("too long a result of onUpdate gives %v", err)
	}
	huge := document(t, r, "march(count: 100000000).write(o0)")
	_, findings := new(plan.Planner).Compile(huge, r.Catalog, plan.Options{})
	text := findings.Error()
	if !strings.Contains(text, "the limit is 1073741824") || !strings.Contains(text, "the limit is 65535") {
		t.Errorf("too large a count gives %v", findings)
	}
}
