package plan

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/nilmap"
)

// This file works out what each Switch shows. A Switch takes one step in each frame. If its controls are functions of
// time, the steps are replayed from frame 0, so the picture is a function of the playhead. Otherwise the Switch has
// state, which is kept with the RunningTotals. All times here are in beats, on the Switch's own clock.

// Launch names one input of a Switch. If the input has a clock, that starts when the input begins to show, and stands
// at 0 while it does not.
type Launch struct {
	Switch NodeIndex
	Input  int
}

// Selection is what a Switch shows in one frame.
type Selection struct {
	From, To int     // the inputs that a transition leaves and enters; they are equal if there is none
	Progress float64 // from 0 to 1
	Queued   int     // the input that waits for its beat, or To if none does
}

// SelectionOf decodes what the slot Switch.Selection holds.
func SelectionOf(v effects.Value) Selection {
	part := func(i int) float64 { return v.Component(i, 0) }
	return Selection{From: int(part(0)), To: int(part(1)), Progress: part(2), Queued: int(part(3))}
}

// switchControls holds the parameters of a Switch at one moment.
type switchControls struct {
	count     int
	place     float64 // the index with the effect of the speed. The inputs lie on a ring.
	crossfade float64
	quantum   graph.Quantum
	beats     float64
	tempo     graph.Tempo
	// recalled is set in the frame in which a scene starts. beats is then the length of its morph, if it has one.
	recalled bool
}

// input returns the input at a whole place on the ring.
func (c switchControls) input(place float64) int { return (int(place)%c.count + c.count) % c.count }

// placeSlack keeps rounding from holding back a cut that is due exactly halfway between two places.
const placeSlack = 1e-5

// switchState is what a Switch remembers. The zero switchState has not taken its first step.
type switchState struct {
	launchState
	started bool
	beat    float64 // of the last step
	played  int     // the Clock.Played of the last step
	bpm     float64 // of the last step
	shown   Selection
}

// launchState is the part of a switchState that changes only at a launch, or as an input appears or disappears.
type launchState struct {
	previous, current int     // the inputs that were launched last
	begin, length     float64 // of the transition between them
	clocks            [2]inputClock
}

// inputClock says when an input that is showing began to show.
type inputClock struct {
	input int
	start float64
}

// step brings the state to a frame.
func (s *switchState) step(c switchControls, beat float64) {
	wanted := c.input(math.Floor(c.place + 0.5 + placeSlack))
	switch {
	case !s.started || s.current >= c.count || s.previous >= c.count:
		// What shows first has been showing since the start of the project.
		first := inputClock{wanted, c.tempo.Beat(0)}
		s.launchState = launchState{previous: wanted, current: wanted, clocks: [2]inputClock{first, first}}
	case wanted == s.current:
	case beat == s.beat: // The player is paused, so no beat will come.
		if wanted != s.shown.Queued {
			s.launch(wanted, beat, 0)
		}
	case c.recalled:
		s.launch(wanted, beat, c.beats)
	case c.crossfade > 0:
		s.launch(wanted, beat, 0)
	case c.quantum.Starts(c.tempo, s.beat, beat):
		s.launch(wanted, beat, c.beats)
	}
	s.shown = s.selection(c, beat)
	s.shown.Queued = wanted
	var clocks [2]inputClock
	for i, input := range []int{s.shown.From, s.shown.To} {
		start, showing := s.startOf(input)
		clocks[i] = inputClock{input, start}
		if !showing {
			clocks[i].start = beat
		}
	}
	s.clocks = clocks
	s.started = true
	s.beat = beat
}

// launch starts a transition. If one is under way, it turns round if it is sent back. Otherwise the new one starts
// from the input that shows more.
func (s *switchState) launch(input int, beat, length float64) {
	progress := s.progress(beat)
	s.begin = beat
	s.length = length
	switch {
	case input == s.previous:
		s.begin -= (1 - progress) * length
		s.previous = s.current
	case progress >= 0.5:
		s.previous = s.current
	}
	s.current = input
}

func (l *launchState) progress(beat float64) float64 {
	if done := math.Abs(beat - l.begin); done < l.length-1e-7 {
		return done / l.length
	}
	return 1
}

func (l *launchState) startOf(input int) (start float64, showing bool) {
	for _, clock := range l.clocks {
		if clock.input == input {
			return clock.start, true
		}
	}
	return 0, false
}

// selection returns what shows: a transition while one is under way, or else what the crossfade makes of the place.
func (l *launchState) selection(c switchControls, beat float64) Selection {
	if progress := l.progress(beat); progress < 1 {
		return Selection{From: l.previous, To: l.current, Progress: progress}
	}
	before := math.Floor(c.place)
	if c.crossfade > 0 {
		if onward := 0.5 + (c.place-before-0.5)/c.crossfade; onward > placeSlack && onward < 1-placeSlack {
			return Selection{From: c.input(before), To: c.input(before + 1), Progress: onward}
		}
	}
	return Selection{From: l.current, To: l.current}
}

