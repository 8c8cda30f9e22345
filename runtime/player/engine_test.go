package player

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/scopes"
	"github.com/weft/weft/runtime/view"
)

// The tests in this file use the real engine: see rig. Those of the player's policy use a fake one: see sim.

func TestValuesAndThumbnails(t *testing.T) {
	r := newRig(t, "", "ramp().write(o1) fill().gain().write(o0) render(o0)")
	if s := r.awaitRed(255, 0); s.Adapter == "" || s.Passes != 2 || s.Memory == 0 {
		t.Errorf("status has adapter %q, %d passes and %d bytes", s.Adapter, s.Passes, s.Memory)
	}
	r.request.Thumbnails.Nodes = r.request.Doc.IDs()
	r.edit(setAmount("gain1", 0.4))
	s := r.awaitRed(102, 0)
	small := s.Thumbnails
	if len(small) != 3 || small["fill1"].Pix[0] != 255 || small["gain1"].Pix[0] != 102 || small["ramp1"].Pix[1] < 200 {
		t.Errorf("thumbnails are %v", s.Thumbnails)
	}
	r.request.Viewer.Node = "fill1"
	r.Update(r.request)
	r.awaitRed(255, 0)
}

func TestOnlyTheClockAdvancesASimulation(t *testing.T) {
	r := newRig(t, "", "counter().gain().write(o0)")
	r.awaitRed(1, 0)
	r.Step(29)
	r.awaitRed(30, 0)

	r.request.Viewer.Size = image.Pt(2, 2)
	r.edit(bypass("gain1"))
	resized := r.await("the new size", func(s Status) bool { return s.Picture.Rect.Dx() == 2 })
	if count := resized.Picture.Pix[0]; count != 30 {
		t.Errorf("a resize and an edit moved the count to %d", count)
	}
	r.Step(1)
	if s := r.awaitRed(31, 0); s.Frame != 30 {
		t.Errorf("at frame %d, want 30", s.Frame)
	}

	r.Pulse("counter1", "resetState")
	r.awaitRed(0, 0)
	r.Step(5)
	r.awaitRed(5, 0)
	r.Reset()
	r.awaitRed(1, 0)
}

func TestPlayingAndSeeking(t *testing.T) {
	r := newRig(t, "", "clock().write(o0)")
	r.Seek(120)
	r.awaitRed(51, 0)
	r.Play(true)
	r.await("later frames", func(s Status) bool { return s.Playing && s.Frame > 125 })
}

func TestBrokenShaderKeepsItsLastGoodVersion(t *testing.T) {
	r := newRig(t, "", "fill().gain().write(o0)")
	r.awaitRed(255, 0)
	gain := 1.0
	for _, broken := range []string{"return vec4f(;", "return vec4f(1.0) * vec3f(1.0);", "return textureSample(1.0);"} {
		r.save("-- fill/main.wgsl --\n\n" + broken + "\n")
		gain -= 0.2 // Edits go on working meanwhile.
		r.edit(setAmount("gain1", gain))
		if d := r.awaitRed(uint8(gain*255+0.5), 1).Problems[0]; d.Node != "fill1" || d.Span.Line != 2 {
			t.Errorf("%s gave %q on %q", broken, d, d.Node)
		}
	}
	r.save("-- fill/main.wgsl --\nreturn vec4f(0.0, 1.0, 0.0, 1.0);\n")
	if got := r.awaitRed(0, 0).Picture.At(0, 0); got != (color.RGBA{0, 102, 0, 255}) {
		t.Errorf("after the fix the picture is %v", got)
	}
}

func TestFailingNodeIsBypassedUntilEdited(t *testing.T) {
	r := newRig(t, `
-- moody.js --
globals: { upset: { type: "boolean", default: true } },
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
onUpdate({ uniforms }) { if (uniforms.upset) throw new Error("not today") },
-- moody/main.wgsl --
return vec4f(0.2, 0.0, 0.0, 1.0);
`, "fill().moody().write(o0)")
	if d := r.awaitRed(255, 1).Problems[0]; d.Node != "moody1" || !strings.Contains(d.Message, "not today") {
		t.Errorf("got %q on %q", d, d.Node)
	}
	r.edit(graph.SetValue{Node: "moody1", Param: "upset", Value: effects.Bool(false)})
	r.awaitRed(51, 0)
}

