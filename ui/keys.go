package ui

import (
	"math"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

// Keys are the keys of one parameter, or of one component of it. They may be a curve, or keyframes that follow the
// loop. Either way they are seen in seconds.
type Keys struct {
	graph.NodeTarget
	Param *effects.Param // It has only a name if the effect is missing.
	Curve expr.Curve     // It has no keys if the target has another driver, or none.

	whole  *effects.Param // the parameter of which the target may be one component
	driver expr.Expr
	loop   float64
}

// Keys returns the keys of a target in the open document.
func (s *State) Keys(t graph.NodeTarget) Keys {
	k := Keys{NodeTarget: t, loop: s.Project.Loop}
	if n := s.Doc.Nodes[t.Node]; n != nil {
		k.driver = n.Drivers[t.Target]
		k.Curve = expr.AsCurve(expr.Base(k.driver), k.loop)
		if def, ok := s.Catalog.Lookup(n.Effect); ok {
			k.Param, _ = t.Lookup(def)
			k.whole, _ = def.Param(t.Param)
		}
	}
	if k.Param == nil {
		k.Param = &effects.Param{Name: t.Target.String()}
		k.whole = &effects.Param{Name: t.Param}
	}
	return k
}

// CanKey reports whether a parameter can have keys.
func CanKey(p *effects.Param) bool {
	return !p.IsPort() && p.Type != effects.TypeFile && p.UI.Control != effects.ButtonControl
}

// FollowLoop reports whether the keys are shares of the loop, and so move when its length changes.
func (k Keys) FollowLoop() bool {
	_, ok := expr.Base(k.driver).(expr.Keyframes)
	return ok
}

// Term returns the term that evaluates the keys. There must be at least one.
func (k Keys) Term() expr.CurveTerm {
	term, err := k.Curve.Bind(k.Param)
	if err != nil { // The keys do not suit the parameter, which is reported elsewhere. They can still be edited.
		return expr.CurveTerm{Curve: k.Curve}
	}
	term.Limited = term.Limited && !k.FollowLoop()
	return term
}

// Set returns the edit that replaces the keys. A curve with no keys removes them. A formula over them stays.
func (k Keys) Set(c expr.Curve) graph.Edit {
	return k.setBase(c.Replacing(expr.Base(k.driver), k.loop))
}

// DetachFromLoop returns the edit that turns keys which follow the loop into a curve with the same motion.
func (k Keys) DetachFromLoop() graph.Edit { return k.setBase(k.Curve) }

func (k Keys) setBase(base expr.Expr) graph.Edit {
	return graph.SetDriver{Node: k.Node, Target: k.Target, Driver: expr.WithBase(k.driver, base)}
}

// Find returns the index of the key that falls on the same frame as a time, and reports whether there is one.
func (k Keys) Find(seconds float64, t graph.Timeline) (int, bool) {
	seconds = k.place(seconds)
	i := k.Curve.Search(seconds - 0.5/t.Rate())
	return i, i < k.Curve.Len() && k.Curve.Time(i) < seconds+0.5/t.Rate()
}

// place returns where a key must be put to take effect at a time. That is an earlier time if the keys repeat with
// the loop, and the time lies in a later loop.
func (k Keys) place(seconds float64) float64 {
	switch {
	case k.FollowLoop() && seconds > k.loop:
		return math.Mod(seconds, k.loop)
	case !k.FollowLoop() && k.Curve.Ends() == expr.CloseLoop && seconds >= k.Curve.Time(0)+k.loop:
		return k.Curve.Wrap(seconds, k.loop)
	}
	return seconds
}

// With returns the curve with a value at a time. A key on that frame keeps its time and easing. A new key takes the
// easing of the key before it.
func (k Keys) With(seconds float64, v effects.Value, t graph.Timeline) expr.Curve {
	key := expr.Key{Time: k.place(seconds), Value: v}
	switch i, exists := k.Find(seconds, t); {
	case exists:
		key.Time = k.Curve.Time(i)
		key.Ease = k.Curve.Ease(i)
	case expr.BlendOf(k.Param) == expr.BlendNone:
		key.Ease.Easing = expr.Hold
	case i > 0:
		key.Ease = k.Curve.Ease(i - 1)
	}
	return k.Curve.With(key)
}

// KeyedValue returns the value that a target's keys give at the playhead, and reports whether it has keys.
// onKey reports whether one of them is on that frame.
func (s *State) KeyedValue(t graph.NodeTarget) (v effects.Value, onKey, keyed bool) {
	k := s.Keys(t)
	if k.Curve.Len() == 0 {
		return v, false, false
	}
	term := k.Term()
	if i, exists := k.Find(s.Seconds(), s.Project.Timeline); exists {
		return term.Curve.Value(i, nil), true, true
	}
	return term.At(s.Seconds(), k.loop, nil), false, true
}

// ToggleKey removes a target's key at the playhead, or else adds one with the value v. Pass the value that the
// control shows. When the last key goes, the parameter keeps that key's value.
func (s *State) ToggleKey(t graph.NodeTarget, v effects.Value) {
	k := s.Keys(t)
	i, exists := k.Find(s.Seconds(), s.Project.Timeline)
	if !exists {
		new(Keyer).Set(s, false, KeyValue{t, v})
		return
	}
	edits := []graph.Edit{k.Set(k.Curve.Without(i))}
	if k.Curve.Len() == 1 {
		edits = append(edits, k.keepValue())
	}
	s.Edit(graph.Batch{Name: "Delete keyframe of " + t.Target.String(), Edits: edits})
}

// keepValue returns the edit that gives the target the value of its first key.
func (k Keys) keepValue() graph.Edit {
	v := k.Term().Curve.Value(0, nil)
	if i, isComponent := k.Index(); isComponent {
		return graph.SetComponent{Node: k.Node, Param: k.whole, Index: i, Number: v.Num}
	}
	return graph.SetValue{Node: k.Node, Param: k.Target.Param, Value: v}
}

// KeyValue is a value for a key of one target.
type KeyValue struct {
	graph.NodeTarget
	Value effects.Value
}

// Keyer sets keys at the playhead. It remembers where a gesture began, so that a whole drag makes only one key.
type Keyer struct{ seconds float64 }

// Set gives targets their values at the playhead, and replaces any driver but a formula. Unless it continues a
// gesture, it also pauses, shows the timeline and starts an undo step.
func (k *Keyer) Set(s *State, continues bool, values ...KeyValue) {
	if !continues {
		k.seconds = s.Seconds()
		frame := s.Frame()
		s.Do(Step{})
		s.Do(Seek{Frame: frame})
		s.Do(ShowTimeline{})
	}
	var batch graph.Batch
	for _, v := range values {
		keys := s.Keys(v.NodeTarget)
		batch.Name = "Set keyframe of " + v.Param
		batch.Edits = append(batch.Edits, keys.Set(keys.With(k.seconds, v.Value, s.Project.Timeline)))
	}
	s.Do(Edit{Edit: batch, Continues: continues})
}
