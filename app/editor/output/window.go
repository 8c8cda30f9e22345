package output

import (
	"cmp"
	"fmt"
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

	"github.com/weft/weft/app/editor/window"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/ui/widget"
)

var windowedSize = app.Size(960, 540)

// nativeWindow is a Window on the desktop. It has an event loop of its own, and reaches its controller only by posting
// to the controller's loop.
type nativeWindow struct {
	window.Window
	WindowOptions
	desktop    *Desktop
	controller *Controller

	fullScreen atomic.Bool // as wanted
	closing    atomic.Bool

	// Only the window's event loop touches the rest.
	c       *widget.Context
	handle  gpu.Window
	size    image.Point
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

// post runs f on the controller's loop, unless the controller has closed this window by then.
func (w *nativeWindow) post(f func()) {
	w.desktop.tasks.Post(func() {
		if w.controller.owns(w.Output, w) {
			f()
		}
	})
}

func (w *nativeWindow) switchOff() { w.controller.Switch(w.Output, false) }

func (w *nativeWindow) loop() {
	defer w.Stop()
	defer w.keepAwake(false)
	w.c = widget.NewContext()
	var ops op.Ops
	for closed := false; ; {
		switch ev := w.Event().(type) {
		case app.DestroyEvent:
			if ev.Err != nil {
				failure := fmt.Errorf("%w: %w", ErrWindow, ev.Err)
				w.desktop.tasks.Post(func() { w.controller.Warn(failure) })
			}
			w.post(w.switchOff)
			w.desktop.tasks.Post(func() { w.desktop.listen(w, false) }) // This must come after the call of Close.
			return
		case *app.ClosingEvent:
			if !closed {
				ev.Abort()
				w.post(w.switchOff)
			}
		case app.ViewEvent:
			w.handle = nativeHandle(ev)
			w.created = ev.Valid()
			if w.created && w.Direct && w.handle == 0 {
				w.post(func() { w.controller.readBack(w.Output) })
			}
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
		if !closed && w.closing.Load() && !w.desktop.Player.UsesWindow(w.handle) {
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
		go keepDisplayAwake(w.handle, w.awake)
	}
}

func (w *nativeWindow) frame() {
	c := w.c
	resized := w.size != c.Window.Size()
	w.size = c.Window.Size()
	w.input()
	handle, size := w.handle, w.size
	if !w.Direct {
		handle = 0
		c.Fill(c.Window, color.NRGBA{A: 0xff})
		w.picture = cmp.Or(w.desktop.Player.Status().Outputs[w.Output], w.picture)
		if w.picture != nil {
			c.Image(widget.Fit(c.Window, w.picture.Rect.Size()), w.picture)
		}
	}
	if w.Direct || resized {
		w.post(func() { w.controller.Exposed(w.Output, handle, size) })
	}
}

// onX11 reports whether a handle is an X11 window's.
func onX11(handle gpu.Window) bool { return runtime.GOOS == "linux" && handle != 0 }

func (w *nativeWindow) input() {
	c := w.c
	event.Op(c.Ops, w)
	if w.awake != nil && !onX11(w.handle) {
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
	w.passOnKeys()
}

// passOnKeys gives the controller the keys that mean nothing to the window itself.
func (w *nativeWindow) passOnKeys() {
	// Some keyboard layouts type digits with Shift.
	for ev := range w.c.Events(key.Filter{Optional: key.ModShift}, key.Filter{Name: "Q", Required: key.ModShortcut}) {
		switch press := ev.(key.Event); {
		case press.State != key.Press:
		case !press.Modifiers.Contain(key.ModShortcut):
			w.post(func() { w.controller.Key(string(press.Name)) })
		case w.controller.Quit != nil:
			w.post(w.controller.Quit)
		}
	}
}

// arrange puts a new window on its display, if it has one, and gives it the mode that is wanted.
func (w *nativeWindow) arrange() {
	if !w.created {
		return
	}
	if !w.placed && !w.Bounds.Empty() {
		// On Windows this must run on the window's own thread. Any other thread would wait for that one, which in
		// turn waits for this loop.
		w.Run(func() { coverDisplay(w.handle, w.Bounds) })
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
