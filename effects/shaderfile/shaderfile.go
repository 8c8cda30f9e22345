// Package shaderfile makes an effect of a GLSL file that follows another host's conventions: ISF, Shadertoy,
// gl-transitions, glslViewer or GLSL Sandbox. It reads what the file says of its inputs and passes, and puts the host's
// declarations around the author's code. It compiles nothing. docs/authors/glsl.md describes each convention.
package shaderfile

import (
	"path"
	"regexp"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/effects/sjon"
)

// Dialect is the set of conventions that a shader follows.
type Dialect uint8

// The dialects.
const (
	NoShader        Dialect = iota
	ISF                     // it begins with a JSON header
	Shadertoy               // it defines mainImage
	ShadertoyExport         // it is the JSON of a whole Shadertoy shader
	Transition              // it defines transition, as in gl-transitions
	Plain                   // it defines main, as for glslViewer and GLSL Sandbox
)

var (
	isfKey             = regexp.MustCompile(`(?i)\b(ISFVSN|INPUTS|PASSES|CATEGORIES|DESCRIPTION|CREDIT)\b`)
	mainFunction       = regexp.MustCompile(`\bvoid\s+main\s*\(`)
	imageFunction      = regexp.MustCompile(`\b(void|define)\s+mainImage\s*\(`)
	transitionFunction = regexp.MustCompile(`\bvec4\s+transition\s*\(`)
)

// Detect returns the dialect of a text.
func Detect(text string) Dialect {
	if start := strings.TrimSpace(text); strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[") {
		if strings.Contains(text, `"renderpass"`) {
			return ShadertoyExport
		}
		return NoShader
	}
	if start, ok := findHeader(text); ok {
		header, _, _ := strings.Cut(text[start:], "*/")
		if isfKey.MatchString(header) || strings.Contains(text, "RENDERSIZE") || strings.Contains(text, "isf_") {
			return ISF
		}
	}
	switch code := withoutComments(text); {
	case mainFunction.MatchString(code):
		if strings.Contains(code, "gl_Position") && !strings.Contains(code, "gl_FragColor") {
			return NoShader // It is a vertex shader.
		}
		return Plain
	case imageFunction.MatchString(code):
		return Shadertoy
	case transitionFunction.MatchString(code):
		return Transition
	}
	return NoShader
}

// Extension returns the usual extension of a file in the dialect.
func (d Dialect) Extension() string {
	switch d {
	case ISF:
		return ".fs"
	case ShadertoyExport:
		return ".json"
	}
	return ".glsl"
}

// Load makes the effect of one file, and hands a PNGine file to package sjon. It is safe to call from several
// goroutines.
func Load(job effects.Job) effects.Loaded {
	if strings.EqualFold(path.Ext(job.Definition), sjon.Extension) {
		return sjon.Load(job)
	}
	return files.LoadEffect(job, func(lib *files.Reader) effects.Loaded {
		b := newBuilder(job, lib)
		isEffect := b.load()
		loaded := effects.Loaded{ID: job.ID(), Diagnostics: b.diags, Cacheable: true, NoEffect: !isEffect}
		if !b.diags.HasErrors() {
			loaded.Definition = &b.def
		}
		return loaded
	})
}

// load fills in the definition, and reports whether the file is meant as an effect.
func (b *builder) load() bool {
	extension := strings.ToLower(path.Ext(b.job.Definition))
	text, err := b.files.ReadLeniently(b.job.Definition)
	if err != nil {
		b.errorf(b.def.Span, "unreadable-file", "%v", err)
		return extension != ".json" // Most JSON files are not shaders, and some are very large.
	}
	dialect := Detect(text)
	if _, hasHeader := findHeader(text); hasHeader && extension == ISF.Extension() {
		dialect = ISF
	}
	switch dialect {
	case NoShader:
		b.errorf(b.def.Span, "not-a-shader", "this is not a fragment shader or a Shadertoy export")
		b.hint("a shader defines main, mainImage or transition")
		return false
	case ISF:
		b.loadISF(text)
	case Shadertoy:
		b.describe(text)
		b.loadShadertoy(b.splitTabs(text))
	case ShadertoyExport:
		b.loadExport(text)
	case Transition:
		b.loadTransition(text)
	case Plain:
		b.loadPlain(text)
	}
	b.addCounterPass()
	return true
}
