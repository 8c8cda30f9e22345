//go:build linux

package editor

import (
	"flag"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"gioui.org/layout"
	"gioui.org/op"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live/livetest"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/uitest"
)

// screenVariable, in the environment, is the file with the screen's pixels. Only a process that inOwnProcess has
// started has it.
const screenVariable = "WEFT_TEST_SCREEN"

// projector is the second display. It is taller than the picture, which therefore gets black bars.
var projector = image.Rect(1280, 0, 1760, 360)

// sideWall is the third display.
var sideWall = projector.Add(image.Pt(0, projector.Dy()))

// windowed is the editor in its real windows, with a real engine and with fake devices. Keys and clicks come through
// the X server. The test shares the editor's process, so it can plug devices in and ask what is on the screen.
//
// Each step waits for the editor's own state, or for a named thing on the screen. A pixel's colour cannot tell that a
// menu has opened: the screen runs behind the editor, and may still show the last menu in the same place.
type windowed struct {
	*desktop
	dir     string
	devices *livetest.Devices
	window  *mainWindow
	visits  chan func(lastFrame op.CallOp)
}

// inOwnProcess runs the test again in a process of its own, on a desktop of its own, and calls body there.
// So the memory that it measures is its own, and a crash of the editor fails only this test.
func inOwnProcess(t *testing.T, body func()) {
	if os.Getenv(screenVariable) != "" {
		body()
		return
	}
	t.Parallel()
	d := newDesktop(t, "1760x720")
	d.splitDisplays(image.Rectangle{Max: windowSize}, projector, sideWall)
	args := []string{"-test.run=^" + t.Name() + "$", "-test.v"}
	for _, name := range []string{"soak", "seed", "freeze", "test.timeout"} {
		args = append(args, "-"+name+"="+flag.Lookup(name).Value.String())
	}
	self, err := os.Executable()
	check(t, err)
	cmd := exec.Command(self, args...)
	cmd.Env = append([]string{screenVariable + "=" + d.screen}, d.env...)
	cmd.Stdout = t.Output()
	cmd.Stderr = t.Output()
	check(t, cmd.Run())
}

// openWindowed opens a file of a workspace, and waits for it to play. It must be called within inOwnProcess.
func openWindowed(t *testing.T, dir, name string) *windowed {
	p, err := project.Open(filepath.Join(dir, name), nil)
	check(t, err)
	w := &windowed{
		desktop: &desktop{t: t, env: os.Environ(), display: os.Getenv("DISPLAY"), screen: os.Getenv(screenVariable)},
		dir:     dir,
		devices: livetest.New(),
		visits:  make(chan func(op.CallOp), 1),
	}
	w.window = openWindow(p, w.devices.Drivers())
	ended := make(chan error, 1)
	go func() { ended <- w.window.run(w.frame) }()
	t.Cleanup(func() {
		w.with(func(e *editor) { e.quit = true })
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	w.until("the player to start", func(e *editor) bool { return e.state.Status.Playing })
	return w
}

func (w *windowed) frame(gtx layout.Context) {
	recording := op.Record(gtx.Ops)
	w.window.editor.frame(gtx)
	drawn := recording.Stop()
	drawn.Add(gtx.Ops)
	select {
	case visit := <-w.visits:
		visit(drawn)
	default:
	}
}

// visit runs f on the editor's frame loop, after its next frame.
func (w *windowed) visit(f func(lastFrame op.CallOp)) {
	w.t.Helper()
	done := make(chan struct{})
	w.visits <- func(drawn op.CallOp) {
		f(drawn)
		close(done)
	}
	w.window.Wake()
	select {
	case <-done:
	case <-time.After(patience):
		panic("the editor hangs") // A panic prints where.
	}
}

// with runs f on the editor's frame loop.
func (w *windowed) with(f func(*editor)) {
	w.t.Helper()
	w.visit(func(op.CallOp) {
		f(w.window.editor)
		w.window.Wake()
	})
}

func (w *windowed) until(what string, holds func(*editor) bool) {
	w.t.Helper()
	eventually(w.t, what, func() (ok bool) {
		w.with(func(e *editor) { ok = holds(e) })
		return ok
	})
}

// bounds waits for something of that name to be on the screen, and returns where it is.
func (w *windowed) bounds(name string) (r image.Rectangle) {
	w.t.Helper()
	eventually(w.t, name+" to show", func() (found bool) {
		w.visit(func(drawn op.CallOp) {
			replay := uitest.New(w.t, windowSize, func(gtx layout.Context) { drawn.Add(gtx.Ops) })
			r, found = replay.Lookup(name)
		})
		return found
	})
	return r
}

// find returns the middle of bounds.
func (w *windowed) find(name string) image.Point {
	w.t.Helper()
	r := w.bounds(name)
	return r.Min.Add(r.Size().Div(2))
}

func (w *windowed) click(name string) {
	w.t.Helper()
	w.xdo(w.find(name), "click 1")
}

// animate picks an item from the menu of a parameter.
func (w *windowed) animate(param, item string) {
	w.t.Helper()
	w.xdo(w.find(param), "click 3")
	w.click(item)
}

// enter types into the field or the search that is opening, and waits for it to close.
func (w *windowed) enter(text string) {
	w.t.Helper()
	takesText := func(e *editor) bool { return e.c.Typing() || e.search.isOpen() }
	w.until("a field to type in", takesText)
	w.xdo("type --delay 1 " + text)
	w.xdo("key Return")
	w.until("the field to close", func(e *editor) bool { return !takesText(e) })
}

// set types the value of a slider.
func (w *windowed) set(slider, value string) {
	w.t.Helper()
	w.click(slider)
	w.enter(value)
}

// awaitKeyboard waits until keys are shortcuts again.
func (w *windowed) awaitKeyboard() {
	w.t.Helper()
	w.until("the keyboard to be free", func(e *editor) bool { return !e.c.Typing() && !e.modal() })
}

func (w *windowed) enginePID() (pid int) {
	w.with(func(e *editor) { pid = e.state.Status.EnginePID })
	return pid
}

// reveal selects a node.
func (w *windowed) reveal(id graph.NodeID) { w.with(func(e *editor) { e.do(ui.Reveal{Node: id}) }) }

func (w *windowed) document() (doc *graph.Document) {
	w.with(func(e *editor) { doc = e.state.Doc })
	return doc
}

// edit calls act, and waits for that to change the document.
func (w *windowed) edit(what string, act func()) {
	w.t.Helper()
	before := w.document()
	act()
	w.until(what, func(e *editor) bool { return e.state.Doc != before })
}

// pause presses Space, and waits for the player to stop.
func (w *windowed) pause() {
	w.t.Helper()
	w.xdo(emptyCanvas, "key space")
	w.until("the pause", func(e *editor) bool { return !e.state.Status.Playing })
}
