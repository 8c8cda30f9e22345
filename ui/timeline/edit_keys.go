package timeline

import (
	"math"

	"gioui.org/io/key"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// keyEditor holds the selected keyframes, and changes them.
type keyEditor struct {
	selected selection

	// These are the selection and its lanes as they were when a gesture began. Each step of a drag starts from them,
	// so that a keyframe which the drag passes over is not replaced.
	before selection
	lanes  []*lane
}

// begin records the state that a gesture starts from, if this is its first step.
func (k *keyEditor) begin(o *outline, phase widget.Phase) {
	if phase != widget.Began {
		return
	}
	k.before = k.selected
	k.lanes = nil
	for l := range o.allLanes {
		if k.selected.times[l.NodeTarget] != nil {
			k.lanes = append(k.lanes, l)
		}
	}
}

// split divides a lane's keyframes into the selected ones and the rest.
func (s selection) split(l *lane) (selected, rest []expr.Key) {
	times := s.times[l.NodeTarget]
	selected = make([]expr.Key, 0, len(times))
	rest = make([]expr.Key, 0, l.Curve.Len())
	for i := range l.Curve.Len() {
		key := l.Curve.Key(i)
		if len(selected) < len(times) && key.Time == times[len(selected)] {
			selected = append(selected, key)
		} else {
			rest = append(rest, key)
		}
	}
	return selected, rest
}

// change calls rewrite with the selected keyframes of each lane, in order of time, and stores what it makes of them.
func (t *Timeline) change(st *ui.State, label string, phase widget.Phase, rewrite func(*lane, []expr.Key)) {
	k := &t.keys
	k.begin(&t.outline, phase)
	if len(k.lanes) == 0 {
		return
	}
	batch := graph.Batch{Name: label}
	next := selection{}.clone()
	var active keyRef
	for _, l := range k.lanes {
		selected, rest := k.before.split(l)
		rewrite(l, selected)
		times := make([]float64, len(selected))
		for i, key := range selected {
			times[i] = key.Time
			if k.before.active == (keyRef{l.NodeTarget, k.before.times[l.NodeTarget][i]}) {
				active = keyRef{l.NodeTarget, key.Time}
			}
		}
		next.add(l.NodeTarget, times)
		batch.Edits = append(batch.Edits, l.Set(expr.NewCurve(l.Curve.Ends(), append(rest, selected...)...)))
	}
	st.Do(ui.Edit{Edit: batch, Continues: phase == widget.Continued})
	next.active = active
	k.selected = next
	t.outline.update(st)
	k.prune(&t.outline)
}

// onFrame returns the time of a frame if a time differs from it only by a rounding error, and else the time itself.
func onFrame(seconds float64, t graph.Timeline) float64 {
	if snapped := t.Snap(seconds); math.Abs(snapped-seconds) < 1e-7 {
		return snapped
	}
	return seconds
}

// limits returns the earliest and the latest time to which a lane's keyframes can be dragged.
func (l *lane) limits(project *graph.Document) (earliest, latest float64) {
	if l.FollowLoop() {
		return 0, project.Loop
	}
	return min(l.Curve.Time(0), 0), expr.MaxKeyTime
}

// moveKeys moves the selection so that the active keyframe lands at a time. All of it stops when one keyframe reaches
// a limit. If also is not nil, it makes a further change to each keyframe.
func (t *Timeline) moveKeys(st *ui.State, to float64, phase widget.Phase, also func(*lane, *expr.Key)) {
	k := &t.keys
	k.begin(&t.outline, phase)
	by := to - k.before.active.seconds
	for _, l := range k.lanes {
		times := k.before.times[l.NodeTarget]
		earliest, latest := l.limits(st.Project)
		by = min(max(by, earliest-times[0]), latest-times[len(times)-1])
	}
	t.change(st, "Move keyframes", phase, func(l *lane, keys []expr.Key) {
		earliest, latest := l.limits(st.Project)
		for i := range keys {
			if by != 0 {
				keys[i].Time = min(max(onFrame(keys[i].Time+by, st.Project.Timeline), earliest), latest)
			}
			if also != nil {
				also(l, &keys[i])
			}
		}
	})
}

// scaleKeys multiplies the distance of each selected keyframe from a fixed time. A negative factor also reverses them.
// The keyframes land on frames, unless that would merge two of a lane.
func (t *Timeline) scaleKeys(st *ui.State, label string, fixed, factor float64, phase widget.Phase) {
	timing := st.Project.Timeline
	t.change(st, label, phase, func(l *lane, keys []expr.Key) {
		earliest, latest := l.limits(st.Project)
		merges := false
		for i := range keys {
			keys[i].Time = min(max(onFrame(fixed+(keys[i].Time-fixed)*factor, timing), earliest), latest)
			merges = merges || i > 0 && timing.Frame(keys[i].Time) == timing.Frame(keys[i-1].Time)
		}
		for i := range keys {
			if !merges && math.Abs(factor) != 1 {
				keys[i].Time = min(timing.Snap(keys[i].Time), latest)
			}
		}
		if factor < 0 { // An ease belongs to the earlier key of its pair, which is now the other one.
			last := keys[len(keys)-1].Ease
			for i := len(keys) - 1; i > 0; i-- {
				keys[i].Ease = keys[i-1].Ease.Reversed()
			}
			keys[0].Ease = last
		}
	})
}

// Reverse makes the selected keyframes play backwards in the same stretch of time.
func (t *Timeline) Reverse(st *ui.State) {
	if t.HasSelection(st) {
		first, last := t.keys.selected.extent()
		t.scaleKeys(st, "Reverse keyframes", (first+last)/2, -1, widget.Began)
	}
}

// dragKeys moves the selection in time. With Alt it instead stretches the selection from its far end.
// If also is not nil, it makes a further change to each keyframe that is moved.
func (p pane) dragKeys(d drag, also func(*lane, *expr.Key)) {
	p.viewport.frozen = true
	p.keys.begin(&p.outline, d.phase)
	from := p.keys.before.active.seconds
	to := from
	if d.to.X != d.from.X {
		to = p.dragged(from, d)
	}
	fixed, last := p.keys.before.extent()
	if from-fixed < last-from {
		fixed = last
	}
	if d.modifiers.Contain(key.ModAlt) && fixed != from && fixed != to {
		p.scaleKeys(p.st, "Scale keyframes", fixed, (to-fixed)/(from-fixed), d.phase)
	} else {
		p.moveKeys(p.st, to, d.phase, also)
	}
}

func (t *Timeline) setEase(st *ui.State, ease expr.Ease, phase widget.Phase) {
	t.change(st, "Set the easing", phase, func(_ *lane, keys []expr.Key) {
		for i := range keys {
			keys[i].Ease = ease
		}
	})
}

// setEnds sets what some lanes do outside their keyframes.
func setEnds(st *ui.State, ends expr.Extrapolation, lanes []*lane) {
	batch := graph.Batch{Name: "Set the ends of lanes"}
	for _, l := range lanes {
		batch.Edits = append(batch.Edits, l.Set(expr.NewCurve(ends, l.Curve.Keys()...)))
	}
	st.Edit(batch)
}

// selectedLanes lists the lanes that have a selected keyframe.
func (t *Timeline) selectedLanes() []*lane {
	k := keyEditor{selected: t.keys.selected}
	k.begin(&t.outline, widget.Began)
	return k.lanes
}

// addKey adds a keyframe that keeps the value which the lane has at that time, and selects it.
func (p pane) addKey(l *lane, seconds float64) {
	earliest, latest := l.limits(p.st.Project)
	seconds = min(max(seconds, earliest), latest)
	keys := l.Keys
	keys.Curve = keys.With(seconds, rounded(l.term.At(seconds, p.st.Project.Loop, nil)), p.timing())
	p.st.Edit(graph.Batch{Name: "Add a keyframe", Edits: []graph.Edit{l.Set(keys.Curve)}})
	p.sync(p.st)
	if i, ok := keys.Find(seconds, p.timing()); ok {
		p.keys.choose(p.st, selectOnly(keyRef{l.NodeTarget, keys.Curve.Time(i)}))
		p.keys.prune(&p.outline)
	}
}

// Delete removes the selected keyframes, and reports whether there were any.
func (t *Timeline) Delete(st *ui.State) bool {
	if !t.HasSelection(st) {
		return false
	}
	batch := graph.Batch{Name: "Delete keyframes"}
	for _, l := range t.selectedLanes() {
		_, rest := t.keys.selected.split(l)
		batch.Edits = append(batch.Edits, l.Set(expr.NewCurve(l.Curve.Ends(), rest...)))
	}
	st.Edit(batch)
	return true
}
