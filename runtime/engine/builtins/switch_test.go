package builtins

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

// At the rig's frame rate and the default tempo, a beat is two frames, a bar is eight, and the loop is forty.

// redToBlue is a Switch whose first input is red and whose sixth is blue. Those between them are green.
func redToBlue(arguments string) string {
	const green = "flatColor(color: #0f0)"
	return "flatColor(color: #f00).switcher(tex: " + green + ", tex3: " + green + ", tex4: " + green +
		", tex5: flatColor(color: #00f) @resolution(3, 2), " + arguments + ")"
}

// toInput is the annotation that sends a Switch to an input in frame 5.
func toInput(input int) string {
	return fmt.Sprintf(` @set(index: curve(0, 0, "hold", 1.25, %d, "hold"))`, input)
}

func (f fixture) edited(doc *graph.Document, edit graph.Edit) *graph.Document {
	f.t.Helper()
	doc, err := edit.Apply(doc)
	if err != nil {
		f.t.Fatal(err)
	}
	return doc
}

// launch draws a frame in which a performer sends the Switch of the loaded document to an input.
func (f fixture) launch(doc *graph.Document, input, frame int) (*graph.Document, testImage) {
	f.t.Helper()
	next := f.edited(doc, graph.LaunchClip("switcher1", input))
	changes, ok := f.Plan.Changes(doc, next)
	if !ok {
		f.t.Fatal("a launch needs a new plan")
	}
	return next, testImage{f.Draw(engine.Frame{Clock: plan.Clock{Frame: frame}, Changes: changes})}
}

func TestASwitchWithASpeedCutsOnTheBeat(t *testing.T) {
	const greys = "flatColor(color: #000).switcher(tex: flatColor(color: #101010), tex2: flatColor(color: #202020), " +
		"tex3: flatColor(color: #303030), speed: %d)"
	f := newFixture(t)
	defer func() { f.Options.ShaderSwitches = false }()
	for _, f.Options.ShaderSwitches = range []bool{false, true} {
		for _, direction := range []int{1, -1} {
			f.Load(f.document(fmt.Sprintf(greys, 5*direction), 4, 4))
			for frame := range 40 {
				want := (direction*(frame/2) + 20) % 4
				if got := int(f.Frame(frame).NRGBAAt(0, 0).R+8) / 16; got != want {
					t.Fatalf("%+v: frame %d of %d shows %d, want %d", f.Options, frame, direction, got, want)
				}
			}
		}
	}
}

func TestASwitchGoesStraightToItsInputOnTheBar(t *testing.T) {
	f := newFixture(t)
	keyed := f.document(redToBlue("quantise: bar, beats: 2")+toInput(5), 6, 4)
	data, _ := store.Marshal("", keyed)
	saved, _ := store.Unmarshal("", data)
	text, _ := dsl.Export(keyed, f.Catalog)
	check := func(form string, frame int, got color.NRGBA) {
		t.Helper()
		blue := 255 * min(max(float64(frame-8)/4, 0), 1)
		if math.Abs(float64(got.B)-blue) > 1 || math.Abs(float64(got.R)+blue-255) > 1 || got.G != 0 {
			t.Errorf("%s: frame %d is %v, want %v of blue and the rest red", form, frame, got, blue)
		}
	}
	for form, doc := range map[string]*graph.Document{
		"saved":  saved,
		"DSL":    enginetest.Import(t, f.Catalog, text, 6, 4),
		"nested": f.edited(keyed, graph.MakeComponent{Catalog: f.Catalog, Nodes: []graph.NodeID{keyed.Output}}),
	} {
		check(form, 9, f.Play(doc, 9).NRGBAAt(5, 3))
	}
	for mode := range f.Modes() {
		f.Load(keyed)
		for _, frame := range []int{7, 11, 12, 8, 9, 30, 0} { // The picture is a function of the playhead.
			check(mode, frame, f.Frame(frame).NRGBAAt(5, 3))
		}
	}

	played := f.document(redToBlue("quantise: bar, beats: 2"), 6, 4)
	f.Play(played, 4)
	_, picture := f.launch(played, 5, 5)
	check("played", 5, picture.NRGBAAt(5, 3))
	for frame := 6; frame < 14; frame++ {
		check("played", frame, f.Frame(frame).NRGBAAt(5, 3))
	}
}