// rewind moves all that the state remembers back by some beats, as when the playhead starts another lap.
func (s *switchState) rewind(beats float64) {
	s.beat -= beats
	s.begin -= beats
	for i := range s.clocks {
		s.clocks[i].start -= beats
	}
}

// switchReplay holds the steps of a Switch whose controls are functions of time.
type switchReplay struct {
	fps     float64
	state   switchState // after the frames that have been replayed
	frames  int
	changes []replayedChange
}

type replayedChange struct {
	frame int
	launchState
}

// replays reports whether a Switch needs its past, and that past can be worked out from the time.
func (v *Values) replays(s *Switch) bool {
	isLive := func(id SlotID) bool { return v.slots[id].isLive() }
	isUsed := func(id SlotID) bool { return v.slots[id].driven() || v.slots[id].Value.Num != 0 }
	return (v.slots[s.Index].driven() || isUsed(s.Speed)) && (s.Restarts || isUsed(s.Quantise) || isUsed(s.Beats)) &&
		!slices.ContainsFunc(s.controls(), isLive)
}

// replayed returns the state of a Switch at a time on its own clock.
func (v *Values) replayed(n *Node, seconds, fps float64) launchState {
	r := v.timing.replays[n.Switch]
	if r == nil || r.fps != fps {
		r = &switchReplay{fps: fps}
		nilmap.Put(&v.timing.replays, n.Switch, r)
	}
	frame := int(min(max(seconds, 0), graph.MaxDuration)*fps + frameSlack)
	for ; r.frames <= frame; r.frames++ {
		at := float64(r.frames) / fps
		r.state.step(v.switchControls(n, at, fps), n.Timebase.Tempo.Beat(at))
		if r.frames == 0 || r.changes[len(r.changes)-1].launchState != r.state.launchState {
			r.changes = append(r.changes, replayedChange{r.frames, r.state.launchState})
		}
	}
	return r.changes[sort.Search(len(r.changes), func(i int) bool { return r.changes[i].frame > frame })-1].launchState
}

func (v *Values) switchControls(n *Node, seconds, fps float64) switchControls {
	s := n.Switch
	at := momentAt(n.Timebase, seconds, fps)
	c := switchControls{
		count:     s.Count,
		place:     v.numberAt(s.Index, at, 0),
		crossfade: min(v.numberAt(s.Crossfade, at, 0), maxControl),
		quantum:   graph.Quantum(v.numberAt(s.Quantise, at, 0)),
		beats:     v.numberAt(s.Beats, at, 0),
		tempo:     n.Timebase.Tempo,
	}
	speed := v.numberAt(s.Speed, at, 0)
	rounds := speed * at.loop
	if v.slots[s.Speed].driven() {
		rounds = v.integrate(s.Speed, 0, seconds, fps) / n.Timebase.Loop
	}
	if direction := cmp.Or(speed, rounds); direction != 0 {
		// Each step is complete when its share of the loop is over, and not halfway through that.
		lag := (1-min(max(c.crossfade, 0), 1))/2 - 2*placeSlack
		c.place += rounds*float64(s.Count) - math.Copysign(lag, direction)
	}
	return c
}

// advanceSwitches brings each Switch to a frame. The later ones go first, since they set the clocks of earlier ones.
func (v *Values) advanceSwitches(clock Clock) {
	clock.Offset = 0 // A cut is never blurred.
	clear(v.timing.restarted)
	for i := len(v.plan.Nodes) - 1; i >= 0; i-- {
		n := &v.plan.Nodes[i]
		if v.timing.restarted[n.Timebase.Retimer] || n.Launch != nil && v.startsNow(n, clock) {
			nilmap.Put(&v.timing.restarted, n.Path, true)
		}
		if n.Switch == nil {
			continue
		}
		seconds := v.secondsOn(n.Timebase, clock.Seconds(), clock.FPS)
		controls := v.switchControls(n, seconds, clock.FPS)
		var shown Selection
		if v.replays(n.Switch) {
			state := v.replayed(n, seconds, clock.FPS)
			shown = state.selection(controls, n.Timebase.Tempo.Beat(seconds))
			shown.Queued = shown.To
		} else {
			shown = v.stepSwitch(n, controls, seconds, clock)
		}
		nilmap.Put(&v.timing.selections, NodeIndex(i), shown)
	}
}

// startsNow reports whether the input whose clock a node sets has begun to show since the last frame.
func (v *Values) startsNow(n *Node, clock Clock) bool {
	shown := v.timing.selections[n.Launch.Switch]
	since := v.secondsSince(n.Launch, v.secondsOn(n.Timebase, clock.Seconds(), clock.FPS), clock.FPS)
	isShown := n.Launch.Input == shown.From || n.Launch.Input == shown.To
	return isShown && since*clock.FPS < float64(1+clock.Dropped)-frameSlack
}

