// Package project opens a user's file together with the effects that it needs.
package project

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/weft/weft/assets/examples"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/checksum"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
	"github.com/weft/weft/runtime/encode"
)

// The extensions of the files that Open reads.
const (
	ProjectExt = ".weft"
	ProgramExt = ".dsl"
	PictureExt = ".png" // of a picture that Weft rendered with its project embedded
)

// Extensions lists the extensions of all the files that Open reads.
func Extensions() []string {
	return append([]string{ProjectExt, ProgramExt, PictureExt}, effects.ShaderFormat.Extensions()...)
}

// Project is an open file.
type Project struct {
	Path     string // "" for the built-in example
	Doc      *graph.Document
	Library  *library.Library
	Warnings diag.List // the problems that did not stop the file from opening
	// Refused is the path of a file that could not be opened, if this project was opened in its place.
	Refused string
	// Sum identifies the file's contents just before it was read. Saving compares the disk with it.
	Sum checksum.Sum
	// Frame says which frame a PNG holds. It is nil for other files, and for a PNG that does not say.
	Frame *encode.Frame

	named graph.Libraries // the libraries that the file itself names
}

// Ext returns a path's extension in lower case.
func Ext(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Open reads a .weft project, a .dsl program, a shader or a rendered PNG, or the built-in example if path is "".
// Its effects come from the built-ins, the user's own folder, the libraries that a project names and those given here.
// A fault in the file is a diag.List.
func Open(path string, libraries graph.Libraries) (*Project, error) {
	if path == "" {
		name, text := examples.Default()
		return (&Project{}).importProgram(name, text, libraries)
	}
	p := &Project{Path: path}
	switch Ext(path) {
	case ProjectExt:
		p.Sum = checksum.File(path)
		return p.load(store.Load, libraries)
	case PictureExt:
		p.Sum = checksum.File(path)
		return p.load(p.loadPicture, libraries)
	case ProgramExt:
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, Unreadable(path, err)
		}
		p.Sum = checksum.Of(text)
		return p.importProgram(path, string(text), libraries)
	}
	if IsShader(path) {
		return p.openShader(libraries)
	}
	if _, err := os.Stat(path); err != nil {
		return nil, Unreadable(path, err)
	}
	fault := diag.Errorf(diag.Span{File: path}, "file",
		"Weft opens %s projects, %s programs, GLSL shaders and the %s pictures that it rendered, "+
			"and this is none of them",
		ProjectExt, ProgramExt, PictureExt)
	if effects.PictureMedia.Has(path) || effects.VideoMedia.Has(path) {
		const hint = "to work on a picture or a video, add an image or a video node and choose the file there"
		fault = fault.WithHint(hint)
	}
	return nil, diag.List{fault}
}

// Unreadable describes a failure to read a file that the user named.
func Unreadable(path string, err error) diag.List {
	return diag.List{diag.Errorf(diag.Span{File: path}, "file", "cannot read it: %v", diag.WithoutPath(err))}
}

func (p *Project) importProgram(name, text string, libraries graph.Libraries) (_ *Project, err error) {
	if p.Library, err = OpenLibrary(libraries); err != nil {
		return nil, err
	}
	p.Doc, p.Warnings = dsl.Import(name, text, p.Library.Catalog())
	if p.Doc == nil {
		return nil, p.Warnings
	}
	return p, p.addLibraries(libraries)
}

// loadPicture is store.Load for the project that a PNG carries. It also sets the Frame.
func (p *Project) loadPicture(path string) (*graph.Document, diag.List) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Unreadable(path, err)
	}
	defer file.Close()
	embedded, err := encode.ReadEmbedded(file)
	if err != nil {
		return nil, Unreadable(path, err)
	}
	if embedded.Project == nil {
		const hint = "only a PNG that Weft rendered with --embed has one, and other programs may drop it when they save"
		fault := diag.Errorf(diag.Span{File: path}, "file", "this picture carries no project")
		return nil, diag.List{fault.WithHint(hint)}
	}
	p.Frame = embedded.Frame
	return store.Unmarshal(path, embedded.Project)
}

// documentReader reads the document in a file. The document is nil if the file has errors.
type documentReader func(path string) (*graph.Document, diag.List)

// load reads the project's file, opens its libraries, and fits the document to the effects that they hold.
func (p *Project) load(read documentReader, libraries graph.Libraries) (_ *Project, err error) {
	p.Doc, p.Warnings = read(p.Path)
	if p.Doc == nil {
		return nil, p.Warnings
	}
	p.named = p.Doc.Libraries
	for _, l := range p.named {
		if isMissing(l) {
			at := diag.Span{File: p.Path}
			warning := diag.Warningf(at, "missing-library", "its library %s cannot be found", l.Dir)
			p.Warnings.Add(warning.WithHint("name its new place with --library"))
		}
	}
	if p.Library, err = OpenLibrary(append(ExistingLibraries(p.Doc.Libraries), libraries...)); err != nil {
		return nil, err
	}
	var mismatches diag.List
	p.Doc, mismatches = store.Reconcile(p.Doc, p.Library.Catalog())
	p.Warnings.Add(mismatches...)
	return p, p.addLibraries(libraries)
}

// addLibraries records libraries in the document, so that a saved project finds them again, and passes on
// the warnings that come with the effects in use.
func (p *Project) addLibraries(libraries graph.Libraries) (err error) {
	for _, l := range libraries {
		added := graph.AddLibrary(l)
		if added.Dir, err = filepath.Abs(l.Dir); err != nil {
			return fmt.Errorf("library %s: %w", l.Dir, err)
		}
		p.Doc, _ = added.Apply(p.Doc) // This edit cannot fail.
	}
	for origin := range usedEffects(p.Doc, p.Library) {
		p.Warnings.Add(origin.Warnings...)
	}
	return nil
}
