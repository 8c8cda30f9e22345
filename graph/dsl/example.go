package dsl

import (
	"cmp"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
)

// Example returns a complete program that shows an effect. That is the effect's default program, if it has one that
// cat can run, or the example in a component's file.
// Otherwise it puts the effect between the simplest effects of cat that give it input and show its result.
func Example(def *effects.Definition, cat *effects.Catalog) string {
	if def.DefaultProgram != "" {
		if doc, _ := Import("", def.DefaultProgram, cat); doc != nil {
			return def.DefaultProgram
		}
	}
	if example, ok := graph.ExampleOf(def); ok {
		return ExportForEditing("", example, cat)
	}
	ex := exporter{doc: exampleGraph(def, cat), cat: cat}
	text, _ := ex.run()
	return text
}

// ExampleProject returns a small project that shows one of a document's components, or nil if it has no such component.
func ExampleProject(doc *graph.Document, cat *effects.Catalog, id effects.ID) *graph.Document {
	cat = doc.Catalog(cat)
	def, ok := cat.Lookup(id)
	if !ok {
		return nil
	}
	example := exampleGraph(def, cat)
	example.Components = doc.Components
	return example
}

// exampleGraph puts an effect between the simplest effects of cat that give it input and show its result.
func exampleGraph(def *effects.Definition, cat *effects.Catalog) *graph.Document {
	b := exampleBuilder{subject: def, cat: cat, doc: graph.New()}
	b.addPrerequisites(def)
	reads := func(s *chain.Signature) []string { return s.Reads }
	writes := func(s *chain.Signature) []string { return s.Writes }
	b.add(b.counterpart(writes, reads))
	b.wirePorts(b.add(def))
	b.add(b.counterpart(reads, writes))
	if def.StartsStream() {
		b.add(b.converter(effects.Particles, effects.Particles))
	}
	if signal := def.Gives(); signal != effects.Picture {
		b.add(b.converter(signal, effects.Picture))
	}
	return b.doc
}

// exampleBuilder grows one chain, whose end is the document's output.
type exampleBuilder struct {
	subject    *effects.Definition
	cat        *effects.Catalog
	doc        *graph.Document
	generators []*effects.Definition // the picture generators used so far
}

// add appends an effect to the chain, and returns its node. If def is nil, it does nothing and returns nil.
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

// addPrerequisites adds what must come before def.
func (b *exampleBuilder) addPrerequisites(def *effects.Definition) {
	switch s := chain.SignatureOf(def); {
	case s.Starter:
	case s.Main != effects.Particles:
		b.add(b.generator(s.Main))
	default:
		emitter := b.best(func(d *effects.Definition) bool {
			return d.StartsStream() && d.Gives() == effects.Particles
		})
		if emitter != nil {
			b.addPrerequisites(emitter)
		}
		b.add(emitter)
		if def.Gives() != effects.Particles {
			b.add(b.converter(effects.Particles, effects.Particles))
		}
	}
}

// wirePorts gives a picture to each of the first few ports that would otherwise be blank.
func (b *exampleBuilder) wirePorts(n *graph.Node) {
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
		s := chain.SignatureOf(d)
		return s.Starter && s.Gives == signal && d.ExternalTexture == "" &&
			(signal != effects.Picture || len(d.Ports()) == 0)
	})
	b.generators = append(b.generators, def)
	return def
}

// converter returns an effect that takes one signal and gives the other, or nil.
func (b *exampleBuilder) converter(from, to effects.Signal) *effects.Definition {
	return b.best(func(d *effects.Definition) bool {
		s := chain.SignatureOf(d)
		return !s.Starter && s.Main == from && s.Gives == to
	})
}

// counterpart returns the other half of a pair of picture effects, such as the two ends of a loop, or nil. Of way and
// opposite, one lists the shared textures that an effect reads, and the other those that it writes. The subject uses
// a texture only in the first way, and its counterpart uses that texture only in the opposite way.
func (b *exampleBuilder) counterpart(way, opposite func(*chain.Signature) []string) *effects.Definition {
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

// best returns the effect with the lowest penalties among those that qualify, or nil.
func (b *exampleBuilder) best(qualifies func(*effects.Definition) bool) *effects.Definition {
	var best *effects.Definition
	for _, d := range b.cat.All() {
		if d == b.subject || d.Hidden || d.Interface != nil || d.ID.IsShader() || !qualifies(d) {
			continue
		}
		if best == nil || slices.Compare(b.penalties(d), b.penalties(best)) < 0 {
			best = d
		}
	}
	return best
}

// penalties returns a key that sorts better effects first. In order of importance, a good effect is from the same
// kind of library as the subject, is not in the example yet, has detail for the subject to work on, and is simple.
func (b *exampleBuilder) penalties(d *effects.Definition) []int {
	oneIf := func(condition bool) int {
		if condition {
			return 1
		}
		return 0
	}
	tag := "noise"
	if len(b.generators) > 0 {
		tag = "pattern"
	}
	return []int{
		oneIf(d.Builtin != b.subject.Builtin),
		oneIf(slices.Contains(b.generators, d)),
		oneIf(!slices.Contains(d.Tags, tag)),
		cmp.Compare(slices.Index(namespaces, d.ID.Namespace()), slices.Index(namespaces, "render")),
		len(d.Passes),
		len(d.ID),
	}
}
