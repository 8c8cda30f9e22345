package editor

import (
	"io"
	"path/filepath"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library/author"
	"github.com/weft/weft/ui/dialog"
)

func (e *editor) askPack() {
	id := e.shownEffect()
	e.askFile(&dialog.File{Title: "Pack " + string(id), Verb: "Pack", Purpose: dialog.SaveFile, Extensions: []string{".zip"},
		Name: id.Func() + ".zip", Then: func(path string) { e.pack(id, path) }})
}

func (e *editor) pack(id effects.ID, path string) {
	lib := e.effects.current
	e.tasks.start(func() func() {
		var archive []byte
		var notes diag.List
		original, err := project.Original(lib, id)
		if err == nil {
			archive, notes = author.Pack(original)
			err = notes.Err()
		}
		if err == nil {
			err = atomicfile.Write(path, func(w io.Writer) error {
				_, err := w.Write(archive)
				return err
			})
		}
		return func() {
			if err != nil {
				e.fail("Cannot pack "+string(id), err)
				return
			}
			e.toast.tell("Packed " + filepath.Base(path))
			e.tell("Packed "+filepath.Base(path), "Before you share it:", notes)
		}
	})
}
