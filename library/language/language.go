// Package language is the language service for WGSL and GLSL. The code pane and weft lsp both use it.
//
// Errors come from the real front ends, by way of Effect.Revised. Completion, signatures, hover, definitions and
// renaming must also work in code that does not compile, so they use a forgiving outline of each file. They know the
// files that a shader includes, the declarations of its host, and the parameters of its definition.
//
// Files are named as diagnostics name them, and positions are offsets in bytes.
package language

import (
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/shaderfile"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// Range is a part of a text. It does not include End.
type Range struct{ Start, End int }

// Location is a part of a file.
type Location struct {
	File string
	Range
}

// Edit replaces a part of a text.
type Edit struct {
	Range
	Text string
}

// Service remembers the outlines of the files that it has seen. The zero Service is ready for use, by one goroutine
// at a time.
type Service struct{ outlines map[string]*outline }

func (s *Service) outline(name, text string, d *dialect) *outline {
	const capacity = 512
	if o := s.outlines[name]; o != nil && o.text == text && o.dialect == d {
		return o
	}
	if s.outlines == nil || len(s.outlines) == capacity {
		s.outlines = map[string]*outline{}
	}
	s.outlines[name] = newOutline(name, text, d)
	return s.outlines[name]
}

// Document is one shader file, with all that its names can refer to.
type Document struct {
	service *Service
	effect  Effect
	file    *outline
	visible []*outline // the file itself first, then the others of its shader, and its host's declarations last
	defines []*symbol
}

// Open returns one of an effect's files, or a shared include. It returns nil if that is not a shader.
// It is quick enough to call for each key that is typed.
func (s *Service) Open(e Effect, name string) *Document {
	dialect := dialectOf(name)
	text, ok := e.text(name)
	if dialect == nil || !ok {
		return nil
	}
	d := &Document{service: s, effect: e, file: s.outline(name, text, dialect)}
	d.visible = d.withIncludes([]*outline{d.file})
	for _, source := range e.sources() {
		// The file may be an include, and then sees all that the shader does.
		if files := d.filesOf(source); !IsShared(name) && slices.Contains(files, d.file) {
			d.visible = d.withIncludes(slices.Concat(d.visible[:1], files))
			break
		}
	}
	if e.Definition != nil {
		for i := range e.Definition.Params {
			if p := &e.Definition.Params[i]; p.Define != "" {
				d.defines = append(d.defines, defineOf(p))
			}
		}
	}
	return d
}

// Text returns the text of one of the files that the document's locations and edits name.
func (d *Document) Text(name string) string {
	text, _ := d.effect.text(name)
	return text
}

// SharedIncludes lists those of Weft's own includes that the document uses, directly or not.
func (d *Document) SharedIncludes() (names []string) {
	for _, o := range d.visible {
		if IsShared(o.name) && o.name != ir.GeneratedFile {
			names = append(names, o.name)
		}
	}
	return names
}

// filesOf returns the files of one stage of a shader, if it is in the document's language.
func (d *Document) filesOf(source shaders.Source) (files []*outline) {
	if dialectOf(source.File) != d.file.dialect {
		return nil
	}
	for _, f := range append([]shaders.File{{Name: source.File}}, source.Before...) {
		if text, ok := d.effect.text(f.Name); ok {
			files = append(files, d.service.outline(f.Name, text, d.file.dialect))
		}
	}
	files = d.withIncludes(files)
	prelude := source.Prelude
	if strings.Contains(source.Epilogue, "mainImage") {
		prelude += shaderfile.ShadertoyDeclarations()
	}
	if prelude != "" {
		files = append(files, d.service.outline(ir.GeneratedFile, prelude, d.file.dialect))
	}
	return files
}

// withIncludes returns some files and then all that they include, each once.
func (d *Document) withIncludes(roots []*outline) (files []*outline) {
	const mostFiles = 128
	has := func(name string) bool {
		return slices.ContainsFunc(files, func(o *outline) bool { return o.name == name })
	}
	for _, root := range roots {
		if !has(root.name) {
			files = append(files, root)
		}
	}
	for i := 0; i < len(files); i++ { // The list grows.
		for _, in := range files[i].includes {
			if has(in.file) || len(files) == mostFiles {
				continue
			}
			if text, ok := d.effect.text(in.file); ok {
				files = append(files, d.service.outline(in.file, text, d.file.dialect))
			}
		}
	}
	return files
}

// lookup returns what a name means at an offset in one of the visible files. There are several only for overloads.
func (d *Document) lookup(from *outline, name string, offset int) []*symbol {
	for _, s := range slices.Backward(from.byName[name]) {
		if s.isLocal() && s.scope.Start <= offset && offset < s.scope.End {
			return []*symbol{s}
		}
	}
	var found []*symbol
	for _, file := range d.visible {
		for _, s := range file.byName[name] {
			if !s.isLocal() && (found == nil || s.kind == Function && !file.dialect.isWGSL) {
				found = append(found, s)
			}
		}
	}
	if found != nil {
		return found
	}
	if i := slices.IndexFunc(d.defines, func(s *symbol) bool { return s.name == name }); i >= 0 {
		return d.defines[i : i+1]
	}
	return from.dialect.byName[name]
}

// resolve returns the symbol that a word declares or refers to, or nil.
func (d *Document) resolve(o *outline, i int) *symbol {
	t := o.token(i)
	previous := o.token(i - 1).text
	switch {
	case t.kind != wordToken || previous == "@" || previous == "#":
		return nil
	case o.declares[t.start] != nil:
		return o.declares[t.start]
	case previous == ".":
		n := d.inference()
		owner, _ := n.ofOperand(o, i-2)
		return n.member(owner, t.text)
	case o.isEnumerant(i) || o.includeAt(t.start) != nil:
		return nil
	}
	found := d.lookup(o, t.text, t.start)
	if found == nil {
		return nil
	}
	if o.token(i+1).text == "(" {
		return bestOverload(found, o.arguments(i+1, o.skipTo(i+2, "", false)))
	}
	return found[0]
}

// isEnumerant reports whether a word is one that only its place gives a meaning, as position in @builtin(position).
func (o *outline) isEnumerant(i int) bool {
	owner := o.token(i - 2).text
	if o.token(i-1).text == "<" {
		return owner == "var" || owner == "ptr"
	}
	isAttribute := o.token(i-3).text == "@" && (owner == "builtin" || owner == "interpolate")
	return o.token(i-1).text == "(" && (owner == "layout" || isAttribute)
}

func (o *outline) includeAt(offset int) *include {
	for i, in := range o.includes {
		if in.at.Start <= offset && offset <= in.at.End {
			return &o.includes[i]
		}
	}
	return nil
}

func defineOf(p *effects.Param) *symbol {
	return &symbol{name: p.Define, kind: Constant, detail: "define " + p.Define, help: describeParam(p)}
}
