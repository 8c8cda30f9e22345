package plan

import (
	"maps"
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
)

// TimingKind says what a TimeSlot holds.
type TimingKind uint8

// The kinds of TimeSlot.
const (
	// RateFactor holds the speed in the slot By, or 1 while that is driven.
	RateFactor TimingKind = iota
	// RateTime holds the position in the loop, or the integral of the speed in By while that is driven. So its product
	// with the RateFactor is always the distance that has been covered.
	RateTime
	// InsideSpan and OutsideSpan are switches that follow the span of a node.
	InsideSpan
	OutsideSpan
	// BranchSteps is a switch that is on in the frames in which a simulation on a retimed clock takes a step.
	BranchSteps

	// The rest follow a Switch. The first four are switches: one input shows alone, a transition leaves it, a
	// transition enters it, and there is any transition.
	InputShown
	InputLeft
	InputEntered
	InTransition
	// TransitionProgress goes between the two numbers of the slot's Value.
	TransitionProgress
	// These hold the shares of the picture that is left, of the mixer's, and of the one that is entered. They are for
	// no mixer, for one that only blends, and for one that follows the progress.
	FadeShares
	BlendShares
	TransitionShares
	// SwitchSelection holds the whole Selection.
	SwitchSelection
)

// Timing describes a TimeSlot.
type Timing struct {
	Kind TimingKind
	Span graph.Interval

	// These are for the kinds that follow a Switch.
	Switch NodeIndex
	Input  int
}

// Branch holds the slots with which a time node sets the clock of the nodes before it. Any of them may be 0.
type Branch struct {
	Speed, Delay, Time, Hold, HoldAt, Step SlotID
	// Span is that of the time node, outside which the clock is its own.
	Span graph.Interval
}

// timing is what Values keeps to work out times quickly.
type timing struct {
	nodes     map[flat.Path]*Node
	integrals map[SlotID]*integral
	totals    RunningTotals

	replays    map[*Switch]*switchReplay
	selections map[NodeIndex]Selection // in the current frame
	restarted  map[flat.Path]bool      // see Restarted
}

// forget drops what has been worked out from the value and the drivers of a slot.
func (t *timing) forget(id SlotID) {
	delete(t.integrals, id)
	maps.DeleteFunc(t.replays, func(s *Switch, _ *switchReplay) bool { return slices.Contains(s.controls(), id) })
}

// node returns the node with that path. It is nil for Values that have no plan.
func (v *Values) node(path flat.Path) *Node {
	if v.timing.nodes == nil {
		v.timing.nodes = make(map[flat.Path]*Node, len(v.plan.Nodes))
		for i := range v.plan.Nodes {
			v.timing.nodes[v.plan.Nodes[i].Path] = &v.plan.Nodes[i]
		}
	}
	return v.timing.nodes[path]
}

// timed returns what a TimeSlot holds in a frame.
func (v *Values) timed(id SlotID, clock Clock) effects.Value {
	s := &v.slots[id]
	switch s.Timing.Kind {
	case RateFactor:
		if v.slots[s.By].driven() {
			return effects.Number(1)
		}
		return v.current[s.By]
	case RateTime:
		if !v.slots[s.By].driven() {
			return effects.Number(v.moment(s.Timebase, clock).loop)
		}
		if v.slots[s.By].isLive() && !v.isLaunched(s.Timebase) {
			clock.Frame += clock.Played // What a performer moves must not jump at the end of a lap.
		}
		seconds := v.secondsOn(s.Timebase, clock.Seconds(), clock.FPS)
		return effects.Number(v.integrate(s.By, 0, seconds, clock.FPS) / s.Timebase.Loop)
	case BranchSteps:
		step := v.stepOf(s.Timebase, clock.Frame, clock)
		moves := step >= 0 && step != v.stepOf(s.Timebase, clock.Frame-1-clock.Dropped, clock)
		return effects.Bool(moves || v.timing.restarted[s.Timebase.Retimer])
	}
	clock.Offset = 0 // A cut is never blurred.
	inside := s.Timing.Span.Contains(v.secondsOn(s.Timebase, clock.Seconds(), clock.FPS))
	if s.Timing.Kind >= InputShown {
		return v.selected(s, inside)
	}
	return effects.Bool(inside == (s.Timing.Kind == InsideSpan))
}

// stepOf returns the number of the step that a simulation on a retimed clock has reached in a frame. A simulation takes
// at most one step in a frame, so it cannot be ahead of the playhead.
func (v *Values) stepOf(base flat.Timebase, frame int, clock Clock) int {
	retimed := v.secondsOn(base, float64(frame)/clock.FPS, clock.FPS) * clock.FPS
	if v.isLaunched(base) && frame+clock.Played >= 0 {
		return int(math.Floor(retimed + frameSlack))
	}
	return int(math.Floor(min(retimed+frameSlack, float64(frame)))) + clock.Carried
}

// secondsOn returns what the clock of a timebase shows when the project's clock shows a time.
func (v *Values) secondsOn(base flat.Timebase, seconds, fps float64) float64 {
	if base.Retimer == "" {
		return seconds
	}
	n := v.node(base.Retimer)
	if n == nil {
		return seconds
	}
	seconds = v.secondsOn(n.Timebase, seconds, fps)
	if n.Launch != nil {
		return v.secondsSince(n.Launch, seconds, fps)
	}
	b := n.Branch
	if b == nil || !b.Span.Contains(seconds) {
		return seconds
	}
	at := momentAt(n.Timebase, seconds, fps)
	if b.Hold != 0 {
		holdAt := v.numberAt(b.HoldAt, at, 0)
		switch v.numberAt(b.Hold, at, 0) {
		case effects.HoldAlways:
			seconds = holdAt
		case effects.HoldAfter:
			seconds = min(seconds, holdAt)
		case effects.HoldBefore:
			seconds = max(seconds, holdAt)
		case effects.HoldInSteps:
			step := max(v.numberAt(b.Step, at, 1), 1)
			seconds = holdAt + math.Floor(((seconds-holdAt)*fps+frameSlack)/step)*step/fps
		}
	}
	return v.numberAt(b.Time, at, 0) + v.integrate(b.Speed, v.numberAt(b.Delay, at, 0), seconds, fps)
}

// maxControl is far above any useful time or speed. A control beyond it counts as having no value.
const maxControl = 1e9

// numberAt returns the number in a slot at a moment, or the fallback if it has none.
func (v *Values) numberAt(id SlotID, at moment, fallback float64) float64 {
	if !v.slots[id].driven() {
		return usable(v.slots[id].Value, fallback)
	}
	return usable(v.valueAt(id, at), fallback)
}

func usable(value effects.Value, fallback float64) float64 {
	if n := value.Or(fallback); math.Abs(n) < maxControl {
		return n
	}
	return fallback
}

// RunningTotals holds the integral of each speed that follows live input, and so cannot be worked out from the time.
// It also holds the state of each Switch that is played live.
type RunningTotals map[StateKey]runningTotal

type runningTotal struct {
	seconds, total float64
	launches       switchState
}

// ShareTotals makes the values keep their running totals in a map, which outlasts them and their plan.
func (v *Values) ShareTotals(totals RunningTotals) { v.timing.totals = totals }

// Replace gives the map the contents of another.
func (t RunningTotals) Replace(other RunningTotals) {
	clear(t)
	maps.Copy(t, other)
}
