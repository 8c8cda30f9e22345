package graph

import (
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/graph/expr"
)

// LinkCycleError reports a value that depends on itself.
type LinkCycleError struct {
	Path []NodeTarget // Each reads the next, and the last is the first again. One with no Param is a node's picture.
	Span expr.Span    // the reference in the first one's formula that leads round, if it is known
}

// shownSteps is how many steps of a long cycle its message gives.
const shownSteps = 12

func (e *LinkCycleError) Error() string {
	var steps []string
	for i, step := range e.Path {
		switch {
		case i < shownSteps || i == len(e.Path)-1:
			steps = append(steps, step.String())
		case i == shownSteps:
			steps = append(steps, "…")
		}
	}
	return steps[0] + " depends on itself: " + strings.Join(steps, " > ")
}

// String spells the target as a formula reads it, such as "glow1.radius". With no Param, it names a node's picture.
func (t NodeTarget) String() string {
	if t.Param == "" {
		return "the picture of " + string(t.Node)
	}
	return string(t.Node) + "." + t.Target.String()
}

// linkCycleThrough returns a cycle that passes through the formula of a target, or nil if there is none.
func (d *Document) linkCycleThrough(start NodeTarget) *LinkCycleError {
	n := d.Nodes[start.Node]
	cameFrom := map[NodeTarget]NodeTarget{}
	for _, r := range expr.References(n.Drivers[start.Target]) {
		var queue []NodeTarget
		reach := func(from NodeTarget, targets []NodeTarget) {
			for _, next := range targets {
				if _, seen := cameFrom[next]; !seen {
					cameFrom[next] = from
					queue = append(queue, next)
				}
			}
		}
		for reach(start, d.appendRead(nil, n, r)); len(queue) > 0 && queue[0] != start; queue = queue[1:] {
			reach(queue[0], d.dependenciesOf(queue[0]))
		}
		if len(queue) == 0 {
			continue
		}
		path := []NodeTarget{start}
		for step := cameFrom[start]; step != start; step = cameFrom[step] {
			path = append(path, step)
		}
		path = append(path, start)
		slices.Reverse(path)
		return &LinkCycleError{Path: path, Span: r.Span}
	}
	return nil
}

// dependenciesOf lists what a driver, an output or a picture needs in the same frame.
func (d *Document) dependenciesOf(t NodeTarget) (needs []NodeTarget) {
	n := d.Nodes[t.Node]
	if t.Param == "" || n.hasOutput(t.Param) {
		for _, target := range n.Targets() {
			needs = append(needs, NodeTarget{n.ID, target})
		}
		for _, port := range n.Ports() {
			if w := n.Inputs[port]; !w.Delay && d.Nodes[w.From] != nil {
				needs = append(needs, NodeTarget{Node: w.From})
			}
		}
		return needs
	}
	if whole := Whole(t.Param); t.Target != whole && n.Drivers[whole] != nil {
		needs = append(needs, NodeTarget{n.ID, whole})
	}
	for _, r := range expr.References(n.Drivers[t.Target]) {
		needs = d.appendRead(needs, n, r)
	}
	return needs
}

// appendRead appends the drivers or the output that a reference in one of a node's formulas reads.
func (d *Document) appendRead(list []NodeTarget, reader *Node, r expr.Reference) []NodeTarget {
	source := d.Nodes[reader.Resolve(NodeID(r.Node))]
	if source == nil {
		return list
	}
	if source.hasOutput(r.Name) {
		return append(list, NodeTarget{source.ID, Whole(r.Name)})
	}
	for _, target := range source.Targets() {
		i, isComponent := target.Index()
		if target.Param == r.Name && (!isComponent || r.Component < 0 || r.Component == i) {
			list = append(list, NodeTarget{source.ID, target})
		}
	}
	return list
}

func (n *Node) hasOutput(name string) bool {
	def, ok := valuenode.Lookup(n.Effect)
	if ok {
		_, ok = valuenode.Output(def, name)
	}
	return ok
}

// LinkSources lists, in order, the nodes that the node's formulas name. Some may not exist.
func (n *Node) LinkSources() []NodeID {
	var ids []NodeID
	for _, driver := range n.Drivers {
		for _, r := range expr.References(driver) {
			ids = append(ids, n.Resolve(NodeID(r.Node)))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// Needs lists, in order, the nodes that the pictures of some nodes depend on, by wires or by formulas. That includes
// the roots. The wires of a node that is only read by formulas count only if it measures a picture.
func (d *Document) Needs(roots ...NodeID) []NodeID {
	drawn := map[NodeID]bool{} // false for a node of which only values are needed
	var visit func(id NodeID, draws bool)
	visit = func(id NodeID, draws bool) {
		n := d.Nodes[id]
		if wasDrawn, seen := drawn[id]; n == nil || seen && (wasDrawn || !draws) {
			return
		}
		drawn[id] = draws || n.Effect.Namespace() == valuenode.Namespace
		for _, source := range n.LinkSources() {
			visit(source, false)
		}
		for _, w := range n.Inputs {
			if drawn[id] {
				visit(w.From, true)
			}
		}
	}
	for _, root := range roots {
		visit(root, true)
	}
	return slices.Sorted(maps.Keys(drawn))
}
