package library

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/numbered"
)

const (
	// debounceDelay is how long the watcher waits to collect the several events of one save.
	debounceDelay = 5 * time.Millisecond
	// gracePeriod is how long a file may be missing or empty before the watcher acts on that. Text editors leave a
	// file in both states for a moment while they save it.
	gracePeriod = 250 * time.Millisecond
)

// Watch keeps the library up to date with its files, including those that have changed since Open. It calls changed
// with each new catalog, from a goroutine of its own. An effect that did not change keeps its *Definition. An effect
// whose definition breaks keeps its last good version, and the catalog's Faults says what is wrong.
//
// stop ends the watch and waits for any running call of changed to return, so changed must not call stop.
func (l *Library) Watch(changed func(*effects.Catalog)) (stop func(), err error) {
	events, err := fsnotify.NewBufferedWatcher(256)
	if err != nil {
		return nil, fmt.Errorf("watch effects: %w", err)
	}
	w := &watcher{library: l, events: events, watched: map[string]bool{}}
	before := l.current.Load()
	for _, root := range w.roots() {
		// Watching the parent folder shows when the library itself is replaced. That folder may be unreadable.
		_ = events.Add(filepath.Dir(root))
	}
	w.reload(w.roots())
	w.started = true
	if w.failure != nil {
		_ = events.Close() // w.failure is the more useful error.
		return nil, w.failure
	}
	return w.start(w.roots(), func(files []string) {
		w.reload(files)
		if now := l.current.Load(); now != before {
			before = now
			changed(now.catalog)
		}
	}), nil
}

// WatchFiles calls changed, from a goroutine of its own, each time that one of the files is saved. The files need
// not exist, but their folders must. A numbered pattern stands for every file of its sequence.
// stop works as it does for Watch.
func WatchFiles(files []string, changed func()) (stop func(), err error) {
	events, err := fsnotify.NewBufferedWatcher(256)
	if err != nil {
		return nil, fmt.Errorf("watch files: %w", err)
	}
	w := &watcher{events: events, watched: map[string]bool{}}
	wanted := map[string]bool{}
	sequences := map[string][]numbered.Pattern{} // by folder
	for _, file := range files {
		file, _ = filepath.Abs(file) // This fails only without a working folder, when there is nothing to watch.
		if dir, err := filepath.EvalSymlinks(filepath.Dir(file)); err == nil {
			wanted[filepath.Join(dir, filepath.Base(file))] = true
			if pattern, ok := numbered.Source(file); ok {
				sequences[dir] = append(sequences[dir], pattern)
			}
		}
		if target, err := filepath.EvalSymlinks(file); err == nil {
			wanted[target] = true
		}
	}
	for file := range wanted {
		w.add(filepath.Dir(file))
	}
	if w.failure != nil {
		_ = events.Close() // w.failure is the more useful error.
		return nil, w.failure
	}
	isWanted := func(file string) bool {
		inSequence := func(pattern numbered.Pattern) bool {
			_, ok := pattern.Number(filepath.Base(file))
			return ok
		}
		return wanted[file] || slices.ContainsFunc(sequences[filepath.Dir(file)], inSequence)
	}
	return w.start(slices.Collect(maps.Keys(wanted)), func(touched []string) {
		if slices.ContainsFunc(touched, isWanted) {
			changed()
		}
	}), nil
}

// start calls run on a goroutine, and returns the function that ends it.
func (w *watcher) start(roots []string, handle func(files []string)) (stop func()) {
	var group sync.WaitGroup
	group.Go(func() { w.run(roots, handle) })
	return func() {
		_ = w.events.Close() // The watch is over, so an error here changes nothing.
		group.Wait()
	}
}

type watcher struct {
	library *Library // nil for WatchFiles
	events  *fsnotify.Watcher
	started bool

	mu      sync.Mutex // folders are added from several goroutines
	watched map[string]bool
	failure error // the first folder that exists but could not be watched
}

func (w *watcher) roots() []string {
	var roots []string
	for _, s := range w.library.sources {
		if s.root != "" {
			roots = append(roots, s.root)
		}
	}
	return roots
}

// run collects events until the watcher is closed, and calls handle with the files that they concern. That list may
// be empty. If events are lost, run passes the roots.
func (w *watcher) run(roots []string, handle func(files []string)) {
	touched := map[string]bool{}
	deferred := map[string]time.Time{} // missing or empty files, and when their grace period ends
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if event.Has(fsnotify.Rename | fsnotify.Remove) {
				w.forget(event.Name)
			}
			if len(touched) == 0 {
				timer.Reset(debounceDelay)
			}
			touched[event.Name] = true
		case _, open := <-w.events.Errors: // An error means that events were lost.
			if !open {
				return
			}
			for _, root := range roots {
				w.forget(root)
				touched[root] = true
			}
			timer.Reset(debounceDelay)
		case <-timer.C:
			handle(dueFiles(touched, deferred))
			clear(touched)
			if len(deferred) > 0 {
				timer.Reset(gracePeriod / 5)
			}
		}
	}
}

// dueFiles returns the files to act on now. It moves missing or empty files to deferred, where they wait for the
// gracePeriod.
func dueFiles(touched map[string]bool, deferred map[string]time.Time) []string {
	var files []string
	for file := range touched {
		if info, err := os.Lstat(file); err != nil || info.Mode().IsRegular() && info.Size() == 0 {
			deferred[file] = time.Now().Add(gracePeriod)
		} else {
			delete(deferred, file)
			files = append(files, file)
		}
	}
	for file, deadline := range deferred {
		if time.Now().After(deadline) {
			delete(deferred, file)
			files = append(files, file)
		}
	}
	return files
}

func (w *watcher) add(dir string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.watched[dir] {
		return
	}
	// On Windows, the watch of a folder that has moved can be removed only under its new name.
	_ = w.events.Remove(dir)
	err := w.events.Add(dir)
	switch {
	case err == nil:
		w.watched[dir] = true
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission), errors.Is(err, fsnotify.ErrClosed):
	case w.failure == nil:
		w.failure = fmt.Errorf("watch %s: %w", dir, err)
	}
}

// forget removes the watches on a folder that has been moved or deleted, and on the folders below it. A watch follows
// a folder that moves, and would go on reporting under the old name.
func (w *watcher) forget(gone string) {
	if !w.watched[gone] {
		return
	}
	for dir := range w.watched {
		if within(filepath.ToSlash(dir), filepath.ToSlash(gone)) {
			_ = w.events.Remove(dir) // If the folder was deleted, the system has already removed the watch.
			delete(w.watched, dir)
		}
	}
}
