// Package player keeps a live picture of a document that is being edited.
//
// The editor says what it wants in a Request, and never waits. One goroutine works out the cheapest way to draw
// that, drives the engine's process, restarts it if it dies, and publishes a Status. When drawing is slow, frames
// and intermediate edits are dropped.
//
// This file is the side that other goroutines call. The loop and its states are in loop.go.
package player

import (
	"slices"
	"sync"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/live"
	_ "github.com/weft/weft/runtime/scopes" // This registers the scopes in the engine's process.
)

// staleWorkTimeout is how long a saved effect waits for the engine to finish with the version before it. The engine
// is then killed, because the save may well be the fix for a shader that never ends.
const staleWorkTimeout = 2 * time.Second

// Player plays a Request. Its methods may be called from any goroutine, and only Close blocks.
type Player struct {
	changed func()
	clock   clock
	engine  *supervisor
	hub     *live.Hub
	console console

	wakeUp  chan struct{} // holds a token when the loop has something to do
	closing chan struct{}
	done    chan struct{}

	mu     sync.Mutex
	input  input // for the next turn
	status Status
	// turns counts the starts and the ends of the loop's turns, so it is odd during one.
	turns       int
	turnWindows []gpu.Window // the output windows of the turn that is under way
	heldWindows []gpu.Window // the output windows that the engine held at the end of the last turn
}

// New returns a player that plays as soon as it is given a request. changed is called, on the player's
// own goroutine, whenever Status is new.
func New(changed func()) *Player { return NewWith(live.System(), changed) }

// NewWith is New with other devices than the computer's own.
func NewWith(devices live.Drivers, changed func()) *Player {
	return newPlayer(systemClock{}, startProcess, devices, changed)
}

func newPlayer(clock clock, start engineStarter, devices live.Drivers, changed func()) *Player {
	p := &Player{
		changed: changed,
		clock:   clock,
		wakeUp:  make(chan struct{}, 1),
		closing: make(chan struct{}),
		done:    make(chan struct{}),
		input:   input{playing: true},
	}
	p.engine = &supervisor{start: start, options: host.Options{Log: p.console.print}, clock: clock}
	p.hub = live.NewHub(devices, p.Redraw)
	go p.run(newMachine(clock, p.engine, p.hub, p.send))
	return p
}

// Update replaces the request. It costs next to nothing if the request is the same.
func (p *Player) Update(r Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.input.request
	if r.equal(before) {
		return
	}
	if r.revises(before) {
		p.interruptLater()
	}
	r.Thumbnails.Nodes = slices.Clone(r.Thumbnails.Nodes)
	r.Outputs = slices.Clone(r.Outputs)
	p.input.request = r
	p.wake()
}

// Play starts or pauses the playhead.
func (p *Player) Play(playing bool) {
	p.send(func(in *input) {
		in.playing = playing
		in.redraw = true
	})
}

// Seek moves the playhead to a frame, and brings simulations to the state that an export has there.
func (p *Player) Seek(frame int) {
	p.send(func(in *input) { in.add(commands{seek: true, frame: max(frame, 0)}) })
}

// Step pauses and moves by a number of frames. Forwards, each is drawn, so simulations advance exactly.
func (p *Player) Step(frames int) {
	p.send(func(in *input) {
		in.playing = false
		in.steps += frames
	})
}

// Cache switches the caching of pictures on or off. While it is on, the player draws every frame however long that
// takes, and plays at full rate those that it has already drawn. Any edit of the picture empties the cache.
func (p *Player) Cache(on bool) {
	p.send(func(in *input) {
		in.caching = on
		in.redraw = true
	})
}

// Reset clears simulations and feedback.
func (p *Player) Reset() { p.send(func(in *input) { in.reset = true }) }

// Redraw draws a frame even if the player is paused. It does not move a paused playhead.
func (p *Player) Redraw() { p.send(func(in *input) { in.redraw = true }) }

// Pulse makes a parameter true for one frame, as a button does.
func (p *Player) Pulse(node graph.NodeID, param string) {
	p.send(func(in *input) { in.pulses = append(in.pulses, Param{node, param}) })
}

