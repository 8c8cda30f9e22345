package graph

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
)

// dslWords lists the words of the DSL that cannot name a call.
var dslWords = []string{
	"let", "render", "write", "write3d", "true", "false", "search", "subchain", "from",
	"if", "elif", "else", "break", "continue", "return",
}

// FreshComponentID returns an ID in the namespace "user" for a component with that name, such as "user.filmLook" for
// "Film look". If another effect has that ID, it adds a number.
func (d *Document) FreshComponentID(cat *effects.Catalog, name string) effects.ID {
	stem := effects.ToName(name)
	if stem == "_" {
		stem = "component"
	}
	stem = strings.ToLower(stem[:1]) + stem[1:]
	id := effects.NewID(effects.UserNamespace, stem)
	for number := 2; d.hasEffect(cat, id) || slices.Contains(dslWords, id.Func()); number++ {
		id = effects.NewID(effects.UserNamespace, strings.TrimRight(stem, "0123456789")+strconv.Itoa(number))
	}
	return id
}

// CheckComponentID returns an error unless a component may have that ID.
func CheckComponentID(id effects.ID) error {
	if !effects.IsName(id.Namespace()) || !effects.IsName(id.Func()) || id.Namespace() == Relay.Namespace() {
		return fmt.Errorf(`%.40q cannot be the ID of a component, which looks like "user.filmLook"`, id)
	}
	return nil
}

func (d *Document) hasEffect(cat *effects.Catalog, id effects.ID) bool {
	_, inLibrary := cat.Base().Lookup(id)
	return inLibrary || d.Components[id] != nil || cat.Base().Faults(id) != nil
}

// useOf returns a node with its component, or an error if the node is not a use.
func (d *Document) useOf(cat *effects.Catalog, id NodeID) (*Node, *Subgraph, error) {
	if err := d.has(id); err != nil {
		return nil, nil, err
	}
	c, ok := d.Component(cat, d.Nodes[id].Effect)
	if !ok {
		return nil, nil, fmt.Errorf("%s is not a component", id)
	}
	return d.Nodes[id], c, nil
}

// MakeUnique gives a use its own copy of its component, so that editing that copy changes no other use.
type MakeUnique struct {
	Catalog *effects.Catalog
	Node    NodeID
}

// Label implements Edit.
func (MakeUnique) Label() string { return "Make unique" }

// Apply implements Edit.
func (e MakeUnique) Apply(doc *Document) (*Document, error) {
	use, c, err := doc.useOf(e.Catalog, e.Node)
	if err != nil {
		return nil, err
	}
	id := doc.FreshComponentID(e.Catalog, use.Effect.Func())
	fork := *c
	fork.Linked = false
	fork.Name = forkName(c.Name, id)
	next := doc.clone()
	next.Components = with(doc.Components, id, &fork)
	next.Nodes[e.Node] = new(*use)
	next.Nodes[e.Node].Effect = id
	return next, nil
}

// forkName returns the name for a copy of a component. It ends with the number of the copy's ID, or else with "copy".
func forkName(name string, id effects.ID) string {
	const digits = "0123456789"
	if name == "" {
		return ""
	}
	if number := strings.TrimPrefix(id.Func(), strings.TrimRight(id.Func(), digits)); number != "" {
		return strings.TrimRight(name, digits+" ") + " " + number
	}
	return name + " copy"
}

// RenameComponent gives one of the project's components another name, and the ID that goes with that name.
type RenameComponent struct {
	Catalog   *effects.Catalog
	Component effects.ID
	Name      string
}

// Label implements Edit.
func (RenameComponent) Label() string { return "Rename component" }

// Apply implements Edit.
func (e RenameComponent) Apply(doc *Document) (*Document, error) {
	c, ok := doc.Component(e.Catalog, e.Component)
	switch {
	case !ok:
		return nil, errNoComponent(e.Component)
	case strings.TrimSpace(e.Name) == "":
		return nil, errors.New("a component needs a name")
	case e.Name == c.Name:
		return doc, nil
	}
	renamed := *c
	renamed.Name = e.Name
	renamed.Linked = false
	next := *doc
	next.Components = without(doc.Components, e.Component)
	id := next.FreshComponentID(e.Catalog, e.Name)
	next.Components = with(next.Components, id, &renamed)
	return next.WithEffectsReplaced(map[effects.ID]effects.ID{e.Component: id}), nil
}

// WithEffectsReplaced returns the document with other effects in some of its nodes, and in those of its Components.
// ids gives the new effect for each old one.
func (d *Document) WithEffectsReplaced(ids map[effects.ID]effects.ID) *Document {
	return d.changeGraphs(func(g *Document) *Document {
		next, _ := g.change(func(n *Node) bool { // The nodes exist.
			return ids[n.Effect] != "" && assign(&n.Effect, ids[n.Effect])
		}, slices.Collect(maps.Keys(g.Nodes))...)
		return next
	})
}

// DescribeComponent sets the text by which a component is found in the search.
type DescribeComponent struct {
	Catalog     *effects.Catalog
	Component   effects.ID
	Description string
	Tags        []string
}

// Label implements Edit.
func (DescribeComponent) Label() string { return "Describe component" }

// Apply implements Edit.
func (e DescribeComponent) Apply(doc *Document) (*Document, error) {
	c, ok := doc.Component(e.Catalog, e.Component)
	if !ok {
		return nil, errNoComponent(e.Component)
	}
	if c.Description == e.Description && slices.Equal(c.Tags, e.Tags) {
		return doc, nil
	}
	described := *c
	described.Description = e.Description
	described.Tags = e.Tags
	described.Linked = false
	next := *doc
	next.Components = with(doc.Components, e.Component, &described)
	return &next, nil
}

// DeleteComponent removes a component from the project. It fails while the component is in use, unless a library has
// a component of the same ID, to which the uses then return.
type DeleteComponent struct {
	Catalog   *effects.Catalog
	Component effects.ID
}

// Label implements Edit.
func (DeleteComponent) Label() string { return "Delete component" }

// Apply implements Edit.
func (e DeleteComponent) Apply(doc *Document) (*Document, error) {
	if doc.Components[e.Component] == nil {
		return nil, errNoComponent(e.Component)
	}
	next := *doc
	next.Components = without(doc.Components, e.Component)
	if _, inLibrary := next.Component(e.Catalog, e.Component); inLibrary {
		if err := next.CheckComponents(e.Catalog); err != nil {
			return nil, err
		}
		return &next, nil
	}
	for _, g := range next.Graphs() {
		for _, id := range g.IDs() {
			if g.Nodes[id].Effect == e.Component {
				return nil, fmt.Errorf("%s cannot be deleted while %s uses it", e.Component, id)
			}
		}
	}
	return &next, nil
}

// Graphs lists the document itself, and then the bodies of its Components in order.
func (d *Document) Graphs() []*Document {
	graphs := []*Document{d}
	for _, id := range d.ComponentIDs() {
		graphs = append(graphs, d.Components[id].Body)
	}
	return graphs
}

// LinkComponent makes one of the project's components follow the library to which it has been saved.
type LinkComponent struct{ Component effects.ID }

// Label implements Edit.
func (LinkComponent) Label() string { return "Save component to library" }

// Apply implements Edit.
func (e LinkComponent) Apply(doc *Document) (*Document, error) {
	if !doc.OwnsComponent(e.Component) {
		return doc, nil
	}
	linked := *doc.Components[e.Component]
	linked.Linked = true
	next := *doc
	next.Components = with(doc.Components, e.Component, &linked)
	return &next, nil
}