func TestAnyMixerIsATransition(t *testing.T) {
	f := newFixture(t)
	const switched = "checker().switcher(tex2: colorRamp(), beats: 2, transition: flatColor().%s)"
	for _, tt := range []struct {
		mixer string
		frame int
		want  string
	}{
		{"wipe(angle: 30)", 6, "checker().wipe(tex: colorRamp(), angle: 30, progress: 0.25)"},
		{"wipe(angle: 30)", 9, "colorRamp()"},
		{"blend(mode: difference)", 5, "checker()"},
		{"blend(mode: difference)", 7, "checker().blend(tex: colorRamp(), mode: difference)"},
	} {
		want := f.draw(tt.want, 24, 16, tt.frame)
		for mode := range f.Modes() {
			if _, most := want.diff(f.draw(fmt.Sprintf(switched, tt.mixer)+toInput(2), 24, 16, tt.frame)); most > 1 {
				t.Errorf("%s: frame %d with %s differs from %s by %v", mode, tt.frame, tt.mixer, tt.want, most)
			}
		}
	}
}

// greyClip writes 24 pictures, whose greys are ten times their numbers, and returns the call that plays them.
func greyClip(t *testing.T, arguments string) string {
	dir := t.TempDir()
	for i := range 24 {
		mediaFile(t, filepath.Join(dir, fmt.Sprintf("%d.png", i)), flatPNG(color.Gray{Y: uint8(10 * i)}, 2, 2))
	}
	return fmt.Sprintf("video(file: %q, fit: stretch, %s)", filepath.Join(dir, "%d.png"), arguments)
}

func TestALaunchedInputStartsOnItsFirstFrame(t *testing.T) {
	f := newFixture(t)
	for _, source := range []string{"plasma(speed: 8)", "sdfShape(speed: 4).trails()", greyClip(t, "fps: 4")} {
		var want []testImage
		for frame := range 3 {
			want = append(want, f.draw(source, 12, 8, frame))
		}
		check := func(how string, since int, got testImage) {
			t.Helper()
			if _, most := want[since].diff(got); most > 1 {
				t.Errorf("%s, %s: frame %d after the launch differs by %v", source, how, since, most)
			}
		}
		chain := "checker().switcher(tex: " + source + ", restart: true)"
		check("keyed", 2, f.draw(chain+toInput(1), 12, 8, 7))
		doc := f.document(chain, 12, 8)
		f.Play(doc, 4)
		for _, frame := range []int{5, 9} {
			var picture testImage
			doc, picture = f.launch(doc, 1, frame)
			check(fmt.Sprint("launched in frame ", frame), 0, picture)
			check(fmt.Sprint("launched in frame ", frame), 1, testImage{f.Frame(frame + 1)})
			check(fmt.Sprint("launched in frame ", frame), 2, testImage{f.Frame(frame + 2)})
			doc, _ = f.launch(doc, 0, frame+3)
		}
	}
}

func TestAClipIsStretchedToItsBeats(t *testing.T) {
	f := newFixture(t)
	doc := f.document(greyClip(t, "fps: 30, beats: 4"), 4, 4)
	for bpm, picturesInAFrame := range map[float64]int{120: 3, 80: 2} {
		f.Load(f.edited(doc, graph.SetTempo{Tempo: graph.Tempo{BPM: bpm}}))
		for frame := range 14 {
			got := int(f.Frame(frame).NRGBAAt(0, 0).G+5) / 10
			if want := frame * picturesInAFrame % 24; got != want {
				t.Errorf("at %v BPM, frame %d shows picture %d, want %d", bpm, frame, got, want)
			}
		}
	}
}

