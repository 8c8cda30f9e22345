package gpu

// A device is requested straight from the library that the binding links. The binding's own request leaves
// maxNonSamplerBindings uninitialised and drops the reason for a refusal, and its query of an adapter's limits
// passes an uninitialised extension. The structures below have the layouts of those in webgpu.h and wgpu.h.

/*
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
	struct { const void *next; uint32_t type; } chain;
	uint32_t maxPushConstantSize, maxNonSamplerBindings;
} weftNativeLimits;

// This is both WGPUSupportedLimits and WGPURequiredLimits. Limits that are only passed on have no names of their own.
typedef struct {
	weftNativeLimits *native;
	uint32_t texturesAndBindings[14];
	uint64_t bindingSizes[2];
	uint32_t alignmentsAndVertexBuffers[3];
	uint64_t maxBufferSize;
	uint32_t stages[11];
	uint32_t maxComputeWorkgroupsPerDimension;
} weftLimits;

typedef struct {
	const void *next;
	const char *label;
	size_t featureCount;
	const uint32_t *features;
	const weftLimits *limits;
	struct { const void *next; const char *label; } queue;
	struct { void *callback, *data; } lost;
	struct { const void *next; void *callback, *data; } uncapturedError;
} weftDeviceDescriptor;

typedef struct { void *device; char *refusal; } weftAnswer;
typedef struct { uint32_t pushConstantBytes, nonSamplerBindings, workgroups; } weftGranted;

enum { weftRequiredLimitsExtras = 0x00030002, weftSupportedLimitsExtras = 0x00030005 };

extern uint32_t wgpuAdapterGetLimits(void *, weftLimits *);
extern uint32_t wgpuDeviceGetLimits(void *, weftLimits *);
extern void wgpuAdapterRequestDevice(
	void *, const weftDeviceDescriptor *, void (*)(uint32_t, void *, const char *, void *), void *);

static void weftAnswered(uint32_t status, void *device, const char *message, void *answer) {
	*(weftAnswer *)answer = status == 0 ? (weftAnswer){.device = device} : (weftAnswer){.refusal = strdup(message)};
}

// The library answers before it returns.
static weftAnswer weftRequestDevice(
	void *adapter, const uint32_t *features, size_t featureCount, uint32_t pushConstantBytes, uint32_t bindings) {
	weftLimits limits = {0};
	wgpuAdapterGetLimits(adapter, &limits);
	weftNativeLimits native = {{NULL, weftRequiredLimitsExtras}, pushConstantBytes, bindings};
	limits.native = &native;
	weftDeviceDescriptor descriptor = {.featureCount = featureCount, .features = features, .limits = &limits};
	weftAnswer answer = {0};
	wgpuAdapterRequestDevice(adapter, &descriptor, weftAnswered, &answer);
	return answer;
}

static weftGranted weftDeviceLimits(void *device) {
	weftNativeLimits native = {{NULL, weftSupportedLimitsExtras}};
	weftLimits limits = {.native = &native};
	wgpuDeviceGetLimits(device, &limits);
	return (weftGranted){
		native.maxPushConstantSize, native.maxNonSamplerBindings, limits.maxComputeWorkgroupsPerDimension};
}
*/
import "C"

import (
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

// maxNonSamplerBindings is how many textures and buffers all living bind groups may hold together. Direct3D 12
// makes a descriptor heap of this size, and it is the largest heap that all of its hardware supports.
const maxNonSamplerBindings = 1_000_000

// deviceRequest is what Weft asks of an adapter, beside the adapter's own highest limits.
type deviceRequest struct {
	features          []wgpu.FeatureName
	pushConstantBytes uint32
}

// requestDevice opens a device. A refusal is an *Error with the library's reason.
func requestDevice(adapter *wgpu.Adapter, r deviceRequest) (*wgpu.Device, error) {
	features := (*C.uint32_t)(unsafe.Pointer(unsafe.SliceData(r.features)))
	answer := C.weftRequestDevice(unwrap(adapter), features, C.size_t(len(r.features)),
		C.uint32_t(r.pushConstantBytes), maxNonSamplerBindings)
	if answer.device == nil {
		defer C.free(unsafe.Pointer(answer.refusal))
		return nil, &Error{Raw: C.GoString(answer.refusal)}
	}
	return wrap[wgpu.Device](answer.device), nil
}

// limits are some of the limits with which a device was opened.
type limits struct {
	pushConstantBytes  uint32
	nonSamplerBindings uint32
	workgroups         uint32 // in each dimension of a dispatch; 0 without a compute stage
}

func limitsOf(device *wgpu.Device) limits {
	granted := C.weftDeviceLimits(unwrap(device))
	return limits{uint32(granted.pushConstantBytes), uint32(granted.nonSamplerBindings), uint32(granted.workgroups)}
}
