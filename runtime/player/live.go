package player

import (
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live"
)

// Live returns the player's devices. A window uses their Set, Learn and Tap, shows their Status, and acts
// on their Events in each of its frames. The player's changed function is called for their news too.
func (p *Player) Live() *live.Hub { return p.session.hub }

// Morph replaces the scene's document, and has numbers, vectors and colours glide to their new values
// over that many seconds, even while paused. Choices, switches, text and what is compiled into a shader change at once.
//
// To recall a scene, apply graph.RecallScene and call this with the result and the scene's Morph,
// before the next Show.
func (p *Player) Morph(doc *graph.Document, seconds float64) {
	p.wish(func(w *wishes) {
		if w.scene.Doc != nil {
			w.scene.Doc, w.morph, w.morphTime = doc, true, time.Duration(seconds*float64(time.Second))
		}
	})
}

// listen gives a frame its inputs.
func (sh *shoot) listen(w wishes) {
	sh.hub.Follow(w.scene.Doc, sh.loader.plan.ReadsMIDI())
	sh.frame.Inputs = sh.hub.Frame(sh.frame.Clock, w.playing)
}

// watchMoving asks for the values of Status.Moving, and returns what publishes them once they are delivered.
func (sh *shoot) watchMoving() (publish func()) {
	type watched struct {
		Param
		value *effects.Value
	}
	var all []watched
	for id, n := range sh.loader.params {
		name := sh.plan.Slots[id].Name
		if sh.plan.Slots[id].Read(id, n).Driven() || sh.morph.glides[n.ID][name] != nil {
			w := watched{Param{n.ID, name}, new(effects.Value)}
			all, sh.frame.Inspect, sh.values = append(all, w), append(sh.frame.Inspect, id), append(sh.values, w.value)
		}
	}
	return func() {
		sh.status.Moving, sh.status.Morphing = make(map[Param]effects.Value, len(all)), sh.morph.glides != nil
		for _, w := range all {
			sh.status.Moving[w.Param] = *w.value
		}
	}
}
