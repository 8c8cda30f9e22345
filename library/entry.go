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

// effectEntry is one effect of a source, with the outcome of loading it.
type effectEntry struct {
	job          effects.Job
	relPath      string // the definition file, or the zip that holds it, as a path within the source
	loaded       effects.Loaded
	lastGood     *effects.Definition // the last version that loaded
	namesakes    []string            // see Origin.Namesakes
	dependencies []string            // the paths within the source to watch; nil until watchDependencies finds them
}

func (e *effectEntry) id() effects.ID {
	if e.lastGood != nil {
		return e.lastGood.ID
	}
	return cmp.Or(e.loaded.ID, e.job.ID())
}

// place returns the folder that the effect owns, or else its one file.
func (e *effectEntry) place() string {
	if e.job.IsFile() {
		return e.job.File()
	}
	return e.job.Name(e.job.Dir())
}

func (e *effectEntry) span() diag.Span {
	if e.lastGood != nil {
		return e.lastGood.Span
	}
	return diag.Span{File: e.job.File()}
}

// accept stores a new outcome. An unchanged definition keeps its pointer, because other packages compare pointers to
// detect a change.
func (e *effectEntry) accept(loaded effects.Loaded) {
	if loaded.Inputs == nil {
		// The evaluator died while it loaded this effect. The previous inputs are still the files to watch.
		loaded.Inputs = e.loaded.Inputs
		loaded.Cacheable = false
	}
	if loaded.NoEffect && e.lastGood != nil {
		// An effect that is in use must not vanish because of a mistake in typing.
		loaded.NoEffect = false
	}
	if loaded.Definition != nil {
		if !reflect.DeepEqual(loaded.Definition, e.lastGood) {
			e.lastGood = loaded.Definition
		}
		loaded.Definition = e.lastGood
	}
	e.loaded = loaded
	e.dependencies = nil
}

// refresh brings the entry up to date without the evaluator, if it can. That is possible when only the text of the
// effect's shaders or help has changed.
func (e *effectEntry) refresh(lib *files.Reader) (upToDate bool) {
	if !e.loaded.Cacheable {
		return false
	}
	loaded := e.loaded
	for i, was := range e.loaded.Inputs {
		now := lib.Input(was.Path)
		if now == was {
			continue
		}
		text, err := lib.Read(was.Path)
		if err != nil || loaded.Definition == nil || e.job.IsFile() {
			return false
		}
		loaded.Definition = e.withText(loaded.Definition, was.Path, text)
		if loaded.Definition == nil {
			return false
		}
		loaded.Inputs = slices.Clone(loaded.Inputs)
		loaded.Inputs[i] = now
	}
	if loaded.Definition != e.loaded.Definition {
		e.accept(loaded)
	}
	return true
}

// withText returns a copy of def with new text in one file. It returns nil if the file is not a shader or the help.
func (e *effectEntry) withText(def *effects.Definition, file, text string) *effects.Definition {
	changed := *def
	if file == path.Join(e.job.Dir(), effects.HelpFile) && def.Help != "" {
		changed.Help = text
		return &changed
	}
	changed.Programs = maps.Clone(def.Programs)
	var result *effects.Definition
	for name, program := range def.Programs {
		if program.Source.HasOwnIncludes() {
			return nil // The set of included files may have changed.
		}
		if program.Source.File == e.job.Name(file) {
			program.Source.Text = text
			if program.Source.HasOwnIncludes() {
				return nil
			}
			changed.Programs[name] = program
			result = &changed
		}
	}
	return result
}

// refreshAll refreshes the entries and returns those that need the evaluator.
func refreshAll(entries []*effectEntry) (stale []*effectEntry) {
	readers := make([]*files.Reader, len(entries))
	type folder struct{ root, scope string }
	shared := map[folder]*files.Reader{} // so that a file which many effects import is read once
	for i, e := range entries {
		key := folder{e.job.Root, e.job.Scope}
		readers[i] = shared[key]
		if readers[i] != nil || !e.loaded.Cacheable {
			continue
		}
		lib, err := files.Open(e.job)
		if err != nil {
			continue // The evaluator will say why.
		}
		defer lib.Close()
		readers[i] = lib
		if e.job.Root != "" {
			shared[key] = lib
		}
	}
	upToDate := make([]bool, len(entries))
	inParallel(len(entries), func(i int) { upToDate[i] = readers[i] != nil && entries[i].refresh(readers[i]) })
	for i, e := range entries {
		if !upToDate[i] {
			stale = append(stale, e)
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
