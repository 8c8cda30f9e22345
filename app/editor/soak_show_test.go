//go:build linux

package editor

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/weft/weft/app/editor/x11"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/live/livetest"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
)

// showProgram has a part of its picture for each thing that a performer does. The bass sizes the blue disc,
// the knobs crop the four sides, a scene sets the hue, and the wiring makes the clouds light or dark.
// The second clip is a disc of a fixed size.
const showProgram = `search synth, filter, mixer
//weft: @size(320, 180)
simplexNoise(lowColor: #202020, highColor: #505050).write(o1)
fractalNoise(octaves: 2, lowColor: #b0b0b0, highColor: #e0e0e0)
  .turbulence(octaves: 1)
  .trails(mode: smear, duration: 2)
  .blend(tex: flatColor(color: #ff0000), mode: multiply)
  .glow(intensity: 0.3)
  .crop()
  .blend(tex: sdfShape(shape: circle, size: 0.1, color: #0000ff)
    .switcher(tex: sdfShape(shape: circle, size: 0.25, color: #0000ff), quantise: halfBeat, beats: 0.25))
  .write(o0)
render(o0)
`

var (
	sides = [...]struct {
		param        string
		edge, inward image.Point
		length       int
	}{
		{"left", image.Pt(showPicture.Min.X, showMiddle.Y), image.Pt(1, 0), showPicture.Dx()},
		{"right", image.Pt(showPicture.Max.X-1, showMiddle.Y), image.Pt(-1, 0), showPicture.Dx()},
		{"top", image.Pt(showPatch.Min.X, showPicture.Min.Y), image.Pt(0, 1), showPicture.Dy()},
		{"bottom", image.Pt(showPatch.Min.X, showPicture.Max.Y-1), image.Pt(0, -1), showPicture.Dy()},
	}
	sceneColours = [...]struct{ red, green float64 }{{1, 0}, {0, 1}, {1, 1}}
	// inserts are the effects that the show inserts. All but the first keep the picture's lightness.
	inserts = []string{"negative", "kaleidoscope", "twirl", "ripple", "pixelate", "gaussianBlur", "radialBlur",
		"mirror", "tileGrid", "filmGrain", "streakBlur", "medianBlur"}
)

const (
	controller   = "Knobs and pads"
	firstKnob    = 20
	firstPad     = 36
	leastDisc    = 0.1
	topDisc      = 0.4
	clipDisc     = 0.25
	firstClipPad = 48
)

// show is a soak that plays a live performance.
type show struct {
	*soak
	screenMap
	loud     atomic.Bool // The sound has bass in it.
	knobs    [len(sides)]byte
	scene    int // that was last recalled
	clip     int // that was last launched
	inserted int // how many effects have been inserted
	engine   int // the ID of the process that should be drawing
	others   otherOutputs
}

// TestShow plays to a projector, with the bass driving one value and knobs driving four, while scenes are recalled and
// the graph is rewired. It judges the result only by the X server's pixels.
func TestShow(t *testing.T) {
	inOwnProcess(t, func() {
		s := &show{soak: startSoak(t, workspace(t, showProgram), "start.dsl")}
		s.screenMap = mapScreen(t, s.screen)
		s.mapBass()
		s.mapKnobs()
		s.storeScenes()
		s.hastenScreenSaver()
		s.checkProjector()
		s.addOutputs()
		s.mapClips()

		s.engine = s.enginePID()
		monitor := monitorOutput(t, s.screenMap)
		s.repeat(s.toggleBass, s.turnKnobs, s.keyInEditor, s.keyInOutput, s.strikePad, s.insert, s.rewire, s.undo,
			s.remove, s.replug, s.playUnderDialog, s.killEngine, s.launchClip)
		s.checkOtherOutputs()
		seen := monitor.takeReport()
		t.Logf("%d samples saw %d pictures; the longest stood for %v", seen.samples, seen.pictures, seen.longestStill)
		if faults := seen.faults(*longestFreeze); len(faults) > 0 || s.enginePID() != s.engine {
			t.Errorf("the projector showed %q, and the engine went from process %d to %d",
				faults, s.engine, s.enginePID())
		}
		s.causeEachFault(monitor)
	})
}

func (s *show) mapBass() {
	s.devices.SetCard("Mixer")
	s.xdo("key ctrl+shift+l")
	s.with(func(e *editor) { e.do(ui.SetLive{Settings: live.Settings{Listen: true}}) })
	s.reveal("sdfShape1")
	s.animate("size", "Bass")
	for field, size := range map[string]float64{"size From": leastDisc, "size To": topDisc} {
		s.click(field)
		s.enter(fmt.Sprint(size))
	}
	const block = 20 * time.Millisecond // It holds a whole number of cycles of each tone.
	bass, treble := livetest.Tone(100, 0.9, block.Seconds()), livetest.Tone(5000, 0.9, block.Seconds())
	background(s.t, block, func() {
		if s.loud.Load() {
			s.devices.Speak(bass)
		} else {
			s.devices.Speak(treble)
		}
	})
}

