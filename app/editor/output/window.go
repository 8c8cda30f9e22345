package output

import (
	"cmp"
	"image"
	"image/color"
	"runtime"
	"sync/atomic"

	"gioui.org/app"
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/io/system"
	"gioui.org/op"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/window"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/ui/perform"
	"github.com/weft/weft/ui/widget"
)

var windowedSize = app.Size(960, 540)

// nativeWindow is a Window on the desktop. It has an event loop of its own, and reaches its controller only by posting
// to the editor's frame loop.
type nativeWindow struct {
	window.Window
	desktop    *Desktop
	controller *Controller
	direct     bool       // The engine draws to the window itself.
	editor     gpu.Window // the editor's own window

	fullScreen atomic.Bool // as wanted
	closing    atomic.Bool

	// Only the window's event loop touches the rest.
	c       *widget.Context
	target  engine.Output
	picture *image.RGBA
	clicks  widget.Clicks
	mode    app.WindowMode // as it is
	created bool           // Windows gives frames before this, and then undoes what was arranged in them.
	placed  bool
	awake   chan struct{} // Closing it lets the display sleep again. It is nil unless on the full screen.
}

func (w *nativeWindow) ToggleFullScreen() {
	w.fullScreen.Store(!w.FullScreen())
	w.Wake()
}

func (w *nativeWindow) FullScreen() bool { return w.fullScreen.Load() }

func (w *nativeWindow) Close() {
	w.closing.Store(true)
	w.desktop.listen(w, true) // The player reports a change when its engine lets go of the window.
	w.Wake()
}

// post runs f on the editor's frame loop, unless the controller has closed this window by then.
func (w *nativeWindow) post(f func()) {
	w.desktop.tasks.Post(func() {
		if w.controller.window == Window(w) {
			f()
		}
	})
}

func (w *nativeWindow) loop() {
	defer w.Stop()
	defer w.keepAwake(false)
	w.c = widget.NewContext()
	var ops op.Ops
	for closed := false; ; {
		switch ev := w.Event().(type) {
		case app.DestroyEvent:
			w.post(w.controller.close)
			w.desktop.tasks.Post(func() { w.desktop.listen(w, false) }) // This must come after the call of Close.
			if ev.Err != nil {
				failure := prompt.Failure("Cannot show the output window", ev.Err)
				w.desktop.tasks.Post(func() { w.controller.User.Ask(failure) })
			}
			return
		case *app.ClosingEvent:
			if !closed {
				ev.Abort()
				w.post(w.controller.close)
			}
		case app.ViewEvent:
			w.target.Window = nativeHandle(ev)
			w.created = ev.Valid()
			w.Wake()
		case app.ConfigEvent:
			if ev.Config.Mode != w.mode { // The window manager may change the mode too.
				w.mode = ev.Config.Mode
				w.fullScreen.Store(w.mode == app.Fullscreen)
				w.keepAwake(w.mode == app.Fullscreen)
			}
		case app.FrameEvent:
			w.BeginFrame()
			w.c.Begin(app.NewContext(&ops, ev))
			w.frame()
			ev.Frame(&ops)
			w.arrange()
		}
		if !closed && w.closing.Load() && !w.desktop.Player.UsesWindow(w.target.Window) {
			closed = true
			w.Perform(system.ActionClose)
		}
	}
}

// keepAwake turns the screen saver off, or back on.
func (w *nativeWindow) keepAwake(on bool) {
	if w.awake != nil {
		close(w.awake)
		w.awake = nil
	}
	if on {
		w.awake = make(chan struct{})
		go keepDisplayAwake(w.target.Window, w.awake)
	}
}

func (w *nativeWindow) frame() {
	c := w.c
	resized := w.target.Size != c.Window.Size()
	w.target.Size = c.Window.Size()
	w.input()
	target := w.target
	if !w.direct {
		target.Window = 0
		c.Fill(c.Window, color.NRGBA{A: 0xff})
		w.picture = cmp.Or(w.desktop.Player.Status().Output, w.picture)
		if w.picture != nil {
			c.Image(widget.Fit(c.Window, w.picture.Rect.Size()), w.picture)
		}
	}
	if w.direct || resized {
		w.post(func() { w.controller.Exposed(w, target) })
	}
}

// onX11 reports whether a handle is an X11 window's.
func onX11(handle gpu.Window) bool { return runtime.GOOS == "linux" && handle != 0 }

func (w *nativeWindow) input() {
	c := w.c
	event.Op(c.Ops, w)
	if w.awake != nil && !onX11(w.target.Window) {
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
		w.post(w.controller.ToggleBlackout)
	}
	for _, name := range perform.SceneKeys {
		// Some keyboard layouts type digits with Shift.
		for ev := range c.Events(key.Filter{Name: key.Name(name), Optional: key.ModShift}) {
			if ev.(key.Event).State == key.Press {
				w.post(func() { w.controller.SceneKey(name) })
			}
		}
	}
}

// arrange puts a new window on a second display, if there is one, and gives it the mode that is wanted.
func (w *nativeWindow) arrange() {
	if !w.created {
		return
	}
	if !w.placed {
		// On Windows this must run on the window's own thread. Any other thread would wait for that one, which in
		// turn waits for this loop.
		w.Run(func() {
			if moveToOtherDisplay(w.target.Window, w.editor) {
				w.fullScreen.Store(true)
			}
		})
		w.placed = true
	}
	switch wanted := w.FullScreen(); {
	case wanted == (w.mode == app.Fullscreen):
	case wanted:
		w.Option(app.Fullscreen.Option())
	default:
		w.Option(app.Windowed.Option(), windowedSize)
	}
}
