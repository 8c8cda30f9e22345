package editor

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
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
	var dirs graph.Libraries
	if project.Ext(path) != project.ProjectExt {
		dirs = e.Doc.Libraries
	}
	e.openWith(path, dirs)
}

// openWith reads a file with some libraries. If it names effects that those lack, it asks for another.
func (e *editor) openWith(path string, dirs graph.Libraries) {
	retry := func() {
		e.pickLibrary(func(dir string) { e.openWith(path, dirs.With(graph.Library{Dir: dir})) })
	}
	e.load(filepath.Base(path), func() (*project.Project, error) {
		p, err := project.Open(path, project.Present(dirs))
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
