package graph

import (
	"fmt"
	"maps"
)

// Edit is one change to a document.
type Edit interface {
	// Label names the change for the undo menu.
	Label() string
	// Apply returns the changed document, or doc itself if there was nothing to change.
	// It never modifies doc.
	Apply(doc *Document) (*Document, error)
}

// Batch is several edits as one. If any fails, none is made.
type Batch struct {
	Name  string
	Edits []Edit
}

// Label implements Edit.
func (e Batch) Label() string { return e.Name }

// Apply implements Edit.
func (e Batch) Apply(doc *Document) (*Document, error) {
	for _, edit := range e.Edits {
		var err error
		if doc, err = edit.Apply(doc); err != nil {
			return nil, err
		}
	}
	return doc, nil
}

// SetOutput chooses the node whose picture is rendered; "" for none.
type SetOutput struct{ Node NodeID }

// Label implements Edit.
func (SetOutput) Label() string { return "Set output" }

// Apply implements Edit.
func (e SetOutput) Apply(doc *Document) (*Document, error) {
	if e.Node == doc.Output {
		return doc, nil
	}
	if e.Node != "" {
		if err := doc.has(e.Node); err != nil {
			return nil, err
		}
	}
	next := *doc
	next.Output = e.Node
	return &next, nil
}

// SetSize sets the render size, in pixels.
type SetSize struct{ Width, Height int }

// Label implements Edit.
func (SetSize) Label() string { return "Set size" }

// Apply implements Edit.
func (e SetSize) Apply(doc *Document) (*Document, error) {
	if min(e.Width, e.Height) < 1 || max(e.Width, e.Height) > MaxSize {
		return nil, fmt.Errorf("the size is %dx%d, but each side must be from 1 to %d pixels", e.Width, e.Height, MaxSize)
	}
	if e.Width == doc.Width && e.Height == doc.Height {
		return doc, nil
	}
	next := *doc
	next.Width, next.Height = e.Width, e.Height
	return &next, nil
}

// SetLoop sets the length of the loop.
type SetLoop struct{ Seconds float64 }

// Label implements Edit.
func (SetLoop) Label() string { return "Set loop length" }

// Apply implements Edit.
func (e SetLoop) Apply(doc *Document) (*Document, error) {
	if !finite(e.Seconds) || e.Seconds <= 0 || e.Seconds > MaxLoop {
		return nil, fmt.Errorf("the loop is %v seconds, but must be above 0 and at most %d", e.Seconds, MaxLoop)
	}
	if e.Seconds == doc.Loop {
		return doc, nil
	}
	next := *doc
	next.Loop = e.Seconds
	return &next, nil
}

// has returns an error unless all the nodes exist.
func (d *Document) has(ids ...NodeID) error {
	for _, id := range ids {
		if d.Nodes[id] == nil {
			return fmt.Errorf("there is no node %q", id)
		}
	}
	return nil
}

// fork returns a copy of d whose Nodes map may be modified.
func (d *Document) fork() *Document {
	next := *d
	next.Nodes = maps.Clone(d.Nodes)
	return &next
}

// change returns d with a copy of each of the nodes passed through edit, which reports whether it
// changed anything. edit must replace the node's maps, not modify them.
func (d *Document) change(edit func(*Node) bool, ids ...NodeID) (*Document, error) {
	if err := d.has(ids...); err != nil {
		return nil, err
	}
	next := d
	for _, id := range ids {
		if n := *d.Nodes[id]; edit(&n) {
			if next == d {
				next = d.fork()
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

// without returns a copy of m that lacks key; nil if nothing is left.
func without[M ~map[K]V, K comparable, V any](m M, key K) M {
	next := maps.Clone(m)
	delete(next, key)
	if len(next) == 0 {
		return nil
	}
	return next
}
