package expr_test

import (
	"bytes"
	"encoding/gob"
	"math"
	"testing"

	"github.com/weft/weft/graph/expr"
)

func TestKeyframesEaseAndCloseTheLoop(t *testing.T) {
	eased := map[expr.Easing]float64{expr.Linear: 4, expr.Smooth: 2.5, expr.EaseIn: 1, expr.EaseOut: 7, expr.Hold: 0}
	for easing, want := range eased {
		keys := expr.NewKeyframes(
			expr.Keyframe{At: 0.75, Value: 16, Easing: expr.Linear}, expr.Keyframe{At: 0.25, Easing: easing})
		for at, want := range map[float64]float64{0: 8, 0.125: 4, 0.25: 0, 0.375: want, 0.75: 16, 0.875: 12, 1: 8} {
			if got := keys.Value(at); got != want {
				t.Errorf("%s at %v gives %v, want %v", expr.EasingNames[easing], at, got, want)
			}
		}
	}
	for _, keys := range []expr.Keyframes{
		expr.NewKeyframes(expr.Keyframe{At: 0.5, Value: 3}),
		expr.NewKeyframes(expr.Keyframe{Value: 3}, expr.Keyframe{At: 1, Value: 3}),
		expr.NewKeyframes(expr.Keyframe{Value: 9}).With(expr.Keyframe{Value: 3}),
	} {
		if keys.Value(0) != 3 || keys.Value(0.5) != 3 || keys.Value(1) != 3 {
			t.Errorf("%v is not 3 throughout", keys)
		}
	}
}

// none stands for an expression that gives no value.
const none = -1

func TestCompiledValuesInAndAcrossProcesses(t *testing.T) {
	frame := expr.Frame{Loop: 0.25, Inputs: expr.Inputs{
		Notes: []expr.Note{
			{Channel: 2, Key: 50, Velocity: 90},
			{Channel: 1, Key: 10, Down: true},
			{Channel: 1, Key: 60, Velocity: 100, Down: true, Age: 0.25},
		},
		Sound: expr.Sound{Bands: [4]float64{expr.Treble: 1}},
		Knobs: map[expr.Knob]float64{{Channel: 1, Control: 7}: 0.25},
		OSC:   map[string]float64{"/a": 0},
	}}
	note := func(channel int, mode expr.NoteMode) expr.Expr {
		return expr.Full(expr.Notes{Channel: channel, Mode: mode, Sensitivity: 2})
	}
	ramp := expr.NewKeyframes(expr.Keyframe{Easing: expr.Linear}, expr.Keyframe{At: 1, Value: 7})
	for _, tt := range []struct {
		driver             expr.Expr
		wantFloat, wantInt float64
	}{
		{note(1, expr.NoteChange), 60, 60},
		{note(1, expr.GateNote), 60, 60},
		{note(1, expr.GateVelocity), 100, 100},
		{note(1, expr.TriggerNote), 30, 30},
		{note(1, expr.Velocity), 50, 50},
		{note(2, expr.NoteChange), 50, 50},
		{note(2, expr.GateNote), 0, 0},
		{note(2, expr.Velocity), 0, 0},
		{note(3, expr.NoteChange), 0, 0},
		{expr.Mapping{Modulator: expr.Treble, Max: 0.5}, 63.5, 63.5},
		{expr.Full(expr.Bass), 0, 0},
		{expr.Full(expr.Oscillator{Shape: expr.Saw, Speed: 1}), 31.75, 31.75},
		{expr.Full(expr.Knob{Channel: 1, Control: 7}), 31.75, 32},
		{expr.Full(expr.Knob{Channel: 2, Control: 7}), none, none},
		{expr.Mapping{Modulator: expr.Address("/a"), Min: 0.25}, 31.75, 32},
		{expr.Full(expr.Address("/b")), none, none},
		{ramp, 1.75, 2},
	} {
		for whole, want := range map[bool]float64{false: tt.wantFloat, true: tt.wantInt} {
			term := expr.Compile(tt.driver, expr.Range{Hi: 127, Whole: whole})
			var wire bytes.Buffer
			var received expr.Term
			if err := gob.NewEncoder(&wire).Encode(&term); err != nil {
				t.Fatal(err)
			}
			if err := gob.NewDecoder(&wire).Decode(&received); err != nil {
				t.Fatal(err)
			}
			got, ok := received.Eval(&frame)
			if !ok {
				got = none
			}
			if received != term || math.Abs(got-want) > 1e-9 {
				t.Errorf("%#v gives %v (whole: %v), want %v", tt.driver, got, whole, want)
			}
		}
	}
}
