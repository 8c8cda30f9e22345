package shaderfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// passDefine is the constant that tells the passes of an ISF shader apart.
const passDefine = "WEFT_PASS"

// isfPrelude declares what an ISF host gives to both stages. The names that begin with vv_ are those of ISF 1.
const isfPrelude = `const int PASSINDEX = ` + passDefine + `;
uniform vec2 RENDERSIZE;
uniform float TIME, TIMEDELTA;
uniform vec4 DATE;
#define vv_FragNormCoord isf_FragNormCoord
#define vv_vertShaderInit isf_vertShaderInit
#define IMG_NORM_PIXEL texture2D
#define IMG_SIZE(i) vec2(textureSize(i, 0))
#define IMG_PIXEL(i, p) texture2D(i, (p) / IMG_SIZE(i))
#define IMG_THIS_PIXEL(i) texture2D(i, isf_FragNormCoord)
#define IMG_THIS_NORM_PIXEL IMG_THIS_PIXEL
`

const (
	isfComputedCoordinate = "vec2 isf_FragNormCoord = gl_FragCoord.xy / RENDERSIZE;\n"
	isfVaryingCoordinate  = "varying vec2 isf_FragNormCoord;\n"
	isfVertexInit         = `void isf_vertShaderInit() {
	gl_Position = gl_Vertex;
	isf_FragNormCoord = gl_Vertex.xy * 0.5 + 0.5;
}
`
)

var isfUniforms = []effects.Binding{
	{Key: "RENDERSIZE", Value: targetSize},
	{Key: "TIME", Value: seconds},
	{Key: "TIMEDELTA", Value: deltaSeconds},
	{Key: "DATE", Value: date},
	{Key: "FRAMEINDEX", Value: frame},
}

// isfShader is an ISF file while its definition is made.
type isfShader struct {
	*builder
	header   *tree.Node
	prelude  strings.Builder
	declared map[string]bool   // the names that the prelude declares
	samplers []effects.Binding // each sampler, with the texture or the port that it reads
}

func (b *builder) loadISF(text string) {
	start, _ := findHeader(text)
	header, end, err := parseHeader(b.job.File(), text, start)
	if faults, failed := errors.AsType[diag.List](err); failed {
		b.diags.Add(faults...)
		return
	}
	if len(children(get(header, "INPUTS")))+len(children(get(header, "IMPORTED"))) > maxInputs {
		b.errorf(header.Span, "limit", "there are more inputs than the limit of %d", maxInputs)
		return
	}
	// The text up to the end of the header is blanked, as in other hosts. It cannot stay as a comment, because a string
	// in it may hold "*/". The lines and the columns of the code do not change.
	if length := strings.Index(text[end:], "*/"); length >= 0 {
		end += length + len("*/")
	}
	lastLine := text[strings.LastIndexByte(text[:end], '\n')+1 : end]
	source := b.source(b.job.Definition, lineBreaksOf(text[:end])+blank(lastLine)+text[end:])
	source.Vertex = b.vertexSource()

	s := isfShader{builder: b, header: header, declared: map[string]bool{"PASSINDEX": true}}
	for _, uniform := range isfUniforms {
		s.declared[uniform.Key] = true
	}
	s.prelude.WriteString(isfPrelude)
	s.describe()
	s.addInputs()
	s.addImports()
	passes := s.readPasses()
	if s.hasPersistentBuffer() && sourceWords(source)["FRAMEINDEX"] {
		s.declareSampler("sampler2D", counterSampler, s.counter())
		s.prelude.WriteString("int FRAMEINDEX = " + countedFrame + ";\n")
	} else {
		s.prelude.WriteString("uniform int FRAMEINDEX;\n")
	}
	s.addOwnUniforms(source)
	s.addPasses(passes, s.withPrelude(source))
}