// Morph replaces the request's document, and moves numbers, vectors and colours to their new values gradually, even
// while paused. Choices, switches, text and what is compiled into a shader change as the morph starts. A Switch makes
// a transition straight to its new input.
//
// To recall a scene, apply graph.RecallScene and call this with the result, before the next Update.
func (p *Player) Morph(doc *graph.Document, m Morph) {
	p.send(func(in *input) {
		if in.request.Doc != nil {
			in.request.Doc = doc
			in.morph = &m
		}
	})
}

// Nudge moves a playing picture ahead by some beats, or back if that is negative. If the player follows a clock or a
// sound, it keeps that distance from it.
func (p *Player) Nudge(beats float64) { p.send(func(in *input) { in.nudge += beats }) }

// Align nudges a playing picture so that it was at the nearest multiple of some beats at a time.
func (p *Player) Align(at time.Time, beats float64) {
	p.send(func(in *input) { in.align = alignment{at, beats} })
}

// Restart ends the engine and starts another, which may open another adapter. The playhead stays where it is, and
// effects that had failed are tried again.
func (p *Player) Restart() {
	p.send(func(in *input) {
		in.restart = true
		p.interruptLater()
	})
}

// Live returns the player's devices. A window uses their Set and Learn, and shows their Status. Package control
// acts on their Events. The player's changed function is called for their news too.
func (p *Player) Live() *live.Hub { return p.hub }

// Status returns the latest state.
func (p *Player) Status() Status {
	p.mu.Lock()
	defer p.mu.Unlock()
	status := p.status.forProject(p.input.request.Project)
	status.Playing = p.input.playing
	status.Caching = p.input.caching
	status.Printed = p.console.read()
	return status
}

// UsesWindow reports whether the engine holds an output window, or may be about to draw to it. Before a window is
// destroyed, take it out of the request and wait until this is false. The changed function is called when it is.
func (p *Player) UsesWindow(w gpu.Window) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Contains(slices.Concat(p.input.request.windows(), p.turnWindows, p.heldWindows), w)
}

// Close stops the player and its engine.
func (p *Player) Close() {
	close(p.closing)
	p.engine.shutDown()
	<-p.done
	p.hub.Close()
}

// send changes the input of the next turn, and has the loop take that turn.
func (p *Player) send(change func(*input)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change(&p.input)
	p.wake()
}

func (p *Player) wake() {
	select {
	case p.wakeUp <- struct{}{}:
	default:
	}
}

// interruptLater kills the engine if the turn that is under way has not ended after staleWorkTimeout.
// The caller holds p.mu.
func (p *Player) interruptLater() {
	turn := p.turns
	if turn%2 == 0 {
		return
	}
	p.clock.AfterFunc(staleWorkTimeout, func() {
		p.mu.Lock()
		stuck := p.turns == turn
		p.mu.Unlock()
		if stuck {
			p.engine.interrupt()
		}
	})
}

// beginTurn takes the input for a turn. It reports false, and begins no turn, until there is a document.
func (p *Player) beginTurn() (input, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	in := p.input
	if in.request.Doc == nil {
		return input{}, false
	}
	// This turn has all that was sent so far, so none of it needs another.
	select {
	case <-p.wakeUp:
	default:
	}
	p.input = input{request: in.request, playing: in.playing, caching: in.caching}
	p.turns++
	p.turnWindows = in.request.windows()
	return in, true
}

// endTurn publishes what a turn has changed. held lists the output windows that the engine now holds.
func (p *Player) endTurn(out outcome, held []gpu.Window) {
	p.mu.Lock()
	used := slices.Concat(held, p.input.request.windows())
	freed := func(w gpu.Window) bool { return !slices.Contains(used, w) }
	changed := out.status != nil || slices.ContainsFunc(slices.Concat(p.heldWindows, p.turnWindows), freed)
	p.turns++
	p.turnWindows = nil
	p.heldWindows = held
	if out.status != nil {
		p.status = *out.status
	}
	p.mu.Unlock()
	if changed {
		p.changed()
	}
}
