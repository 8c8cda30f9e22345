package gpu

/*
#include <windows.h>

static void *weftWindow(UINT_PTR handle) { return IsWindow((HWND)handle) ? (void *)handle : NULL; }
*/
import "C"

import (
	"fmt"
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
	"golang.org/x/sys/windows"
)

// connect reaches a window by its HWND, which means the same in every process of a desktop.
func connect(window Window) (desc *wgpu.SurfaceDescriptor, disconnect func(), err error) {
	hwnd := C.weftWindow(C.UINT_PTR(window))
	if hwnd == nil {
		return nil, nil, fmt.Errorf("the desktop has no window %#x", uint64(window))
	}
	// The editor measures in real pixels. On a scaled display, the driver would otherwise be told a smaller size.
	const perMonitor = ^uintptr(3)             // DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2
	_, _, _ = setDPIAwareness.Call(perMonitor) // it fails only if it is already set
	from := wgpu.SurfaceDescriptorFromWindowsHWND{Hinstance: unsafe.Pointer(C.GetModuleHandleW(nil)), Hwnd: hwnd}
	return &wgpu.SurfaceDescriptor{WindowsHWND: &from}, func() {}, nil
}

var setDPIAwareness = windows.NewLazySystemDLL("user32.dll").NewProc("SetProcessDpiAwarenessContext")
