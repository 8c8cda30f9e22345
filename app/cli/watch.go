package cli

import (
	stdcontext "context"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/library"
)

// errInterrupted ends a command that was told to stop.
var errInterrupted = errors.New("interrupted")

// watcher follows what a command reads.
type watcher struct {
	changes     chan struct{} // holds one while a change has yet to be acted on
	libraries   []string
	stopLibrary func() // nil until the libraries are watched
}

// watch calls run, and again after each change to the files at paths or to an effect, until the program
// is stopped. A fault is reported and the watch goes on. run's context ends when its result is out of date.
func (c *context) watch(paths []string, run func(current stdcontext.Context) error) error {
	w := watcher{changes: make(chan struct{}, 1)}
	stopFiles, err := library.WatchFiles(paths, w.changed)
	if err != nil {
		return err
	}
	defer stopFiles()
	defer w.unfollow()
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
func (w *watcher) round(c *context, run func(stdcontext.Context) error) error {
	current, outdate := stdcontext.WithCancel(stdcontext.Background())
	defer outdate()
	go func() {
		select {
		case <-w.changes:
			outdate()
		case <-current.Done():
		}
	}()
	switch err := run(current); {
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
func (w *watcher) follow(libraries []string) error {
	if w.stopLibrary != nil && slices.Equal(libraries, w.libraries) {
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

// librariesOf returns the libraries that a command reads when it is given those paths.
func (c *context) librariesOf(paths []string) []string {
	var named []string
	for _, path := range paths {
		if dir, ok := effectsAt(path); ok {
			named = append(named, dir)
		} else if project.Ext(path) == project.ProjectExt {
			if doc, _ := store.Load(path); doc != nil { // the command reports any fault
				named = append(named, doc.Libraries...)
			}
		}
	}
	libraries := c.libraries
	for _, dir := range named {
		if _, err := os.Stat(dir); err == nil {
			libraries = including(libraries, dir)
		}
	}
	return libraries
}
