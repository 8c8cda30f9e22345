package gpu

/*
#cgo LDFLAGS: -lxcb
#include <stdlib.h>
#include <xcb/xcb.h>

static int weftWindowExists(xcb_connection_t *c, xcb_window_t window) {
	if (xcb_connection_has_error(c)) return 0;
	xcb_get_geometry_reply_t *geometry = xcb_get_geometry_reply(c, xcb_get_geometry(c, window), NULL);
	int exists = geometry != NULL;
	free(geometry);
	return exists;
}
*/
import "C"

import (
	"fmt"
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

// connect reaches a window through a connection of our own to the X server.
func connect(window Window) (desc *wgpu.SurfaceDescriptor, disconnect func(), err error) {
	connection := C.xcb_connect(nil, nil)
	disconnect = func() { C.xcb_disconnect(connection) }
	if C.weftWindowExists(connection, C.xcb_window_t(window)) == 0 {
		disconnect()
		return nil, nil, fmt.Errorf("the X server has no window %#x", uint64(window))
	}
	xcb := wgpu.SurfaceDescriptorFromXcbWindow{Connection: unsafe.Pointer(connection), Window: uint32(window)}
	return &wgpu.SurfaceDescriptor{XcbWindow: &xcb}, disconnect, nil
}
