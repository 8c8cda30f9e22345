package effects

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/weft/weft/internal/diag"
)

// Catalog is an immutable set of effects.
type Catalog struct {
	byID   map[ID]*Definition
	sorted []*Definition
	faults map[ID]diag.List
	enums  map[string][]Choice

	base     *Catalog // the catalog that this one is laid over, or nil
	mu       sync.Mutex
	overlays []overlay // the results of With, the most recently used first
}

// overlay is a catalog that With has made, and the definitions that were last given for it.
type overlay struct {
	defs    []*Definition
	catalog *Catalog
}

// maxOverlays is how many results of With a catalog remembers.
const maxOverlays = 16

// NewCatalog returns a catalog of the linked effects and defs. If two have the same ID, the later one is kept.
// faults gives the errors of each effect that failed to load. Such an effect may still have its last good version
// in defs.
func NewCatalog(defs []*Definition, faults map[ID]diag.List) *Catalog {
	defs = slices.Concat(linked, defs)
	c := &Catalog{byID: make(map[ID]*Definition, len(defs)), faults: faults, enums: enumsOf(defs)}
	for _, d := range defs {
		c.byID[d.ID] = d
	}
	for _, d := range defs {
		for _, part := range d.Parts {
			if c.byID[part.ID] == nil && c.byID[d.ID] == d {
				c.byID[part.ID] = part
			}
		}
	}
	c.sort()
	return c
}

func (c *Catalog) sort() {
	c.sorted = slices.SortedFunc(maps.Values(c.byID), func(a, b *Definition) int { return cmp.Compare(a.ID, b.ID) })
}

// Base returns the catalog of the libraries, without anything that With has laid over it.
func (c *Catalog) Base() *Catalog { return cmp.Or(c.base, c) }

// With returns c's Base with more effects, which replace those of the same ID. Equal definitions give the same pointer
// as they did in a recent call, so that callers can detect a change by comparing pointers.
func (c *Catalog) With(defs []*Definition) *Catalog {
	base := c.Base()
	if len(defs) == 0 {
		return base
	}
	base.mu.Lock()
	defer base.mu.Unlock()
	equal := func(a, b *Definition) bool { return a == b || reflect.DeepEqual(a, b) }
	found := overlay{defs: defs}
	i := slices.IndexFunc(base.overlays, func(o overlay) bool { return slices.EqualFunc(o.defs, defs, equal) })
	if i >= 0 {
		found.catalog = base.overlays[i].catalog
		base.overlays = slices.Delete(base.overlays, i, i+1)
	} else {
		found.catalog = base.layOver(defs)
	}
	base.overlays = slices.Insert(base.overlays[:min(len(base.overlays), maxOverlays-1)], 0, found)
	return found.catalog
}

func (c *Catalog) layOver(defs []*Definition) *Catalog {
	next := &Catalog{base: c, byID: maps.Clone(c.byID), faults: maps.Clone(c.faults), enums: c.enums}
	for _, d := range defs {
		next.byID[d.ID] = d
		delete(next.faults, d.ID)
	}
	next.sort()
	return next
}

// Lookup returns the effect with that ID.
func (c *Catalog) Lookup(id ID) (*Definition, bool) {
	d, ok := c.byID[id]
	return d, ok
}

// All lists the effects by ID. The caller must not modify the slice.
func (c *Catalog) All() []*Definition { return c.sorted }

// Faults returns the errors that keep the effect's current files from loading. It returns nil if they load, or if
// there is no such effect.
func (c *Catalog) Faults(id ID) diag.List { return c.faults[id] }

// Faulty lists, in order, the effects that have Faults.
func (c *Catalog) Faulty() []ID {
	ids := slices.Sorted(maps.Keys(c.faults))
	return slices.DeleteFunc(ids, func(id ID) bool { return len(c.faults[id]) == 0 })
}
