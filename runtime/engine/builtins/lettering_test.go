package builtins

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/media/text"
	"github.com/weft/weft/runtime/plan"
)

func init() {
	hint := sweepHint{start: paramValues{"text": effects.Text("I fit Weftly")}, invisible: []string{"italic", "path"}}
	for name, value := range map[string]float64{
		"flow": 1, "boxAlign": 0, "animate": 1, "unitRotation": 40, "unitTint": 0.8, "unitScatter": 0.3,
		"unitOpacity": 0.8, "stagger": 0.1, "progress": 0.3, "rangeEnd": 1, "rangeSoftness": 0.3,
	} {
		hint.start[name] = effects.Number(value)
	}
	for i := 1; i <= text.MaxAxes; i++ { // The built-in font is not variable.
		hint.start[fmt.Sprint("axis", i)] = effects.Text("wdth")
		hint.invisible = append(hint.invisible, fmt.Sprintf("axis%dValue", i))
	}
	sweepHints["synth.lettering"] = hint
}

func (f fixture) lettering(arguments string) testImage {
	return f.draw("lettering("+arguments+")", 96, 48, 0)
}

// The CPU's rasteriser is the reference. Its straight lines may lie a tenth of a pixel from the curves.
func TestLetteringMatchesTheRasteriser(t *testing.T) {
	for _, tt := range []struct{ size, rotation float64 }{{0.1, 0}, {0.5, 0}, {0.4, 25}, {4, -100}} {
		got := newFixture(t).lettering(fmt.Sprintf(`text: "Og@fi", size: %v, rotation: %v`, tt.size, tt.rotation))
		block := text.Block{
			Text: "Og@fi", Weight: 400, Size: 48 * tt.size, X: 48, Y: 24, Align: 0.5, Rotation: tt.rotation,
			Color: color.NRGBA{R: 255, G: 255, B: 255, A: 255},
		}
		rows := slices.Collect(slices.Chunk(block.Draw(96, 48), 4*96))
		slices.Reverse(rows)
		want := testImage{&image.NRGBA{Pix: slices.Concat(rows...), Stride: 4 * 96, Rect: got.Rect}}
		if mean, most := got.diff(want); mean > 1 || most > 36 || want.meanAlpha() == 0 {
			t.Errorf("%+v: the pictures differ by %.2f on average, and by %.0f at most", tt, mean, most)
		}
	}
}

func TestLetteringOutlineAndShadow(t *testing.T) {
	f := newFixture(t)
	const stem = `text: "I", size: 1, `
	plain := inkOf(f.lettering(stem + "opacity: 1"))
	if got := inkOf(f.lettering(stem + "outlineWidth: 0.0625")); got != plain.Inset(-3) {
		t.Errorf("an outline of 3 pixels round %v covers %v", plain, got)
	}
	cast := f.lettering(stem + "shadow: true, shadowAngle: 0, " +
		"shadowDistance: 0.25, shadowSoftness: 0, shadowOpacity: 1")
	both := plain.Union(plain.Add(image.Pt(12, 0)))
	if got := inkOf(cast); got != both || cast.NRGBAAt(60, 24) != (color.NRGBA{A: 255}) {
		t.Errorf("%v with a shadow 12 pixels to its right covers %v", plain, got)
	}
	for arguments, want := range map[string]color.NRGBA{
		"outlineWidth: 0.1, opacity: 0.6":   {R: 255, G: 255, B: 255, A: 153},
		"outlineWidth: 0.1, fillOpacity: 0": {},
		"color: #ff000099":                  {R: 255, A: 153},
	} {
		if got := f.lettering(stem+arguments).NRGBAAt(48, 24); got != want {
			t.Errorf("with %s, the middle of the letter is %v, want %v", arguments, got, want)
		}
	}
}

