package numbered

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Frame is one file of a sequence.
type Frame struct {
	Number int
	Path   string
}

// Source returns the pattern of a sequence that is to be read. It reports false if path has no counter, or if
// a file has exactly that name. Unlike Parse, it takes a %d before a letter for a counter if the name has no other
// counter, because a wrong guess does no harm when files are only read.
func Source(path string) (Pattern, bool) {
	p := Parse(path)
	if !p.HasCounter() {
		p = parse(path, true)
	}
	if !p.HasCounter() {
		return p, false
	}
	_, err := os.Stat(path)
	return p, err != nil
}

// IsPattern reports whether path, as a file to be read, stands for a sequence.
func IsPattern(path string) bool {
	_, ok := Source(path)
	return ok
}

// Frames returns the files of a sequence in the order of their numbers, which may start anywhere and have gaps.
// If path is not a pattern, it is the only frame. Unless there is an error, there is at least one frame.
func Frames(path string) ([]Frame, error) {
	p, ok := Source(path)
	if !ok {
		_, err := os.Stat(path)
		return []Frame{{Path: path}}, err
	}
	frames, err := p.Existing()
	if err == nil && len(frames) == 0 {
		err = &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return frames, err
}

// Files returns the paths of Frames.
func Files(path string) ([]string, error) {
	frames, err := Frames(path)
	var paths []string
	for _, frame := range frames {
		paths = append(paths, frame.Path)
	}
	return paths, err
}

// Existing returns the files that fit the pattern, in the order of their numbers. Where several files have one
// number, such as "f7.png" and "f007.png", it takes the one that is padded as the pattern is.
func (p Pattern) Existing() ([]Frame, error) {
	entries, err := os.ReadDir(filepath.Clean(p.dir))
	if err != nil {
		return nil, err
	}
	var frames []Frame
	for _, entry := range entries {
		if number, ok := p.Number(entry.Name()); ok && !entry.IsDir() {
			frames = append(frames, Frame{number, p.dir + entry.Name()})
		}
	}
	rank := func(f Frame) int {
		if f.Path == p.Path(f.Number) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(frames, func(a, b Frame) int {
		if a.Number != b.Number {
			return cmp.Compare(a.Number, b.Number)
		}
		return rank(a) - rank(b)
	})
	return slices.CompactFunc(frames, func(a, b Frame) bool { return a.Number == b.Number }), nil
}
