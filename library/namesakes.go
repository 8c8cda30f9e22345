package library

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
)

// separateNamesakes gives an ID of its own to each of the source's effects that are named after their files.
// Collections of shaders often use a name in several folders. The file in the highest folder keeps the plain name, and
// the others add that of their folder, or else a number.
func (s *source) separateNamesakes() {
	groups := map[effects.ID][]*effectEntry{}
	for _, e := range s.entries {
		if plain := e.job; plain.IsFile() {
			plain.Suffix = ""
			groups[plain.ID()] = append(groups[plain.ID()], e)
		}
	}
	depth := func(e *effectEntry) int { return strings.Count(e.job.File(), string(os.PathSeparator)) }
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b *effectEntry) int { return cmp.Compare(depth(a), depth(b)) })
		taken := map[string]bool{}
		var namesakes []string
		for i, e := range group {
			suffix := ""
			if i > 0 && e.job.Dir() != group[0].job.Dir() {
				suffix = strings.TrimPrefix(effects.ToName(path.Base(e.job.Dir())), "_")
			}
			if taken[suffix] {
				suffix += fmt.Sprint(i + 1)
			}
			taken[suffix] = true
			if e.job.Suffix != suffix {
				e.job.Suffix = suffix
				e.loaded = effects.Loaded{}
				e.dependencies = nil
			}
			e.namesakes = nil
			if e.job.Root == group[0].job.Root {
				e.namesakes = slices.Clip(namesakes)
				namesakes = append(namesakes, e.job.Definition)
			}
		}
	}
}
