package editor

import (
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

// add puts the effect that the search found at the place that it was opened for.
func (e *editor) add(def *effects.Definition) {
	id, edit := e.addition(def, e.place)
	if e.place.From != "" && e.Doc.Nodes[e.place.To.Node] != nil {
		edit.Edits = append(edit.Edits, canvas.MakeRoom(e.Doc, id, e.place.Pos, e.place.To))
	}
	if e.edit(edit) {
		e.do(ui.Reveal{Node: id})
	}
}
