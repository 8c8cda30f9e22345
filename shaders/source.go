package shaders

import (
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/glsl/preprocess"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
)

// maxIncluded is the limit on the files that one program includes by path.
const maxIncluded = 64

// Language is a shading language.
type Language uint8

// The shading languages.
const (
	WGSL Language = iota
	GLSL
)

// Source is the set of an author's files that make one shader: the main file, and those that it includes by path.
type Source struct {
	Language Language
	File     string // the name of the main file, as diagnostics give it
	Text     string // the text of the main file
	Included []File // in the order in which Gather met them

	// Prelude and Epilogue are a host's GLSL, which is read before and after the main file. They leave the file's line
	// numbers as they are, and the file may declare the prelude's names again.
	Prelude, Epilogue string
	// Before holds GLSL files of the author's that are read between the prelude and the main file.
	Before []File
	// Premultiplied names the GLSL samplers whose pictures have premultiplied alpha, for a shader that expects straight
	// alpha. Every colour that is read through them is divided by its alpha.
	Premultiplied []string
	// Vertex is the vertex stage of a GLSL shader, or nil if the shader is drawn over the whole target.
	Vertex *Source
}

// File is one file of a Source.
type File struct {
	Name string // as diagnostics give it
	Text string
}

// Files returns the main file, the included ones, those that are read before it, and those of the vertex stage.
func (s Source) Files() []File {
	files := slices.Concat([]File{{s.File, s.Text}}, s.Included, s.Before)
	if s.Vertex != nil {
		files = append(files, s.Vertex.Files()...)
	}
	return files
}

// Equal reports whether both sources are the same shader.
func (s Source) Equal(t Source) bool {
	return s.key() == t.key() && slices.Equal(s.Included, t.Included) &&
		slices.Equal(s.Before, t.Before) && slices.Equal(s.Premultiplied, t.Premultiplied) &&
		(s.Vertex == t.Vertex || s.Vertex != nil && t.Vertex != nil && s.Vertex.Equal(*t.Vertex))
}

// sourceKey is the part of a Source that can be the key of a map.
type sourceKey struct {
	language                      Language
	file, text, prelude, epilogue string
}

func (s Source) key() sourceKey { return sourceKey{s.Language, s.File, s.Text, s.Prelude, s.Epilogue} }

// Gather returns the WGSL source whose main file has that path and text, with every file that it includes by path.
// Paths use forward slashes: name gives the name of one for diagnostics, and read gives its text.
// A file is taken once, however often it is included.
func Gather(
	file, text string, name func(path string) string, read func(path string) (string, error),
) (Source, diag.List) {
	return gather(WGSL, file, text, name, read)
}

// GatherGLSL is like Gather, for one stage of a GLSL shader.
func GatherGLSL(
	file, text string, name func(path string) string, read func(path string) (string, error),
) (Source, diag.List) {
	return gather(GLSL, file, text, name, read)
}

func gather(
	language Language, file, text string, name func(path string) string, read func(path string) (string, error),
) (Source, diag.List) {
	source := Source{Language: language, File: name(file), Text: text}
	paths := []string{file} // of source.Files()
	var faults diag.List
	for i := 0; i < len(paths); i++ {
		from := source.Files()[i]
		for _, include := range language.includes(from) {
			included := path.Join(path.Dir(paths[i]), strings.ReplaceAll(include.Text, `\`, "/"))
			at := include.Pos.Span()
			switch {
			case !include.ByPath || slices.Contains(paths, included):
				continue
			case len(paths)+len(faults) > maxIncluded:
				const message = "the shader includes more files than the limit of %d"
				return source, append(faults, diag.Errorf(at, ir.CodeLimit, message, maxIncluded))
			case path.IsAbs(include.Text):
				const message = "the path of an include must be relative, and stay in the library"
				faults.Add(diag.Errorf(at, "include", message))
				continue
			}
			text, err := read(included)
			if err != nil {
				faults.Add(diag.Errorf(at, "include", "%v", err))
				continue
			}
			paths = append(paths, included)
			source.Included = append(source.Included, File{name(included), text})
		}
	}
	return source, faults
}

// HasOwnIncludes reports whether the source includes a file by path, whether or not Gather has read that file.
func (s Source) HasOwnIncludes() bool {
	byPath := func(include wgsl.Include) bool { return include.ByPath }
	return len(s.Included) > 0 || slices.ContainsFunc(s.Language.includes(File{s.File, s.Text}), byPath)
}

// includes finds the include lines of a file.
func (l Language) includes(f File) (found []wgsl.Include) {
	if l == WGSL {
		return wgsl.Includes(f.Name, f.Text)
	}
	if !strings.Contains(f.Text, "include") {
		return nil
	}
	if file, _ := preprocess.Lex(f.Name, f.Text); file != nil {
		for _, t := range file.Includes() {
			found = append(found, wgsl.Include{Name: wgsl.Name{Text: t.Text, Pos: t.Pos}, ByPath: true})
		}
	}
	return found
}

// finish completes the diagnostics of the source: it names their language in their codes, moves those in generated
// code to the main file, and quotes their lines.
func (s Source) finish(diags diag.List) {
	for i := range diags {
		d := &diags[i]
		if kind, ok := strings.CutPrefix(d.Code, "wgsl-"); ok && s.Language == GLSL {
			d.Code = "glsl-" + kind
		}
		if d.Span.File == ir.GeneratedFile {
			d.Span = diag.Span{File: s.File, Line: 1, Col: 1}
		}
	}
	diags.Quote(s.textOf)
}

// textOf returns the text of one of the source's files, or of a shared include, by its name in diagnostics.
func (s Source) textOf(name string) string {
	for _, f := range s.Files() {
		if f.Name == name {
			return f.Text
		}
	}
	return SharedText(name)
}
