package output

import (
	"image"
	"slices"

	"gioui.org/app"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xinerama"
	"github.com/jezek/xgb/xproto"

	"github.com/weft/weft/app/editor/x11"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/ui/widget"
)

// nativeHandle returns the handle by which another process can draw to a window, or 0.
func nativeHandle(ev app.ViewEvent) gpu.Window {
	view, _ := ev.(app.X11ViewEvent)
	return gpu.Window(view.Window)
}

// moveToOtherDisplay makes a window cover a display that the editor's is not on, and reports whether
// there is one. Gio knows nothing of displays, so this asks the X server.
func moveToOtherDisplay(window, editor gpu.Window) bool {
	if window == 0 || editor == 0 {
		return false
	}
	conn, err := x11.Connect("")
	if err != nil {
		return false
	}
	defer conn.Close()
	displays, middle, err := listDisplays(conn, xproto.Window(editor))
	other := slices.IndexFunc(displays, func(r image.Rectangle) bool { return !middle.In(r) })
	if err != nil || len(displays) < 2 || other < 0 {
		return false
	}
	const bounds = xproto.ConfigWindowX | xproto.ConfigWindowY |
		xproto.ConfigWindowWidth | xproto.ConfigWindowHeight
	r := displays[other]
	values := []uint32{uint32(r.Min.X), uint32(r.Min.Y), uint32(r.Dx()), uint32(r.Dy())}
	return xproto.ConfigureWindowChecked(conn, xproto.Window(window), bounds, values).Check() == nil
}

// listDisplays returns the displays, and where among them the middle of a window is.
func listDisplays(conn *xgb.Conn, window xproto.Window) (displays []image.Rectangle, middle image.Point, err error) {
	if err := x11.Enable(conn, x11.Xinerama); err != nil {
		return nil, middle, err
	}
	screens, err := xinerama.QueryScreens(conn).Reply()
	if err != nil {
		return nil, middle, err
	}
	for _, s := range screens.ScreenInfo {
		origin := image.Pt(int(s.XOrg), int(s.YOrg))
		displays = append(displays, widget.At(origin, image.Pt(int(s.Width), int(s.Height))))
	}
	size, err := xproto.GetGeometry(conn, xproto.Drawable(window)).Reply()
	if err != nil {
		return nil, middle, err
	}
	x, y := int16(size.Width/2), int16(size.Height/2)
	at, err := xproto.TranslateCoordinates(conn, window, size.Root, x, y).Reply()
	if err != nil {
		return nil, middle, err
	}
	return displays, image.Pt(int(at.DstX), int(at.DstY)), nil
}
