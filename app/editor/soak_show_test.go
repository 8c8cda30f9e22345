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

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live/livetest"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
)

// showProgram has a part of its picture for each thing that a performer does. The bass sizes the blue disc,
// the knobs crop the four sides, a look is a hue, and the wiring makes the clouds light or dark.
const showProgram = `search synth, filter, mixer
//weft: @size(320, 180)
simplexNoise(lowColor: #202020, highColor: #505050).write(o1)
fractalNoise(octaves: 2, lowColor: #b0b0b0, highColor: #e0e0e0)
  .turbulence(octaves: 1)
  .trails(mode: smear, duration: 2)
  .blend(tex: flatColor(color: #ff0000), mode: multiply)
  .glow(intensity: 0.3)
  .crop()
  .blend(tex: sdfShape(shape: circle, size: 0.1, color: #0000ff))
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
	looks = [...]struct{ red, green float64 }{{1, 0}, {0, 1}, {1, 1}}
	// inserts keep the picture's lightness, but for the first.
	inserts = []string{"negative", "kaleidoscope", "twirl", "ripple", "pixelate", "gaussianBlur", "radialBlur", "mirror", "tileGrid", "filmGrain", "streakBlur", "medianBlur"}
)

const (
	controller         = "Knobs and pads"
	firstKnob          = 20
	firstPad           = 36
	leastDisc, topDisc = 0.1, 0.4
)

// gig is a show under way.
type gig struct {
	*soak
	eye
	loud     atomic.Bool // the bass
	knobs    [len(sides)]byte
	look     int
	inserted int // how many times
}

// TestShow is a motion designer's hour on a projector: bass on one value and knobs on four, with looks
// switched and the graph rewired as it plays. It believes only the X server's pixels.
func TestShow(t *testing.T) {
	alone(t, func() {
		g := &gig{soak: startSoak(t, workspace(t, showProgram), "start.dsl")}
		g.eye = openEye(t, g.screen)
		g.mapBass()
		g.mapKnobs()
		g.storeLooks()
		g.hastenScreenSaver()
		g.expect()

		engine, audience := g.enginePID(), watchProjector(t, g.eye)
		g.repeat(g.dropBass, g.turnKnobs, g.keyInEditor, g.keyInOutput, g.strikePad, g.insert, g.rewire, g.undo, g.remove, g.replug, g.ask)
		seen := audience.review()
		t.Logf("%d glances saw %d pictures; the longest stood for %v", seen.glances, seen.pictures, seen.longestStill)
		if faults := seen.faults(*longestFreeze); len(faults) > 0 || g.enginePID() != engine {
			t.Errorf("the audience saw %q, and the engine went from process %d to %d", faults, engine, g.enginePID())
		}
		g.spoil(audience)
	})
}

func (g *gig) animate(param, item string) {
	g.xdo(g.find(param), "click 3")
	g.click(item)
}

func (g *gig) mapBass() {
	g.devices.SetCard("Mixer")
	g.xdo("key ctrl+shift+l")
	g.click("Live input")
	g.choose("sdfShape1")
	g.animate("size", "Bass")
	for field, size := range map[string]float64{"size From": leastDisc, "size To": topDisc} {
		g.click(field)
		g.enter(fmt.Sprint(size))
	}
	const block = 20 * time.Millisecond // a whole number of cycles of each
	bass, treble := livetest.Tone(100, 0.9, block.Seconds()), livetest.Tone(5000, 0.9, block.Seconds())
	background(g.t, block, func() {
		if g.loud.Load() {
			g.devices.Speak(bass)
		} else {
			g.devices.Speak(treble)
		}
	})
}

func (g *gig) mapKnobs() {
	g.devices.Plug(controller)
	g.choose("crop1")
	for i, side := range sides {
		g.animate(side.param, "Learn from MIDI or OSC")
		g.teach(0xB0, byte(firstKnob+i), 0)
	}
}

// teach sends a message once the editor is waiting for one.
func (g *gig) teach(message ...byte) {
	g.until("learning", func(e *editor) bool { return e.Live.Learning })
	g.step("the lesson", func() { g.devices.Send(g.t, controller, message...) })
}

func (g *gig) storeLooks() {
	for i, look := range looks {
		g.with(func(e *editor) {
			e.Edit(graph.SetValue{Node: "flatColor1", Param: "color", Value: effects.Vector(look.red, look.green, 0)})
		})
		g.step("a scene", func() { g.xdo(ground, "key s") })
		if i > 0 { // the first keeps the default
			g.click(fmt.Sprintf("scene%d morph", i+1))
			g.enter("0.2")
		}
		g.click(fmt.Sprintf("scene%d note", i+1))
		g.teach(0x90, byte(firstPad+i), 100, byte(firstPad+i), 0)
		g.look = i
	}
}

// hastenScreenSaver has the server blank the screen after a second with no key or pointer, unless it is kept from that.
func (g *gig) hastenScreenSaver() {
	check(g.t, xproto.SetScreenSaverChecked(g.connect(), 1, 0, xproto.BlankingNotPreferred, xproto.ExposuresAllowed).Check())
}

func (d *desktop) connect() *xgb.Conn {
	conn, err := xgb.NewConnDisplay(d.display)
	check(d.t, err)
	d.t.Cleanup(conn.Close)
	return conn
}

// clouds lists the nodes that make them, from last to first.
func clouds(doc *graph.Document) (ids []graph.NodeID) {
	for n := doc.Nodes["trails1"]; n != nil; n = doc.Nodes[n.Inputs[effects.MainPort].From] {
		ids = append(ids, n.ID)
	}
	return ids
}

// mismatch tells how the projector differs from what the performer has asked for, if it does.
func (g *gig) mismatch(doc *graph.Document) string {
	for i, side := range sides {
		got := g.run(side.edge, side.inward, func(c color.NRGBA) bool { return max(c.R, c.G) < lit })
		if want := float64(g.knobs[i]) / 127 * float64(side.length); math.Abs(float64(got)-want) > 2.5 {
			return fmt.Sprintf("%d pixels are cropped at the %s, want %.0f", got, side.param, want)
		}
	}
	size := leastDisc
	if g.loud.Load() {
		size = topDisc
	}
	radius := g.run(showMiddle, image.Pt(1, 0), func(c color.NRGBA) bool { return c.B > 0x80 })
	if want := size * float64(showPicture.Dy()) / 2; math.Abs(float64(radius)-want) > 2.5 {
		return fmt.Sprintf("the disc's radius is %d, want %.0f", radius, want)
	}
	light := false
	for _, id := range clouds(doc) {
		light = light != (id == "fractalNoise1" || doc.Nodes[id].Effect.Func() == "negative")
	}
	red, green := g.mean(showPatch)
	level, look := max(red, green), looks[g.look]
	if level > 0x80 != light || math.Abs(red-look.red*level) > 2 || math.Abs(green-look.green*level) > 2 {
		return fmt.Sprintf("the clouds have red %.0f and green %.0f, want the look %v and light %v", red, green, look, light)
	}
	return ""
}

func (g *gig) expect() {
	g.t.Helper()
	doc := g.document()
	g.settle(func() string { return g.mismatch(doc) })
}

func (g *gig) dropBass() {
	g.loud.Store(!g.loud.Load())
	g.expect()
}

// turnKnobs takes each knob to another place, through every value on the way, and crops up to a quarter.
func (g *gig) turnKnobs() {
	for i, from := range g.knobs {
		g.knobs[i] = (from + 4 + byte(g.random.IntN(24))) % 31
		for v := from; v != g.knobs[i]; time.Sleep(time.Millisecond) {
			if v < g.knobs[i] {
				v++
			} else {
				v--
			}
			g.devices.Send(g.t, controller, 0xB0, byte(firstKnob+i), v)
		}
	}
	g.expect()
}

func (g *gig) switchLook(recall func()) {
	g.look = (g.look + 1 + g.random.IntN(len(looks)-1)) % len(looks)
	g.step("the recall", recall)
	g.expect()
}

func (g *gig) keyInEditor() { g.switchLook(func() { g.xdo(ground, fmt.Sprint("key ", g.look+1)) }) }

func (g *gig) keyInOutput() {
	g.switchLook(func() { g.xdo(showPatch.Max, fmt.Sprint("key ", g.look+1)) })
	g.xdo(ground)
}

func (g *gig) strikePad() {
	g.switchLook(func() { g.devices.Send(g.t, controller, 0x90, byte(firstPad+g.look), 100, byte(firstPad+g.look), 0) })
}

// extras lists the nodes that have been inserted.
func (g *gig) extras() []graph.NodeID {
	ids := clouds(g.document())
	return ids[1 : len(ids)-2]
}

// insert adds an effect on a wire, through the search. Every other one shows in the picture's lightness.
func (g *gig) insert() {
	if len(g.extras()) > 3 {
		g.remove()
	}
	name := inserts[0]
	if g.inserted++; g.inserted%2 == 0 {
		name = anyOf(g.soak, inserts[1:]...)
	}
	g.choose("turbulence1")
	g.xdo("key a")
	g.step("the new node", func() { g.enter(name) })
	if extras := g.extras(); len(extras) == 0 || !strings.HasPrefix(string(extras[len(extras)-1]), name) {
		g.t.Fatalf("inserting %s left %s", name, outline(g.document()))
	}
	g.expect()
}

func (g *gig) remove() {
	if len(g.extras()) == 0 {
		g.insert()
	}
	g.choose(anyOf(g.soak, g.extras()...))
	g.step("the deletion", func() { g.xdo("key Delete") })
	g.expect()
}

// rewire feeds the clouds from the other source.
func (g *gig) rewire() {
	other := graph.NodeID("fractalNoise1")
	if slices.Contains(clouds(g.document()), other) {
		other = "simplexNoise1"
	}
	g.with(func(e *editor) { e.do(ui.Select{}); e.canvas.Frame([]graph.NodeID{other, "turbulence1"}) })
	g.step("the new wire", func() { g.drag(g.find(string(other)+" output"), g.find("turbulence1 in")) })
	g.xdo(ground)
	g.expect()
}

func (g *gig) undo() {
	anyOf(g.soak, g.rewire, g.remove)()
	g.step("the undo", func() { g.xdo("key ctrl+z") })
	g.expect()
}

// replug pulls out the controller and the sound card, and uses both once they are back.
func (g *gig) replug() {
	g.devices.Pull(controller)
	g.devices.SetCard("")
	g.until("the devices to go", func(e *editor) bool { return len(e.Live.MIDI) == 0 && !e.Live.Listening })
	g.devices.Plug(controller)
	g.devices.SetCard("Mixer")
	g.loud.Store(!g.loud.Load())
	g.turnKnobs()
}

// ask plays on while the editor shows a dialog.
func (g *gig) ask() {
	key := anyOf(g.soak, "ctrl+q", "ctrl+o", "ctrl+shift+s", "ctrl+n")
	g.xdo("key " + key)
	g.until("the dialog of "+key, func(e *editor) bool { return len(e.dialogs) > 0 })
	g.strikePad()
	g.xdo("key Escape")
	g.awaitKeyboard()
}

// spoil does each thing that must never happen, to show that the audience would have noticed.
func (g *gig) spoil(audience *spectator) {
	const freeze = 200 * time.Millisecond
	notices := func(fault string) {
		audience.review()
		eventually(g.t, "the audience to see it "+fault, func() bool {
			return strings.Contains(fmt.Sprint(audience.review().faults(freeze)), fault)
		})
	}
	engine := g.enginePID()
	check(g.t, syscall.Kill(engine, syscall.SIGSTOP))
	notices("frozen")
	check(g.t, syscall.Kill(engine, syscall.SIGCONT))

	g.xdo("key b")
	notices("black")

	conn := g.connect()
	card, err := xproto.NewWindowId(conn)
	check(g.t, err)
	fill := []uint32{uint32(theme.Panel.R)<<16 | uint32(theme.Panel.G)<<8 | uint32(theme.Panel.B)}
	root, at := xproto.Setup(conn).DefaultScreen(conn).Root, showPatch.Min
	xproto.CreateWindow(conn, 0, card, root, int16(at.X), int16(at.Y), 16, 16, 0, xproto.WindowClassInputOutput, 0, xproto.CwBackPixel, fill)
	check(g.t, xproto.MapWindowChecked(conn, card).Check())
	notices("foreign")
}
