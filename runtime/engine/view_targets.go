package engine

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// These are the numbers of frames for which an unused viewTarget is kept.
const (
	idleFrames   = 120
	resizeFrames = 16 // It applies while views ask for new sizes, as they do when a window is resized.
)

// viewRenderer holds the targets and the shaders that turn the textures at watchpoints into pictures.
type viewRenderer struct {
	targets  []*viewTarget
	windows  map[gpu.Window]*outputWindow
	programs map[viewStyle]*shaders.Program
	frame    int       // It counts the frames that have been drawn.
	jobs     []viewJob // scratch space
	memory   []byte    // for the pictures, during DrawInto
}

// viewTarget is a texture that views of one size and format are drawn to.
type viewTarget struct {
	texture      *gpu.Texture
	readback     *gpu.Readback // It is nil if the texture belongs to a window.
	viewerOutput *gpu.Texture  // It holds what a viewer drew, and is nil until one has drawn.
	mapper       *mapper       // It is nil until a mapped view has been drawn.
	lastUsed     int           // the last frame that used the target

	uniforms *gpu.Buffer
	uploaded viewSettings // what the uniforms were last written for
	bindings map[bindingKey]*gpu.Bindings
}

// viewSettings is all that the uniforms of the view shader depend on.
type viewSettings struct {
	Look
	tone    effects.Tone
	program *shaders.Program
}

// bindingKey is all that the bind groups of a viewTarget depend on.
type bindingKey struct {
	texture *gpu.Texture
	program *shaders.Program
}

// freeTarget returns a target that this frame has not yet taken. It makes one if there is none.
func (v *viewRenderer) freeTarget(device *gpu.Device, desc plan.TextureDesc) (_ *viewTarget, err error) {
	for _, t := range v.targets {
		if t.lastUsed != v.frame && t.texture.TextureDesc == desc {
			return t, nil
		}
	}
	v.dropIdle(resizeFrames)
	t := &viewTarget{}
	if t.texture, err = device.NewTexture(desc); err != nil {
		return nil, err
	}
	if t.readback, err = device.NewReadback(t.texture); err != nil {
		t.texture.Release()
		return nil, err
	}
	v.targets = append(v.targets, t)
	return t, nil
}

// dropIdle releases the targets that have gone unused for that many frames or more.
func (v *viewRenderer) dropIdle(frames int) {
	v.targets = slices.DeleteFunc(v.targets, func(t *viewTarget) bool {
		if v.frame-t.lastUsed < frames {
			return false
		}
		t.release()
		t.readback.Release()
		t.texture.Release()
		return true
	})
}

// dropBindings releases the bind groups of every target, and with them the textures of a plan that has been replaced.
func (v *viewRenderer) dropBindings() {
	for _, t := range v.targets {
		t.dropBindings()
	}
	for _, w := range v.windows {
		w.target.dropBindings()
	}
}

func (v *viewRenderer) program(style viewStyle) *shaders.Program {
	if v.programs[style] == nil {
		if v.programs == nil {
			v.programs = map[viewStyle]*shaders.Program{}
		}
		v.programs[style] = style.build()
	}
	return v.programs[style]
}

func (t *viewTarget) dropBindings() {
	for _, b := range t.bindings {
		b.Release()
	}
	t.bindings = nil
	if t.mapper != nil {
		t.mapper.dropBindings()
	}
}

// release frees everything except the texture and the readback, which a window's target does not own.
func (t *viewTarget) release() {
	t.dropBindings()
	if t.uniforms != nil {
		t.uniforms.Release()
	}
	if t.viewerOutput != nil {
		t.viewerOutput.Release()
	}
	if t.mapper != nil {
		t.mapper.release()
	}
}

// bind returns the bind groups that show a texture. It uploads the uniforms only if they have changed.
func (t *viewTarget) bind(e *Engine, from bindingKey, look Look, tone effects.Tone) (_ *gpu.Bindings, err error) {
	if t.uniforms == nil {
		if t.uniforms, err = e.device.NewUniformBuffer(plan.UniformAlignment); err != nil {
			return nil, err
		}
	}
	if want := (viewSettings{look, tone, from.program}); t.uploaded != want {
		if err := t.uniforms.Write(viewUniforms(look, from.program, tone)); err != nil {
			return nil, err
		}
		t.uploaded = want
	}
	if t.bindings[from] == nil {
		resources := []gpu.Resource{{Texture: from.texture, Level: plan.AllLevels}}
		draw := utilityDraw{program: from.program, resources: resources}
		b, err := e.bindUtility(draw, t.uniforms, 0, t.texture.Format)
		if err != nil {
			return nil, err
		}
		if t.bindings == nil {
			t.bindings = map[bindingKey]*gpu.Bindings{}
		}
		t.bindings[from] = b
	}
	return t.bindings[from], nil
}
