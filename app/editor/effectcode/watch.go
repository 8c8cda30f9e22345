package effectcode

import (
	"slices"
	"sync/atomic"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/library"
)

// fileWatcher keeps the files of one effect as they are on disk. Its methods belong to one goroutine.
type fileWatcher struct {
	// changed is called, from another goroutine, whenever files has something new to return.
	changed func()

	current *effectWatch
}

// effectWatch is the watch on one effect's files, which has a goroutine of its own.
type effectWatch struct {
	library *library.Library
	id      effects.ID
	catalog *effects.Catalog
	stale   chan struct{}
	stop    chan struct{}
	files   atomic.Pointer[[]library.File]
}

// files returns the files of an effect, and watches those from now on. The library must be watched too.
// It never waits, so at first it returns none. Call it for each frame.
func (w *fileWatcher) files(lib *library.Library, id effects.ID) []library.File {
	if w.current == nil || w.current.library != lib || w.current.id != id {
		w.close()
		w.current = &effectWatch{library: lib, id: id, stale: make(chan struct{}, 1), stop: make(chan struct{})}
		w.current.files.Store(new([]library.File))
		go w.current.run(w.changed)
	}
	if catalog := lib.Catalog(); catalog != w.current.catalog {
		w.current.catalog = catalog
		w.current.invalidate()
	}
	return *w.current.files.Load()
}

// close stops watching. The watcher can be used again.
func (w *fileWatcher) close() {
	if w.current != nil {
		close(w.current.stop)
		w.current = nil
	}
}

func (w *effectWatch) invalidate() {
	select {
	case w.stale <- struct{}{}:
	default:
	}
}

// run watches the files themselves, because a save that changes only a comment makes no new catalog.
func (w *effectWatch) run(changed func()) {
	var watched []string
	unwatch := func() {}
	defer func() { unwatch() }()
	for {
		select {
		case <-w.stop:
			return
		case <-w.stale:
		}
		var files []library.File
		if origin, ok := w.library.Origin(w.id); ok {
			files, _ = origin.Files() // A library that has gone has no files.
		}
		if paths := onDisk(files); !slices.Equal(paths, watched) {
			// A failure needs no report here, because the library's own watch makes one.
			if stop, err := library.WatchFiles(paths, w.invalidate); err == nil {
				unwatch()
				unwatch = stop
				watched = paths
				w.invalidate() // A file may have been saved just before the watch began.
			}
		}
		if !slices.Equal(files, *w.files.Load()) {
			w.files.Store(&files)
			changed()
		}
	}
}

func onDisk(files []library.File) (paths []string) {
	for _, file := range files {
		if file.Disk != "" {
			paths = append(paths, file.Disk)
		}
	}
	return paths
}
