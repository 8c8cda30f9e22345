package timeline

import (
	"maps"
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// mark names a keyframe.
type mark struct {
	graph.NodeTarget
	at float64
}

// selection is some keyframes.
type selection struct {
	marks  map[mark]bool
	active mark // the one that the toolbar shows
}

func (s selection) clone() selection {
	marks := map[mark]bool{}
	maps.Copy(marks, s.marks)
	return selection{marks, s.active}
}

// Deselect leaves no keyframe selected.
func (t *Timeline) Deselect() { t.chosen = selection{} }

// SelectAll selects every keyframe if one is selected, and reports whether one was.
func (t *Timeline) SelectAll(doc *graph.Document) bool {
	if _, ok := t.active(doc); !ok {
		return false
	}
	t.follow(doc)
	t.chosen.marks = t.marks(func(mark) bool { return true })
	return true
}

// marks returns those of all the keyframes that are wanted.
func (t *Timeline) marks(wanted func(mark) bool) map[mark]bool {
	marks := map[mark]bool{}
	for _, l := range t.lanes {
		for _, key := range l.all {
			if m := (mark{l.NodeTarget, key.At}); wanted(m) {
				marks[m] = true
			}
		}
	}
	return marks
}

// choose selects keyframes, and the node of the active one.
func (t *Timeline) choose(st *ui.State, s selection) {
	if s.marks[s.active] && !slices.Equal(st.Selection.IDs(), []graph.NodeID{s.active.Node}) {
		st.Do(ui.Select{Nodes: []graph.NodeID{s.active.Node}})
	}
	t.chosen = s
}

func only(m mark) selection { return selection{map[mark]bool{m: true}, m} }

// active returns the keyframe that was selected last.
func (t *Timeline) active(doc *graph.Document) (expr.Keyframe, bool) {
	if m := t.chosen.active; t.chosen.marks[m] {
		for _, key := range keysOf(doc, m.NodeTarget).All() {
			if key.At == m.at {
				return key, true
			}
		}
	}
	return expr.Keyframe{}, false
}

func keysOf(doc *graph.Document, p graph.NodeTarget) expr.Keyframes {
	if n := doc.Nodes[p.Node]; n != nil {
		return n.Keyframes(p.Target)
	}
	return ""
}

// split parts a lane's keyframes into the selected ones and the rest.
func (s selection) split(doc *graph.Document, p graph.NodeTarget) (chosen, rest []expr.Keyframe) {
	for _, key := range keysOf(doc, p).All() {
		if s.marks[mark{p, key.At}] {
			chosen = append(chosen, key)
		} else {
			rest = append(rest, key)
		}
	}
	return chosen, rest
}

// params lists the lanes that the selection reaches into.
func (s selection) params() map[graph.NodeTarget]bool {
	params := map[graph.NodeTarget]bool{}
	for m := range s.marks {
		params[m.NodeTarget] = true
	}
	return params
}

func setKeys(p graph.NodeTarget, keys []expr.Keyframe) graph.Edit {
	return graph.SetDriver{Node: p.Node, Target: p.Target, Driver: expr.NewKeyframes(keys...).OrNil()}
}

// Deletion returns the edit that removes the selected keyframes, if there are any.
func (t *Timeline) Deletion(doc *graph.Document) (graph.Edit, bool) {
	batch := graph.Batch{Name: "Delete keyframes"}
	for p := range t.chosen.params() {
		if chosen, rest := t.chosen.split(doc, p); chosen != nil {
			batch.Edits = append(batch.Edits, setKeys(p, rest))
		}
	}
	return batch, batch.Edits != nil
}

// grip is the selection and the document as a change began. Each step of a drag starts from those, so
// that a keyframe which is passed over is not replaced.
type grip struct {
	selection
	doc *graph.Document
}

func (t *Timeline) grasp(st *ui.State, phase widget.Phase) {
	if phase == widget.Began {
		t.grip = grip{t.chosen, st.Doc}
	}
}

// change rewrites the selected keyframes.
func (t *Timeline) change(st *ui.State, label string, phase widget.Phase, rewrite func(mark, *expr.Keyframe)) {
	t.grasp(st, phase)
	batch, next := graph.Batch{Name: label}, selection{marks: make(map[mark]bool, len(t.grip.marks))}
	for p := range t.grip.params() {
		chosen, keys := t.grip.split(t.grip.doc, p)
		for _, key := range chosen {
			was := mark{p, key.At}
			rewrite(was, &key)
			if keys, next.marks[mark{p, key.At}] = append(keys, key), true; was == t.grip.active {
				next.active = mark{p, key.At}
			}
		}
		if chosen != nil {
			batch.Edits = append(batch.Edits, setKeys(p, keys))
		}
	}
	st.Do(ui.Edit{Edit: batch, Continues: phase == widget.Continued})
	t.chosen, t.made = next, st.Doc
}

// moveTo puts the active keyframe at a place. The others keep their distances from it, and all stop
// when one comes to an end of the loop.
func (t *Timeline) moveTo(st *ui.State, at float64, phase widget.Phase) {
	t.grasp(st, phase)
	by := at - t.grip.active.at
	for m := range t.grip.marks {
		by = min(max(by, -m.at), 1-m.at)
	}
	frames := float64(st.LoopFrames())
	t.change(st, "Move keyframes", phase, func(m mark, key *expr.Keyframe) {
		key.At = min(max(m.at+by, 0), 1)
		if snapped := st.Snap(key.At); max(snapped-key.At, key.At-snapped)*frames < 1e-6 { // only rounding
			key.At = snapped
		}
	})
}
