package ui

import (
	"cmp"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

// FormulaSources lists what a formula's text reads.
func FormulaSources(text string) (all []graph.NodeTarget) {
	for _, r := range expr.References(expr.Formula{Text: text}) {
		source := graph.NodeTarget{Node: graph.NodeID(r.Node), Target: graph.Whole(r.Name)}
		if r.Component >= 0 {
			source.Target = graph.Component(r.Name, r.Component)
		}
		all = append(all, source)
	}
	return all
}

// SamplerCache keeps a sampler for as long as the project and the catalog stay the same.
type SamplerCache struct {
	project *graph.Document
	catalog *effects.Catalog
	inside  bool // A component is open, so the sampler is for the expanded project.
	sampler *graph.Sampler
}

// Get returns a sampler in which the nodes of the open graph have the IDs that graph.PathID gives them.
func (s *SamplerCache) Get(st *State) *graph.Sampler {
	inside := len(st.Scope) > 0
	if s.project != st.Project || s.catalog != st.Catalog || s.inside != inside {
		doc := st.Project
		if inside {
			expanded, _ := doc.Expand(st.Catalog) // The player reports a project that cannot be expanded.
			doc = cmp.Or(expanded, doc)
		}
		*s = SamplerCache{st.Project, st.Catalog, inside, doc.Sampler(st.Catalog)}
	}
	return s.sampler
}
