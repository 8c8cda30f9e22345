package live_test

import (
	"math"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

func TestGestures(t *testing.T) {
	r := newRig(t, graph.Document{}, expr.Mapping{Modulator: expr.Notes{}})
	r.Plug("a")
	const fine = 1.0 / expr.MaxFine
	for _, tt := range []struct {
		name  string
		bytes []byte
		notes expr.Notes
		want  float64
	}{
		{"a bend at rest", []byte{0xFE}, expr.Notes{Channel: 1, Mode: expr.Bend}, 8192 * fine},
		{"a bend", []byte{0xE0, 1, 2}, expr.Notes{Channel: 1, Mode: expr.Bend}, 257 * fine},
		{"a controller", []byte{0xB1, 74, 127}, expr.Notes{Channel: 2, Mode: expr.Control, Number: 74}, 1},
		{"14 bits", []byte{0xB0, 1, 3, 33, 5}, expr.Notes{Channel: 1, Mode: expr.FineControl, Number: 1}, 389 * fine},
		{
			"an NRPN", []byte{0xB0, 99, 1, 98, 2, 6, 4, 38, 1},
			expr.Notes{Channel: 1, Mode: expr.NRPN, Number: 130}, 513 * fine,
		},
		{
			"an RPN leaves it alone", []byte{0xB0, 101, 0, 100, 0, 6, 9},
			expr.Notes{Channel: 1, Mode: expr.NRPN, Number: 130}, 513 * fine,
		},
		{"pressure with running status", []byte{0xD0, 5, 127}, expr.Notes{Channel: 1, Mode: expr.Pressure}, 1},
		{
			"pressure on the latest key", []byte{0x90, 60, 9, 0xA0, 60, 127, 61, 3},
			expr.Notes{Channel: 1, Mode: expr.KeyPressure}, 1,
		},
		{
			"a zone follows its newest note", []byte{0x92, 60, 9, 0xD2, 3, 0x93, 62, 9, 0xD3, 127},
			expr.Notes{Channel: 1, Mode: expr.Pressure, Zone: expr.LowerZone}, 1,
		},
		{
			"but not past its members", []byte{0xFE},
			expr.Notes{Channel: 1, Mode: expr.Pressure, Zone: expr.LowerZone, Members: 2}, 3.0 / 127,
		},
	} {
		r.Send(t, "a", tt.bytes...)
		if got, _ := tt.notes.Eval(&expr.Frame{Inputs: *r.now()}); math.Abs(got-tt.want) > 1e-9 {
			t.Errorf("%s: the level is %v, want %v", tt.name, got, tt.want)
		}
	}
}
