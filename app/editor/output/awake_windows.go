package output

// #include <windows.h>
import "C"

import (
	"runtime"

	"github.com/weft/weft/runtime/gpu"
)

// keepDisplayAwake keeps the display awake until stop is closed.
// The request belongs to a thread, so a crash leaves none behind.
func keepDisplayAwake(_ gpu.Window, stop <-chan struct{}) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	C.SetThreadExecutionState(C.ES_CONTINUOUS | C.ES_DISPLAY_REQUIRED | C.ES_SYSTEM_REQUIRED)
	<-stop
	C.SetThreadExecutionState(C.ES_CONTINUOUS)
}