func TestLetteringAnimatesItsUnits(t *testing.T) {
	f := newFixture(t)
	// Each of the four bars has a quarter of the picture's width.
	const bars = `text: "IIII", size: 0.8, tracking: 0.353, unitY: 0, animate: letters, `
	for arguments, want := range map[string][4]int{
		"progress: 0":                                                   {0, 0, 0, 0},
		"progress: 1, easing: elastic":                                  {100, 100, 100, 100},
		"progress: 0.375, stagger: 1, easing: linear":                   {100, 50, 0, 0},
		"progress: 0.375, stagger: 1, easing: linear, motion: leave":    {0, 50, 100, 100},
		"progress: 0.375, stagger: 1, easing: step, order: backwards":   {0, 0, 100, 100},
		"progress: 0.5, stagger: 1, order: fromMiddle":                  {0, 100, 100, 0},
		"progress: 0.5, stagger: 0, easing: easeIn":                     {13, 13, 13, 13},
		"motion: range, rangeStart: 0, rangeEnd: 0.5, rangeShift: 0.25": {100, 0, 0, 100},
		"motion: wave, progress: 1, stagger: 0.5, easing: linear":       {100, 50, 0, 50},
	} {
		picture := f.lettering(bars + arguments)
		for i, percent := range want {
			if got := int(picture.NRGBAAt(12+24*i, 24).A) * 100 / 255; got < percent-2 || got > percent+2 {
				t.Errorf("with %s, letter %d has an opacity of %d%%, want %d%%", arguments, i, got, percent)
			}
		}
	}
	const changed = `text: "I", size: 0.5, animate: words, progress: 0, unitOpacity: 1, `
	rest := inkOf(f.lettering(changed + "unitY: 0"))
	if got := inkOf(f.lettering(changed + "unitX: 0.5, unitY: 0.25")); got != rest.Add(image.Pt(12, -6)) {
		t.Errorf("%v has moved to %v", rest, got)
	}
	got := inkOf(f.lettering(changed + "unitY: 0, unitRotation: 90, unitScale: 2"))
	if got.Dx() < 2*rest.Dy()-3 || got.Dx() > 2*rest.Dy()+1 || !image.Pt(48, 24).In(got) {
		t.Errorf("%v, turned and doubled, covers %v", rest, got)
	}
}

func TestLetteringFollowsEditsWithoutAPlan(t *testing.T) {
	f := newFixture(t)
	doc := f.document(`lettering(text: "I", size: 0.2)`, 96, 48)
	f.Options.Watch = doc.IDs() // as in an editor
	defer func() { f.Options.Watch = nil }()
	var pictures []testImage
	many := `text: "` + strings.Repeat("Sphinx of black quartz, judge my vow. ", 30) + `", size: 0.2, flow: box`
	edits := []string{many, many + ", posX: 1.2, rotation: 30, color: #ff0000, progress: 0.9", `text: ""`}
	p := f.Compile(doc)
	f.Load(doc)
	f.Frame(0)
	for i, arguments := range edits {
		next := f.document("lettering("+arguments+")", 96, 48)
		changes, direct := p.Changes(doc, next)
		if !direct {
			t.Fatalf("edit %d needs a new plan", i)
		}
		doc = next
		before := f.Engine.Stats().Uploads
		pictures = append(pictures, testImage{f.Draw(engine.Frame{Clock: plan.Clock{FPS: 60}, Changes: changes})})
		if uploads := f.Engine.Stats().Uploads - before; i == 1 && uploads != 1 {
			t.Errorf("moving and colouring the text takes %d uploads, and the uniforms take one", uploads)
		}
	}
	for i, arguments := range edits {
		if _, most := pictures[i].diff(f.lettering(arguments)); most > 1 || (pictures[i].meanAlpha() > 0) != (i < 2) {
			t.Errorf("after edit %d, the picture differs by %.0f from that of a new plan", i, most)
		}
	}
}

// BenchmarkLettering draws 1,012 letters that all move in every frame. cpu-ms/frame is the median time that the engine
// takes to prepare and submit a frame. ns/op adds the wait for the device to draw it.
func BenchmarkLettering(b *testing.B) {
	rig := enginetest.New(b, enginetest.Catalog(b), engine.Options{})
	letters := `lettering(text: "` + strings.Repeat("Sphinx quartz judges my vow ", 44) + `", size: 0.03, ` +
		"animate: letters, motion: wave, progress: osc(saw), unitRotation: 90, unitScale: 2, unitOpacity: 0.5, "
	for name, arguments := range map[string]string{
		"box":  "flow: box, posX: osc(sine), rotation: osc(sine)",
		"path": "flow: path, pathSlide: osc(sine), tracking: osc(sine)",
	} {
		b.Run(name, func(b *testing.B) {
			rig.Load(enginetest.Import(b, rig.Catalog, search+letters+arguments+").write(o0)", 640, 360))
			rig.Frame(0)
			var preparing []time.Duration
			for frame := 1; b.Loop(); frame++ {
				start := time.Now()
				_, err := rig.Engine.Draw(engine.Frame{Clock: plan.Clock{Frame: frame, FPS: 60}})
				preparing = append(preparing, time.Since(start))
				if err != nil {
					b.Fatal(err)
				}
				rig.Engine.Wait()
			}
			slices.Sort(preparing)
			b.ReportMetric(preparing[len(preparing)/2].Seconds()*1000, "cpu-ms/frame")
		})
	}
}
