package player

import (
	"path/filepath"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/live/livetest"
)

func (r *rig) drive(d expr.Expr) {
	r.t.Helper()
	r.edit(graph.SetDriver{Node: amount.Node, Target: graph.Whole(amount.Name), Driver: d})
}

func TestKeyframesMoveThePictureAndTheControl(t *testing.T) {
	r := newRig(t, "", "fill().gain().write(o0)")
	keys := expr.NewKeyframes(expr.Keyframe{Easing: expr.Linear}, expr.Keyframe{At: 0.5, Value: 0.8})
	r.drive(keys)
	r.awaitRed(0, 0)
	r.Seek(graph.DefaultLoop * FPS / 4)
	if s := r.awaitRed(102, 0); s.Moving[amount].Num != 0.4 || len(s.Moving) != 1 {
		t.Errorf("the moving values are %v", s.Moving)
	}
}

func TestAKnobReachesThePictureInTheTunedPlan(t *testing.T) {
	r := newRig(t, "", "fill().gain(amount: 0.4).gain().write(o0)")
	general := r.firstPasses()
	r.drive(expr.Mapping{Modulator: expr.Knob{Channel: 1, Control: 7}, Max: 0.4})
	r.awaitRed(102, 0) // With no device, the parameter has its own value.
	r.devices.Plug("desk")
	r.devices.Send(t, "desk", 0xB0, 7, 0)
	r.awaitRed(0, 0) // The player is still paused.
	tuned := r.awaitTuned(general)
	r.devices.Send(t, "desk", 7, 127)
	if s := r.awaitRed(204, 0); s.Passes != tuned {
		t.Errorf("the knob took the plan from %d passes to %d", tuned, s.Passes)
	}
}

const listeners = `
-- keys.js --
passes: [{ program: "main", inputs: { grid: "midiNoteGrid" }, outputs: { color: "outputTex" } }],
-- keys/main.wgsl --
@group(0) @binding(0) var grid: texture_2d<f32>;
return vec4f(textureLoad(grid, vec2i(60, 2), 0).rg, 0.0, 1.0);
-- bass.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- bass/main.wgsl --
@group(0) @binding(0) var<uniform> audioSpectrum: array<vec4f, 32>;
return vec4f(audioSpectrum[0].y, 0.0, 0.0, 1.0);
`

func TestTunedPlansFollowTheNoteGrid(t *testing.T) {
	r := newRig(t, listeners, "keys().gain().gain().write(o0)")
	r.devices.Plug("piano")
	r.awaitTuned(r.firstPasses())
	r.devices.Send(t, "piano", 0x92, 60, 127)
	if s := r.awaitRed(255, 0); s.Picture.Pix[1] != 255 {
		t.Errorf("the gate is %d", s.Picture.Pix[1])
	}
	r.devices.Pull("piano")
	r.awaitRed(0, 0)
}

func TestTunedPlansFollowTheAudioFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "song.wav")
	livetest.WriteWAV(t, path, livetest.Tone(170, 0.5, 90))
	r := newRig(t, listeners, "bass().gain().gain().write(o0)")
	tuned := r.awaitTuned(r.firstPasses())
	r.Play(false)
	r.Seek(FPS)
	r.edit(graph.SetAudio{Path: path})
	if s := r.awaitRed(255, 1); s.Passes != tuned || s.Problems[0].Code != "sound-cut-short" {
		t.Errorf("the audio file took the plan from %d passes to %d, with the problems %q", tuned, s.Passes, s.Problems)
	}
	r.edit(graph.SetDuration{Seconds: 120})
	r.Seek(100 * FPS)
	r.awaitRed(0, 0)
}

func TestScenesMorphInTheTunedPlan(t *testing.T) {
	r := newRig(t, "", twoGains)
	general := r.firstPasses()
	r.edit(graph.SetScene{ID: "bright"}, graph.StoreScene{ID: "bright"}, setAmount("gain1", 0.2))
	r.awaitRed(51, 0)
	tuned := r.awaitTuned(general)
	r.request.Doc = applyEdits(t, r.request.Doc, graph.RecallScene{ID: "bright"})
	r.Morph(r.request.Doc, Morph{Seconds: 0.5})
	s := r.await("a value on the way", func(s Status) bool { return s.Picture.Pix[0] > 51 })
	if s.Passes != tuned || s.Picture.Pix[0] == 255 || !s.Morphing {
		t.Errorf("on the way the red is %d, in a plan of %d passes", s.Picture.Pix[0], s.Passes)
	}
	r.awaitRed(255, 0)
}
