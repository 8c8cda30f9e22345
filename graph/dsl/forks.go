package dsl

import (
	"maps"

	"github.com/weft/weft/effects"
)

// mergeForks makes each chain that repeats an earlier one, up to their common label, a twin of it.
func (l *linker) mergeForks() {
	first := map[string]*draft{}
	for _, n := range l.drafts {
		switch original := first[n.fork]; {
		case n.fork == "":
		case original == nil:
			first[n.fork] = n
		case !l.merge(original, n):
			l.notef(n.at, codeAnnotation, "change both alike to keep them one", "this chain no longer repeats the one with the same %s, so it has nodes of its own", forkAnnotation)
		}
	}
}

func (l *linker) merge(original, repeat *draft) bool {
	var pairs [][2]*draft
	for a, b := original.original(), repeat; a != b; a, b = a.before(), b.before() {
		if a == nil || b == nil || !l.alike(a, b) {
			return false
		}
		pairs = append(pairs, [2]*draft{a, b})
	}
	for _, pair := range pairs {
		if a, b := pair[0].original(), pair[1].original(); a != b {
			b.twin = a
		}
	}
	return true
}

// before returns the node before n in its chain, or nil.
func (n *draft) before() *draft {
	if f := n.inputs[effects.MainPort]; f.node != nil && f.continues {
		return f.node.original()
	}
	return nil
}

// alike reports whether two nodes give the same result, if the nodes before them do.
func (l *linker) alike(a, b *draft) bool {
	if a.Effect != b.Effect || a.Bypass != b.Bypass || len(a.inputs) != len(b.inputs) ||
		!maps.EqualFunc(a.Values, b.Values, effects.Value.Equal) || !maps.Equal(a.Drivers, b.Drivers) {
		return false
	}
	for port, f := range a.inputs {
		first, firstLate := l.origin(f)
		second, secondLate := l.origin(b.inputs[port])
		if (port != effects.MainPort || a.before() == nil) && (first != second || firstLate != secondLate) {
			return false
		}
	}
	return true
}

// origin reduces f to what tells it from a feed with another picture.
func (l *linker) origin(f feed) (origin feed, delay bool) {
	if f.node == nil {
		f, delay = l.surfaces[f.late], true
	}
	if f.node != nil {
		return feed{node: f.node.original()}, delay
	}
	return feed{late: f.late}, delay
}
