package editor

import (
	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/runtime/isf"
	"github.com/weft/weft/ui/dialog"
)

func (a *fileActions) askExportISF() {
	a.dialogs.ChooseFile(&dialog.File{
		Title:      "Export as ISF",
		Verb:       "Export",
		Purpose:    dialog.SaveFile,
		Extensions: []string{isf.Ext},
		Name:       a.session.File.NameWith(isf.Ext),
		Then:       func(path string) { session.ExportISF(a.session, path) },
	})
}
