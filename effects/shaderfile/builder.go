package shaderfile

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// Limits on one shader, far above real use.
const (
	maxInputs = 256
	maxPasses = 256
)

// VertexExtension is the extension of the vertex shader that lies beside an ISF file.
const VertexExtension = ".vs"

// The formats of buffers.
const (
	byteFormat  = "rgba8unorm"
	floatFormat = "rgba32float"
)

// builder holds a definition while it is made.
type builder struct {
	job   effects.Job
	files *files.Reader
	def   effects.Definition
	diags diag.List

	counterTexture string // see counter
}

func newBuilder(job effects.Job, lib *files.Reader) *builder {
	return &builder{job: job, files: lib, def: effects.Definition{
		ID:       job.ID(),
		Name:     job.Title(),
		Span:     diag.Span{File: job.File(), Line: 1, Col: 1},
		Programs: map[string]effects.Program{},
	}}
}

func (b *builder) errorf(at diag.Span, code, format string, args ...any) {
	b.diags.Add(diag.Errorf(at, code, format, args...))
}

func (b *builder) warnf(at diag.Span, code, format string, args ...any) {
	b.diags.Add(diag.Warningf(at, code, format, args...))
}

// hint adds a suggestion to the last diagnostic.
func (b *builder) hint(text string) { b.diags[len(b.diags)-1].Hint = text }

// source returns the GLSL of a file, or of a part of it, with the files that it includes.
func (b *builder) source(file, text string) shaders.Source {
	source, faults := shaders.GatherGLSL(file, text, b.job.Name, b.files.ReadLeniently)
	b.diags.Add(faults...)
	return source
}

// vertexSource returns the vertex shader that lies beside the effect's file under the same name, or nil.
func (b *builder) vertexSource() *shaders.Source {
	file := strings.TrimSuffix(b.job.Definition, path.Ext(b.job.Definition)) + VertexExtension
	text, err := b.files.ReadLeniently(file)
	if err == nil {
		source := b.source(file, text)
		return &source
	}
	if !errors.Is(err, fs.ErrNotExist) {
		b.errorf(b.def.Span, "unreadable-file", "%v", err)
	}
	return nil
}

// freeName returns a name for a port or a texture that means nothing else to the planner.
func (b *builder) freeName(name string) string {
	supplied := []string{
		effects.MainPort, effects.OutputTex, effects.InputVolume, effects.OutputVolume, effects.InputGeo,
		effects.OutputGeo, effects.SelfTex, effects.FeedbackTex, effects.MIDINoteGrid,
	}
	for {
		_, isParam := b.def.Param(name)
		_, isTexture := b.def.Texture(name)
		isSupplied := slices.Contains(supplied, name) || effects.IsChainInput(name) || effects.IsShared(name)
		if !isParam && !isTexture && !isSupplied {
			return name
		}
		name = "_" + name
	}
}

// addPort adds an input for a picture, and returns the name by which passes read it. The first is the main input.
func (b *builder) addPort(name, label string, at diag.Span) string {
	if b.def.InputName == "" {
		b.def.InputName = name
		return effects.InputTex
	}
	p := effects.NewParam(b.freeName(name), effects.TypeSurface, effects.Text("none"), at)
	p.UI.Label = label
	b.def.Params = append(b.def.Params, p)
	return p.Name
}

// addTexture declares a texture, and returns the name that it was given.
func (b *builder) addTexture(t effects.Texture) string {
	t.Name = b.freeName(t.Name)
	b.def.Textures = append(b.def.Textures, t)
	return t.Name
}

// addPicture declares the texture of a picture file, whose path starts from the effect's folder.
func (b *builder) addPicture(name, written string, at diag.Span) string {
	picture, err := b.files.Picture(written)
	if errors.Is(err, fs.ErrNotExist) {
		b.errorf(at, "missing-file", "%v", err)
		b.hint("a path starts from the shader's folder")
	} else if err != nil {
		b.errorf(at, "unreadable-file", "%v", err)
	}
	return b.addTexture(effects.Texture{Name: name, Span: at, Format: byteFormat, Picture: picture})
}

// addSound declares a texture of the sound.
func (b *builder) addSound(name string, sound effects.SoundTexture, width, height float64, at diag.Span) string {
	b.tag("audio")
	return b.addTexture(effects.Texture{
		Name: name, Span: at, Format: effects.DefaultFormat, Sound: sound,
		Width: effects.Pixels(width), Height: effects.Pixels(height),
	})
}

func (b *builder) tag(tags ...string) {
	for _, tag := range tags {
		if !slices.Contains(b.def.Tags, tag) {
			b.def.Tags = append(b.def.Tags, tag)
		}
	}
}

// newPass returns a pass that draws a program to a texture. Colours that go to the output are premultiplied on the way.
func (b *builder) newPass(name, program, target string) effects.Pass {
	return effects.Pass{
		Name: name, Span: b.def.Span, Program: program, Repeat: 1, Clear: true,
		Outputs:       []effects.Binding{{Key: "color", Value: target}},
		StraightAlpha: target == effects.OutputTex,
	}
}

// bind makes a sampler of a pass read a texture. words describes the sampler.
func bind(pass *effects.Pass, sampler, texture, words string) {
	pass.Inputs = append(pass.Inputs, effects.Binding{Key: sampler, Value: texture})
	pass.Samplers = append(pass.Samplers, effects.Binding{Key: sampler, Value: words})
}

// addPass adds a pass with its program. It tells the source which of the pass's samplers read ports, because the
// pictures on those have premultiplied alpha. Passes may share a program only if they agree on that.
func (b *builder) addPass(pass effects.Pass, source shaders.Source) {
	for _, input := range pass.Inputs {
		if _, isOwn := b.def.Texture(input.Value); !isOwn {
			source.Premultiplied = append(source.Premultiplied, input.Key)
		}
	}
	if source.Vertex != nil {
		vertex := *source.Vertex
		vertex.Premultiplied = source.Premultiplied
		source.Vertex = &vertex
		pass.DrawMode = effects.DrawQuad
	}
	b.def.Programs[pass.Program] = effects.Program{Source: source}
	b.def.Passes = append(b.def.Passes, pass)
}

// addOutputPass adds the pass that shows a buffer as the effect's picture.
func (b *builder) addOutputPass(buffer string, opaque bool) {
	alpha := ""
	if opaque {
		alpha = "gl_FragColor.a = 1.0;"
	}
	const name = "output"
	pass := b.newPass(name, name, effects.OutputTex)
	bind(&pass, "shown", buffer, effects.LinearWord)
	pass.Uniforms = []effects.Binding{{Key: "size", Value: targetSize}}
	b.addPass(pass, shaders.Source{Language: shaders.GLSL, File: "<output>", Text: `
uniform sampler2D shown;
uniform vec2 size;
void main() { gl_FragColor = texture2D(shown, gl_FragCoord.xy / size); ` + alpha + ` }
`})
}
