package dsl

import (
	"cmp"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
)

// Example returns a complete program that shows the effect: its own, if it has one that cat can run,
// or else one that puts it between the simplest effects of cat that feed it and show its result.
func Example(def *effects.Definition, cat *effects.Catalog) string {
	if def.DefaultProgram != "" {
		if doc, _ := Import("", def.DefaultProgram, cat); doc != nil {
			return def.DefaultProgram
		}
	}
	b := exampleBuilder{subject: def, cat: cat, doc: graph.New()}
	b.lead(def)
	reads := func(s *chain.Signature) []string { return s.Reads }
	writes := func(s *chain.Signature) []string { return s.Writes }
	b.add(b.partner(writes, reads))
	b.feedPorts(b.add(def))
	b.add(b.partner(reads, writes))
	if def.StartsStream() {
		b.add(b.between(effects.Particles, effects.Particles))
	}
	if signal := def.Gives(); signal != effects.Picture {
		b.add(b.between(signal, effects.Picture))
	}
	text, _ := Export(b.doc, cat)
	return text
}

// exampleBuilder grows one chain, whose end is the document's output.
type exampleBuilder struct {
	subject *effects.Definition
	cat     *effects.Catalog
	doc     *graph.Document
	sources []*effects.Definition // the picture generators used so far
}

// add appends an effect to the chain. It does nothing, and returns nil, for nil.
func (b *exampleBuilder) add(def *effects.Definition) *graph.Node {
	if def == nil {
		return nil
	}
	n := b.node(def)
	if b.doc.Output != "" && !def.IsStarter() {
		nilmap.Put(&n.Inputs, effects.MainPort, graph.Wire{From: b.doc.Output})
	}
	b.doc.Output = n.ID
	return n
}

func (b *exampleBuilder) node(def *effects.Definition) *graph.Node {
	n := &graph.Node{ID: b.doc.FreshID(def.ID), Effect: def.ID}
	b.doc.Nodes[n.ID] = n
	return n
}

// lead adds what must come before def.
func (b *exampleBuilder) lead(def *effects.Definition) {
	switch s := chain.SignatureOf(def); {
	case s.Starter:
	case s.Main != effects.Particles:
		b.add(b.generator(s.Main))
	default:
		emitter := b.best(func(d *effects.Definition) bool { return d.StartsStream() && d.Gives() == effects.Particles })
		if emitter != nil {
			b.lead(emitter)
		}
		if b.add(emitter); def.Gives() != effects.Particles {
			b.add(b.between(effects.Particles, effects.Particles))
		}
	}
}

// feedPorts gives a picture to each of the first few ports that would otherwise be blank.
func (b *exampleBuilder) feedPorts(n *graph.Node) {
	const most = 3
	for _, p := range b.subject.Params {
		if p.Type != effects.TypeSurface || p.Default.Text != none || len(n.Inputs) == most {
			continue
		}
		if source := b.generator(effects.Picture); source != nil {
			nilmap.Put(&n.Inputs, p.Name, graph.Wire{From: b.node(source).ID})
		}
	}
}

// generator returns an effect that makes the signal from nothing, a different one each time if it can.
func (b *exampleBuilder) generator(signal effects.Signal) *effects.Definition {
	def := b.best(func(d *effects.Definition) bool {
		return d.IsStarter() && d.Gives() == signal && d.ExternalTexture == "" && (signal != effects.Picture || len(d.Ports()) == 0)
	})
	b.sources = append(b.sources, def)
	return def
}

func (b *exampleBuilder) between(from, to effects.Signal) *effects.Definition {
	return b.best(func(d *effects.Definition) bool {
		s := chain.SignatureOf(d)
		return !s.Starter && s.Main == from && s.Gives == to
	})
}

// partner returns the other half of a pair of picture effects, such as the two ends of a loop. The subject uses a
// shared texture in one way and not in the opposite way, and its partner does the reverse.
func (b *exampleBuilder) partner(way, opposite func(*chain.Signature) []string) *effects.Definition {
	subject := chain.SignatureOf(b.subject)
	for _, name := range way(subject) {
		if !slices.Contains(opposite(subject), name) && !effects.InStream(name) {
			return b.best(func(d *effects.Definition) bool {
				s := chain.SignatureOf(d)
				return !s.Starter && slices.Contains(opposite(s), name) && !slices.Contains(way(s), name)
			})
		}
	}
	return nil
}

// best returns the fittest effect of those that qualify, or nil.
func (b *exampleBuilder) best(qualifies func(*effects.Definition) bool) *effects.Definition {
	var best *effects.Definition
	for _, d := range b.cat.All() {
		if d != b.subject && !d.Hidden && qualifies(d) && (best == nil || slices.Compare(b.faults(d), b.faults(best)) < 0) {
			best = d
		}
	}
	return best
}

// faults ranks an effect, lower being better: one from the subject's own library, that is not in the
// example yet, has detail to work on, and is simple.
func (b *exampleBuilder) faults(d *effects.Definition) []int {
	count := func(fault bool) int {
		if fault {
			return 1
		}
		return 0
	}
	texture := "noise"
	if len(b.sources) > 0 {
		texture = "pattern"
	}
	return []int{
		count(d.Builtin != b.subject.Builtin), count(slices.Contains(b.sources, d)), count(!slices.Contains(d.Tags, texture)),
		cmp.Compare(slices.Index(namespaces, d.ID.Namespace()), slices.Index(namespaces, "render")), len(d.Passes), len(d.ID),
	}
}
