package player

import (
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/host"
)

// windowTrial finds out whether the engine can draw to the output window. Where a driver refuses a
// window of another process, the WebGPU library aborts, and would do so in every new engine.
type windowTrial struct {
	drawn   gpu.Window // that of the last frame
	refused gpu.Window
	reason  string
}

// refuse reports whether a crash is the window's doing: it is, if it came with the window's first frame and no effect was at work.
func (t *windowTrial) refuse(window gpu.Window, crash *host.Crash) bool {
	if window == 0 || window == t.drawn || window == t.refused || crash.Killed || crash.Activity.What != "" {
		return false
	}
	t.refused, t.reason = window, crash.Reason
	return true
}

// fault says why a window was refused, or returns "".
func (t *windowTrial) fault(window gpu.Window) string {
	if window != t.refused {
		return ""
	}
	return t.reason
}
