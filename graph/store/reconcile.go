package store

import (
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
)

// Reconcile compares a document with the effects as they now are. It moves what is stored under a
// parameter's old name to its current one, and warns of missing effects, of values, drivers and wires
// whose parameter is gone, and of values of the wrong type. All those stay in the document, in case
// the effect changes back. It returns doc itself if there was nothing to move.
func Reconcile(doc *graph.Document, cat *effects.Catalog) (*graph.Document, diag.List) {
	next, diags := reconcileGraph(doc, doc.Catalog(cat))
	for _, id := range doc.ComponentIDs() {
		c := doc.Components[id]
		if inUse, _ := doc.Component(cat, id); inUse != c {
			continue // A library has a newer version than this copy.
		}
		open, _ := doc.Open(cat, id)
		body, found := reconcileGraph(open, open.Catalog(cat))
		for _, d := range found {
			d.Message = "in " + string(id) + ", " + d.Message
			d.Node = string(doc.FirstUse(cat, id, graph.NodeID(d.Node)))
			diags.Add(d)
		}
		if body != open {
			moved := *c
			moved.Body = body.AsBody()
			next = new(*next)
			next.Components = maps.Clone(next.Components)
			next.Components[id] = &moved
		}
	}
	return next, diags
}

// reconcileGraph does the work of Reconcile for the nodes of a project, or of one open component.
func reconcileGraph(doc *graph.Document, cat *effects.Catalog) (*graph.Document, diag.List) {
	var diags diag.List
	next := doc
	for _, id := range doc.IDs() {
		n := *doc.Nodes[id]
		diags.Add(lostOutputs(doc, &n, cat)...)
		def, ok := cat.Lookup(n.Effect)
		if !ok {
			diags.Add(missing(&n, cat)...)
			continue
		}
		r := reconciler{node: &n, def: def}
		r.convertFileValues()
		n.Values = reconcile(&r, n.Values, valueKind)
		n.Drivers = reconcile(&r, n.Drivers, driverKind)
		n.Inputs = reconcile(&r, n.Inputs, wireKind)
		r.renameSceneValues()
		diags.Add(r.diags...)
		if r.moved {
			if next == doc {
				next = new(*doc)
				next.Nodes = maps.Clone(doc.Nodes)
			}
			next.Nodes[id] = &n
		}
	}
	return next, diags
}

// lostOutputs warns of each wire into n that comes from an output which its source no longer has.
func lostOutputs(doc *graph.Document, n *graph.Node, cat *effects.Catalog) (diags diag.List) {
	for _, port := range n.Ports() {
		w := n.Inputs[port]
		if w.Port == "" || doc.Nodes[w.From] == nil {
			continue
		}
		def, ok := cat.Lookup(doc.Nodes[w.From].Effect)
		if ok && !slices.ContainsFunc(def.Outputs(), func(p effects.Port) bool { return p.Name == w.Port }) {
			const message = "%s no longer has the output %q; the wire to %s is kept, and unused"
			diags.Add(nodeWarning(n, codeLostParameter, message, def.ID, w.Port, n.ID))
		}
	}
	return diags
}

func missing(n *graph.Node, cat *effects.Catalog) diag.List {
	if n.Effect == graph.Relay {
		return nil
	}
	if faults := cat.Faults(n.Effect); faults != nil {
		d := nodeWarning(n, codeMissingEffect, "the effect %s of %s cannot be loaded", n.Effect, n.ID)
		return diag.List{d.WithHint(faults[0].String())}
	}
	d := nodeWarning(n, codeMissingEffect, "the effect %s of %s is missing", n.Effect, n.ID)
	return diag.List{d.WithHint("add the folder that holds it with --library")}
}

type reconciler struct {
	node  *graph.Node
	def   *effects.Definition
	moved bool
	diags diag.List
}

// entryKind describes one of the maps in which a node holds something for its parameters.
type entryKind[K comparable, V any] struct {
	name   string // for messages
	target func(K) graph.Target
	key    func(graph.Target) K
	fits   func(*effects.Param, V) bool
}

func paramOf(t graph.Target) string { return t.Param }

func sameTarget(t graph.Target) graph.Target { return t }

var (
	valueKind = entryKind[string, effects.Value]{"value", graph.Whole, paramOf, graph.ValueFits}
	wireKind  = entryKind[string, graph.Wire]{"wire", graph.Whole, paramOf,
		func(p *effects.Param, _ graph.Wire) bool { return p.IsPort() }}
	driverKind = entryKind[graph.Target, expr.Expr]{"driver", sameTarget, sameTarget, graph.DriverFits}
)

// reconcile checks one of a node's maps, and returns it or a copy in which old names are replaced.
func reconcile[K comparable, V any](r *reconciler, held map[K]V, kind entryKind[K, V]) map[K]V {
	n := r.node
	byTarget := func(a, b K) int { return kind.target(a).Compare(kind.target(b)) }
	for _, key := range slices.SortedFunc(maps.Keys(held), byTarget) {
		v := held[key]
		target := kind.target(key)
		p, known := target.Lookup(r.def)
		renamed := target
		renamed.Param = r.def.Aliases[target.Param]
		if _, taken := held[kind.key(renamed)]; !known && !taken {
			p, known = renamed.Lookup(r.def)
			if known {
				held = maps.Clone(held)
				delete(held, key)
				held[kind.key(renamed)] = v
				r.moved = true
				d := nodeWarning(n, codeOldParameter, "%s of %s is now called %s", target, n.ID, renamed)
				d.Severity = diag.Note
				r.diags.Add(d)
			}
		}
		switch {
		case known && !kind.fits(p, v):
			d := nodeWarning(n, codeWrongType,
				"the %s of %s.%s does not suit a parameter of type %s", kind.name, n.ID, p.Name, p.Type)
			r.diags.Add(d.WithHint("set it again"))
		case !known && (kind.name != wireKind.name || !r.isImplicitInput(target.Param)):
			r.diags.Add(nodeWarning(n, codeLostParameter,
				"%s no longer has %q; the %s that %s has for it is kept, and unused",
				n.Effect, target, kind.name, n.ID))
		}
	}
	return held
}

// renameSceneValues moves the values of scenes from old names to current ones.
func (r *reconciler) renameSceneValues() {
	n := r.node
	quiet := reconciler{node: n, def: r.def} // Its findings are not reported.
	scenes := maps.Clone(n.Scenes)
	for id, values := range scenes {
		scenes[id] = reconcile(&quiet, values, valueKind)
	}
	if quiet.moved {
		n.Scenes = scenes
		r.moved = true
	}
}

// convertFileValues converts the text in a file parameter to a file value. Such text occurs in a project that was
// written by hand, and in a program that was read while the effect was missing.
func (r *reconciler) convertFileValues() {
	n := r.node
	for name, v := range n.Values {
		if p, ok := r.def.Param(name); ok && p.Type == effects.TypeFile && v.Kind == effects.TextKind {
			n.Values = maps.Clone(n.Values)
			r.moved = true
			n.Values[name] = effects.File(graph.FolderOf(n.Span.File).Absolute(v.Text))
		}
	}
}

func (r *reconciler) isImplicitInput(port string) bool {
	return port == effects.MainPort && !r.def.IsStarter() || port == effects.InputGeo || port == effects.SelfTex
}
