package engine

import (
	"image"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// utilityDraw is one of Weft's own full-screen programs, with what it reads.
type utilityDraw struct {
	program   *shaders.Program
	resources []gpu.Resource
	values    map[string]effects.Value // the values of its uniforms, by name
}

// bindUtility binds a draw's resources, for a target of that format.
func (e *Engine) bindUtility(d utilityDraw, uniforms *gpu.Buffer, offset int, format string) (*gpu.Bindings, error) {
	desc := gpu.PipelineDesc{Program: d.program, Inputs: gpu.InputsOf(d.resources), Targets: []string{format}}
	p, err := e.pipelines.get(desc, e.device.NewPipeline)
	if err != nil {
		return nil, err
	}
	return p.Bind(d.resources, uniforms, offset)
}

// drawUtility records a draw over one level of a texture.
func (e *Engine) drawUtility(d utilityDraw, to *gpu.Texture, level int) (err error) {
	var uniforms *gpu.Buffer
	offset := 0
	if d.program.Uniforms.Size > 0 {
		if uniforms, offset, err = e.encoder.Stage(plan.Pack(d.program.Uniforms, d.values)); err != nil {
			return err
		}
	}
	bindings, err := e.bindUtility(d, uniforms, offset, to.Format)
	if err != nil {
		return err
	}
	defer bindings.Release()
	targets := []gpu.Attachment{{Texture: to, Level: level, Overwrites: true}}
	return e.encoder.Draw(gpu.Draw{Bindings: bindings, Targets: targets, Vertices: 3})
}

// copyOf returns the draw that stretches a level of a texture over its target.
func (e *Engine) copyOf(from *gpu.Texture, level int) utilityDraw {
	source := gpu.Resource{Texture: from, Level: level}
	sampler := gpu.Resource{Linear: e.device.CanFilter(from.Format)}
	return utilityDraw{program: plan.CopyProgram(), resources: []gpu.Resource{source, sampler}}
}

// stretch draws one texture over each level of another, in a submit of its own.
func (e *Engine) stretch(to, from *gpu.Texture) error {
	return e.recordAndSubmit(func() (err error) {
		for level := 0; level < to.Levels && err == nil; level++ {
			err = e.drawUtility(e.copyOf(from, plan.AllLevels), to, level)
		}
		return err
	})
}

// uploadTexels fills a texture, and then each of its mip levels from the one before.
func (e *Engine) uploadTexels(to *gpu.Texture, texels []byte) error {
	if err := to.Write(texels); err != nil || to.Levels == 1 {
		return err
	}
	return e.recordAndSubmit(func() error { return e.recordMipmaps(to) })
}

// drawWithMipmaps is uploadTexels for contents that are drawn.
func (e *Engine) drawWithMipmaps(to *gpu.Texture, d utilityDraw) error {
	return e.recordAndSubmit(func() error {
		if err := e.drawUtility(d, to, 0); err != nil {
			return err
		}
		return e.recordMipmaps(to)
	})
}

func (e *Engine) recordMipmaps(t *gpu.Texture) error { return e.recordMipmapsTo(t, t.Levels-1) }

// recordMipmapsTo records the draws that fill the mip levels from 1 to last.
func (e *Engine) recordMipmapsTo(t *gpu.Texture, last int) (err error) {
	for level := 1; level <= last && err == nil; level++ {
		err = e.drawUtility(e.copyOf(t, level-1), t, level)
	}
	return err
}

// toneValues adds to values the uniforms with which Weft's own programs apply a tone, and returns the same map.
func toneValues(tone effects.Tone, values map[string]effects.Value) map[string]effects.Value {
	values["curve"] = effects.Number(float64(tone.Curve))
	values["gain"] = effects.Number(tone.Gain())
	return values
}

// ensureTexture makes *t a texture of that size and format. It keeps the present one if that matches.
func (e *Engine) ensureTexture(t **gpu.Texture, size image.Point, format string) error {
	return e.ensureTextureOf(t, plan.TextureDesc{Width: size.X, Height: size.Y, Format: format, Levels: 1})
}

// ensureTextureOf is ensureTexture for any description.
func (e *Engine) ensureTextureOf(t **gpu.Texture, desc plan.TextureDesc) (err error) {
	if *t != nil && (*t).TextureDesc == desc {
		return nil
	}
	e.releaseTexture(t)
	*t, err = e.device.NewTexture(desc)
	return err
}

// releaseTexture releases *t, if there is one, and every bind group that may refer to it.
func (e *Engine) releaseTexture(t **gpu.Texture) {
	if *t != nil {
		(*t).Release()
		*t = nil
		e.dropBindings()
	}
}

// dropBindings releases the cached bind groups of views and Go passes, which may refer to released textures.
func (e *Engine) dropBindings() {
	e.views.dropBindings()
	e.renderer.ReleaseBindGroups()
}
