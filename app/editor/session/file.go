package session

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/checksum"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/samefile"
)

// pollInterval is how often files are looked at. Polling works on network drives, where notifications do not.
var pollInterval = time.Second

// smallFile is the size up to which each poll reads the whole file. A larger one is read when its size or date changes.
const smallFile = 256 << 10

// Change is what another program has done to the project's file.
type Change uint8

// The changes.
const (
	Unchanged Change = iota
	Modified
	Removed
)

// File is the project's file, and how the document stands to it.
type File struct {
	tasks   *task.Queue
	changed func() // called when the file is found to have other contents

	path  string          // absolute; "" if there is no file yet
	base  checksum.Sum    // of the version that was opened or last saved
	saved *graph.Document // the document of that version; nil if the history does not have it
	found checksum.Sum    // of what the disk held at the last look

	dismissed bool // The user has dismissed the notice about what was found.
	warnings  diag.List
	watcher   task.Watcher
}

// Path returns the absolute path, or "" if the project has no file.
func (f *File) Path() string { return f.path }

// Name returns the file's name without its folder.
func (f *File) Name() string {
	if f.path == "" {
		return "Untitled"
	}
	return filepath.Base(f.path)
}

// NameWith returns the name with another ending in place of its extension.
func (f *File) NameWith(ending string) string {
	return strings.TrimSuffix(f.Name(), filepath.Ext(f.path)) + ending
}

// Warnings returns what was amiss in the file when it was opened. A save clears them.
func (f *File) Warnings() diag.List { return f.warnings }

// Notice returns the change that the user should be told about.
func (f *File) Notice() Change {
	switch {
	case f.found == f.base || f.dismissed:
		return Unchanged
	case f.found == checksum.Absent:
		return Removed
	case f.base == checksum.Unknown:
		return Unchanged
	}
	return Modified
}

// DismissNotice hides the notice until the file changes again. The document stays unsaved, and Save still asks.
func (f *File) DismissNotice() { f.dismissed = true }

// holds reports whether the disk had doc at the last look.
func (f *File) holds(doc *graph.Document) bool { return doc == f.saved && f.found == f.base }

// set records that the file at path has the sum base, and holds saved.
func (f *File) set(path string, base checksum.Sum, saved *graph.Document) {
	if abs, err := filepath.Abs(path); path != "" && err == nil {
		path = abs
	}
	f.path = path
	f.base = base
	f.saved = saved
	f.found = base
	f.dismissed = false
	f.warnings = nil
	f.watch()
}

// isWatched reports whether changes to the file concern the document. A shader is followed by the library instead.
func (f *File) isWatched() bool { return f.path != "" && !project.IsShader(f.path) }

// check looks at the disk now. It is for the moment before the document is dropped, which cannot wait for a poll.
func (f *File) check() {
	if !f.isWatched() {
		return
	}
	if found := checksum.File(f.path); found != f.found {
		f.see(found)
		f.watch() // The poll reports only what differs from its own last look, so it must start from this one.
	}
}

// see takes in the result of a look at the disk.
func (f *File) see(found checksum.Sum) {
	if found != f.found {
		f.found = found
		f.dismissed = false
		f.changed()
	}
}

// watch polls the file from now on.
func (f *File) watch() {
	f.watcher.Stop()
	if !f.isWatched() {
		return
	}
	path := f.path
	reported := f.found
	f.watcher.Start(f.tasks, func(ctx context.Context, post func(func())) {
		ticker := time.NewTicker(pollInterval)
		defer ticker.Stop()
		var last os.FileInfo
		for {
			info, _ := os.Stat(path) // It is nil while there is no file.
			if info == nil || info.Size() <= smallFile || !samefile.Version(last, info) {
				if found := checksum.File(path); found != reported {
					reported = found
					post(func() { f.see(found) })
				}
			}
			last = info
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
		}
	})
}
