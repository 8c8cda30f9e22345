package editor

import (
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
	"github.com/weft/weft/ui/dialog"
)

// libraries is where the catalog comes from.
type libraries struct {
	current *library.Library
	dirs    graph.Libraries // that are open, or being opened
	verdict
	halt

	misfits  diag.List // what the document holds that the catalog has no place for
	doubtful bool      // there have been misfits, so an edit or an undo may change them
}

// verdict is what loading has found.
type verdict struct {
	faults   diag.List // why some effects cannot be loaded
	findings diag.List // warnings and printed lines too
}

// judge reads the files at fault, to quote them.
func judge(lib *library.Library, cat *effects.Catalog) verdict {
	v := verdict{findings: lib.Findings()}
	for _, id := range cat.Faulty() {
		v.faults.Add(cat.Faults(id)...)
	}
	v.faults.QuoteFiles()
	return v
}

// useLibrary takes its effects from lib, and follows their files.
func (e *editor) useLibrary(lib *library.Library, dirs graph.Libraries) {
	e.effects.unwatch()
	e.effects = libraries{current: lib, dirs: dirs}
	stop := e.effects.renew()
	e.useCatalog(lib.Catalog(), judge(lib, lib.Catalog()))
	e.tasks.running.Go(func() {
		end, err := lib.Watch(func(cat *effects.Catalog) {
			found := judge(lib, cat)
			e.tasks.post(func() {
				if e.effects.current == lib {
					e.useCatalog(cat, found)
				}
			})
		})
		if err != nil {
			e.tasks.post(func() { e.fail("Changes to effects will not show", err) })
			return
		}
		<-stop
		end()
	})
}

func (e *editor) useCatalog(cat *effects.Catalog, found verdict) {
	e.Catalog, e.effects.verdict = cat, found
	e.canvas.Cancel()
	var next *graph.Document
	next, e.effects.misfits = store.Reconcile(e.Doc, cat)
	e.effects.doubtful = len(e.effects.misfits) > 0
	e.edit(renaming{next})
	e.greetEffects()
}

// renaming moves values to the names that their parameters now have.
type renaming struct{ done *graph.Document }

func (renaming) Label() string { return "Follow renamed parameters" }

func (r renaming) Apply(*graph.Document) (*graph.Document, error) { return r.done, nil }

// followLibraries checks the document against its effects, and opens its libraries if an edit or an
// undo has changed which they are.
func (e *editor) followLibraries() {
	if e.effects.doubtful {
		_, e.effects.misfits = store.Reconcile(e.Doc, e.Catalog)
	}
	dirs := e.Doc.Libraries
	if dirs.Equal(e.effects.dirs) {
		return
	}
	e.effects.dirs, e.file.busy = dirs, "Loading effects…"
	e.tasks.start(func() func() {
		lib, err := openLibrary(dirs)
		return func() {
			switch e.file.busy = ""; {
			case err != nil:
				e.fail("Cannot load the effects", err)
			case dirs.Equal(e.effects.dirs):
				e.useLibrary(lib, dirs)
				e.toast.tell(diag.Count(len(e.Catalog.All()), "effect") + " to choose from")
			}
		}
	})
}

// openLibrary opens those of dirs that are there.
func openLibrary(dirs graph.Libraries) (*library.Library, error) {
	return project.OpenLibrary(project.Present(dirs))
}

func (e *editor) askLibrary() { e.pickLibrary(func(dir string) { e.edit(graph.AddLibrary{Dir: dir}) }) }

func (e *editor) pickLibrary(then func(dir string)) {
	e.askFile(&dialog.File{Title: "Add a folder or a zip of effects", Verb: "Add", Purpose: dialog.PickFolder, Extensions: []string{".zip"}, Then: then})
}
