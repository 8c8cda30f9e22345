package editor

import (
	"os"

	"github.com/godbus/dbus/v5"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/screensaver"
	"github.com/jezek/xgb/xproto"

	"github.com/weft/weft/runtime/gpu"
)

// holdDisplay keeps the screen saver off a full-screen window, and under X11 the pointer too, until
// stop is closed. A show that is played on MIDI alone looks idle to the system.
//
// Each hold ends with its connection, so a crash leaves none behind. One that is refused is done without.
func holdDisplay(window gpu.Window, stop <-chan struct{}) {
	if onX11(window) {
		if conn, err := xgb.NewConn(); err == nil {
			defer conn.Close()
			if screensaver.Init(conn) == nil {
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
		bus.Object(saver, "/org/freedesktop/ScreenSaver").Go(saver+".Inhibit", 0, nil, "Weft", "The output is on the full screen")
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
	_ = xproto.ChangeWindowAttributesChecked(conn, xproto.Window(window), xproto.CwCursor, []uint32{uint32(cursor)}).Check() // the window may be gone
}
