package store

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/pathtext"
)

// Draft is unsaved work that a crash left behind, which may be a document or code. No other editor is offered it
// until this editor calls Release or ends.
type Draft struct {
	UnsavedWork
	Saved time.Time // when the draft was written
	lock  *draftLock
}

// Discard removes the draft, once its work is safe elsewhere or given up.
func (d *Draft) Discard() error { return d.lock.discard() }

// Release leaves the draft to be offered again.
func (d *Draft) Release() error { return d.lock.flock.Unlock() }

// Recover returns the drafts in dir whose editors have ended, newest first. A draft that cannot be read, such as one
// from a newer Weft, is left where it is and is named in the error. The other drafts are still returned.
func Recover(dir string) ([]*Draft, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var drafts []*Draft
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), draftSuffix) {
			draft, readErr := recoverDraft(filepath.Join(dir, entry.Name()))
			err = errors.Join(err, readErr)
			if draft != nil {
				drafts = append(drafts, draft)
			}
		}
	}
	slices.SortFunc(drafts, func(a, b *Draft) int { return b.Saved.Compare(a.Saved) })
	removeStaleLocks(dir, entries)
	return drafts, err
}

func recoverDraft(file string) (*Draft, error) {
	held, err := lockDraft(file)
	if held == nil {
		return nil, err
	}
	draft, err := readDraft(file)
	switch {
	case errors.Is(err, fs.ErrNotExist): // Its editor has just closed.
		return nil, held.discard()
	case err != nil:
		return nil, errors.Join(err, held.flock.Unlock())
	}
	draft.lock = held
	return draft, nil
}

func readDraft(file string) (*Draft, error) {
	info, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	data, err := readFile(file)
	if err != nil {
		return nil, err
	}
	var contents draftFile
	if err := json.Unmarshal(data, &contents); err != nil {
		return nil, &fs.PathError{Op: "read", Path: file, Err: err}
	}
	draft := &Draft{UnsavedWork: contents.converted(pathtext.Decode), Saved: info.ModTime()}
	if contents.Project == nil && len(draft.Code) > 0 {
		return draft, nil
	}
	var diags diag.List
	draft.Doc, diags = Unmarshal(file, contents.Project)
	if draft.Doc == nil {
		return nil, diags
	}
	for _, n := range draft.Doc.Nodes {
		n.Span = diag.Span{}
	}
	return draft, nil
}

// removeStaleLocks removes the lock files of editors that crashed with nothing unsaved. It leaves a recent lock file,
// because an editor that is starting may have created it and not yet locked it.
func removeStaleLocks(dir string, entries []fs.DirEntry) {
	for _, entry := range entries {
		stem, isLock := strings.CutSuffix(entry.Name(), lockSuffix)
		if info, err := entry.Info(); !isLock || err != nil || time.Since(info.ModTime()) < time.Hour {
			continue
		}
		if held, _ := lockDraft(filepath.Join(dir, stem+draftSuffix)); held != nil {
			_, err := os.Stat(held.file)
			held.flock.Close()
			if errors.Is(err, fs.ErrNotExist) {
				os.Remove(held.flock.Path())
			}
		}
	}
}
