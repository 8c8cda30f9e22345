package dsl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// A read hands on only a picture. So a statement that goes on from a fork, and needs more of its chain
// than that, repeats the chain's earlier steps in place of the read.

// repeater decides which statements do.
type repeater struct {
	*exporter
	budget    int // how many more steps may be repeated, which keeps the text linear in the graph
	providers map[supply]*item
}

// supply asks for the nearest node, from one upstream, that has a shared texture or sets a uniform.
type supply struct {
	from *item
	name string
}

func (ex *exporter) repeatChains() {
	r := repeater{exporter: ex, budget: 4*len(ex.items) + 256, providers: map[supply]*item{}}
	for _, st := range ex.statements {
		if first := st.steps[0]; first.live && first.before() != nil {
			if n, need := r.need(st); n != nil {
				r.repeat(st, n, need)
			}
		}
	}
	r.dropUnread()
	r.label()
	r.checkShared()
}

// dropUnread removes each statement that is only ever repeated. The first repeat of each of its nodes
// becomes that node's own step.
func (r *repeater) dropUnread() {
	read := map[*item]bool{r.byID[r.doc.Output]: true}
	for _, st := range r.statements {
		if first := st.steps[0]; first.live && first.main != nil {
			read[first.main.from] = true
		}
		for _, s := range st.steps {
			for _, in := range s.sides {
				read[in.from] = read[in.from] || s.live
			}
		}
	}
	dropped := map[*statement]bool{}
	r.statements = slices.DeleteFunc(r.statements, func(st *statement) bool {
		dropped[st] = st.last().live && !slices.ContainsFunc(st.steps, func(s *step) bool { return read[s.item] && !s.isRepeat() })
		return dropped[st]
	})
	for _, st := range r.statements {
		for _, s := range st.steps {
			if dropped[s.step.statement] {
				s.step = s
			}
		}
	}
}

// label numbers the nodes at which repeats end.
func (r *repeater) label() {
	labels := 0
	for _, st := range r.statements {
		for _, s := range st.steps {
			if s.isRepeat() {
				st.lastRepeat = s
			}
		}
		if s := st.lastRepeat; s != nil && s.fork == 0 {
			labels++
			s.fork = labels
		}
	}
}

// need returns a node of st that takes more than a picture from before the fork, and says what.
func (r *repeater) need(st *statement) (*item, string) {
	if first := st.steps[0]; first.wants.solid() {
		return first.item, "takes the volume of " + string(first.before().ID)
	}
	beyondFork := func(s *step, name string) *item {
		if p := r.provider(s.before(), name); p != nil && p.step.statement != st {
			return p
		}
		return nil
	}
	for _, s := range st.steps {
		for _, name := range slices.Concat(s.traits.reads, s.traits.writes) {
			if p := beyondFork(s, name); p != nil && (!s.traits.startsStream || !effects.InStream(name)) {
				return s.item, fmt.Sprintf("shares %s with %s", name, p.ID)
			}
		}
		if s.def == nil || s.Bypass {
			continue
		}
		for _, name := range inheritedUniforms(s.def) {
			if p := beyondFork(s, name); p != nil {
				return s.item, fmt.Sprintf("inherits %s from %s", name, p.ID)
			}
		}
	}
	return nil, ""
}

func (r *repeater) provider(n *item, name string) *item {
	if n == nil || n.provides(name) {
		return n
	}
	p, known := r.providers[supply{n, name}]
	if !known {
		p = r.provider(n.before(), name)
		r.providers[supply{n, name}] = p
	}
	return p
}

func (n *item) provides(name string) bool {
	switch t := n.traits; {
	case n.def == nil || n.Bypass:
		return false
	case effects.IsShared(name):
		return slices.Contains(t.reads, name) || slices.Contains(t.writes, name) ||
			t.startsStream && effects.InStream(name) || n.def.ExternalMesh != "" && strings.Contains(name, n.def.ExternalMesh)
	}
	return setsUniform(n.def, name)
}

func (r *repeater) repeat(st *statement, needy *item, need string) {
	fork := st.steps[0].before()
	var prefix []*step
	for n := fork; n != nil; n = n.before() {
		if r.budget--; r.budget < 0 {
			r.differs(needy, "%s %s, which the text parts it from: there are too many forks to repeat every chain", needy.ID, need)
			return
		}
		prefix = append(prefix, &step{item: n, statement: st})
	}
	slices.Reverse(prefix)
	st.steps = append(prefix, st.steps...)
	r.report(needy, diag.Note, codeSplit, "%s %s, which splitting the chain would change; so the text repeats the chain up to %s", needy.ID, need, fork.ID)
}
