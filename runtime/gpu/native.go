package gpu

// These calls go straight to the library that the binding links, because the binding's own versions
// are unsafe: its instance descriptor passes uninitialised memory, its MapAsync gives C the
// address of a variable that the collector may free, and its GetCurrentTexture hides a failure.

/*
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct { const void *next; uint32_t type; } weftChain;
typedef struct { weftChain chain; uint32_t backends, flags, dx12, gles; const char *dxil, *dxc; } weftInstanceExtras;
typedef struct { void *texture; uint32_t suboptimal, status; } weftSurfaceTexture;

extern void wgpuSurfaceGetCurrentTexture(void *, weftSurfaceTexture *);
extern void *wgpuCreateInstance(const void *descriptor);
extern void wgpuBufferMapAsync(void *, uint32_t, size_t, size_t, void (*)(uint32_t, void *), void *);

static void *weftCreateInstance(uint32_t backends) {
	weftInstanceExtras extras = {.chain = {.type = 0x00030006}, .backends = backends};
	const void *descriptor = &extras;
	return wgpuCreateInstance(&descriptor);
}

static void *weftCurrentTexture(void *surface) {
	weftSurfaceTexture got = {0};
	wgpuSurfaceGetCurrentTexture(surface, &got);
	return got.status == 0 ? got.texture : NULL;
}

static void weftMapped(uint32_t status, void *state) { *(int32_t *)state = (int32_t)status + 1; }

static void weftMap(void *buffer, uint32_t mode, size_t size, int32_t *state) {
	*state = 0;
	wgpuBufferMapAsync(buffer, mode, 0, size, weftMapped, state);
}
*/
import "C"

import (
	"time"
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

// newInstance opens Vulkan, Metal and Direct3D 12. OpenGL is left out: it cannot run every effect,
// and it would be picked silently on a machine that lacks a Vulkan driver.
func newInstance() *wgpu.Instance {
	wgpu.SetLogLevel(wgpu.LogLevelOff)
	backends := wgpu.InstanceBackendVulkan | wgpu.InstanceBackendMetal | wgpu.InstanceBackendDX12
	ref := C.weftCreateInstance(C.uint32_t(backends))
	if ref == nil {
		return nil
	}
	return wrap[wgpu.Instance](ref)
}

// wrapper is a type of the binding that holds nothing but a pointer to the library's object.
type wrapper interface {
	wgpu.Instance | wgpu.Adapter | wgpu.Device
}

func wrap[T wrapper](ref unsafe.Pointer) *T { return (*T)(unsafe.Pointer(&ref)) }

func unwrap[T wrapper](object *T) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(object)) }

// handle has the memory layout of the binding's buffers, textures and surfaces.
type handle struct{ device, ref unsafe.Pointer }

// currentTexture returns a surface's next texture, or nil if it has none to give.
func currentTexture(surface *wgpu.Surface) *wgpu.Texture {
	from := (*handle)(unsafe.Pointer(surface))
	got := C.weftCurrentTexture(from.ref)
	if got == nil {
		return nil
	}
	return (*wgpu.Texture)(unsafe.Pointer(&handle{from.device, got}))
}

// mapState is C memory in which the library reports on a mapping.
type mapState struct{ status *C.int32_t }

func newMapState() mapState { return mapState{(*C.int32_t)(C.calloc(1, 4))} }

func (m mapState) free() { C.free(unsafe.Pointer(m.status)) }

// start asks for a buffer to be mapped once the GPU is done with it.
func (m mapState) start(buffer *wgpu.Buffer, mode wgpu.MapMode, size int) {
	C.weftMap((*handle)(unsafe.Pointer(buffer)).ref, C.uint32_t(mode), C.size_t(size), m.status)
}

// done reports whether the mapping has succeeded or failed. That happens only in a poll of the device.
func (m mapState) done() bool { return *m.status != 0 }

// ok reports whether the mapping has succeeded.
func (m mapState) ok() bool { return *m.status == 1 }

// shortSleep can sleep for less than a millisecond, to which Go's timers round up.
func shortSleep(d time.Duration) { C.usleep(C.uint(d.Microseconds())) }
