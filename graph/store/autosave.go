package store

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/weft/weft/graph"
)

// A draft is a file of unsaved work, with a lock file beside it. Its editor holds the lock, and the
// system lets go of that however the editor ends; so a draft whose lock is free was left by a crash.
const (
	draftSuffix = ".draft"
	lockSuffix  = ".lock"
)

// draftFile is the contents of a draft.
type draftFile struct {
	Path    string          `json:"path"`
	Project json.RawMessage `json:"project"`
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
// Close waits for the disk.
type Autosave struct {
	claim   *claim
	pending chan work // holds only the latest
	stop    chan struct{}
	done    chan struct{}
}

// work is what the draft should hold; no document means no draft.
type work struct {
	doc  *graph.Document
	path string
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
	a := &Autosave{claim: c, pending: make(chan work, 1), stop: make(chan struct{}), done: make(chan struct{})}
	go a.run(interval, failed)
	return a, nil
}

// Update says that doc is unsaved work on the project file at path; "" if it has never been saved.
func (a *Autosave) Update(doc *graph.Document, path string) {
	select {
	case <-a.pending:
	default:
	}
	a.pending <- work{doc, path}
}

// Clear says that there is no unsaved work.
func (a *Autosave) Clear() { a.Update(nil, "") }

// Close ends in good order, and removes the draft: the user has saved the work, or given it up.
func (a *Autosave) Close() error {
	close(a.stop)
	<-a.done
	return a.claim.discard()
}

func (a *Autosave) run(interval time.Duration, failed func(error)) {
	defer close(a.done)
	var wanted, written work
	var pause <-chan time.Time
	failing := false
	for {
		select {
		case wanted = <-a.pending:
		case <-pause:
			pause = nil
		case <-a.stop:
			return
		}
		if wanted == written || pause != nil && wanted.doc != nil {
			continue
		}
		err := a.write(wanted)
		if err == nil {
			written = wanted
		} else if !failing {
			failed(err)
		}
		failing, pause = err != nil, time.After(interval)
	}
}

func (a *Autosave) write(w work) error {
	if w.doc == nil {
		return a.claim.removeDraft()
	}
	project, err := Marshal("", w.doc)
	if err != nil {
		return err
	}
	if w.path != "" {
		if w.path, err = filepath.Abs(w.path); err != nil {
			return err
		}
	}
	data, err := json.Marshal(draftFile{w.path, project})
	if err != nil {
		return err
	}
	return writeFile(a.claim.file, data)
}
