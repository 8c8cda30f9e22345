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

// scrollTo scrolls the Live tab until a control is near its top, and returns the control's name.
func (s *harness) scrollTo(name string) string {
	s.tb.Helper()
	top := s.Find("Tap").Add(image.Pt(0, 40))
	s.Scroll(top, image.Pt(0, -10000))
	for range 400 {
		if r, _ := s.Lookup(name); r.Dy() >= 12 && r.Min.Y < top.Y+100 {
			break
		}
		s.Scroll(top, image.Pt(0, 8))
	}
	return name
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
	s.press(s.scrollTo("Live input"))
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
	s.press(s.scrollTo("OSC port"))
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
	s.press(s.scrollTo("New scene"))
	s.press(s.scrollTo("Preview Scene 1"))
	s.set(s.scrollTo("Morph time"), "2.5")
	s.Key("1", 0)
	if gain() != 1 || s.player.morph.Seconds != 2.5 {
		t.Errorf("the first scene brings %v over %v s", gain(), s.player.morph.Seconds)
	}
	s.press(s.scrollTo("Preview Scene 2"))
	s.press(s.scrollTo("Launch note"))
	s.devices.Send(t, "Pads", 0x90, 60, 100)
	s.await("C4")
	s.devices.Send(t, "Pads", 0x80, 60, 0, 0x90, 60, 100)
	s.until("the note to recall its scene", func() bool { return gain() == 0.3 })

	s.press(s.scrollTo("Launch key"))
	s.press("Key 1")
	if scenes := s.e.state.Doc.Scenes; scenes["scene1"].Key != "" || scenes["scene2"].Key != "1" {
		t.Errorf("the scenes are %+v", scenes)
	}
	s.press(s.scrollTo("Recall turn1.*"))
	s.Key("1", 0)
	if n := s.e.state.Doc.Nodes["turn1"]; n.Recalls("scene2", "gain") || !n.Recalls("scene1", "gain") {
		t.Errorf("after a click on its tick, the node has the scenes %v", n.Scenes)
	}
	s.command("Recall Scene 1")
	if gain() != 1 {
		t.Error("the palette does not recall a scene")
	}
	s.press(s.scrollTo("Delete Scene 2"))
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

func TestTheGridLaunchesClips(t *testing.T) {
	s := start(t)
	index := func() float64 { return s.e.state.Doc.Nodes["switcher1"].Values[effects.SwitchIndex].Num }
	s.Key("A", ctrl)
	s.Key("L", ctrl|shift)
	s.press("New Switch")
	doc := s.e.state.Doc
	second := s.e.state.Title(doc.Nodes[doc.Nodes["switcher1"].Inputs["tex"].From])
	s.press("switcher1 quantise")
	s.press("Bar")
	s.press("Launch " + second)
	doc = s.e.state.Doc
	quantum := graph.Quantum(doc.Nodes["switcher1"].Values[effects.SwitchQuantise].Num)
	if index() != 1 || quantum != graph.OneBar || doc.Output != "switcher1" {
		t.Errorf("the index is %v, the quantum %v and the output %s", index(), quantum, doc.Output)
	}
	s.Key("Z", ctrl)
	s.Drag(s.Find("Launch "+second), s.Find("Launch "+second), pointer.ButtonSecondary) // A right click previews it.
	if index() != 0 || !s.Has("/weft/switch/switcher1/1") {
		t.Error("a preview launches its clip, or does not show its address")
	}
	s.press(s.scrollTo("Launch key"))
	s.press("Key 2")
	s.Key("2", 0)
	if index() != 1 {
		t.Error("the key does not launch its clip")
	}
}

func TestATypedTempoKeepsAnOscillatorOnItsBeats(t *testing.T) {
	s := start(t)
	s.Key("L", ctrl|shift)
	s.set("BPM", "100")
	s.animate("Saw")
	s.set("gain Beats a cycle", "2")
	s.set("BPM", "150")
	s.Key("Y", 0)
	wave := expr.ModulatorOf(s.driver()).(expr.Oscillator)
	if cycle := s.e.state.Doc.Loop / wave.Speed; math.Abs(cycle-0.8) > 1e-9 || s.player.nudged <= 0 {
		t.Errorf("a cycle takes %v s, and the picture is nudged by %v", cycle, s.player.nudged)
	}
}

func TestTheInspectorSetsWhatAKnobSends(t *testing.T) {
	s := start(t)
	s.animate("MIDI knob")
	s.press("gain Soft takeover")
	s.press("gain Sends")
	s.press("Position, 14 bits")
	want := expr.Knob{Channel: 1, Control: 1, Mode: expr.Fine, Takeover: true}
	if got := expr.ModulatorOf(s.driver()); got != want {
		t.Errorf("the knob is %+v", got)
	}
}
