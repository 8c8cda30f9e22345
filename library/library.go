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
	"github.com/weft/weft/effects/shaderfile"
	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/internal/diag"
)

// Evaluator returns the outcome of each job, in order. It returns an error only if the evaluator itself fails.
// The faults of an effect belong in that effect's outcome. An Evaluator is never called with no jobs.
type Evaluator func(jobs []effects.Job) ([]effects.Loaded, error)

// Library holds the built-in effects and the effects of some folders. It is safe for concurrent use.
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
	Dir string // a folder, a zip, or an effect that is one file
	// Origins are folders inside Dir that limit what an effect may read. For each origin, take the deepest folder
	// that holds both the origin and the effect. The effect may read only the deepest of those folders.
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

// Open loads the built-in effects and then every effect at any depth in each location. If two effects have the same
// ID, the later one is used. A location may be one effect's folder, or a zip. A faulty effect does not make Open
// fail: see Findings and the catalog's Faults.
func Open(locations []Location, eval Evaluator) (*Library, error) {
	l := &Library{eval: eval, sources: []*source{builtinSource()}}
	for _, location := range locations {
		s, err := diskSource(location)
		if err != nil {
			return nil, err
		}
		sameRoot := func(earlier *source) bool { return earlier.root == s.root && earlier.only == s.only }
		if i := slices.IndexFunc(l.sources, sameRoot); i >= 0 {
			if earlier := l.sources[i].scopeDirs; len(earlier) > 0 && len(s.scopeDirs) > 0 {
				s.scopeDirs = append(s.scopeDirs, earlier...)
			} else {
				s.scopeDirs = nil // The user has chosen this folder, so its effects may read all of it.
			}
			l.sources = slices.Delete(l.sources, i, i+1)
		}
		l.sources = append(l.sources, s)
	}

	caches := make([]cache, len(l.sources))
	stale := make([][]*effectEntry, len(l.sources))
	dirty := make([]bool, len(l.sources))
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
			caches[i].save(s.entries)
		}
	}
	l.publish()
	return l, nil
}

// Catalog returns the effects as they were last loaded.
func (l *Library) Catalog() *effects.Catalog { return l.current.Load().catalog }

// Findings returns every diagnostic that loading has found in the current files, in the order of the libraries and
// their folders. The caller must not modify the list.
func (l *Library) Findings() diag.List { return l.current.Load().findings }

// UserDir returns the folder for the user's own effects, which may not exist yet.
func UserDir() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("find the folder for your own effects: %w", err)
	}
	return filepath.Join(config, "weft", "effects"), nil
}

// evaluate loads the entries again. If it fails, they are left as they were.
func (l *Library) evaluate(all []*effectEntry) error {
	var entries, shaders []*effectEntry
	for _, e := range all {
		if e.job.Format() == effects.ShaderFormat {
			shaders = append(shaders, e)
		} else {
			entries = append(entries, e)
		}
	}
	if err := l.callEvaluator(entries); err != nil {
		return err
	}
	// Reading a shader's header runs none of its author's code, so it needs no evaluator.
	inParallel(len(shaders), func(i int) { shaders[i].accept(shaderfile.Load(shaders[i].job)) })
	return nil
}

func (l *Library) callEvaluator(entries []*effectEntry) error {
	if len(entries) == 0 {
		return nil
	}
	jobs := make([]effects.Job, len(entries))
	for i, e := range entries {
		jobs[i] = e.job
	}
	outcomes, err := l.eval(jobs)
	if err == nil && len(outcomes) != len(jobs) {
		err = fmt.Errorf("%d outcomes for %d effects", len(outcomes), len(jobs))
	}
	if err != nil {
		return fmt.Errorf("load effects: %w", err)
	}
	for i, e := range entries {
		e.accept(outcomes[i])
	}
	return nil
}

// publish builds the catalog and the findings from the current state of the sources.
func (l *Library) publish() {
	var findings diag.List
	var order []*effectEntry
	winners := map[effects.ID]*effectEntry{}
	replaced := map[effects.ID]bool{} // the built-in effects that a library has taken the place of
	for _, s := range l.sources {
		for _, relPath := range slices.Sorted(maps.Keys(s.warnings)) {
			findings.Add(s.warnings[relPath])
		}
		inSource := map[effects.ID]*effectEntry{}
		for _, e := range s.entries {
			if e.loaded.NoEffect && s.only == "" {
				continue
			}
			findings.Add(e.loaded.Diagnostics...)
			if earlier := inSource[e.id()]; earlier != nil {
				clash := diag.Warningf(e.span(), "duplicate-effect",
					"%s replaces the effect of that name in %s", e.id(), earlier.job.File())
				findings.Add(clash.WithHint("give one of them another func or namespace"))
			}
			if earlier := winners[e.id()]; earlier != nil && earlier.job.Builtin {
				replaced[e.id()] = true
			}
			inSource[e.id()] = e
			winners[e.id()] = e
			order = append(order, e)
		}
	}

	var defs []*effects.Definition
	var ids []effects.ID
	faults := map[effects.ID]diag.List{}
	origins := make(map[effects.ID]Origin, len(winners))
	for _, e := range order {
		if winners[e.id()] != e {
			continue
		}
		origin := Origin{Job: e.job, Namesakes: e.namesakes, inputs: e.loaded.Inputs}
		if replaced[e.id()] {
			warning := diag.Warningf(e.span(), "replaces-builtin",
				"%s replaces the built-in effect of that name", e.id())
			origin.Warnings.Add(warning.WithHint("if that is not meant, give it another func or namespace"))
			findings.Add(origin.Warnings...)
		}
		origins[e.id()] = origin
		ids = append(ids, e.id())
		if e.lastGood != nil {
			defs = append(defs, e.lastGood)
		}
		if e.loaded.Definition == nil {
			faults[e.id()] = slices.DeleteFunc(slices.Clone(e.loaded.Diagnostics), isNotError)
		}
	}
	defs = slices.Concat(valuenode.All(), []*effects.Definition{layersDefinition()}, defs)
	catalog := effects.NewCatalog(defs, faults)
	l.current.Store(&snapshot{catalog, distinct(findings), origins, ids})
}

func isNotError(d diag.Diagnostic) bool { return d.Severity != diag.Error }

// distinct drops repeats, such as a fault in a file that several effects import.
func distinct(findings diag.List) diag.List {
	seen := make(map[diag.Diagnostic]bool, len(findings))
	return slices.DeleteFunc(findings, func(d diag.Diagnostic) bool {
		repeat := seen[d]
		seen[d] = true
		return repeat
	})
}
