package inspector

import (
	"testing"

	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/player"
)

func (f fixture) menuOf(name string, items ...string) {
	f.t.Helper()
	f.Drag(f.Find(name), f.Find(name), pointer.ButtonSecondary)
	for _, item := range items {
		f.Click(f.Find(item))
	}
}

func TestOneNumberOfAVectorIsDriven(t *testing.T) {
	f := open(t, param("shift", effects.TypeVec2, effects.VectorControl, vec(0.25, 0.5), span(0, 2, 0)))
	f.menuOf("shift", "Y…", "Saw")
	f.enter("shift[1] To", "2")
	want := expr.Mapping{Modulator: expr.Oscillator{Shape: expr.Saw, Speed: 1, Seed: 1}, Min: 0.1, Max: 1}
	if d := f.Doc.Nodes["a"].Drivers; len(d) != 1 || d[graph.Component("shift", 1)] != want {
		t.Fatalf("the drivers are %+v", d)
	}
	f.Status.Moving = map[player.Param]effects.Value{{Node: "a", Name: "shift"}: vec(0.25, 1.37)}
	f.Settle()
	if !f.Has("1.37") || !f.Has("Shift y") {
		t.Error("the moving value does not show")
	}
	f.enter("shift 1", "1")
	f.want("shift", vec(1, 0.5))
	f.menuOf("shift", "Stop animating")
	if len(f.Doc.Nodes["a"].Drivers) > 0 || f.Has("Shift y") {
		t.Error("it is still driven")
	}
}

func TestAColourTakesKeyframes(t *testing.T) {
	f := open(t, param("tint", effects.TypeColor, effects.ColorControl, vec(1, 0, 0)))
	f.menuOf("tint", "Set a keyframe here")
	f.Status.Frame = 300
	r, _ := f.Lookup("tint")
	r.Min.X = r.Max.X - 20
	f.Click(r.Min.Add(r.Size().Div(2)))
	f.retype("#0000ff")
	keys := f.Keys(graph.NodeTarget{Node: "a", Target: graph.Whole("tint")}).Curve.Keys()
	if len(keys) != 2 || !keys[0].Value.Equal(vec(1, 0, 0)) || !keys[1].Value.Equal(vec(0, 0, 1)) || keys[1].Time != 5 {
		t.Errorf("the keyframes are %v", keys)
	}
	f.want("tint", effects.Value{})
	if f.Steps() != 2 {
		t.Errorf("that took %d undo steps", f.Steps())
	}
}

func TestWhatCannotBeDrivenSaysWhy(t *testing.T) {
	uniform := func(p *effects.Param) { p.Uniform = "size" }
	size := param("size", effects.TypeInt, effects.SliderControl, num(64), uniform)
	f := openEffect(t, &effects.Definition{ID: "test.all", Params: []effects.Param{size},
		Textures: []effects.Texture{{Width: effects.Dimension{Kind: effects.ParamSize, Uniform: "size"}}}})
	f.menuOf("size")
	if f.Has("Sine") || !f.Has("it sizes a texture") {
		t.Error("the menu offers a driver that would do nothing")
	}
}

func TestLostValuesCanBeForgotten(t *testing.T) {
	f := open(t, amount())
	f.enter("amount", "1")
	f.Edit(graph.SetValue{Node: "a", Param: "gone", Value: num(3)})
	f.Edit(graph.SetKeyframe{Node: "a", Target: graph.Component("gone", 1)})
	f.Settle()
	f.Click(f.Find("Forget gone, gone[1]"))
	if n := f.Doc.Nodes["a"]; len(n.Values) != 1 || len(n.Drivers) != 0 {
		t.Errorf("the node holds %v and %v", n.Values, n.Drivers)
	}
}

func TestTypedSums(t *testing.T) {
	f := open(t, param("n", effects.TypeFloat, effects.SliderControl, num(0)))
	for _, tt := range []struct {
		typed string
		want  float64
	}{{"1920/4", 480}, {"-(1 + 0,5) * 2", -3}, {"08", 8}, {"1/0", 8}, {"2 +", 8}, {"1/4", 0.25}} {
		f.enter("n", tt.typed)
		f.want("n", num(tt.want))
	}
}
