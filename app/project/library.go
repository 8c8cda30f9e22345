package project

import (
	"fmt"
	"iter"
	"os"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/library"
	"github.com/weft/weft/library/author"
	"github.com/weft/weft/runtime/host"
)

// evaluator runs the definitions of every library. Its process starts only when a definition is not in the cache,
// and then keeps running for the next reload.
var evaluator host.Evaluator

// OpenLibrary loads the built-in effects, those that ISF hosts share, the user's own, and those of the libraries.
// Where two effects have one ID, the later one is used. It creates the user's folder if that is missing, so that a
// watch sees the first effect in it.
func OpenLibrary(libraries graph.Libraries) (*library.Library, error) {
	locations := library.Locations(library.HostDirs()...)
	if own, err := library.UserDir(); err == nil && os.MkdirAll(own, 0o777) == nil {
		locations = append(locations, library.Location{Dir: own})
	}
	for _, l := range libraries {
		locations = append(locations, library.Location(l))
	}
	return library.Open(locations, evaluator.Evaluate)
}

// ExistingLibraries returns those of the libraries that are on the disk.
func ExistingLibraries(libraries graph.Libraries) graph.Libraries {
	return slices.DeleteFunc(slices.Clone(libraries), isMissing)
}

func isMissing(l graph.Library) bool {
	_, err := os.Stat(l.Dir)
	return err != nil
}

// usedEffects yields the origin of each effect that a node of the document has, in the order of the libraries.
func usedEffects(doc *graph.Document, lib *library.Library) iter.Seq[library.Origin] {
	used := doc.UsedEffects(lib.Catalog())
	return func(yield func(library.Origin) bool) {
		for id, origin := range lib.Origins() {
			if used[id] && !yield(origin) {
				return
			}
		}
	}
}

// Original returns everything that is needed to copy or pack an effect of a library.
func Original(lib *library.Library, id effects.ID) (author.Original, error) {
	if faults := lib.Catalog().Faults(id); faults != nil {
		return author.Original{}, faults
	}
	def, known := lib.Catalog().Lookup(id)
	origin, found := lib.Origin(id)
	if !known || !found {
		return author.Original{}, fmt.Errorf("there is no effect %s", id)
	}
	if def.Body != nil {
		return author.Original{Origin: origin, Definition: def, Pack: componentPacker(lib, origin, def)}, nil
	}
	if origin.Job.IsFile() {
		return author.Original{Origin: origin, Definition: def}, nil
	}
	fields, err := evaluator.Tree(origin.Job)
	return author.Original{Origin: origin, Definition: def, Fields: fields}, err
}
