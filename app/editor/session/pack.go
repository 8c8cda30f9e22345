package session

import (
	"path/filepath"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/project"
)

// Pack writes a session's document for Noisemaker into a folder that is new or empty, and tells the user what will
// differ there.
func Pack(s *Session, dir string) {
	p := s.opened
	p.Path = s.File.path
	p.Doc = s.Doc()
	p.Library = s.Libraries.current
	user := s.config.User
	name := filepath.Base(dir)
	s.config.Tasks.Start(func() func() {
		_, notes, err := project.Pack(&p, dir)
		return func() {
			if err != nil {
				user.Ask(prompt.Failure("Cannot pack into "+name, err))
				return
			}
			user.Inform("Packed into " + name)
			prompt.ShowNotes(user, "Packed into "+name, "Before you run it in Noisemaker:", notes)
		}
	})
}
