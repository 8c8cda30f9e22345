package library

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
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
	for _, s := range l.sources {
		if s.root != "" {
			_ = events.Add(filepath.Dir(s.root)) // sees the library itself replaced, where that is allowed
			s.search(".", w.add)
		}
	}
	if w.failure != nil {
		_ = events.Close() // the failure to report is the first
		return nil, w.failure
	}
	var group sync.WaitGroup
	group.Go(func() {
		w.run(func() {
			if now := l.current.Load(); now != before {
				before = now
				changed(now.catalog)
			}
		})
	})
	return func() {
		_ = events.Close() // there is nothing left to lose
		group.Wait()
	}, nil
}

type watcher struct {
	library *Library
	events  *fsnotify.Watcher

	mu      sync.Mutex // folders are added from several goroutines
	watched map[string]bool
	failure error // the first folder that exists but could not be watched
}

// run gathers events and reloads, until the watcher is closed.
func (w *watcher) run(reloaded func()) {
	touched := map[string]bool{}
	doubted := map[string]time.Time{} // missing or empty files, and when to believe it
	everything := func() {
		for _, s := range w.library.sources {
			touched[s.root] = true
		}
	}
	everything()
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
			everything()
			timer.Reset(settle)
		case <-timer.C:
			w.reload(believed(touched, doubted))
			reloaded()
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

// reload brings up to date whatever depends on the files, and publishes the result if it differs.
func (w *watcher) reload(files []string) {
	l := w.library
	l.mu.Lock()
	defer l.mu.Unlock()
	var affected []*unit
	differs := false
	for _, s := range l.sources {
		places := s.places(files)
		if len(places) == 0 {
			continue
		}
		units, notes := slices.Clone(s.units), fmt.Sprint(s.notes)
		affected = append(affected, w.affected(s, places)...)
		differs = differs || !slices.Equal(units, s.units) || notes != fmt.Sprint(s.notes)
	}

	before := make([]effects.Loaded, len(affected))
	for i, u := range affected {
		before[i] = u.loaded
	}
	stale := refreshAll(affected)
	if err := l.evaluate(stale); err != nil {
		for _, u := range stale {
			u.accept(effects.Loaded{Diagnostics: diag.List{diag.Errorf(u.span(), "not-loaded", "%v", err)}})
		}
	}
	for i, u := range affected {
		differs = differs || u.loaded.Definition != before[i].Definition || !slices.Equal(u.loaded.Diagnostics, before[i].Diagnostics)
	}
	for _, s := range l.sources {
		w.follow(s)
	}
	if differs {
		l.publish()
	}
}

// places returns those of the files that are in the source, as paths within it.
func (s *source) places(files []string) map[string]bool {
	places := map[string]bool{}
	for _, file := range files {
		if rel, err := filepath.Rel(s.root, file); s.root != "" && err == nil && filepath.IsLocal(rel) {
			places[filepath.ToSlash(rel)] = true
		}
	}
	return places
}

// affected searches the source where effects may have come or gone, and returns the units that are
// new or depend on one of the places.
func (w *watcher) affected(s *source, places map[string]bool) []*unit {
	search, folders := map[string]bool{}, map[string]bool{}
	for place := range places {
		folders[path.Dir(place)] = true
		if base := path.Base(place); base == effects.DefinitionFile || base == effects.PortableFile {
			search[path.Dir(place)] = true
		} else if info, err := os.Lstat(s.onDisk(place)); err != nil || !info.Mode().IsRegular() || isZip(place) || place == "." {
			search[place] = true
		}
	}
	for place := range search {
		hidden := place != "." && slices.ContainsFunc(strings.Split(place, "/"), isSkipped)
		if !hidden && (place == "." || !covers(search, path.Dir(place))) {
			s.rescan(place, w.add)
		}
	}
	return slices.DeleteFunc(slices.Clone(s.units), func(u *unit) bool {
		return u.needs != nil && !slices.ContainsFunc(u.needs, func(need string) bool {
			dir, isList := strings.CutSuffix(need, "/")
			return covers(places, dir) || isList && folders[dir]
		})
	})
}

// covers reports whether the set holds the place or a folder above it.
func covers(set map[string]bool, place string) bool {
	for !set[place] {
		slash := strings.LastIndexByte(place, '/')
		if slash < 0 {
			return set["."]
		}
		place = place[:slash]
	}
	return true
}

// follow works out what each newly loaded unit depends on, and watches the folders of those files
// that a search does not enter.
func (w *watcher) follow(s *source) {
	for _, u := range s.units {
		if u.needs != nil || s.root == "" {
			continue
		}
		u.needs = []string{u.place}
		if u.job.Zipped {
			continue
		}
		if !u.loaded.Settled { // its inputs may be unknown
			u.needs = append(u.needs, u.job.Dir()+"/")
		}
		for _, input := range u.loaded.Inputs {
			u.needs = append(u.needs, input.Path)
			target, err := filepath.EvalSymlinks(s.onDisk(input.Path))
			if err != nil {
				continue
			}
			for place := range s.places([]string{target}) {
				w.add(s.onDisk(path.Dir(place)))
				if place != input.Path {
					u.needs = append(u.needs, place)
				}
			}
		}
	}
}
