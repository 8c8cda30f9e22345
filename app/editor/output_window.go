package editor

import (
	"cmp"
	"image"
	"image/color"
	"runtime"
	"sync/atomic"
	"time"

	"gioui.org/app"
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/io/system"
	"gioui.org/op"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/ui/perform"
	"github.com/weft/weft/ui/widget"
)

// letGo is how long a closing window waits for a frame that does not name it.
const letGo = 5 * time.Second

// drawDirectly lets the engine draw to the window where the system allows. Tests turn it off.
var drawDirectly = true

// outputWindow is the real screen. It belongs to the editor's process, and so keeps its picture while
// the engine restarts. It has a loop of its own, and reaches the editor only through tasks.
type outputWindow struct {
	window
	e      *editor
	stage  *stagehand
	direct bool
	beside gpu.Window // the editor's window

	fullScreen atomic.Bool // as wanted
	closing    atomic.Bool

	// Only the loop touches these.
	c       *widget.Context
	target  engine.Output
	picture *image.RGBA
	clicks  widget.Clicks
	mode    app.WindowMode // as it is
	made    bool           // Windows gives frames before this, and then undoes what was arranged in them
	placed  bool
	held    chan struct{} // closing it gives the display back; nil unless on the full screen
}

func (s *stagehand) openOutput(e *editor, beside gpu.Window, direct, fullScreen bool) screen {
	w := &outputWindow{e: e, stage: s, direct: direct && drawDirectly && beside != 0, beside: beside}
	w.start(app.Title("Weft output"), app.Size(960, 540), app.CustomRenderer(w.direct))
	if !w.direct {
		s.fed.Store(&w.window)
	}
	w.fullScreen.Store(fullScreen)
	go w.loop()
	return w
}

func (w *outputWindow) ToggleFullScreen() {
	w.fullScreen.Store(!w.FullScreen())
	w.wake()
}

func (w *outputWindow) FullScreen() bool { return w.fullScreen.Load() }

func (w *outputWindow) Close() {
	w.stage.fed.CompareAndSwap(&w.window, nil)
	go func() {
		// The first may have begun before the scene changed.
		for i := 0; i < 2 && w.direct; i++ {
			w.stage.awaitFrame(letGo, func() { w.e.tasks.post(w.e.redraw) })
		}
		w.closing.Store(true)
		w.wake()
	}()
}

// tell runs f on the editor's loop, unless the editor has done with this window.
func (w *outputWindow) tell(f func()) {
	w.e.tasks.post(func() {
		if w.e.audience.window == screen(w) {
			f()
		}
	})
}

func (w *outputWindow) loop() {
	defer w.stop()
	defer w.hold(false)
	w.c = widget.NewContext()
	var ops op.Ops
	for closed := false; ; {
		switch ev := w.Event().(type) {
		case app.DestroyEvent:
			w.tell(w.e.toggleOutput)
			if ev.Err != nil {
				w.e.tasks.post(func() { w.e.fail("Cannot show the output window", ev.Err) })
			}
			return
		case *app.ClosingEvent:
			if !closed {
				ev.Abort()
				w.tell(w.e.toggleOutput)
			}
		case app.ViewEvent:
			w.target.Window, w.made = nativeHandle(ev), ev.Valid()
			w.wake()
		case app.ConfigEvent:
			if ev.Config.Mode != w.mode { // the desktop may change it too
				w.mode = ev.Config.Mode
				w.fullScreen.Store(w.mode == app.Fullscreen)
				w.hold(w.mode == app.Fullscreen)
			}
		case app.FrameEvent:
			w.due.Store(false)
			w.c.Begin(app.NewContext(&ops, ev))
			w.frame()
			ev.Frame(&ops)
			w.arrange()
		}
		if !closed && w.closing.Load() {
			closed = true
			w.Perform(system.ActionClose)
		}
	}
}

// hold takes the display for the picture alone, or gives it back.
func (w *outputWindow) hold(on bool) {
	if w.held != nil {
		close(w.held)
	}
	if w.held = nil; on {
		w.held = make(chan struct{})
		go holdDisplay(w.target.Window, w.held)
	}
}

func (w *outputWindow) frame() {
	c, resized := w.c, w.target.Size != w.c.Window.Size()
	w.target.Size = c.Window.Size()
	w.input()
	target := w.target
	if !w.direct {
		target.Window = 0
		c.Fill(c.Window, color.NRGBA{A: 0xff})
		if w.picture = cmp.Or(w.stage.Status().Output, w.picture); w.picture != nil {
			c.Image(widget.Fit(c.Window, w.picture.Rect.Size()), w.picture)
		}
	}
	if w.direct || resized {
		w.e.tasks.post(func() { w.e.outputExposed(w, target) })
	}
}

// onX11 reports whether a handle is an X11 window's.
func onX11(window gpu.Window) bool { return runtime.GOOS == "linux" && window != 0 }

func (w *outputWindow) input() {
	c := w.c
	event.Op(c.Ops, w)
	if w.held != nil && !onX11(w.target.Window) {
		pointer.CursorNone.Add(c.Ops)
	}
	for e := range c.Events(pointer.Filter{Target: w, Kinds: widget.Click}, key.FocusFilter{Target: widget.Home}) {
		if press, ok := e.(pointer.Event); ok && press.Kind == pointer.Press && w.clicks.Double(c, press) {
			w.ToggleFullScreen()
		}
	}
	if c.Pressed(key.NameF11) > 0 || c.Pressed(key.NameEscape) > 0 && w.FullScreen() {
		w.ToggleFullScreen()
	}
	if c.Pressed("B") > 0 {
		w.tell(w.e.toggleBlackout)
	}
	for _, name := range perform.SceneKeys {
		for ev := range c.Events(key.Filter{Name: key.Name(name), Optional: shift}) { // some layouts type digits with Shift
			if press := ev.(key.Event); press.State == key.Press {
				w.tell(func() { w.e.recallOn(press.Name) })
			}
		}
	}
}

// arrange puts a new window on a second display, if there is one, and gives it the mode wanted.
func (w *outputWindow) arrange() {
	if !w.made {
		return
	}
	if !w.placed {
		w.Run(func() { // on Windows, any other thread would wait for the window's, which waits for this loop
			if moveToOtherDisplay(w.target.Window, w.beside) {
				w.fullScreen.Store(true)
			}
		})
	}
	w.placed = true
	switch full := w.FullScreen(); {
	case full == (w.mode == app.Fullscreen):
	case full:
		w.Option(app.Fullscreen.Option())
	default:
		w.Option(app.Windowed.Option(), app.Size(960, 540))
	}
}
