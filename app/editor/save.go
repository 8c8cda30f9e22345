package editor

import (
	"io"
	"path/filepath"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/ui/dialog"
)

// save writes the project, asking for a name if it has no project file, and calls then if that worked.
func (e *editor) save(then func()) {
	write := func() { e.write(e.file.path, then) }
	switch {
	case project.Ext(e.file.path) != project.ProjectExt:
		e.askSave(then)
	case e.file.change == modified:
		e.ask(&dialog.Prompt{Title: "Replace " + e.file.name() + "?", Text: "Another program has changed it since it was opened. Saving loses those changes.",
			Answers: []dialog.Answer{{Label: "Cancel"}, {Label: "Save as…", Then: func() { e.askSave(then) }}, {Label: "Replace", Then: write}}})
	default:
		write()
	}
}

func (e *editor) askSave(then func()) {
	e.askFile(&dialog.File{Title: "Save the project", Verb: "Save", Purpose: dialog.SaveFile, Extensions: []string{project.ProjectExt},
		Name: e.file.nameAs(project.ProjectExt), Then: func(path string) { e.write(path, then) }})
}

// write saves in the background, one save at a time so that an older never lands on a newer.
func (e *editor) write(path string, then func()) {
	e.keepKnobs()
	f, doc, history := &e.file, e.Doc, e.history
	if f.saving {
		f.next = func() { e.write(path, then) }
		return
	}
	f.saving, f.busy = true, "Saving…"
	f.unwatch()
	e.tasks.start(func() func() {
		err := store.Save(path, doc)
		return func() {
			next := f.next
			f.saving, f.busy, f.next = false, "", nil
			switch {
			case err != nil:
				e.fail("Cannot save "+filepath.Base(path), remediable{err, dialog.Answer{Label: "Save as…", Then: func() { e.askSave(then) }}})
				e.watchFile()
			case e.history == history: // or else another project has been opened meanwhile
				e.settle(path, doc)
				e.toast.tell("Saved " + f.name())
				then()
			}
			if next != nil && e.history == history {
				next()
			}
		}
	})
}

func (e *editor) askExport() {
	e.askFile(&dialog.File{Title: "Export as DSL", Verb: "Export", Purpose: dialog.SaveFile, Extensions: []string{project.ProgramExt},
		Name: e.file.nameAs(project.ProgramExt), Then: e.export})
}

func (e *editor) export(path string) {
	doc, cat, name := e.Doc, e.Catalog, filepath.Base(path)
	if path == e.file.path {
		e.file.unwatch()
	}
	e.tasks.start(func() func() {
		text, notes := dsl.ExportTo(path, doc, cat)
		err := notes.Err()
		if err == nil {
			err = atomicfile.Write(path, func(w io.Writer) error {
				_, err := io.WriteString(w, text)
				return err
			})
		}
		return func() {
			if path == e.file.path {
				e.watchFile()
			}
			if err != nil {
				e.fail("Cannot export "+name, err)
				return
			}
			if len(notes) == 0 {
				e.toast.tell("Exported " + name)
			}
			e.tell("Exported "+name, "Before you run it in another host:", notes)
		}
	})
}
