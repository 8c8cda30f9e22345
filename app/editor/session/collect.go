package session

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/project"
)

// Collect copies the document as it is now, with its media, fonts and effects, into a folder that is new or empty.
// The session stays on its own file. Closing the session stops the copy, and leaves the folder as it was.
func (s *Session) Collect(dir string) {
	p := s.opened
	p.Path = s.File.path
	p.Doc = s.Doc()
	p.Library = s.Libraries.current
	user := s.config.User
	name := filepath.Base(dir)
	s.collecting = name
	s.collector.Start(s.config.Tasks, func(ctx context.Context, post func(func())) {
		_, warnings, err := project.Collect(ctx, &p, dir)
		notes := slices.Concat(warnings, p.Outside())
		post(func() {
			s.collecting = ""
			if err != nil {
				user.Ask(prompt.Failure("Cannot collect into "+name, err))
				return
			}
			user.Inform("Collected into " + name)
			prompt.ShowNotes(user, "Collected into "+name,
				"Before you share it, check what it holds and what it lacks:", notes)
		})
	})
}

// Collecting reports whether a Collect is under way.
func (s *Session) Collecting() bool { return s.collecting != "" }
