package dsl

import (
	"fmt"
	"slices"

	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
)

// A read hands on only a picture. So a statement that goes on from a fork, and needs more of its chain
// than that, repeats the chain's earlier steps in place of the read.

// repeater decides which statements do.
type repeater struct {
	*exporter
	budget int // how many more steps may be repeated, which keeps the text linear in the graph
}

func (ex *exporter) repeatChains() {
	r := repeater{exporter: ex, budget: 4*len(ex.items) + 256}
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
	if first := st.steps[0]; isSolid(first.wants) {
		return first.item, "takes the volume of " + string(first.before().ID)
	}
	beyondFork := func(link *chain.Link[*item]) bool { return link != nil && link.Node.step.statement != st }
	for _, s := range st.steps {
		for _, name := range slices.Concat(s.signature.Reads, s.signature.Writes) {
			if user := s.upstream().User(name); beyondFork(user) && !s.signature.Restarts(name) {
				return s.item, fmt.Sprintf("shares %s with %s", name, user.Node.ID)
			}
		}
		if s.def == nil || s.Bypass {
			continue
		}
		for _, name := range chain.Inherited(s.def) {
			if setter := s.upstream().Setter(name); beyondFork(setter) {
				return s.item, fmt.Sprintf("inherits %s from %s", name, setter.Node.ID)
			}
		}
	}
	return nil, ""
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

// checkShared warns where a statement reads a texture that another branch of its chain writes.
func (r *repeater) checkShared() {
	writers := map[*chain.Texture[*item]]int{}
	for _, n := range r.items {
		for _, name := range n.signature.Writes {
			if n.live {
				writers[n.link.Texture(name)]++
			}
		}
	}
	for _, st := range r.statements {
		var own map[*chain.Texture[*item]]int
		for _, s := range st.steps {
			for _, name := range s.signature.Writes {
				texture := s.link.Texture(name)
				nilmap.Put(&own, texture, own[texture]+1)
			}
		}
		for _, s := range st.steps {
			for _, name := range s.signature.Reads {
				if texture := s.link.Texture(name); own[texture] < writers[texture] {
					const why = "which another branch of its chain writes; in another host each branch has its own"
					r.differs(s.item, "%s reads %s, %s", s.ID, name, why)
					break
				}
			}
		}
	}
}
