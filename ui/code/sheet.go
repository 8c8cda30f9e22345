package code

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/checksum"
	"github.com/weft/weft/library"
	"github.com/weft/weft/ui/widget"
)

// sheet is one file as it is being edited.
type sheet struct {
	editor
	effect effects.ID   // that it was first shown for
	file   library.File // as last seen on disk
	// base identifies the version on disk that the text was loaded from or last saved as. A save may replace
	// that version without asking, and no other.
	base     checksum.Sum
	sent     *string // the text of a Save that has yet to be seen on disk
	stored   *string // the text that is known to be on disk, though file has yet to show it
	conflict bool    // the notice shows that the file has changed under text that was not saved
	tab      widget.Button
}

func (s *sheet) unsaved() bool { return s.text != s.file.Text }

func (s *sheet) save() Save {
	s.sent = new(s.text)
	return Save{Disk: s.file.Disk, Text: s.text}
}

// load replaces the text with the file's, as an undo step.
func (s *sheet) load() {
	s.become(s.file.Text)
	s.mark(nil) // The marks must be placed anew.
	s.base = checksum.Of([]byte(s.file.Text))
	s.conflict = false
}

// see takes in a file's present state. Text that was typed stays, and any other text follows the file.
func (s *sheet) see(file library.File) {
	changed, typed := file.Text != s.file.Text, s.unsaved()
	s.file = file
	if !changed {
		return
	}
	s.stored = nil
	sum := checksum.Of([]byte(file.Text))
	switch {
	case s.sent != nil && file.Text == *s.sent, file.Text == s.text:
		s.base = sum
		s.sent = nil
		s.conflict = false
	case typed:
		s.conflict = sum != s.base
	default:
		s.load()
	}
}
