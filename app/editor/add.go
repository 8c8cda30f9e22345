package editor

import (
	"cmp"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/library"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/canvas"
)

// search offers the effects that can be wired as the place says.
func (e *editor) search(place ui.Place) {
	e.place = place
	prompt := "Add an effect"
	switch from, to := e.Doc.Nodes[place.From], e.Doc.Nodes[place.To.Node]; {
	case from != nil && to != nil:
		prompt = "Insert between " + e.Title(from) + " and " + e.Title(to)
	case from != nil:
		prompt = "Add after " + e.Title(from)
	case to != nil:
		prompt = "Add before " + e.Title(to)
	}
	fits := map[effects.ID]bool{}
	e.browser.Open(place.Screen, prompt, func(query string) []*effects.Definition {
		return slices.DeleteFunc(library.Search(e.Catalog, query), func(def *effects.Definition) bool {
			if _, tried := fits[def.ID]; !tried {
				fits[def.ID] = e.fits(def, place)
			}
			return !fits[def.ID]
		})
	})
}

func (e *editor) fits(def *effects.Definition, place ui.Place) bool {
	if place.From == "" && place.To.Node == "" {
		return true
	}
	_, edit := e.addition(def, place)
	_, err := edit.Apply(e.Doc)
	return err == nil
}

// addAfter searches for an effect to follow the selected node.
func (e *editor) addAfter() { e.search(e.canvas.After(&e.State, e.Selection.Active())) }

// addition returns the edit that adds and wires a node. One added after the output becomes the output.
func (e *editor) addition(def *effects.Definition, place ui.Place) (graph.NodeID, graph.Batch) {
	add := graph.AddNode{ID: e.Doc.FreshID(def.ID), Effect: def.ID, Pos: place.Pos}
	edits, to := []graph.Edit{add}, place.To
	switch {
	case place.From != "" && to.Node != "":
		edits = append(edits, graph.Insert{Catalog: e.Catalog, Node: add.ID, To: to.Node, Port: to.Port})
	case to.Node != "":
		edits = append(edits, graph.Connect{Catalog: e.Catalog, To: to.Node, Port: to.Port, Wire: graph.Wire{From: add.ID}})
	case place.From != "":
		port := effects.MainPort
		if ports := def.Ports(); len(ports) > 0 {
			port = ports[0].Name
		}
		edits = append(edits, graph.Connect{Catalog: e.Catalog, To: add.ID, Port: port, Wire: graph.Wire{From: place.From}})
		if place.From == e.Doc.Output {
			edits = append(edits, graph.SetOutput{Node: add.ID})
		}
	}
	return add.ID, graph.Batch{Name: add.Label(), Edits: edits}
}

// add puts the effect that the search found at the place that it was opened for. The edits that
// follow are part of the same undo step.
func (e *editor) add(def *effects.Definition, follow ...graph.Edit) {
	id, edit := e.addition(def, e.place)
	edit.Edits = append(edit.Edits, follow...)
	if e.place.From != "" && e.Doc.Nodes[e.place.To.Node] != nil {
		edit.Edits = append(edit.Edits, canvas.MakeRoom(e.Doc, id, e.place.Pos, e.place.To))
	}
	if e.edit(edit) {
		e.do(ui.Reveal{Node: id})
	}
}

// addNew puts a new effect where its picture shows: after the selected node or the output if it fits there.
func (e *editor) addNew(def *effects.Definition, follow ...graph.Edit) {
	e.place = e.canvas.Place()
	if from := cmp.Or(e.Selection.Active(), e.Doc.Output); from != "" {
		if e.place = e.canvas.After(&e.State, from); def.IsStarter() || !e.fits(def, e.place) {
			e.place = ui.Place{Pos: e.belowAll()}
		}
	}
	if e.add(def, follow...); e.place.From == "" && e.Selection.Active() != e.Doc.Output {
		e.Viewed = e.Selection.Active()
	}
}

// belowAll returns a free place under the leftmost node's column.
func (e *editor) belowAll() graph.Point {
	const rowPitch = 200
	var left, bottom []float32
	for _, n := range e.Doc.Nodes {
		left, bottom = append(left, n.Pos.X), append(bottom, n.Pos.Y)
	}
	return graph.Point{X: slices.Min(left), Y: slices.Max(bottom) + rowPitch}
}
