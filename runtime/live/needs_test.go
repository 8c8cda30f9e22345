package live_test

import (
	"net"
	"sync/atomic"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/live/livetest"
	"github.com/weft/weft/runtime/plan"
)

// followComponent has a hub follow a document whose only driver is inside a component, as the player would. If late is
// set, the driver is added after the document has been planned.
func followComponent(t *testing.T, hub *live.Hub, driver expr.Expr, late bool) {
	t.Helper()
	cat := graphtest.Catalog()
	imported, faults := dsl.Import("", "search synth, filter\nnoise().blur().write(o0)", cat)
	if imported == nil {
		t.Fatal(faults)
	}
	before, err := graph.MakeComponent{Catalog: cat, Nodes: []graph.NodeID{"blur1"}, Name: "look"}.Apply(imported)
	if err != nil {
		t.Fatal(err)
	}
	drive := graph.SetDriver{Node: "blur1", Target: graph.Whole("radius"), Driver: driver}
	doc, err := graph.Inside{Catalog: cat, Component: "user.look", Edit: drive}.Apply(before)
	if err != nil {
		t.Fatal(err)
	}
	if !late {
		before = doc
	}
	p, faults := new(plan.Planner).Compile(before, cat, plan.Options{})
	if p == nil {
		t.Fatal(faults)
	}
	hub.FollowPlan(p, nil)
	changes, ok := p.Changes(before, doc)
	if !ok {
		t.Fatal("the driver needs a new plan")
	}
	hub.Follow(doc)
	hub.FollowPlan(p, changes)
}

func TestAKnobInsideAComponentOpensMIDI(t *testing.T) {
	for name, late := range map[string]bool{"planned": false, "added later": true} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, graph.Document{}, nil)
			knob := expr.Knob{Channel: 1, Control: 7}
			r.Plug("faders")
			followComponent(t, r.Hub, expr.Full(knob), late)
			r.Send(t, "faders", 0xB0, 7, 127)
			livetest.Await(t, "the knob", func() bool { return r.now().Knobs[knob] == 1 })
		})
	}
}

func TestOSCInsideAComponentIsSuppliedAndAsksForAFrame(t *testing.T) {
	for name, driver := range map[string]expr.Expr{
		"a driver":  expr.Full(expr.Address("/a")),
		"a formula": expr.Formula{Text: `osc("/a")`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var hub atomic.Pointer[live.Hub]
			var drawn atomic.Bool // The hub has asked for a frame in which the value has come.
			hub.Store(live.NewHub(livetest.New().Drivers(), func() {
				if h := hub.Load(); h != nil && h.Inputs(plan.Clock{FPS: 60}).OSC["/a"] == 0.5 {
					drawn.Store(true)
				}
			}))
			r := rig{Hub: hub.Load(), t: t}
			defer r.Close()
			followComponent(t, r.Hub, driver, false)
			r.Set(live.Settings{OSC: true, OSCAddress: "0"})
			status := r.await("OSC", func(s live.Status) bool { return s.OSCListening != "" })
			conn, err := net.Dial("udp", status.OSCListening)
			if err != nil {
				t.Fatal(err)
			}
			defer conn.Close()
			_, _ = conn.Write([]byte("/a\x00\x00,f\x00\x00\x3f\x00\x00\x00"))
			livetest.Await(t, "a frame with the value", drawn.Load)
		})
	}
}
