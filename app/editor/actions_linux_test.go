package editor

import (
	"fmt"
	"image"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"golang.org/x/sys/unix"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/browser"
	"github.com/weft/weft/ui/uitest"
)

// action is something that a user does. before prepares for it, and is not timed. Its edits are undone each time.
type action struct {
	name       string
	before, do func(*harness)
}

func keys(chords ...chord) func(*harness) {
	return func(s *harness) {
		for _, c := range chords {
			s.Key(c.name, c.mods)
		}
	}
}

func zoomTo(id graph.NodeID) func(*harness) {
	return func(s *harness) {
		s.e.do(ui.Select{Nodes: []graph.NodeID{id}})
		s.Key("F", 0)
	}
}

func addLargest(s *harness) {
	def := slices.MaxFunc(s.e.state.Catalog.All(), func(a, b *effects.Definition) int {
		return len(a.Params) - len(b.Params)
	})
	if s.e.state.Doc.Nodes["largest"] == nil {
		s.e.session.Edit(graph.AddNode{ID: "largest", Effect: def.ID})
	}
	keys(escape)(s)
}

func openCode(s *harness) {
	if s.e.code.Shown() != "user.turn" {
		def, _ := s.e.state.Catalog.Lookup("user.turn")
		s.e.search.addWhereSeen(def)
		s.typeCode("/")
	}
}

func dragBy(name string, by image.Point) func(*harness) {
	return func(s *harness) { s.Drag(s.findUntimed(name), s.findUntimed(name).Add(by), pointer.ButtonPrimary) }
}

var (
	selectAll = keys(chord{ctrl, "A"})
	escape    = chord{0, key.NameEscape}

	actions = []action{
		{"idle frame", nil, idleFrame},
		{"search", zoomTo("glow1"), func(s *harness) {
			s.Key(key.NameTab, 0)
			s.Type("blur")
			keys(escape)(s)
		}},
		{"add after", zoomTo("glow1"), func(s *harness) {
			s.Key("A", 0)
			s.enter("levels")
		}},
		{"delete one", zoomTo("glow1"), keys(chord{0, "X"})},
		{"delete all", selectAll, keys(chord{0, "X"})},
		{"wire", zoomTo("glow2"), func(s *harness) {
			s.Drag(s.findUntimed("glow2 output"), s.findUntimed("glow3 in"), pointer.ButtonPrimary)
		}},
		{"cut wires", zoomTo("caustics0"), func(s *harness) {
			// The cut passes beside the source, which feeds half of the nodes.
			at := s.findUntimed("caustics0 output").Add(image.Pt(12, 0))
			s.Mods = key.ModCtrl
			s.Drag(at.Sub(image.Pt(0, 20)), at.Add(image.Pt(0, 200)), pointer.ButtonSecondary)
			s.Mods = 0
		}},
		{"drag one", zoomTo("glow1"), dragBy("glow1", image.Pt(30, 10))},
		{"drag all", func(s *harness) {
			zoomTo("glow1")(s)
			selectAll(s)
		}, dragBy("glow1", image.Pt(30, 10))},
		{"drag a value", zoomTo("glow2"), dragBy("radius", image.Pt(40, 0))},
		{"zoom", keys(chord{0, key.NameHome}), keys(chord{0, "+"})},
		{"select all", nil, selectAll},
		{"copy all", selectAll, keys(chord{ctrl, "C"})},
		{"paste all", keys(chord{ctrl, "A"}, chord{ctrl, "C"}), keys(chord{ctrl, "V"})},
		{"paste DSL", func(s *harness) { s.Clipboard = s.e.program.text }, keys(chord{ctrl, "V"})},
		{"duplicate all", selectAll, keys(chord{ctrl, "D"})},
		{"group all", selectAll, keys(chord{ctrl, "G"})},
		{"bypass all", selectAll, keys(chord{0, "M"})},
		{"tidy", nil, keys(chord{0, "L"})},
		{"undo", keys(chord{ctrl, "A"}, chord{0, "X"}), keys(chord{ctrl, "Z"})},
		{"find a node", nil, func(s *harness) {
			s.Key("F", ctrl)
			s.enter("glow7")
		}},
		{"store a scene", nil, keys(chord{0, "S"})},
		{"inspect the largest effect", addLargest, func(s *harness) {
			s.e.do(ui.Select{Nodes: []graph.NodeID{"largest"}})
			s.Settle()
		}},
		{"problems", nil, func(s *harness) {
			for _, id := range s.e.state.Doc.IDs() {
				node := string(id)
				s.player.status.Problems.Add(diag.Diagnostic{Node: node, Message: "something is wrong with " + node})
			}
			s.Settle()
			s.player.status.Problems = nil
		}},
		{"drag a keyframe", nil, dragBy("glow1 intensity keyframe 1", image.Pt(30, 0))},
		{"drag all keyframes", func(s *harness) {
			s.press("glow1 intensity keyframe 1")
			selectAll(s)
		}, dragBy("glow1 intensity keyframe 1", image.Pt(30, 0))},
		{"save", nil, func(s *harness) {
			s.Key("S", ctrl)
			s.awaitDisk()
		}},
		{"open", nil, func(s *harness) {
			s.e.session.Open(s.path("large.weft"))
			s.awaitDisk()
		}},
		{"export DSL", func(s *harness) {
			s.e.dialogs.CancelAll()
			os.Remove(s.path("out.dsl"))
		}, func(s *harness) {
			s.e.session.ExportProgram(s.path("out.dsl"))
			s.until("the export", func() bool { return s.e.dialogs.Open() })
		}},
		{"apply DSL", func(s *harness) {
			s.e.program.pane.Restore(s.e.program.text,
				strings.Replace(s.e.program.text, "caustics(", "caustics(seed: 3", 1))
		}, keys(chord{ctrl, key.NameReturn})},
		{"type code", openCode, func(s *harness) { s.Type("/") }},
		{"save code", func(s *harness) {
			openCode(s)
			s.Type("/")
		}, func(s *harness) {
			s.Key(key.NameReturn, ctrl)
			s.until("the save", func() bool { return !s.e.code.Saving() })
		}},
	}
)

