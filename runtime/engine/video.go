package engine

import (
	_ "embed" // for go:embed
	"image"
	"math"
	"sync"
	"unsafe"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/media/coded"
	"github.com/weft/weft/runtime/media/coded/convert"
	"github.com/weft/weft/runtime/media/colour"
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
// it with draws. Those are slow on the CPU driver, for which a stripConverter or package convert does the same.
type frameUploader struct {
	staging   gpu.StagingRing
	planes    [4]*gpu.Texture
	chroma    *gpu.Texture
	curves    *gpu.Texture // those of tables
	tables    *colour.Tables
	strips    stripConverter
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
	case e.convertsOnCPU && e.takesStrips(frame.Layout, to):
		return u.strips.fill(e, to, levels, frame)
	case e.convertsOnCPU && !frame.Layout.RoundsChroma():
		target := convert.Target{Half: to.Format == "rgba16float", First: levels.First, Last: levels.Last}
		return u.converter.Convert(frame.Texels, frame.Layout, target, to.WriteLevel)
	}
	if err := u.prepareTextures(e, frame.Layout); err != nil {
		return err
	}
	return e.recordAndSubmit(func() error {
		if err := u.recordUpload(e, frame); err != nil {
			return err
		}
		if err := u.recordConversion(e, to, frame.Layout); err != nil {
			return err
		}
		return e.recordMipmapsTo(to, levels.Last)
	})
}

// prepareTextures makes the textures through which shaders convert frames of a layout.
func (u *frameUploader) prepareTextures(e *Engine, layout coded.Layout) error {
	for i, plane := range layout.Planes() {
		if err := e.ensureTexture(&u.planes[i], plane.Size, planeFormats[plane.ElementBytes]); err != nil {
			return err
		}
	}
	if layout.Kind != coded.Planar {
		return nil
	}
	if err := u.uploadTables(e, layout.Codes); err != nil {
		return err
	}
	return e.ensureTexture(&u.chroma, image.Pt(u.planes[0].Width, u.planes[1].Height), "rg32float")
}

// recordUpload records the copies that bring the planes of a frame to their textures.
func (u *frameUploader) recordUpload(e *Engine, frame *media.ClipFrame) error {
	planes := frame.Layout.Planes()
	starts := make([]int, len(planes)+1)
	for i, plane := range planes {
		// Direct3D starts a copy only at a multiple of two aligned rows.
		starts[i+1] = starts[i] + 2*coded.WholeSteps(plane.Size.Y, 2)*gpu.AlignedRow(plane.Stride())
	}
	staged, err := u.staging.Fill(e.device, starts[len(planes)], func(memory []byte) {
		for i, plane := range planes {
			for y := range plane.Size.Y {
				copy(memory[starts[i]+y*gpu.AlignedRow(plane.Stride()):], plane.Row(frame.Texels, y))
			}
		}
	})
	for i := 0; i < len(planes) && err == nil; i++ {
		box := plan.TextureCopy{Size: u.planes[i].Extent(0), BytesPerRow: gpu.AlignedRow(planes[i].Stride())}
		from := gpu.Resource{Buffer: staged, Start: starts[i]}
		err = e.encoder.CopyTexels(gpu.Resource{Texture: u.planes[i]}, from, &box)
	}
	return err
}

// uploadTables uploads the curves that bring a clip's colours to sRGB, if it needs any. They never change.
func (u *frameUploader) uploadTables(e *Engine, codes colour.Codes) error {
	if codes == (colour.Codes{}) || u.tables != nil {
		return nil
	}
	const width = 256
	tables := codes.Tables()
	size := image.Pt(width, len(tables.Curves)*colour.TableLength/width)
	if err := e.ensureTexture(&u.curves, size, "r32float"); err != nil {
		return err
	}
	u.tables = tables
	return u.curves.Write(unsafe.Slice((*byte)(unsafe.Pointer(&tables.Curves)), unsafe.Sizeof(tables.Curves)))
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
	setFilter(values, coded.AlongRows)
	if layout.RoundsChroma() {
		values["steps"] = effects.Number(float64(int(1) << (coded.WidenedBits - layout.Depth)))
	}
	values["top"] = effects.Number(float64(layout.MaxChroma()))
	values["doubles"] = effects.Number(float64(layout.Subsampling.X))
	chroma := []gpu.Resource{{Texture: u.planes[1]}, {Texture: u.planes[2]}}
	if err := e.drawUtility(utilityDraw{chromaProgram(), chroma, values}, u.chroma, 0); err != nil {
		return err
	}
	setFilter(values, coded.AlongColumns)
	values["doubles"] = effects.Number(float64(layout.Subsampling.Y))
	values["maxSample"] = effects.Number(float64(layout.MaxSample()))
	values["opaque"] = effects.Bool(!layout.Alpha)
	for i, name := range []string{"red", "green", "blue"} {
		values[name] = vectorOf(layout.Matrix[i][:])
	}
	// Textures of the right types stand in for the last two where the shader does not read them.
	planes := []gpu.Resource{{Texture: u.planes[0]}, {Texture: u.chroma}, {Texture: u.planes[0]}, {Texture: u.chroma}}
	if layout.Alpha {
		planes[2].Texture = u.planes[3]
	}
	if u.tables != nil {
		planes[3].Texture = u.curves
		values["rollOffScale"] = effects.Number(float64(u.tables.RollOffScale))
		values["luminance"] = vectorOf(colour.Luminance[:])
		values["primaries"] = vectorOf(u.tables.Matrix[:])
	}
	return e.drawUtility(utilityDraw{planesProgram(), planes, values}, to, 0)
}

// setFilter sets the uniforms with which a shader applies a filter.
func setFilter(values map[string]effects.Value, filter coded.ChromaFilter) {
	for name, weights := range map[string][4]int32{"weights": filter.Inner, "edgeWeights": filter.Edge} {
		shares := make([]float64, len(weights))
		for i, weight := range weights {
			shares[i] = math.Ldexp(float64(weight), -filter.Bits)
		}
		values[name] = effects.Vector(shares...)
	}
}

func vectorOf(components []float32) effects.Value {
	widened := make([]float64, len(components))
	for i, x := range components {
		widened[i] = float64(x)
	}
	return effects.Vector(widened...)
}

func (u *frameUploader) release(e *Engine) {
	u.staging.Release()
	u.strips.release(e)
	for i := range u.planes {
		e.releaseTexture(&u.planes[i])
	}
	e.releaseTexture(&u.chroma)
	e.releaseTexture(&u.curves)
}
