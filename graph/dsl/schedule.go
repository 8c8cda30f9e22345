package dsl

import "slices"

// statement is one chain of the program.
type statement struct {
	steps      []*step
	lastRepeat *step // the last of the steps that only repeat nodes of earlier statements, or nil

	// What the read before the first step takes. Both are nil if there is no read.
	source, geometry *surface
}

// step is one call.
type step struct {
	*item
	statement *statement
	position  int                 // among all the steps
	reads     map[string]*surface // by side port
}

// isRepeat reports whether the node has its own step elsewhere.
func (s *step) isRepeat() bool { return s.step != s }

func (st *statement) last() *step { return st.steps[len(st.steps)-1] }

// strand is a run of main wires that would best be one statement.
type strand struct {
	nodes   []*item
	emitted int   // how many of the nodes are in statements
	ready   int   // how many have all their sources in statements, or earlier in the strand
	waiting *item // the source that the next node waits for, while the strand is on the stack
}

// schedule cuts the graph into statements, each after those that it reads.
// Where a chain forks, the statement goes on along the branch that comes first.
func (ex *exporter) schedule() {
	for _, n := range ex.items {
		if b := n.before(); b != nil && b.batch == n.batch && b.place == len(b.strand.nodes)-1 {
			n.strand = b.strand
		} else {
			n.strand = &strand{}
		}
		n.place, n.strand.nodes = len(n.strand.nodes), append(n.strand.nodes, n)
	}
	for _, n := range ex.items {
		if n.step == nil {
			ex.run(n.strand)
		}
	}
}

// run emits a strand, after the strands that it waits for.
func (ex *exporter) run(first *strand) {
	for stack := []*strand{first}; len(stack) > 0; {
		s := stack[len(stack)-1]
		switch s.waiting = s.blocker(); {
		case s.waiting == nil:
			ex.emit(s, len(s.nodes))
			stack = stack[:len(stack)-1]
		case s.waiting.strand.waiting == nil:
			stack = append(stack, s.waiting.strand)
		default:
			stack = ex.cut(stack)
		}
	}
}

// blocker advances s as far as it can, and returns the source that it then needs; nil at its end.
func (s *strand) blocker() *item {
	for ; s.ready < len(s.nodes); s.ready++ {
		n := s.nodes[s.ready]
		for _, in := range append([]*input{n.main}, n.sides...) {
			if in != nil && !in.Delay && in.from.step == nil && in.from.strand != s {
				return in.from
			}
		}
	}
	return nil
}

// cut breaks a ring of strands that wait for one another. Since the nodes have no loop, one of the
// strands waits for a node that is ready, and a statement can end there.
func (ex *exporter) cut(stack []*strand) []*strand {
	for i, s := range slices.Backward(stack) {
		wanted := s.waiting
		s.waiting = nil
		if wanted.place < wanted.strand.ready {
			ex.emit(wanted.strand, wanted.place+1)
			return stack[:i+1]
		}
	}
	panic("dsl: the nodes form a loop that Order did not find")
}

// emit makes a statement of the nodes of s that are before end and in none yet.
func (ex *exporter) emit(s *strand, end int) {
	if end <= s.emitted {
		return
	}
	st := &statement{}
	for _, n := range s.nodes[s.emitted:end] {
		n.step = &step{item: n, statement: st}
		st.steps = append(st.steps, n.step)
	}
	s.emitted = end
	ex.statements = append(ex.statements, st)
}
