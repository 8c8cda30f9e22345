package dsl

import (
	"fmt"
	"slices"

	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
)

// repeater repeats steps where a chain forks. A statement that continues a chain from a fork begins with a read, but
// a read passes on only a picture. If the statement also needs a volume, a shared texture or a uniform from the
// chain, it must repeat the chain's earlier steps instead of the read.
type repeater struct {
	*exporter
	budget int // how many more steps may be repeated; this keeps the size of the text linear in that of the graph
}

func (ex *exporter) repeatChains() {
	r := repeater{exporter: ex, budget: 4*len(ex.nodes) + 256}
	for _, st := range ex.statements {
		if first := st.steps[0]; first.reachable && first.predecessor() != nil {
			if dependent, reason := r.dependency(st); dependent != nil {
				r.repeat(st, dependent, reason)
			}
		}
	}
	r.dropUnread()
	r.labelForks()
	r.checkBranchWrites()
}

// dropUnread removes each statement that nothing reads, because all its users repeat it. For each of its nodes, the
// first repeat becomes the step that stands for the node itself.
func (r *repeater) dropUnread() {
	read := map[*nodeInfo]bool{r.byID[r.doc.Output]: true}
	for _, st := range r.statements {
		if first := st.steps[0]; first.reachable && first.main != nil {
			read[first.main.from] = true
		}
		for _, s := range st.steps {
			for _, in := range s.sides {
				read[in.from] = read[in.from] || s.reachable
			}
		}
	}
	dropped := map[*statement]bool{}
	r.statements = slices.DeleteFunc(r.statements, func(st *statement) bool {
		isUsed := func(s *step) bool { return read[s.nodeInfo] && !s.isRepeat() }
		dropped[st] = st.last().reachable && !slices.ContainsFunc(st.steps, isUsed)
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

// labelForks gives a label for @fork to each node at which a run of repeated steps ends.
func (r *repeater) labelForks() {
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

// dependency returns a node of st that needs more than a picture from before the fork, or nil if there is none.
// reason says what the node needs, as part of a message.
func (r *repeater) dependency(st *statement) (dependent *nodeInfo, reason string) {
	if first := st.steps[0]; needsRead3D(first.demand) {
		return first.nodeInfo, "takes the volume of " + string(first.predecessor().ID)
	}
	beyondFork := func(link *chain.Link[*nodeInfo]) bool { return link != nil && link.Node.step.statement != st }
	for _, s := range st.steps {
		for _, name := range slices.Concat(s.signature.Reads, s.signature.Writes) {
			if user := s.upstream().User(name); beyondFork(user) && !s.signature.Restarts(name) {
				return s.nodeInfo, fmt.Sprintf("shares %s with %s", name, user.Node.ID)
			}
		}
		if s.def == nil || s.Bypass {
			continue
		}
		for _, name := range chain.Inherited(s.def) {
			if setter := s.upstream().Setter(name); beyondFork(setter) {
				return s.nodeInfo, fmt.Sprintf("inherits %s from %s", name, setter.Node.ID)
			}
		}
	}
	return nil, ""
}

// repeat puts the steps of the chain up to the fork at the start of st. If the budget is spent, it only warns.
func (r *repeater) repeat(st *statement, dependent *nodeInfo, reason string) {
	fork := st.steps[0].predecessor()
	var prefix []*step
	for n := fork; n != nil; n = n.predecessor() {
		r.budget--
		if r.budget < 0 {
			const message = "%s %s, which the text parts it from: there are too many forks to repeat every chain"
			r.warnDiffers(dependent, message, dependent.ID, reason)
			return
		}
		prefix = append(prefix, &step{nodeInfo: n, statement: st})
	}
	slices.Reverse(prefix)
	st.steps = append(prefix, st.steps...)
	const message = "%s %s, which splitting the chain would change; so the text repeats the chain up to %s"
	r.report(dependent, diag.Note, codeSplit, message, dependent.ID, reason, fork.ID)
}

// checkBranchWrites warns where a statement reads a texture that another branch of its chain writes.
func (r *repeater) checkBranchWrites() {
	writers := map[*chain.Texture[*nodeInfo]]int{}
	for _, n := range r.nodes {
		for _, name := range n.signature.Writes {
			if n.reachable {
				writers[n.link.Texture(name)]++
			}
		}
	}
	for _, st := range r.statements {
		var localWriters map[*chain.Texture[*nodeInfo]]int
		for _, s := range st.steps {
			for _, name := range s.signature.Writes {
				texture := s.link.Texture(name)
				nilmap.Put(&localWriters, texture, localWriters[texture]+1)
			}
		}
		for _, s := range st.steps {
			for _, name := range s.signature.Reads {
				if texture := s.link.Texture(name); localWriters[texture] < writers[texture] {
					const why = "which another branch of its chain writes; in another host each branch has its own"
					r.warnDiffers(s.nodeInfo, "%s reads %s, %s", s.ID, name, why)
					break
				}
			}
		}
	}
}
