package output

/*
#include <windows.h>

#define WEFT_MAX_DISPLAYS 32

typedef struct { int left, top, right, bottom, isMain; char name[CCHDEVICENAME]; } weftDisplay;
typedef struct { HMONITOR main; int count; weftDisplay found[WEFT_MAX_DISPLAYS]; } weftDisplays;

static BOOL CALLBACK weftAddDisplay(HMONITOR monitor, HDC dc, LPRECT r, LPARAM data) {
	weftDisplays *list = (weftDisplays *)data;
	MONITORINFOEXA info;
	info.cbSize = sizeof info;
	if (GetMonitorInfoA(monitor, (MONITORINFO *)&info)) {
		weftDisplay *d = &list->found[list->count++];
		*d = (weftDisplay){r->left, r->top, r->right, r->bottom, monitor == list->main};
		lstrcpynA(d->name, info.szDevice, CCHDEVICENAME);
	}
	return list->count < WEFT_MAX_DISPLAYS;
}

static void weftListDisplays(UINT_PTR editor, weftDisplays *list) {
	list->main = MonitorFromWindow((HWND)editor, MONITOR_DEFAULTTOPRIMARY);
	EnumDisplayMonitors(NULL, NULL, weftAddDisplay, (LPARAM)list);
	list->main = NULL;
}

static void weftCover(UINT_PTR window, int x, int y, int width, int height) {
	SetWindowPos((HWND)window, NULL, x, y, width, height, SWP_NOZORDER | SWP_NOACTIVATE);
}
*/
import "C"

import (
	"image"
	"strings"

	"gioui.org/app"

	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/stage"
)

func hasNativeHandles() bool { return true }

// nativeHandle returns the handle by which another process can draw to a window, or 0.
func nativeHandle(ev app.ViewEvent) gpu.Window {
	win32, _ := ev.(app.Win32ViewEvent)
	return gpu.Window(win32.HWND)
}

// coverDisplay gives a window the bounds of a display. It must run on the window's own thread.
func coverDisplay(window gpu.Window, r image.Rectangle) {
	C.weftCover(C.UINT_PTR(window), C.int(r.Min.X), C.int(r.Min.Y), C.int(r.Dx()), C.int(r.Dy()))
}

// displayLister returns a function that lists the displays, given the editor's window or 0.
func displayLister() func(editor gpu.Window) []stage.Display {
	return func(editor gpu.Window) (displays []stage.Display) {
		var list C.weftDisplays
		C.weftListDisplays(C.UINT_PTR(editor), &list)
		for i := range int(list.count) {
			d := &list.found[i]
			displays = append(displays, stage.Display{
				Name:   strings.TrimPrefix(C.GoString(&d.name[0]), `\\.\`),
				Bounds: image.Rect(int(d.left), int(d.top), int(d.right), int(d.bottom)),
				Main:   d.isMain != 0,
			})
		}
		return displays
	}
}