// Restarted returns the nodes whose clocks a Switch starts in the current frame. Their state must be emptied.
func (v *Values) Restarted() map[flat.Path]bool { return v.timing.restarted }

func switchKey(n *Node) StateKey { return StateKey{Node: n.Path, Name: "launches"} }

// stepSwitch brings the state of a Switch that is played live to a frame.
func (v *Values) stepSwitch(n *Node, c switchControls, seconds float64, clock Clock) Selection {
	state := v.timing.totals[switchKey(n)].launches
	beat := c.tempo.Beat(seconds)
	perSecond := c.tempo.Rate() / 60
	if clock.Played > state.played && !v.isLaunched(n.Timebase) {
		lap := float64(clock.Played-state.played) / clock.FPS
		if loop := n.Timebase.Loop; math.Abs(lap-loop) < 1/clock.FPS {
			lap = loop // The player waits out the part of the loop that is shorter than a frame.
		}
		state.rewind(lap * perSecond)
	}
	if clock.Played < state.played || beat < state.beat-rewindSeconds*perSecond {
		state = switchState{} // The playhead has been moved.
	}
	c.recalled = v.frame.Recall.Starts
	if c.recalled {
		c.beats = cmp.Or(v.frame.Recall.Seconds*perSecond, c.beats)
	}
	if state.started && state.bpm != c.tempo.Rate() {
		for i, running := range state.clocks {
			if v.playsInSeconds(n, running.input) {
				state.clocks[i].start = beat - (state.beat-running.start)*c.tempo.Rate()/state.bpm
			}
		}
	}
	state.bpm = c.tempo.Rate()
	state.played = clock.Played
	state.step(c, beat)
	nilmap.Put(&v.timing.totals, switchKey(n), runningTotal{launches: state})
	return state.shown
}

// playsInSeconds reports whether an input of a Switch has a clip that is not timed in beats. When the tempo changes,
// the clock of such an input keeps its seconds. Any other keeps its beats, and so its place in the loop.
func (v *Values) playsInSeconds(n *Node, input int) bool {
	return slices.ContainsFunc(v.plan.Textures, func(t Texture) bool {
		if t.Feed == nil || !t.Feed.Moves() || v.slots[t.Feed.Controls[effects.ClipBeats]].Value.Num > 0 {
			return false
		}
		clock := v.node(v.node(t.Feed.Node).Timebase.Retimer)
		return clock != nil && clock.Launch != nil && clock.Launch.Input == input &&
			&v.plan.Nodes[clock.Launch.Switch] == n
	})
}

// launchesAt returns the state of a Switch at a time on its own clock, without advancing it.
func (v *Values) launchesAt(n *Node, seconds, fps float64) launchState {
	if v.replays(n.Switch) {
		return v.replayed(n, seconds, fps)
	}
	state := v.timing.totals[switchKey(n)].launches
	if !state.started {
		state.step(v.switchControls(n, seconds, fps), n.Timebase.Tempo.Beat(seconds))
	}
	return state.launchState
}

// secondsSince returns what the clock of one input of a Switch shows, when the Switch's own clock shows a time.
func (v *Values) secondsSince(l *Launch, seconds, fps float64) float64 {
	n := &v.plan.Nodes[l.Switch]
	tempo := n.Timebase.Tempo
	state := v.launchesAt(n, seconds, fps)
	start, showing := state.startOf(l.Input)
	if since := seconds - tempo.Seconds(start); showing && since*fps > frameSlack {
		return since
	}
	return 0
}

// isLaunched reports whether a Switch starts a clock, or one that it is derived from. Such a clock knows of no laps.
func (v *Values) isLaunched(base flat.Timebase) bool {
	if base.Retimer == "" {
		return false
	}
	n := v.node(base.Retimer)
	return n != nil && (n.Launch != nil || v.isLaunched(n.Timebase))
}

// selected returns what a slot that follows a Switch holds in a frame.
func (v *Values) selected(slot *Slot, active bool) effects.Value {
	s := v.timing.selections[slot.Timing.Switch]
	between := active && s.From != s.To
	t := s.Progress
	switch slot.Timing.Kind {
	case InputShown:
		return effects.Bool(active && !between && s.To == slot.Timing.Input)
	case InputLeft:
		return effects.Bool(between && s.From == slot.Timing.Input)
	case InputEntered:
		return effects.Bool(between && s.To == slot.Timing.Input)
	case InTransition:
		return effects.Bool(between)
	case TransitionProgress:
		return effects.Number(slot.Value.Vec[0] + (slot.Value.Vec[1]-slot.Value.Vec[0])*t)
	case FadeShares:
		return effects.Vector(1-t, 0, t)
	case BlendShares:
		return effects.Vector(max(1-2*t, 0), 1-math.Abs(2*t-1), max(2*t-1, 0))
	case TransitionShares:
		return effects.Vector(0, 1, 0)
	}
	return effects.Vector(float64(s.From), float64(s.To), t, float64(s.Queued))
}
