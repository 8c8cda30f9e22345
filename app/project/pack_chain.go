package project

import (
	"iter"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/library/author"
)

// This file finds what a node gets from the nodes before it on its chain.

// chainSearch finds the earlier nodes of a chain whose effects pass a test. It remembers its answers, so that asking
// about every node of a long chain does not take quadratic time.
type chainSearch struct {
	*packer
	matches func(*effects.Definition) bool
	nearest map[*graph.Node]*graph.Node // the nearest match before each node, or nil if there is none
}

// previous returns the node just before n on its chain, or nil.
func (k *packer) previous(n *graph.Node) *graph.Node {
	if w := n.Inputs[effects.MainPort]; w.Continues() {
		return k.flat.Nodes[w.From]
	}
	return nil
}

func (s *chainSearch) nearestBefore(n *graph.Node) *graph.Node {
	if found, known := s.nearest[n]; known {
		return found
	}
	found := s.previous(n)
	if found != nil {
		def, ok := s.cat.Lookup(found.Effect)
		if !ok || !s.matches(def) {
			found = s.nearestBefore(found)
		}
	}
	nilmap.Put(&s.nearest, n, found)
	return found
}

// before yields the matches before n and their effects, with the nearest first.
func (s *chainSearch) before(n *graph.Node) iter.Seq2[*graph.Node, *effects.Definition] {
	return func(yield func(*graph.Node, *effects.Definition) bool) {
		for found := s.nearestBefore(n); found != nil; found = s.nearestBefore(found) {
			def, _ := s.cat.Lookup(found.Effect)
			if !yield(found, def) {
				return
			}
		}
	}
}

// chainRisks lists what an earlier effect can take over from one effect in Noisemaker.
type chainRisks struct {
	uniforms []string          // those that an earlier parameter of the same name overrides
	textures []effects.Texture // those that take their width from one of the effect's own parameters
	rivals   chainSearch       // for the effects that may do so
}

// risksOf returns the risks of an effect, whose shaders must build.
func (k *packer) risksOf(def *effects.Definition) *chainRisks {
	if known := k.risks[def]; known != nil {
		return known
	}
	r := &chainRisks{uniforms: author.Overridable(def)}
	for _, t := range def.Textures {
		if own, isOwn := def.ParamFor(t.Width.Uniform); isOwn && !chain.IsSize(own.Uniform) {
			r.textures = append(r.textures, t)
		}
	}
	r.rivals = chainSearch{packer: k, matches: func(other *effects.Definition) bool {
		sharesSize := func(t effects.Texture) bool { return sizeParam(other, t.Width.Uniform) != nil }
		return slices.ContainsFunc(r.uniforms, chain.SignatureOf(other).Sets) ||
			slices.ContainsFunc(r.textures, sharesSize)
	}}
	nilmap.Put(&k.risks, def, r)
	return r
}

// sizeParam returns the effect's parameter for a uniform, if that gives the width of one of its textures, or nil.
func sizeParam(def *effects.Definition, uniform string) *effects.Param {
	p, ok := def.ParamFor(uniform)
	if !ok || !slices.ContainsFunc(def.Textures, func(t effects.Texture) bool { return t.Width.Uniform == uniform }) {
		return nil
	}
	return p
}

// checkChain warns where Noisemaker lets an earlier node's parameter stand for something of this node's. The effect's
// shaders must build.
func (k *packer) checkChain(n *graph.Node, def *effects.Definition) {
	risks := k.risksOf(def)
	for before, other := range risks.rivals.before(n) {
		for _, name := range risks.uniforms {
			if chain.SignatureOf(other).Sets(name) {
				k.warn(n, "reads %s, which in Noisemaker it inherits from %s", name, before.ID)
			}
		}
		for _, t := range risks.textures {
			own := sizeParam(def, t.Width.Uniform)
			rival := sizeParam(other, t.Width.Uniform)
			if rival != nil && !n.Value(own).Equal(before.Value(rival)) {
				k.warn(before, "has textures that in Noisemaker take their size from %s of %s", own.Name, n.ID)
			}
		}
	}
}

// earlierUses counts the nodes before n on its chain that have the effect.
func (k *packer) earlierUses(n *graph.Node, def *effects.Definition) (uses int) {
	for before := k.previous(n); before != nil; before = k.previous(before) {
		if other, _ := k.cat.Lookup(before.Effect); other == def {
			uses++
		}
	}
	return uses
}

// meshSource returns the effect that gives a node its mesh, or nil if it takes none.
func (k *packer) meshSource(n *graph.Node, def *effects.Definition) *effects.Definition {
	isOfMesh := func(texture string) bool { return strings.HasPrefix(texture, "global_mesh") }
	if !slices.ContainsFunc(chain.SignatureOf(def).Reads, isOfMesh) {
		return nil
	}
	givesMesh := func(def *effects.Definition) bool { return def.Gives() == effects.MeshSignal }
	if givesMesh(def) && def.IsStarter() {
		return def
	}
	search := chainSearch{packer: k, matches: givesMesh}
	for _, source := range search.before(n) {
		return source
	}
	return nil
}
