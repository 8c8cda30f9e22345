package cli

import (
	"context"
	"errors"
	"time"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/library"
	"github.com/weft/weft/runtime/export"
	"github.com/weft/weft/runtime/media"
)

// watcher watches the files that a command reads.
type watcher struct {
	changes     chan struct{} // It holds a value from a change until that change is acted on.
	libraries   graph.Libraries
	stopLibrary func() // nil until the libraries are watched
	stopMedia   func() // nil until a document's files are watched
}

// watchedRun is one run of a command. Its context is cancelled when a file changes, which makes its result out of date.
type watchedRun func(current context.Context, w *watcher) error

// watch calls run, and calls it again after each change, until the program is stopped. It watches the files at paths,
// the effects, and the files that run passes to watchMedia. If run fails, the fault is reported and the watch goes on.
func (c *invocation) watch(paths []string, run watchedRun) error {
	w := watcher{changes: make(chan struct{}, 1)}
	stopFiles, err := library.WatchFiles(paths, w.changed)
	if err != nil {
		return err
	}
	defer stopFiles()
	defer w.unwatchLibraries()
	defer w.unwatchMedia()
	for {
		if err := w.watchLibraries(c.librariesOf(paths)); err != nil {
			return err
		}
		if err := w.runUntilChange(c, run); err != nil {
			return err
		}
		c.say("\n%s changed", time.Now().Format(time.TimeOnly))
	}
}

// runUntilChange calls run once, and returns at the next change.
func (w *watcher) runUntilChange(c *invocation, run watchedRun) error {
	current, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		select {
		case <-w.changes:
			cancel()
		case <-current.Done():
		}
	}()
	err := run(current, w)
	switch {
	case current.Err() != nil:
		return nil
	case errors.Is(err, errInterrupted) || errors.As(err, new(usageError)):
		return err
	case err != nil:
		c.fail(err)
	}
	c.say("watching for changes; Ctrl+C stops")
	<-current.Done()
	return nil
}

func (w *watcher) changed() {
	select {
	case w.changes <- struct{}{}:
	default:
	}
}

// watchLibraries watches the effects of those libraries, in place of any others.
func (w *watcher) watchLibraries(libraries graph.Libraries) error {
	if w.stopLibrary != nil && libraries.Equal(w.libraries) {
		return nil
	}
	w.unwatchLibraries()
	lib, err := project.OpenLibrary(libraries)
	if err != nil {
		return err
	}
	w.libraries = libraries
	w.stopLibrary, err = lib.Watch(func(*effects.Catalog) { w.changed() })
	return err
}

func (w *watcher) unwatchLibraries() {
	if w.stopLibrary != nil {
		w.stopLibrary()
		w.stopLibrary = nil
	}
}

// watchMedia watches the files and sequences that a job reads, in place of any others. It is called before
// they are read, so that no change is missed.
func (w *watcher) watchMedia(job export.Job) (err error) {
	w.unwatchMedia()
	var files []string
	for _, ref := range job.Doc.Files() {
		files = append(files, ref.Path)
		files = append(files, media.Companions(ref.Path)...)
	}
	if job.Audio != "" {
		files = append(files, job.Audio)
	}
	if len(files) > 0 {
		w.stopMedia, err = library.WatchFiles(files, w.changed)
	}
	return err
}

func (w *watcher) unwatchMedia() {
	if w.stopMedia != nil {
		w.stopMedia()
		w.stopMedia = nil
	}
}

// librariesOf returns the libraries that a command reads when it is given those paths.
func (c *invocation) librariesOf(paths []string) graph.Libraries {
	var named graph.Libraries
	chosen := c.libraries
	for _, path := range paths {
		if dir, ok := effectsAt(path); ok && exists(dir) {
			chosen = including(chosen, dir)
		} else if project.Ext(path) == project.ProjectExt {
			if doc, _ := store.Load(path); doc != nil { // The command reports any fault.
				named = append(named, project.ExistingLibraries(doc.Libraries)...)
			}
		}
	}
	return append(named, chosen...)
}
