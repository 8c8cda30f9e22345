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
	for _, u := range s.entries {
		if plain := u.job; plain.IsFile() {
			plain.Suffix = ""
			groups[plain.ID()] = append(groups[plain.ID()], u)
		}
	}
	depth := func(u *effectEntry) int { return strings.Count(u.job.File(), string(os.PathSeparator)) }
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b *effectEntry) int { return cmp.Compare(depth(a), depth(b)) })
		taken := map[string]bool{}
		var namesakes []string
		for i, u := range group {
			suffix := ""
			if i > 0 && u.job.Dir() != group[0].job.Dir() {
				suffix = strings.TrimPrefix(effects.ToName(path.Base(u.job.Dir())), "_")
			}
			if taken[suffix] {
				suffix += fmt.Sprint(i + 1)
			}
			taken[suffix] = true
			if u.job.Suffix != suffix {
				u.job.Suffix = suffix
				u.loaded = effects.Loaded{}
				u.dependencies = nil
			}
			u.namesakes = nil
			if u.job.Root == group[0].job.Root {
				u.namesakes = slices.Clip(namesakes)
				namesakes = append(namesakes, u.job.Definition)
			}
		}
	}
}
