package session

import (
	"errors"
	"path/filepath"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/savefile"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/checksum"
	"github.com/weft/weft/internal/samefile"
)

// Save writes the project, and calls then if that worked. It asks for a name if the project has no .weft file.
func (s *Session) Save(then func()) {
	s.writes.WhenIdle(func() {
		if project.Ext(s.File.path) == project.ProjectExt {
			s.saveTo(s.File.path, checksum.Unknown, then)
		} else {
			s.SaveAs(then)
		}
	})
}

// SaveAs is Save under a name that the user chooses.
func (s *Session) SaveAs(then func()) {
	whileOpen := s.whileOpen()
	s.config.ChooseSavePath(s.File.NameWith(project.ProjectExt), func(path string) {
		whileOpen(func() { s.saveTo(path, checksum.Unknown, then) })
	})
}

// whileOpen returns a function that runs a write in its turn, unless another project has been opened by then.
// Without it, a late answer about one project could put another project in its file.
func (s *Session) whileOpen() func(write func()) {
	asked := s.projects
	return func(write func()) {
		s.writes.WhenIdle(func() {
			if s.projects == asked {
				write()
			} else {
				s.config.User.Warn(errors.New("nothing was written, because another project has been opened"))
			}
		})
	}
}

// saveTo writes the project to path. approved is the sum of a version that the user has agreed to replace.
func (s *Session) saveTo(path string, approved checksum.Sum, then func()) {
	s.config.Saving()
	doc := s.Doc()
	catalog := s.Libraries.Catalog()
	whileOpen := s.whileOpen()
	saveAs := prompt.Answer{Label: "Save as…", Then: func() { whileOpen(func() { s.SaveAs(then) }) }}
	s.activity = "Saving…"
	s.write(fileWrite{
		path:     path,
		approved: approved,
		encode:   func() ([]byte, error) { return store.Marshal(path, doc.WithLibraryCopies(catalog)) },
		retry:    func(approved checksum.Sum) { s.saveTo(path, approved, then) },
		remedies: []prompt.Answer{saveAs},
		failure:  "Cannot save " + filepath.Base(path),
		done: func(sum checksum.Sum, _ bool) {
			s.File.set(path, sum, doc)
			s.UpdateDraft()
			s.drafts.DropRecovered()
			s.Recent.add(s.File.path)
			s.config.User.Inform("Saved " + s.File.Name())
			then()
		},
	})
}

// fileWrite is one attempt to write the document to a file.
type fileWrite struct {
	path     string
	approved checksum.Sum           // a version that the user has agreed to replace, or checksum.Unknown
	encode   func() ([]byte, error) // runs in the background
	retry    func(approved checksum.Sum)
	remedies []prompt.Answer // what else the user can do if the file cannot be written
	failure  string          // the title for an error
	done     func(written checksum.Sum, ownFile bool)
}

// write carries out w in the background. If w.path leads to the project's own file, and that is not the version which
// the document started from, it asks first. The user has already agreed to replace any other file, by choosing it.
func (s *Session) write(w fileWrite) {
	ownPath := s.File.path
	base := s.File.base
	s.File.watcher.Stop()
	s.writes.Start(func() func() {
		ownFile := w.path == ownPath || samefile.Paths(w.path, ownPath)
		expected := savefile.Anything
		if ownFile {
			expected = base
		}
		data, err := w.encode()
		if err == nil {
			err = savefile.Write(w.path, data, expected, w.approved)
		}
		sum := checksum.Of(data)
		return func() {
			s.activity = ""
			changed, conflict := errors.AsType[*savefile.ChangedError](err)
			if conflict {
				s.File.see(changed.Found)
			}
			s.File.watch()
			switch {
			case conflict:
				s.askReplace(w, changed.Found)
			case err != nil:
				s.config.User.Ask(prompt.Failure(w.failure, err, w.remedies...))
			default:
				w.done(sum, ownFile)
			}
		}
	})
}

func (s *Session) askReplace(w fileWrite, found checksum.Sum) {
	whileOpen := s.whileOpen()
	replace := func() { whileOpen(func() { w.retry(found) }) }
	s.config.User.Ask(ReplaceQuestion(s.File.Name(), s.File.base, replace, w.remedies...))
}

// ReplaceQuestion asks whether to overwrite a file that is not the version base, which the work started from.
func ReplaceQuestion(name string, base checksum.Sum, replace func(), others ...prompt.Answer) prompt.Question {
	text := "Another program has changed it since it was opened. Saving loses those changes."
	if base == checksum.Unknown {
		text = "The recovered work does not say which version of this file it started from. " +
			"If the file has changed since then, saving loses those changes."
	}
	answers := append([]prompt.Answer{prompt.Cancel}, others...)
	answers = append(answers, prompt.Answer{Label: "Replace", Then: replace})
	return prompt.Question{Title: "Replace " + name + "?", Text: text, Answers: answers}
}
