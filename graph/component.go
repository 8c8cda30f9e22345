package graph

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/weft/weft/effects"
)

// Subgraph is a component: a graph that serves as an effect. A node whose effect is a component is called a use of it.
// Like a Document, a Subgraph is immutable once shared.
type Subgraph struct {
	Name        string
	Description string
	Tags        []string
	// Body holds the component's nodes, output, groups and notes, and nothing else but its Controls. Those are the
	// exposed parameters, for which each use supplies the values. Nodes of the effects Input and Output are its ports.
	Body *Document
	// Gives is the signal of the main output.
	Gives effects.Signal
	// Linked marks a project's copy of a library's component. It is used only while no library has that component.
	Linked bool
}

// LibraryBody is the effects.Body of a component that comes from a library.
type LibraryBody interface {
	effects.Body
	Component() *Subgraph
	// Example returns the top level of the component's file, which shows the component in use.
	Example() *Document
}

// ExampleOf returns the graph with which the author of a library's component shows it. It reports false if the effect
// is no such component, or if its file has only a bare use.
func ExampleOf(def *effects.Definition) (*Document, bool) {
	if body, ok := def.Body.(LibraryBody); ok && len(body.Example().Nodes) > 1 {
		return body.Example(), true
	}
	return nil, false
}

// Component returns the component that an effect's ID means in this document. It reports false for any other effect.
func (d *Document) Component(cat *effects.Catalog, id effects.ID) (*Subgraph, bool) {
	own := d.Components[id]
	if own == nil || own.Linked {
		if def, ok := cat.Base().Lookup(id); ok {
			if body, ok := def.Body.(LibraryBody); ok {
				return body.Component(), true
			}
			return nil, false
		}
	}
	return own, own != nil
}

// OwnsComponent reports whether a component belongs to the project, and does not come from a library.
func (d *Document) OwnsComponent(id effects.ID) bool {
	return d.Components[id] != nil && !d.Components[id].Linked
}

// ComponentIDs lists the document's Components in order.
func (d *Document) ComponentIDs() []effects.ID { return slices.Sorted(maps.Keys(d.Components)) }

func (d *Document) hasUses(cat *effects.Catalog) bool {
	for _, n := range d.Nodes {
		if d.hasBody(cat, n) {
			return true
		}
	}
	return false
}

// Catalog returns the effects of the libraries, with the document's own effects laid over them. Those are its
// components and its controls, and in a document from Open also Input and Output. cat may itself be the result of an
// earlier call. The result stays the same pointer until a library or the interface of one of those effects changes.
func (d *Document) Catalog(cat *effects.Catalog) *effects.Catalog {
	var defs []*effects.Definition
	for _, id := range d.ComponentIDs() {
		c := d.Components[id]
		if _, inLibrary := cat.Base().Lookup(id); !c.Linked || !inLibrary {
			defs = append(defs, c.cachedDefinition(id))
		}
	}
	if d.Within != "" {
		defs = append(defs, inputDefinition, outputDefinition)
	}
	if len(d.Controls) > 0 {
		defs = append(defs, d.ControlsDefinition())
	}
	return cat.With(defs)
}

// definitions maps a weak.Pointer to each component that is still in use to its last *effects.Definition.
var definitions sync.Map

func (c *Subgraph) cachedDefinition(id effects.ID) *effects.Definition {
	key := weak.Make(c)
	if found, ok := definitions.Load(key); ok && found.(*effects.Definition).ID == id {
		return found.(*effects.Definition)
	}
	def := c.Definition(id)
	if _, replaced := definitions.Swap(key, def); !replaced {
		runtime.AddCleanup(c, func(key weak.Pointer[Subgraph]) { definitions.Delete(key) }, key)
	}
	return def
}

// Definition returns a new definition that describes the component as an effect with that ID. It has no Body.
func (c *Subgraph) Definition(id effects.ID) *effects.Definition {
	def := &effects.Definition{
		ID:          id,
		Name:        cmp.Or(c.Name, id.Func()),
		Description: cmp.Or(c.Description, "A component"),
		Tags:        c.Tags,
		Interface:   &effects.Interface{Outputs: []effects.Port{{Label: "output", Signal: c.Gives}}},
	}
	for _, n := range c.Body.portNodes(Input) {
		port := n.port()
		if port.Name == effects.MainPort {
			def.Interface.Inputs = slices.Insert(def.Interface.Inputs, 0, port)
		} else {
			def.Interface.Inputs = append(def.Interface.Inputs, port)
			def.Params = append(def.Params, portParam(port))
		}
	}
	def.Params = append(def.Params, c.Body.Controls...)
	for _, n := range c.Body.portNodes(Output) {
		def.Interface.Outputs = append(def.Interface.Outputs, n.port())
	}
	return def
}

// Open returns the body of a component in the form of a whole document, which has the settings and the components of
// d. Any edit can be applied to it, and Inside carries such an edit back to d. Each call returns a new pointer.
func (d *Document) Open(cat *effects.Catalog, id effects.ID) (*Document, bool) {
	c, ok := d.Component(cat, id)
	if !ok {
		return nil, false
	}
	return d.opened(id, c), true
}

func (d *Document) opened(id effects.ID, c *Subgraph) *Document {
	open := d.withGraphOf(c.Body)
	open.Within = id
	open.Scenes = nil
	return open
}

