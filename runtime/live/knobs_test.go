package live_test

import (
	"math"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

func TestKnobModes(t *testing.T) {
	const (
		stored = 64.0 / 127
		idle   = -1 // The knob leaves its parameter alone.
	)
	for _, tt := range []struct {
		name  string
		knob  expr.Knob
		bytes []byte
		want  float64
	}{
		{"a position", expr.Knob{}, []byte{7, 10}, 10.0 / 127},
		{"14 bits", expr.Knob{Mode: expr.Fine}, []byte{7, 3, 39, 5}, 389.0 / expr.MaxFine},
		{"only the low bits", expr.Knob{Mode: expr.Fine}, []byte{7, 3, 39, 5, 39, 6}, 390.0 / expr.MaxFine},
		{"between the halves", expr.Knob{Mode: expr.Fine}, []byte{7, 3, 39, 0, 7, 2}, 383.0 / expr.MaxFine},
		{"two's complement", expr.Knob{Mode: expr.TwosComplement}, []byte{7, 1, 7, 125}, 62.0 / 127},
		{"binary offset", expr.Knob{Mode: expr.BinaryOffset}, []byte{7, 65, 7, 61}, 62.0 / 127},
		{"a sign bit", expr.Knob{Mode: expr.SignBit}, []byte{7, 1, 7, 67}, 62.0 / 127},
		{"steps stop at the end", expr.Knob{Mode: expr.SignBit}, []byte{7, 63, 7, 63, 7, 65}, 126.0 / 127},
		{"a takeover waits", expr.Knob{Takeover: true}, []byte{7, 10, 7, 50}, idle},
		{"until it is near", expr.Knob{Takeover: true}, []byte{7, 10, 7, 63, 7, 20}, 20.0 / 127},
		{"or has passed", expr.Knob{Takeover: true}, []byte{7, 10, 7, 90}, 90.0 / 127},
	} {
		t.Run(tt.name, func(t *testing.T) {
			knob := tt.knob
			knob.Channel = 2
			knob.Control = 7
			r := newRig(t, graph.Document{}, expr.Full(knob))
			r.Plug("a")
			r.UseKnobs(map[expr.Knob]float64{knob: stored})
			r.Send(t, "a", append([]byte{0xB0, 7, 1, 0xB1}, tt.bytes...)...)
			got, heard := knob.Eval(&expr.Frame{Inputs: *r.now()})
			if heard != (tt.want != idle) || heard && math.Abs(got-tt.want) > 1e-9 {
				t.Errorf("the level is %v, %t; want %v", got, heard, tt.want)
			}
		})
	}
}
