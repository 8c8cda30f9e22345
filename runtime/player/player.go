// Package player keeps a live picture of a document that is being edited.
//
// The editor says what it wants and never waits. One goroutine works out the cheapest way there,
// drives the engine's process, restarts it if it dies, and publishes what there is to show.
// When drawing is slow, frames and intermediate edits are dropped.
package player

import (
	"slices"
	"sync"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live"
)

// Player plays a Scene. Its methods may be called from any goroutine, and only Close blocks.
type Player struct {
	changed func()
	wake    chan struct{}
	closed  chan struct{}
	done    chan struct{}
	session *session

	mu     sync.Mutex
	wishes wishes
	status Status
	turn   int // counts the starts and ends of turns, so it is odd during one
}

// wishes are what has been asked of a player. All but scene and playing are forgotten once taken.
type wishes struct {
	scene   Scene
	playing bool

	seek    bool
	frame   int // to seek to
	steps   int
	reset   bool
	restart bool
	pulses  []pulse

	morph     bool
	morphTime time.Duration
}

type pulse struct {
	node  graph.NodeID
	param string
}

// New returns a player that plays as soon as it is shown a scene. changed is called, on the player's
// own goroutine, whenever Status is new.
func New(changed func()) *Player { return NewWith(live.System(), changed) }

// NewWith is New with other devices than the computer's own.
func NewWith(devices live.Drivers, changed func()) *Player {
	p := &Player{
		changed: changed, wake: make(chan struct{}, 1), closed: make(chan struct{}), done: make(chan struct{}),
		session: &session{}, wishes: wishes{playing: true},
	}
	p.session.hub = live.NewHub(devices, func() { p.wish(func(*wishes) {}) })
	go p.run()
	return p
}

// Show replaces the scene. It costs next to nothing if the scene is the same.
func (p *Player) Show(s Scene) {
	p.mu.Lock()
	was, turn := p.wishes.scene, p.turn
	p.mu.Unlock()
	if s.equal(was) {
		return
	}
	s.Thumbnails = slices.Clone(s.Thumbnails)
	p.wish(func(w *wishes) { w.scene = s })
	if turn%2 == 1 && s.revises(was) {
		time.AfterFunc(stuck, func() { p.interrupt(turn) })
	}
}

// stuck is how long a saved effect waits for the engine to finish with the version before it.
// The save may well be the fix for a shader that never ends.
const stuck = 2 * time.Second

// interrupt kills the engine if it is still in that turn.
func (p *Player) interrupt(turn int) {
	p.mu.Lock()
	still := p.turn == turn
	p.mu.Unlock()
	if still {
		p.session.engine.kill()
	}
}

// Play starts or pauses the clock.
func (p *Player) Play(playing bool) { p.wish(func(w *wishes) { w.playing = playing }) }

// Seek moves the clock to a frame. Simulations go on from where they are.
func (p *Player) Seek(frame int) {
	p.wish(func(w *wishes) { w.seek, w.frame, w.steps = true, max(frame, 0), 0 })
}

// Step pauses and moves by a number of frames. Forwards, each is drawn, so simulations advance exactly.
func (p *Player) Step(frames int) {
	p.wish(func(w *wishes) { w.playing, w.steps = false, w.steps+frames })
}

// Reset clears simulations and feedback.
func (p *Player) Reset() { p.wish(func(w *wishes) { w.reset = true }) }

// Restart ends the engine and starts another, which may open another adapter. The playhead stays where it is, and
// effects that had failed are tried again.
func (p *Player) Restart() { p.wish(func(w *wishes) { w.restart = true }) }

// Pulse makes a parameter true for one frame, as a button does.
func (p *Player) Pulse(node graph.NodeID, param string) {
	p.wish(func(w *wishes) { w.pulses = append(w.pulses, pulse{node, param}) })
}

// Status returns the latest state.
func (p *Player) Status() Status {
	p.mu.Lock()
	defer p.mu.Unlock()
	status := p.status
	status.Playing = p.wishes.playing
	status.Printed = p.session.engine.console.read()
	return status
}

// Close stops the player and its engine.
func (p *Player) Close() {
	close(p.closed)
	p.session.engine.shutDown()
	<-p.done
	p.session.hub.Close()
}

func (p *Player) wish(change func(*wishes)) {
	p.mu.Lock()
	change(&p.wishes)
	p.mu.Unlock()
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

func (p *Player) run() {
	defer close(p.done)
	for {
		select {
		case <-p.closed:
			return
		case <-p.wake:
		case <-p.session.next():
		case <-p.session.loader.prepared():
		case <-p.session.booster.built():
		}
		p.mu.Lock()
		w := p.wishes
		if w.scene.Doc == nil {
			p.mu.Unlock()
			continue
		}
		p.wishes, p.turn = wishes{scene: w.scene, playing: w.playing}, p.turn+1
		p.mu.Unlock()

		settled := p.session.turn(w)

		p.mu.Lock()
		p.turn++
		if settled {
			p.status = p.session.status
		}
		p.mu.Unlock()
		if settled {
			p.changed()
		} else {
			p.wish(w.renew)
		}
	}
}

// renew asks again for the seek and the reset of a turn that failed, perhaps before it came to them.
func (w wishes) renew(next *wishes) {
	if next.reset = next.reset || w.reset; w.seek && !next.seek {
		next.seek, next.frame = true, w.frame
	}
}