func TestEngineIsRestartedAfterAKill(t *testing.T) {
	r := newRig(t, "", "fill().gain().write(o0)")
	process, err := os.FindProcess(r.awaitRed(255, 0).EnginePID)
	if err != nil {
		t.Fatal(err)
	}
	if err := process.Kill(); err != nil {
		t.Fatal(err)
	}
	r.edit(setAmount("gain1", 0.4))
	if d := r.awaitRed(102, 1).Problems[0]; d.Code != "engine-restart" || d.Node != "" {
		t.Errorf("got %q on %q, want a notice of the restart", d, d.Node)
	}
}

func TestNoAdapter(t *testing.T) {
	t.Setenv("VK_DRIVER_FILES", os.DevNull)
	t.Setenv("VK_ICD_FILENAMES", os.DevNull)
	r := newRig(t, "", "fill().write(o0)")
	<-r.changed
	if err := r.Status().Err; err == nil || !strings.Contains(err.Error(), "no graphics adapter") {
		t.Errorf("got %v", err)
	}
}

func TestViewerTools(t *testing.T) {
	r := newRig(t, "", "ramp().gain(amount: 2).swap().write(o0)")
	probe := view.Probe{On: true, X: 0.9, Y: 0.9}
	r.request.Viewer.Node = "gain1"
	r.request.Viewer.Compare = "ramp1"
	r.request.Viewer.Probe = probe
	r.request.Passes = view.Passes{Node: "gain1", Size: image.Pt(16, 8), Probe: probe}
	r.request.Outputs = []Output{{ID: "wall", Size: image.Pt(8, 4)}}
	r.Update(r.request)
	s := r.await("the comparison", func(s Status) bool { return s.Compared != nil })
	viewed := s.Picture.RGBAAt(1, 3)
	compared := s.Compared.RGBAAt(1, 3)
	if viewed.R != 170 || compared.R != 85 || s.Pixel != [4]float32{2, 0, 0, 1} {
		t.Errorf("viewed %v, compared %v and probed %v", viewed, compared, s.Pixel)
	}
	bar := s.Outputs["wall"].RGBAAt(1, 3)
	picture := s.Outputs["wall"].RGBAAt(5, 3)
	if bar != (color.RGBA{A: 255}) || picture != (color.RGBA{G: 255, A: 255}) {
		t.Errorf("the output has %v beside %v, want black beside the document's own picture", bar, picture)
	}
	if len(s.Costs) != 3 || len(s.Inspected) != 1 {
		t.Fatalf("%d costs and %d passes", len(s.Costs), len(s.Inspected))
	}
	pass := s.Inspected[0]
	in := pass.Inputs[0]
	out := pass.Outputs[0]
	if in.Name != "inputTex" || out.Name != "outputTex" {
		t.Errorf("the pass turns %s into %s", in.Name, out.Name)
	}
	if in.Picture.RGBAAt(2, 7).R != 85 || out.Picture.RGBAAt(2, 7).R != 170 {
		t.Errorf("the pass turns %v into %v", in.Picture, out.Picture)
	}
	if *in.Texel != [4]float32{1, 0, 0, 1} || *out.Texel != [4]float32{2, 0, 0, 1} {
		t.Errorf("the pass turns the texel %v into %v", *in.Texel, *out.Texel)
	}
	if u := pass.Uniforms; len(u) != 1 || u[0].Name != "gain" || u[0].Value.Num != 2 {
		t.Errorf("its uniforms are %+v", u)
	}
	r.request.Outputs[0].Blackout = true
	r.Update(r.request)
	r.await("a blackout", func(s Status) bool { return s.Outputs["wall"].RGBAAt(5, 3) == color.RGBA{A: 255} })
}

