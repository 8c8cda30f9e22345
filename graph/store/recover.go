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

// Draft is unsaved work that a crash left behind: a document, or code. No other editor is offered it
// until this one calls Release, or ends.
type Draft struct {
	Work
	Saved time.Time // when the draft was written
	claim *claim
}

// Discard removes the draft, once its work is safe elsewhere or given up.
func (d *Draft) Discard() error { return d.claim.discard() }

// Release leaves the draft to be offered again.
func (d *Draft) Release() error { return d.claim.lock.Unlock() }

// Recover returns the drafts in dir whose editors are gone, newest first. A draft that cannot be read,
// such as a newer Weft's, is left where it is and named in the error, beside those that can.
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
	c, err := claimDraft(file)
	if c == nil {
		return nil, err
	}
	draft, err := readDraft(file)
	switch {
	case errors.Is(err, fs.ErrNotExist): // its editor has just closed
		return nil, c.discard()
	case err != nil:
		return nil, errors.Join(err, c.lock.Unlock())
	}
	draft.claim = c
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
	draft := &Draft{Work: contents.converted(pathtext.Decode), Saved: info.ModTime()}
	if contents.Project == nil && len(draft.Code) > 0 {
		return draft, nil
	}
	var diags diag.List
	if draft.Doc, diags = Unmarshal(file, contents.Project); draft.Doc == nil {
		return nil, diags
	}
	for _, n := range draft.Doc.Nodes {
		n.Span = diag.Span{}
	}
	return draft, nil
}

// removeStaleLocks removes the locks of editors that crashed with nothing unsaved. It spares a young
// one, which an editor that is starting may have made and not yet taken.
func removeStaleLocks(dir string, entries []fs.DirEntry) {
	for _, entry := range entries {
		stem, isLock := strings.CutSuffix(entry.Name(), lockSuffix)
		if info, err := entry.Info(); !isLock || err != nil || time.Since(info.ModTime()) < time.Hour {
			continue
		}
		if c, _ := claimDraft(filepath.Join(dir, stem+draftSuffix)); c != nil {
			_, err := os.Stat(c.file)
			c.lock.Close()
			if errors.Is(err, fs.ErrNotExist) {
				os.Remove(c.lock.Path())
			}
		}
	}
}
