package engine

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// A viewTarget is released when it has gone unused for idleFrames, or for busyFrames while new sizes are
// being asked for, as when a window is resized.
const idleFrames, busyFrames = 120, 16

// viewers holds what turns the textures at watchpoints into pictures.
type viewers struct {
	targets  []*viewTarget
	programs map[viewStyle]*shaders.Program
	frame    int
	jobs     []viewJob // scratch
}

// viewTarget is a texture that views of one size and format are drawn to.
type viewTarget struct {
	texture  *gpu.Texture
	readback *gpu.Readback // nil for a window's
	measured *gpu.Texture  // what a viewer drew; nil until one has
	used     int           // the last frame that had it

	uniforms *gpu.Buffer
	holds    drawing // what uniforms is filled for
	bindings map[source]*gpu.Bindings
}

type drawing struct {
	Look
	tone    effects.Tone
	program *shaders.Program
}

type source struct {
	texture *gpu.Texture
	program *shaders.Program
}

// viewJob is one view of the frame being drawn.
type viewJob struct {
	View
	index  int // in Frame.Views
	target *viewTarget
}

// arrange finds a viewTarget for each view, adds extra, and orders them all as their watchpoints come.
// The result is valid until the next call.
func (v *viewers) arrange(device *gpu.Device, views []View, extra ...viewJob) ([]viewJob, error) {
	v.frame++
	v.jobs = append(v.jobs[:0], extra...)
	for i, view := range views {
		if view.Size.X < 1 || view.Size.Y < 1 {
			continue
		}
		c, err := v.target(device, plan.TextureDesc{Width: view.Size.X, Height: view.Size.Y, Format: view.Backdrop.Format(), Levels: 1})
		if err != nil {
			return nil, fmt.Errorf("a %dx%d picture cannot be read back: %w", view.Size.X, view.Size.Y, err)
		}
		c.used = v.frame
		v.jobs = append(v.jobs, viewJob{View: view, index: i, target: c})
	}
	slices.SortFunc(v.jobs, func(a, b viewJob) int { return cmp.Compare(a.Watchpoint.At, b.Watchpoint.At) })
	v.dropIdle(idleFrames)
	return v.jobs, nil
}

// target returns a target that this frame has not yet taken.
func (v *viewers) target(device *gpu.Device, desc plan.TextureDesc) (_ *viewTarget, err error) {
	for _, c := range v.targets {
		if c.used != v.frame && c.texture.TextureDesc == desc {
			return c, nil
		}
	}
	v.dropIdle(busyFrames)
	c := &viewTarget{}
	if c.texture, err = device.NewTexture(desc); err != nil {
		return nil, err
	}
	if c.readback, err = device.NewReadback(c.texture); err != nil {
		c.texture.Release()
		return nil, err
	}
	v.targets = append(v.targets, c)
	return c, nil
}

// dropIdle releases the targets that have gone unused for that many frames or more.
func (v *viewers) dropIdle(frames int) {
	v.targets = slices.DeleteFunc(v.targets, func(c *viewTarget) bool {
		if v.frame-c.used < frames {
			return false
		}
		c.release()
		c.readback.Release()
		c.texture.Release()
		return true
	})
}

// forgetSources lets go of the textures of a plan that is no longer current.
func (v *viewers) forgetSources() {
	for _, c := range v.targets {
		c.forgetSources()
	}
}

func (v *viewers) program(style viewStyle) *shaders.Program {
	if v.programs[style] == nil {
		if v.programs == nil {
			v.programs = map[viewStyle]*shaders.Program{}
		}
		v.programs[style] = style.build()
	}
	return v.programs[style]
}

func (c *viewTarget) forgetSources() {
	for _, b := range c.bindings {
		b.Release()
	}
	c.bindings = nil
}

// release frees all but the target and its readback.
func (c *viewTarget) release() {
	c.forgetSources()
	if c.uniforms != nil {
		c.uniforms.Release()
	}
	if c.measured != nil {
		c.measured.Release()
	}
}

// bind readies the viewTarget to show a texture, and uploads nothing if it last did so in the same way.
func (c *viewTarget) bind(e *Engine, from source, look Look, tone effects.Tone) (_ *gpu.Bindings, err error) {
	if c.uniforms == nil {
		if c.uniforms, err = e.device.NewUniformBuffer(plan.UniformAlignment); err != nil {
			return nil, err
		}
	}
	if want := (drawing{look, tone, from.program}); c.holds != want {
		if err := c.uniforms.Write(viewUniforms(look, from.program, tone)); err != nil {
			return nil, err
		}
		c.holds = want
	}
	if c.bindings[from] == nil {
		draw := utilityDraw{program: from.program, resources: []gpu.Resource{{Texture: from.texture, Level: plan.AllLevels}}}
		b, err := e.bindUtility(draw, c.uniforms, 0, c.texture.Format)
		if err != nil {
			return nil, err
		}
		if c.bindings == nil {
			c.bindings = map[source]*gpu.Bindings{}
		}
		c.bindings[from] = b
	}
	return c.bindings[from], nil
}

// encode records the drawing of the watched texture to the viewTarget, and the copy for the CPU.
func (job viewJob) encode(l *loadedPlan) error {
	e := l.engine
	texture, tone, err := e.post.source(l, job)
	if err != nil {
		return err
	}
	style := viewStyle{job.Backdrop, job.Watchpoint.Signal, tone != effects.Tone{}}
	if job.Through != "" {
		style.signal = effects.Picture
	}
	bindings, err := job.target.bind(e, source{texture, e.viewers.program(style)}, job.Look, tone)
	if err != nil {
		return fmt.Errorf("the picture of %s cannot be shown: %w", job.Watchpoint.Node, err)
	}
	l.attachments = append(l.attachments[:0], gpu.Attachment{Texture: job.target.texture, Overwrites: true})
	if err := e.encoder.Draw(gpu.Draw{Bindings: bindings, Targets: l.attachments, Vertices: 3}); err != nil || job.target.readback == nil {
		return err
	}
	return e.encoder.Fetch(job.target.readback)
}

// collect waits for the pictures of a frame that has been submitted.
func collect(jobs []viewJob, views int) (pictures []Picture, err error) {
	jobs = slices.DeleteFunc(jobs, func(job viewJob) bool { return job.target.readback == nil })
	for _, job := range jobs {
		job.target.readback.Start()
	}
	pictures = make([]Picture, views)
	for _, job := range jobs {
		target := job.target.texture
		pictures[job.index] = Picture{Size: image.Pt(target.Width, target.Height), Pix: make([]byte, target.Bytes())}
		err = errors.Join(err, job.target.readback.Read(pictures[job.index].Pix))
	}
	return pictures, err
}
