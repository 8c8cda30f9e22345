package library

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/filetree"
)

// source is one library: a folder, a zip, one effect file or the built-in effects. Paths within it use forward
// slashes, and "." is the source itself.
type source struct {
	name      string // as the user gave it
	root      string // absolute and free of links; "" for the built-in effects
	zipped    bool
	only      string                     // for a source that is one effect file, its name in the folder root
	scopeDirs []string                   // the Origins of its Location, with symbolic links resolved
	entries   []*effectEntry             // sorted by the path of the definition file
	warnings  map[string]diag.Diagnostic // for each path that could not be searched or watched, the reason
}

func builtinSource() *source {
	return &source{name: "builtin", warnings: map[string]diag.Diagnostic{}}
}

func diskSource(location Location) (*source, error) {
	s := &source{name: location.Dir, warnings: map[string]diag.Diagnostic{}}
	for _, origin := range location.Origins {
		s.scopeDirs = append(s.scopeDirs, filetree.Real(origin))
	}
	err := s.locate()
	err = diag.WithoutPath(err)
	if err != nil {
		return nil, fmt.Errorf("library %s: %w", location.Dir, err)
	}
	return s, nil
}

// locate finds the source on disk and makes sure that it can be read.
func (s *source) locate() error {
	info, err := os.Stat(s.name)
	if err != nil {
		return err
	}
	absolute, err := filepath.Abs(s.name)
	if err != nil {
		return err
	}
	s.root, err = filepath.EvalSymlinks(absolute)
	if err != nil {
		return err
	}
	if info.Mode().IsRegular() && effects.FormatOf(filepath.Base(s.root)) != effects.FolderFormat {
		s.only = filepath.Base(s.root)
		s.root = filepath.Dir(s.root)
		s.name = filepath.Dir(s.name)
	}
	s.zipped = !info.IsDir() && s.only == ""
	if s.zipped && (!info.Mode().IsRegular() || !isZip(s.name)) {
		return errors.New("not a folder or a zip, nor an effect's file")
	}
	lib, err := files.Open(effects.Job{Root: s.root, Zipped: s.zipped})
	if err == nil {
		lib.Close()
	}
	return err
}

// restore finds the source's effects and gives each what the cache remembers of it. It returns those
// that need the evaluator, and whether the cache will be out of date.
func (s *source) restore(c cache) (stale []*effectEntry, dirty bool) {
	var remembered map[string]effects.Loaded
	var group sync.WaitGroup
	group.Go(func() { remembered = c.load() })
	s.rescan(".", func(string) {})
	group.Wait()

	for _, e := range s.entries {
		if loaded := remembered[e.job.File()]; !e.job.IsFile() || loaded.ID == e.job.ID() {
			e.loaded = loaded
		}
	}
	stale = refreshAll(s.entries)
	for _, e := range stale {
		e.loaded = effects.Loaded{}
	}
	for _, e := range s.entries {
		e.lastGood = e.loaded.Definition
		dirty = dirty || e.lastGood != remembered[e.job.File()].Definition
	}
	return stale, dirty || len(stale) > 0 || len(remembered) != len(s.entries)
}

// rescan searches one folder or zip of the source again. Effects that are still there keep their entries.
// beforeRead is called with each folder on disk just before it is read, possibly from several goroutines.
func (s *source) rescan(relPath string, beforeRead func(dir string)) {
	found := s.search(relPath, beforeRead)
	maps.DeleteFunc(s.warnings, func(at string, _ diag.Diagnostic) bool { return within(at, relPath) })
	maps.Copy(s.warnings, found.warnings)

	known := map[string]*effectEntry{} // by place, so that definition.js can take over from definition.json
	s.entries = slices.DeleteFunc(s.entries, func(e *effectEntry) bool {
		if within(e.relPath, relPath) {
			known[e.place()] = e
			return true
		}
		return false
	})
	for _, e := range found.entries {
		if old := known[e.place()]; old != nil && old.job.Definition == e.job.Definition {
			e = old
		} else if old != nil {
			e.lastGood = old.lastGood
		}
		s.entries = append(s.entries, e)
	}
	slices.SortFunc(s.entries, func(a, b *effectEntry) int {
		if a.relPath != b.relPath {
			return strings.Compare(a.relPath, b.relPath)
		}
		return strings.Compare(a.job.Definition, b.job.Definition)
	})
	s.separateNamesakes()
}

// within reports whether file is dir or lies below it.
func within(file, dir string) bool {
	rest, ok := strings.CutPrefix(file, dir)
	return dir == "." || ok && (rest == "" || rest[0] == '/')
}

func (s *source) onDisk(file string) string { return filepath.Join(s.root, filepath.FromSlash(file)) }

// scope returns the Scope of the effect in a folder of the source.
func (s *source) scope(dir string) string {
	deepest := s.root
	for _, origin := range s.scopeDirs {
		if common := filetree.Common(s.onDisk(dir), origin); filetree.Within(common, deepest) {
			deepest = common
		}
	}
	if deepest == s.root {
		return ""
	}
	scope, _ := filepath.Rel(s.root, deepest) // It lies within the root.
	return filepath.ToSlash(scope)
}
