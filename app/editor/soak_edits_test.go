//go:build linux

package editor

import (
	"fmt"
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/graphtest"
)

// mostNodes keeps a soak's graph from growing, so that any growth of memory is a leak.
const mostNodes = 10

// mostComponents does the same for its components.
const mostComponents = 3

// soakEffects are those that random edits add, each with a number to change.
var soakEffects = map[effects.ID]string{
	"user.paint":          "red",
	"user.turn":           "gain",
	"synth.flatColor":     "opacity",
	"synth.gameOfLife":    "sparks",
	"filter.negative":     "amount",
	"filter.gaussianBlur": "radius",
	"filter.twirl":        "focus",
	"filter.kaleidoscope": "centerX",
	"filter.mirror":       "centerX",
	"filter.trails":       "duration",
	"mixer.blend":         "opacity",
}

func (c *churn) node() graph.NodeID { return anyOf(c.soak, c.doc().IDs()...) }

// wired returns a node on the way to the output, where an edit shows.
func (c *churn) wired() graph.NodeID {
	doc := c.doc()
	var path []graph.NodeID
	n := doc.Nodes[doc.Output]
	for n != nil && !slices.Contains(path, n.ID) {
		path = append(path, n.ID)
		n = doc.Nodes[n.Inputs[effects.MainPort].From]
	}
	return anyOf(c.soak, append(path, c.node())...)
}

func (c *churn) fraction() float64 { return float64(c.random.IntN(11)) / 10 }

func (c *churn) point() graph.Point {
	return graph.Point{X: float32(c.random.IntN(900)), Y: float32(c.random.IntN(300))}
}

func (c *churn) word() string {
	return anyOf(c.soak, "", "dusk", `"quoted"`, "größer", "夜") + fmt.Sprint(c.random.IntN(9))
}

// number returns a parameter of a node that takes any fraction.
func (c *churn) number() (graph.NodeID, string) {
	id := c.wired()
	return id, soakEffects[c.doc().Nodes[id].Effect]
}

// addition puts a new node on a wire if it fits there, and otherwise makes it the output.
func (c *churn) addition() graph.Edit {
	doc := c.doc()
	effect := anyOf(c.soak, append(slices.Sorted(maps.Keys(soakEffects)), "user.paint", "user.turn")...)
	add := graph.AddNode{ID: doc.FreshID(effect), Effect: effect, Pos: c.point()}
	if len(doc.Nodes) > 0 {
		wire := graph.Insert{Catalog: c.catalog, Node: add.ID, To: c.wired(), Port: effects.MainPort}
		insert := graph.Batch{Name: "Insert", Edits: []graph.Edit{add, wire}}
		if _, err := insert.Apply(doc); err == nil {
			return insert
		}
	}
	return add
}

// randomEdit returns an edit of any kind. Some are refused, and some change nothing.
func (c *churn) randomEdit() graph.Edit {
	switch doc := c.doc(); {
	case len(doc.Nodes) < 3:
		return c.addition()
	case len(doc.Nodes) > mostNodes:
		return graph.DeleteNodes{Nodes: []graph.NodeID{c.node()}}
	case len(doc.Components) > mostComponents:
		return c.componentRemoval(anyOf(c.soak, doc.ComponentIDs()...))
	}
	return anyOf(c.soak, c.addition, c.wireEdit, c.wireEdit, c.valueEdit, c.valueEdit, c.valueEdit, c.nodeEdit,
		c.projectEdit, c.sceneEdit, c.nestingEdit, c.generalEdit, c.generalEdit, c.generalEdit, c.generalEdit)()
}

// componentRemoval deletes a component with its uses. It is refused if another component uses it.
func (c *churn) componentRemoval(id effects.ID) graph.Edit {
	doc := c.doc()
	uses := slices.DeleteFunc(doc.IDs(), func(node graph.NodeID) bool { return doc.Nodes[node].Effect != id })
	return graph.Batch{Name: "Delete component", Edits: []graph.Edit{
		graph.DeleteNodes{Nodes: uses}, graph.DeleteComponent{Catalog: c.catalog, Component: id},
	}}
}

// nestingEdit returns an edit of components that keeps the picture, so that the model can still work it out.
func (c *churn) nestingEdit() graph.Edit {
	for _, g := range c.doc().Graphs() {
		if len(g.Nodes) == 0 {
			return c.addition()
		}
	}
	return graphtest.NestingEdit(c.random, c.doc(), c.catalog)
}

// generalEdit returns any edit of graphtest.Editor, except one that names a file or a library, which would be missing,
// and one that could take the keys from the scenes.
func (c *churn) generalEdit() graph.Edit {
	editor := graphtest.Editor{Random: c.random, Catalog: c.catalog, Effects: append(
		slices.Sorted(maps.Keys(soakEffects)), "synth.bezierPath", "filter.pathMask", "filter.curves", "value.lfo")}
	for {
		if edit := editor.Edit(c.doc()); suitsChurn(edit) {
			return edit
		}
	}
}

