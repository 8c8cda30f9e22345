package live_test

import (
	"bytes"
	"errors"
	"math"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/live/livetest"
	"github.com/weft/weft/runtime/plan"
)

type rig struct {
	*live.Hub
	*livetest.Devices
	t *testing.T
}

// newRig returns a hub that follows a document with one driver.
func newRig(t *testing.T, doc graph.Document, d expr.Expr) rig {
	t.Parallel()
	devices := livetest.New()
	r := rig{live.NewHub(devices.Drivers(), func() {}), devices, t}
	t.Cleanup(r.Close)
	if d != nil {
		doc.Nodes = map[graph.NodeID]*graph.Node{"a": {Drivers: map[graph.Target]expr.Expr{graph.Whole("x"): d}}}
	}
	r.Follow(&doc)
	return r
}

func (r rig) now() *expr.Inputs { return r.Frame(plan.Clock{FPS: 60}, true) }

func (r rig) down() (keys []int) {
	for _, n := range r.now().Notes {
		if n.Down {
			keys = append(keys, n.Key)
		}
	}
	return keys
}

func (r rig) await(what string, holds func(live.Status) bool) live.Status {
	r.t.Helper()
	livetest.Await(r.t, what, func() bool { return holds(r.Status()) })
	return r.Status()
}

func (r rig) wantEvents(want ...live.Event) {
	r.t.Helper()
	if got := r.Events(); !reflect.DeepEqual(got, want) {
		r.t.Errorf("the events are %+v, want %+v", got, want)
	}
}

func TestADevicePulledMidNoteLeavesNoneStuck(t *testing.T) {
	r := newRig(t, graph.Document{}, expr.Mapping{Modulator: expr.Notes{}})
	r.Plug("pads")
	r.Plug("piano")
	r.Send(t, "pads", 0x90, 36, 90)
	for range 2 {
		r.Send(t, "piano", 0x90, 60, 100, 0xB0, 7, 127)
		if got := r.down(); !slices.Equal(got, []int{36, 60}) {
			t.Fatalf("the notes are %v", got)
		}
		r.Pull("piano")
		livetest.Await(t, "the piano's note to end", func() bool { return slices.Equal(r.down(), []int{36}) })
		if r.now().Knobs[expr.Knob{Channel: 1, Control: 7}] != 1 {
			t.Error("the knob's value went with its device")
		}
		r.Plug("piano")
	}
	r.await("both devices", func(s live.Status) bool { return slices.Equal(s.MIDI, []string{"pads", "piano"}) })
}

func TestMIDIAsDevicesSendIt(t *testing.T) {
	r := newRig(t, graph.Document{}, expr.Mapping{Modulator: expr.Notes{}})
	r.Plug("a")
	for _, tt := range []struct {
		name  string
		bytes []byte
		want  []int
	}{
		{"data before any status", []byte{1, 2, 3}, nil},
		{"running status, and a clock in the middle", []byte{0x90, 60, 0xF8, 1, 62, 1, 64, 1}, []int{60, 62, 64}},
		{"both ways to end a note", []byte{60, 0, 0x80, 64, 9}, []int{62}},
		{"a dump, a program and a bend", []byte{0xF0, 5, 6, 7, 0xF7, 0xC0, 62, 0xE0, 62, 0}, []int{62}},
		{"all notes off on another channel", []byte{0xB1, 123, 0}, []int{62}},
		{"all notes off", []byte{0xB0, 123, 0}, nil},
		{"a hit between two frames", []byte{0x99, 36, 99, 36, 0}, []int{36}},
		{"lasts for one", []byte{0xFE}, nil},
	} {
		r.Send(t, "a", tt.bytes...)
		if got := r.down(); !slices.Equal(got, tt.want) {
			t.Errorf("%s: the notes are %v, want %v", tt.name, got, tt.want)
		}
	}
	if in := r.now(); in.ClockCount != 1 || len(in.Knobs) != 1 { // The bend is kept as a knob.
		t.Errorf("there are %d ticks and the knobs %v", in.ClockCount, in.Knobs)
	}
}

func TestLearnAndRecall(t *testing.T) {
	scenes := map[graph.SceneID]graph.Scene{"scene1": {Channel: 10, Note: 36}}
	r := newRig(t, graph.Document{Scenes: scenes}, nil)
	r.Plug("a")
	r.Learn(true)
	r.Send(t, "a", 0xF8, 0xB2, 74, 1, 75, 1)
	r.wantEvents(live.Event{Learned: expr.Knob{Channel: 3, Control: 74}})
	r.Learn(true)
	r.Send(t, "a", 0x99, 36, 1, 36, 0, 37, 1, 36, 1)
	notes := expr.Notes{Channel: 10, Mode: expr.Velocity, Sensitivity: 1}
	r.wantEvents(live.Event{Learned: notes, Note: 36}, live.Event{Launch: graph.Cue{Scene: "scene1"}})
}

