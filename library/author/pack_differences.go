package author

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// Difference is one way in which Noisemaker does not run an effect as Weft does.
type Difference struct {
	Text  string // the rest of a sentence whose subject is the effect or its node
	Fatal bool   // the effect cannot run there at all
}

// The fields of the model that Noisemaker has, that a packed effect does without, or that are checked one by one. Any
// other field that is set is a Difference, so a new field needs no code here.
var (
	knownOfDefinition = strings.Fields(`ID Name Description Tags Keywords Credit InputName Help Span Builtin Params
		Textures Passes Programs Frames OutputTex OutputVolume OutputGeometry ExternalTexture ExternalMesh Meshes
		Aliases OpenCategories DefaultProgram Hidden DeprecatedBy Handles Values Parts`)
	knownOfPass = strings.Fields(`Name Span Program EntryPoint Defines StraightAlpha Inputs Outputs Uniforms Samplers
		StorageBuffers DrawMode Count Repeat RepeatBy Blend Clear Viewport RunIf SkipIf Workgroups`)
	knownOfTexture = strings.Fields(`Name Span Width Height Format Mipmaps Persistent Sound Picture`)
)

var (
	knownTypes = []effects.Type{
		effects.TypeBoolean, effects.TypeColor, effects.TypeFloat, effects.TypeGeometry, effects.TypeInt,
		effects.TypeMat3, effects.TypeMember, effects.TypePalette, effects.TypeSurface,
		effects.TypeVec2, effects.TypeVec3, effects.TypeVec4, effects.TypeVolume,
	}
	// storageFormats are those that Noisemaker's shared textures can have.
	storageFormats = []string{"rgba8unorm", "rgba16float", "rgba32float", "r32float", "rg32float", "r32uint", "r32sint"}
	knownDrawModes = []effects.DrawMode{
		effects.DrawFullScreen, effects.DrawQuad, effects.DrawPoints, effects.DrawBillboards, effects.DrawTriangles,
	}
)

// differenceList holds each Difference once.
type differenceList []Difference

func (l *differenceList) add(fatal bool, format string, args ...any) {
	if d := (Difference{fmt.Sprintf(format, args...), fatal}); !slices.Contains(*l, d) {
		*l = append(*l, d)
	}
}

// differences lists what no way of packing makes the same in Noisemaker. The effect's shaders must build.
func differences(def *effects.Definition) (l differenceList) {
	l.checkHost(def)
	unknown := unknownFields(def, knownOfDefinition)
	if len(def.Frames) > 1 || len(def.Frames) == 1 && def.Frames[0].Init != nil {
		unknown = append(unknown, "frames")
	}
	for i := range def.Params {
		l.checkParam(def, &def.Params[i])
	}
	for i := range def.Textures {
		l.checkTexture(&def.Textures[i])
		unknown = append(unknown, unknownFields(&def.Textures[i], knownOfTexture)...)
	}
	for i := range def.Passes {
		unknown = append(unknown, unknownFields(&def.Passes[i], knownOfPass)...)
	}
	if unknown != nil {
		slices.Sort(unknown)
		l.add(true, "uses %s, which Noisemaker does not know", strings.Join(slices.Compact(unknown), ", "))
		return l
	}
	for i := range def.Passes {
		l.checkPass(def, &def.Passes[i])
	}
	return l
}

// unknownFields names the fields of a struct that are set and are not known, as a definition would spell them.
func unknownFields[T effects.Definition | effects.Pass | effects.Texture](model *T, known []string) (names []string) {
	for field, value := range reflect.ValueOf(model).Elem().Fields() {
		isEmpty := value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0
		if !isEmpty && !slices.Contains(known, field.Name) {
			names = append(names, strings.ToLower(field.Name[:1])+field.Name[1:])
		}
	}
	return names
}

// checkHost looks for what Weft itself gives to an effect, or does for it.
func (l *differenceList) checkHost(def *effects.Definition) {
	switch {
	case def.DrawsText():
		l.add(def.ExternalTexture == effects.GlyphTable, "draws text, which Noisemaker does not set for it")
	case def.ExternalTexture == effects.CameraTexture:
		l.add(false, "reads a camera, which Noisemaker does not open for it")
	case def.IsLive():
		l.add(true, "reads a stream, which Noisemaker cannot receive")
	}
	if def.Retimes() {
		l.add(true, "changes the time of the nodes before it, which Noisemaker cannot do")
	}
	if def.Reads(effects.PastInputs...) {
		l.add(true, "reads earlier frames of its input, which Noisemaker does not keep")
	}
	for _, port := range slices.Concat(def.Ports(), def.Outputs()) {
		if port.Signal > effects.MeshSignal {
			l.add(true, "works on a %s, which Noisemaker's chains do not carry", port.Signal)
		}
	}
}