func suitsChurn(edit graph.Edit) bool {
	switch edit := edit.(type) {
	case graph.Inside:
		return suitsChurn(edit.Edit)
	case graph.Batch:
		return suitsChurn(edit.Edits[0])
	case graph.AddLibrary, graph.RemoveLibrary, graph.LinkComponent, graph.SetAudio, graph.SetFont, graph.SetScene,
		graph.SetTrigger:
		return false
	}
	return true
}

func (c *churn) wireEdit() graph.Edit {
	to := c.wired()
	port := effects.MainPort
	if c.doc().Nodes[to].Effect == "mixer.blend" {
		port = anyOf(c.soak, port, "tex")
	}
	connect := graph.Connect{Catalog: c.catalog, To: to, Port: port,
		Wire: graph.Wire{From: c.node(), Delay: c.random.IntN(6) == 0}}
	return anyOf[graph.Edit](c.soak, connect, connect, connect, connect,
		graph.Disconnect{To: c.node(), Port: port},
		graph.SetWire{Catalog: c.catalog, To: to, Port: port, NewChain: c.random.IntN(2) == 0},
		graph.SetOutput{Node: c.node()},
	)
}

func (c *churn) valueEdit() graph.Edit {
	id, param := c.number()
	set := graph.SetValue{Node: id, Param: param, Value: effects.Number(c.fraction())}
	switch effect := c.doc().Nodes[id].Effect; {
	case param == "": // The node is not of the soakEffects.
		return c.addition()
	case effect == "synth.flatColor" && c.random.IntN(2) == 0:
		return graph.SetValue{Node: id, Param: "color", Value: effects.Vector(c.fraction(), c.fraction(), c.fraction())}
	case effect == "filter.mirror" && c.random.IntN(2) == 0:
		return graph.SetValue{Node: id, Param: "mode", Value: effects.Number(float64(c.random.IntN(3)))}
	case c.doc().Nodes[id].Drivers[graph.Whole(param)] != nil:
		return anyOf[graph.Edit](c.soak, graph.SetDriver{Node: id, Target: graph.Whole(param)},
			graph.SetDriver{Node: id, Target: graph.Whole(param)},
			graph.DeleteKeyframe{Node: id, Target: graph.Whole(param), At: 0.5})
	}
	return anyOf[graph.Edit](c.soak, set, set, set, set, set, set,
		graph.SetValue{Node: id, Param: param},
		graph.SetDriver{Node: id, Target: graph.Whole(param),
			Driver: expr.Full(anyOf[expr.Modulator](c.soak, expr.Oscillator{Speed: 1}, expr.Knob{Channel: 1}))},
		graph.SetKeyframe{Node: id, Target: graph.Whole(param), Key: expr.Keyframe{At: 0.5, Value: c.fraction()}},
	)
}

func (c *churn) nodeEdit() graph.Edit {
	id := c.wired()
	some := slices.Compact([]graph.NodeID{id, c.node()})
	return anyOf[graph.Edit](c.soak,
		graph.MoveNodes{To: map[graph.NodeID]graph.Point{id: c.point()}},
		graph.SetBypass{Nodes: []graph.NodeID{id}, Bypass: c.random.IntN(3) == 0},
		graph.Rename{Node: id, Name: c.word()},
		graph.GroupNodes{Nodes: some},
		graph.Ungroup{Nodes: some},
		graph.RenameGroup{Group: c.doc().Nodes[id].Group, Name: c.word()},
		graph.Paste{Fragment: c.doc().Fragment(some), At: c.point()},
		graph.DeleteNodes{Nodes: some},
	)
}

func (c *churn) projectEdit() graph.Edit {
	note := anyOf[graph.NoteID](c.soak, "note1", "note2")
	return anyOf[graph.Edit](c.soak,
		graph.SetSize{Width: 32 + c.random.IntN(160), Height: 32 + c.random.IntN(90)},
		graph.SetLoop{Seconds: float64(c.random.IntN(20))},
		graph.SetNote{ID: note, Note: graph.Note{Text: c.word(), Pos: c.point()}},
		graph.DeleteNote{ID: note},
		graph.Tidy{Catalog: c.catalog},
		anyOf[graph.Edit](c.soak, graph.SetExposure{Stops: c.fraction()},
			graph.SetToneCurve{Name: anyOf(c.soak, effects.CurveNames()...)}),
	)
}

func (c *churn) sceneEdit() graph.Edit {
	id := anyOf[graph.SceneID](c.soak, "scene1", "scene2")
	scene := graph.SetScene{ID: id,
		Scene: graph.Scene{Name: c.word(), Key: string(id[len(id)-1:]), Morph: c.fraction() / 2}}
	return anyOf[graph.Edit](c.soak,
		graph.Batch{Name: "New scene", Edits: []graph.Edit{scene, graph.StoreScene{ID: id}}},
		graph.StoreScene{ID: id},
		graph.DeleteScene{ID: id},
	)
}
