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
)

// errInterrupted ends a command that was told to stop.
var errInterrupted = errors.New("interrupted")

// watcher follows what a command reads.
type watcher struct {
	changes     chan struct{} // holds one while a change has yet to be acted on
	libraries   graph.Libraries
	stopLibrary func() // nil until the libraries are watched
	stopMedia   func() // nil until a document's files are watched
}

// watched is one run of a command. Its context ends when its result is out of date.
type watched func(current context.Context, w *watcher) error

// watch calls run, and again after each change to the files at paths, to an effect or to what run gave
// followMedia, until the program is stopped. A fault is reported and the watch goes on.
func (c *invocation) watch(paths []string, run watched) error {
	w := watcher{changes: make(chan struct{}, 1)}
	stopFiles, err := library.WatchFiles(paths, w.changed)
	if err != nil {
		return err
	}
	defer stopFiles()
	defer w.unfollow()
	defer w.unfollowMedia()
	for {
		if err := w.follow(c.librariesOf(paths)); err != nil {
			return err
		}
		if err := w.round(c, run); err != nil {
			return err
		}
		c.say("\n%s changed", time.Now().Format(time.TimeOnly))
	}
}

// round calls run and returns at the next change.
func (w *watcher) round(c *invocation, run watched) error {
	current, outdate := context.WithCancel(context.Background())
	defer outdate()
	go func() {
		select {
		case <-w.changes:
			outdate()
		case <-current.Done():
		}
	}()
	switch err := run(current, w); {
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

// follow watches the effects of those libraries, in place of any others.
func (w *watcher) follow(libraries graph.Libraries) error {
	if w.stopLibrary != nil && libraries.Equal(w.libraries) {
		return nil
	}
	w.unfollow()
	lib, err := project.OpenLibrary(libraries)
	if err != nil {
		return err
	}
	w.libraries = libraries
	w.stopLibrary, err = lib.Watch(func(*effects.Catalog) { w.changed() })
	return err
}

func (w *watcher) unfollow() {
	if w.stopLibrary != nil {
		w.stopLibrary()
		w.stopLibrary = nil
	}
}

// followMedia watches the files and sequences that a job reads, in place of any others. It is called before
// they are read, so that no change is missed.
func (w *watcher) followMedia(job export.Job) (err error) {
	w.unfollowMedia()
	var files []string
	for _, ref := range job.Doc.Files() {
		files = append(files, ref.Path)
	}
	if job.Audio != "" {
		files = append(files, job.Audio)
	}
	if len(files) > 0 {
		w.stopMedia, err = library.WatchFiles(files, w.changed)
	}
	return err
}

func (w *watcher) unfollowMedia() {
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
				named = append(named, project.Present(doc.Libraries)...)
			}
		}
	}
	return append(named, chosen...)
}