func (s *show) mapKnobs() {
	s.devices.Plug(controller)
	s.reveal("crop1")
	for i, side := range sides {
		s.animate(side.param, "Learn from MIDI or OSC")
		s.sendToLearn(0xB0, byte(firstKnob+i), 0)
	}
}

func (s *show) mapClips() {
	for input := range 2 {
		cue := graph.Cue{Switch: "switcher1", Input: input}
		trigger := graph.Trigger{Channel: 1, Note: firstClipPad + input}
		s.with(func(e *editor) { e.state.Edit(graph.SetTrigger{Cue: cue, Trigger: trigger}) })
	}
}

// launchClip goes to the other clip, on the beat.
func (s *show) launchClip() {
	s.clip = 1 - s.clip
	pad := byte(firstClipPad + s.clip)
	s.edit("the launch", func() { s.devices.Send(s.t, controller, 0x90, pad, 100, pad, 0) })
	s.checkProjector()
}

// sendToLearn sends a message once the editor is waiting for one.
func (s *show) sendToLearn(message ...byte) {
	s.until("learning", func(e *editor) bool { return e.state.Live.Learning })
	s.edit("the binding", func() { s.devices.Send(s.t, controller, message...) })
}

func (s *show) storeScenes() {
	for i, colour := range sceneColours {
		s.with(func(e *editor) {
			e.state.Edit(graph.SetValue{Node: "flatColor1", Param: "color",
				Value: effects.Vector(colour.red, colour.green, 0)})
		})
		s.edit("a scene", func() { s.xdo(emptyCanvas, "key s") })
		s.with(func(e *editor) {
			id := e.state.Scene
			if scene := e.state.Project.Scenes[id]; i > 0 { // The first scene keeps the default time.
				scene.Morph = 0.2
				e.state.Edit(graph.SetScene{ID: id, Scene: scene})
			}
			e.do(ui.Learn{Target: ui.LearnTarget{Cue: graph.Cue{Scene: id}}})
		})
		s.sendToLearn(0x90, byte(firstPad+i), 100, byte(firstPad+i), 0)
		s.scene = i
	}
}

// hastenScreenSaver has the server blank the screen after a second with no key or pointer, unless it is kept from that.
func (s *show) hastenScreenSaver() {
	request := xproto.SetScreenSaverChecked(s.connect(), 1, 0, xproto.BlankingNotPreferred, xproto.ExposuresAllowed)
	check(s.t, request.Check())
}

func (d *desktop) connect() *xgb.Conn {
	conn, err := x11.Connect(d.display)
	check(d.t, err)
	d.t.Cleanup(conn.Close)
	return conn
}

// clouds lists the nodes that draw the clouds, from last to first.
func clouds(doc *graph.Document) (ids []graph.NodeID) {
	for n := doc.Nodes["trails1"]; n != nil; n = doc.Nodes[n.Inputs[effects.MainPort].From] {
		ids = append(ids, n.ID)
	}
	return ids
}

// mismatch tells how the projector differs from what the performer has asked for, if it does.
func (s *show) mismatch(doc *graph.Document) string {
	for i, side := range sides {
		got := s.run(side.edge, side.inward, func(c color.NRGBA) bool { return max(c.R, c.G) < lit })
		if want := float64(s.knobs[i]) / 127 * float64(side.length); math.Abs(float64(got)-want) > 2.5 {
			return fmt.Sprintf("%d pixels are cropped at the %s, want %.0f", got, side.param, want)
		}
	}
	size := leastDisc
	if s.loud.Load() {
		size = topDisc
	}
	if s.clip == 1 {
		size = clipDisc
	}
	radius := s.run(showMiddle, image.Pt(1, 0), func(c color.NRGBA) bool { return c.B > 0x80 })
	if want := size * float64(showPicture.Dy()) / 2; math.Abs(float64(radius)-want) > 2.5 {
		return fmt.Sprintf("the disc's radius is %d, want %.0f", radius, want)
	}
	light := false
	for _, id := range clouds(doc) {
		light = light != (id == "fractalNoise1" || doc.Nodes[id].Effect.Func() == "negative")
	}
	red, green := s.mean(showPatch)
	level := max(red, green)
	colour := sceneColours[s.scene]
	if level > 0x80 != light || math.Abs(red-colour.red*level) > 2 || math.Abs(green-colour.green*level) > 2 {
		return fmt.Sprintf("the clouds have red %.0f and green %.0f, want the colour %v and light %v",
			red, green, colour, light)
	}
	return ""
}

func (s *show) checkProjector() {
	s.t.Helper()
	doc := s.document()
	s.awaitNoFault(func() string { return s.mismatch(doc) })
}

func (s *show) toggleBass() {
	s.loud.Store(!s.loud.Load())
	s.checkProjector()
}

// turnKnobs takes each knob to another place, through every value on the way, and crops up to a quarter.
func (s *show) turnKnobs() {
	for i, from := range s.knobs {
		s.knobs[i] = (from + 4 + byte(s.random.IntN(24))) % 31
		for v := from; v != s.knobs[i]; time.Sleep(time.Millisecond) {
			if v < s.knobs[i] {
				v++
			} else {
				v--
			}
			s.devices.Send(s.t, controller, 0xB0, byte(firstKnob+i), v)
		}
	}
	s.checkProjector()
}

