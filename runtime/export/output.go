package export

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/weft/weft/internal/numbered"
	"github.com/weft/weft/internal/samefile"
)

// checkOutput finds what would stop the job's files being written, or would make that a loss.
// A sequence gets its folder made, if the one above that exists.
func (t *task) checkOutput() error {
	dir := filepath.Dir(t.Output)
	if t.isSequence() && !t.format.Video {
		_ = os.Mkdir(dir, 0o777) // what matters is whether it is there
	}
	folder, err := os.Stat(dir)
	if err != nil || !folder.IsDir() {
		return fmt.Errorf("there is no folder %s", dir)
	}
	for _, ref := range t.Doc.Files() {
		sources, _ := numbered.Files(ref.Path) // one that is missing cannot be lost
		if slices.ContainsFunc(sources, t.replaces) {
			return fmt.Errorf("that would replace %s, which the graph reads; choose another name", filepath.Base(ref.Path))
		}
	}
	return nil
}

// replaces reports whether the job writes over an existing file.
func (t *task) replaces(path string) bool {
	output := t.Output
	if t.isSequence() && !t.format.Video {
		frame, ok := numbered.Parse(output).Number(filepath.Base(path))
		if !ok || frame < t.frames.First || frame > t.frames.Last {
			return false
		}
		output = t.path(frame)
	}
	return samefile.Paths(path, output)
}
