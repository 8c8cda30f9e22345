package engine

import (
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/runtime/plan"
)

// Making or unpacking a component changes the paths of nodes. This file lets their state follow them.

// innerName is what a node keeps when it moves into or out of a component.
type innerName struct {
	id     string
	effect effects.ID
}

// onlyIn returns the paths of the nodes that p has and other lacks.
func onlyIn(p, other *plan.Plan) map[innerName][]flat.Path {
	shared := map[flat.Path]bool{}
	for i := range other.Nodes {
		shared[other.Nodes[i].Path] = true
	}
	paths := map[innerName][]flat.Path{}
	for i := range p.Nodes {
		n := &p.Nodes[i]
		if !shared[n.Path] && !other.Idle[n.Path] {
			id := string(n.Path.Canvas())
			name := innerName{id[strings.LastIndex(id, graph.PathSeparator)+1:], n.Effect}
			paths[name] = append(paths[name], n.Path)
		}
	}
	return paths
}

// movedNodes maps the paths that nodes have in one plan to those that they have in another, where the two differ.
func movedNodes(from, to *plan.Plan) map[flat.Path]flat.Path {
	moves := map[flat.Path]flat.Path{}
	added := onlyIn(to, from)
	for name, gone := range onlyIn(from, to) {
		if len(gone) == 1 && len(added[name]) == 1 {
			moves[gone[0]] = added[name][0]
		}
	}
	return moves
}

// moveState gives the textures, the buffers and the init flags of some nodes to other paths.
func (l *loadedPlan) moveState(moves map[flat.Path]flat.Path) {
	move := func(key *plan.StateKey) {
		if path, ok := moves[key.Node]; ok {
			key.Node = path
		}
	}
	for _, t := range l.memory.textures {
		move(&t.key)
	}
	for _, b := range l.memory.buffers {
		move(&b.Key)
	}
	inits := initFlags{}
	for key, flag := range l.inits {
		move(&key)
		inits[key] = flag
	}
	l.inits = inits
}
