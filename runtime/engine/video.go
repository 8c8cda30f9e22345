package engine

import (
	_ "embed" // for go:embed
	"image"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/media/coded"
	"github.com/weft/weft/runtime/media/coded/convert"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

var (
	//go:embed wgsl/chroma.wgsl
	chromaSource string
	//go:embed wgsl/planes.wgsl
	planesSource string
	//go:embed wgsl/blocks.wgsl
	blocksSource string
)

var (
	chromaProgram = sync.OnceValue(func() *shaders.Program { return plan.BuildUtility("chroma", chromaSource) })
	planesProgram = sync.OnceValue(func() *shaders.Program { return plan.BuildUtility("planes", planesSource) })
	blocksProgram = sync.OnceValue(func() *shaders.Program { return plan.BuildUtility("blocks", blocksSource) })
)

// planeFormats holds the format of the texture for a plane, by the bytes of an element.
var planeFormats = map[int]string{1: "r8uint", 2: "r16uint", 4: "rgba8uint", 8: "rg32uint", 16: "rgba32uint"}

// frameUploader fills textures with the frames of a clip. A GPU is given a frame of video as it is coded, and converts
// it with shaders. For the CPU driver, package convert does that.
type frameUploader struct {
	planes    [4]*gpu.Texture
	chroma    *gpu.Texture
	converter convert.Converter
}

// fill puts a frame in some mip levels of a texture. What the others then hold is not defined.
func (u *frameUploader) fill(e *Engine, to *gpu.Texture, levels plan.LevelRange, frame *media.ClipFrame) error {
	switch {
	case frame.Layout.Kind == coded.Texels:
		if err := to.Write(frame.Texels); err != nil || levels.Last == 0 {
			return err
		}
		return e.recordAndSubmit(func() error { return e.recordMipmapsTo(to, levels.Last) })
	case e.convertsOnCPU:
		target := convert.Target{Half: to.Format == "rgba16float", First: levels.First, Last: levels.Last}
		return u.converter.Convert(frame.Texels, frame.Layout, target, to.WriteLevel)
	}
	if err := u.uploadPlanes(e, frame); err != nil {
		return err
	}
	return e.recordAndSubmit(func() error {
		if err := u.recordConversion(e, to, frame.Layout); err != nil {
			return err
		}
		return e.recordMipmapsTo(to, levels.Last)
	})
}

func (u *frameUploader) uploadPlanes(e *Engine, frame *media.ClipFrame) error {
	for i, plane := range frame.Layout.Planes() {
		if err := e.ensureTexture(&u.planes[i], plane.Size, planeFormats[plane.ElementBytes]); err != nil {
			return err
		}
		if err := u.planes[i].Write(frame.Texels[plane.Offset:plane.End()]); err != nil {
			return err
		}
	}
	if frame.Layout.Kind != coded.Planar {
		return nil
	}
	return e.ensureTexture(&u.chroma, image.Pt(u.planes[0].Width, u.planes[1].Height), "rg32float")
}

// recordConversion records the draws that convert the planes that were last uploaded into level 0 of a texture.
func (u *frameUploader) recordConversion(e *Engine, to *gpu.Texture, layout coded.Layout) error {
	values := map[string]effects.Value{
		"premultiplied": effects.Bool(layout.Premultiplied),
		"bottomUp":      effects.Bool(layout.BottomUp),
	}
	if layout.Kind != coded.Planar {
		values["kind"] = effects.Number(float64(layout.Kind))
		values["height"] = effects.Number(float64(layout.Size.Y))
		return e.drawUtility(utilityDraw{blocksProgram(), []gpu.Resource{{Texture: u.planes[0]}}, values}, to, 0)
	}
	values["weights"] = vec4(coded.ChromaWeights)
	values["edgeWeights"] = vec4(coded.EdgeChromaWeights)
	values["top"] = effects.Number(float64(layout.MaxChroma()))
	values["doubles"] = effects.Number(float64(layout.Subsampling.X))
	chroma := []gpu.Resource{{Texture: u.planes[1]}, {Texture: u.planes[2]}}
	if err := e.drawUtility(utilityDraw{chromaProgram(), chroma, values}, u.chroma, 0); err != nil {
		return err
	}
	values["doubles"] = effects.Number(float64(layout.Subsampling.Y))
	values["maxSample"] = effects.Number(float64(layout.MaxSample()))
	values["opaque"] = effects.Bool(!layout.Alpha)
	for i, name := range []string{"red", "green", "blue"} {
		values[name] = vec4(layout.Matrix[i])
	}
	alpha := u.planes[0] // Something must be bound.
	if layout.Alpha {
		alpha = u.planes[3]
	}
	planes := []gpu.Resource{{Texture: u.planes[0]}, {Texture: u.chroma}, {Texture: alpha}}
	return e.drawUtility(utilityDraw{planesProgram(), planes, values}, to, 0)
}

func vec4(v [4]float32) effects.Value {
	return effects.Vector(float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3]))
}

func (u *frameUploader) release(e *Engine) {
	for i := range u.planes {
		e.releaseTexture(&u.planes[i])
	}
	e.releaseTexture(&u.chroma)
}
