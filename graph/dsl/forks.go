package dsl

import (
	"maps"

	"github.com/weft/weft/effects"
)

// mergeForks undoes the repeats that an export makes. If two chains are equivalent up to @fork annotations with the
// same label, the nodes of the later one become duplicates of the nodes of the earlier one.
func (l *linker) mergeForks() {
	first := map[string]*pendingNode{}
	for _, n := range l.pending {
		switch original := first[n.fork]; {
		case n.fork == "":
		case original == nil:
			first[n.fork] = n
		case !l.merge(original, n):
			l.notef(n.at, codeAnnotation, "change both alike to keep them one",
				"this chain no longer repeats the one with the same %s, so it has nodes of its own", forkAnnotation)
		}
	}
}

// merge compares two chains backwards from these nodes. If they are equivalent, it marks the nodes of the repeat as
// duplicates. Otherwise it changes nothing and reports false.
func (l *linker) merge(original, repeat *pendingNode) bool {
	var pairs [][2]*pendingNode
	for a, b := original.original(), repeat; a != b; a, b = a.predecessor(), b.predecessor() {
		if a == nil || b == nil || !l.equivalent(a, b) {
			return false
		}
		pairs = append(pairs, [2]*pendingNode{a, b})
	}
	for _, pair := range pairs {
		if a, b := pair[0].original(), pair[1].original(); a != b {
			b.duplicateOf = a
		}
	}
	return true
}

// predecessor returns the node before n in its chain, or nil.
func (n *pendingNode) predecessor() *pendingNode {
	if ref := n.inputs[effects.MainPort]; ref.node != nil && ref.continues {
		return ref.node.original()
	}
	return nil
}

// equivalent reports whether two nodes give the same result, provided that their predecessors do.
func (l *linker) equivalent(a, b *pendingNode) bool {
	if a.Effect != b.Effect || a.Bypass != b.Bypass || a.Active != b.Active ||
		a.Resolution != b.Resolution || len(a.inputs) != len(b.inputs) ||
		!maps.EqualFunc(a.Values, b.Values, effects.Value.Equal) || !maps.Equal(a.Drivers, b.Drivers) {
		return false
	}
	for port, ref := range a.inputs {
		first, firstDelayed := l.canonical(ref)
		second, secondDelayed := l.canonical(b.inputs[port])
		if (port != effects.MainPort || a.predecessor() == nil) && (first != second || firstDelayed != secondDelayed) {
			return false
		}
	}
	return true
}

// canonical returns a form of ref that can be compared: references to the same picture give equal results. delay
// reports whether that picture is from the last frame.
func (l *linker) canonical(ref reference) (source reference, delay bool) {
	if ref.node == nil {
		ref = l.surfaces[ref.lastFrameOf]
		delay = true
	}
	if ref.node != nil {
		return reference{node: ref.node.original()}, delay
	}
	return reference{lastFrameOf: ref.lastFrameOf}, delay
}
