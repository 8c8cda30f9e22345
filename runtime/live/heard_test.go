package live_test

import (
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/live/livetest"
)

func TestAKnobUnderAFormulaIsNotTheParametersValue(t *testing.T) {
	knob := expr.Full(expr.Knob{Channel: 1, Control: 7})
	r := newRig(t, graph.Document{}, knob)
	r.Plug("knobs")
	r.Send(t, "knobs", 0xb0, 7, 64)
	livetest.Await(t, "the knob", func() bool { return r.Heard(knob) })
	if r.Heard(expr.Formula{Text: "value * 2", Over: knob}) {
		t.Error("the result of the formula would be stored as the knob's position")
	}
}
