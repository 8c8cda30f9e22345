// Package undo keeps the versions of a value that is replaced, and never changed, by each edit.
package undo

import "slices"

// Gesture identifies one continuous action, such as a drag, so that its edits are undone together.
type Gesture uint64

// NoGesture makes an edit an undo step of its own.
const NoGesture Gesture = 0

// MaxSteps is how many steps a History keeps.
const MaxSteps = 1000

// History is a value with the versions before it and, after an undo, those after it.
type History[T any] struct {
	current    T
	undo, redo []step[T]
	// gesture is the gesture that made the last undo step, for as long as more of its edits may join that step.
	gesture     Gesture
	lastGesture Gesture // the last one that NewGesture returned
}

// step is an entry of the undo or the redo stack. It holds the version that undoing or redoing an edit restores.
type step[T any] struct {
	label   string
	version T
}

// New starts at a version, with nothing to undo.
func New[T any](first T) History[T] { return History[T]{current: first} }

// Current returns the current version.
func (h *History[T]) Current() T { return h.current }

// Next returns the version that Redo would restore, or the zero value if there is none.
func (h *History[T]) Next() T { return top(h.redo).version }

// NewGesture returns a gesture that it has not returned before.
func (h *History[T]) NewGesture() Gesture {
	h.lastGesture++
	return h.lastGesture
}

// Push makes a version current. Consecutive versions of one gesture undo as a single step.
func (h *History[T]) Push(label string, version T, g Gesture) {
	if g == NoGesture || g != h.gesture {
		if len(h.undo) == MaxSteps {
			h.undo = slices.Delete(h.undo, 0, 1)
		}
		h.undo = append(h.undo, step[T]{label, h.current})
	}
	h.current = version
	h.gesture = g
	h.redo = nil
}

// Cancel takes back the edits of g, if they were the last ones made, and leaves nothing to redo.
func (h *History[T]) Cancel(g Gesture) {
	if g != NoGesture && g == h.gesture {
		h.Undo()
		h.redo = nil
	}
}

// Undo takes back the last step, and reports whether there was one.
func (h *History[T]) Undo() bool { return h.moveStep(&h.undo, &h.redo) }

// Redo makes the last undone step again, and reports whether there was one.
func (h *History[T]) Redo() bool { return h.moveStep(&h.redo, &h.undo) }

// UndoLabel names the step that Undo would take back. It returns "" if there is none.
func (h *History[T]) UndoLabel() string { return top(h.undo).label }

// RedoLabel names the step that Redo would make. It returns "" if there is none.
func (h *History[T]) RedoLabel() string { return top(h.redo).label }

// moveStep restores the version at the top of one stack, and pushes the current version on the other.
func (h *History[T]) moveStep(from, to *[]step[T]) bool {
	if len(*from) == 0 {
		return false
	}
	s := top(*from)
	*from = (*from)[:len(*from)-1]
	*to = append(*to, step[T]{s.label, h.current})
	h.current = s.version
	h.gesture = NoGesture
	return true
}

func top[T any](steps []step[T]) step[T] {
	if len(steps) == 0 {
		return step[T]{}
	}
	return steps[len(steps)-1]
}