func TestAClipIsHeardAsMuchAsItShows(t *testing.T) {
	f := newFixture(t)
	clip := greyClip(t, "fps: 4, sound: true")
	for chain, want := range map[string][3]float64{
		"checker().switcher(tex5: " + clip + ".trails(), beats: 2, restart: true)" + toInput(5): {0, 0.25, 1},
		clip + ".switcher(tex: checker(), beats: 2)" + toInput(1):                               {1, 0.75, 0},
		"checker().switcher(tex: " + clip + ")" + toInput(1) + ".switcher(tex: checker(), index: 0.5, crossfade: 1)": {
			0, 0.5, 0.5,
		},
		clip + ".write(o1) checker().switcher(tex: read(o1)).blend(tex: read(o1))": {1, 1, 1},
	} {
		p := f.Compile(f.document(chain, 4, 4))
		i := slices.IndexFunc(p.Textures, func(t plan.Texture) bool { return t.Feed != nil })
		values := plan.NewValues(p)
		var got [3]float64
		for j, frame := range []int{4, 6, 9} {
			got[j] = values.Volume(p.Textures[i].Feed, plan.Clock{Frame: frame, FPS: enginetest.FPS})
		}
		if got != want {
			t.Errorf("%s has the volumes %v, want %v", chain, got, want)
		}
	}
}

func TestCuesSurviveTheDSL(t *testing.T) {
	f := newFixture(t)
	doc := f.edited(f.document(redToBlue("beats: 2"), 4, 4), graph.Batch{Edits: []graph.Edit{
		graph.SetTrigger{Cue: graph.Cue{Switch: "switcher1", Input: 5}, Trigger: graph.Trigger{Key: "3", Channel: 2}},
		graph.SetScene{ID: "scene1", Scene: graph.Scene{Morph: 4, InBeats: true, Quantum: graph.TwoBars}},
		graph.StoreScene{ID: "scene1"},
		graph.SetRecalled{Scene: "scene1", Node: "switcher1", Param: effects.SwitchIndex},
	}})
	text, _ := dsl.Export(doc, f.Catalog)
	read := enginetest.Import(t, f.Catalog, text, 4, 4)
	n := read.Nodes["switcher1"]
	if !maps.Equal(maps.Collect(read.Cues()), maps.Collect(doc.Cues())) || !maps.Equal(read.Scenes, doc.Scenes) ||
		n.Recalls("scene1", effects.SwitchIndex) || !n.Recalls("scene1", effects.SwitchBeats) {
		t.Errorf("something is lost in\n%s", text)
	}
}

func TestHiddenInputsRunNoPass(t *testing.T) {
	f := newFixture(t)
	var ports []string
	for input := 1; input < 20; input++ {
		ports = append(ports, fmt.Sprintf("%s: plasma().gaussianBlur()", effects.SwitchPort(input)))
	}
	doc := f.document("checker().switcher("+strings.Join(ports, ", ")+", beats: 2, transition: flatColor().wipe())"+
		toInput(17), 8, 8)
	for mode := range f.Modes() {
		p := f.Compile(doc)
		values := plan.NewValues(p)
		var resting plan.Resting
		for frame, want := range map[int]int{4: 0, 6: 1, 9: 1} {
			values.Advance(plan.Clock{Frame: frame, FPS: enginetest.FPS})
			resting.Update(values, nil, false)
			sources := map[string]bool{}
			wipes := false
			for i, pass := range p.Passes {
				path := p.Nodes[pass.Node].Path.String()
				if number, ok := strings.CutPrefix(path, "gaussianBlur"); ok && !resting.Rests(i) {
					sources[number] = true
				}
				wipes = wipes || strings.HasPrefix(path, "wipe") && !resting.Rests(i)
			}
			if len(sources) != want || wipes && frame != 6 && !f.Options.NoOptimize {
				t.Errorf("%s: frame %d runs the blurs %v, and the wipe is %t", mode, frame, sources, wipes)
			}
		}
	}
}
