package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/library"
	"github.com/weft/weft/library/author"
	"github.com/weft/weft/runtime/host"
)

// evaluator serves every library. Its process starts only when a definition is not in the cache, and
// stays for the next reload.
var evaluator host.Evaluator

// OpenLibrary loads the built-in effects, the user's own, and those in dirs; later ones win.
// It makes the user's folder if need be, so that a watch sees the first effect put there.
func OpenLibrary(dirs []string) (*library.Library, error) {
	if own, err := library.UserDir(); err == nil && os.MkdirAll(own, 0o777) == nil {
		dirs = append([]string{own}, dirs...)
	}
	return library.Open(distinct(dirs), evaluator.Evaluate)
}

// Original returns an effect of a library as it is needed to copy or pack it.
func Original(lib *library.Library, id effects.ID) (author.Original, error) {
	if faults := lib.Catalog().Faults(id); faults != nil {
		return author.Original{}, faults
	}
	def, known := lib.Catalog().Lookup(id)
	origin, found := lib.Origin(id)
	if !known || !found {
		return author.Original{}, fmt.Errorf("there is no effect %s", id)
	}
	fields, err := evaluator.Tree(origin.Job)
	return author.Original{Origin: origin, Definition: def, Fields: fields}, err
}

// distinct keeps the last mention of each folder.
func distinct(dirs []string) []string {
	var kept []string
	seen := map[string]bool{}
	for _, dir := range slices.Backward(dirs) {
		if abs, _ := filepath.Abs(dir); !seen[abs] {
			seen[abs], kept = true, append(kept, dir)
		}
	}
	slices.Reverse(kept)
	return kept
}
