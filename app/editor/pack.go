package editor

import (
	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/ui/dialog"
)

func (a *fileActions) askPack() {
	a.dialogs.ChooseFile(&dialog.File{
		Title:   "Pack the program and its effects for Noisemaker, into a new folder",
		Verb:    "Pack",
		Purpose: dialog.SaveFolder,
		Name:    a.session.File.NameWith(" packed"),
		Then:    func(dir string) { session.Pack(a.session, dir) },
	})
}
