package editor

import (
	"image"
	"math"
	"os"
	"strings"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/app/editor/output"
	"github.com/weft/weft/app/editor/settings"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/stage"
	"github.com/weft/weft/ui"
)

// fakeSystem has windows that show nothing, and displays that a test plugs in.
type fakeSystem struct {
	windows  []*fakeWindow // every one that has been opened
	displays []stage.Display
	changed  func([]stage.Display)
}

type fakeWindow struct {
	output.WindowOptions
	full, closed bool
}

func (w *fakeWindow) ToggleFullScreen() { w.full = !w.full }
func (w *fakeWindow) FullScreen() bool  { return w.full }
func (w *fakeWindow) Close()            { w.closed = true }

func (f *fakeSystem) Open(_ *output.Controller, options output.WindowOptions) output.Window {
	f.windows = append(f.windows, &fakeWindow{WindowOptions: options, full: options.FullScreen})
	return f.windows[len(f.windows)-1]
}

func (f *fakeSystem) WatchDisplays(changed func([]stage.Display)) []stage.Display {
	f.changed = changed
	return f.displays
}

// covered returns the bounds of each output's window that is open.
func (f *fakeSystem) covered() map[stage.OutputID]image.Rectangle {
	bounds := map[stage.OutputID]image.Rectangle{}
	for _, w := range f.windows {
		if !w.closed {
			bounds[w.Output] = w.Bounds
		}
	}
	return bounds
}

func TestOutputWindow(t *testing.T) {
	s := start(t)
	size := image.Pt(64, 48)
	s.Key(key.NameF11, 0)
	s.e.output.Exposed("output1", 7, size)
	s.Key("B", 0)
	first := s.system.windows[0]
	if r := s.player.request.Outputs; len(r) != 1 || r[0].Window != 7 || r[0].Size != size || !r[0].Blackout ||
		!first.full {
		t.Errorf("the request has %+v for %+v", r, first)
	}
	s.player.status.WindowFaults = map[gpu.Window]string{7: "no such surface"}
	s.await("no such surface")
	last := s.system.windows[len(s.system.windows)-1]
	if r := s.player.request.Outputs; len(s.system.windows) != 2 || !first.closed || last.Direct || !last.full ||
		r[0].Window != 0 || !r[0].Blackout {
		t.Errorf("after a fault the request has %+v, and the last window is %+v", r, last)
	}
	s.Key("O", ctrl|shift)
	if !last.closed {
		t.Error("the window stays open")
	}
}

func TestOutputsFollowTheirDisplays(t *testing.T) {
	s := start(t)
	laptop := stage.Display{Name: "eDP-1", Bounds: image.Rect(0, 0, 100, 50), Main: true}
	left := stage.Display{Name: "HDMI-1", Bounds: image.Rect(100, 0, 200, 50)}
	right := stage.Display{Name: "DP-2", Bounds: image.Rect(200, 0, 300, 50)}
	s.system.displays = []stage.Display{laptop, left, right}
	named := stage.Output{ID: "named", Destination: stage.Destination{Display: left.Name}}
	setup := s.e.output.Setup().With(named)
	s.e.output.Edit("Add", setup, false)
	expect := func(when string, spare, named image.Rectangle) {
		t.Helper()
		got := s.system.covered()
		if _, open := got["named"]; got["output1"] != spare || got["named"] != named || open == named.Empty() {
			t.Errorf("%s, the windows cover %v", when, got)
		}
	}
	s.Key("O", ctrl|shift)
	expect("at first", right.Bounds, left.Bounds)
	right.Bounds, left.Bounds = left.Bounds, right.Bounds
	s.system.changed([]stage.Display{laptop, right})
	expect("with one unplugged", right.Bounds, image.Rectangle{})
	s.system.changed([]stage.Display{laptop, right, left})
	expect("with that back", right.Bounds, left.Bounds)
	if s.e.output.Setup() != setup {
		t.Error("the displays have changed the set-up")
	}
}

// dragCorner opens the pane, and drags the top left corner of the picture a quarter of the way to the right.
func (s *harness) dragCorner() stage.Point {
	s.Key("U", ctrl|shift)
	from := s.Find("Point 1")
	s.Drag(from, from.Add(s.Find("Point 2").Sub(from).Div(4)), pointer.ButtonPrimary)
	m := s.e.output.Setup().Outputs[0].Mapping
	if m == nil || math.Abs(m.Slices[0].Corners[0].X-0.25) > 0.01 || m.Slices[0].Corners[0].Y != 0 {
		s.tb.Fatalf("the drag gave the mapping %+v", m)
	}
	return m.Slices[0].Corners[0]
}

func TestTheSetupIsApartFromTheArtwork(t *testing.T) {
	s := start(t)
	s.e.do(ui.NewScene{})
	doc := s.e.state.Project
	corner := s.dragCorner()
	setup := s.e.output.Setup()
	if s.e.state.Project != doc {
		t.Error("the drag has changed the document")
	}
	s.e.do(ui.Edit{Edit: graph.SetLoop{Seconds: 3}})
	s.Key("Z", ctrl)
	if s.e.state.Project != doc || s.e.output.Setup() != setup {
		t.Error("the first undo did not take back the edit of the document alone")
	}
	s.Key("Z", ctrl)
	if s.e.state.Project != doc || s.e.output.Setup().Outputs[0].Mapping != nil {
		t.Error("the second undo did not take back the whole drag alone")
	}
	s.Key("Z", ctrl|shift)
	s.Key("U", ctrl|shift)
	s.Key("Z", ctrl)
	if s.e.state.Project == doc || s.e.output.Setup() != setup {
		t.Error("with the pane closed, undo did not leave the set-up alone")
	}
	s.crash()
	stored, err := output.StoredSetup()
	if err != nil || stored.Outputs[0].Mapping.Slices[0].Corners[0] != corner {
		t.Errorf("the stored set-up is %+v, with the error %v", stored, err)
	}
}

func TestADamagedSetupIsKept(t *testing.T) {
	dir := workspace(t, chain)
	path, err := settings.Path(output.SetupFile)
	check(t, err)
	const damaged = `{"weftOutputs": 1, "outputs": [{"id": "wall",}]}`
	write(t, path, damaged)
	s := openIn(t, dir)
	s.await("Cannot read the set-up")
	s.Key(key.NameEscape, 0)
	s.dragCorner()
	s.crash()
	if _, err := os.Stat(path + ".damaged"); err != nil || read(path+".damaged") != damaged ||
		!strings.Contains(read(path), "corners") {
		t.Errorf("the set-up's file holds %q, and the damaged one %q", read(path), read(path+".damaged"))
	}
}