func TestADragShowsWhileASavedShaderCompiles(t *testing.T) {
	r := newRig(t, "", "fill().gain().write(o0)")
	r.awaitRed(255, 0)
	r.Play(true)
	finishCompiling := r.delayCompiling()
	r.save("-- fill/main.wgsl --\nreturn vec4f(0.0, 1.0, 0.0, 1.0);\n")
	for _, red := range []uint8{204, 153, 102} {
		r.edit(setAmount("gain1", float64(red)/255))
		r.awaitRed(red, 0)
	}
	finishCompiling()
	s := r.await("the new shader", func(s Status) bool { return s.Picture.Pix[0] == 0 })
	if green := s.Picture.Pix[1]; green != 102 {
		t.Errorf("the new shader starts with a green of %d, want 102", green)
	}
}

func TestRestingValuesAreTunedAndMovedOnesShowAtOnce(t *testing.T) {
	r := newRig(t, "", "counter().add(tex: fill(color: [0, 0.8, 0, 1])).gain().gain().write(o0)")
	r.request.Thumbnails.Nodes = r.request.Doc.IDs()
	r.Update(r.request)
	general := r.awaitRed(1, 0).Passes
	r.awaitTuned(general)
	for _, tt := range []struct {
		node   graph.NodeID
		amount float64
		green  uint8
	}{{"gain1", 0.5, 102}, {"gain1", 0.25, 51}, {"gain2", 2, 102}} {
		r.edit(setAmount(tt.node, tt.amount))
		// One frame may have been under way. Every later one has the value.
		r.awaitNextFrame()
		if green := r.awaitNextFrame().Picture.Pix[1]; green != tt.green {
			t.Errorf("%s at %v gives %d, want %d", tt.node, tt.amount, green, tt.green)
		}
		r.await("a tuned plan again", func(s Status) bool { return s.Passes < general && s.Picture.Pix[1] == tt.green })
	}
	s := r.await("fresh thumbnails", func(s Status) bool {
		return s.Thumbnails["gain1"] != nil && s.Thumbnails["gain1"].Pix[1] == 51
	})
	if count := s.Thumbnails["counter1"].Pix[0]; count < 8 {
		t.Errorf("the simulation is at step %d, so it did not go on from plan to plan", count)
	}
}

func TestSavesWhilePlayingEndOnTheLastVersion(t *testing.T) {
	r := newRig(t, "", "fill().add(tex: counter()).write(o0)")
	r.Play(true)
	for i := range 12 {
		shader := fmt.Sprintf("return vec4f(0.0, %d.0 / 255.0, 0.0, 1.0);", i)
		if i%3 == 1 {
			shader = "return nothing;"
		}
		r.save("-- fill/main.wgsl --\n" + shader + "\n")
		r.awaitNextFrame()
	}
	s := r.await("the last version", func(s Status) bool { return s.Picture.Pix[1] == 11 && len(s.Problems) == 0 })
	if s.Picture.Pix[0] < 12 {
		t.Errorf("the simulation is at step %d, so it did not survive", s.Picture.Pix[0])
	}
}

func TestScopeFollowsTheGradedPicture(t *testing.T) {
	r := newRig(t, "", "fill().gain(amount: 0.4).write(o0)")
	if s := r.awaitRed(102, 0); s.Scope != nil {
		t.Error("there is a scope that nothing asked for")
	}
	redAt := func(level int) func(Status) bool {
		return func(s Status) bool { return s.Scope != nil && s.Scope.RGBAAt(level, 8).R > 128 }
	}
	r.request.Viewer.Scope = scopes.Histogram
	r.request.Viewer.ScopeSize = image.Pt(256, 16)
	r.Update(r.request)
	r.await("the histogram", redAt(102))
	r.edit(graph.SetExposure{Stops: 1})
	r.awaitRed(141, 0)
	r.await("the histogram move", redAt(141))
	r.request.Viewer.Scope = ""
	r.Update(r.request)
	r.await("the scope go", func(s Status) bool { return s.Scope == nil })
}
