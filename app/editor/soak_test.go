//go:build linux

package editor

import (
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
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

var (
	soakTime = flag.Duration("soak", 0, "how long each soak goes on, once it has done everything once")
	soakSeed = flag.Uint64("seed", 1, "of a soak's random choices")
)

// soakScreen, in the environment, is the file with the screen's pixels. Only a soak's own process has it.
const soakScreen = "WEFT_TEST_SOAK_SCREEN"

// projector is the second display. It is taller than the picture, which so gets black bars.
var projector = image.Rect(1280, 0, 1760, 360)

// soak is the editor in its real windows, with a real engine and with stand-ins for devices. Keys and
// clicks come through the X server. The test shares the editor's process, to plug those devices in.
type soak struct {
	*desktop
	dir     string
	devices *livetest.Devices
	random  *rand.Rand
	window  *mainWindow
	visits  chan func(lastFrame op.CallOp)
	ended   chan error
}

// alone runs the test again in a process of its own, on a desktop of its own, and calls body there. So
// the memory that it measures is its own, and a crash of the editor fails only this test.
func alone(t *testing.T, body func()) {
	if os.Getenv(soakScreen) != "" {
		body()
		return
	}
	t.Parallel()
	d := newDesktop(t, "1760x720")
	d.splitDisplays(image.Rectangle{Max: windowSize}, projector)
	args := []string{"-test.run=^" + t.Name() + "$", "-test.v"}
	for _, name := range []string{"soak", "seed", "freeze", "test.timeout"} {
		args = append(args, "-"+name+"="+flag.Lookup(name).Value.String())
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(self, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append([]string{soakScreen + "=" + d.screen}, d.env...), t.Output(), t.Output()
	if err := cmd.Run(); err != nil {
		t.Fatal(err)
	}
}

// startSoak opens a file of a workspace, and the output window on the projector.
func startSoak(t *testing.T, dir, name string, libraries ...string) *soak {
	p, err := project.Open(filepath.Join(dir, name), graph.Chosen(libraries...))
	if err != nil {
		t.Fatal(err)
	}
	s := &soak{
		desktop: &desktop{t: t, env: os.Environ(), display: os.Getenv("DISPLAY"), screen: os.Getenv(soakScreen)},
		dir:     dir, devices: livetest.New(), random: rand.New(rand.NewPCG(*soakSeed, 0)),
		visits: make(chan func(op.CallOp), 1), ended: make(chan error, 1),
	}
	s.window = openWindow(p, s.devices.Drivers())
	go func() { s.ended <- s.window.run(s.frame) }()
	t.Cleanup(func() {
		s.with(func(e *editor) { e.quit = true })
		if err := <-s.ended; err != nil {
			t.Error(err)
		}
	})
	s.until("the player to start", func(e *editor) bool { return e.Status.Playing })
	s.xdo(ground, "key ctrl+shift+o")
	s.until("the output window", func(e *editor) bool { return e.audience.target.Size == projector.Size() })
	return s
}

func (s *soak) frame(gtx layout.Context) {
	recording := op.Record(gtx.Ops)
	s.window.e.frame(gtx)
	drawn := recording.Stop()
	drawn.Add(gtx.Ops)
	select {
	case visit := <-s.visits:
		visit(drawn)
	default:
	}
}

// visit runs f on the editor's loop, after its next frame.
func (s *soak) visit(f func(lastFrame op.CallOp)) {
	s.t.Helper()
	done := make(chan struct{})
	s.visits <- func(drawn op.CallOp) { f(drawn); close(done) }
	s.window.wake()
	select {
	case <-done:
	case <-time.After(patience):
		panic("the editor hangs") // which prints where
	}
}

func (s *soak) with(f func(*editor)) {
	s.t.Helper()
	s.visit(func(op.CallOp) { f(s.window.e); s.window.wake() })
}

func (s *soak) until(what string, holds func(*editor) bool) {
	s.t.Helper()
	eventually(s.t, what, func() (ok bool) {
		s.with(func(e *editor) { ok = holds(e) })
		return ok
	})
}

// find waits for something of that name to be on the screen, and returns its middle.
func (s *soak) find(name string) (at image.Point) {
	s.t.Helper()
	eventually(s.t, name+" to show", func() (found bool) {
		s.visit(func(drawn op.CallOp) {
			replay := uitest.New(s.t, windowSize, func(gtx layout.Context) { drawn.Add(gtx.Ops) })
			if _, found = replay.Lookup(name); found {
				at = replay.Find(name)
			}
		})
		return found
	})
	return at
}

func (s *soak) click(name string) { s.t.Helper(); s.xdo(s.find(name), "click 1") }

// enter types into the field that is opening, and waits for it to close.
func (s *soak) enter(text string) {
	s.t.Helper()
	s.until("a field to type in", func(e *editor) bool { return e.c.Typing() || e.browser.IsOpen() })
	s.xdo("type --delay 1 " + text)
	s.xdo("key Return")
	s.awaitKeyboard()
}

// awaitKeyboard waits until keys are shortcuts again.
func (s *soak) awaitKeyboard() {
	s.t.Helper()
	s.until("the keyboard to be free", func(e *editor) bool { return !e.c.Typing() && !e.modal() })
}

// repeat does each step once, and then steps at random for as long as the soak lasts, with an eye on memory.
func (s *soak) repeat(steps ...func()) {
	for _, step := range steps {
		step()
	}
	var readings []footprint
	count := len(steps)
	for start := time.Now(); time.Since(start) < *soakTime; count++ {
		steps[s.random.IntN(len(steps))]()
		if time.Since(start) > time.Duration(len(readings)+1)*readEvery {
			readings = append(readings, measure(s.enginePID()))
			s.t.Logf("%4.0f s, %d steps: %v", time.Since(start).Seconds(), count, readings[len(readings)-1])
		}
	}
	for _, leak := range leaks(readings) {
		s.t.Error(leak)
	}
}

func anyOf[T any](s *soak, items ...T) T { return items[s.random.IntN(len(items))] }

func (s *soak) enginePID() (pid int) {
	s.with(func(e *editor) { pid = e.Status.EnginePID })
	return pid
}

func (s *soak) choose(id graph.NodeID) { s.with(func(e *editor) { e.do(ui.Reveal{Node: id}) }) }

func (s *soak) document() (doc *graph.Document) {
	s.with(func(e *editor) { doc = e.Doc })
	return doc
}

// step waits for what a user does to change the document.
func (s *soak) step(what string, does func()) {
	s.t.Helper()
	before := s.document()
	does()
	s.until(what, func(e *editor) bool { return e.Doc != before })
}

// settle waits until there is nothing wrong.
func (s *soak) settle(wrong func() string) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(glanceEvery) {
		if fault := wrong(); fault == "" {
			return
		} else if time.Now().After(deadline) {
			s.with(func(e *editor) { fault += fmt.Sprintf("\nin %s\nwith %v %v", outline(e.Doc), e.Problems, e.Status.Err) })
			s.t.Fatal(fault)
		}
	}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