func TestTapTempo(t *testing.T) {
	r := newRig(t, graph.Document{}, nil)
	var got []float64
	for _, ms := range []int64{0, 500, 1000, 9000, 10000} {
		got = append(got, r.TapTempo(time.UnixMilli(ms)))
	}
	if want := []float64{0, 120, 120, 0, 60}; !slices.Equal(got, want) {
		t.Errorf("the taps give %v, want %v", got, want)
	}
}

func TestOSC(t *testing.T) {
	r := newRig(t, graph.Document{}, expr.Mapping{Modulator: expr.Address("/a")})
	r.Plug("a")
	if s := r.await("a scan", func(s live.Status) bool { return s.MIDI != nil }); s.OSCListening != "" {
		t.Fatal("a document switched OSC on")
	}
	r.Set(live.Settings{OSC: true, OSCAddress: "0"})
	address := r.await("OSC", func(s live.Status) bool { return s.OSCListening != "" }).OSCListening
	if !strings.HasPrefix(address, "127.0.0.1:") {
		t.Fatalf("a bare port is on %s", address)
	}
	conn, err := net.Dial("udp", address)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	const bundle = "#bundle\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x0c/a\x00\x00,i\x00\x00\x00\x00\x00\x09"
	for packet, want := range map[string]float64{
		"/a\x00\x00,f\x00\x00\x3f\x00\x00\x00": 0.5,
		bundle:                                 1,
		"/a\x00\x00,sF\x00x\x00\x00\x00":       0,
	} {
		for end := range len(packet) + 1 { // every way of cutting it short, and then the whole
			_, _ = conn.Write([]byte(packet[:end]))
		}
		livetest.Await(t, "a value", func() bool {
			v, ok := r.now().OSC["/a"]
			return ok && v == want
		})
	}
	r.Learn(true)
	_, _ = conn.Write([]byte("/b\x00\x00,T\x00\x00"))
	r.await("the end of learning", func(s live.Status) bool { return !s.Learning })
	if e := r.Events(); len(e) != 1 || e[0].Learned.Reads() != expr.OnOSC {
		t.Errorf("the events are %+v", e)
	}

	second := rig{live.NewHub(r.Drivers(), func() {}), r.Devices, t}
	defer second.Close()
	second.Set(live.Settings{OSC: true, OSCAddress: address})
	second.await("a fault for the port", func(s live.Status) bool { return strings.Contains(s.OSCFault, address) })
	r.Set(live.Settings{})
	second.await("the port", func(s live.Status) bool { return s.OSCListening == address && s.OSCFault == "" })
}

func TestAudioInputComesAndGoes(t *testing.T) {
	r := newRig(t, graph.Document{}, expr.Mapping{Modulator: expr.Bass})
	r.SetCard("mixer")
	r.Set(live.Settings{Browse: true})
	r.await("the input's name", func(s live.Status) bool { return slices.Equal(s.Inputs, []string{"mixer"}) })
	if r.Speak(nil) {
		t.Fatal("a document switched the input on")
	}
	r.Set(live.Settings{Listen: true, Input: "mixer"})
	for range 2 {
		r.await("the input", func(s live.Status) bool { return s.Listening && s.InputFault == "" })
		for pcm := range slices.Chunk(livetest.Tone(80, 0.8, 0.3), 1764) {
			r.Speak(pcm)
		}
		if bands := r.now().Sound.Bands; bands[expr.Bass] != 1 || bands[expr.Treble] != 0 {
			t.Errorf("loud bass gives %v", bands)
		}
		r.SetCard("")
		r.await("a fault for its loss", func(s live.Status) bool { return !s.Listening && s.InputFault != "" })
		if r.now().Sound.Bands != [4]float64{} {
			t.Error("the last sound stuck")
		}
		r.SetCard("mixer")
	}
}

