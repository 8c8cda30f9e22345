package timeline

import (
	"image"
	"maps"
	"math"
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
)

// keyRef identifies a keyframe by its lane and its time.
type keyRef struct {
	graph.NodeTarget
	seconds float64
}

// selection is an immutable set of keyframes.
type selection struct {
	times map[graph.NodeTarget][]float64 // sorted, and never empty
	// active is the keyframe that the toolbar shows. Even if it is not selected, its lane is the one that was
	// clicked last.
	active keyRef
}

func selectOnly(ref keyRef) selection {
	return selection{map[graph.NodeTarget][]float64{ref.NodeTarget: {ref.seconds}}, ref}
}

func (s selection) has(ref keyRef) bool {
	_, found := slices.BinarySearch(s.times[ref.NodeTarget], ref.seconds)
	return found
}

func (s selection) count() (n int) {
	for _, times := range s.times {
		n += len(times)
	}
	return n
}

// extent returns the times of the earliest and the latest keyframe.
func (s selection) extent() (first, last float64) {
	first, last = math.Inf(1), math.Inf(-1)
	for _, times := range s.times {
		first, last = min(first, times[0]), max(last, times[len(times)-1])
	}
	return first, last
}

// clone returns a selection whose map may be modified.
func (s selection) clone() selection {
	times := make(map[graph.NodeTarget][]float64, len(s.times)+1)
	maps.Copy(times, s.times)
	return selection{times, s.active}
}

// add adds keyframes of one lane to a selection that is not shared yet. It keeps the active one if that is selected.
func (s *selection) add(target graph.NodeTarget, times []float64) {
	if len(times) == 0 {
		return
	}
	all := slices.Concat(s.times[target], times)
	slices.Sort(all)
	s.times[target] = slices.Compact(all)
	if !s.has(s.active) {
		s.active = keyRef{target, times[0]}
	}
}

func (s selection) with(target graph.NodeTarget, times []float64) selection {
	next := s.clone()
	next.add(target, times)
	return next
}

func (s selection) without(ref keyRef) selection {
	next := s.clone()
	delete(next.times, ref.NodeTarget)
	isRef := func(seconds float64) bool { return seconds == ref.seconds }
	next.add(ref.NodeTarget, slices.DeleteFunc(slices.Clone(s.times[ref.NodeTarget]), isRef))
	next.ensureActive()
	return next
}

// ensureActive makes a selected keyframe the active one, if there is any.
func (s *selection) ensureActive() {
	if len(s.times) > 0 && !s.has(s.active) {
		target := slices.MinFunc(slices.Collect(maps.Keys(s.times)), graph.NodeTarget.Compare)
		s.active = keyRef{target, s.times[target][0]}
	}
}

// timesBetween returns the times of a curve's keys from one time to another, including both.
func timesBetween(c expr.Curve, from, to float64) (times []float64) {
	for i := c.Search(from); i < c.Len() && c.Time(i) <= to; i++ {
		times = append(times, c.Time(i))
	}
	return times
}

// prune drops the keyframes that no longer exist from the selection, and gives the others their exact times.
func (k *keyEditor) prune(o *outline) {
	next := selection{times: make(map[graph.NodeTarget][]float64, len(k.selected.times)), active: k.selected.active}
	for target, times := range k.selected.times {
		l := o.lanes[target]
		if l == nil {
			continue
		}
		kept := make([]float64, 0, len(times))
		for _, seconds := range times {
			i, found := l.index(seconds)
			if !found {
				continue
			}
			kept = append(kept, l.Curve.Time(i))
			if next.active == (keyRef{target, seconds}) {
				next.active.seconds = l.Curve.Time(i)
			}
		}
		if len(kept) > 0 {
			next.times[target] = slices.Compact(kept)
		}
	}
	next.ensureActive()
	k.selected = next
}

// choose selects keyframes, and the node of the active one.
func (k *keyEditor) choose(st *ui.State, s selection) {
	if id := s.active.Node; id != "" && !slices.Equal(st.Selection.IDs(), []graph.NodeID{id}) {
		st.Do(ui.Select{Nodes: []graph.NodeID{id}})
	}
	k.selected = s
}

