package graph

import (
	"fmt"
	"iter"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// Cue is something that a performer can launch: a scene, or a clip, which is one input of a Switch.
type Cue struct {
	Scene  SceneID // "" for a clip
	Switch NodeID
	Input  int
}

// Trigger is the key and the MIDI note that launch a Cue.
type Trigger struct {
	Key string // as the window names it, such as "1"; "" for none
	// Channel counts from 1, and is 0 if there is no note.
	Channel, Note int
}

// TriggerKeys are the keys that a cue may be given.
var TriggerKeys = []string{"1", "2", "3", "4", "5", "6", "7", "8", "9", "0"}

func (t Trigger) check() error {
	if t.Channel < 0 || t.Channel > expr.MIDIChannels || t.Note < 0 || t.Note >= expr.MIDINotes {
		return fmt.Errorf("MIDI has no note %d on channel %d: notes are 0 to 127, and channels 1 to 16",
			t.Note, t.Channel)
	}
	return nil
}

// Cues yields every cue with its trigger: the scenes, and then the inputs of each Switch.
func (d *Document) Cues() iter.Seq2[Cue, Trigger] {
	return func(yield func(Cue, Trigger) bool) {
		var cues []Cue
		for _, id := range d.SceneIDs() {
			cues = append(cues, Cue{Scene: id})
		}
		for _, id := range d.SwitchIDs() {
			for input := range d.Nodes[id].SwitchCount() {
				cues = append(cues, Cue{Switch: id, Input: input})
			}
		}
		for _, cue := range cues {
			trigger, _ := d.Trigger(cue)
			if !yield(cue, trigger) {
				return
			}
		}
	}
}

// Trigger returns what launches a cue. It reports false if the document has no such cue.
func (d *Document) Trigger(cue Cue) (Trigger, bool) {
	if s, ok := d.Scenes[cue.Scene]; ok {
		return Trigger{Key: s.Key, Channel: s.Channel, Note: s.Note}, true
	}
	n := d.Nodes[cue.Switch]
	if n == nil || cue.Input < 0 || cue.Input >= n.SwitchCount() {
		return Trigger{}, false
	}
	key, channel, note := effects.SwitchTriggerParams(cue.Input)
	t := Trigger{Key: n.Values[key].Text, Channel: int(n.Values[channel].Num), Note: int(n.Values[note].Num)}
	if t.check() != nil {
		return Trigger{Key: t.Key}, true
	}
	return t, true
}

// SetTrigger gives a cue a key and a note. Any other cue that has that key or that note loses it.
type SetTrigger struct {
	Cue     Cue
	Trigger Trigger
}

// Label implements Edit.
func (SetTrigger) Label() string { return "Change trigger" }

// Apply implements Edit.
func (e SetTrigger) Apply(doc *Document) (*Document, error) {
	if _, ok := doc.Trigger(e.Cue); !ok {
		return nil, fmt.Errorf("there is no scene %q, and no input %d of a Switch %q", e.Cue.Scene, e.Cue.Input,
			e.Cue.Switch)
	}
	if err := e.Trigger.check(); err != nil {
		return nil, err
	}
	next := doc
	for cue, old := range doc.Cues() {
		t := old
		if t.Key == e.Trigger.Key {
			t.Key = ""
		}
		if t.Channel == e.Trigger.Channel && t.Note == e.Trigger.Note {
			t = Trigger{Key: t.Key}
		}
		if cue == e.Cue {
			t = e.Trigger
		}
		if t != old {
			next = next.withTrigger(cue, t)
		}
	}
	return next, nil
}

// withTrigger returns a document in which a cue, which must exist, has another trigger.
func (d *Document) withTrigger(cue Cue, t Trigger) *Document {
	if s, ok := d.Scenes[cue.Scene]; ok {
		s.Key = t.Key
		s.Channel = t.Channel
		s.Note = t.Note
		next := *d
		next.Scenes = with(d.Scenes, cue.Scene, s)
		return &next
	}
	n := *d.Nodes[cue.Switch]
	key, channel, note := effects.SwitchTriggerParams(cue.Input)
	n.Values = without(without(without(n.Values, key), channel), note)
	if t.Key != "" {
		n.Values = with(n.Values, key, effects.Text(t.Key))
	}
	if t.Channel != 0 {
		n.Values = with(n.Values, channel, effects.Number(float64(t.Channel)))
		n.Values = with(n.Values, note, effects.Number(float64(t.Note)))
	}
	next := d.clone()
	next.Nodes[n.ID] = &n
	return next
}
