package editor

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/weft/weft/app/editor/dialogs"
	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/isf"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/dialog"
	"github.com/weft/weft/ui/problems"
)

// fileActions shows the dialogs of the File menu, and passes the answers to the session.
type fileActions struct {
	state   *ui.State
	session *session.Session
	dialogs *dialogs.Queue
}

func (a *fileActions) askOpen() {
	a.dialogs.ChooseFile(&dialog.File{
		Title:      "Open",
		Verb:       "Open",
		Extensions: project.Extensions(),
		Then:       a.session.Open,
	})
}

// openFailed reports a file that did not open. If the file names effects that are lacking, it offers to add a library.
func (a *fileActions) openFailed(name string, err error, retry func(library string)) {
	var remedies []prompt.Answer
	if faults, ok := errors.AsType[diag.List](err); ok && slices.ContainsFunc(faults, problems.NeedsLibrary) {
		remedies = append(remedies, prompt.Answer{Label: "Add a library…", Then: func() { a.chooseLibrary(retry) }})
	}
	a.dialogs.Ask(prompt.Failure("Cannot open "+name, err, remedies...))
}

func (a *fileActions) recentCommands() []command {
	paths := a.session.Recent.Paths()
	if len(paths) == 0 {
		return nil
	}
	commands := []command{{name: "Recent", divided: true}}
	for _, path := range paths {
		commands = append(commands, command{
			name:   filepath.Base(path),
			detail: filepath.Base(filepath.Dir(path)),
			run:    func() { a.session.Open(path) },
		})
	}
	return commands
}

func (a *fileActions) chooseSavePath(suggestedName string, then func(path string)) {
	a.dialogs.ChooseFile(&dialog.File{
		Title:      "Save the project",
		Verb:       "Save",
		Purpose:    dialog.SaveFile,
		Extensions: []string{project.ProjectExt},
		Name:       suggestedName,
		Then:       then,
	})
}

func (a *fileActions) askExportProgram() {
	a.askExport("Export as DSL", project.ProgramExt, a.session.ExportProgram)
}

func (a *fileActions) askExportISF() { a.askExport("Export as ISF", isf.Ext, a.session.ExportISF) }

func (a *fileActions) askExport(title, ext string, export func(path string)) {
	a.dialogs.ChooseFile(&dialog.File{
		Title:      title,
		Verb:       "Export",
		Purpose:    dialog.SaveFile,
		Extensions: []string{ext},
		Name:       a.session.File.NameWith(ext),
		Then:       export,
	})
}

func (a *fileActions) askPack() {
	a.dialogs.ChooseFile(&dialog.File{
		Title:   "Pack the program and its effects for Noisemaker, into a new folder",
		Verb:    "Pack",
		Purpose: dialog.SaveFolder,
		Name:    a.session.File.NameWith(" packed"),
		Then:    a.session.Pack,
	})
}

func (a *fileActions) askCollect() {
	a.dialogs.ChooseFile(&dialog.File{
		Title:   "Collect the project and its files into a new folder",
		Verb:    "Collect",
		Purpose: dialog.SaveFolder,
		Name:    a.session.File.NameWith(" collected"),
		Then:    a.session.Collect,
	})
}

func (a *fileActions) askAddLibrary() {
	a.chooseLibrary(func(dir string) { a.session.Edit(graph.AddLibrary{Dir: dir}) })
}

func (a *fileActions) chooseLibrary(then func(dir string)) {
	a.dialogs.ChooseFile(&dialog.File{
		Title:      "Add a folder or a zip of effects",
		Verb:       "Add",
		Purpose:    dialog.PickFolder,
		Extensions: []string{".zip"},
		Then:       then,
	})
}
