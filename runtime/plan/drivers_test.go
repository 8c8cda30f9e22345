package plan_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/runtime/plan"
)

func TestEachNumberOfAVectorTakesADriver(t *testing.T) {
	cat := graphtest.Catalog()
	const program = `search synth
solid(color: [0.25, 0.5, 0.75]) //weft: @set("color[0]": osc(type: saw))
.write(o0)
render(o0)`
	doc, faults := dsl.Import("", program, cat)
	if _, misfits := store.Reconcile(doc, cat); len(faults)+len(misfits) > 0 {
		t.Fatal(faults, misfits)
	}
	text, notes := dsl.Export(doc, cat)
	again, _ := dsl.Import("", text, cat)
	isSame := graphtest.Meaning(again, cat) == graphtest.Meaning(doc, cat)
	if !isSame || !strings.Contains(fmt.Sprint(notes), "cannot move color[0]") {
		t.Errorf("the export is\n%s\n%s", text, notes)
	}

	p, faults := compile(doc, cat, plan.Options{})
	if p == nil {
		t.Fatal(faults)
	}
	values := plan.NewValues(p)
	color, _ := p.Set(doc.Nodes["solid1"], "color")
	want := func(frame int, rgb ...float64) {
		t.Helper()
		values.Advance(plan.Clock{Frame: frame, FPS: 1})
		if !slices.Equal(values.Get(color.Slot).Vec, rgb) {
			t.Errorf("at %d s the colour is %v, want %v", frame, values.Get(color.Slot).Vec, rgb)
		}
	}
	want(0, 0, 0.5, 0.75)
	want(5, 0.5, 0.5, 0.75)

	next, _ := graph.Batch{Edits: []graph.Edit{
		graph.SetDriver{Node: "solid1", Target: graph.Component("color", 0)},
		graph.SetKeyframe{Node: "solid1", Target: graph.Component("color", 2), Key: expr.Keyframe{Value: 1}},
		graph.SetDriver{Node: "solid1", Target: graph.Component("color", 1), Driver: expr.Full(expr.Knob{Channel: 1})},
		graph.SetKeyframe{Node: "solid1", Target: graph.Component("color", 7)},
	}}.Apply(doc)
	changes, ok := p.Changes(doc, next)
	if _, misfits := store.Reconcile(next, cat); !ok || len(misfits) != 1 {
		t.Fatalf("no new plan: %v; reported: %v", ok, misfits)
	}
	values.Apply(changes)
	want(5, 0.25, 0.5, 1)
}
