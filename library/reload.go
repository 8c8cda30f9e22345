package library

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/internal/diag"
)

// reload brings up to date whatever depends on the touched files, and publishes the result if it differs.
func (w *watcher) reload(touched []string) {
	l := w.library
	l.mu.Lock()
	defer l.mu.Unlock()
	var affected []*effectEntry
	differs := false
	for _, s := range l.sources {
		relPaths := s.relPaths(touched)
		if len(relPaths) == 0 {
			continue
		}
		entries := slices.Clone(s.entries)
		warnings := fmt.Sprint(s.warnings)
		affected = append(affected, w.affected(s, relPaths)...)
		if w.started && w.failure != nil {
			s.warnings["."] = diag.Warningf(diag.Span{File: s.name}, "not-watched", "%v", w.failure)
			w.failure = nil
		}
		differs = differs || !slices.Equal(entries, s.entries) || warnings != fmt.Sprint(s.warnings)
	}

	before := make([]effects.Loaded, len(affected))
	for i, e := range affected {
		before[i] = e.loaded
	}
	stale := refreshAll(affected)
	if err := l.evaluate(stale); err != nil {
		for _, e := range stale {
			e.accept(effects.Loaded{Diagnostics: diag.List{diag.Errorf(e.span(), "not-loaded", "%v", err)}})
		}
	}
	for i, e := range affected {
		differs = differs || !sameOutcome(e.loaded, before[i])
	}
	for _, s := range l.sources {
		w.watchDependencies(s)
	}
	if differs {
		l.publish()
	}
}

// sameOutcome reports whether two outcomes have the same definition, diagnostics and paths of inputs.
func sameOutcome(a, b effects.Loaded) bool {
	samePath := func(x, y effects.Input) bool { return x.Path == y.Path }
	return a.Definition == b.Definition && a.NoEffect == b.NoEffect &&
		slices.Equal(a.Diagnostics, b.Diagnostics) &&
		slices.EqualFunc(a.Inputs, b.Inputs, samePath)
}

// relPaths returns those of the absolute paths that lie in the source, made relative to it.
func (s *source) relPaths(paths []string) map[string]bool {
	relPaths := map[string]bool{}
	for _, file := range paths {
		if rel, err := filepath.Rel(s.root, file); s.root != "" && err == nil && filepath.IsLocal(rel) {
			relPaths[filepath.ToSlash(rel)] = true
		}
	}
	return relPaths
}

// affected searches the source again where effects may have appeared or disappeared. It returns the entries that are
// new or that depend on one of the changed paths.
func (w *watcher) affected(s *source, relPaths map[string]bool) []*effectEntry {
	search := map[string]bool{}  // the paths to search again
	folders := map[string]bool{} // the folders whose list of files may have changed
	for relPath := range relPaths {
		folders[path.Dir(relPath)] = true
		if files.IsDefinition(relPath) {
			search[path.Dir(relPath)] = true
			continue
		}
		info, err := os.Lstat(s.onDisk(relPath))
		if err != nil || !info.Mode().IsRegular() || isZip(relPath) || isEffectFile(relPath) || relPath == "." {
			search[relPath] = true
		}
	}
	for relPath := range search {
		hidden := relPath != "." && slices.ContainsFunc(strings.Split(relPath, "/"), isSkipped)
		if !hidden && (relPath == "." || !covers(search, path.Dir(relPath))) {
			s.rescan(relPath, w.add)
		}
	}
	return slices.DeleteFunc(slices.Clone(s.entries), func(e *effectEntry) bool {
		if !w.started && !e.loaded.Cacheable && e.loaded.Diagnostics != nil {
			return true // This effect has just hung the evaluator in Open, and would hang it again.
		}
		return e.dependencies != nil && !slices.ContainsFunc(e.dependencies, func(dependency string) bool {
			dir, isList := strings.CutSuffix(dependency, "/")
			return covers(relPaths, dir) || isList && folders[dir]
		})
	})
}

// covers reports whether the set holds the path or a folder above it.
func covers(set map[string]bool, relPath string) bool {
	for !set[relPath] {
		slash := strings.LastIndexByte(relPath, '/')
		if slash < 0 {
			return set["."]
		}
		relPath = relPath[:slash]
	}
	return true
}

// watchDependencies works out which files each newly loaded entry depends on. It watches their folders too, because a
// search does not enter all of them.
func (w *watcher) watchDependencies(s *source) {
	for _, e := range s.entries {
		if e.dependencies != nil || s.root == "" {
			continue
		}
		e.dependencies = []string{e.relPath}
		if e.job.Zipped {
			continue
		}
		if !e.loaded.Cacheable && !e.job.IsFile() { // Its inputs may be unknown, so it depends on its whole folder.
			e.dependencies = append(e.dependencies, e.job.Dir()+"/")
		}
		for _, input := range e.loaded.Inputs {
			e.dependencies = append(e.dependencies, input.Path)
			target, err := filepath.EvalSymlinks(s.onDisk(input.Path))
			if err != nil {
				continue
			}
			for relPath := range s.relPaths([]string{target}) {
				w.add(s.onDisk(path.Dir(relPath)))
				if relPath != input.Path {
					e.dependencies = append(e.dependencies, relPath)
				}
			}
		}
	}
}
