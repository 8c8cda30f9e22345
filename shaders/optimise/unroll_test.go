package optimise

import (
	"slices"
	"testing"

	"github.com/weft/weft/shaders"
)

func TestWhichLoopsAreUnrolled(t *testing.T) {
	const tap = "c += textureLoad(a, vec2i(p.xy) + i + 1, 0);"
	for _, tt := range []struct {
		name, count, body string
		reads             float64 // A loop that is left counts as 16.
	}{
		{"the taps of a filter", "40", tap, 40},
		{"as many as a uniform says", "u.three", tap, 3},
		{"without those that have no weight", "40", "if i % 8 > 0 { continue; }" + tap, 5},
		{"with those that a pixel may skip", "40", "if p.x > f32(i) { continue; }" + tap, 40},
		{"but not if a pixel may stop", "40", "if p.x > f32(i) { break; }" + tap, 16},
		{"nor too many", "129", tap, 16},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := specialised(t, "var c = p; for (var i = 0; i < "+tt.count+"; i++) {"+tt.body+"} return c;")
			if !s.Unrollable {
				t.Fatal("the program is not Unrollable")
			}
			unrolled, err := Unroll(s.Program, knownOf(s.Program))
			if err != nil {
				t.Fatal(err)
			}
			texture := slices.IndexFunc(unrolled.Resources, func(r shaders.Resource) bool { return r.Name == "a" })
			if got := unrolled.OtherReads[texture]; got != tt.reads {
				t.Errorf("it reads %v texels, want %v", got, tt.reads)
			}
		})
	}
}

func TestALoopOfArithmeticIsLeftAsItIs(t *testing.T) {
	s := specialised(t, "var c = read(a, p.xy / 2); for (var i = 0; i < 8; i++) { c = sin(c * 3 + f32(i)); } return c;")
	if s.Unrollable {
		t.Error("the program is Unrollable")
	}
}
