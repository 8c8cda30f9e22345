package dsl

import "slices"

// statement is one chain of the program.
type statement struct {
	steps      []*step
	lastRepeat *step // the last of the steps that only repeat nodes of earlier statements, or nil

	// These are the surfaces of the read before the first step. Both are nil if there is no read, and geometry is
	// set only for a read3d.
	source, geometry *surface
}

// step is one call in a statement. A node has several steps if its chain is repeated.
type step struct {
	*nodeInfo
	statement *statement
	point     int                 // the program point, which counts the steps of the whole program from 1
	reads     map[string]*surface // the surface that each side input reads, by port
}

// isRepeat reports whether s only repeats a node that another step stands for.
func (s *step) isRepeat() bool { return s.step != s }

func (st *statement) last() *step { return st.steps[len(st.steps)-1] }

// trace is a run of nodes along one chain. The scheduler makes it one statement if it can.
type trace struct {
	nodes    []*nodeInfo
	emitted  int       // how many of the nodes have been put in statements
	ready    int       // how many of the nodes have all their sources in statements, or earlier in the trace
	waitsFor *nodeInfo // the source that the next node needs; it is set only while the trace is on the stack
}

// schedule cuts the graph into statements, and puts each one after the statements that it reads.
// Where a chain forks, the statement continues along the branch that comes first.
func (ex *exporter) schedule() {
	for _, n := range ex.nodes {
		prev := n.predecessor()
		if prev != nil && prev.partition == n.partition && prev.traceIndex == len(prev.trace.nodes)-1 {
			n.trace = prev.trace
		} else {
			n.trace = &trace{}
		}
		n.traceIndex = len(n.trace.nodes)
		n.trace.nodes = append(n.trace.nodes, n)
	}
	for _, n := range ex.nodes {
		if n.step == nil {
			ex.scheduleTrace(n.trace)
		}
	}
}

// scheduleTrace emits a trace. It first emits the traces that this one depends on, in a depth-first search.
func (ex *exporter) scheduleTrace(first *trace) {
	for stack := []*trace{first}; len(stack) > 0; {
		t := stack[len(stack)-1]
		t.waitsFor = t.advance()
		switch {
		case t.waitsFor == nil:
			ex.emit(t, len(t.nodes))
			stack = stack[:len(stack)-1]
		case t.waitsFor.trace.waitsFor == nil:
			stack = append(stack, t.waitsFor.trace)
		default:
			stack = ex.breakCycle(stack)
		}
	}
}

// advance counts as many nodes of t as it can as ready. It returns the source that the next node is waiting for, or
// nil if all the nodes are ready.
func (t *trace) advance() *nodeInfo {
	for ; t.ready < len(t.nodes); t.ready++ {
		n := t.nodes[t.ready]
		for _, in := range append([]*input{n.main}, n.sides...) {
			if in != nil && !in.Delay && in.from.step == nil && in.from.trace != t {
				return in.from
			}
		}
	}
	return nil
}

// breakCycle breaks a cycle of traces that wait for one another, and returns what remains of the stack. The nodes
// themselves have no cycle, so one of the traces waits for a node that is ready. A statement can end at that node.
func (ex *exporter) breakCycle(stack []*trace) []*trace {
	for i, t := range slices.Backward(stack) {
		wanted := t.waitsFor
		t.waitsFor = nil
		if wanted.traceIndex < wanted.trace.ready {
			ex.emit(wanted.trace, wanted.traceIndex+1)
			return stack[:i+1]
		}
	}
	panic("dsl: the nodes form a loop that Order did not find")
}

// emit makes a statement of the nodes of t before the index end, leaving out those that are already in a statement.
func (ex *exporter) emit(t *trace, end int) {
	if end <= t.emitted {
		return
	}
	st := &statement{}
	for _, n := range t.nodes[t.emitted:end] {
		n.step = &step{nodeInfo: n, statement: st}
		st.steps = append(st.steps, n.step)
	}
	t.emitted = end
	ex.statements = append(ex.statements, st)
}
