package player

import (
	"path/filepath"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live/livetest"
)

var amount = Param{"gain1", "amount"}

func (r *rig) drive(d graph.Driver) {
	r.t.Helper()
	r.edit(graph.SetDriver{Node: amount.Node, Param: amount.Name, Driver: d})
}

// firstPasses counts the passes of the general plan. It must come before any edit, which may bring a tuned one.
func (r *rig) firstPasses() int {
	return r.await("a picture", func(Status) bool { return true }).Passes
}

// awaitTuned plays until the plan has fewer passes than the general one.
func (r *rig) awaitTuned(general int) (passes int) {
	r.t.Helper()
	r.Play(true)
	return r.await("a tuned plan", func(s Status) bool { return s.Passes < general }).Passes
}

func TestKeyframesMoveThePictureAndTheControl(t *testing.T) {
	r := newRig(t, "", "fill().gain().write(o0)")
	r.drive(graph.Driver{Source: graph.Keyed, Keys: graph.NewKeyframes(graph.Keyframe{Easing: graph.Linear}, graph.Keyframe{At: 0.5, Value: 0.8})})
	r.awaitRed(0, 0)
	r.Seek(graph.DefaultLoop * FPS / 4)
	if s := r.awaitRed(102, 0); s.Moving[amount].Num != 0.4 || len(s.Moving) != 1 {
		t.Errorf("the moving values are %v", s.Moving)
	}
}

func TestAKnobReachesThePictureInTheTunedPlan(t *testing.T) {
	r := newRig(t, "", "fill().gain(amount: 0.4).gain().write(o0)")
	general := r.firstPasses()
	r.drive(graph.Driver{Source: graph.Knob, Channel: 1, Control: 7, Max: 0.4})
	r.awaitRed(102, 0) // its own value, with no device
	r.devices.Plug("desk")
	r.devices.Send(t, "desk", 0xB0, 7, 0)
	r.awaitRed(0, 0) // while paused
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
	r.awaitTuned(r.firstPasses())
	r.edit(graph.SetAudio{Path: path})
	r.awaitRed(255, 0)
	r.Seek(100 * FPS)
	r.awaitRed(0, 0)
}

func TestScenesMorphInTheTunedPlan(t *testing.T) {
	r := newRig(t, "", "fill().gain(amount: 0.2).gain().write(o0)")
	store := func(id graph.SceneID) {
		r.edit(graph.Batch{Edits: []graph.Edit{graph.SetScene{ID: id}, graph.StoreScene{ID: id}}})
	}
	recall := func(id graph.SceneID, seconds float64) {
		r.scene.Doc, _ = graph.RecallScene{ID: id}.Apply(r.scene.Doc)
		r.Morph(r.scene.Doc, seconds)
	}
	general := r.awaitRed(51, 0).Passes
	store("dim")
	r.edit(graph.SetValue{Node: "gain1", Param: "amount"})
	store("bright")
	r.awaitRed(255, 0)
	recall("dim", 0.1)
	r.await("the end of a morph while paused", func(s Status) bool { return s.Picture.Pix[0] == 51 && !s.Morphing })

	r.scene.Thumbnails = []graph.NodeID{"ramp1"}
	r.edit(graph.AddNode{ID: "ramp1", Effect: "user.ramp"}) // a new plan, in which nothing has been touched
	r.await("the new plan", func(s Status) bool { return s.Thumbnails["ramp1"] != nil })
	tuned := r.awaitTuned(general)
	recall("bright", 10)
	s := r.await("a value on the way", func(s Status) bool {
		if s.Passes != tuned {
			t.Fatalf("the recall took the plan from %d passes to %d", tuned, s.Passes)
		}
		return s.Picture.Pix[0] > 51
	})
	if v := s.Moving[amount]; v.Kind != effects.NumberKind || v.Num <= 0.2 || v.Num >= 1 || !s.Morphing {
		t.Errorf("on the way the value is %v", v)
	}
	recall("bright", 0) // the document is the same, but the morph is cut short
	r.awaitRed(255, 0)
}

func TestANewTempoKeepsThePlaceInTheLoop(t *testing.T) {
	const start = 3600 * FPS
	for audio, least := range map[string]int{"": 2 * start, "song.wav": start} {
		r := newRig(t, "", "fill().write(o0)")
		r.edit(graph.SetAudio{Path: audio})
		r.Seek(start)
		r.Play(true)
		r.await("an hour in", func(s Status) bool { return s.Frame > start })
		r.edit(graph.Batch{Edits: []graph.Edit{graph.SetLoop{Seconds: 2 * graph.DefaultLoop}, graph.SetValue{Node: "fill1", Param: "color", Value: effects.Vector(0.2, 0, 0, 1)}}})
		if frame := r.awaitRed(51, 0).Frame; frame < least || frame > least+start/2 {
			t.Errorf("with the audio file %q, twice the loop took frame %d to %d", audio, start, frame)
		}
	}
}
