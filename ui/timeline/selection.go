package timeline

import (
	"maps"
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// keyRef identifies a keyframe by its lane and its position in the loop.
type keyRef struct {
	graph.NodeTarget
	at float64
}

// selection is a set of keyframes.
type selection struct {
	refs   map[keyRef]bool
	active keyRef // the one that the toolbar shows
}

func (s selection) clone() selection {
	refs := map[keyRef]bool{}
	maps.Copy(refs, s.refs)
	return selection{refs, s.active}
}

// Deselect leaves no keyframe selected.
func (t *Timeline) Deselect() { t.selected = selection{} }

// SelectAll selects every keyframe if one is selected, and reports whether one was.
func (t *Timeline) SelectAll(doc *graph.Document) bool {
	if _, ok := t.active(doc); !ok {
		return false
	}
	t.updateLanes(doc)
	t.selected.refs = t.filterKeys(func(keyRef) bool { return true })
	return true
}

// filterKeys returns the set of all keyframes for which wanted is true.
func (t *Timeline) filterKeys(wanted func(keyRef) bool) map[keyRef]bool {
	refs := map[keyRef]bool{}
	for _, l := range t.lanes {
		for _, key := range l.all {
			if ref := (keyRef{l.NodeTarget, key.At}); wanted(ref) {
				refs[ref] = true
			}
		}
	}
	return refs
}

// setSelection selects keyframes, and the node of the active one.
func (t *Timeline) setSelection(st *ui.State, s selection) {
	if s.refs[s.active] && !slices.Equal(st.Selection.IDs(), []graph.NodeID{s.active.Node}) {
		st.Do(ui.Select{Nodes: []graph.NodeID{s.active.Node}})
	}
	t.selected = s
}

func selectOnly(ref keyRef) selection { return selection{map[keyRef]bool{ref: true}, ref} }

// active returns the keyframe that was selected last.
func (t *Timeline) active(doc *graph.Document) (expr.Keyframe, bool) {
	if ref := t.selected.active; t.selected.refs[ref] {
		for _, key := range keysOf(doc, ref.NodeTarget).All() {
			if key.At == ref.at {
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

// split divides a lane's keyframes into the selected ones and the rest.
func (s selection) split(doc *graph.Document, p graph.NodeTarget) (selected, rest []expr.Keyframe) {
	for _, key := range keysOf(doc, p).All() {
		if s.refs[keyRef{p, key.At}] {
			selected = append(selected, key)
		} else {
			rest = append(rest, key)
		}
	}
	return selected, rest
}

// params lists the lanes that have a selected keyframe.
func (s selection) params() map[graph.NodeTarget]bool {
	params := map[graph.NodeTarget]bool{}
	for ref := range s.refs {
		params[ref.NodeTarget] = true
	}
	return params
}

func setKeys(p graph.NodeTarget, keys []expr.Keyframe) graph.Edit {
	return graph.SetDriver{Node: p.Node, Target: p.Target, Driver: expr.NewKeyframes(keys...).OrNil()}
}

// Deletion returns the edit that removes the selected keyframes, if there are any.
func (t *Timeline) Deletion(doc *graph.Document) (graph.Edit, bool) {
	batch := graph.Batch{Name: "Delete keyframes"}
	for p := range t.selected.params() {
		if selected, rest := t.selected.split(doc, p); selected != nil {
			batch.Edits = append(batch.Edits, setKeys(p, rest))
		}
	}
	return batch, batch.Edits != nil
}

// snapshot holds the selection and the document as they were when a change began. Each step of a drag starts from
// those, so that a keyframe which the drag passes over is not replaced.
type snapshot struct {
	selection
	doc *graph.Document
}

func (t *Timeline) takeSnapshot(st *ui.State, phase widget.Phase) {
	if phase == widget.Began {
		t.snapshot = snapshot{t.selected, st.Doc}
	}
}

// change rewrites the selected keyframes.
func (t *Timeline) change(st *ui.State, label string, phase widget.Phase, rewrite func(keyRef, *expr.Keyframe)) {
	t.takeSnapshot(st, phase)
	batch := graph.Batch{Name: label}
	next := selection{refs: make(map[keyRef]bool, len(t.snapshot.refs))}
	for p := range t.snapshot.params() {
		selected, keys := t.snapshot.split(t.snapshot.doc, p)
		for _, key := range selected {
			was := keyRef{p, key.At}
			rewrite(was, &key)
			keys = append(keys, key)
			next.refs[keyRef{p, key.At}] = true
			if was == t.snapshot.active {
				next.active = keyRef{p, key.At}
			}
		}
		if selected != nil {
			batch.Edits = append(batch.Edits, setKeys(p, keys))
		}
	}
	st.Do(ui.Edit{Edit: batch, Continues: phase == widget.Continued})
	t.selected = next
	t.edited = st.Doc
}

// moveTo moves the active keyframe to a position in the loop. The other selected keyframes keep their distances
// from it, and all of them stop when one reaches an end of the loop.
func (t *Timeline) moveTo(st *ui.State, at float64, phase widget.Phase) {
	t.takeSnapshot(st, phase)
	by := at - t.snapshot.active.at
	for ref := range t.snapshot.refs {
		by = min(max(by, -ref.at), 1-ref.at)
	}
	frames := float64(st.LoopFrames())
	t.change(st, "Move keyframes", phase, func(ref keyRef, key *expr.Keyframe) {
		key.At = min(max(ref.at+by, 0), 1)
		if snapped := st.Snap(key.At); max(snapped-key.At, key.At-snapped)*frames < 1e-6 { // It is a rounding error.
			key.At = snapped
		}
	})
}
