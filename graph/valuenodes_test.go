package graph_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/valuenode"
)

func TestValueNodes(t *testing.T) {
	const rises = "seconds >= 1"
	for _, tt := range []struct {
		name     string
		formulas map[string]string
		want     map[float64]string
	}{
		{"number", nil, map[float64]string{0: "0.5"}},
		{"colorValue", nil, map[float64]string{0: "[1 0.5 0 1]"}},
		{"lfo", nil, map[float64]string{0: "0", 0.5: "0.5", 1: "1"}},
		{"lfo", map[string]string{"shape": `"saw"`, "per": `"beat"`, "high": "8"}, map[float64]string{0.25: "2"}},
		{"lfo", map[string]string{"shape": `"saw"`, "rate": "seconds / 4"}, map[float64]string{2: "0.5"}},
		{"sequencer", map[string]string{"steps": "3"}, map[float64]string{0: "1", 0.3: "0", 0.5: "0.5", 0.75: "1"}},
		{"sequencer", map[string]string{"glide": "1"}, map[float64]string{0.125: "0.5"}},
		{"sequencer", map[string]string{"advance": "1", "trigger": rises}, map[float64]string{0.9: "1", 5: "0"}},
		{"clock", map[string]string{"speed": "2", "offset": "1"}, map[float64]string{3: "7"}},
		{"math", map[string]string{"operation": `"snap"`, "input": "seconds", "operand": "2"},
			map[float64]string{5.1: "6"}},
		{"mapRange", map[string]string{"input": "seconds", "to": "4", "high": "8"}, map[float64]string{1: "2", 9: "8"}},
		{"envelope", map[string]string{"trigger": "1 <= seconds < 2", "attack": "0.5", "release": "1"},
			map[float64]string{0.9: "0", 1.25: "0.5", 1.6: "0.75", 1.9: "0.5", 3: "0"}},
		{"lag", map[string]string{"input": rises, "rise": "1"}, map[float64]string{0.9: "0", 2: "0.6352"}},
		{"spring", map[string]string{"input": rises, "damping": "0"},
			map[float64]string{0.9: "0", 1.25 - 1.0/120: "2"}},
		{"spring", map[string]string{"input": rises, "damping": "1e9", "frequency": "1e9"}, map[float64]string{9: "1"}},
		{"counter", map[string]string{"source": `"beat"`, "wrap": "4"}, map[float64]string{0: "0", 1.6: "3", 2: "0"}},
		{"midiIn", map[string]string{"rest": "0.25"}, map[float64]string{0: "0.25"}},
	} {
		r := newLinkRig(t, effects.NewID(valuenode.Namespace, tt.name))
		for param, text := range tt.formulas {
			r.apply(setFormula(tt.name+"1."+param, text))
		}
		for seconds, want := range tt.want {
			r.want(tt.name+"1.value", seconds, want)
		}
	}
}

func TestEveryValueNodeCompiles(t *testing.T) {
	for _, def := range valuenode.All() {
		r := newLinkRig(t, def.ID)
		if faults := r.doc.Link(linkCatalog).Faults; faults != nil {
			t.Error(faults)
		}
		for _, output := range def.Values {
			if _, clashes := def.Param(output.Name); clashes {
				t.Errorf("%s has both a parameter and an output called %s", def.ID, output.Name)
			}
		}
	}
}

func TestRandomValuesCoverTheirRange(t *testing.T) {
	r := newLinkRig(t, "value.randomValue", "value.wiggle")
	r.apply(setFormula("randomValue1.source", `"beat"`), setFormula("wiggle1.roughness", "0"))
	sampler := r.doc.Sampler(linkCatalog)
	var tenths [10]int
	for beat := range 2000 {
		seconds := float64(beat) / 2
		n := sampler.Value("randomValue1", "value", seconds).Num
		tenths[int(n*10)]++
		jump := sampler.Value("wiggle1", "value", seconds+0.01).Num - sampler.Value("wiggle1", "value", seconds).Num
		if n != sampler.Value("randomValue1", "value", seconds+0.4).Num || math.Abs(jump) > 0.02 {
			t.Fatalf("at %v s, the random value does not hold or the noise jumps by %v", seconds, jump)
		}
	}
	if slices.Min(tenths[:]) < 150 || slices.Max(tenths[:]) > 250 {
		t.Errorf("the tenths of the range are hit %v times", tenths)
	}
}

func TestRememberedValuesDoNotDependOnThePlayheadsHistory(t *testing.T) {
	r := newLinkRig(t, "value.spring", "value.counter", "value.lag")
	r.apply(
		setFormula("counter1.trigger", "noise(seconds * 3)"),
		setFormula("spring1.input", "counter1.value % 5"),
		setFormula("lag1.input", "spring1.value + integral(spring1.value)"),
	)
	random := rand.New(rand.NewPCG(1, 2))
	scrubbed := r.doc.Sampler(linkCatalog)
	for _, seconds := range []float64{200, 3.1, 0, 150.004, -1, random.Float64() * 20, random.Float64() * 20} {
		got := scrubbed.Value("lag1", "value", seconds)
		if want := r.doc.Sampler(linkCatalog).Value("lag1", "value", seconds); !got.Equal(want) {
			t.Errorf("at %v s, scrubbing gives %v and a fresh start %v", seconds, got.Num, want.Num)
		}
	}
}
