package control_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"net"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/runtime/control"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/live/livetest"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/player"
)

// host owns a document, and stands in for its player. The tests of package player run the real one.
type host struct {
	*control.Controller
	t       *testing.T
	doc     *graph.Document
	devices *livetest.Devices
	hub     *live.Hub

	status player.Status
	morph  player.Morph
	pulses []string
	nudged float64
}

func (h *host) Status() player.Status                   { return h.status }
func (h *host) Live() *live.Hub                         { return h.hub }
func (h *host) Morph(_ *graph.Document, m player.Morph) { h.morph = m }
func (h *host) Pulse(_ graph.NodeID, param string)      { h.pulses = append(h.pulses, param) }
func (h *host) Nudge(beats float64)                     { h.nudged += beats }
func (h *host) Align(time.Time, float64)                {}

var (
	clip  = graph.Cue{Switch: "switcher1", Input: 1}
	scene = graph.Cue{Scene: "scene1"}
)

// newHost returns a host whose document has a Switch, a scene and one control of each kind.
func newHost(t *testing.T) *host {
	t.Parallel()
	h := &host{t: t, doc: graphtest.Large(2), devices: livetest.New()}
	h.hub = live.NewHub(h.devices.Drivers(), func() {})
	t.Cleanup(h.hub.Close)
	cat := graphtest.Catalog()
	h.Controller = control.New(control.Config{
		Player:  h,
		Doc:     func() *graph.Document { return h.doc },
		Catalog: func() *effects.Catalog { return cat },
		Edit: func(e graph.Edit, _ bool) bool {
			h.edit(e)
			return true
		},
	})
	number := effects.Number
	button := effects.UI{Control: effects.ButtonControl}
	for _, p := range []effects.Param{
		{Name: "size", Type: effects.TypeFloat, Default: number(15), Min: number(10), Max: number(20)},
		{Name: "count", Type: effects.TypeInt, Default: number(0), Min: number(0), Max: number(9)},
		{Name: "on", Type: effects.TypeBoolean, Default: effects.Bool(false)},
		{Name: "flash", Type: effects.TypeBoolean, Default: effects.Bool(false), UI: button},
		{Name: "tint", Type: effects.TypeColor, Default: effects.Vector(0, 0, 0)},
		{Name: "title", Type: effects.TypeString, Default: effects.Text("")},
		{Name: "look", Type: effects.TypeInt, Default: number(4), Choices: []effects.Choice{
			{Name: "calm", Value: number(4)}, {Name: "busy", Value: number(7)}, {Name: "wild", Value: number(8)},
		}},
	} {
		h.edit(graph.SetControl{Control: p})
	}
	h.edit(graph.AddNode{ID: clip.Switch, Effect: effects.SwitchID},
		graph.Connect{Catalog: cat, To: clip.Switch, Port: "tex", Wire: graph.Wire{From: "noise1"}},
		graph.SetTrigger{Cue: clip, Trigger: graph.Trigger{Channel: 2, Note: 36}},
		graph.SetScene{ID: scene.Scene, Scene: graph.Scene{Morph: 3, InBeats: true, Quantum: graph.OneBar}},
		graph.StoreScene{ID: scene.Scene})
	return h
}

func (h *host) edit(edits ...graph.Edit) {
	h.t.Helper()
	doc, err := graph.Batch{Edits: edits}.Apply(h.doc)
	if err != nil {
		h.t.Fatal(err)
	}
	h.doc = doc
	h.hub.Follow(doc)
}

func (h *host) await(what string, holds func() bool) {
	h.t.Helper()
	livetest.Await(h.t, what, func() bool {
		h.Update()
		return holds()
	})
}

func (h *host) value(name string) effects.Value {
	p, _ := h.doc.Control(name)
	return h.doc.Nodes[graph.ControlsID].Value(p)
}

