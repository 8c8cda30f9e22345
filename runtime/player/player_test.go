package player

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/live/livetest"
)

func TestMain(m *testing.M) {
	host.ServeIfChild()
	os.Exit(enginetest.Main(m))
}

// rig is a paused player on a program.
type rig struct {
	*Player
	t       *testing.T
	library string
	scene   Scene
	changed chan struct{}
	devices *livetest.Devices
}

func newRig(t *testing.T, extra, chains string) *rig {
	t.Helper()
	r := &rig{t: t, library: enginetest.Library(t, extra), changed: make(chan struct{}, 1), devices: livetest.New()}
	r.Player = NewWith(r.devices.Drivers(), func() {
		select {
		case r.changed <- struct{}{}:
		default:
		}
	})
	t.Cleanup(r.Close)
	r.Play(false)
	r.scene = Scene{Catalog: enginetest.Catalog(t, r.library), ViewSize: image.Pt(4, 4), ThumbnailSize: image.Pt(2, 2)}
	r.scene.Doc = enginetest.Import(t, r.scene.Catalog, "search user\n"+chains, 4, 4)
	r.Show(r.scene)
	return r
}

func (r *rig) edit(e graph.Edit) {
	r.t.Helper()
	var err error
	if r.scene.Doc, err = e.Apply(r.scene.Doc); err != nil {
		r.t.Fatal(err)
	}
	r.Show(r.scene)
}

// save changes effect files, and shows the catalog that follows.
func (r *rig) save(archive string) {
	r.t.Helper()
	enginetest.Write(r.t, r.library, archive)
	r.scene.Catalog = enginetest.Catalog(r.t, r.library)
	r.Show(r.scene)
}

func (r *rig) await(what string, holds func(Status) bool) Status {
	r.t.Helper()
	for deadline := time.After(time.Minute); ; {
		s := r.Status()
		if s.Picture != nil && holds(s) {
			return s
		}
		select {
		case <-r.changed:
		case <-deadline:
			r.t.Fatalf("never saw %s; the picture is %v at frame %d, with problems %q and error %v", what, s.Picture, s.Frame, s.Problems, s.Err)
		}
	}
}

// awaitRed waits for a picture with that much red and that many problems.
func (r *rig) awaitRed(red uint8, problems int) Status {
	r.t.Helper()
	return r.await("the expected picture", func(s Status) bool { return s.Picture.Pix[0] == red && len(s.Problems) == problems })
}

func TestValuesAndThumbnails(t *testing.T) {
	r := newRig(t, "", "ramp().write(o1) fill().gain().write(o0) render(o0)")
	if s := r.awaitRed(255, 0); s.Adapter == "" || s.Passes != 2 || s.Memory == 0 {
		t.Errorf("status has adapter %q, %d passes and %d bytes", s.Adapter, s.Passes, s.Memory)
	}
	r.scene.Thumbnails = r.scene.Doc.IDs()
	r.edit(graph.SetValue{Node: "gain1", Param: "amount", Value: effects.Number(0.4)})
	s := r.awaitRed(102, 0)
	if len(s.Thumbnails) != 3 || s.Thumbnails["fill1"].Pix[0] != 255 || s.Thumbnails["gain1"].Pix[0] != 102 || s.Thumbnails["ramp1"].Pix[1] < 200 {
		t.Errorf("thumbnails are %v", s.Thumbnails)
	}
	r.scene.View = "fill1"
	r.Show(r.scene)
	r.awaitRed(255, 0)
}

