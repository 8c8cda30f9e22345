package graph

import (
	"fmt"
	"maps"
)

// has returns an error unless all the nodes exist.
func (d *Document) has(ids ...NodeID) error {
	for _, id := range ids {
		if d.Nodes[id] == nil {
			return fmt.Errorf("there is no node %q", id)
		}
	}
	return nil
}

// clone returns a copy of d whose Nodes map may be modified.
func (d *Document) clone() *Document {
	next := *d
	next.Nodes = maps.Clone(d.Nodes)
	return &next
}

// change returns a document in which each of the nodes is replaced by a copy that edit has changed. edit reports
// whether it changed anything. It must replace the node's maps and not modify them, because they are shared.
func (d *Document) change(edit func(*Node) bool, ids ...NodeID) (*Document, error) {
	if err := d.has(ids...); err != nil {
		return nil, err
	}
	next := d
	for _, id := range ids {
		n := *d.Nodes[id]
		if edit(&n) {
			if next == d {
				next = d.clone()
			}
			next.Nodes[id] = &n
		}
	}
	return next, nil
}

// assign stores v in *field and reports whether that changed it.
func assign[T comparable](field *T, v T) bool {
	old := *field
	*field = v
	return old != v
}

// with returns a copy of m in which key has the value v.
func with[M ~map[K]V, K comparable, V any](m M, key K, v V) M {
	next := make(M, len(m)+1)
	maps.Copy(next, m)
	next[key] = v
	return next
}

// without returns a copy of m that lacks key. It returns nil if no other key is left.
func without[M ~map[K]V, K comparable, V any](m M, key K) M {
	next := maps.Clone(m)
	delete(next, key)
	if len(next) == 0 {
		return nil
	}
	return next
}
