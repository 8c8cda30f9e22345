package graph

import (
	"fmt"
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/nilmap"
)

// Inside applies an edit to the body of a component, as Document.Open gives it, and so changes every use.
// A component from a library becomes the project's own. The uses follow any port or control that is renamed, and lose
// their wires and values for one that is removed. Edits of scenes and of whole components apply to the project.
type Inside struct {
	Catalog   *effects.Catalog
	Component effects.ID
	Edit      Edit
}

// Label implements Edit.
func (e Inside) Label() string { return e.Edit.Label() }

// Apply implements Edit.
func (e Inside) Apply(doc *Document) (*Document, error) {
	if concernsProject(e.Edit) {
		return e.Edit.Apply(doc)
	}
	old, ok := doc.Component(e.Catalog, e.Component)
	if !ok {
		return nil, errNoComponent(e.Component)
	}
	before := doc.opened(e.Component, old)
	after, err := e.Edit.Apply(before)
	if err != nil || after == before {
		return doc, err
	}
	next := after.withGraphOf(doc)
	next.Within = doc.Within
	next.Scenes = doc.Scenes
	if sameGraph(before, after) {
		return next, nil
	}

	drivers, err := newControlDrivers(before, after)
	if err != nil {
		return nil, err
	}
	c, err := old.withBody(after.nameNewPorts(before), e.Catalog)
	if err != nil {
		return nil, err
	}
	next.Components = with(next.Components, e.Component, c)
	if !sameEffects(before, after) {
		if err := next.CheckComponents(e.Catalog); err != nil {
			return nil, err
		}
	}
	return next.followInterface(e.Component, old.Body, c.Body).driveUses(e.Component, drivers), nil
}

// newControlDrivers returns the drivers that an edit has put on the controls of a body. A new control may come with
// one, as when a parameter that has keyframes is exposed. Any other driver is refused, since each use has its own.
func newControlDrivers(before, after *Document) (map[Target]expr.Expr, error) {
	holder := after.Nodes[ControlsID]
	if holder == nil || holder == before.Nodes[ControlsID] {
		return nil, nil //nolint:nilnil // A nil map is an empty one.
	}
	for _, target := range holder.Targets() {
		if _, old := before.Control(target.Param); old || holder.referencesOf(target.Param) != nil {
			return nil, fmt.Errorf("%s is exposed, so it is animated on each use of the component", target.Param)
		}
	}
	return holder.Drivers, nil
}

// driveUses gives each use of a component some more drivers.
func (d *Document) driveUses(id effects.ID, drivers map[Target]expr.Expr) *Document {
	if len(drivers) == 0 {
		return d
	}
	return d.changeGraphs(func(g *Document) *Document {
		next, _ := g.change(func(n *Node) bool { // The nodes exist.
			for target, driver := range drivers {
				n.setDriver(target, driver)
			}
			return n.Effect == id
		}, g.IDs()...)
		return next
	})
}

func errNoComponent(id effects.ID) error { return fmt.Errorf("there is no component %s", id) }

// concernsProject reports whether an edit belongs to the top level, even while a component is open.
func concernsProject(e Edit) bool {
	switch e := e.(type) {
	case SetScene, StoreScene, RecallScene, DeleteScene, Inside, RenameComponent, DescribeComponent, DeleteComponent,
		LinkComponent, Relocate:
		return true
	case Batch:
		return !slices.ContainsFunc(e.Edits, func(part Edit) bool { return !concernsProject(part) })
	}
	return false
}

// sameGraph reports whether two documents share all the fields that a body has.
func sameGraph(a, b *Document) bool {
	shareControls := len(a.Controls) == len(b.Controls) && (len(a.Controls) == 0 || &a.Controls[0] == &b.Controls[0])
	return shareControls && a.Output == b.Output && maps.Equal(a.Nodes, b.Nodes) && maps.Equal(a.Groups, b.Groups) &&
		maps.Equal(a.Notes, b.Notes)
}

func sameEffects(a, b *Document) bool {
	return maps.EqualFunc(a.Nodes, b.Nodes, func(m, n *Node) bool { return m.Effect == n.Effect })
}

