package editor

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live/livetest"
	"github.com/weft/weft/runtime/player"
)

// openPlaying opens a project with a real player, which plays, on a computer with nothing plugged in.
func openPlaying(t *testing.T, dir, text string) *harness {
	write(t, filepath.Join(dir, "show.weft"), text)
	devices := livetest.New()
	engine := player.NewWith(devices.Drivers(), func() {})
	t.Cleanup(engine.Close)
	s := openOn(t, engine, dir, "show.weft")
	s.devices = devices
	return s
}

// awaitGreen waits for the viewer to show that much green, from 0 to 1.
func (s *harness) awaitGreen(what string, want float64) {
	s.tb.Helper()
	s.until(what, func() bool {
		p := s.e.state.Status.Picture
		return p != nil && math.Abs(float64(p.RGBAAt(p.Rect.Dx()/2, p.Rect.Dy()/2).G)-255*want) < 3
	})
}

// driven returns a project whose green is the product of two driven values.
func driven(fields, red, gain string) string {
	return `{"weft": 1, "width": 16, "height": 9, "libraries": ["effects"], "output": "turn1", ` + fields + ` "nodes": {
		"paint1": {"effect": "user.paint", "drivers": {` + red + `}},
		"turn1": {"effect": "user.turn", "inputs": {"in": {"from": "paint1"}}, "drivers": {` + gain + `}}
	}}`
}

func TestAControllerComesAndGoesUnderAMappedProject(t *testing.T) {
	s := openPlaying(t, workspace(t, chain), driven("",
		`"red": {"source": "knob", "channel": 1, "control": 7, "min": 0, "max": 1}`,
		`"gain": {"source": "midi", "mode": "gateVelocity", "channel": 1, "min": 0.2, "max": 1}`))
	opened := s.e.state.Doc
	s.awaitGreen("the picture with no device", 0.2)
	s.press("gain")
	s.await("No MIDI device is plugged in.")
	for _, knob := range []byte{127, 64} {
		turned := float64(knob) / 127
		s.devices.Plug("Keys")
		s.devices.Send(t, "Keys", 0xB0, 7, knob, 0x90, 60, 127)
		s.awaitGreen("the knob and the note", turned)
		s.devices.Send(t, "Keys", 0x90, 62) // half of a message
		s.devices.Pull("Keys")
		s.awaitGreen("the note to end, and the knob to stay", 0.2*turned)
		s.await("No MIDI device is plugged in.")
	}
	if s.e.state.Doc != opened || s.e.dialogs.Open() || len(s.e.state.Problems) > 0 {
		t.Errorf("the devices left a dialog, the step %q or the problems %v",
			s.e.session.UndoLabel(), s.e.state.Problems)
	}
}

func TestAFileAndAnExportHaveTheKnobsAsTheyStand(t *testing.T) {
	s := openPlaying(t, workspace(t, chain), driven("",
		`"red": {"source": "knob", "channel": 1, "control": 7, "min": 0, "max": 1}`,
		`"gain": {"source": "knob", "channel": 1, "control": 8, "min": 0, "max": 1}`))
	turn := func(knob byte) effects.Value {
		s.devices.Send(t, "Knobs", 0xB0, 7, knob)
		s.awaitGreen("the knob", float64(knob)/127)
		return effects.Number(float64(knob) / 127)
	}
	holds := func(what string, doc *graph.Document, want effects.Value) {
		if red := doc.Nodes["paint1"].Values["red"]; math.Abs(red.Num-want.Num) > 1e-6 ||
			len(doc.Nodes["turn1"].Values) > 0 {
			t.Errorf("%s has %v, want %v, and %v from a knob that never moved",
				what, red, want, doc.Nodes["turn1"].Values)
		}
	}
	s.devices.Plug("Knobs")
	want := turn(40)
	s.Key("S", ctrl)
	s.await("Saved show.weft")
	holds("the file", load(t, s.path("show.weft")), want)
	want = turn(90)
	s.Key("E", ctrl|shift)
	s.choose("Export format", "PNG")
	s.press(embedBox)
	s.press("Export…")
	s.enter("still")
	s.await("Exported still.png")
	exported, err := project.Open(s.path("still.png"), nil)
	check(t, err)
	holds("the export", exported.Doc, want)
}

func TestAChangedAudioFileMovesThePicture(t *testing.T) {
	dir := workspace(t, chain)
	song := filepath.Join(dir, "song.wav")
	livetest.WriteWAV(t, song, livetest.Tone(100, 0.9, 1))
	s := openPlaying(t, dir, driven(`"audio": "song.wav",`, "",
		`"gain": {"source": "audio", "mode": "low", "min": 0.2, "max": 1}`))
	s.e.player.Play(false)
	s.e.player.Seek(30)
	s.awaitGreen("the bass", 1)
	livetest.WriteWAV(t, song, livetest.Tone(5000, 0.9, 1))
	s.awaitGreen("the new version, while paused", 0.2)
}
