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

// A canvas is released when it has gone unused for idleFrames, or for busyFrames while new sizes are
// being asked for, as when a window is resized.
const idleFrames, busyFrames = 120, 16

// viewers holds what turns tapped textures into pictures.
type viewers struct {
	canvases []*canvas
	programs map[viewStyle]*shaders.Program
	frame    int
	shots    []shot // scratch
}

// canvas is a target that views of one size and format are drawn to.
type canvas struct {
	target   *gpu.Texture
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

// shot is one view of the frame being drawn.
type shot struct {
	View
	index  int // in Frame.Views
	canvas *canvas
}

// arrange finds a canvas for each view, adds extra, and orders them all as their taps come.
// The result is valid until the next call.
func (v *viewers) arrange(device *gpu.Device, views []View, extra ...shot) ([]shot, error) {
	v.frame++
	v.shots = append(v.shots[:0], extra...)
	for i, view := range views {
		if view.Size.X < 1 || view.Size.Y < 1 {
			continue
		}
		c, err := v.canvas(device, plan.TextureDesc{Width: view.Size.X, Height: view.Size.Y, Format: view.Backdrop.Format(), Levels: 1})
		if err != nil {
			return nil, fmt.Errorf("a %dx%d picture cannot be read back: %w", view.Size.X, view.Size.Y, err)
		}
		c.used = v.frame
		v.shots = append(v.shots, shot{View: view, index: i, canvas: c})
	}
	slices.SortFunc(v.shots, func(a, b shot) int { return cmp.Compare(a.Tap.At, b.Tap.At) })
	v.dropIdle(idleFrames)
	return v.shots, nil
}

// canvas returns one that this frame has not yet taken.
func (v *viewers) canvas(device *gpu.Device, desc plan.TextureDesc) (_ *canvas, err error) {
	for _, c := range v.canvases {
		if c.used != v.frame && c.target.TextureDesc == desc {
			return c, nil
		}
	}
	v.dropIdle(busyFrames)
	c := &canvas{}
	if c.target, err = device.NewTexture(desc); err != nil {
		return nil, err
	}
	if c.readback, err = device.NewReadback(c.target); err != nil {
		c.target.Release()
		return nil, err
	}
	v.canvases = append(v.canvases, c)
	return c, nil
}

// dropIdle releases the canvases that have gone unused for that many frames or more.
func (v *viewers) dropIdle(frames int) {
	v.canvases = slices.DeleteFunc(v.canvases, func(c *canvas) bool {
		if v.frame-c.used < frames {
			return false
		}
		c.release()
		c.readback.Release()
		c.target.Release()
		return true
	})
}

// forgetSources lets go of the textures of a plan that is no longer current.
func (v *viewers) forgetSources() {
	for _, c := range v.canvases {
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

func (c *canvas) forgetSources() {
	for _, b := range c.bindings {
		b.Release()
	}
	c.bindings = nil
}

// release frees all but the target and its readback.
func (c *canvas) release() {
	c.forgetSources()
	if c.uniforms != nil {
		c.uniforms.Release()
	}
	if c.measured != nil {
		c.measured.Release()
	}
}

// bind readies the canvas to show a texture, and uploads nothing if it last did so in the same way.
func (c *canvas) bind(e *Engine, from source, look Look, tone effects.Tone) (_ *gpu.Bindings, err error) {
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
		draw := ownDraw{program: from.program, resources: []gpu.Resource{{Texture: from.texture, Level: plan.AllLevels}}}
		b, err := e.bindOwn(draw, c.uniforms, 0, c.target.Format)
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

// encode records the drawing of the tapped texture to the canvas, and the copy for the CPU.
func (sh shot) encode(s *stage) error {
	e := s.engine
	texture, tone, err := sh.source(s)
	if err != nil {
		return err
	}
	style := viewStyle{sh.Backdrop, sh.Tap.Signal, tone != effects.Tone{}}
	if sh.Through != "" {
		style.signal = effects.Picture
	}
	bindings, err := sh.canvas.bind(e, source{texture, e.viewers.program(style)}, sh.Look, tone)
	if err != nil {
		return fmt.Errorf("the picture of %s cannot be shown: %w", sh.Tap.Node, err)
	}
	s.attachments = append(s.attachments[:0], gpu.Attachment{Texture: sh.canvas.target, Overwrites: true})
	if err := e.encoder.Draw(gpu.Draw{Bindings: bindings, Targets: s.attachments, Vertices: 3}); err != nil || sh.canvas.readback == nil {
		return err
	}
	return e.encoder.Fetch(sh.canvas.readback)
}

// collect waits for the pictures of a frame that has been submitted.
func collect(shots []shot, views int) (pictures []Picture, err error) {
	shots = slices.DeleteFunc(shots, func(sh shot) bool { return sh.canvas.readback == nil })
	for _, sh := range shots {
		sh.canvas.readback.Start()
	}
	pictures = make([]Picture, views)
	for _, sh := range shots {
		target := sh.canvas.target
		pictures[sh.index] = Picture{Size: image.Pt(target.Width, target.Height), Pix: make([]byte, target.Bytes())}
		err = errors.Join(err, sh.canvas.readback.Read(pictures[sh.index].Pix))
	}
	return pictures, err
}
