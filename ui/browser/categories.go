package browser

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
)

// category is a part of the browser. Each effect is of one kind, and may also be a favourite or recently used.
type category int

const (
	all category = iota
	favourites
	recent

	// The rest are the kinds of effect.
	components
	sources
	generators
	colour
	blur
	distort
	stylise
	mix
	timing
	simulations
	particles
	threeD
	values
	other
	categoryCount
)

func (c category) String() string {
	return [...]string{
		all: "All", favourites: "Favourites", recent: "Recent", components: "This project", sources: "Media and text",
		generators: "Generators", colour: "Colour", blur: "Blur and lens", distort: "Move and distort",
		stylise: "Stylise", mix: "Mix and mask", simulations: "Simulations", particles: "Particles", threeD: "3D",
		timing: "Time", values: "Values", other: "Other",
	}[c]
}

// filterKinds gives the kind of a filter by the first of its tags that is listed here.
var filterKinds = map[string]category{
	"color": colour, "palette": colour,
	"blur": blur, "lens": blur, "antialiasing": blur,
	"distort": distort, "transform": distort, "tiling": distort,
	"edges": stylise, "glitch": stylise, "pixel": stylise, "pattern": stylise, "noise": stylise, "text": stylise,
	"video": stylise, "geometric": stylise, "fractal": stylise,
	"blend": mix,
	"sim":   simulations,
}

// kindOf works out an effect's kind from its signals and its tags.
func kindOf(def *effects.Definition) category {
	tagged := func(tags ...string) bool {
		return slices.ContainsFunc(def.Tags, func(tag string) bool { return slices.Contains(tags, tag) })
	}
	starter := def.IsStarter()
	switch {
	case len(def.Values) > 0:
		return values
	case def.Gives() == effects.Particles || tagged("agents"):
		return particles
	case def.Gives() != effects.Picture || tagged("3d", "mesh"):
		return threeD
	case def.ID.Namespace() == "mixer":
		return mix
	case starter && tagged("image", "video", "text", "audio", "midi"):
		return sources
	case starter && tagged("sim"):
		return simulations
	case starter:
		return generators
	case tagged("video") && tagged("util"):
		return timing
	}
	for _, tag := range def.Tags {
		if kind, ok := filterKinds[tag]; ok {
			return kind
		}
	}
	return other
}

// section is a run of effects in the grid. It has a heading unless its title is empty.
type section struct {
	title   string
	effects []*effects.Definition
}

// Picks are the effects that the user has marked or used.
type Picks struct {
	Favourites []effects.ID `json:"favourites"`
	Recent     []effects.ID `json:"recent"` // the latest first
}

// listing is the result of a search, divided into categories.
type listing struct {
	ranked     bool // The effects are in the order of how well they match a query.
	byCategory [categoryCount][]*effects.Definition
}

// newListing divides found into categories. Unless it is ranked, it is sorted by name, with the built-in effects first.
func newListing(found []*effects.Definition, ranked bool, picks Picks, kinds map[effects.ID]category) *listing {
	if !ranked {
		found = slices.Clone(found)
		slices.SortStableFunc(found, func(a, b *effects.Definition) int {
			return cmp.Or(cmp.Compare(origin(a), origin(b)), strings.Compare(sortKey(a), sortKey(b)))
		})
	}
	l := &listing{ranked: ranked}
	l.byCategory[all] = found
	byID := make(map[effects.ID]*effects.Definition, len(found))
	for _, def := range found {
		byID[def.ID] = def
		l.byCategory[kinds[def.ID]] = append(l.byCategory[kinds[def.ID]], def)
	}
	for c, ids := range map[category][]effects.ID{favourites: picks.Favourites, recent: picks.Recent} {
		for _, id := range ids {
			if def := byID[id]; def != nil {
				l.byCategory[c] = append(l.byCategory[c], def)
			}
		}
	}
	return l
}

func sortKey(def *effects.Definition) string { return strings.ToLower(name(def)) }

// origin is 0 for a built-in effect, and 1 for any other.
func origin(def *effects.Definition) int {
	if def.Builtin {
		return 0
	}
	return 1
}

// sections returns what the grid shows for a category. With no query, all the effects are shown kind by kind:
// first the built-in ones, and then those of the libraries.
func (l *listing) sections(shown category) []section {
	if shown != all || l.ranked {
		return []section{{effects: l.byCategory[shown]}}
	}
	var builtin, added []section
	for c := favourites; c < categoryCount; c++ {
		defs := l.byCategory[c]
		split := slices.IndexFunc(defs, func(def *effects.Definition) bool { return !def.Builtin })
		if c <= components || split < 0 {
			split = len(defs)
		}
		builtin = append(builtin, section{c.String(), defs[:split]})
		added = append(added, section{c.String() + ", from libraries", defs[split:]})
	}
	return slices.Concat(builtin, added)
}
