package builtins

import (
	"slices"
	"testing"

	"github.com/weft/weft/assets/examples"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/runtime/engine/enginetest"
)

func TestExamplesDrawMovingPictures(t *testing.T) {
	for _, example := range examples.All() {
		t.Run(example.File, func(t *testing.T) {
			f := newFixture(t)
			doc, findings := dsl.Import(example.File, example.Text, f.Catalog)
			if len(findings) > 0 {
				t.Fatal(findings)
			}
			doc.Width, doc.Height = 64, 36
			doc.Loop = 101.0 / enginetest.FPS
			early := testImage{f.Play(doc, 4)}
			for frame := 5; f.Plan.Stateful && frame < 14; frame++ {
				f.Frame(frame)
			}
			late := testImage{f.Frame(14)}
			if spread := late.spread(); spread < 25 {
				t.Errorf("it is blank: its pixels differ by at most %.0f", spread)
			}
			if mean, _ := early.diff(late); mean < 0.5 {
				t.Errorf("it is still: it moves by %.2f in a tenth of its loop", mean)
			}
		})
	}
}

// spread returns the difference between the lightest and darkest pixels, out of 255.
func (p testImage) spread() float64 {
	var lights []float64
	for i := 0; i < len(p.Pix); i += 4 {
		lights = append(lights, (p.premultiplied(i)+p.premultiplied(i+1)+p.premultiplied(i+2))/3)
	}
	return slices.Max(lights) - slices.Min(lights)
}
