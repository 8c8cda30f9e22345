package engine

import (
	"image"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
)

// postProcessor holds what lies between a plan's pictures and the views of them: the passes that a frame asks for,
// the mean of its samples, and the viewers.
type postProcessor struct {
	engine      *Engine
	destination pass.Destination // scratch
	overlay     *gpu.Texture     // the main output with Frame.Passes over it
	accumulator accumulator
	viewers     map[effects.ID]*goNode

	picture *gpu.Texture // it replaces the main output's texture in this frame
	graded  bool         // picture has had the tone curve
}

// fit makes *t a texture of that size and format.
func (e *Engine) fit(t **gpu.Texture, size image.Point, format string) (err error) {
	desc := plan.TextureDesc{Width: size.X, Height: size.Y, Format: format, Levels: 1}
	if *t != nil && (*t).TextureDesc == desc {
		return nil
	}
	e.drop(t)
	*t, err = e.device.NewTexture(desc)
	return err
}

// drop releases *t, if there is one, and all that is bound to it.
func (e *Engine) drop(t **gpu.Texture) {
	if *t != nil {
		(*t).Release()
		*t = nil
		e.forgetSources()
	}
}

func (e *Engine) forgetSources() {
	e.viewers.forgetSources()
	e.output.target.forgetSources()
	e.renderer.Forget()
}

func (post *postProcessor) release() {
	post.engine.drop(&post.overlay)
	post.accumulator.release(post.engine)
}

// outputGeometry returns the watchpoint of the geometry that comes with the main output, if the plan has one.
func outputGeometry(p *plan.Plan) (plan.Watchpoint, bool) {
	for _, point := range p.Watchpoints {
		if point.Node == p.MainOutput().Picture.Node && point.Signal == effects.Geometry {
			return point, true
		}
	}
	return plan.Watchpoint{}, false
}

// needsOptional reports whether a frame's own passes read something that only optional passes draw.
func needsOptional(p *plan.Plan, f Frame) bool {
	if len(f.Passes) == 0 {
		return false
	}
	geometry, _ := outputGeometry(p)
	return geometry.Optional
}

// run records what follows the main output's picture, which is now complete.
func (post *postProcessor) run(l *loadedPlan, f Frame) error {
	out := l.plan.MainOutput()
	post.picture = l.memory.textures[out.Picture.Texture].read()
	post.graded = false
	if len(f.Passes) > 0 {
		if err := post.engine.fit(&post.overlay, out.Size, effects.DefaultFormat); err != nil {
			return err
		}
		post.destination = pass.Destination{Target: post.overlay, Picture: post.picture, GeometryID: -1}
		if geometry, ok := outputGeometry(l.plan); ok {
			post.destination.Geometry = l.memory.textures[geometry.Texture].read()
		}
		if err := l.runGoPasses(&post.destination, f.Passes, out.Size, out.Timebase); err != nil {
			return err
		}
		post.picture = post.overlay
	}
	if f.Samples < 2 {
		return nil
	}
	mean, err := post.accumulator.add(l, post.picture)
	post.picture = mean
	post.graded = true
	return err
}

// source returns the texture that a view shows, and the tone that is still to be applied to it.
func (post *postProcessor) source(l *loadedPlan, job viewJob) (*gpu.Texture, effects.Tone, error) {
	texture := l.memory.textures[job.Watchpoint.Texture].read()
	graded := false
	if job.Watchpoint == l.plan.MainOutput().Picture {
		texture = post.picture
		graded = post.graded
	}
	var tone effects.Tone
	if !graded && !job.Ungraded && job.Watchpoint.Signal == effects.Picture {
		tone = l.values.Tone()
	}
	if job.Through == "" {
		return texture, tone, nil
	}
	err := post.measure(l, job, texture, tone)
	return job.target.measured, effects.Tone{}, err
}

// measure records the passes of a viewer, which show something about a picture, into the view's own texture.
func (post *postProcessor) measure(l *loadedPlan, job viewJob, picture *gpu.Texture, tone effects.Tone) (err error) {
	e := post.engine
	if post.viewers[job.Through] == nil {
		if post.viewers[job.Through], err = e.newGoNode(job.Through); err != nil {
			return err
		}
	}
	if err := e.fit(&job.target.measured, job.Size, effects.DefaultFormat); err != nil {
		return err
	}
	e.renderer.NextFrame() // One viewer may serve several views, and is prepared for each.
	post.destination = pass.Destination{Target: job.target.measured, Picture: picture, Measured: true, Tone: tone}
	out := l.plan.MainOutput()
	return l.runGoPasses(&post.destination, post.viewers[job.Through].handles, out.Size, out.Timebase)
}
