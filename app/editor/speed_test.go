package editor

import (
	"fmt"
	"image"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"gioui.org/io/pointer"
	"gioui.org/layout"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/ui/uitest"
)

// dragGain holds the gain's slider in a chain of that many nodes. Each call of the result moves it for
// one frame, and reports whether the player could follow with its plan as it is.
func dragGain(tb testing.TB, nodes int) func(step int) bool {
	s := openIn(tb, workspace(tb, "search user\npaint()"+strings.Repeat(".turn()", nodes-1)+".write(o0)"))
	s.e.panes.tabs.shown = false
	compiled, faults := new(plan.Planner).Compile(s.e.state.Doc, s.e.state.Catalog, plan.Options{})
	if compiled == nil {
		tb.Fatal(faults)
	}
	at := s.Find("gain")
	s.Press(at, pointer.ButtonPrimary)
	return func(step int) bool {
		before := s.player.request
		s.Queue(pointer.Event{Kind: pointer.Move, Source: pointer.Mouse, Buttons: pointer.ButtonPrimary,
			Position: layout.FPt(at.Sub(image.Pt(40+step%2*40, 0)))})
		s.Frame()
		changes, ok := compiled.Changes(before.Doc, s.player.request.Doc)
		return ok && len(changes) == 1 && before.Catalog == s.player.request.Catalog
	}
}

func TestDraggingAValueSendsOnlyThatValue(t *testing.T) {
	drag := dragGain(t, 3)
	for step := range 4 {
		if !drag(step) {
			t.Errorf("step %d of the drag takes a new plan", step)
		}
	}
}

// BenchmarkDrag measures the way from a slider's move to the change for the engine, with 1,000 nodes.
func BenchmarkDrag(b *testing.B) {
	drag := dragGain(b, 1000)
	replans := 0
	for step := 0; b.Loop(); step++ {
		if !drag(step) {
			replans++
		}
	}
	b.ReportMetric(float64(replans), "replans")
}

// cpuTime returns what a process has used itself, and what those that it started have.
func cpuTime(pid int) (own, others time.Duration) {
	const tick = 10 * time.Millisecond
	const utime, stime = 11, 12 // These count the fields of /proc/PID/stat after the name.
	_, stat, _ := strings.Cut(read(fmt.Sprintf("/proc/%d/stat", pid)), ") ")
	for i, field := range strings.Fields(stat) {
		if ticks, _ := strconv.Atoi(field); i >= utime && i <= stime {
			own += time.Duration(ticks) * tick
		}
	}
	for _, child := range children(pid) {
		used, _ := cpuTime(child)
		others += used
	}
	return own, others
}

// showExample starts the program with no file, waits for its picture, and returns a function that ends it.
func (d *desktop) showExample() (*exec.Cmd, func()) {
	program := weft(d.t, d.env)
	viewer := image.Pt(288, 200)
	ended := launch(d.t, program)
	eventually(d.t, "the first picture", func() bool {
		p := d.pixel(viewer)
		return max(p.R, p.G, p.B)-min(p.R, p.G, p.B) > 30
	})
	return program, func() {
		_ = program.Process.Signal(syscall.SIGTERM) // It may have ended already.
		<-ended
		d.await("the window to go", viewer, black)
	}
}

// BenchmarkFirstPicture measures from the program's start to the example's picture on screen, on any
// start but the first, which fills the caches.
func BenchmarkFirstPicture(b *testing.B) {
	workspace(b, chain)
	d := newDesktop(b, "1280x720")
	cpu := time.Duration(0)
	begun := time.Now()
	_, end := d.showExample()
	cold := time.Since(begun)
	for end(); b.Loop(); b.StartTimer() {
		program, end := d.showExample()
		b.StopTimer()
		own, others := cpuTime(program.Process.Pid)
		cpu += own + others
		end()
	}
	b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
	b.ReportMetric(cold.Seconds()*1000, "cold-ms")
}

// BenchmarkIdle measures the CPU time of a paused editor and its engine in each second.
func BenchmarkIdle(b *testing.B) {
	workspace(b, chain)
	d := newDesktop(b, "1280x720")
	program, end := d.showExample()
	defer end()
	time.Sleep(time.Second)
	d.xdo(emptyCanvas, "key space")
	time.Sleep(5 * time.Second)
	ownBefore, othersBefore := cpuTime(program.Process.Pid)
	for b.Loop() {
		time.Sleep(time.Second)
	}
	own, others := cpuTime(program.Process.Pid)
	b.ReportMetric((own-ownBefore).Seconds()*1000/float64(b.N), "editor-ms/s")
	b.ReportMetric((others-othersBefore).Seconds()*1000/float64(b.N), "engine-ms/s")
}

// BenchmarkPan measures one interface frame, events and layout, while 1,000 nodes are panned.
func BenchmarkPan(b *testing.B) {
	for _, tt := range []struct {
		name    string
		notches int // of the wheel, from the view of the whole graph
	}{{"all in view", 0}, {"smallest pictures", 7}, {"smallest labels", 15}, {"life size", 21}} {
		b.Run(tt.name, func(b *testing.B) {
			dir := workspace(b, chain)
			lib, err := project.OpenLibrary(nil)
			check(b, err)
			s := openProject(b, nil, dir, &project.Project{Doc: uitest.Chains(20, 50), Library: lib})
			s.e.state.Catalog = uitest.Catalog()
			s.e.panes.canvas.Cancel()
			s.player.status.Thumbnails = map[graph.NodeID]*image.RGBA{}
			for id := range s.e.state.Doc.Nodes {
				s.player.status.Thumbnails[id] = image.NewRGBA(image.Rect(0, 0, 16, 9))
			}
			s.sync()
			middle := image.Pt(480, 520)
			s.Scroll(middle, image.Pt(0, -10*tt.notches))
			s.Press(middle, pointer.ButtonTertiary)
			for i := 0; b.Loop(); i++ {
				at := middle.Add(image.Pt(max(i%400-200, 200-i%400), 0))
				s.Queue(pointer.Event{Kind: pointer.Move, Source: pointer.Mouse, Buttons: pointer.ButtonTertiary,
					Position: layout.FPt(at)})
				s.Frame()
			}
			b.ReportMetric(float64(len(s.player.request.Thumbnails.Nodes)), "thumbnails")
		})
	}
}
