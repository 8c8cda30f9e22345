package output

import (
	"image"
	"os"
	"slices"

	"gioui.org/app"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/randr"
	"github.com/jezek/xgb/xproto"

	"github.com/weft/weft/app/editor/x11"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/stage"
	"github.com/weft/weft/ui/widget"
)

// hasNativeHandles reports whether new windows are likely to be X11 windows. Gio prefers Wayland.
func hasNativeHandles() bool { return os.Getenv("WAYLAND_DISPLAY") == "" && os.Getenv("DISPLAY") != "" }

// nativeHandle returns the handle by which another process can draw to a window, or 0.
func nativeHandle(ev app.ViewEvent) gpu.Window {
	view, _ := ev.(app.X11ViewEvent)
	return gpu.Window(view.Window)
}

// coverDisplay gives a window the bounds of a display. If that fails, the window stays where the system has put it.
func coverDisplay(window gpu.Window, r image.Rectangle) {
	conn, err := x11.Connect("")
	if err != nil {
		return
	}
	defer conn.Close()
	const bounds = xproto.ConfigWindowX | xproto.ConfigWindowY |
		xproto.ConfigWindowWidth | xproto.ConfigWindowHeight
	values := []uint32{uint32(r.Min.X), uint32(r.Min.Y), uint32(r.Dx()), uint32(r.Dy())}
	_ = xproto.ConfigureWindowChecked(conn, xproto.Window(window), bounds, values).Check()
}

// displayLister returns a function that lists the displays, given the editor's window or 0. It returns nil under
// Wayland. Gio knows nothing of displays, so this asks the X server.
func displayLister() func(editor gpu.Window) []stage.Display {
	if !hasNativeHandles() {
		return nil
	}
	conn, err := x11.Connect("")
	if err != nil {
		return nil
	}
	if x11.Enable(conn, x11.RandR) != nil {
		conn.Close()
		return nil
	}
	return func(editor gpu.Window) []stage.Display { return listMonitors(conn, xproto.Window(editor)) }
}

func listMonitors(conn *xgb.Conn, editor xproto.Window) (displays []stage.Display) {
	root := xproto.Setup(conn).DefaultScreen(conn).Root
	reply, err := randr.GetMonitors(conn, root, true).Reply()
	if err != nil || reply == nil {
		return nil
	}
	for _, m := range reply.Monitors { // The primary one comes first.
		if name, err := xproto.GetAtomName(conn, m.Name).Reply(); err == nil && name != nil {
			bounds := widget.At(image.Pt(int(m.X), int(m.Y)), image.Pt(int(m.Width), int(m.Height)))
			displays = append(displays, stage.Display{Name: name.Name, Bounds: bounds})
		}
	}
	if len(displays) > 0 {
		middle, known := middleOf(conn, editor)
		holds := func(d stage.Display) bool { return known && middle.In(d.Bounds) }
		main := displays[max(slices.IndexFunc(displays, holds), 0)]
		for i, d := range displays {
			displays[i].Main = d.Bounds.Overlaps(main.Bounds) // A display that mirrors the main one is not spare.
		}
	}
	return displays
}

// middleOf returns where the middle of a window is on the desktop. It reports false if there is no such window.
func middleOf(conn *xgb.Conn, window xproto.Window) (image.Point, bool) {
	size, err := xproto.GetGeometry(conn, xproto.Drawable(window)).Reply()
	if err != nil || size == nil {
		return image.Point{}, false
	}
	at, err := xproto.TranslateCoordinates(conn, window, size.Root, int16(size.Width/2), int16(size.Height/2)).Reply()
	if err != nil || at == nil {
		return image.Point{}, false
	}
	return image.Pt(int(at.DstX), int(at.DstY)), true
}
