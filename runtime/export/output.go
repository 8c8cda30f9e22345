package export

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/weft/weft/internal/numbered"
	"github.com/weft/weft/runtime/media"
)

// Replaced returns the existing files that the job would replace.
func (j Job) Replaced() ([]string, error) {
	r, err := j.resolve()
	if err != nil {
		return nil, err
	}
	return r.replaced()
}

func (r *resolvedJob) replaced() ([]string, error) {
	switch {
	case r.Stream != nil:
		return nil, nil
	case r.format.Video:
		return existing(r.Output), nil
	case !r.isSequence():
		return existing(r.path(r.frames.First)), nil
	}
	// The cost of listing the folder depends on how many files it holds, and not on how many frames the job has.
	frames, err := numbered.Parse(r.Output).Existing()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var paths []string
	for _, frame := range frames {
		if frame.Number >= r.frames.First && frame.Number <= r.frames.Last {
			paths = append(paths, existing(r.path(frame.Number))...)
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

// checkOutput returns an error if the job's files cannot be written, or if they would replace one of its inputs.
// For a sequence it creates the output folder, provided that the parent of that folder exists.
func (r *resolvedJob) checkOutput() error {
	dir := filepath.Dir(r.Output)
	if r.isSequence() && !r.format.Video {
		_ = os.Mkdir(dir, 0o777) // What matters is whether the folder is there afterwards.
	}
	folder, err := os.Stat(dir)
	if err != nil || !folder.IsDir() {
		return fmt.Errorf("there is no folder %s", dir)
	}
	paths, err := r.replaced()
	if len(paths) == 0 {
		return err
	}
	replaced := fileSet{}
	for _, path := range paths {
		replaced.add(path)
	}
	if replaced.has(r.Source) {
		return replacesInputError(r.Source, "is being rendered")
	}
	for _, ref := range r.Doc.Files() {
		sources, _ := numbered.Files(ref.Path) // A file that is missing cannot be lost.
		if slices.ContainsFunc(sources, replaced.has) {
			return replacesInputError(ref.Path, "the graph reads")
		}
		for _, companion := range media.Companions(ref.Path) {
			if replaced.has(companion) {
				return replacesInputError(companion, "the graph reads")
			}
		}
	}
	return nil
}

func replacesInputError(path, use string) error {
	return fmt.Errorf("that would replace %s, which %s; choose another name", filepath.Base(path), use)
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
