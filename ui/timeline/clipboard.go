package timeline

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// copiedLane is one line of copied keyframes, such as glow1.radius=curve(0, 10, "smooth"). That is also how --set
// spells them.
type copiedLane struct {
	graph.NodeTarget
	curve expr.Curve
}

// Copy puts the selected keyframes on the clipboard as text, and reports whether there were any.
func (t *Timeline) Copy(c *widget.Context, st *ui.State) bool {
	if !t.HasSelection(st) {
		return false
	}
	var text strings.Builder
	for _, l := range t.selectedLanes() {
		selected, _ := t.keys.selected.split(l)
		fmt.Fprintf(&text, "%s.%s=%s\n", l.Node, l.Target, dsl.FormatCurve(expr.NewCurve(l.Curve.Ends(), selected...)))
	}
	c.Copy(text.String())
	return true
}

// parseCopied reads what Copy wrote. It returns nil for any other text.
func parseCopied(text string) (lanes []copiedLane) {
	for line := range strings.Lines(strings.TrimSpace(text)) {
		name, call, _ := strings.Cut(line, "=")
		dot := strings.LastIndex(name, ".")
		if dot < 1 {
			return nil
		}
		curve, ok := dsl.ParseCurve(call)
		if !ok {
			return nil
		}
		target := graph.NodeTarget{Node: graph.NodeID(name[:dot]), Target: graph.ParseTarget(name[dot+1:])}
		lanes = append(lanes, copiedLane{target, curve})
	}
	return lanes
}

// Paste adds copied keyframes, with the first at the playhead, and selects them.
// It reports false if the text is not keyframes.
func (t *Timeline) Paste(st *ui.State, text string) bool {
	copied := parseCopied(text)
	if copied == nil {
		return false
	}
	t.sync(st)
	t.retarget(st, copied)
	first := math.Inf(1)
	for _, l := range copied {
		first = min(first, l.curve.Time(0))
	}
	batch := graph.Batch{Name: "Paste keyframes"}
	pasted := selection{}.clone()
	for _, l := range copied {
		if err := checkPaste(st, l); err != nil {
			st.Do(ui.Refuse{Reason: err})
			return true
		}
		keys := l.curve.Keys()
		times := make([]float64, len(keys))
		for i := range keys {
			keys[i].Time = onFrame(keys[i].Time-first+st.Seconds(), st.Project.Timeline)
			times[i] = keys[i].Time
		}
		into := st.Keys(l.NodeTarget)
		ends := cmp.Or(into.Curve, l.curve).Ends()
		batch.Edits = append(batch.Edits, into.Set(expr.NewCurve(ends, append(into.Curve.Keys(), keys...)...)))
		pasted.add(l.NodeTarget, times)
	}
	st.Edit(batch)
	st.Do(ui.ShowTimeline{})
	t.keys.choose(st, pasted)
	t.outline.update(st)
	t.keys.prune(&t.outline)
	return true
}

// retarget chooses where keyframes are pasted. Those of one lane go to the lane that was clicked last, and those of
// one node go to the selected node. Any others go back to the lanes that they came from.
func (t *Timeline) retarget(st *ui.State, copied []copiedLane) {
	selected := st.Selection.Active()
	if clicked := t.keys.selected.active.NodeTarget; len(copied) == 1 && t.outline.lanes[clicked] != nil {
		copied[0].NodeTarget = clicked
		return
	}
	if selected == "" || slices.ContainsFunc(copied, func(l copiedLane) bool { return l.Node != copied[0].Node }) {
		return
	}
	for i := range copied {
		copied[i].Node = selected
	}
}

// checkPaste returns an error unless the keyframes' target exists and can take their values.
func checkPaste(st *ui.State, l copiedLane) error {
	n := st.Doc.Nodes[l.Node]
	if n == nil {
		return fmt.Errorf("the keyframes are for %.40s, which is not here; select a node to paste them into", l.Node)
	}
	def, ok := st.Catalog.Lookup(n.Effect)
	if !ok {
		return fmt.Errorf("the effect of %s is missing", l.Node)
	}
	p, ok := l.Lookup(def)
	if !ok {
		return fmt.Errorf("%s has no parameter %.40s; click the lane to paste the keyframes into", l.Node, l.Target)
	}
	_, err := l.curve.Bind(p)
	return err
}
