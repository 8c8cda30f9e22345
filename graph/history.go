package graph

import "slices"

// Gesture identifies one continuous action, such as a drag, so that its edits are undone together.
type Gesture uint64

// NoGesture makes an edit an undo step of its own.
const NoGesture Gesture = 0

// MaxUndo is how many steps a History keeps.
const MaxUndo = 1000

// History is a document with the versions before it and, after an undo, those after it.
// Undo and Redo bring back the very same *Document, so comparing with the pointer that was saved
// tells whether there is unsaved work.
type History struct {
	doc        *Document
	undo, redo []step
	// gesture is the gesture that made the last undo step, for as long as more of its edits may join that step.
	gesture     Gesture
	lastGesture Gesture // the last one that NewGesture returned
}

// step is an entry of the undo or the redo stack. It holds the document that undoing or redoing an edit restores.
type step struct {
	label string
	doc   *Document
}

// NewHistory starts at doc, with nothing to undo.
func NewHistory(doc *Document) *History { return &History{doc: doc} }

// Document returns the current document.
func (h *History) Document() *Document { return h.doc }

// NewGesture returns a gesture that it has not returned before.
func (h *History) NewGesture() Gesture {
	h.lastGesture++
	return h.lastGesture
}

// Do applies e. Consecutive edits of one gesture undo as a single step.
// If e fails or changes nothing, the history is unchanged.
func (h *History) Do(e Edit, g Gesture) error {
	next, err := e.Apply(h.doc)
	if err != nil || next == h.doc {
		return err
	}
	if g == NoGesture || g != h.gesture {
		if len(h.undo) == MaxUndo {
			h.undo = slices.Delete(h.undo, 0, 1)
		}
		h.undo = append(h.undo, step{e.Label(), h.doc})
	}
	h.doc = next
	h.gesture = g
	h.redo = nil
	return nil
}

// Cancel takes back the edits of g, if they were the last ones made, and leaves nothing to redo.
func (h *History) Cancel(g Gesture) {
	if g != NoGesture && g == h.gesture {
		h.Undo()
		h.redo = nil
	}
}

// Undo takes back the last step, and reports whether there was one.
func (h *History) Undo() bool { return h.moveStep(&h.undo, &h.redo) }

// Redo makes the last undone step again, and reports whether there was one.
func (h *History) Redo() bool { return h.moveStep(&h.redo, &h.undo) }

// UndoLabel names the step that Undo would take back. It returns "" if there is none.
func (h *History) UndoLabel() string { return lastLabel(h.undo) }

// RedoLabel names the step that Redo would make. It returns "" if there is none.
func (h *History) RedoLabel() string { return lastLabel(h.redo) }

// moveStep restores the document at the top of one stack, and pushes the current document on the other.
func (h *History) moveStep(from, to *[]step) bool {
	last := len(*from) - 1
	if last < 0 {
		return false
	}
	s := (*from)[last]
	*from = (*from)[:last]
	*to = append(*to, step{s.label, h.doc})
	h.doc = s.doc
	h.gesture = NoGesture
	return true
}

func lastLabel(steps []step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].label
}
