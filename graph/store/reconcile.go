package store

import (
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// Reconcile compares a document with the effects as they now are. It moves what is stored under a
// parameter's old name to its current one, and warns of missing effects, of values, drivers and wires
// whose parameter is gone, and of values of the wrong type. All those stay in the document, in case
// the effect changes back. It returns doc itself if there was nothing to move.
func Reconcile(doc *graph.Document, cat *effects.Catalog) (*graph.Document, diag.List) {
	var diags diag.List
	next := doc
	for _, id := range doc.IDs() {
		n := *doc.Nodes[id]
		def, ok := cat.Lookup(n.Effect)
		if !ok {
			diags.Add(missing(&n, cat)...)
			continue
		}
		r := reconciler{node: &n, def: def}
		r.adoptFiles()
		n.Values = reconcile(&r, n.Values, "value", graph.Suits)
		n.Drivers = reconcile(&r, n.Drivers, "driver", func(p *effects.Param, _ graph.Driver) bool { return p.Default.IsScalar() })
		n.Inputs = reconcile(&r, n.Inputs, "wire", func(p *effects.Param, _ graph.Wire) bool { return p.IsPort() })
		r.renameStored()
		if diags.Add(r.diags...); r.moved {
			if next == doc {
				next = new(*doc)
				next.Nodes = maps.Clone(doc.Nodes)
			}
			next.Nodes[id] = &n
		}
	}
	return next, diags
}

func missing(n *graph.Node, cat *effects.Catalog) diag.List {
	switch faults := cat.Faults(n.Effect); {
	case n.Effect == graph.Relay:
		return nil
	case faults != nil:
		return diag.List{about(n, codeMissingEffect, "the effect %s of %s cannot be loaded", n.Effect, n.ID).WithHint(faults[0].String())}
	}
	return diag.List{about(n, codeMissingEffect, "the effect %s of %s is missing", n.Effect, n.ID).WithHint("add the folder that holds it with --library")}
}

type reconciler struct {
	node  *graph.Node
	def   *effects.Definition
	moved bool
	diags diag.List
}

// reconcile checks one of a node's maps, which holds things of that kind, and returns it or a copy
// with old names replaced.
func reconcile[V any](r *reconciler, held map[string]V, kind string, fits func(*effects.Param, V) bool) map[string]V {
	n := r.node
	for _, name := range slices.Sorted(maps.Keys(held)) {
		v := held[name]
		p, ok := graph.Driven(r.def, name)
		if _, taken := held[r.renamed(name)]; !ok && !taken {
			if p, ok = graph.Driven(r.def, r.renamed(name)); ok {
				held, r.moved = maps.Clone(held), true
				delete(held, name)
				held[p.Name] = v
				d := about(n, codeOldParameter, "%s of %s is now called %s", name, n.ID, p.Name)
				d.Severity = diag.Note
				r.diags.Add(d)
			}
		}
		switch {
		case ok && !fits(p, v):
			r.diags.Add(about(n, codeWrongType, "the %s of %s.%s does not suit a parameter of type %s", kind, n.ID, p.Name, p.Type).WithHint("set it again"))
		case !ok && (kind != "wire" || !r.isImplicitInput(name)):
			r.diags.Add(about(n, codeLostParameter, "%s no longer has %q; the %s that %s has for it is kept, and unused", n.Effect, name, kind, n.ID))
		}
	}
	return held
}

// renamed returns what a parameter, or a component of one, is called now if it has that alias.
func (r *reconciler) renamed(name string) string {
	if param, i := graph.SplitComponent(name); i >= 0 {
		return graph.ComponentName(r.def.Aliases[param], i)
	}
	return r.def.Aliases[name]
}

// renameStored moves the values of scenes from old names to current ones.
func (r *reconciler) renameStored() {
	n, quiet := r.node, reconciler{node: r.node, def: r.def}
	scenes := maps.Clone(n.Scenes)
	for id, values := range scenes {
		scenes[id] = reconcile(&quiet, values, "value", graph.Suits)
	}
	if quiet.moved {
		n.Scenes, r.moved = scenes, true
	}
}

// adoptFiles makes files of the text that a file parameter holds, as when a project was written by
// hand or a program was read while the effect was missing.
func (r *reconciler) adoptFiles() {
	n := r.node
	for name, v := range n.Values {
		if p, ok := r.def.Param(name); ok && p.Type == effects.TypeFile && v.Kind == effects.TextKind {
			n.Values, r.moved = maps.Clone(n.Values), true
			n.Values[name] = effects.File(graph.FolderOf(n.Span.File).Absolute(v.Text))
		}
	}
}

func (r *reconciler) isImplicitInput(port string) bool {
	return port == effects.MainPort && !r.def.IsStarter() || port == effects.InputGeo || port == effects.SelfTex
}
