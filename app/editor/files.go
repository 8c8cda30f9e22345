package editor

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui/dialog"
	"github.com/weft/weft/ui/problems"
)

// file is how the document stands to the disk.
type file struct {
	path     string          // absolute; "" if there is no file yet
	saved    *graph.Document // what the file holds
	warnings diag.List       // from opening it
	recent   []string
	mediaDir string // where this project's last picture or sound was found
	busy     string // what is being waited for

	saving bool
	next   func() // a save that waits for the one under way
	watch
}

func (e *editor) unsaved() bool { return e.Doc != e.file.saved }

func (f *file) name() string {
	if f.path == "" {
		return "Untitled"
	}
	return filepath.Base(f.path)
}

func (f *file) nameAs(ext string) string {
	return strings.TrimSuffix(f.name(), filepath.Ext(f.path)) + ext
}

// caption names the project, with a dot while it has unsaved work.
func (e *editor) caption() string {
	if e.unsaved() {
		return e.file.name() + " •"
	}
	return e.file.name()
}

// settle records that the file at path holds saved.
func (e *editor) settle(path string, saved *graph.Document) {
	if abs, err := filepath.Abs(path); path != "" && err == nil {
		path = abs
	}
	e.file.path, e.file.saved, e.file.warnings = path, saved, nil
	if err := e.drafts.dropRecovered(); err != nil {
		e.toast.refuse(err)
	}
	e.autosave()
	e.watchFile()
	e.remember(path)
}

// leave runs then once the user has saved their work or given it up.
func (e *editor) leave(then func()) {
	discard := dialog.Answer{Label: "Discard", Then: then}
	switch {
	case e.unsaved():
		text := "If you discard them, they cannot be brought back."
		if e.hasDraft() {
			text += " Text in the DSL pane that has not been applied is not saved."
		}
		e.ask(&dialog.Prompt{Title: "Save the changes to " + e.file.name() + "?", Text: text,
			Answers: []dialog.Answer{{Label: "Cancel"}, discard, {Label: "Save", Then: func() { e.save(func() { e.leave(then) }) }}}})
	case e.hasDraft():
		e.ask(&dialog.Prompt{Title: "Apply the text in the DSL pane?", Text: "If you discard it, it cannot be brought back.",
			Answers: []dialog.Answer{{Label: "Cancel"}, discard, {Label: "Apply", Then: func() {
				if e.applyDraft(); !e.hasDraft() {
					e.leave(then)
				}
			}}}})
	default:
		then()
	}
}

// askQuit answers the window's close button too, and so cancels any dialog that shows.
func (e *editor) askQuit() {
	e.dialogs = nil
	e.keepRender(func() { e.keepCode(func() { e.leave(func() { e.quit = true }) }) })
}

// newProject keeps the libraries, since a new project is likely to want the same effects.
func (e *editor) newProject() {
	doc := graph.New()
	doc.Libraries = e.effects.dirs
	e.adopt(&project.Project{Doc: doc, Library: e.effects.current})
}

func (e *editor) askOpen() {
	e.askFile(&dialog.File{Title: "Open", Verb: "Open", Extensions: []string{project.ProjectExt, project.ProgramExt, project.PictureExt},
		Then: func(path string) { e.leave(func() { e.open(path) }) }})
}

// open reads a file. A program or a picture cannot name its libraries, and so gets those now in use.
func (e *editor) open(path string) {
	var dirs []string
	if project.Ext(path) != project.ProjectExt {
		dirs = e.Doc.Libraries
	}
	e.openWith(path, dirs)
}

// openWith reads a file with some libraries. If it names effects that those lack, it asks for another.
func (e *editor) openWith(path string, dirs []string) {
	retry := func() {
		e.pickLibrary(func(dir string) { e.openWith(path, append(slices.Clip(dirs), dir)) })
	}
	e.load(filepath.Base(path), func() (*project.Project, error) {
		p, err := project.Open(path, present(dirs))
		if faults := (diag.List{}); errors.As(err, &faults) && slices.ContainsFunc(faults, problems.NeedsLibrary) {
			err = remediable{err, dialog.Answer{Label: "Add a library…", Then: retry}}
		}
		return p, err
	}, func() {})
}

// load adopts the project that read returns, and then calls then. Edits made meanwhile are asked about.
func (e *editor) load(name string, read func() (*project.Project, error), then func()) {
	before := e.Doc
	e.file.busy = "Opening " + name + "…"
	e.tasks.start(func() func() {
		p, err := read()
		adopt := func() { e.adopt(p); then() }
		return func() {
			switch e.file.busy = ""; {
			case err != nil:
				e.fail("Cannot open "+name, err)
			case e.Doc != before:
				e.leave(adopt)
			default:
				adopt()
			}
		}
	})
}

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

// askFile opens a file dialog in the project's folder.
func (e *editor) askFile(d *dialog.File) {
	add := func(name, dir string, icon assets.Icon) {
		if dir != "" && !slices.ContainsFunc(d.Places, func(p dialog.Place) bool { return p.Dir == dir }) {
			d.Places = append(d.Places, dialog.Place{Name: cmp.Or(name, filepath.Base(dir)), Dir: dir, Icon: icon})
		}
	}
	home, _ := os.UserHomeDir() // a place that cannot be told is left out
	working, _ := os.Getwd()
	add("Home", home, assets.HomeIcon)
	add("", working, assets.FolderIcon)
	for _, path := range e.file.recent {
		add("", filepath.Dir(path), assets.RecentIcon)
	}
	d.Dir, d.Background = cmp.Or(working, home, "."), e.tasks.start
	if e.file.path != "" {
		d.Dir = filepath.Dir(e.file.path)
	}
	e.ask(d)
}
