package effectcode

import (
	"path/filepath"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/savefile"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
	"github.com/weft/weft/library/author"
	"github.com/weft/weft/ui/dialog"
)

// AskPack asks where to write a zip of the effect that the pane shows, and writes it.
func (c *Controller) AskPack() {
	id := c.Shown()
	c.config.Dialogs.ChooseFile(&dialog.File{
		Title:      "Pack " + string(id),
		Verb:       "Pack",
		Purpose:    dialog.SaveFile,
		Extensions: []string{".zip"},
		Name:       id.Func() + ".zip",
		Then:       func(path string) { c.pack(id, path) },
	})
}

func (c *Controller) pack(id effects.ID, path string) {
	user := c.config.Dialogs
	lib := c.config.Session.Libraries.Current()
	c.config.Tasks.Start(func() func() {
		notes, err := writeZip(lib, id, path)
		return func() {
			if err != nil {
				user.Ask(prompt.Failure("Cannot pack "+string(id), err))
				return
			}
			done := "Packed " + filepath.Base(path)
			user.Inform(done)
			prompt.ShowNotes(user, done, "Before you share it:", notes)
		}
	})
}

func writeZip(lib *library.Library, id effects.ID, path string) (diag.List, error) {
	original, err := project.Original(lib, id)
	if err != nil {
		return nil, err
	}
	archive, notes := author.Pack(original)
	if err := notes.Err(); err != nil {
		return nil, err
	}
	return notes, savefile.Write(path, archive, savefile.Anything)
}