// withBody returns the project's own version of c, whose body is the graph of an open document. A value that has been
// set on that graph's controls becomes the control's default.
func (c *Subgraph) withBody(open *Document, cat *effects.Catalog) (*Subgraph, error) {
	if err := open.CheckPorts(); err != nil {
		return nil, err
	}
	cat = open.Catalog(cat)
	open = open.inferSignals(cat).withValuesAsDefaults()
	next := *c
	next.Linked = false
	next.Body = open.AsBody()
	next.Gives = open.GivenSignal(cat, Wire{From: open.Output})
	return &next, nil
}

func (d *Document) withValuesAsDefaults() *Document {
	holder := d.Nodes[ControlsID]
	if holder == nil || len(holder.Values)+len(holder.Drivers) == 0 {
		return d
	}
	next := d.clone()
	next.Controls = slices.Clone(d.Controls)
	for i := range next.Controls {
		next.Controls[i].Default = holder.Value(&next.Controls[i])
	}
	emptied := *holder
	emptied.Values = nil
	emptied.Drivers = nil
	emptied.Scenes = nil
	next.Nodes[ControlsID] = &emptied
	return next
}

// portRenames compares the nodes of the effect Input or Output in two versions of a body.
func portRenames(before, after *Document, effect effects.ID) renames {
	kept := map[string]bool{}
	for _, n := range after.portNodes(effect) {
		kept[n.PortName()] = true
	}
	var r renames
	for _, was := range before.portNodes(effect) {
		if kept[was.PortName()] {
			continue
		}
		nilmap.Put(&r, was.PortName(), "")
		if n := after.Nodes[was.ID]; n != nil && n.Effect == effect {
			r[was.PortName()] = n.PortName()
		}
	}
	return r
}

// controlRenames compares two lists of controls. A new name in the place of one that is gone counts as a renaming.
func controlRenames(before, after []effects.Param) renames {
	lists := func(params []effects.Param, name string) bool {
		return slices.ContainsFunc(params, func(p effects.Param) bool { return p.Name == name })
	}
	var r renames
	for i, was := range before {
		if i < len(after) && after[i].Name == was.Name || lists(after, was.Name) {
			continue
		}
		nilmap.Put(&r, was.Name, "")
		if len(before) == len(after) && !lists(before, after[i].Name) && after[i].Type == was.Type {
			r[was.Name] = after[i].Name
		}
	}
	return r
}

// followInterface brings the uses of a component up to date with a change to its ports and its controls.
func (d *Document) followInterface(id effects.ID, before, after *Document) *Document {
	inputs := portRenames(before, after, Input)
	outputs := portRenames(before, after, Output)
	controls := controlRenames(before.Controls, after.Controls)
	if len(inputs)+len(outputs)+len(controls) == 0 {
		return d
	}
	return d.changeGraphs(func(g *Document) *Document {
		isUse := func(node NodeID) bool { return g.Nodes[node] != nil && g.Nodes[node].Effect == id }
		if !slices.ContainsFunc(g.IDs(), isUse) {
			return g
		}
		next := g.followControls(isUse, before.Controls, controls)
		for node, n := range next.Nodes {
			n = n.rewired(func(_ string, w Wire) Wire {
				if w.Port != "" && isUse(w.From) {
					w.Port = outputs.of(w.Port)
					if w.Port == "" {
						return Wire{}
					}
				}
				return w
			})
			if isUse(node) {
				n = n.withRenamed(inputs, controls)
			}
			next.Nodes[node] = n
		}
		return next
	})
}

// changeGraphs passes the document, and the body of each of its Components, through change. That function returns its
// argument if it has nothing to change.
func (d *Document) changeGraphs(change func(*Document) *Document) *Document {
	var changed map[effects.ID]*Subgraph
	for id, c := range d.Components {
		if body := change(c.Body); body != c.Body {
			next := *c
			next.Body = body
			nilmap.Put(&changed, id, &next)
		}
	}
	d = change(d)
	if changed == nil {
		return d
	}
	next := *d
	next.Components = maps.Clone(d.Components)
	maps.Copy(next.Components, changed)
	return &next
}
