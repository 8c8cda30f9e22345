package inspector

import (
	"fmt"
	"image/color"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

func TestLongDropdownIsSearched(t *testing.T) {
	f := open(t, param("mode", effects.TypeInt, effects.DropdownControl, num(0), func(p *effects.Param) {
		for i := range 40 {
			p.Choices = append(p.Choices, effects.Choice{Name: fmt.Sprint("choice", i), Value: num(float64(i))})
		}
	}))
	f.Click(f.Find("mode"))
	f.Type("zz")
	f.Key(key.NameReturn, 0)
	f.Find("Nothing matches")
	f.Key(key.NameEscape, 0)
	f.Click(f.Find("mode"))
	f.Type("37")
	if f.Has("choice1") {
		t.Error("the search does not narrow the list")
	}
	f.Key(key.NameReturn, 0)
	f.want("mode", num(37))
}

func TestOscillatorFromTheMenu(t *testing.T) {
	f := open(t, param("size", effects.TypeFloat, effects.SliderControl, num(20), span(10, 30, 0)))
	f.Drag(f.Find("size"), f.Find("size"), pointer.ButtonSecondary)
	f.Click(f.Find("Triangle"))
	f.Click(f.Find("size To"))
	f.Type("30")
	f.Key(key.NameReturn, 0)
	want := expr.Mapping{Modulator: expr.Oscillator{Shape: expr.Triangle, Speed: 1, Seed: 1}, Min: 0.35, Max: 1}
	if got := f.Doc.Nodes["a"].Drivers[graph.Whole("size")]; got != want || f.Steps() != 2 {
		t.Errorf("the driver is %+v after %d steps, want %+v", got, f.Steps(), want)
	}
	f.Click(f.Find("Size"))
	f.Click(f.Find("Stop animating"))
	if len(f.Doc.Nodes["a"].Drivers) > 0 {
		t.Error("the menu does not stop it")
	}
}

func TestLongTextIsKeptAsItIsTyped(t *testing.T) {
	multiline := func(p *effects.Param) { p.UI.Multiline = true }
	f := open(t, param("words", effects.TypeString, effects.TextControl, effects.Text(""), multiline))
	f.Click(f.Find("words"))
	f.Type("one")
	f.Key(key.NameReturn, key.ModShift)
	f.Type("two")
	f.want("words", effects.Text("one\ntwo"))
	f.Key(key.NameEscape, 0)
	f.want("words", effects.Text("one\ntwo"))
	if f.Steps() != 1 {
		t.Errorf("%d undo steps", f.Steps())
	}
}

func TestHelpIsRendered(t *testing.T) {
	f := openEffect(t, &effects.Definition{ID: "test.all", Help: "# All\n\nUse **sparingly**."})
	f.Click(f.Find("help"))
	f.Find("sparingly")
	if f.Has("**") {
		t.Error("the markup shows")
	}
}

func TestSwatches(t *testing.T) {
	preset := func(uniform string, v effects.Value) effects.Preset {
		return effects.Preset{Uniform: uniform, Values: []effects.Value{{}, v}}
	}
	member := effects.Param{Enum: effects.PaletteEnum, Choices: effects.Numbered("none", "fire")}
	palette := member
	palette.Presets = []effects.Preset{
		preset("paletteAmp", vec(0.5, 0, 0)),
		preset("paletteFreq", vec(1, 1, 1)),
		preset("paletteOffset", vec(0.5, 0, 1)),
		preset("palettePhase", vec(0, 0, 0)),
		preset("paletteMode", num(3)),
	}
	cat := effects.NewCatalog([]*effects.Definition{{ID: "test.a", Params: []effects.Param{palette}}}, nil)
	for _, p := range []*effects.Param{&palette, &member} {
		got := swatches(cat, p)
		magenta := color.RGBA{255, 0, 255, 255}
		blue := color.RGBA{0, 0, 255, 255}
		if got[0] != nil || got[1].RGBAAt(0, 0) != magenta || got[1].RGBAAt(swatchWidth/2, 0) != blue {
			t.Errorf("the swatches are %v", got)
		}
	}
}
