package model

import "math/rand/v2"

// edgeList is a list in which an edge can be found, added or removed in logarithmic time. It is a treap, ordered by
// position. Its priorities are random, so no file can unbalance it, and they do not affect any result.
type edgeList struct{ root *edge }

// listNode is an edge's place in an edgeList.
type listNode struct {
	left, right, parent *edge
	size                int // of its subtree
	priority            uint32
}

// search returns the index of the first edge for which found is true, given that it is true for all after that one.
func (l *edgeList) search(found func(*edge) bool) (index int) {
	for e := l.root; e != nil; {
		if found(e) {
			e = e.left
		} else {
			index += treeSize(e.left) + 1
			e = e.right
		}
	}
	return index
}

func (l *edgeList) at(index int) *edge {
	for e := l.root; ; {
		switch before := treeSize(e.left); {
		case index < before:
			e = e.left
		case index > before:
			index -= before + 1
			e = e.right
		default:
			return e
		}
	}
}

func (l *edgeList) index(e *edge) int {
	index := treeSize(e.left)
	for ; e != l.root; e = e.parent {
		if e == e.parent.right {
			index += treeSize(e.parent.left) + 1
		}
	}
	return index
}

// remove takes out a range of edges, and appends them to removed.
func (l *edgeList) remove(from, to int, removed []*edge) []*edge {
	before, rest := splitTree(l.root, from)
	middle, after := splitTree(rest, to-from)
	l.root = joinTrees(before, after)
	return appendTree(removed, middle)
}

func (l *edgeList) insert(index int, edges []*edge) {
	before, after := splitTree(l.root, index)
	for _, e := range edges {
		e.listNode = listNode{size: 1, priority: rand.Uint32()}
		before = joinTrees(before, e)
	}
	l.root = joinTrees(before, after)
}

func treeSize(e *edge) int {
	if e == nil {
		return 0
	}
	return e.size
}

// withChildren sets the subtrees of e, and returns e.
func (e *edge) withChildren(left, right *edge) *edge {
	e.left, e.right = left, right
	e.size = treeSize(left) + 1 + treeSize(right)
	for _, child := range [2]*edge{left, right} {
		if child != nil {
			child.parent = e
		}
	}
	return e
}

// splitTree returns the first count edges of a tree, and the rest.
func splitTree(e *edge, count int) (first, rest *edge) {
	if count == 0 {
		return nil, e
	}
	if count <= treeSize(e.left) {
		first, rest = splitTree(e.left, count)
		return first, e.withChildren(rest, e.right)
	}
	first, rest = splitTree(e.right, count-treeSize(e.left)-1)
	return e.withChildren(e.left, first), rest
}

func joinTrees(a, b *edge) *edge {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	case a.priority > b.priority:
		return a.withChildren(a.left, joinTrees(a.right, b))
	}
	return b.withChildren(joinTrees(a, b.left), b.right)
}

func appendTree(list []*edge, e *edge) []*edge {
	if e == nil {
		return list
	}
	return appendTree(append(appendTree(list, e.left), e), e.right)
}