func (s *isfShader) describe() {
	s.def.Description = textOf(get(s.header, "DESCRIPTION"))
	s.def.Credit = textOf(get(s.header, "CREDIT"))
	s.tag("isf")
	for _, category := range children(get(s.header, "CATEGORIES")) {
		if text := textOf(category); text != "" {
			s.tag(strings.ToLower(text))
		}
	}
	for _, keyword := range children(get(s.header, "KEYWORDS")) {
		s.def.Keywords = append(s.def.Keywords, textOf(keyword))
	}
}

// reserve takes a name for the prelude. If that cannot be done, it warns and returns false.
func (s *isfShader) reserve(name string, at diag.Span) bool {
	switch {
	case !effects.IsName(name):
		s.warnf(at, "bad-name", "%.60q cannot be a name in GLSL, so it is left out", name)
	case s.declared[name]:
		s.warnf(at, "duplicate-name", "%q is already declared, so this is left out", name)
	default:
		s.declared[name] = true
		return true
	}
	return false
}

// declareSampler adds a sampler to the prelude, and has every pass bind it.
func (s *isfShader) declareSampler(glslType, name, texture string) {
	fmt.Fprintf(&s.prelude, "uniform %s %s;\n", glslType, name)
	s.samplers = append(s.samplers, effects.Binding{Key: name, Value: texture})
}

// addImports declares the imported pictures. ISF 2 has them in an object by name, and ISF 1 in an array.
func (s *isfShader) addImports() {
	for _, entry := range children(get(s.header, "IMPORTED")) {
		name := cmp.Or(entry.Key, textOf(get(entry, "NAME")))
		if !s.reserve(name, entry.Span) {
			continue
		}
		switch file := cmp.Or(get(entry, "PATH"), entry); {
		case len(file.Children) == cubeFaces && file.Kind == tree.Array:
			s.declareSampler("samplerCube", name, s.addCube(name, file))
		case textOf(file) == "":
			s.errorf(entry.Span, "missing-field", "the imported picture %q has no PATH", name)
		default:
			s.declareSampler("sampler2D", name, s.addPicture(name, textOf(file), file.Span))
		}
	}
}

// addOwnUniforms makes controls and ports of the uniforms that the code declares and the header does not.
func (s *isfShader) addOwnUniforms(source shaders.Source) {
	for _, u := range s.declaredUniforms(s.withPrelude(source)) {
		switch {
		case s.declared[u.Name]:
		case isPicture(u):
			s.samplers = append(s.samplers, effects.Binding{Key: u.Name, Value: s.addPort(u.Name, u.Name, u.Span)})
		default:
			s.addControl(u)
		}
		s.declared[u.Name] = true
	}
}

// withPrelude returns the source with the host's declarations for each stage.
func (s *isfShader) withPrelude(source shaders.Source) shaders.Source {
	prelude := s.prelude.String() + s.imageVariables(source)
	source.Prelude = prelude + isfComputedCoordinate
	if source.Vertex != nil {
		vertex := *source.Vertex
		vertex.Prelude = prelude + isfVaryingCoordinate + isfVertexInit
		source.Vertex = &vertex
		source.Prelude = prelude + isfVaryingCoordinate
	}
	return source
}

// imageVariables declares those of the variables that hosts add for each picture which the source uses.
func (s *isfShader) imageVariables(source shaders.Source) string {
	var text strings.Builder
	for _, variable := range []struct{ suffix, declaration string }{
		{"_imgSize", "vec2 _%s_imgSize = IMG_SIZE(%[1]s);\n"},
		{"_imgRect", "vec4 _%s_imgRect = vec4(0.0, 0.0, 1.0, 1.0);\n"},
		{"_flip", "bool _%s_flip = false;\n"},
	} {
		uses := func(f shaders.File) bool { return strings.Contains(f.Text, variable.suffix) }
		if !slices.ContainsFunc(source.Files(), uses) {
			continue
		}
		for _, sampler := range s.samplers {
			fmt.Fprintf(&text, variable.declaration, sampler.Key)
		}
	}
	return text.String()
}
