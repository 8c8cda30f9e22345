package code

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/checksum"
	"github.com/weft/weft/library"
	"github.com/weft/weft/ui/widget"
)

// openFile is the editing state of one file.
type openFile struct {
	editor
	effect effects.ID   // the effect for which the file was first shown
	file   library.File // as last seen on disk
	// base identifies the version on disk that the text was loaded from or last saved as. A save may replace
	// that version without asking, and no other.
	base     checksum.Sum
	sent     *string // the text of a Save that has not been seen on disk yet
	stored   *string // text that is known to be on disk, although file does not show it yet
	conflict bool    // The file changed on disk while there was unsaved text, and a warning is shown.
	tab      widget.Button
}

func (f *openFile) unsaved() bool { return f.text != f.file.Text }

func (f *openFile) save() Save {
	f.sent = new(f.text)
	return Save{Disk: f.file.Disk, Text: f.text}
}

// load replaces the text with the file's, as an undo step.
func (f *openFile) load() {
	f.setText(f.file.Text)
	f.setMarkers(nil) // The markers must be placed again.
	f.base = checksum.Of([]byte(f.file.Text))
	f.conflict = false
}

// updateFromDisk records a file's present state on disk. Unsaved text is kept, and otherwise the text follows the file.
func (f *openFile) updateFromDisk(file library.File) {
	changed := file.Text != f.file.Text
	typed := f.unsaved()
	f.file = file
	if !changed {
		return
	}
	f.stored = nil
	sum := checksum.Of([]byte(file.Text))
	switch {
	case f.sent != nil && file.Text == *f.sent, file.Text == f.text:
		f.base = sum
		f.sent = nil
		f.conflict = false
	case typed:
		f.conflict = sum != f.base
	default:
		f.load()
	}
}
