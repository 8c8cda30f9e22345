package editor

import (
	"image"
	"math"
	"net"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/live/livetest"
	"github.com/weft/weft/runtime/player"
)

// animate picks an item from the context menu of the parameter called gain.
func (s *harness) animate(item string) {
	s.tb.Helper()
	s.Drag(s.Find("gain"), s.Find("gain"), pointer.ButtonSecondary)
	s.press(item)
}

func (s *harness) driver() expr.Expr {
	return s.e.state.Doc.Nodes["turn1"].Drivers[graph.Whole("gain")]
}

func TestSoundDrivesAControl(t *testing.T) {
	s := start(t)
	s.devices.SetCard("Card")
	s.animate("Treble")
	if d := s.driver(); expr.ModulatorOf(d) != expr.Treble || !s.Has("There is no sound yet") {
		t.Errorf("the driver is %+v", d)
	}
	s.player.status.Moving = map[player.Param]effects.Value{{Node: "turn1", Name: "gain"}: effects.Number(0.87)}
	s.await("0.87")

	livetest.WriteWAV(t, s.path("song.wav"), livetest.Tone(440, 0.5, 0.1))
	s.command("Choose the audio file")
	s.enter("song.wav")
	s.until("the audio file", func() bool { return s.e.state.Doc.Audio == s.path("song.wav") })
	s.Key("L", ctrl|shift)
	s.press("Live input")
	s.until("the input to open", func() bool { return s.e.state.Live.Listening })
}

func TestLearnFromMIDIAndOSC(t *testing.T) {
	s := start(t)
	s.devices.Plug("Knobs")
	s.animate("Learn from MIDI or OSC")
	s.Key(key.NameEscape, 0)
	if s.e.state.Live.Learning || !s.e.nodes.hasSelection() {
		t.Error("Esc did more or less than stop the learning")
	}
	s.animate("Learn from MIDI or OSC")
	s.devices.Send(t, "Knobs", 0xb2, 74, 10)
	s.await("Knob 74")
	if d := s.driver(); expr.ModulatorOf(d) != (expr.Knob{Channel: 3, Control: 74}) {
		t.Errorf("the driver is %+v", d)
	}

	s.Key("L", ctrl|shift)
	s.Scroll(s.Find("New scene"), image.Pt(0, 100))
	s.press("OSC port")
	s.Key("A", ctrl)
	s.enter("127.0.0.1:0") // The system picks a port that is free.
	s.press("OSC")
	s.await("Receiving on")
	conn, err := net.Dial("udp", s.e.state.Live.OSCListening)
	check(t, err)
	defer conn.Close()
	s.animate("Learn from MIDI or OSC")
	s.until("the address", func() bool {
		_, err := conn.Write([]byte("/fader\x00\x00,f\x00\x00\x3f\x00\x00\x00"))
		return err == nil && expr.ModulatorOf(s.driver()) == expr.Address("/fader")
	})
}

func TestScenes(t *testing.T) {
	s := start(t)
	gain := func() float64 { return s.e.state.Doc.Nodes["turn1"].Values["gain"].Or(1) }
	s.devices.Plug("Pads")
	s.Key("S", 0)
	s.set("gain", "0.3")
	s.press("New scene")
	s.set("scene1 morph", "2.5")
	s.Key("1", 0)
	if gain() != 1 || s.player.morph != 2.5 {
		t.Errorf("the first scene brings %v over %v s", gain(), s.player.morph)
	}
	s.press("scene2 note")
	s.devices.Send(t, "Pads", 0x90, 60, 100)
	s.await("C4")
	s.devices.Send(t, "Pads", 0x80, 60, 0, 0x90, 60, 100)
	s.until("the note to recall its scene", func() bool { return gain() == 0.3 })

	s.press("scene2 key")
	s.enter("1")
	if scenes := s.e.state.Doc.Scenes; scenes["scene1"].Key != "" || scenes["scene2"].Key != "1" {
		t.Errorf("the scenes are %+v", scenes)
	}
	s.command("Recall Scene 1")
	if gain() != 1 {
		t.Error("the palette does not recall a scene")
	}
	s.press("Delete Scene 1")
	if len(s.e.state.Doc.Scenes) != 1 {
		t.Error("the scene is still there")
	}
}

func TestTapsSetTheLoopInOneStep(t *testing.T) {
	s := start(t)
	for range 4 {
		s.Key("T", 0)
		s.Wait(400 * time.Millisecond)
	}
	if loop := s.e.state.Doc.Loop; loop < 16*0.4 || loop > 16*0.55 { // Each frame adds to the test's clock.
		t.Errorf("the loop is %v s", loop)
	}
	if doc := s.e.state.Doc; math.Abs(doc.Timeline.Tempo.BPM*doc.Loop/60-16) > 1e-9 {
		t.Errorf("the tempo is %v, with a loop of %v s", doc.Timeline.Tempo.BPM, doc.Loop)
	}
	s.Key("Z", ctrl)
	if s.e.state.Doc.Loop != graph.DefaultLoop {
		t.Errorf("one undo leaves %v s", s.e.state.Doc.Loop)
	}
}