func (s *show) switchScene(recall func()) {
	s.scene = (s.scene + 1 + s.random.IntN(len(sceneColours)-1)) % len(sceneColours)
	s.clip = 0 // The scenes were stored with the first clip.
	s.edit("the recall", recall)
	s.checkProjector()
}

func (s *show) keyInEditor() {
	s.switchScene(func() { s.xdo(emptyCanvas, fmt.Sprint("key ", s.scene+1)) })
}

func (s *show) keyInOutput() {
	s.switchScene(func() { s.xdo(showPatch.Max, fmt.Sprint("key ", s.scene+1)) })
	s.xdo(emptyCanvas)
}

func (s *show) strikePad() {
	s.switchScene(func() {
		s.devices.Send(s.t, controller, 0x90, byte(firstPad+s.scene), 100, byte(firstPad+s.scene), 0)
	})
}

// extras lists the nodes that have been inserted.
func (s *show) extras() []graph.NodeID {
	ids := clouds(s.document())
	return ids[1 : len(ids)-2]
}

// insert adds an effect on a wire, through the search. Every second one inverts the lightness, and so shows.
func (s *show) insert() {
	if len(s.extras()) > 3 {
		s.remove()
	}
	name := inserts[0]
	s.inserted++
	if s.inserted%2 == 0 {
		name = anyOf(s.soak, inserts[1:]...)
	}
	s.reveal("turbulence1")
	s.xdo("key a")
	s.edit("the new node", func() { s.enter(name) })
	if extras := s.extras(); len(extras) == 0 || !strings.HasPrefix(string(extras[len(extras)-1]), name) {
		s.t.Fatalf("inserting %s left %s", name, outline(s.document()))
	}
	s.checkProjector()
}

func (s *show) remove() {
	if len(s.extras()) == 0 {
		s.insert()
	}
	s.reveal(anyOf(s.soak, s.extras()...))
	s.edit("the deletion", func() { s.xdo("key Delete") })
	s.checkProjector()
}

// rewire feeds the clouds from the other source.
func (s *show) rewire() {
	other := graph.NodeID("fractalNoise1")
	if slices.Contains(clouds(s.document()), other) {
		other = "simplexNoise1"
	}
	s.with(func(e *editor) {
		e.do(ui.Select{})
		e.panes.canvas.Frame([]graph.NodeID{other, "turbulence1"})
	})
	s.edit("the new wire", func() { s.drag(s.find(string(other)+" output"), s.find("turbulence1 in")) })
	s.xdo(emptyCanvas)
	s.checkProjector()
}

func (s *show) undo() {
	anyOf(s.soak, s.rewire, s.remove)()
	s.edit("the undo", func() { s.xdo("key ctrl+z") })
	s.checkProjector()
}

// replug pulls out the controller and the sound card, and uses both once they are back.
func (s *show) replug() {
	s.devices.Pull(controller)
	s.devices.SetCard("")
	s.until("the devices to go", func(e *editor) bool { return len(e.state.Live.MIDI) == 0 && !e.state.Live.Listening })
	s.devices.Plug(controller)
	s.devices.SetCard("Mixer")
	s.loud.Store(!s.loud.Load())
	s.turnKnobs()
}

// playUnderDialog plays on while the editor shows a dialog.
func (s *show) playUnderDialog() {
	key := anyOf(s.soak, "ctrl+q", "ctrl+o", "ctrl+shift+s", "ctrl+n")
	s.xdo("key " + key)
	s.until("the dialog of "+key, func(e *editor) bool { return e.dialogs.Open() })
	s.strikePad()
	s.xdo("key Escape")
	s.awaitKeyboard()
}

// causeEachFault does each thing that must never happen, to show that the monitor would have noticed.
func (s *show) causeEachFault(monitor *outputMonitor) {
	const freeze = 200 * time.Millisecond
	notices := func(fault string) {
		monitor.takeReport()
		eventually(s.t, "the monitor to find the picture "+fault, func() bool {
			return strings.Contains(fmt.Sprint(monitor.takeReport().faults(freeze)), fault)
		})
	}
	engine := s.enginePID()
	check(s.t, syscall.Kill(engine, syscall.SIGSTOP))
	notices("frozen")
	check(s.t, syscall.Kill(engine, syscall.SIGCONT))

	s.xdo("key b")
	notices("black")

	conn := s.connect()
	card, err := xproto.NewWindowId(conn)
	check(s.t, err)
	fill := []uint32{uint32(theme.Panel.R)<<16 | uint32(theme.Panel.G)<<8 | uint32(theme.Panel.B)}
	root := xproto.Setup(conn).DefaultScreen(conn).Root
	at := showPatch.Min
	xproto.CreateWindow(conn, 0, card, root, int16(at.X), int16(at.Y), 16, 16, 0, xproto.WindowClassInputOutput, 0,
		xproto.CwBackPixel, fill)
	check(s.t, xproto.MapWindowChecked(conn, card).Check())
	notices("foreign")
}
