package engine

import (
	_ "embed" // for go:embed
	"image"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/shaders"
)

// measureParts is the number of parts, along each axis, in which the GPU adds up a picture.
const measureParts = 96

//go:embed wgsl/measure.wgsl
var measureSource string

var measureProgram = sync.OnceValue(func() *shaders.Program {
	parts := shaders.Define{Name: "PARTS", Type: shaders.I32, Value: measureParts}
	return plan.BuildUtility("measure", measureSource, parts)
})

// runProbes measures the pictures that are complete after a number of passes, and gives the later passes the values
// that follow from them. It waits for the GPU, so that a frame depends on no earlier one.
func (l *loadedPlan) runProbes(f Frame, passes int) error {
	f.Changes = nil // The feeds have already acted on the buttons that this frame presses.
	for _, probe := range l.plan.Probes {
		point := l.plan.Outputs[probe.Output].Picture
		if point.At != passes {
			continue
		}
		texture := l.memory.textures[point.Texture].read()
		colour, err := l.measure(texture, l.values.ProbeArea(probe, image.Pt(texture.Width, texture.Height), f.Clock))
		if err != nil {
			return err
		}
		l.values.SetSample(probe, colour, f.Clock)
		if err := l.updateFeeds(f); err != nil {
			return err
		}
		if err := l.uploadUniforms(); err != nil {
			return err
		}
		if err := l.engine.device.Begin(&l.engine.encoder); err != nil {
			return err
		}
	}
	return nil
}

// measure returns the mean of a block of texels. It submits all that has been recorded, and leaves the encoder closed.
func (l *loadedPlan) measure(texture *gpu.Texture, block image.Rectangle) (mean [4]float64, err error) {
	e := l.engine
	size := image.Pt(min(block.Dx(), measureParts), min(block.Dy(), measureParts))
	desc := plan.TextureDesc{Width: size.X, Height: size.Y, Format: view.Raw.Format(), Levels: 1}
	target, err := e.views.freeTarget(e.device, desc)
	if err != nil {
		return mean, err
	}
	target.lastUsed = e.views.frame - 1 // It is free again as soon as it has been read.
	region := Region{
		X: float64(block.Min.X), Y: float64(block.Min.Y), Width: float64(block.Dx()), Height: float64(block.Dy()),
	}
	bindings, err := target.bind(e, bindingKey{texture, measureProgram()}, Look{Region: region}, effects.Tone{})
	if err != nil {
		return mean, err
	}
	l.attachments = append(l.attachments[:0], gpu.Attachment{Texture: target.texture, Overwrites: true})
	if err := e.encoder.Draw(gpu.Draw{Bindings: bindings, Targets: l.attachments, Vertices: 3}); err != nil {
		return mean, err
	}
	if err := e.encoder.Fetch(target.readback); err != nil {
		return mean, err
	}
	if err := e.encoder.Submit(); err != nil {
		return mean, err
	}
	e.resolveInits(true)
	pictures, err := readPictures([]viewJob{{target: target}}, 1)
	if err != nil {
		return mean, err
	}
	for i := range size.X * size.Y {
		for channel, sum := range pictures[0].Floats(i%size.X, i/size.X) {
			mean[channel] += float64(sum) / float64(block.Dx()*block.Dy())
		}
	}
	return mean, nil
}
