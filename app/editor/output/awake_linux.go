package output

import (
	"os"

	"github.com/godbus/dbus/v5"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/screensaver"
	"github.com/jezek/xgb/xproto"

	"github.com/weft/weft/app/editor/x11"
	"github.com/weft/weft/runtime/gpu"
)

// keepDisplayAwake keeps the screen saver off until stop is closed, because a show that is played on MIDI alone looks
// idle to the system. Under X11 it also hides the pointer over the window.
//
// Each request ends with its connection, so a crash leaves none behind. One that is refused is ignored.
func keepDisplayAwake(window gpu.Window, stop <-chan struct{}) {
	if onX11(window) {
		if conn, err := x11.Connect(""); err == nil {
			defer conn.Close()
			if x11.Enable(conn, x11.ScreenSaver) == nil {
				screensaver.Suspend(conn, 1)
			}
			setPointer(conn, window, blankPointer(conn, window))
			defer setPointer(conn, window, xproto.CursorNone)
		}
	}
	// GNOME and KDE keep their own count of idle time.
	if bus, err := dbus.Connect(os.Getenv("DBUS_SESSION_BUS_ADDRESS")); err == nil {
		defer bus.Close()
		const saver = "org.freedesktop.ScreenSaver"
		service := bus.Object(saver, "/org/freedesktop/ScreenSaver")
		service.Go(saver+".Inhibit", 0, nil, "Weft", "The output is on the full screen")
	}
	<-stop
}

// blankPointer stands in for Gio's CursorNone, which under X11 hides the pointer in every window.
func blankPointer(conn *xgb.Conn, window gpu.Window) xproto.Cursor {
	// A new connection cannot have run out of IDs.
	mask, _ := xproto.NewPixmapId(conn)
	pen, _ := xproto.NewGcontextId(conn)
	cursor, _ := xproto.NewCursorId(conn)
	xproto.CreatePixmap(conn, 1, mask, xproto.Drawable(window), 1, 1)
	xproto.CreateGC(conn, pen, xproto.Drawable(mask), 0, nil)
	xproto.PolyFillRectangle(conn, xproto.Drawable(mask), pen, []xproto.Rectangle{{Width: 1, Height: 1}})
	xproto.CreateCursor(conn, cursor, mask, mask, 0, 0, 0, 0, 0, 0, 0, 0)
	return cursor
}

func setPointer(conn *xgb.Conn, window gpu.Window, cursor xproto.Cursor) {
	values := []uint32{uint32(cursor)}
	change := xproto.ChangeWindowAttributesChecked(conn, xproto.Window(window), xproto.CwCursor, values)
	_ = change.Check() // It fails if the window has gone.
}
