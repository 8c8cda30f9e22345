package project

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/filetree"
	"github.com/weft/weft/internal/samefile"
	"github.com/weft/weft/shaders"
)

// IsShader reports whether a path has the extension of a shader that is an effect by itself.
func IsShader(path string) bool {
	return effects.FormatOf(filepath.Base(path)) == effects.ShaderFormat
}

// ShaderID returns the ID of the effect in a shader file.
func ShaderID(path string) effects.ID {
	return effects.Job{Definition: filepath.Base(filetree.Real(path))}.ID()
}

// openShader makes the project a graph of the one effect in its file.
func (p *Project) openShader(libraries graph.Libraries) (_ *Project, err error) {
	if _, err := os.Stat(p.Path); err != nil {
		return nil, Unreadable(p.Path, err)
	}
	id, libraries, err := p.openLibraryWithShader(libraries)
	if err != nil {
		return nil, err
	}
	def, ok := p.Library.Catalog().Lookup(id)
	if faults := p.Library.Catalog().Faults(id); len(faults) > 0 {
		return nil, faults
	}
	if !ok {
		return nil, diag.List{diag.Errorf(diag.Span{File: p.Path}, "file", "this is not a shader that Weft can open")}
	}
	for _, finding := range p.Library.Findings() {
		if finding.Span.File == def.Span.File {
			p.Warnings.Add(finding)
		}
	}
	p.Doc = graph.New()
	p.Doc.Output = p.Doc.FreshID(id)
	p.Doc.Nodes[p.Doc.Output] = &graph.Node{ID: p.Doc.Output, Effect: id, Span: def.Span}
	return p, p.addLibraries(libraries)
}

// openLibraryWithShader opens the libraries, and returns them with the ID of the effect in the project's file. Unless
// one of them holds that file, it adds the file as one more. In a library, the effect may read all of that library.
func (p *Project) openLibraryWithShader(libraries graph.Libraries) (_ effects.ID, _ graph.Libraries, err error) {
	if slices.ContainsFunc(libraries, func(l graph.Library) bool { return filetree.Within(p.Path, l.Dir) }) {
		if p.Library, err = OpenLibrary(libraries); err != nil {
			return "", nil, err
		}
		for id, origin := range p.Library.Origins() {
			file := origin.Job.File()
			if filepath.Base(file) == filepath.Base(p.Path) && samefile.Paths(file, p.Path) {
				return id, libraries, nil
			}
		}
	}
	libraries = append(slices.Clone(libraries), graph.Library{Dir: p.Path})
	p.Library, err = OpenLibrary(libraries)
	return ShaderID(p.Path), libraries, err
}

// transitionInputs gives the names that ISF has for the inputs of a transition.
var transitionInputs = map[string]string{"from": "startImage", "to": "endImage"}

// PortNamed returns the port of an effect that its shaders know by a name.
func PortNamed(def *effects.Definition, name string) (port string, ok bool) {
	if p, ok := def.Param(name); ok {
		return name, p.IsPort()
	}
	if name == def.InputName {
		return effects.MainPort, true
	}
	for i := range def.Passes {
		texture, _ := effects.Lookup(def.Passes[i].Inputs, name)
		if p, ok := def.Param(texture); ok && p.IsPort() {
			return texture, true
		}
	}
	if other, ok := transitionInputs[name]; ok {
		return PortNamed(def, other)
	}
	return "", false
}

// Mentions reports whether the text of an effect's shaders has a name anywhere, even in a comment.
func Mentions(def *effects.Definition, name string) bool {
	word := regexp.MustCompile(`\b` + effects.ToName(name) + `\b`)
	for _, program := range def.Programs {
		if slices.ContainsFunc(program.Source.Files(), func(f shaders.File) bool { return word.MatchString(f.Text) }) {
			return true
		}
	}
	return false
}
