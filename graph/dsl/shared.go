package dsl

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/nilmap"
)

// sharedTexture is one texture that the branches of a chain have in common.
type sharedTexture struct {
	owner *item // the chain's first node, or the stream's emitter
	name  string
}

// checkShared warns where a statement reads a texture that another branch of its chain writes.
func (ex *exporter) checkShared() {
	roots, emitters := map[*item]*item{}, map[*item]*item{}
	texture := func(n *item, name string) sharedTexture {
		if effects.InStream(name) && emitters[n] != nil {
			return sharedTexture{emitters[n], name}
		}
		return sharedTexture{roots[n], name}
	}
	writers := map[sharedTexture]int{}
	for _, n := range ex.items {
		if roots[n], emitters[n] = roots[n.before()], emitters[n.before()]; roots[n] == nil {
			roots[n] = n
		}
		if n.traits.startsStream {
			emitters[n] = n
		}
		for _, name := range n.traits.writes {
			if n.live {
				writers[texture(n, name)]++
			}
		}
	}
	for _, st := range ex.statements {
		var own map[sharedTexture]int
		for _, s := range st.steps {
			for _, name := range s.traits.writes {
				nilmap.Put(&own, texture(s.item, name), own[texture(s.item, name)]+1)
			}
		}
		for _, s := range st.steps {
			if i := slices.IndexFunc(s.traits.reads, func(name string) bool {
				return own[texture(s.item, name)] < writers[texture(s.item, name)]
			}); i >= 0 {
				ex.differs(s.item, "%s reads %s, which another branch of its chain writes; in another host each branch has its own", s.ID, s.traits.reads[i])
				break
			}
		}
	}
}
