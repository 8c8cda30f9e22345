// Package control plays a document live. It turns keys, MIDI, OSC and the tempo into edits and into orders for the
// player, and tells the controllers what to show. It has no window, so the editor and "weft play" both use it.
package control

import (
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/player"
)

// Player is what a Controller needs of a player.Player.
type Player interface {
	Status() player.Status
	Live() *live.Hub
	Morph(doc *graph.Document, m player.Morph)
	Pulse(node graph.NodeID, param string)
	Nudge(beats float64)
	Align(at time.Time, beats float64)
}

// Config connects a Controller to the owner of the document.
type Config struct {
	Player  Player
	Doc     func() *graph.Document // the whole project, as it is now
	Catalog func() *effects.Catalog
	// Edit applies an edit, and reports whether that succeeded. If continues is set, the edit may be undone together
	// with the one that the Controller made before it.
	Edit func(e graph.Edit, continues bool) bool
	// Learned, which may be nil, receives the event that ends a live.Hub.Learn.
	Learned func(live.Event)
}

// Controller plays one document. It belongs to the goroutine that owns that document.
type Controller struct {
	config Config
	hub    *live.Hub

	scene    graph.SceneID
	subject  string         // of the last edit, if later edits of that subject are to continue it
	outline  *live.Waveform // of the audio file whose tempo was last taken
	expander graph.Expander

	// knobs lists the knobs of this document and this catalog.
	doc     *graph.Document
	catalog *effects.Catalog
	knobs   []knobTarget
}

// New returns a controller.
func New(config Config) *Controller { return &Controller{config: config, hub: config.Player.Live()} }

// Update acts on what the devices have sent, and brings the controllers' feedback up to date. Call it whenever the
// player's status or the document may have changed, and then give the player the document.
func (c *Controller) Update() {
	for _, event := range c.hub.Events() {
		switch {
		case event.Launch != graph.Cue{}:
			c.Launch(event.Launch)
		case event.BPM > 0:
			c.SetTempo(event.BPM, true)
		case event.Message.Address != "":
			c.receive(event.Message, event.At)
		case c.config.Learned != nil:
			c.config.Learned(event)
		}
	}
	status := c.hub.Status()
	c.followAudioFile(status)
	c.followKnobs()
	if status.OSCFeedback != "" || status.MIDIFeedback != "" {
		c.hub.SetFeedback(c.feedback())
	}
}

// Reset forgets what belonged to the document before another was opened.
func (c *Controller) Reset() {
	c.scene = ""
	c.subject = ""
	c.outline = nil
}

// edit applies an edit. A run of edits with the same subject is one step, unless that subject is empty.
func (c *Controller) edit(subject string, e graph.Edit) bool {
	continues := subject != "" && subject == c.subject
	c.subject = subject
	return c.config.Edit(e, continues)
}

// Key launches what is on a key, and reports whether anything is. The keys are among graph.TriggerKeys.
func (c *Controller) Key(name string) bool {
	for cue, trigger := range c.config.Doc().Cues() {
		if trigger.Key == name && name != "" {
			c.Launch(cue)
			return true
		}
	}
	return false
}

// Launch starts a scene or a clip, on the beat that it is quantised to. The document changes at once. A cue that the
// document lacks is ignored.
func (c *Controller) Launch(cue graph.Cue) {
	doc := c.config.Doc()
	if _, ok := doc.Trigger(cue); !ok {
		return
	}
	if cue.Scene == "" {
		c.edit("", graph.LaunchClip(cue.Switch, cue.Input))
		return
	}
	scene := doc.Scenes[cue.Scene]
	morph := player.Morph{Seconds: scene.MorphSeconds(doc.Timeline.Tempo), Quantum: scene.Quantum}
	var released []expr.Knob
	morph.From, released = c.knobsInScene(cue.Scene)
	if c.edit("", graph.RecallScene{ID: cue.Scene}) {
		c.scene = cue.Scene
		c.config.Player.Morph(c.config.Doc(), morph)
		for _, knob := range released {
			c.hub.ReleaseKnob(knob)
		}
	}
}

// Store stores the values that show in a scene, with the positions of the knobs, and reports whether that succeeded.
// If fresh is not nil, the scene is first made with those settings.
func (c *Controller) Store(id graph.SceneID, fresh *graph.Scene) bool {
	store := graph.StoreScene{ID: id}
	batch := graph.Batch{Name: store.Label(), Edits: []graph.Edit{c.KeepKnobs()}}
	if fresh != nil {
		batch.Name = "New scene"
		batch.Edits = append(batch.Edits, graph.SetScene{ID: id, Scene: *fresh})
	}
	batch.Edits = append(batch.Edits, store)
	stored := c.edit("", batch)
	if stored {
		c.scene = id
	}
	return stored
}

// Scene returns the scene that was stored or launched last, or "".
func (c *Controller) Scene() graph.SceneID { return c.scene }

// CueState says what a cue is doing.
type CueState int

// The states of a cue.
const (
	Idle    CueState = iota
	Queued           // It waits for its beat.
	Playing          // It shows, or is coming in.
)

// StateOf returns what a cue is doing, given the scene that was launched last.
func StateOf(cue graph.Cue, scene graph.SceneID, status *player.Status) CueState {
	if cue.Scene != "" {
		switch {
		case cue.Scene != scene:
			return Idle
		case status.MorphWaits:
			return Queued
		}
		return Playing
	}
	switch shown, ok := status.Switches[cue.Switch]; {
	case ok && shown.To == cue.Input:
		return Playing
	case ok && shown.Queued == cue.Input:
		return Queued
	}
	return Idle
}