// withGraphOf returns a copy of d in which the fields that a body has are taken from another document.
func (d *Document) withGraphOf(other *Document) *Document {
	next := *d
	next.Nodes = other.Nodes
	next.Output = other.Output
	next.Groups = other.Groups
	next.Notes = other.Notes
	next.Controls = other.Controls
	next.Extra = other.Extra
	return &next
}

// AsBody returns the graph of d without its settings and its components, which is the form of a Subgraph's Body.
func (d *Document) AsBody() *Document { return New().withGraphOf(d) }

// ComponentAt returns the component of the last use in a path. The first use is a node of d, and each later one is a
// node in the body of the one before. It reports false if the path is empty, or if one of its nodes is not a use.
func (d *Document) ComponentAt(cat *effects.Catalog, path []NodeID) (effects.ID, bool) {
	var id effects.ID
	body := d
	for _, use := range path {
		n := body.Nodes[use]
		if n == nil {
			return "", false
		}
		c, ok := d.Component(cat, n.Effect)
		if !ok {
			return "", false
		}
		id = n.Effect
		body = c.Body
	}
	return id, id != ""
}

// PathSeparator stands between the parts of the ID that an inner node has in a document from Expand.
const PathSeparator = "/"

// PathID returns the ID that a node has after expansion, such as "neon1/glow1". path leads to the body that holds it.
// For the empty ID it returns the empty ID.
func PathID(path []NodeID, id NodeID) NodeID {
	for _, use := range slices.Backward(path) {
		id = use.inner(id)
	}
	return id
}

// inner returns the ID after expansion of a node in the body of this use. The empty use stands for the top level.
func (use NodeID) inner(id NodeID) NodeID {
	if use == "" || id == "" {
		return id
	}
	return use + PathSeparator + id
}

// SplitID undoes PathID, for an ID that a diagnostic or the player gives. It reports false if there is no such node.
func (d *Document) SplitID(cat *effects.Catalog, id NodeID) (path []NodeID, local NodeID, ok bool) {
	body := d
	for start := 0; body.Nodes[id] == nil; {
		length := strings.Index(string(id[start:]), PathSeparator)
		if length < 0 {
			return nil, "", false
		}
		use := id[:start+length]
		start += length + len(PathSeparator) // The ID of a use may itself hold the separator.
		if n := body.Nodes[use]; n != nil {
			if n.Effect == effects.LayersID { // Its inner nodes are not on any canvas.
				return path, use, true
			}
			if c, isUse := d.Component(cat, n.Effect); isUse {
				path = append(path, use)
				body = c.Body
				id = id[start:]
				start = 0
			}
		}
	}
	return path, id, true
}

// Resolve returns the ID of the node that a name means in one of n's formulas. Inside a component, names are local to
// the body, and the controls are the parameters of the use.
func (n *Node) Resolve(name NodeID) NodeID {
	if n.Scope != "" && name == ControlsID {
		return n.Scope
	}
	return n.Scope.inner(name)
}

// FirstUse returns the ID after expansion of a node of a component's body, in the first of the least deeply nested
// uses of that component. It returns "" if the document does not use the component.
func (d *Document) FirstUse(cat *effects.Catalog, component effects.ID, id NodeID) NodeID {
	type scope struct {
		use  NodeID
		body *Document
	}
	seen := map[effects.ID]bool{}
	for todo := []scope{{"", d}}; len(todo) > 0; todo = todo[1:] {
		for _, use := range todo[0].body.IDs() {
			effect := todo[0].body.Nodes[use].Effect
			if effect == component {
				return todo[0].use.inner(use).inner(id)
			}
			if c, ok := d.Component(cat, effect); ok && !seen[effect] {
				seen[effect] = true
				todo = append(todo, scope{todo[0].use.inner(use), c.Body})
			}
		}
	}
	return ""
}

// UsedComponents lists, in order, the components that the document's nodes use at any depth.
func (d *Document) UsedComponents(cat *effects.Catalog) []effects.ID {
	used := map[effects.ID]bool{}
	for todo := []*Document{d}; len(todo) > 0; todo = todo[1:] {
		for _, n := range todo[0].Nodes {
			if c, ok := d.Component(cat, n.Effect); ok && !used[n.Effect] {
				used[n.Effect] = true
				todo = append(todo, c.Body)
			}
		}
	}
	return slices.Sorted(maps.Keys(used))
}

// WithLibraryCopies returns the document with a current copy of each component that it takes from a library, so that
// it opens whole when that library is gone. It drops the copies that nothing uses. Built-in components need no copy.
func (d *Document) WithLibraryCopies(cat *effects.Catalog) *Document {
	components := maps.Clone(d.Components)
	maps.DeleteFunc(components, func(_ effects.ID, c *Subgraph) bool { return c.Linked })
	todo := []*Document{d}
	for _, c := range components {
		todo = append(todo, c.Body)
	}
	for ; len(todo) > 0; todo = todo[1:] {
		for _, n := range todo[0].Nodes {
			c, ok := d.Component(cat, n.Effect)
			def, inLibrary := cat.Base().Lookup(n.Effect)
			if ok && components[n.Effect] == nil && (!inLibrary || !def.Builtin) {
				linked := *c
				linked.Linked = true
				components = with(components, n.Effect, &linked)
				todo = append(todo, c.Body)
			}
		}
	}
	if maps.Equal(components, d.Components) {
		return d
	}
	next := *d
	next.Components = components
	return &next
}
