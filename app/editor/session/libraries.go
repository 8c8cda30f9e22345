package session

import (
	"context"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
)

// Libraries supplies the catalog of effects. It follows the folders that the document names, and the files in them.
type Libraries struct {
	tasks   *task.Queue
	user    prompt.User
	changed func() // called when there is a new catalog

	current *library.Library
	dirs    graph.Libraries // those that are open, or are being opened
	loading int             // how many loads are under way
	loaded  loadedCatalog
	watcher task.Watcher

	mismatches    diag.List
	hadMismatches bool // If so, an edit or an undo may change them.
}

// loadedCatalog is a catalog and what was found while loading it.
type loadedCatalog struct {
	catalog          *effects.Catalog
	faults, findings diag.List
}

// describeCatalog reads the files that are at fault, in order to quote them.
func describeCatalog(lib *library.Library, catalog *effects.Catalog) loadedCatalog {
	loaded := loadedCatalog{catalog: catalog, findings: lib.Findings()}
	for _, id := range catalog.Faulty() {
		loaded.faults.Add(catalog.Faults(id)...)
	}
	loaded.faults.QuoteFiles()
	return loaded
}

// Current returns the library that the catalog comes from.
func (l *Libraries) Current() *library.Library { return l.current }

// Catalog returns the effects as they were last loaded.
func (l *Libraries) Catalog() *effects.Catalog { return l.loaded.catalog }

// Faults returns why some effects cannot be loaded.
func (l *Libraries) Faults() diag.List { return l.loaded.faults }

// Findings returns all that loading found, including warnings and the lines that definitions printed.
func (l *Libraries) Findings() diag.List { return l.loaded.findings }

// Mismatches returns what the document holds and the catalog has no place for.
func (l *Libraries) Mismatches() diag.List { return l.mismatches }

// use takes the catalog from lib, and from now on reports each change to lib's files.
func (l *Libraries) use(lib *library.Library, dirs graph.Libraries) {
	l.dirs = dirs
	if lib == l.current {
		return
	}
	l.current = lib
	l.loaded = describeCatalog(lib, lib.Catalog())
	l.watcher.Start(l.tasks, func(ctx context.Context, post func(func())) {
		stop, err := lib.Watch(func(catalog *effects.Catalog) {
			loaded := describeCatalog(lib, catalog)
			post(func() {
				l.loaded = loaded
				l.changed()
			})
		})
		if err != nil {
			post(func() { l.user.Ask(prompt.Failure("Changes to effects will not show", err)) })
			return
		}
		<-ctx.Done()
		stop()
	})
}

// reconcile compares doc with the catalog. It returns doc with its values under their parameters' present names.
func (l *Libraries) reconcile(doc *graph.Document) *graph.Document {
	doc, l.mismatches = store.Reconcile(doc, l.Catalog())
	l.hadMismatches = len(l.mismatches) > 0
	return doc
}

// follow takes in an edited document, and loads its libraries if they are not the ones that are open.
func (l *Libraries) follow(doc *graph.Document) {
	if l.hadMismatches {
		_, l.mismatches = store.Reconcile(doc, l.Catalog())
	}
	dirs := doc.Libraries
	if dirs.Equal(l.dirs) {
		return
	}
	l.dirs = dirs
	l.loading++
	l.tasks.Start(func() func() {
		lib, err := openLibrary(dirs)
		return func() {
			l.loading--
			switch {
			case err != nil:
				l.user.Ask(prompt.Failure("Cannot load the effects", err))
			case dirs.Equal(l.dirs):
				l.use(lib, dirs)
				l.changed()
				l.user.Inform(diag.Count(len(l.Catalog().All()), "effect") + " to choose from")
			}
		}
	})
}

// openLibrary opens those of dirs that exist.
func openLibrary(dirs graph.Libraries) (*library.Library, error) {
	return project.OpenLibrary(project.ExistingLibraries(dirs))
}
