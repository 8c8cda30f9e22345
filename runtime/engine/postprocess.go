package engine

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
)

// postProcessor does the work between a plan's pictures and the views of them. It runs Frame.Passes, averages the
// frame's samples, and runs viewers. A viewer is a Go effect that draws something about a picture, such as a histogram.
type postProcessor struct {
	engine      *Engine
	destination pass.Destination // scratch space
	overlay     *gpu.Texture     // the main output with Frame.Passes drawn over it
	accumulator accumulator
	viewers     map[effects.ID]*goNode

	picture *gpu.Texture // It replaces the main output's texture in this frame.
	graded  bool         // The tone curve has already been applied to picture.
}

func (post *postProcessor) release() {
	post.engine.releaseTexture(&post.overlay)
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

// needsOptional reports whether Frame.Passes reads something that only optional passes draw.
func needsOptional(p *plan.Plan, f Frame) bool {
	if len(f.Passes) == 0 {
		return false
	}
	geometry, _ := outputGeometry(p)
	return geometry.Optional
}

// record records Frame.Passes and the averaging of samples. It is called when the main output's picture is complete.
func (post *postProcessor) record(l *loadedPlan, f Frame) error {
	out := l.plan.MainOutput()
	post.picture = l.memory.textures[out.Picture.Texture].read()
	post.graded = false
	if len(f.Passes) > 0 {
		if err := post.engine.ensureTexture(&post.overlay, out.Size, effects.DefaultFormat); err != nil {
			return err
		}
		post.destination = pass.Destination{Target: post.overlay, Picture: post.picture, GeometryID: -1}
		if geometry, ok := outputGeometry(l.plan); ok {
			post.destination.Geometry = l.memory.textures[geometry.Texture].read()
		}
		if err := l.recordGoPasses(&post.destination, f.Passes, out.Size, out.Timebase); err != nil {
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
	err := post.recordViewer(l, job, texture, tone)
	return job.target.viewerOutput, effects.Tone{}, err
}

// recordViewer records the passes of the viewer that a view names. They draw into the view's viewerOutput.
func (post *postProcessor) recordViewer(
	l *loadedPlan, job viewJob, picture *gpu.Texture, tone effects.Tone,
) (err error) {
	e := post.engine
	if post.viewers[job.Through] == nil {
		if post.viewers[job.Through], err = e.newGoNode(job.Through); err != nil {
			return err
		}
	}
	if err := e.ensureTexture(&job.target.viewerOutput, job.Size, effects.DefaultFormat); err != nil {
		return err
	}
	e.renderer.NextFrame() // One viewer may serve several views, and is prepared for each.
	post.destination = pass.Destination{Target: job.target.viewerOutput, Picture: picture, Measured: true, Tone: tone}
	out := l.plan.MainOutput()
	return l.recordGoPasses(&post.destination, post.viewers[job.Through].handles, out.Size, out.Timebase)
}
