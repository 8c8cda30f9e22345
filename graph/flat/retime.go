package flat

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
)

// maxRetimedCopies is the most copies of nodes that retiming may add. Each time node whose input is also used
// without it doubles their number.
const maxRetimedCopies = 10_000

// copyMark comes between the path of a node and that of the time node for which it was copied. It is not a character
// of any escaped segment.
const copyMark = "/|"

// Original returns the path of the node that was copied for a retimed branch, or else p itself.
func (p Path) Original() Path {
	original, _, _ := strings.Cut(string(p), copyMark)
	return Path(original)
}

// Retimes reports whether the node sets the clock of the nodes that are wired into it.
func (n *Node) Retimes() bool { return n.Part == ClockPart || n.Def != nil && n.Def.Retimes() }

// instance is one node on one clock.
type instance struct {
	source  *Node
	retimer *instance // the time node whose clock it runs on; nil for the project's clock
	inputs  []*instance
	needed  bool // an output needs it
	path    Path
}

type instanceKey struct {
	source  *Node
	retimer *instance
}

// retimer holds the state of one call to retime.
type retimer struct {
	byPath    map[Path]*Node
	instances map[instanceKey]*instance
	of        map[*Node][]*instance // in the order in which they were found
	upstream  map[*Node]map[*Node]bool
	limit     int
}

// retime puts every node that is wired into a time node on that node's clock. A node that is needed on several clocks
// is copied, and the copy nearest to the project's clock keeps the path.
func retime(g *Graph) diag.List {
	if !slices.ContainsFunc(g.Nodes, (*Node).Retimes) {
		return nil
	}
	r := retimer{
		byPath:    make(map[Path]*Node, len(g.Nodes)),
		instances: map[instanceKey]*instance{},
		of:        map[*Node][]*instance{},
		upstream:  map[*Node]map[*Node]bool{},
		limit:     len(g.Nodes) + maxRetimedCopies,
	}
	for _, n := range g.Nodes {
		r.byPath[n.Path] = n
	}
	for _, out := range g.Outputs {
		if n := r.byPath[out.From.Node]; n != nil {
			r.visit(n, nil, true)
		}
	}
	// Readers come first here, so that a watched node is shown on the clock that its readers give it.
	for _, needed := range []bool{true, false} {
		for _, n := range slices.Backward(g.Nodes) {
			if r.of[n] == nil && n.Optional != needed {
				r.visit(n, nil, needed)
			}
		}
	}
	if len(r.instances) > r.limit {
		at := g.Nodes[slices.IndexFunc(g.Nodes, (*Node).Retimes)]
		const message = "the time nodes need more than %d copies of the nodes before them"
		return diag.List{diag.Errorf(at.Span, "limit", message, maxRetimedCopies).WithHint("use frameDelay or echo")}
	}
	g.Nodes = r.nodes(g.Nodes)
	return nil
}

// visit returns the instance of a node on a clock, and finds those of its inputs.
func (r *retimer) visit(n *Node, clock *instance, needed bool) *instance {
	key := instanceKey{n, clock}
	if found := r.instances[key]; found != nil || len(r.instances) > r.limit {
		return found
	}
	in := &instance{source: n, retimer: clock, needed: needed}
	r.instances[key] = in
	r.of[n] = append(r.of[n], in)
	if n.Retimes() {
		clock = in
	}
	for _, input := range n.Inputs {
		source := r.byPath[input.From.Node]
		if input.Delay {
			in.inputs = append(in.inputs, r.visit(source, r.outsideFeedback(source, clock), needed))
		} else {
			in.inputs = append(in.inputs, r.visit(source, clock, needed))
		}
	}
	return in
}

// outsideFeedback returns the clock for the source of a delayed wire. Feedback from after a time node is not retimed
// by that node a second time.
func (r *retimer) outsideFeedback(source *Node, clock *instance) *instance {
	for c := clock; c != nil; c = c.retimer {
		if r.upstreamOf(source)[c.source] {
			clock = c.retimer
		}
	}
	return clock
}

// upstreamOf returns the set of a node and of all that it depends on.
func (r *retimer) upstreamOf(n *Node) map[*Node]bool {
	if r.upstream[n] == nil {
		found := map[*Node]bool{n: true}
		for queue := []*Node{n}; len(queue) > 0; queue = queue[1:] {
			for _, input := range queue[0].Inputs {
				if source := r.byPath[input.From.Node]; !found[source] {
					found[source] = true
					queue = append(queue, source)
				}
			}
		}
		r.upstream[n] = found
	}
	return r.upstream[n]
}

// pathOf returns the path of an instance.
func (r *retimer) pathOf(in *instance) Path {
	if in == nil {
		return ""
	}
	if in.path == "" {
		all := r.of[in.source]
		direct := slices.IndexFunc(all, func(o *instance) bool { return o.retimer == nil && o.needed == all[0].needed })
		in.path = in.source.Path
		if in != all[max(direct, 0)] {
			in.path += copyMark + r.pathOf(in.retimer)
		}
	}
	return in.path
}

// nodes returns a node for each instance, in the order that Graph.Nodes needs.
func (r *retimer) nodes(sources []*Node) (nodes []*Node) {
	for _, needed := range []bool{true, false} {
		for _, source := range sources {
			for _, in := range r.of[source] {
				if in.needed != needed {
					continue
				}
				n := *source
				n.Path = r.pathOf(in)
				n.Optional = !needed
				n.Timebase.Retimer = r.pathOf(in.retimer)
				n.Inputs = slices.Clone(n.Inputs)
				for i := range n.Inputs {
					n.Inputs[i].From.Node = r.pathOf(in.inputs[i])
				}
				nodes = append(nodes, &n)
			}
		}
	}
	return nodes
}
