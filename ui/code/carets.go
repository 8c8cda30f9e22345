package code

import (
	"slices"
	"strings"
)

// maxCarets bounds the work of one key, since each caret's edit copies the text.
const maxCarets = 256

// undoGroup is a run of changes that is being joined into one undo step.
type undoGroup struct {
	text      string // before the first change
	selection selection
	steps     int // the length of the undo stack before it
	version   int // that of the buffer after the last change; 0 once the group has ended
}

// together carries out some changes as one undo step. If continues is set, that step also takes in the changes of the
// last call, provided that nothing else has happened since.
func (b *buffer) together(continues bool, changes func()) {
	g := &b.group
	if !continues || g.version == 0 || g.version != b.version {
		*g = undoGroup{text: b.text, selection: b.selection, steps: len(b.undoStack)}
	}
	group := *g
	b.canMerge = false
	changes()
	b.canMerge = false
	b.undoStack = b.undoStack[:group.steps]
	if from, to, inserted := difference(group.text, b.text); from < to || inserted != "" {
		removed := strings.Clone(group.text[from:to])
		b.undoStack = append(b.undoStack, change{from, removed, strings.Clone(inserted), group.selection})
	}
	*g = group
	g.version = b.version
}

// selections returns the selection of each caret, in the order of the text.
func (b *buffer) selections() []selection {
	all := append(slices.Clone(b.others), b.selection)
	slices.SortFunc(all, func(s, t selection) int { return min(s.anchor, s.caret) - min(t.anchor, t.caret) })
	return all
}

// addCaret makes a selection the main one, and keeps those that there are.
func (b *buffer) addCaret(s selection) {
	others := slices.Concat(b.others, []selection{b.selection})
	if len(others) < maxCarets {
		b.setSelection(s)
		b.others = others
		b.mergeCarets()
	}
}

// mergeCarets drops each further caret that overlaps the main one, or one before it.
func (b *buffer) mergeCarets() {
	kept := []selection{b.selection}
	for _, s := range b.others {
		from, to := s.bounds()
		overlaps := func(t selection) bool {
			start, end := t.bounds()
			return s.caret == t.caret || from < end && start < to
		}
		if !slices.ContainsFunc(kept, overlaps) {
			kept = append(kept, s)
		}
	}
	b.others = kept[1:]
}

// atEachCaret does something once for each caret, with that one as the selection. It may move it or edit there.
func (e *editor) atEachCaret(action func()) {
	if len(e.others) == 0 {
		action()
		return
	}
	version := e.version
	goal := e.goalCell
	e.together(true, func() {
		// Each caret takes its turn at the front of a queue, in which splice keeps the rest in their places.
		for range len(e.others) + 1 {
			e.waiting = e.others
			e.others = nil
			e.canMerge = false
			e.goalCell = 0
			action()
			e.others = slices.Concat(e.waiting[1:], []selection{e.selection})
			e.selection = e.waiting[0]
			e.waiting = nil
		}
	})
	if e.version == version {
		e.group.version = 0 // Typing after a move is a new undo step.
	}
	e.goalCell = goal
	e.mergeCarets()
}

// selectNext selects the word at the caret, or else adds a caret that selects the next occurrence of the selection.
func (b *buffer) selectNext() {
	from, to := b.bounds()
	if from == to {
		b.setSelection(b.wordAt(from))
		return
	}
	wanted := b.text[from:to]
	whole := b.wordAt(from) == selection{from, to}
	for _, start := range []int{to, 0} {
		for at := start; ; at += len(wanted) {
			i := strings.Index(b.text[at:], wanted)
			if i < 0 {
				break
			}
			at += i
			next := selection{at, at + len(wanted)}
			if !slices.Contains(b.selections(), next) && at != from && (!whole || b.wordAt(at) == next) {
				b.addCaret(next)
				return
			}
		}
	}
}
