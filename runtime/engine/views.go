package engine

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

const viewFormat = "rgba8unorm"

// idleFrames is how many frames a canvas is kept without being used.
const idleFrames = 120

// viewers holds what turns tapped textures into pictures.
type viewers struct {
	canvases []*canvas
	sources  map[source]*gpu.Bindings
	frame    int
	looks    []look // scratch
}

// canvas is a target that pictures of one size are drawn to and read from.
type canvas struct {
	target   *gpu.Texture
	readback *gpu.Readback
	used     int // the last frame that had it
}

type source struct {
	texture  *gpu.Texture
	backdrop plan.Backdrop
}

// look is one view of the frame being drawn.
type look struct {
	index    int // in Frame.Views
	tap      plan.Tap
	backdrop plan.Backdrop
	canvas   *canvas
}

// arrange finds a canvas for each view that the plan can show, and orders them as their taps come.
// The result is valid until the next call.
func (v *viewers) arrange(s *stage, views []View) ([]look, error) {
	v.frame++
	v.looks = v.looks[:0]
	for i, view := range views {
		tap, ok := s.taps[view.Node]
		if !ok || view.Size.X < 1 || view.Size.Y < 1 {
			continue
		}
		c, err := v.canvas(s.engine.device, view.Size)
		if err != nil {
			return nil, fmt.Errorf("a %dx%d picture cannot be read back: %w", view.Size.X, view.Size.Y, err)
		}
		c.used = v.frame
		v.looks = append(v.looks, look{index: i, tap: tap, backdrop: view.Backdrop, canvas: c})
	}
	slices.SortFunc(v.looks, func(a, b look) int { return cmp.Compare(a.tap.At, b.tap.At) })
	v.dropIdle(idleFrames)
	return v.looks, nil
}

// canvas returns one of that size that this frame has not yet taken.
func (v *viewers) canvas(device *gpu.Device, size image.Point) (*canvas, error) {
	for _, c := range v.canvases {
		if c.used != v.frame && c.size() == size {
			return c, nil
		}
	}
	// While a window is resized each frame has a new size, and the old ones should not pile up.
	v.dropIdle(16)
	target, err := device.NewTexture(plan.TextureDesc{Width: size.X, Height: size.Y, Format: viewFormat, Levels: 1})
	if err != nil {
		return nil, err
	}
	c := &canvas{target: target}
	if c.readback, err = device.NewReadback(target); err != nil {
		target.Release()
		return nil, err
	}
	v.canvases = append(v.canvases, c)
	return c, nil
}

func (c *canvas) size() image.Point { return image.Pt(c.target.Width, c.target.Height) }

// dropIdle releases the canvases that have gone unused for that many frames or more.
func (v *viewers) dropIdle(frames int) {
	v.canvases = slices.DeleteFunc(v.canvases, func(c *canvas) bool {
		if v.frame-c.used < frames {
			return false
		}
		c.readback.Release()
		c.target.Release()
		return true
	})
}

// forgetSources lets go of the textures of a plan that is no longer current.
func (v *viewers) forgetSources() {
	for _, b := range v.sources {
		b.Release()
	}
	v.sources = map[source]*gpu.Bindings{}
}

func (v *viewers) release() { v.dropIdle(0) }

// encode records the drawing of the tapped texture to the canvas, and the copy for the CPU.
func (l look) encode(s *stage) error {
	e := s.engine
	from := source{s.textures[l.tap.Texture].read(), l.backdrop}
	bindings := e.viewers.sources[from]
	if bindings == nil {
		resources := []gpu.Resource{{Texture: from.texture, Level: plan.AllLevels}}
		pipeline, err := e.pipelines.get(gpu.PipelineDesc{Program: plan.ViewProgram(l.backdrop), Resources: resources, Targets: []string{viewFormat}}, nil)
		if err == nil {
			bindings, err = pipeline.Bind(resources, nil, 0)
		}
		if err != nil {
			return fmt.Errorf("the picture of %s cannot be shown: %w", l.tap.Node, err)
		}
		e.viewers.sources[from] = bindings
	}
	s.attachments = append(s.attachments[:0], gpu.Attachment{Texture: l.canvas.target, Overwrites: true})
	if err := e.encoder.Draw(gpu.Draw{Bindings: bindings, Targets: s.attachments, Vertices: 3}); err != nil {
		return err
	}
	return e.encoder.Fetch(l.canvas.readback)
}

// collect waits for the pictures of a frame that has been submitted.
func collect(looks []look, views int) ([]Picture, error) {
	for _, l := range looks {
		l.canvas.readback.Start()
	}
	pictures := make([]Picture, views)
	var err error
	for _, l := range looks {
		size := l.canvas.size()
		pictures[l.index] = Picture{Size: size, Pix: make([]byte, 4*size.X*size.Y)}
		err = errors.Join(err, l.canvas.readback.Read(pictures[l.index].Pix))
	}
	return pictures, err
}

// RGBA returns a picture that was viewed over a backdrop, sharing its pixels.
func (p Picture) RGBA() *image.RGBA {
	return &image.RGBA{Pix: p.Pix, Stride: 4 * p.Size.X, Rect: image.Rectangle{Max: p.Size}}
}

// NRGBA returns a picture with straight alpha, sharing its pixels.
func (p Picture) NRGBA() *image.NRGBA { return (*image.NRGBA)(p.RGBA()) }
