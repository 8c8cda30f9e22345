package player

import (
	"maps"
	"slices"

	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/host"
)

// outputWindows tracks the engine's use of the output windows, and finds out whether it can draw there. Where a driver
// refuses a window of another process, the WebGPU library aborts, and it would do so in every new engine.
type outputWindows struct {
	// held lists the windows that the engine's process may have a surface on. The Player reads it, so it is replaced
	// and never modified.
	held    []gpu.Window
	drawn   []gpu.Window          // the windows that were held at the last frame that succeeded
	refused map[gpu.Window]string // with the reason for each
}

// hold records that a frame is about to be drawn to a window.
func (w *outputWindows) hold(window gpu.Window) {
	if !slices.Contains(w.held, window) {
		w.held = append(slices.Clip(w.held), window)
	}
}

// releaseUnwanted has the engine let go of the windows that are no longer wanted. It does not wait for a frame,
// because the player may be unable to draw one.
func (w *outputWindows) releaseUnwanted(process engineProcess, wanted []gpu.Window) {
	unwanted := func(window gpu.Window) bool { return !slices.Contains(wanted, window) }
	maps.DeleteFunc(w.refused, func(window gpu.Window, _ string) bool { return unwanted(window) })
	if slices.ContainsFunc(w.held, unwanted) {
		w.held = slices.DeleteFunc(slices.Clone(w.held), unwanted)
		// An engine that has crashed holds nothing, and the next call reports the crash.
		_ = process.ReleaseWindows(w.held)
	}
}

// refuse reports whether any of the windows caused a crash, and if so remembers not to draw there. A window is taken
// to be the cause if the crash came with its first frame while no effect was at work.
func (w *outputWindows) refuse(windows []gpu.Window, crash *host.Crash) (found bool) {
	if crash.Killed || crash.Activity.What != "" {
		return false
	}
	for _, window := range windows {
		if _, known := w.refused[window]; !known && !slices.Contains(w.drawn, window) {
			nilmap.Put(&w.refused, window, crash.Reason)
			found = true
		}
	}
	return found
}

// noteDrawn records a frame that has succeeded. It returns all the reasons for not drawing to a window, given those
// that the engine has reported.
func (w *outputWindows) noteDrawn(reported map[gpu.Window]string) map[gpu.Window]string {
	w.drawn = w.held
	for window, reason := range w.refused {
		nilmap.Put(&reported, window, reason)
	}
	return reported
}
