package output

/*
#include <windows.h>

typedef struct { HMONITOR taken; RECT bounds; int found; } weftSearch;

static BOOL CALLBACK weftConsider(HMONITOR monitor, HDC dc, LPRECT bounds, LPARAM data) {
	weftSearch *search = (weftSearch *)data;
	search->bounds = *bounds;
	search->found = monitor != search->taken;
	return !search->found;
}

static int weftMoveAway(UINT_PTR window, UINT_PTR editor) {
	weftSearch search = {.taken = MonitorFromWindow((HWND)editor, MONITOR_DEFAULTTONEAREST)};
	EnumDisplayMonitors(NULL, NULL, weftConsider, (LPARAM)&search);
	RECT r = search.bounds;
	UINT flags = SWP_NOZORDER | SWP_NOACTIVATE;
	return search.found && SetWindowPos((HWND)window, NULL, r.left, r.top, r.right - r.left, r.bottom - r.top, flags);
}
*/
import "C"

import (
	"gioui.org/app"

	"github.com/weft/weft/runtime/gpu"
)

// nativeHandle returns the handle by which another process can draw to a window, or 0.
func nativeHandle(ev app.ViewEvent) gpu.Window {
	win32, _ := ev.(app.Win32ViewEvent)
	return gpu.Window(win32.HWND)
}

// moveToOtherDisplay makes a window cover a display that the editor's is not on, and reports whether
// there is one. It must run on the window's own thread.
func moveToOtherDisplay(window, editor gpu.Window) bool {
	return window != 0 && editor != 0 && C.weftMoveAway(C.UINT_PTR(window), C.UINT_PTR(editor)) != 0
}
