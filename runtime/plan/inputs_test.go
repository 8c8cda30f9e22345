package plan_test

import (
	"math"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/plan"
)

func TestDriversFollowInputs(t *testing.T) {
	in := plan.Inputs{
		Notes: []plan.Note{{Channel: 2, Key: 50, Velocity: 90}, {Channel: 1, Key: 10, Down: true}, {Channel: 1, Key: 60, Velocity: 100, Down: true, Age: 0.25}},
		Sound: plan.Sound{Bands: [4]float64{graph.HighBand: 1}}, Knobs: map[plan.Knob]float64{{Channel: 1, Control: 7}: 1}, OSC: map[string]float64{"/a": 0},
	}
	note := func(channel, mode int) graph.Driver {
		return graph.Driver{Source: graph.MIDI, Channel: channel, Mode: mode, Max: 1, Sensitivity: 2}
	}
	for d, want := range map[graph.Driver]float64{
		note(1, graph.NoteChange): 60, note(1, graph.GateNote): 60, note(1, graph.GateVelocity): 100, note(1, graph.TriggerNote): 30, note(1, graph.Velocity): 50,
		note(2, graph.NoteChange): 50, note(2, graph.GateNote): 0, note(2, graph.Velocity): 0, note(3, graph.NoteChange): 0,
		{Source: graph.Audio, Mode: graph.HighBand, Max: 0.5}: 63.5,
		{Source: graph.Knob, Channel: 1, Control: 7, Max: 1}:  127,
		{Source: graph.Knob, Channel: 2, Control: 7, Max: 1}:  5,
		{Source: graph.OSC, Address: "/a", Min: 1}:            127,
		{Source: graph.OSC, Address: "/b", Min: 1}:            5,
	} {
		values := plan.NewValues(&plan.Plan{Loop: 1, Slots: []plan.Slot{{}, {Kind: plan.ParamSlot, Value: effects.Number(5), Driver: d, Hi: 127}}})
		values.Advance(plan.Clock{FPS: 1})
		values.Hear(in)
		if values.Advance(plan.Clock{FPS: 1}); math.Abs(values.Get(1).Num-want) > 1e-9 {
			t.Errorf("%+v gives %v, want %v", d, values.Get(1).Num, want)
		}
	}
}
