package effects

import (
	"cmp"
	"maps"
	"slices"

	"github.com/weft/weft/internal/diag"
)

// Catalog is an immutable set of effects.
type Catalog struct {
	byID   map[ID]*Definition
	sorted []*Definition
	faults map[ID]diag.List
	enums  map[string][]Choice
}

// NewCatalog returns a catalog of the linked effects and defs. If two have the same ID, the later one is kept.
// faults gives the errors of each effect that failed to load. Such an effect may still have its last good version
// in defs.
func NewCatalog(defs []*Definition, faults map[ID]diag.List) *Catalog {
	defs = slices.Concat(linked, defs)
	c := &Catalog{byID: make(map[ID]*Definition, len(defs)), faults: faults, enums: enumsOf(defs)}
	for _, d := range defs {
		c.byID[d.ID] = d
	}
	c.sorted = slices.SortedFunc(maps.Values(c.byID), func(a, b *Definition) int { return cmp.Compare(a.ID, b.ID) })
	return c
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
