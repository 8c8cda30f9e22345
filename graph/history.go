package graph

import "github.com/weft/weft/internal/undo"

// Gesture identifies one continuous action, such as a drag, so that its edits are undone together.
type Gesture = undo.Gesture

// NoGesture makes an edit an undo step of its own.
const NoGesture = undo.NoGesture

// MaxUndo is how many steps a History keeps.
const MaxUndo = undo.MaxSteps

// History is a document with the versions before it and, after an undo, those after it.
// Undo and Redo bring back the very same *Document, so comparing with the pointer that was saved
// tells whether there is unsaved work.
type History struct{ undo.History[*Document] }

// NewHistory starts at doc, with nothing to undo.
func NewHistory(doc *Document) *History { return &History{undo.New(doc)} }

// Document returns the current document.
func (h *History) Document() *Document { return h.Current() }

// Do applies e. Consecutive edits of one gesture undo as a single step.
// If e fails or changes nothing, the history is unchanged.
func (h *History) Do(e Edit, g Gesture) error {
	next, err := e.Apply(h.Current())
	if err == nil && next != h.Current() {
		h.Push(e.Label(), next, g)
	}
	return err
}
