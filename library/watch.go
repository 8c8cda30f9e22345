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
	// settle gathers the several events of one save.
	settle = 5 * time.Millisecond
	// grace is how long a file may be missing or empty before that is believed: editors pass through
	// both states as they save.
	grace = 250 * time.Millisecond
)

// Watch keeps the library up to date with its files, those changed since Open included, and calls
// changed with each new catalog from a goroutine of its own. Effects that did not change keep their
// *Definition. One whose definition breaks keeps its last good version, beside its Faults.
//
// stop ends the watch and waits for a call of changed that is under way, so changed must not call it.
func (l *Library) Watch(changed func(*effects.Catalog)) (stop func(), err error) {
	events, err := fsnotify.NewBufferedWatcher(256)
	if err != nil {
		return nil, fmt.Errorf("watch effects: %w", err)
	}
	w := &watcher{library: l, events: events, watched: map[string]bool{}}
	before := l.current.Load()
	for _, root := range w.roots() {
		_ = events.Add(filepath.Dir(root)) // sees the library itself replaced, where that is allowed
	}
	w.reload(w.roots())
	if w.started = true; w.failure != nil {
		_ = events.Close() // the failure to report is the first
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

// WatchFiles calls changed, from a goroutine of its own, after each save of one of some files. They need
// not exist, but their folders must. A numbered pattern stands for every file of its sequence.
// stop is as for Watch.
func WatchFiles(files []string, changed func()) (stop func(), err error) {
	events, err := fsnotify.NewBufferedWatcher(256)
	if err != nil {
		return nil, fmt.Errorf("watch files: %w", err)
	}
	w := &watcher{events: events, watched: map[string]bool{}}
	wanted, sequences := map[string]bool{}, map[string][]numbered.Pattern{} // the second by folder
	for _, file := range files {
		file, _ = filepath.Abs(file) // with no working folder, there is nothing to watch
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
		_ = events.Close() // the failure to report is the first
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
func (w *watcher) start(roots []string, settled func(files []string)) (stop func()) {
	var group sync.WaitGroup
	group.Go(func() { w.run(roots, settled) })
	return func() {
		_ = w.events.Close() // there is nothing left to lose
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

// run gathers events and hands on the files that they concern, which may be none, until the watcher is
// closed. If events are lost it hands on the roots.
func (w *watcher) run(roots []string, settled func(files []string)) {
	touched := map[string]bool{}
	doubted := map[string]time.Time{} // missing or empty files, and when to believe it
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
				timer.Reset(settle)
			}
			touched[event.Name] = true
		case _, open := <-w.events.Errors: // events were lost
			if !open {
				return
			}
			for _, root := range roots {
				w.forget(root)
				touched[root] = true
			}
			timer.Reset(settle)
		case <-timer.C:
			settled(believed(touched, doubted))
			clear(touched)
			if len(doubted) > 0 {
				timer.Reset(grace / 5)
			}
		}
	}
}

// believed returns the files to act on now, and moves to doubted those that are missing or empty.
func believed(touched map[string]bool, doubted map[string]time.Time) []string {
	var files []string
	for file := range touched {
		if info, err := os.Lstat(file); err != nil || info.Mode().IsRegular() && info.Size() == 0 {
			doubted[file] = time.Now().Add(grace)
		} else {
			delete(doubted, file)
			files = append(files, file)
		}
	}
	for file, deadline := range doubted {
		if time.Now().After(deadline) {
			delete(doubted, file)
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
	_ = w.events.Remove(dir) // on Windows, the watch of a folder that has moved can be dropped only by its new name
	err := w.events.Add(dir)
	switch {
	case err == nil:
		w.watched[dir] = true
	case w.failure == nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, fsnotify.ErrClosed):
		w.failure = fmt.Errorf("watch %s: %w", dir, err)
	}
}

// forget drops the watches on a folder that has gone. They follow a folder that moves, and would go
// on reporting under its old name.
func (w *watcher) forget(gone string) {
	if !w.watched[gone] {
		return
	}
	for dir := range w.watched {
		if within(filepath.ToSlash(dir), filepath.ToSlash(gone)) {
			_ = w.events.Remove(dir) // the system has dropped it already if the folder was deleted
			delete(w.watched, dir)
		}
	}
}