// findUntimed is Find, except that the benchmark does not count the time that it takes.
func (s *harness) findUntimed(name string) image.Point {
	begun := cpuClock(thread)
	defer func() { s.looking += cpuClock(thread) - begun }()
	return s.Find(name)
}

// awaitDisk waits for a file to be saved or opened. It runs no frames meanwhile, since those would be timed.
func (s *harness) awaitDisk() {
	eventually(s.tb, "the disk", func() bool {
		s.e.tasks.RunPosted()
		return s.e.session.Activity() == ""
	})
	s.Settle()
}

const thread, process = unix.CLOCK_THREAD_CPUTIME_ID, unix.CLOCK_PROCESS_CPUTIME_ID

func cpuClock(clock int32) time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(clock, &now) // It fails only for a clock that does not exist.
	return time.Duration(now.Nano())
}

// BenchmarkAction measures the CPU time of each action: that of its longest frame, for which the window
// stands still, and all that the process spends until it is done. There is no engine.
func BenchmarkAction(b *testing.B) {
	for _, a := range actions {
		for _, nodes := range []int{20, 2000} {
			b.Run(fmt.Sprint(a.name, "/", nodes), func(b *testing.B) { a.measure(b, openLargeProject(b, nodes)) })
		}
	}
}

func (a action) measure(b *testing.B, s *harness) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var longest, frames, whole time.Duration
	s.Driver = uitest.New(b, windowSize, func(gtx layout.Context) {
		begun := cpuClock(thread)
		s.e.frame(gtx)
		longest = max(longest, cpuClock(thread)-begun)
	})
	for b.Loop() {
		if a.before != nil {
			a.before(s)
		}
		s.sync()
		before := s.e.state.Project
		begun := cpuClock(process)
		longest = 0
		s.looking = 0
		a.do(s)
		frames += longest
		whole += cpuClock(process) - begun - s.looking
		for s.e.state.Project != before && s.e.session.UndoLabel() != "" {
			s.e.do(ui.Undo{})
		}
		if s.e.dialogs.Toast.Warning && a.name != "apply DSL" { // That warns of too many surfaces.
			b.Fatal(s.e.dialogs.Toast.Text)
		}
		s.e.search.browser = browser.Browser{}
		s.sync()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(frames.Seconds()*1000/float64(b.N), "frame-ms")
	b.ReportMetric(whole.Seconds()*1000/float64(b.N), "cpu-ms")
}
