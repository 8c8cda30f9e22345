package export

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/weft/weft/internal/numbered"
)

// Replaced returns the existing files that the job would replace.
func (j Job) Replaced() ([]string, error) {
	t, err := j.settle()
	if err != nil {
		return nil, err
	}
	return t.replaced()
}

func (t *task) replaced() ([]string, error) {
	switch {
	case t.Stream != nil:
		return nil, nil
	case t.format.Video:
		return existing(t.Output), nil
	case !t.isSequence():
		return existing(t.path(t.frames.First)), nil
	}
	// Listing the folder costs no more than the folder holds, however many frames the job has.
	frames, err := numbered.Parse(t.Output).Existing()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var paths []string
	for _, frame := range frames {
		if frame.Number >= t.frames.First && frame.Number <= t.frames.Last {
			paths = append(paths, existing(t.path(frame.Number))...)
		}
	}
	return paths, err
}

// existing returns a list of the path if there is a file of that name, and otherwise an empty list.
func existing(path string) []string {
	if _, err := os.Stat(path); err != nil {
		return nil
	}
	return []string{path}
}

// checkOutput finds what would stop the job's files being written, or would make writing them a loss.
// A sequence gets its folder made, if the one above that exists.
func (t *task) checkOutput() error {
	dir := filepath.Dir(t.Output)
	if t.isSequence() && !t.format.Video {
		_ = os.Mkdir(dir, 0o777) // What matters is whether the folder is there afterwards.
	}
	folder, err := os.Stat(dir)
	if err != nil || !folder.IsDir() {
		return fmt.Errorf("there is no folder %s", dir)
	}
	paths, err := t.replaced()
	if len(paths) == 0 {
		return err
	}
	replaced := fileSet{}
	for _, path := range paths {
		replaced.add(path)
	}
	if replaced.has(t.Source) {
		return fmt.Errorf("that would replace %s, which is being rendered; choose another name", filepath.Base(t.Source))
	}
	for _, ref := range t.Doc.Files() {
		sources, _ := numbered.Files(ref.Path) // A file that is missing cannot be lost.
		if slices.ContainsFunc(sources, replaced.has) {
			return fmt.Errorf("that would replace %s, which the graph reads; choose another name", filepath.Base(ref.Path))
		}
	}
	return nil
}

// fileSet holds files by their identity, so that it finds one under any of its names.
// The files are grouped by size and date, so that a look-up compares only a few.
type fileSet map[[2]int64][]fs.FileInfo

func fileSetKey(info fs.FileInfo) [2]int64 { return [2]int64{info.Size(), info.ModTime().UnixNano()} }

func (s fileSet) add(path string) {
	if info, err := os.Stat(path); err == nil {
		s[fileSetKey(info)] = append(s[fileSetKey(info)], info)
	}
}

func (s fileSet) has(path string) bool {
	info, err := os.Stat(path)
	isSame := func(other fs.FileInfo) bool { return os.SameFile(info, other) }
	return err == nil && slices.ContainsFunc(s[fileSetKey(info)], isSame)
}
