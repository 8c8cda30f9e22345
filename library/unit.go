package library

import (
	"cmp"
	"maps"
	"path"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/internal/diag"
)

// unit is one effect's folder and what came of it.
type unit struct {
	job    effects.Job
	place  string // the definition file, or the zip that holds it, as a path within the source
	loaded effects.Loaded
	good   *effects.Definition // the last version that loaded
	needs  []string            // the paths within the source to watch for it; nil until worked out
}

func (u *unit) id() effects.ID {
	if u.good != nil {
		return u.good.ID
	}
	return cmp.Or(u.loaded.ID, u.job.ID())
}

func (u *unit) span() diag.Span {
	if u.good != nil {
		return u.good.Span
	}
	return diag.Span{File: u.job.File()}
}

// accept takes a new outcome. An unchanged definition keeps its pointer, by which others know it.
func (u *unit) accept(loaded effects.Loaded) {
	if loaded.Inputs == nil { // the evaluator died of it; what mattered before still does
		loaded.Inputs, loaded.Settled = u.loaded.Inputs, false
	}
	if loaded.Definition != nil {
		if !reflect.DeepEqual(loaded.Definition, u.good) {
			u.good = loaded.Definition
		}
		loaded.Definition = u.good
	}
	u.loaded, u.needs = loaded, nil
}

// refresh brings the unit up to date if that takes no evaluator, which is so when nothing but the
// text of its shaders or its help has changed.
func (u *unit) refresh(lib *files.Reader) (upToDate bool) {
	if !u.loaded.Settled {
		return false
	}
	loaded := u.loaded
	for i, was := range u.loaded.Inputs {
		now := lib.Input(was.Path)
		if now == was {
			continue
		}
		text, err := lib.Read(was.Path)
		if err != nil || loaded.Definition == nil {
			return false
		}
		if loaded.Definition = u.withText(loaded.Definition, was.Path, text); loaded.Definition == nil {
			return false
		}
		loaded.Inputs = slices.Clone(loaded.Inputs)
		loaded.Inputs[i] = now
	}
	if loaded.Definition != u.loaded.Definition {
		u.accept(loaded)
	}
	return true
}

// withText returns a copy of def with new text in one file, or nil if that is no shader or help.
func (u *unit) withText(def *effects.Definition, file, text string) *effects.Definition {
	changed := *def
	if file == path.Join(u.job.Dir(), effects.HelpFile) && def.Help != "" {
		changed.Help = text
		return &changed
	}
	changed.Programs = maps.Clone(def.Programs)
	var result *effects.Definition
	for name, program := range def.Programs {
		if program.Source.HasOwnIncludes() {
			return nil // the files that matter may be others now
		}
		if program.Source.File == u.job.Name(file) {
			if program.Source.Text = text; program.Source.HasOwnIncludes() {
				return nil
			}
			changed.Programs[name], result = program, &changed
		}
	}
	return result
}

// refreshAll refreshes the units and returns those that need the evaluator.
func refreshAll(units []*unit) (stale []*unit) {
	readers := make([]*files.Reader, len(units))
	type folder struct{ root, scope string }
	shared := map[folder]*files.Reader{} // so that a file which many effects import is read once
	for i, u := range units {
		key := folder{u.job.Root, u.job.Scope}
		readers[i] = shared[key]
		if readers[i] != nil || !u.loaded.Settled {
			continue
		}
		lib, err := files.Open(u.job)
		if err != nil {
			continue // The evaluator will say why.
		}
		defer lib.Close()
		readers[i] = lib
		if u.job.Root != "" {
			shared[key] = lib
		}
	}
	upToDate := make([]bool, len(units))
	inParallel(len(units), func(i int) { upToDate[i] = readers[i] != nil && units[i].refresh(readers[i]) })
	for i, u := range units {
		if !upToDate[i] {
			stale = append(stale, u)
		}
	}
	return stale
}

// inParallel calls do with each number below n, on all processors.
func inParallel(n int, do func(i int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	group.Wait()
}