func TestSpeakersFollowTheClock(t *testing.T) {
	path := filepath.Join(t.TempDir(), "song.wav")
	pcm := livetest.Tone(333.3, 0.5, 2)
	r := newRig(t, graph.Document{Audio: path}, nil)
	r.await("a fault for the file", func(s live.Status) bool { return strings.Contains(s.TrackFault, "song.wav") })
	livetest.WriteWAV(t, path+".new", pcm)
	if err := os.Rename(path+".new", path); err != nil {
		t.Fatal(err)
	}
	r.await("the file, unplayed", func(s live.Status) bool { return s.TrackSeconds == 2 && s.SpeakerFault != "" })
	r.SetCard("speakers")
	livetest.Await(t, "the speakers", func() bool { return r.Devices.Hear(nil) })
	const second = 4 * live.SampleRate
	for _, tt := range []struct {
		name    string
		frame   int
		playing bool
		want    []byte
	}{
		{"the start", 0, true, pcm[:400]},
		{"a slight drift makes no jump", 1, true, pcm[400:800]},
		{"a seek", 60, true, pcm[second:][:400]},
		{"a pause", 61, false, make([]byte, 400)},
		{"after the end", 600, true, make([]byte, 400)},
	} {
		r.Frame(plan.Clock{Frame: tt.frame, FPS: 60}, tt.playing)
		if got := bytes.Repeat([]byte{1}, 400); !r.Devices.Hear(got) || !bytes.Equal(got, tt.want) {
			t.Errorf("%s: the sound is wrong", tt.name)
		}
	}
}

func TestAChangedAudioFileIsReadAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "song.wav")
	long := time.Now().Add(-time.Hour)
	save := func(name string, hertz, seconds float64) {
		livetest.WriteWAV(t, name, livetest.Tone(hertz, 0.5, seconds))
		// Every version has the same date, as it may after cp -p or rsync.
		if err := errors.Join(os.Chtimes(name, long, long), os.Rename(name, path)); err != nil {
			t.Fatal(err)
		}
	}
	save(path, 80, 1)
	r := newRig(t, graph.Document{Audio: path}, nil)
	r.await("the file", func(s live.Status) bool { return s.TrackSeconds > 0 })
	hears := func(band expr.Band) bool {
		bands := r.Frame(plan.Clock{Frame: 30, FPS: 60}, true).Sound.Bands
		if bands[expr.Volume] < 0.5 {
			t.Fatal("the sound dropped out")
		}
		return bands[band] > 0.5
	}
	save(path, 6000, 2)
	livetest.Await(t, "a version of another length", func() bool { return hears(expr.Treble) })
	save(path+".new", 800, 2)
	livetest.Await(t, "another file of the same length and date", func() bool { return hears(expr.Mids) })
	if err := os.WriteFile(path, []byte("half written"), 0o600); err != nil {
		t.Fatal(err)
	}
	r.await("a fault for a bad file", func(s live.Status) bool { return hears(expr.Mids) && s.TrackFault != "" })
}

func TestTrackGivesEachFrameItsSound(t *testing.T) {
	t.Chdir(t.TempDir())
	const name = "-i pipe:0 $(é).wav"
	livetest.WriteWAV(t, name, livetest.Tone(80, 0.1, 1), livetest.Tone(861, 0.1, 1), livetest.Tone(6000, 0.1, 1))
	track, err := live.OpenTrack(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	defer track.Close()
	at := func(frame int, fps float64) expr.Sound { return track.Inputs(plan.Clock{Frame: frame, FPS: fps}).Sound }
	const level = 28.0 / 45 // of -20 dB
	for second, want := range [][4]float64{{level, 0, 0, level}, {0, level, 0, level}, {0, 0, level, level}, {}} {
		got := at(2*second+1, 2).Bands
		if !slices.EqualFunc(got[:], want[:], func(a, b float64) bool { return math.Abs(a-b) < 0.01 }) {
			t.Errorf("second %d has the bands %v, want %v", second, got, want)
		}
	}
	s := at(3, 2)
	if s.Spectrum[5] < 0.9 || s.Spectrum[60] > 0.1 || math.Abs(slices.Max(s.Waveform)-0.55) > 0.001 ||
		at(0, 1).Bands[expr.Mids] > level {
		t.Errorf("a tone in bin 5 gives %v", s)
	}
	if !reflect.DeepEqual(s, at(90, 60)) {
		t.Error("the same moment sounds different when asked for again")
	}
}

func TestBadAudioFilesAreNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"text.mp3": "not sound", "picture.pgm": "P2 1 1 1 1\n"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]string{
		"text.mp3": "cannot be read", "picture.pgm": "no sound", "gone.wav": "missing", ".": "not a file",
	} {
		_, err := live.OpenTrack(t.Context(), name)
		if err == nil || !strings.HasPrefix(err.Error(), name) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", name, err, want)
		}
	}
}

func BenchmarkFrameOfSound(b *testing.B) {
	path := filepath.Join(b.TempDir(), "a.wav")
	livetest.WriteWAV(b, path, livetest.Tone(440, 0.5, 2))
	track, err := live.OpenTrack(b.Context(), path)
	if err != nil {
		b.Fatal(err)
	}
	defer track.Close()
	for b.Loop() {
		track.Inputs(plan.Clock{Frame: 1, FPS: 1})
	}
}