func TestOnlyTheClockAdvancesASimulation(t *testing.T) {
	r := newRig(t, "", "counter().gain().write(o0)")
	r.awaitRed(1, 0)
	r.Step(29)
	r.awaitRed(30, 0)

	r.scene.ViewSize = image.Pt(2, 2)
	r.edit(graph.SetBypass{Nodes: []graph.NodeID{"gain1"}, Bypass: true})
	if s := r.await("the new size", func(s Status) bool { return s.Picture.Rect.Dx() == 2 }); s.Picture.Pix[0] != 30 {
		t.Errorf("a resize and an edit moved the count to %d", s.Picture.Pix[0])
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
	amount := 1.0
	for _, broken := range []string{"return vec4f(;", "return vec4f(1.0) * vec3f(1.0);", "return textureSample(1.0);"} {
		r.save("-- fill/main.wgsl --\n\n" + broken + "\n")
		amount -= 0.2 // edits go on working meanwhile
		r.edit(graph.SetValue{Node: "gain1", Param: "amount", Value: effects.Number(amount)})
		if d := r.awaitRed(uint8(amount*255+0.5), 1).Problems[0]; d.Node != "fill1" || d.Span.Line != 2 {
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

func TestASeekOutlastsATurnThatFails(t *testing.T) {
	r := newRig(t, "", "fill().gain().write(o0)")
	r.awaitRed(255, 0)
	enginetest.Write(t, r.library, "-- fill/main.wgsl --\nreturn vec4f(;\n")
	r.scene.Catalog = enginetest.Catalog(t, r.library)
	r.wish(func(w *wishes) { w.scene, w.seek, w.frame = r.scene, true, 90 }) // in one turn, as opening a project may be
	if s := r.awaitRed(255, 1); s.Frame != 90 {
		t.Errorf("the player is at frame %d", s.Frame)
	}
}

func TestEngineIsRestartedAfterAKill(t *testing.T) {
	r := newRig(t, "", "fill().gain().write(o0)")
	r.awaitRed(255, 0)
	for i := range 2 * maxCrashes {
		process, err := r.session.engine.get()
		if err != nil {
			t.Fatal(err)
		}
		process.Kill()
		r.edit(graph.SetValue{Node: "gain1", Param: "amount", Value: effects.Number(float64(i) / 255)})
		if d := r.awaitRed(uint8(i), 1).Problems[0]; d.Code != "engine-restart" || d.Node != "" {
			t.Errorf("got %q on %q, want word of the restart", d, d.Node)
		}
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

func TestClockDropsFramesToKeepTime(t *testing.T) {
	var c clock
	start, playing := time.Now(), wishes{playing: true}
	for _, tt := range []struct {
		after          time.Duration
		frame, dropped int
	}{{0, 0, 0}, {period, 1, 0}, {4*period + period/2, 4, 2}, {5 * period, 5, 0}, {100 * period, 100, maxDropped}} {
		if f, _ := c.tick(playing, start.Add(tt.after)); f.Clock.Frame != tt.frame || f.Clock.Dropped != tt.dropped {
			t.Errorf("after %v: frame %d with %d dropped, want %d and %d", tt.after, f.Clock.Frame, f.Clock.Dropped, tt.frame, tt.dropped)
		}
	}
	if c.tick(wishes{}, start); !c.due.IsZero() {
		t.Error("a paused clock still has a frame due")
	}
}

func TestViewerTools(t *testing.T) {
	r := newRig(t, "", "ramp().gain(amount: 2).swap().write(o0)")
	r.scene.View, r.scene.Compare, r.scene.Probing, r.scene.Probe = "gain1", "ramp1", true, [2]float64{0.9, 0.9}
	r.scene.Inspect, r.scene.InspectSize, r.scene.Output.Size = "gain1", image.Pt(16, 8), image.Pt(8, 4)
	r.scene.InspectProbing, r.scene.InspectProbe = true, [2]float64{0.9, 0.9}
	r.Show(r.scene)
	s := r.await("the comparison", func(s Status) bool { return s.Compared != nil })
	if a, b := s.Picture.RGBAAt(1, 3), s.Compared.RGBAAt(1, 3); a.R != 170 || b.R != 85 || s.Pixel != [4]float32{2, 0, 0, 1} {
		t.Errorf("viewed %v, compared %v and probed %v", a, b, s.Pixel)
	}
	if bar, picture := s.Output.RGBAAt(1, 3), s.Output.RGBAAt(5, 3); bar != (color.RGBA{A: 255}) || picture != (color.RGBA{G: 255, A: 255}) {
		t.Errorf("the output has %v beside %v, want black beside the document's own picture", bar, picture)
	}
	if len(s.Costs) != 3 || len(s.Inspected) != 1 {
		t.Fatalf("%d costs and %d passes", len(s.Costs), len(s.Inspected))
	}
	pass := s.Inspected[0]
	if in, out := pass.Inputs[0], pass.Outputs[0]; in.Name != "inputTex" || out.Name != "outputTex" || in.Picture.RGBAAt(2, 7).R != 85 || out.Picture.RGBAAt(2, 7).R != 170 {
		t.Errorf("the pass turns %+v into %+v", in, out)
	}
	if in, out := *pass.Inputs[0].Texel, *pass.Outputs[0].Texel; in != [4]float32{1, 0, 0, 1} || out != [4]float32{2, 0, 0, 1} {
		t.Errorf("the pass turns the texel %v into %v", in, out)
	}
	if u := pass.Uniforms; len(u) != 1 || u[0].Name != "gain" || u[0].Value.Num != 2 {
		t.Errorf("its uniforms are %+v", u)
	}
	r.scene.Output.Blackout = true
	r.Show(r.scene)
	r.await("a blackout", func(s Status) bool { return s.Output.RGBAAt(5, 3) == color.RGBA{A: 255} })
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
		frame := r.Status().Frame
		r.await("the picture moving", func(s Status) bool { return s.Frame > frame })
	}
	s := r.await("the last version", func(s Status) bool { return s.Picture.Pix[1] == 11 && len(s.Problems) == 0 })
	if s.Picture.Pix[0] < 12 {
		t.Errorf("the simulation is at step %d, so it did not survive", s.Picture.Pix[0])
	}
}
