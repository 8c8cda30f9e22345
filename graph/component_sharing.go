package graph

import (
	"maps"
	"reflect"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
)

// noLibraries is the catalog for work that looks only at the components which a document holds.
var noLibraries = new(effects.Catalog)

// pickComponents returns those of a document's Components that the nodes of a graph use, at any depth.
func (d *Document) pickComponents(g *Document) map[effects.ID]*Subgraph {
	var picked map[effects.ID]*Subgraph
	for _, id := range d.withGraphOf(g).UsedComponents(noLibraries) {
		nilmap.Put(&picked, id, d.Components[id])
	}
	return picked
}

// ComponentProject returns a project that holds one component as its own, a use of it, and the components that it uses.
// If a library has an example for the component, that takes the place of the use.
func (d *Document) ComponentProject(cat *effects.Catalog, id effects.ID) (*Document, error) {
	c, ok := d.Component(cat, id)
	if !ok {
		return nil, errNoComponent(id)
	}
	own := *c
	own.Linked = false
	project, _ := AddNode{ID: New().FreshID(id), Effect: id}.Apply(New()) // The ID is free.
	project.Components = with(d.Components, id, &own)
	project = project.WithLibraryCopies(cat)
	project.Components = project.pickComponents(project)
	if def, ok := cat.Base().Lookup(id); ok {
		if example, ok := ExampleOf(def); ok {
			project = project.withGraphOf(example)
		}
	}
	return project, nil
}

// mergeComponents adds the components that a fragment uses to d's. It returns them all, and the fragment as it must be
// pasted. A component gets a new ID if d has a different one under the same ID.
func (d *Document) mergeComponents(fragment *Document) (map[effects.ID]*Subgraph, *Document) {
	m := componentMerger{into: d.Components, from: fragment.Components, ids: map[effects.ID]effects.ID{}}
	merged := m.mergeGraph(fragment.AsBody())
	return m.into, fragment.withGraphOf(merged)
}

// componentMerger adds the components of one document to those of another.
type componentMerger struct {
	into, from map[effects.ID]*Subgraph
	ids        map[effects.ID]effects.ID // the ID in into of each component that has been merged
}

// mergeGraph merges the components that a body uses, and returns the body with their new IDs.
func (m *componentMerger) mergeGraph(body *Document) *Document {
	for _, node := range body.IDs() {
		if id := body.Nodes[node].Effect; m.from[id] != nil && m.ids[id] == "" {
			m.mergeComponent(id)
		}
	}
	return body.WithEffectsReplaced(m.ids)
}

func (m *componentMerger) mergeComponent(id effects.ID) {
	m.ids[id] = id
	c := *m.from[id]
	c.Body = m.mergeGraph(c.Body)
	if held := m.into[id]; held != nil {
		if held.Linked && c.Linked || held.isLike(&c) {
			return
		}
		for _, other := range slices.Sorted(maps.Keys(m.into)) {
			if m.into[other].isLike(&c) { // An earlier paste has brought it.
				m.ids[id] = other
				return
			}
		}
		taken := Document{Components: maps.Clone(m.from)}
		maps.Copy(taken.Components, m.into)
		m.ids[id] = taken.FreshComponentID(noLibraries, id.Func())
		c.Name = forkName(c.Name, m.ids[id])
		c.Linked = false
	}
	m.into = with(m.into, m.ids[id], &c)
}

// isLike reports whether two components do the same. Their names may differ, as may their nodes' IDs and places.
func (c *Subgraph) isLike(other *Subgraph) bool {
	if c.Body == other.Body {
		return true
	}
	ours, _ := c.Body.OrderAll()
	theirs, _ := other.Body.OrderAll()
	if len(ours) != len(theirs) || !sameControls(c.Body.Controls, other.Body.Controls) {
		return false
	}
	ids := make(map[NodeID]NodeID, len(ours))
	for i, n := range ours {
		ids[n.ID] = theirs[i].ID
	}
	return ids[c.Body.Output] == other.Body.Output && slices.EqualFunc(ours, theirs, func(a, b *Node) bool {
		return a.renamed(ids).DrawsLike(b)
	})
}

// DrawsLike reports whether two nodes agree in all that affects their pictures. Their IDs, names, places and scenes
// may differ.
func (n *Node) DrawsLike(other *Node) bool {
	return n.Effect == other.Effect && n.Bypass == other.Bypass && n.Active == other.Active &&
		n.Resolution == other.Resolution && maps.Equal(n.Inputs, other.Inputs) &&
		maps.Equal(n.Drivers, other.Drivers) && maps.EqualFunc(n.Values, other.Values, effects.Value.Equal)
}

func sameControls(a, b []effects.Param) bool {
	return slices.EqualFunc(a, b, func(p, q effects.Param) bool {
		p.Span = diag.Span{}
		q.Span = diag.Span{}
		return reflect.DeepEqual(p, q)
	})
}

// replaceComponents returns the Components of an edited version of d. Within each body, the nodes keep their IDs and
// their places, as Replace describes.
func (d *Document) replaceComponents(edited *Document) (map[effects.ID]*Subgraph, error) {
	components := maps.Clone(d.Components)
	for id, c := range edited.Components {
		if old := d.Components[id]; old != nil && old != c {
			body, err := Replace{With: c.Body}.Apply(old.Body)
			if err != nil {
				return nil, err
			}
			c = new(*c)
			c.Body = body.AsBody()
		}
		nilmap.Put(&components, id, c)
	}
	return components, nil
}

// prunedComponents returns the components that the nodes of pruned use, each with only what its outputs need.
// Those from libraries become the project's own, unless they are built in.
func (d *Document) prunedComponents(pruned *Document, cat *effects.Catalog) map[effects.ID]*Subgraph {
	whole := d.withGraphOf(pruned).WithLibraryCopies(cat)
	next := *whole
	next.Components = nil
	for id, c := range whole.pickComponents(pruned) {
		open := whole.opened(id, c)
		nilmap.Put(&next.Components, id, &Subgraph{Body: open.prunedBody(open.Catalog(cat)), Gives: c.Gives})
	}
	return next.pickComponents(pruned)
}

// prunedBody returns the nodes of an open body that its outputs need, with its ports and its controls.
func (d *Document) prunedBody(cat *effects.Catalog) *Document {
	roots := []NodeID{d.Output, ControlsID}
	for _, n := range slices.Concat(d.portNodes(Output), d.portNodes(Input)) {
		roots = append(roots, n.ID)
	}
	body := New()
	body.Output = d.Output
	body.Controls = d.Controls
	body.addPruned(d.neededNodes(roots...), cat)
	return body
}

// WithOwnComponents returns the document in which each component from a library has become the project's own, unless
// it is built in. Such a document does not depend on those libraries for its components.
func (d *Document) WithOwnComponents(cat *effects.Catalog) *Document {
	next := *d.WithLibraryCopies(cat)
	next.Components = maps.Clone(next.Components)
	for id, c := range next.Components {
		next.Components[id] = new(*c)
		next.Components[id].Linked = false
	}
	return &next
}

// UsedEffects returns the set of the effects of the document's nodes, and of the nodes inside its components.
func (d *Document) UsedEffects(cat *effects.Catalog) map[effects.ID]bool {
	graphs := d.Graphs()
	for _, id := range d.UsedComponents(cat) {
		c, _ := d.Component(cat, id)
		graphs = append(graphs, c.Body)
	}
	used := map[effects.ID]bool{}
	for _, g := range graphs {
		for _, n := range g.Nodes {
			used[n.Effect] = true
		}
	}
	return used
}
