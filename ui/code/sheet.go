package code

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/library"
	"github.com/weft/weft/ui/widget"
)

// sheet is one file as it is being edited.
type sheet struct {
	editor
	effect   effects.ID   // that it was first shown for
	file     library.File // as last seen on disk
	sent     *string      // the text of a Save that has yet to be seen on disk
	stored   *string      // the text that is known to be on disk, though file has yet to show it
	conflict bool         // the file has changed under text that was not saved
	tab      widget.Button
}

func (s *sheet) unsaved() bool { return s.text != s.file.Text }

func (s *sheet) save() Save {
	s.sent, s.conflict = new(s.text), false
	return Save{Disk: s.file.Disk, Text: s.text}
}

// see takes in a file's present state. Text that was typed stays; any other follows, as an undo step.
func (s *sheet) see(file library.File) {
	switch {
	case file.Text == s.file.Text:
	case s.sent != nil && file.Text == *s.sent, file.Text == s.text:
		s.sent, s.conflict = nil, false
	case s.unsaved():
		s.conflict = true
	default:
		s.become(file.Text)
		s.mark(nil) // so that the marks are placed anew
	}
	if file.Text != s.file.Text {
		s.stored = nil
	}
	s.file = file
}