func (l *differenceList) checkParam(def *effects.Definition, p *effects.Param) {
	switch {
	case p.File.Takes(effects.MeshMedia) && def.ExternalMesh != "":
		l.add(false, "draws a mesh file, which must be loaded in Noisemaker by hand")
	case p.Type == effects.TypeFile && p.File.Added:
		l.add(false, "shows a file, which must be loaded in Noisemaker by hand")
	case p.Type == effects.TypeFile:
		isPicture := p.File.Takes(effects.PictureMedia) || p.File.Takes(effects.VideoMedia)
		l.add(!isPicture, "reads a %s file, which Noisemaker does not load for it", p.File.Accept[0])
	case !p.Type.IsCompound() && p.Type != effects.TypeString && !slices.Contains(knownTypes, p.Type):
		l.add(true, "has a %s parameter, which Noisemaker does not know", p.Type)
	}
}

func (l *differenceList) checkTexture(t *effects.Texture) {
	if t.Mipmaps && t.Picture.Path == "" {
		l.add(false, mipmapDifference)
	}
	if t.Sound != "" {
		l.add(false, "reads a texture of the sound, which is blank in Noisemaker")
	}
	if t.Picture.Path != "" {
		l.add(false, "reads a picture that comes with it, which is blank in Noisemaker")
	}
}

const mipmapDifference = "reads mipmaps, which Noisemaker does not make for it"

func (l *differenceList) checkPass(def *effects.Definition, pass *effects.Pass) {
	if !slices.Contains(knownDrawModes, pass.DrawMode) {
		l.add(true, "draws %s, which Noisemaker cannot", pass.DrawMode)
	}
	if _, isOwn := def.ParamFor(pass.Count.Uniform); countsPoints(pass) && !isOwn {
		l.add(false, "takes a count from %s, which Noisemaker does only for triangles", pass.Count.Uniform)
	}
	if slices.ContainsFunc(pass.StorageBuffers, func(b effects.StorageBuffer) bool { return b.Size > 0 }) {
		l.add(false, "gives a storage buffer a size, which Noisemaker ignores")
	}
	for _, output := range pass.Outputs {
		target := textureNamed(def, output.Value)
		if pass.Blend != (effects.Blend{}) && strings.HasSuffix(target.Format, "32float") {
			l.add(true, "blends into a texture of 32-bit floats, which Noisemaker cannot do")
		}
		isRepeated := pass.Repeat > 1 || pass.RepeatBy != ""
		isPair := effects.IsShared(target.Name) || isRepeated && slices.Contains(feedsBack(def, pass), target.Name)
		if isPair && !slices.Contains(storageFormats, target.Format) {
			l.add(true, "needs a pair of %s textures, which Noisemaker cannot make", target.Format)
		}
		whole := effects.Viewport{Set: true, Width: target.Width, Height: target.Height}
		if pass.Viewport.Set && !reflect.DeepEqual(pass.Viewport, whole) {
			l.add(false, "draws to a viewport, and Noisemaker draws to the whole texture")
		}
	}
	_, program, _ := build(def, pass)
	for _, r := range program.Resources {
		if r.Kind == shaders.StorageTexture || r.Volume {
			l.add(true, "uses a storage texture or a 3D texture, which Noisemaker does not bind for it")
		}
	}
}

// textureNamed returns the texture that an effect declares, or else one of the screen's size.
func textureNamed(def *effects.Definition, name string) effects.Texture {
	if t, ok := def.Texture(name); ok {
		return *t
	}
	return effects.Texture{Name: name, Format: effects.DefaultFormat}
}

// feedsBack lists the effect's own textures that a pass both reads and writes.
func feedsBack(def *effects.Definition, pass *effects.Pass) (names []string) {
	for _, output := range pass.Outputs {
		reads := slices.ContainsFunc(pass.Inputs, func(in effects.Binding) bool { return in.Value == output.Value })
		if _, own := def.Texture(output.Value); own && reads && !effects.IsShared(output.Value) {
			names = append(names, output.Value)
		}
	}
	return names
}

// countsPoints reports whether a uniform says how many points or billboards a pass draws.
func countsPoints(pass *effects.Pass) bool {
	return pass.Count.Uniform != "" && pass.DrawMode != effects.DrawTriangles
}
