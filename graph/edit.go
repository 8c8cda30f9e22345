package graph

import (
	"fmt"
)

// Edit is one change to a document.
type Edit interface {
	// Label names the change for the undo menu.
	Label() string
	// Apply returns the changed document, or doc itself if there was nothing to change.
	// It never modifies doc.
	Apply(doc *Document) (*Document, error)
}

// Batch applies several edits as one. If any of them fails, none is applied.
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

// SetOutput chooses the node whose picture is rendered. An empty Node leaves the document with no output.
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
		return nil, fmt.Errorf("the size is %dx%d, but each side must be from 1 to %d pixels",
			e.Width, e.Height, MaxSize)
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
