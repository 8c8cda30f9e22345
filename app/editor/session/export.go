package session

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/internal/checksum"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/isf"
)

// encoder turns a document into the contents of a file for another host. Its findings say what will differ there.
type encoder func(*graph.Document, *effects.Catalog) ([]byte, diag.List)

// ExportProgram writes the document as DSL text to a path that the user has chosen.
func (s *Session) ExportProgram(path string) {
	encode := func(doc *graph.Document, catalog *effects.Catalog) ([]byte, diag.List) {
		text, notes := dsl.ExportFile(path, doc, catalog)
		return []byte(text), notes
	}
	s.whileOpen()(func() { s.exportTo(path, encode, checksum.Unknown) })
}

// ExportISF writes the document as one ISF file, or tells the user which nodes cannot go into one.
func (s *Session) ExportISF(path string) {
	s.whileOpen()(func() { s.exportTo(path, isf.Export, checksum.Unknown) })
}

func (s *Session) exportTo(path string, encode encoder, approved checksum.Sum) {
	doc := s.Doc()
	catalog := s.Libraries.Catalog()
	name := filepath.Base(path)
	var notes diag.List
	s.write(fileWrite{
		path:     path,
		approved: approved,
		encode: func() (data []byte, err error) {
			data, notes = encode(doc, catalog)
			return data, notes.Err()
		},
		retry:   func(approved checksum.Sum) { s.exportTo(path, encode, approved) },
		failure: "Cannot export " + name,
		done: func(sum checksum.Sum, ownFile bool) {
			if ownFile {
				saved := s.File.saved
				if saved != doc {
					saved = nil // The file no longer holds the version opened, and an export may not hold all of doc.
				}
				s.File.set(s.File.path, sum, saved)
				s.UpdateDraft()
			}
			s.reportExport("Exported "+name, "Before you run it in another host:", notes)
		},
	})
}

// Pack writes the document for Noisemaker into a folder that is new or empty, and tells the user what will differ
// there.
func (s *Session) Pack(dir string) {
	p := s.snapshot()
	name := filepath.Base(dir)
	s.config.Tasks.Start(func() func() {
		_, notes, err := project.Pack(p, dir)
		return func() {
			if err != nil {
				s.config.User.Ask(prompt.Failure("Cannot pack into "+name, err))
				return
			}
			s.reportExport("Packed into "+name, "Before you run it in Noisemaker:", notes)
		}
	})
}

// Collect copies the document as it is now, with its media, fonts and effects, into a folder that is new or empty.
// The session stays on its own file. Closing the session stops the copy, and leaves the folder as it was.
func (s *Session) Collect(dir string) {
	p := s.snapshot()
	name := filepath.Base(dir)
	s.collecting = name
	s.collector.Start(s.config.Tasks, func(ctx context.Context, post func(func())) {
		_, warnings, err := project.Collect(ctx, p, dir)
		notes := slices.Concat(warnings, p.Outside())
		post(func() {
			s.collecting = ""
			if err != nil {
				s.config.User.Ask(prompt.Failure("Cannot collect into "+name, err))
				return
			}
			s.reportExport("Collected into "+name, "Before you share it, check what it holds and what it lacks:", notes)
		})
	})
}

// Collecting reports whether a Collect is under way.
func (s *Session) Collecting() bool { return s.collecting != "" }

// snapshot returns the project as it is now, for work in the background.
func (s *Session) snapshot() *project.Project {
	p := s.opened
	p.Path = s.File.path
	p.Doc = s.Doc()
	p.Library = s.Libraries.current
	return &p
}

// reportExport tells the user that an export is done, and shows its notes if it has any.
func (s *Session) reportExport(title, introduction string, notes diag.List) {
	s.config.User.Inform(title)
	prompt.ShowNotes(s.config.User, title, introduction, notes)
}
