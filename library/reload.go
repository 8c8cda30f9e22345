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
	var affected []*unit
	differs := false
	for _, s := range l.sources {
		places := s.places(touched)
		if len(places) == 0 {
			continue
		}
		units, notes := slices.Clone(s.units), fmt.Sprint(s.notes)
		affected = append(affected, w.affected(s, places)...)
		if w.started && w.failure != nil {
			s.notes["."] = diag.Warningf(diag.Span{File: s.name}, "not-watched", "%v", w.failure)
			w.failure = nil
		}
		differs = differs || !slices.Equal(units, s.units) || notes != fmt.Sprint(s.notes)
	}

	before := make([]effects.Loaded, len(affected))
	for i, u := range affected {
		before[i] = u.loaded
	}
	stale := refreshAll(affected)
	if err := l.evaluate(stale); err != nil {
		for _, u := range stale {
			u.accept(effects.Loaded{Diagnostics: diag.List{diag.Errorf(u.span(), "not-loaded", "%v", err)}})
		}
	}
	for i, u := range affected {
		differs = differs || u.loaded.Definition != before[i].Definition || !slices.Equal(u.loaded.Diagnostics, before[i].Diagnostics) ||
			!slices.EqualFunc(u.loaded.Inputs, before[i].Inputs, func(a, b effects.Input) bool { return a.Path == b.Path })
	}
	for _, s := range l.sources {
		w.follow(s)
	}
	if differs {
		l.publish()
	}
}

// places returns those of the paths that are in the source, as paths within it.
func (s *source) places(paths []string) map[string]bool {
	places := map[string]bool{}
	for _, file := range paths {
		if rel, err := filepath.Rel(s.root, file); s.root != "" && err == nil && filepath.IsLocal(rel) {
			places[filepath.ToSlash(rel)] = true
		}
	}
	return places
}

// affected searches the source where effects may have come or gone, and returns the units that are
// new or depend on one of the places.
func (w *watcher) affected(s *source, places map[string]bool) []*unit {
	search, folders := map[string]bool{}, map[string]bool{}
	for place := range places {
		folders[path.Dir(place)] = true
		if files.IsDefinition(place) {
			search[path.Dir(place)] = true
		} else if info, err := os.Lstat(s.onDisk(place)); err != nil || !info.Mode().IsRegular() || isZip(place) || place == "." {
			search[place] = true
		}
	}
	for place := range search {
		hidden := place != "." && slices.ContainsFunc(strings.Split(place, "/"), isSkipped)
		if !hidden && (place == "." || !covers(search, path.Dir(place))) {
			s.rescan(place, w.add)
		}
	}
	return slices.DeleteFunc(slices.Clone(s.units), func(u *unit) bool {
		if !w.started && !u.loaded.Settled && u.loaded.Diagnostics != nil {
			return true // it has just hung the evaluator, and would again
		}
		return u.needs != nil && !slices.ContainsFunc(u.needs, func(need string) bool {
			dir, isList := strings.CutSuffix(need, "/")
			return covers(places, dir) || isList && folders[dir]
		})
	})
}

// covers reports whether the set holds the place or a folder above it.
func covers(set map[string]bool, place string) bool {
	for !set[place] {
		slash := strings.LastIndexByte(place, '/')
		if slash < 0 {
			return set["."]
		}
		place = place[:slash]
	}
	return true
}

// follow works out what each newly loaded unit depends on, and watches the folders of those files
// that a search does not enter.
func (w *watcher) follow(s *source) {
	for _, u := range s.units {
		if u.needs != nil || s.root == "" {
			continue
		}
		u.needs = []string{u.place}
		if u.job.Zipped {
			continue
		}
		if !u.loaded.Settled { // its inputs may be unknown
			u.needs = append(u.needs, u.job.Dir()+"/")
		}
		for _, input := range u.loaded.Inputs {
			u.needs = append(u.needs, input.Path)
			target, err := filepath.EvalSymlinks(s.onDisk(input.Path))
			if err != nil {
				continue
			}
			for place := range s.places([]string{target}) {
				w.add(s.onDisk(path.Dir(place)))
				if place != input.Path {
					u.needs = append(u.needs, place)
				}
			}
		}
	}
}