// activeKey returns the keyframe that was selected last, as its lane and its index.
func (t *Timeline) activeKey() (l *lane, index int, ok bool) {
	ref := t.keys.selected.active
	l = t.outline.lanes[ref.NodeTarget]
	if l == nil || !t.keys.selected.has(ref) {
		return nil, 0, false
	}
	index, ok = l.index(ref.seconds)
	return l, index, ok
}

// Deselect leaves no keyframe selected.
func (t *Timeline) Deselect() { t.keys.selected = selection{} }

// HasSelection reports whether any keyframe is selected.
func (t *Timeline) HasSelection(st *ui.State) bool {
	t.sync(st)
	return len(t.keys.selected.times) > 0
}

// SelectShown selects every keyframe that is shown if one is selected, and reports whether one was.
func (t *Timeline) SelectShown(st *ui.State) bool {
	if !t.HasSelection(st) {
		return false
	}
	next := t.keys.selected.clone()
	for l := range t.outline.allLanes {
		if !t.showCurves || t.curves.plots(l) {
			next.add(l.NodeTarget, timesBetween(l.Curve, math.Inf(-1), math.Inf(1)))
		}
	}
	t.keys.selected = next
	return true
}

// Jump goes to the nearest keyframe or marker after the playhead, or before it if by is -1, and selects the keyframe.
// From the last one it goes round to the first.
func (t *Timeline) Jump(st *ui.State, by int) {
	t.sync(st)
	timing := st.Project.Timeline
	frames := st.Project.Frames()
	var found keyRef
	least := math.MaxInt
	consider := func(ref keyRef) {
		frame := min(timing.Frame(ref.seconds), frames-1)
		distance := (((frame-st.Frame())*by-1)%frames + frames) % frames
		if frame >= 0 && distance < least {
			found, least = ref, distance
		}
	}
	for l := range t.outline.allLanes {
		for i := range l.Curve.Len() {
			consider(keyRef{l.NodeTarget, l.Curve.Time(i)})
		}
	}
	for _, m := range timing.Markers {
		consider(keyRef{seconds: m.Time})
	}
	if least == math.MaxInt {
		return
	}
	if found.Node != "" {
		t.keys.choose(st, selectOnly(found))
	}
	t.viewport.reveal(found.seconds)
	st.Do(ui.Step{})
	st.SeekTo(found.seconds)
}

// pressKeys handles a press on some keyframes that are drawn as one. The first becomes the active one.
// onDrag moves the selection.
func (p pane) pressKeys(e press, refs []keyRef, onDrag func(drag)) gesture {
	only := selection{}.clone()
	next := only.clone()
	wasSelected := p.keys.selected.has(refs[0])
	if wasSelected || extends(e.modifiers) {
		next = p.keys.selected.clone()
	}
	for _, ref := range refs {
		only.add(ref.NodeTarget, []float64{ref.seconds})
		next.add(ref.NodeTarget, []float64{ref.seconds})
	}
	next.active = refs[0]
	p.keys.choose(p.st, next)
	if e.double {
		p.st.SeekTo(refs[0].seconds)
	}
	return gesture{drag: onDrag, click: func() {
		switch {
		case !extends(e.modifiers):
			p.keys.selected = only
		case wasSelected:
			for _, ref := range refs {
				p.keys.selected = p.keys.selected.without(ref)
			}
		}
	}}
}

// pressEmpty handles a press beside the keyframes, in a lane that may be nil. A click moves the playhead, and a drag
// selects the keyframes that inBox adds.
func (p pane) pressEmpty(e press, l *lane, inBox func(box image.Rectangle, s *selection)) gesture {
	kept := selection{}
	if extends(e.modifiers) || e.secondary {
		kept = p.keys.selected
	} else if l != nil {
		kept.active = keyRef{NodeTarget: l.NodeTarget, seconds: math.Inf(1)}
	}
	p.keys.selected = kept
	return gesture{
		box: true,
		drag: func(d drag) {
			next := kept.clone()
			inBox(d.box(), &next)
			if len(next.times) > 0 {
				p.keys.choose(p.st, next)
			}
			p.keys.selected = next
		},
		click: func() {
			if !extends(e.modifiers) {
				p.keys.choose(p.st, kept)
				p.st.SeekTo(p.snapToGrid(p.viewport.at(e.at.X)))
			}
		},
	}
}
