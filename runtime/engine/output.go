package engine

import (
	"image"

	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// Output asks for the document's picture to be drawn straight to a window, which another process may
// own. The picture keeps its shape, with black around it. The zero Output asks for nothing.
type Output struct {
	Window   gpu.Window
	Size     image.Point // the window's, in pixels
	Blackout bool
}

// View returns the view of a plan that fills the output.
func (o Output) View(p *plan.Plan) View {
	view := View{Tap: p.Taps[0], Size: o.Size, Backdrop: Black, Look: Look{Region: Fit(image.Pt(p.Width, p.Height), o.Size)}}
	if o.Blackout {
		view.Region = Region{X: 2, Width: 1, Height: 1} // wholly outside the picture
	}
	return view
}

// ReleaseOutput lets go of the window that the last frame was drawn to, as a frame with no Output would.
func (e *Engine) ReleaseOutput() { e.output.release() }

// output is the window that the engine draws to.
type output struct {
	window  gpu.Window
	surface *gpu.Surface
	err     error // why the window cannot be drawn to
	canvas  canvas
}

// acquire returns the shot that fills the window in this frame, if there is one to fill.
func (o *output) acquire(s *stage, want Output) []shot {
	if want.Window != o.window {
		o.release()
		if o.window = want.Window; o.window != 0 {
			o.surface, o.err = s.engine.device.NewSurface(o.window)
		}
	}
	if o.surface == nil || want.Size.X < 1 || want.Size.Y < 1 {
		return nil
	}
	if o.canvas.target = o.surface.Acquire(want.Size); o.canvas.target == nil {
		return nil
	}
	return []shot{{View: want.View(s.plan), canvas: &o.canvas}}
}

// present shows what acquire's shot drew.
func (o *output) present() {
	if o.canvas.target != nil {
		o.surface.Present()
		o.canvas.target = nil
	}
}

func (o *output) release() {
	o.canvas.release()
	if o.surface != nil {
		o.surface.Release()
	}
	*o = output{}
}
