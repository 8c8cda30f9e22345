package player

import (
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/host"
)

// outputWindow tracks the engine's use of the output window, and finds out whether it can draw there. Where a driver
// refuses a window of another process, the WebGPU library aborts, and it would do so in every new engine.
type outputWindow struct {
	held    gpu.Window // the window that the engine's process may have a surface on
	drawn   gpu.Window // the window of the last frame that succeeded
	refused gpu.Window
	reason  string // why that was refused
}

// releaseIfUnwanted has the engine let go of its window if another one, or none, is wanted. It does not wait for a
// frame, because the player may be unable to draw one.
func (w *outputWindow) releaseIfUnwanted(process engineProcess, wanted gpu.Window) {
	if w.held != 0 && w.held != wanted {
		_ = process.ReleaseOutput() // An engine that has crashed holds nothing, and the next call reports the crash.
		w.held = 0
	}
}

// refuse reports whether a window caused a crash, and if so remembers not to draw there. A window is taken to be
// the cause if the crash came with its first frame while no effect was at work.
func (w *outputWindow) refuse(window gpu.Window, crash *host.Crash) bool {
	if window == 0 || window == w.drawn || window == w.refused || crash.Killed || crash.Activity.What != "" {
		return false
	}
	w.refused = window
	w.reason = crash.Reason
	return true
}

// fault says why a window was refused, or returns "".
func (w *outputWindow) fault(window gpu.Window) string {
	if window != w.refused {
		return ""
	}
	return w.reason
}
