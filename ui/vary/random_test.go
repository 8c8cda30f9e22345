package vary

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

var num = effects.Number

func TestRollFollowsTheDefinition(t *testing.T) {
	slider := effects.Param{
		Type:    effects.TypeFloat,
		Default: num(5),
		Min:     num(0),
		Max:     num(10),
		UI:      effects.UI{Control: effects.SliderControl},
	}
	stays := func(v effects.Value) bool { return v.Num == 5 }
	for _, tt := range []struct {
		name     string
		change   func(*effects.Param)
		strength float64
		allowed  func(effects.Value) bool
		distinct int // the least number of different values that must come up
	}{
		{
			"keeps to the range and its steps",
			func(p *effects.Param) { p.Step = num(2.5) },
			1,
			func(v effects.Value) bool { return v.Num <= 10 && math.Mod(v.Num, 2.5) == 0 },
			5,
		},
		{
			"a mutation stays near",
			func(*effects.Param) {},
			0.1,
			func(v effects.Value) bool { return math.Abs(v.Num-5) <= 0.5 },
			20,
		},
		{
			"randMin and randMax",
			func(p *effects.Param) {
				p.Type = effects.TypeInt
				p.Random.Min = num(7)
				p.Random.Max = num(9)
			},
			1,
			func(v effects.Value) bool { return v.Num == 7 || v.Num == 8 || v.Num == 9 },
			3,
		},
		{
			"randChoices",
			func(p *effects.Param) { p.Random.Choices = []effects.Value{num(1), num(3)} },
			1,
			func(v effects.Value) bool { return v.Num == 1 || v.Num == 3 },
			2,
		},
		{
			"a heading is no choice",
			func(p *effects.Param) { p.Choices = []effects.Choice{{Name: "a:"}, {Name: "b", Value: num(2)}} },
			1,
			func(v effects.Value) bool { return v.Num == 2 },
			1,
		},
		{
			"randChance 0",
			func(p *effects.Param) {
				p.Random.Chance = num(0)
				p.Random.Zero = num(0)
			},
			1,
			stays,
			1,
		},
		{
			"zero when not drawn",
			func(p *effects.Param) { p.Random = effects.Randomness{Chance: num(0.5), Zero: num(0), Min: num(9)} },
			1,
			func(v effects.Value) bool { return v.Num == 0 || v.Num >= 9 },
			10,
		},
		{
			"no limits",
			func(p *effects.Param) { p.Min, p.Max = effects.Value{}, effects.Value{} },
			1,
			func(v effects.Value) bool { return math.Abs(v.Num-5) <= 5 },
			20,
		},
		{
			"hidden",
			func(p *effects.Param) { p.UI.Control = effects.NoControl },
			1,
			stays,
			1,
		},
		{
			"driven",
			func(p *effects.Param) { p.Name = "driven" },
			1,
			stays,
			1,
		},
		{
			"text",
			func(p *effects.Param) { p.Default = effects.Text("mine") },
			1,
			func(v effects.Value) bool { return v.Text == "mine" },
			1,
		},
		{
			"a colour keeps its opacity",
			func(p *effects.Param) {
				p.Type = effects.TypeColor
				p.Default = effects.Vector(0, 0, 0, 0.5)
			},
			1,
			func(v effects.Value) bool { return v.Vec[0] <= 1 && v.Vec[3] == 0.5 },
			20,
		},
	} {
		p := slider
		random := rand.New(rand.NewPCG(1, 2))
		seen := map[float64]bool{}
		tt.change(&p)
		driver := expr.Mapping{Modulator: expr.Oscillator{}}
		n := &graph.Node{Drivers: map[graph.Target]expr.Expr{graph.Whole("driven"): driver}}
		for range 200 {
			def := &effects.Definition{Params: []effects.Param{p}}
			v := (&graph.Node{Values: Randomise(random, n, def, tt.strength)}).Value(&p)
			first := v.Num
			if len(v.Vec) > 0 {
				first = v.Vec[0]
			}
			seen[first] = true
			if !tt.allowed(v) {
				t.Fatalf("%s: got %+v", tt.name, v)
			}
		}
		if len(seen) < tt.distinct {
			t.Errorf("%s: only %v came up", tt.name, seen)
		}
	}
}
