package store

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/checksum"
	"github.com/weft/weft/internal/pathtext"
)

// A draft is a file of unsaved work, with a lock file beside it. Its editor holds the lock, and the operating system
// releases that lock however the editor ends. A draft whose lock is free was therefore left by a crash.
const (
	draftSuffix = ".draft"
	lockSuffix  = ".lock"
)

// UnsavedWork is what an editor has that is not saved. Any part of it may be missing.
type UnsavedWork struct {
	Doc  *graph.Document `json:"-"`
	Path string          `json:"path"` // the project file; "" if the project was never saved
	// Base identifies the version of that file which Doc started from. Weft 0.1.0 did not record it.
	Base    checksum.Sum  `json:"base,omitempty"`
	Program string        `json:"program,omitempty"` // DSL text that was typed and not applied
	Code    []UnsavedFile `json:"code,omitempty"`
}

// UnsavedFile is a file of an effect that the user has changed in the editor.
type UnsavedFile struct {
	Effect effects.ID `json:"effect"`
	Name   string     `json:"name"`   // the name that diagnostics give the file
	Disk   string     `json:"disk"`   // its path on the disk
	Before string     `json:"before"` // the file's text as it was last seen on disk
	After  string     `json:"after"`  // the text as it was typed
	// Base is the sum of the text that After started from. Weft 0.1.0 did not record it.
	Base checksum.Sum `json:"base,omitempty"`
}

// converted returns w with each path, and the text of each file, passed through convert.
// These fields need not be UTF-8, but JSON can hold nothing else.
func (w UnsavedWork) converted(convert func(string) string) UnsavedWork {
	w.Path = convert(w.Path)
	w.Code = slices.Clone(w.Code)
	for i := range w.Code {
		code := &w.Code[i]
		for _, field := range []*string{&code.Name, &code.Disk, &code.Before, &code.After} {
			*field = convert(*field)
		}
	}
	return w
}

// draftFile is the contents of a draft.
type draftFile struct {
	UnsavedWork
	Project json.RawMessage `json:"project,omitempty"`
}

// draftLock is the lock on one draft.
type draftLock struct {
	file  string // the path of the draft
	flock *flock.Flock
}

// lockDraft takes the lock on a draft. It returns nil if another editor holds that lock.
func lockDraft(file string) (*draftLock, error) {
	lock := flock.New(strings.TrimSuffix(file, draftSuffix) + lockSuffix)
	if locked, err := lock.TryLock(); !locked {
		return nil, err
	}
	return &draftLock{file, lock}, nil
}

func (held *draftLock) removeDraft() error {
	if err := os.Remove(held.file); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// discard removes the draft and its lock.
func (held *draftLock) discard() error {
	err := errors.Join(held.removeDraft(), held.flock.Unlock())
	os.Remove(held.flock.Path())
	return err
}

// Autosave keeps one editor's unsaved work in a draft. Its methods are for one goroutine, and only
// Close and Release wait for the disk.
type Autosave struct {
	lock    *draftLock
	pending chan *UnsavedWork // holds the latest work until run takes it; nil removes the draft
	wanted  *UnsavedWork      // the last work taken from pending; only run may use it until done is closed
	stop    chan struct{}
	done    chan struct{}
}

// StartAutosave keeps a draft in dir, which any number of editors may share. It writes a change at once, unless it
// has written within the last interval, so it writes at most once in each interval. failed is called, from another
// goroutine, when writing begins to fail. The write is then tried again after each interval.
func StartAutosave(dir string, interval time.Duration, failed func(error)) (*Autosave, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	held, err := lockDraft(filepath.Join(dir, rand.Text()+draftSuffix))
	if held == nil {
		return nil, errors.Join(errors.New("cannot lock a draft in "+dir), err)
	}
	a := &Autosave{
		lock:    held,
		pending: make(chan *UnsavedWork, 1),
		stop:    make(chan struct{}),
		done:    make(chan struct{}),
	}
	go a.run(interval, failed)
	return a, nil
}

// Update says what the unsaved work now is.
func (a *Autosave) Update(w UnsavedWork) { a.setPending(&w) }

// Clear says that there is no unsaved work.
func (a *Autosave) Clear() { a.setPending(nil) }

func (a *Autosave) setPending(w *UnsavedWork) {
	select {
	case <-a.pending:
	default:
	}
	a.pending <- w
}

// Close stops autosaving and removes the draft. Call it when the user has saved the work or has chosen to discard it.
func (a *Autosave) Close() error {
	close(a.stop)
	<-a.done
	return a.lock.discard()
}

// Release stops autosaving when the editor must end without asking the user. It writes the latest work at once,
// and leaves the draft to be recovered.
func (a *Autosave) Release() error {
	close(a.stop)
	<-a.done
	select {
	case a.wanted = <-a.pending:
	default:
	}
	return errors.Join(a.write(a.wanted), a.lock.flock.Unlock())
}

func (a *Autosave) run(interval time.Duration, failed func(error)) {
	defer close(a.done)
	var written *UnsavedWork
	var pause <-chan time.Time
	failing := false
	for {
		select {
		case a.wanted = <-a.pending:
		case <-pause:
			pause = nil
		case <-a.stop:
			return
		}
		if a.wanted == written || pause != nil && a.wanted != nil {
			continue
		}
		err := a.write(a.wanted)
		if err == nil {
			written = a.wanted
		} else if !failing {
			failed(err)
		}
		failing = err != nil
		pause = time.After(interval)
	}
}

func (a *Autosave) write(w *UnsavedWork) (err error) {
	if w == nil {
		return a.lock.removeDraft()
	}
	contents := draftFile{UnsavedWork: *w}
	if w.Doc != nil {
		if contents.Project, err = Marshal("", w.Doc); err != nil {
			return err
		}
	}
	if w.Path != "" {
		if contents.Path, err = filepath.Abs(w.Path); err != nil {
			return err
		}
	}
	contents.UnsavedWork = contents.converted(pathtext.Encode)
	data, err := json.Marshal(contents)
	if err != nil {
		return err
	}
	return writeFile(a.lock.file, data)
}