// oscMessage encodes a message whose arguments are a text, unless that is empty, and some numbers.
func oscMessage(address, text string, numbers ...float32) []byte {
	padded := func(s string) string { return s + strings.Repeat("\x00", 4-len(s)%4) }
	packet := []byte(padded(address) + padded(","+strings.Repeat("f", len(numbers))))
	if text != "" {
		packet = []byte(padded(address) + padded(",s") + padded(text))
	}
	packet, _ = binary.Append(packet, binary.BigEndian, numbers) // Numbers always have a size.
	return packet
}

// tablet switches OSC on, and returns a socket that is connected to it.
func (h *host) tablet() net.Conn {
	h.hub.Set(live.Settings{OSC: true, OSCAddress: "0"})
	h.await("OSC", func() bool { return h.hub.Status().OSCListening != "" })
	conn, err := net.Dial("udp", h.hub.Status().OSCListening)
	if err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// send sends a packet, and returns once the controller has acted on it.
func (h *host) send(tablet net.Conn, packet []byte) {
	h.t.Helper()
	if _, err := tablet.Write(packet); err != nil {
		h.t.Fatal(err)
	}
	livetest.Await(h.t, "the message", h.hub.HasEvents)
	h.Update()
}

func TestEveryControlHasAnAddress(t *testing.T) {
	h := newHost(t)
	tablet := h.tablet()
	for _, tt := range []struct {
		address, text string
		numbers       []float32
		want          effects.Value
	}{
		{"size", "", []float32{0.25}, effects.Number(12.5)},
		{"size", "", []float32{float32(math.Inf(1))}, effects.Number(20)},
		{"size", "words", nil, effects.Number(20)},
		{"count", "", []float32{0.3}, effects.Number(3)},
		{"on", "", []float32{1}, effects.Bool(true)},
		{"tint", "", []float32{1, 0.5, 0.25, 1, 1}, effects.Vector(1, 0.5, 0.25)},
		{"tint/1", "", []float32{0}, effects.Vector(1, 0, 0.25)},
		{"tint/7", "", []float32{1}, effects.Vector(1, 0, 0.25)},
		{"title", "Grüße", nil, effects.Text("Grüße")},
		{"look", "", []float32{0.5}, effects.Number(7)},
		{"look", "wild", nil, effects.Number(8)},
		{"look", "unknown", nil, effects.Number(8)},
		{"flash", "", []float32{1}, effects.Bool(false)},
		{"flash", "", []float32{0}, effects.Bool(false)},
	} {
		h.send(tablet, oscMessage(control.PanelAddress(tt.address), tt.text, tt.numbers...))
		name, _, _ := strings.Cut(tt.address, "/")
		if got := h.value(name); !got.Equal(tt.want) {
			t.Errorf("%s %q %v gives %v, want %v", tt.address, tt.text, tt.numbers, got, tt.want)
		}
	}
	if len(h.pulses) != 1 {
		t.Errorf("a press and a release give the pulses %q", h.pulses)
	}
}

func TestOSCLaunchesAndSetsTheTempo(t *testing.T) {
	h := newHost(t)
	tablet := h.tablet()
	before := h.doc
	for _, address := range []string{
		"", "control/none", "scene/none", "switch/noise1/0", "switch/switcher1/2", "switch/switcher1/-1", "tempo",
	} {
		h.send(tablet, oscMessage("/weft/"+address, "", 1e9))
	}
	h.send(tablet, oscMessage(control.CueAddress(clip), "", 0))
	if h.doc != before {
		t.Error("a release, or a message that means nothing, has edited the document")
	}
	index := func() float64 { return h.doc.Nodes[clip.Switch].Values[effects.SwitchIndex].Num }
	h.send(tablet, oscMessage(control.CueAddress(clip), ""))
	if index() != 1 {
		t.Error("the clip has not been launched")
	}
	h.send(tablet, oscMessage("/weft/tempo", "", 90))
	h.send(tablet, oscMessage("/weft/nudge", "", -1))
	h.send(tablet, oscMessage(control.CueAddress(scene), "", 1))
	if index() != 0 || h.morph.Seconds != 2 || h.morph.Quantum != graph.OneBar || h.nudged != -control.NudgeBeats {
		t.Errorf("the index is %v, the morph %+v and the nudge %v", index(), h.morph, h.nudged)
	}
}

func TestOSCFeedback(t *testing.T) {
	h := newHost(t)
	tablet := h.tablet()
	settings := h.hub.Status().Settings
	settings.OSCFeedback = h.hub.Status().OSCListening
	h.hub.Set(settings)
	h.await("a refusal to send to itself", func() bool { return h.hub.Status().FeedbackFault != "" })

	listener, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	settings.OSCFeedback = listener.LocalAddr().String()
	h.hub.Set(settings)
	expect := func(address string, level float32) {
		t.Helper()
		h.Update()
		_ = listener.SetReadDeadline(time.Now().Add(time.Minute))
		for packet := make([]byte, 512); ; {
			n, _, err := listener.ReadFrom(packet)
			if err != nil {
				t.Fatalf("%s never shows %v: %v", address, level, err)
			}
			if bytes.Equal(packet[:n], oscMessage(address, "", level)) {
				return
			}
		}
	}
	expect("/weft/control/size", 0.5)
	h.send(tablet, oscMessage("/weft/control/size", "", 0.75))
	expect("/weft/control/size", 0.75)
	h.Launch(scene)
	expect("/weft/control/size", 0.5)
	h.status.Switches = map[graph.NodeID]plan.Selection{clip.Switch: {Queued: clip.Input}}
	expect(control.CueAddress(clip), 0.5)
}

func TestAKnobGivesWayToASceneAndIsToldSo(t *testing.T) {
	h := newHost(t)
	knob := expr.Knob{Channel: 1, Control: 7, Takeover: true}
	driver := expr.Full(knob)
	size := player.Param{Node: graph.ControlsID, Name: "size"}
	h.edit(graph.SetDriver{Node: size.Node, Target: graph.Whole(size.Name), Driver: driver})
	h.devices.Plug("desk")
	h.hub.Set(live.Settings{MIDIFeedback: "desk"})
	sent := 0
	expect := func(what string, message ...byte) {
		t.Helper()
		h.await(what, func() bool { return bytes.Contains(h.devices.Written("desk")[sent:], message) })
		sent = len(h.devices.Written("desk"))
	}
	expect("the stored value", 0xB0, 7, 64)

	h.devices.Send(t, "desk", 0xB0, 7, 0, 7, 127)
	h.status.Moving = map[player.Param]effects.Value{size: effects.Number(20)}
	h.status.Switches = map[graph.NodeID]plan.Selection{clip.Switch: {From: 1, To: 1, Queued: 1}}
	expect("the pad of the clip", 0x91, 36, 127)
	if !h.hub.Heard(driver) || bytes.Contains(h.devices.Written("desk"), []byte{0xB0, 7, 127}) {
		t.Fatal("the knob has not taken over, or has been sent its own position")
	}

	h.Launch(scene)
	expect("the value of the scene", 0xB0, 7, 64)
	h.devices.Send(t, "desk", 0xB0, 7, 120)
	if h.hub.Heard(driver) || h.morph.From[size].Num != 20 {
		t.Errorf("the knob still holds its parameter, or the morph starts from %v", h.morph.From)
	}
}

func TestTheTempoOfTheAudioFileIsTakenWhenAsked(t *testing.T) {
	h := newHost(t)
	path := filepath.Join(t.TempDir(), "song.wav")
	oneBeat := append(livetest.Tone(100, 0.8, 0.06), livetest.Tone(100, 0.01, 0.34)...)
	livetest.WriteWAV(t, path, bytes.Repeat(oneBeat, 30))
	h.edit(graph.SetAudio{Path: path})
	h.await("the file", func() bool { return h.hub.Status().Waveform != nil })
	h.Update()
	unasked := h.doc.Timeline.Tempo.BPM
	h.hub.Set(live.Settings{FollowSound: true})
	h.Update()
	if bpm := h.doc.Timeline.Tempo.BPM; unasked != 0 || bpm != 150 {
		t.Errorf("the tempo is %v, and then %v", unasked, bpm)
	}
}
