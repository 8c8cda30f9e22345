// Package library finds effects, keeps them loaded as their files change, and searches them. It runs
// no JavaScript itself: it is handed an Evaluator, and remembers the answers on disk.
package library

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// Evaluator returns the outcome of each job, in order. An error is a failure of the evaluator itself;
// what is wrong with an effect belongs in its outcome. It is never called with no jobs.
type Evaluator func(jobs []effects.Job) ([]effects.Loaded, error)

// Library is the built-in effects and those of some folders. It is safe for concurrent use.
type Library struct {
	eval    Evaluator
	mu      sync.Mutex // guards sources
	sources []*source
	current atomic.Pointer[snapshot]
}

type snapshot struct {
	catalog  *effects.Catalog
	findings diag.List
	origins  map[effects.ID]Origin
	order    []effects.ID // the keys of origins, in the order of the libraries and their folders
}

// Location says where a library is.
type Location struct {
	Dir string // a folder or a zip
	// Origins are folders inside Dir. Each effect may read only the deepest folder that holds both it and every origin.
	Origins []string
}

// Locations returns the locations of libraries whose effects may read the whole library.
func Locations(dirs ...string) []Location {
	var locations []Location
	for _, dir := range dirs {
		locations = append(locations, Location{Dir: dir})
	}
	return locations
}

// Open loads the built-in effects and then every effect at any depth in each location; of two with one
// ID, the later wins. A location may be one effect's folder, or a zip. A faulty effect is no error here:
// see Findings and the catalog's Faults.
func Open(locations []Location, eval Evaluator) (*Library, error) {
	l := &Library{eval: eval, sources: []*source{builtinSource()}}
	for _, location := range locations {
		s, err := diskSource(location)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(l.sources, func(earlier *source) bool { return earlier.root == s.root }); i >= 0 {
			if earlier := l.sources[i].origins; len(earlier) > 0 && len(s.origins) > 0 {
				s.origins = append(s.origins, earlier...)
			} else {
				s.origins = nil // The user has chosen this folder, whoever else names it.
			}
			l.sources = slices.Delete(l.sources, i, i+1)
		}
		l.sources = append(l.sources, s)
	}

	caches := make([]cache, len(l.sources))
	stale, dirty := make([][]*unit, len(l.sources)), make([]bool, len(l.sources))
	var group sync.WaitGroup
	for i, s := range l.sources {
		group.Go(func() {
			caches[i] = cacheFor(s)
			stale[i], dirty[i] = s.restore(caches[i])
		})
	}
	group.Wait()
	if err := l.evaluate(slices.Concat(stale...)); err != nil {
		return nil, err
	}
	for i, s := range l.sources {
		if dirty[i] {
			caches[i].save(s.units)
		}
	}
	l.publish()
	return l, nil
}

// Catalog returns the effects as they were last loaded.
func (l *Library) Catalog() *effects.Catalog { return l.current.Load().catalog }

// Findings returns everything that loading has found in the files as they now are, in the order of
// the libraries and their folders. The caller must not modify it.
func (l *Library) Findings() diag.List { return l.current.Load().findings }

// UserDir returns the folder for the user's own effects, which may not exist yet.
func UserDir() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("find the folder for your own effects: %w", err)
	}
	return filepath.Join(config, "weft", "effects"), nil
}

// evaluate loads the units anew. If it fails, they are left as they were.
func (l *Library) evaluate(units []*unit) error {
	if len(units) == 0 {
		return nil
	}
	jobs := make([]effects.Job, len(units))
	for i, u := range units {
		jobs[i] = u.job
	}
	outcomes, err := l.eval(jobs)
	if err == nil && len(outcomes) != len(jobs) {
		err = fmt.Errorf("%d outcomes for %d effects", len(outcomes), len(jobs))
	}
	if err != nil {
		return fmt.Errorf("load effects: %w", err)
	}
	for i, u := range units {
		u.accept(outcomes[i])
	}
	return nil
}

// publish makes the catalog and the findings from the sources as they stand.
func (l *Library) publish() {
	var findings diag.List
	var order []*unit
	winners := map[effects.ID]*unit{}
	replaced := map[effects.ID]bool{} // the built-in effects that a library has taken the place of
	for _, s := range l.sources {
		for _, place := range slices.Sorted(maps.Keys(s.notes)) {
			findings.Add(s.notes[place])
		}
		own := map[effects.ID]*unit{}
		for _, u := range s.units {
			findings.Add(u.loaded.Diagnostics...)
			if earlier := own[u.id()]; earlier != nil {
				clash := diag.Warningf(u.span(), "duplicate-effect", "%s replaces the effect of that name in %s", u.id(), earlier.job.File())
				findings.Add(clash.WithHint("give one of them another func or namespace"))
			}
			if earlier := winners[u.id()]; earlier != nil && earlier.job.Builtin {
				replaced[u.id()] = true
			}
			own[u.id()] = u
			winners[u.id()] = u
			order = append(order, u)
		}
	}

	var defs []*effects.Definition
	var ids []effects.ID
	faults := map[effects.ID]diag.List{}
	origins := make(map[effects.ID]Origin, len(winners))
	for _, u := range order {
		if winners[u.id()] != u {
			continue
		}
		origin := Origin{Job: u.job, inputs: u.loaded.Inputs}
		if replaced[u.id()] {
			warning := diag.Warningf(u.span(), "replaces-builtin", "%s replaces the built-in effect of that name", u.id())
			origin.Warnings.Add(warning.WithHint("if that is not meant, give it another func or namespace"))
			findings.Add(origin.Warnings...)
		}
		origins[u.id()] = origin
		ids = append(ids, u.id())
		if u.good != nil {
			defs = append(defs, u.good)
		}
		if u.loaded.Definition == nil {
			faults[u.id()] = slices.DeleteFunc(slices.Clone(u.loaded.Diagnostics), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
		}
	}
	l.current.Store(&snapshot{effects.NewCatalog(defs, faults), distinct(findings), origins, ids})
}

// distinct drops repeats, such as a fault in a file that several effects import.
func distinct(findings diag.List) diag.List {
	seen := make(map[diag.Diagnostic]bool, len(findings))
	return slices.DeleteFunc(findings, func(d diag.Diagnostic) bool {
		repeat := seen[d]
		seen[d] = true
		return repeat
	})
}
