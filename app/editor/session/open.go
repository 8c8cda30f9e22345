package session

import (
	"path/filepath"
	"slices"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/assets/examples"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/internal/diag"
)

// NewProject starts an empty project. It keeps the libraries, since a new project is likely to want the same effects.
func (s *Session) NewProject() {
	s.ConfirmLeave(func() { s.adoptUntitled(graph.New(), nil) })
}

// OpenExample opens one of the built-in examples, and keeps the libraries as NewProject does.
func (s *Session) OpenExample(example examples.Example) {
	s.ConfirmLeave(func() {
		doc, faults := dsl.Import(example.File, example.Text, s.Libraries.Catalog())
		if doc == nil {
			s.config.User.Ask(prompt.Failure("Cannot open "+example.Title, faults))
			return
		}
		s.adoptUntitled(doc, faults)
	})
}

func (s *Session) adoptUntitled(doc *graph.Document, warnings diag.List) {
	doc.Libraries = s.Libraries.dirs
	s.adopt(&project.Project{Doc: doc, Library: s.Libraries.current, Warnings: warnings}, graph.NewHistory(doc))
}

// Open reads a project, a program or a picture in place of the present project.
func (s *Session) Open(path string) {
	s.confirmLeave(consent{}, func(given consent) {
		s.open(path, s.librariesFor(path), given, func(p *project.Project) { s.adopt(p, graph.NewHistory(p.Doc)) })
	})
}

// Reload opens the version of the project's file that is on disk now. It is an undo step, so it asks only about edits
// made since the last save.
func (s *Session) Reload() {
	s.confirmLeave(consent{doc: s.File.saved}, func(given consent) {
		path := s.File.path
		s.open(path, s.librariesFor(path), given, func(p *project.Project) {
			_ = s.history.Do(replacement{"Reload", p.Doc}, graph.NoGesture) // A replacement cannot fail.
			s.adopt(p, s.history)
		})
	})
}

// librariesFor returns the libraries now in use, for a program or a picture. A project file names its own.
func (s *Session) librariesFor(path string) graph.Libraries {
	if project.Ext(path) == project.ProjectExt {
		return nil
	}
	return s.Doc().Libraries
}

// open reads a file with some libraries, and passes it to adopt.
func (s *Session) open(path string, libraries graph.Libraries, given consent, adopt func(*project.Project)) {
	read := func() (*project.Project, error) { return project.Open(path, project.ExistingLibraries(libraries)) }
	failed := func(err error) {
		s.config.OpenFailed(filepath.Base(path), err, func(library string) {
			s.open(path, libraries.With(graph.Library{Dir: library}), given, adopt)
		})
	}
	s.load(filepath.Base(path), read, given, adopt, failed)
}

// load calls read in the background. Before it passes the result to adopt, it asks about any work done meanwhile.
func (s *Session) load(
	name string, read func() (*project.Project, error), given consent, adopt func(*project.Project), failed func(error),
) {
	s.activity = "Opening " + name + "…"
	s.config.Tasks.Start(func() func() {
		p, err := read()
		return func() {
			s.activity = ""
			if err != nil {
				failed(err)
				return
			}
			s.confirmLeave(given, func(consent) { adopt(p) })
		}
	})
}

// adopt makes p the session's project. The present document of history must be p's.
func (s *Session) adopt(p *project.Project, history *graph.History) {
	s.projects++
	s.history = history
	s.opened = *p
	s.File.set(p.Path, p.Sum, p.Doc)
	s.Libraries.use(p.Library, p.Doc.Libraries)
	s.config.Opened(p)
	s.catalogChanged()

	// A warning that is also a mismatch is left to the libraries, which drop it once it no longer holds.
	s.File.warnings = slices.DeleteFunc(slices.Clone(p.Warnings), func(d diag.Diagnostic) bool {
		sameMessage := func(m diag.Diagnostic) bool { return m.Message == d.Message }
		return slices.ContainsFunc(s.Libraries.mismatches, sameMessage)
	})
	s.UpdateDraft()
	s.drafts.DropRecovered()
	s.Recent.add(s.File.path)
}
