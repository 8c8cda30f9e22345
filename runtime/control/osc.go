package control

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/player"
)

// PanelAddress returns the OSC address of a control of the project's panel.
func PanelAddress(name string) string { return live.OwnAddresses + "control/" + name }

// CueAddress returns the OSC address that launches a cue.
func CueAddress(cue graph.Cue) string {
	if cue.Scene != "" {
		return live.OwnAddresses + "scene/" + string(cue.Scene)
	}
	return live.OwnAddresses + "switch/" + string(cue.Switch) + "/" + strconv.Itoa(cue.Input)
}

// receive acts on a message to one of Weft's own addresses. It ignores one that means nothing.
func (c *Controller) receive(m live.Message, at time.Time) {
	kind, rest, _ := strings.Cut(strings.TrimPrefix(m.Address, live.OwnAddresses), "/")
	name, part, hasPart := strings.Cut(rest, "/")
	index, err := strconv.Atoi(part)
	if hasPart && (err != nil || index < 0) {
		return
	}
	if !hasPart {
		index = -1
	}
	switch {
	case kind == "control":
		c.setControl(name, index, m)
	case kind == "switch" && !hasPart && len(m.Numbers) > 0:
		input := min(max(math.Round(m.Numbers[0]), -1), effects.MaxSwitchInputs)
		c.Launch(graph.Cue{Switch: graph.NodeID(name), Input: int(input)})
	case !isPress(m):
	case kind == "switch":
		c.Launch(graph.Cue{Switch: graph.NodeID(name), Input: index})
	case kind == "scene":
		c.Launch(graph.Cue{Scene: graph.SceneID(rest)})
	case rest == "":
		c.receiveTempo(kind, m, at)
	}
}

// isPress reports whether a message is that of a button going down. One that goes up sends 0.
func isPress(m live.Message) bool { return len(m.Numbers) == 0 || m.Numbers[0] != 0 }

func (c *Controller) receiveTempo(kind string, m live.Message, at time.Time) {
	switch {
	case kind == "tap":
		c.Tap(at)
	case kind == "downbeat":
		c.Downbeat(at)
	case len(m.Numbers) == 0:
	case kind == "nudge":
		c.config.Player.Nudge(math.Copysign(NudgeBeats, m.Numbers[0]))
	case kind == "tempo" && m.Numbers[0] >= graph.MinBPM && m.Numbers[0] <= graph.MaxBPM:
		c.SetTempo(m.Numbers[0], true)
	}
}

// setControl gives a control the value in a message. If component is not negative, it sets only that one of a vector.
func (c *Controller) setControl(name string, component int, m live.Message) {
	doc := c.config.Doc()
	p, ok := doc.Control(name)
	if !ok || doc.Nodes[graph.ControlsID] == nil {
		return
	}
	if p.UI.Control == effects.ButtonControl {
		if isPress(m) {
			c.config.Player.Pulse(graph.ControlsID, name)
		}
		return
	}
	if v, ok := valueFrom(m, p, doc.Nodes[graph.ControlsID].Value(p), component); ok {
		set := graph.SetValue{Node: graph.ControlsID, Param: name, Value: v}
		c.edit("control", graph.Batch{Name: "Set controls by OSC", Edits: []graph.Edit{set}})
	}
}

// valueFrom returns the value that a message gives to a control which holds old. It reports false if there is none.
// A file is never set, because the network must not choose what Weft reads.
func valueFrom(m live.Message, p *effects.Param, old effects.Value, component int) (effects.Value, bool) {
	switch {
	case len(p.Choices) > 0:
		i := slices.IndexFunc(p.Choices, func(c effects.Choice) bool { return slices.Contains(m.Texts, c.Name) })
		if len(m.Numbers) > 0 {
			i = int(math.Round(min(max(m.Numbers[0], 0), 1) * float64(len(p.Choices)-1)))
		}
		return p.Choices[max(i, 0)].Value, i >= 0
	case p.Type == effects.TypeString && len(m.Texts) > 0:
		return effects.Text(m.Texts[0]), true
	case len(m.Numbers) == 0:
		return old, false
	case p.Type == effects.TypeBoolean:
		return effects.Bool(m.Numbers[0] >= 0.5), true
	case old.Kind == effects.NumberKind:
		return effects.Number(numberAt(m.Numbers[0], graph.Whole(p.Name).Range(p))), true
	case old.Kind != effects.VectorKind || component >= len(old.Vec):
		return old, false
	}
	numbers := slices.Clone(old.Vec)
	for j, fraction := range m.Numbers {
		if i := max(component, 0) + j; i < len(numbers) {
			numbers[i] = numberAt(fraction, graph.Component(p.Name, i).Range(p))
		}
	}
	return effects.Vector(numbers...), true
}

// numberAt returns the number that lies a fraction of the way through a range.
func numberAt(fraction float64, r expr.Range) float64 {
	n := r.Lo + (r.Hi-r.Lo)*min(max(fraction, 0), 1)
	if r.Whole {
		return math.Round(n)
	}
	return n
}

// messageFor returns the message that would give a control a value. It has no arguments if there is no such message.
func messageFor(p *effects.Param, v effects.Value) live.Message {
	m := live.Message{Address: PanelAddress(p.Name)}
	add := func(n float64, r expr.Range) { m.Numbers = append(m.Numbers, fractionOf(n, r.Lo, r.Hi)) }
	switch {
	case len(p.Choices) > 0:
		i := slices.IndexFunc(p.Choices, func(c effects.Choice) bool { return c.Value.Equal(v) })
		add(float64(max(i, 0)), expr.Range{Hi: float64(len(p.Choices) - 1)})
	case p.Type == effects.TypeString:
		m.Texts = []string{v.Text}
	case p.Type == effects.TypeBoolean:
		m.Numbers = []float64{v.Num}
	case v.Kind == effects.NumberKind:
		add(v.Num, graph.Whole(p.Name).Range(p))
	case v.Kind == effects.VectorKind:
		for i, n := range v.Vec {
			add(n, graph.Component(p.Name, i).Range(p))
		}
	}
	return m
}

// feedback returns what the controllers are to show.
func (c *Controller) feedback() live.Feedback {
	doc := c.config.Doc()
	status := c.config.Player.Status()
	tempo := doc.Timeline.Tempo
	beat, _ := BeatInBar(doc, status.Frame)
	f := live.Feedback{OSC: []live.Message{
		{Address: live.OwnAddresses + "tempo", Numbers: []float64{tempo.Rate()}},
		{Address: live.OwnAddresses + "beat", Numbers: []float64{float64(beat + 1)}},
	}}
	for i := 0; i < len(doc.Controls) && doc.Nodes[graph.ControlsID] != nil; i++ {
		p := &doc.Controls[i]
		v, moves := status.Moving[player.Param{Node: graph.ControlsID, Name: p.Name}]
		if !moves {
			v = doc.Nodes[graph.ControlsID].Value(p)
		}
		if m := messageFor(p, v); len(m.Numbers)+len(m.Texts) > 0 {
			f.OSC = append(f.OSC, m)
		}
	}
	for cue, trigger := range doc.Cues() {
		level := [...]float64{Idle: 0, Queued: 0.5, Playing: 1}[StateOf(cue, c.scene, &status)]
		f.OSC = append(f.OSC, live.Message{Address: CueAddress(cue), Numbers: []float64{level}})
		if trigger.Channel != 0 {
			velocity := int(math.Round(127 * level))
			f.Notes = append(f.Notes, expr.Note{Channel: trigger.Channel, Key: trigger.Note, Velocity: velocity})
		}
	}
	return f
}
