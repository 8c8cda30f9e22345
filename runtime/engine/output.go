package engine

import (
	"slices"

	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/runtime/gpu"
)

// ReleaseWindows lets go of every window that a view has been drawn to, except those to keep.
func (e *Engine) ReleaseWindows(keep []gpu.Window) {
	for window, w := range e.views.windows {
		if !slices.Contains(keep, window) {
			w.target.release()
			if w.surface != nil {
				w.surface.Release()
			}
			delete(e.views.windows, window)
		}
	}
}

// outputWindow is a window that the engine draws to. Another process may own it.
type outputWindow struct {
	surface *gpu.Surface
	err     error // why there is no surface
	target  viewTarget
}

// acquireWindow returns the target that fills a view's window in this frame, or nil if that cannot take a frame.
func (v *viewRenderer) acquireWindow(device *gpu.Device, view View) *viewTarget {
	w := v.windows[view.Window]
	if w == nil {
		w = &outputWindow{}
		w.surface, w.err = device.NewSurface(view.Window)
		nilmap.Put(&v.windows, view.Window, w)
	}
	if w.err != nil {
		return nil
	}
	w.target.texture = w.surface.Acquire(view.Size)
	if w.target.texture == nil {
		return nil
	}
	return &w.target
}

// presentWindows shows in each window what was drawn to its target. It returns why any window cannot be drawn to.
func (v *viewRenderer) presentWindows() (faults map[gpu.Window]string) {
	for window, w := range v.windows {
		if w.err != nil {
			nilmap.Put(&faults, window, w.err.Error())
		}
		if w.target.texture != nil {
			w.surface.Present()
			w.target.texture = nil
		}
	}
	return faults
}
