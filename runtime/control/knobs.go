package control

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/runtime/player"
)

// knobTarget is a knob, with a parameter that it moves.
type knobTarget struct {
	expr.Knob
	level float64     // the knob's position for the value that the document holds
	node  *graph.Node // in the expanded document
	param string
}

// followKnobs tells the hub how the document uses its knobs. If several parameters share one, the first counts.
func (c *Controller) followKnobs() {
	doc := c.config.Doc()
	if doc == c.doc && c.config.Catalog() == c.catalog {
		return
	}
	c.doc = doc
	c.catalog = c.config.Catalog()
	c.knobs = nil
	cat := doc.Catalog(c.catalog)
	if expanded, err := c.expander.Expand(doc, cat); err == nil {
		doc = expanded
	}
	var driven []graph.NodeID
	for id, n := range doc.Nodes {
		if len(n.Drivers) > 0 {
			driven = append(driven, id)
		}
	}
	slices.Sort(driven)
	for _, id := range driven {
		c.knobs = appendKnobs(c.knobs, doc.Nodes[id], cat)
	}
	uses := map[expr.Knob]float64{}
	for _, k := range slices.Backward(c.knobs) {
		uses[k.Knob] = k.level
	}
	c.hub.UseKnobs(uses)
}

func appendKnobs(knobs []knobTarget, n *graph.Node, cat *effects.Catalog) []knobTarget {
	def, ok := cat.Lookup(n.Effect)
	if !ok {
		return knobs
	}
	for _, target := range n.Targets() {
		mapping, _ := expr.Base(n.Drivers[target]).(expr.Mapping)
		knob, isKnob := mapping.Modulator.(expr.Knob)
		p, ok := def.Param(target.Param)
		if !isKnob || !ok {
			continue
		}
		within := target.Range(p)
		component, _ := target.Index()
		fraction := fractionOf(n.Value(p).Component(max(component, 0), 0), within.Lo, within.Hi)
		level := min(max(fractionOf(fraction, mapping.Min, mapping.Max), 0), 1)
		knobs = append(knobs, knobTarget{knob, level, n, p.Name})
	}
	return knobs
}

// fractionOf returns how far a number lies from one end of a range to the other.
func fractionOf(n, from, to float64) float64 {
	if from == to {
		return 0
	}
	return (n - from) / (to - from)
}

// knobsInScene lists the knobs that give up their parameters when a scene is recalled, with what those show now.
func (c *Controller) knobsInScene(scene graph.SceneID) (shown map[player.Param]effects.Value, knobs []expr.Knob) {
	c.followKnobs()
	moving := c.config.Player.Status().Moving
	for _, k := range c.knobs {
		param := player.Param{Node: k.node.ID, Name: k.param}
		if v, ok := moving[param]; ok && k.Yields() && k.node.Recalls(scene, k.param) {
			nilmap.Put(&shown, param, v)
			knobs = append(knobs, k.Knob)
		}
	}
	return shown, knobs
}

// KeepKnobs returns the edit that writes the positions of MIDI knobs and OSC faders into the document, so that a file,
// an export or a scene has them. This is not done as they move, because that would bury a performer's edits in undo
// steps.
func (c *Controller) KeepKnobs() graph.Edit {
	batch := graph.Batch{Name: "Keep the knobs' positions"}
	project := c.config.Doc()
	cat := project.Catalog(c.config.Catalog())
	for param, shown := range c.config.Player.Status().Moving {
		uses, id, ok := project.SplitID(cat, param.Node)
		if !ok {
			continue
		}
		component, inside := project.ComponentAt(cat, uses)
		doc := project
		if inside {
			doc, _ = doc.Open(cat, component)
		}
		if v, moved := c.knobValue(doc, player.Param{Node: id, Name: param.Name}, shown); moved {
			var edit graph.Edit = graph.SetValue{Node: id, Param: param.Name, Value: v}
			if inside {
				edit = graph.Inside{Catalog: cat, Component: component, Edit: edit}
			}
			batch.Edits = append(batch.Edits, edit)
		}
	}
	return batch
}

// knobValue returns a parameter's value in one of the project's graphs, with each number that a knob has set taken
// from shown.
func (c *Controller) knobValue(
	doc *graph.Document, param player.Param, shown effects.Value,
) (v effects.Value, moved bool) {
	n := doc.Nodes[param.Node]
	def, ok := doc.Catalog(c.config.Catalog()).Lookup(n.Effect)
	if !ok {
		return v, false
	}
	p, ok := def.Param(param.Name)
	if !ok {
		return v, false
	}
	stored := n.Value(p)
	if c.hub.Heard(n.Drivers[graph.Whole(p.Name)]) {
		return shown, !shown.Equal(stored)
	}
	v = stored
	v.Vec = slices.Clone(stored.Vec)
	for i := range min(len(v.Vec), len(shown.Vec)) {
		if c.hub.Heard(n.Drivers[graph.Component(p.Name, i)]) {
			v.Vec[i] = shown.Vec[i]
		}
	}
	return v, !v.Equal(stored)
}
