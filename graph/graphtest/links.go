package graphtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/graph"
)

// LinkCatalog returns the effects of Catalog, and the value nodes.
var LinkCatalog = sync.OnceValue(func() *effects.Catalog {
	return effects.NewCatalog(slices.Concat(Catalog().All(), valuenode.All()), nil)
})

// Linked returns a random document for LinkCatalog: a chain of effects, some value nodes and two controls, with
// formulas among them. Its values depend on nothing but time.
func Linked(r *rand.Rand) *graph.Document {
	doc := graph.New()
	apply := func(e graph.Edit) {
		if next, err := e.Apply(doc); err == nil { // A cycle is refused, which leaves the document as it was.
			doc = next
		}
	}
	add := func(effect effects.ID) graph.NodeID {
		id := graph.NodeID(fmt.Sprint(effect.Func(), 1+r.IntN(30))) // A program would number them differently.
		apply(graph.AddNode{ID: id, Effect: effect})
		return id
	}
	add("synth.noise")
	for range 1 + r.IntN(4) {
		id := add(oneOf[effects.ID](r, "filter.blur", "filter.warp", "filter.light"))
		if doc.Nodes[id].Inputs == nil && id != doc.Output {
			apply(graph.Connect{Catalog: Catalog(), To: id, Port: effects.MainPort, Wire: graph.Wire{From: doc.Output}})
			apply(graph.SetOutput{Node: id})
		}
	}
	for range r.IntN(5) {
		name := oneOf(r, "number", "colorValue", "lfo", "wiggle", "randomValue", "sequencer", "clock", "math",
			"mapRange", "envelope", "lag", "spring", "counter")
		add(effects.NewID(valuenode.Namespace, name))
	}
	apply(graph.SetControl{Control: number("amount", effects.TypeFloat, 0.5, 0, 1)})
	apply(graph.SetControl{Control: param("tint", effects.TypeColor, effects.Vector(1, 0.5, 0))})
	for range 4 + r.IntN(16) {
		apply(LinkEdit(r, doc))
	}
	return doc
}

// LinkEdit returns a random edit of a value or a formula in a document from Linked. It may fail with a cycle.
func LinkEdit(r *rand.Rand, doc *graph.Document) graph.Edit {
	cat := doc.Catalog(LinkCatalog())
	targets, sources := Linkable(doc)
	to := oneOf(r, targets...)
	def, _ := cat.Lookup(doc.Nodes[to.Node].Effect)
	p, _ := def.Param(to.Param)
	switch r.IntN(5) {
	case 0:
		return graph.Link{Catalog: cat, From: oneOf(r, sources...), To: to, Add: r.IntN(2) == 0}
	case 1, 2:
		if size := len(p.Default.Vec); size > 0 && r.IntN(2) == 0 {
			to.Target = graph.Component(p.Name, r.IntN(size))
		}
		return graph.SetFormula{Catalog: cat, Node: to.Node, Target: to.Target, Text: formula(r, sources, 2)}
	}
	v := p.Default
	v.Vec = slices.Clone(v.Vec)
	for i := range v.Vec {
		v.Vec[i] = float64(r.IntN(9)) / 8
	}
	switch {
	case v.Kind == effects.BoolKind:
		v = effects.Bool(r.IntN(2) == 0)
	case len(p.Choices) > 0:
		v = oneOf(r, p.Choices...).Value
	case v.Kind == effects.NumberKind:
		v.Num = p.Min.Or(0) + float64(r.IntN(2))
	}
	return graph.SetValue{Node: to.Node, Param: p.Name, Value: v}
}

// Linkable lists a document's parameters that are made of numbers, and those together with its value nodes' outputs.
func Linkable(doc *graph.Document) (targets, sources []graph.NodeTarget) {
	cat := doc.Catalog(LinkCatalog())
	for _, id := range doc.IDs() {
		def, _ := cat.Lookup(doc.Nodes[id].Effect)
		for _, p := range def.Params[:min(len(def.Params), 7)] {
			if p.Default.IsScalar() || p.Default.Kind == effects.VectorKind {
				targets = append(targets, graph.NodeTarget{Node: id, Target: graph.Whole(p.Name)})
			}
		}
		for _, output := range def.Values {
			at := graph.NodeTarget{Node: id, Target: graph.Whole(output.Name)}
			sources = append(sources, at, at, at, at) // Otherwise the many parameters would crowd the outputs out.
		}
	}
	return targets, append(sources, targets...)
}

// formula returns a random formula that gives a number.
func formula(r *rand.Rand, sources []graph.NodeTarget, depth int) string {
	if depth == 0 {
		if r.IntN(2) == 0 {
			return "length(" + oneOf(r, sources...).String() + ")"
		}
		return oneOf(r, "seconds", "loop", "beat", "2", "0", "0.25", "length(value)")
	}
	form := oneOf(r, "(%s + %s)", "(%s * %s)", "(%s / %s)", "max(%s, %s)", "(%s > 1 ? 3 : sin(%s))", "sqrt(%s - %s)",
		"smooth(%s, 0.1 + fract(%s))")
	return fmt.Sprintf(form, formula(r, sources, r.IntN(depth)), formula(r, sources, r.IntN(depth)))
}

func oneOf[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }
