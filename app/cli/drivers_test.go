package cli

import (
	"image/color"
	"testing"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/runtime/engine/enginetest"
)

// writeDrivenColour writes a.weft, which draws black, except for the components that have one of the formulas.
func writeDrivenColour(t *testing.T, formulas ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	enginetest.Write(t, ".", "-- a.dsl --\nsearch synth\nflatColor(color: #000000).write(o0)")
	p, err := project.Open("a.dsl", nil)
	must(t, err)
	var batch graph.Batch
	for i, text := range formulas {
		batch.Edits = append(batch.Edits, graph.SetDriver{
			Node: p.Doc.Output, Target: graph.Component("color", i), Driver: expr.Formula{Text: text},
		})
	}
	doc, err := batch.Apply(p.Doc)
	must(t, err)
	must(t, store.Save("a.weft", doc))
}

func expectColour(t *testing.T, flags string, want color.NRGBA) {
	t.Helper()
	succeed(t, "render a.weft --size 4x4 -o out.png "+flags)
	if got := color.NRGBAModel.Convert(readPNG(t, "out.png").At(0, 0)); got != want {
		t.Errorf("with the flags %q the picture is %v, want %v", flags, got, want)
	}
}

func TestSetReplacesTheDriversOfComponents(t *testing.T) {
	writeDrivenColour(t, "1")
	expectColour(t, "--set flatColor1.color=#00ff00", color.NRGBA{G: 255, A: 255})
	expectColour(t, `--set flatColor1.color=expr("value+[0,0,1]")`, color.NRGBA{R: 255, B: 255, A: 255})
}

func TestIndexThatWrapsRoundReadsADrivenComponent(t *testing.T) {
	writeDrivenColour(t, "1", "flatColor1.color[4]", "flatColor1.color[5001]")
	expectColour(t, "", color.NRGBA{R: 255, G: 255, B: 255, A: 255})
}
