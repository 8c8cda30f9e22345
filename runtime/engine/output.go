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
	Size     image.Point // the size of the window, in pixels
	Blackout bool
}

// View returns the view of a plan that fills the output.
func (o Output) View(p *plan.Plan) View {
	out := p.MainOutput()
	view := View{Watchpoint: out.Picture, Size: o.Size, Backdrop: Black, Look: Look{Region: Fit(out.Size, o.Size)}}
	if o.Blackout {
		view.Region = Region{X: 2, Width: 1, Height: 1} // This region lies wholly outside the picture.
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
	target  viewTarget
}

// acquire returns the viewJob that fills the window in this frame. It returns none if there is no window to fill.
func (o *output) acquire(l *loadedPlan, want Output) []viewJob {
	if want.Window != o.window {
		o.release()
		o.window = want.Window
		if o.window != 0 {
			o.surface, o.err = l.engine.device.NewSurface(o.window)
		}
	}
	if o.surface == nil || want.Size.X < 1 || want.Size.Y < 1 {
		return nil
	}
	o.target.texture = o.surface.Acquire(want.Size)
	if o.target.texture == nil {
		return nil
	}
	return []viewJob{{View: want.View(l.plan), target: &o.target}}
}

// present shows in the window what the job from acquire drew.
func (o *output) present() {
	if o.target.texture != nil {
		o.surface.Present()
		o.target.texture = nil
	}
}

func (o *output) release() {
	o.target.release()
	if o.surface != nil {
		o.surface.Release()
	}
	*o = output{}
}
