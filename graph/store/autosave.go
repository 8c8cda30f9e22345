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

// A draft is a file of unsaved work, with a lock file beside it. Its editor holds the lock, and the
// system lets go of that however the editor ends; so a draft whose lock is free was left by a crash.
const (
	draftSuffix = ".draft"
	lockSuffix  = ".lock"
)

// Work is what an editor has that is not saved. Any part of it may be missing.
type Work struct {
	Doc  *graph.Document `json:"-"`
	Path string          `json:"path"` // of the project file; "" if it was never saved
	// Base identifies the version of that file which Doc started from. Weft 0.1.0 did not record it.
	Base    checksum.Sum `json:"base,omitempty"`
	Program string       `json:"program,omitempty"` // DSL text that was typed and not applied
	Code    []Code       `json:"code,omitempty"`
}

// Code is a file of an effect that was typed in.
type Code struct {
	Effect effects.ID `json:"effect"`
	Name   string     `json:"name"`   // as diagnostics give it
	Disk   string     `json:"disk"`   // its path
	Before string     `json:"before"` // the file's text as it was last seen on disk
	After  string     `json:"after"`  // the text as it was typed
	// Base is the sum of the text that After started from. Weft 0.1.0 did not record it.
	Base checksum.Sum `json:"base,omitempty"`
}

// converted returns w with each path, and the text of each file, passed through convert.
// They need not be UTF-8, which is all that JSON can hold.
func (w Work) converted(convert func(string) string) Work {
	w.Path = convert(w.Path)
	w.Code = slices.Clone(w.Code)
	for i := range w.Code {
		c := &w.Code[i]
		for _, field := range []*string{&c.Name, &c.Disk, &c.Before, &c.After} {
			*field = convert(*field)
		}
	}
	return w
}

// draftFile is the contents of a draft.
type draftFile struct {
	Work
	Project json.RawMessage `json:"project,omitempty"`
}

// claim is the lock on one draft.
type claim struct {
	file string
	lock *flock.Flock
}

// claimDraft returns nil if another holds the lock.
func claimDraft(file string) (*claim, error) {
	lock := flock.New(strings.TrimSuffix(file, draftSuffix) + lockSuffix)
	if locked, err := lock.TryLock(); !locked {
		return nil, err
	}
	return &claim{file, lock}, nil
}

func (c *claim) removeDraft() error {
	if err := os.Remove(c.file); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// discard removes the draft and its lock.
func (c *claim) discard() error {
	err := errors.Join(c.removeDraft(), c.lock.Unlock())
	os.Remove(c.lock.Path())
	return err
}

// Autosave keeps one editor's unsaved work in a draft. Its methods are for one goroutine, and only
// Close and Release wait for the disk.
type Autosave struct {
	claim   *claim
	pending chan *Work // holds only the latest; nil for no draft
	wanted  *Work      // the last taken from pending; it belongs to run until done is closed
	stop    chan struct{}
	done    chan struct{}
}

// StartAutosave keeps a draft in dir, which any number of editors may share. It writes at once after a
// quiet spell, and then at most once an interval. failed is called, from another goroutine, when
// writing begins to fail; the write is tried again each interval.
func StartAutosave(dir string, interval time.Duration, failed func(error)) (*Autosave, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	c, err := claimDraft(filepath.Join(dir, rand.Text()+draftSuffix))
	if c == nil {
		return nil, errors.Join(errors.New("cannot lock a draft in "+dir), err)
	}
	a := &Autosave{claim: c, pending: make(chan *Work, 1), stop: make(chan struct{}), done: make(chan struct{})}
	go a.run(interval, failed)
	return a, nil
}

// Update says what the unsaved work now is.
func (a *Autosave) Update(w Work) { a.want(&w) }

// Clear says that there is no unsaved work.
func (a *Autosave) Clear() { a.want(nil) }

func (a *Autosave) want(w *Work) {
	select {
	case <-a.pending:
	default:
	}
	a.pending <- w
}

// Close ends in good order, and removes the draft: the user has saved the work, or given it up.
func (a *Autosave) Close() error {
	close(a.stop)
	<-a.done
	return a.claim.discard()
}

// Release ends without the user's answer. It writes the latest work at once, and leaves the draft to be recovered.
func (a *Autosave) Release() error {
	close(a.stop)
	<-a.done
	select {
	case a.wanted = <-a.pending:
	default:
	}
	return errors.Join(a.write(a.wanted), a.claim.lock.Unlock())
}

func (a *Autosave) run(interval time.Duration, failed func(error)) {
	defer close(a.done)
	var written *Work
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

func (a *Autosave) write(w *Work) (err error) {
	if w == nil {
		return a.claim.removeDraft()
	}
	contents := draftFile{Work: *w}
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
	contents.Work = contents.converted(pathtext.Encode)
	data, err := json.Marshal(contents)
	if err != nil {
		return err
	}
	return writeFile(a.claim.file, data)
}
