package editor

import (
	"cmp"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/canvas"
)

// mergeEffect joins 3D scenes.
const mergeEffect effects.ID = "filter3d.merge3d"

// joiners gives, for each signal, the effect through which a source joins a chain.
var joiners = map[effects.Signal]effects.ID{effects.Picture: effects.LayersID, effects.Scene3D: mergeEffect}

// addition builds the edit that adds a node to the open graph and wires it.
type addition struct {
	state *ui.State
	def   *effects.Definition
	place ui.Place

	id       graph.NodeID // of the node that is added or joined
	inserted graph.NodeID // the new node that follows place.From: id, a joiner, or "" for none
	edits    []graph.Edit
}

// newAddition works out how to add a node of an effect at a place.
func newAddition(st *ui.State, def *effects.Definition, place ui.Place) *addition {
	a := &addition{state: st, def: def, place: place, id: st.Doc.FreshID(def.ID)}
	a.edits = append(a.edits, graph.AddNode{ID: a.id, Effect: def.ID, Pos: place.Pos})
	a.edits = append(a.edits, initialValues(a.id, def)...)
	if joiner := joinerOf(st, def, place); joiner != nil {
		a.join(joiner)
	} else {
		a.wire(a.id, def)
	}
	return a
}

// edit returns the addition as one undo step, together with some more edits. If a node goes into a wire, the nodes
// after it make room.
func (a *addition) edit(more ...graph.Edit) graph.Edit {
	edits := slices.Concat(a.edits, more)
	if doc := a.state.Doc; a.inserted != "" && doc.Nodes[a.place.To.Node] != nil {
		edits = append(edits, canvas.MakeRoom(doc, a.inserted, a.place.Pos, a.place.To))
	}
	return graph.Batch{Name: a.edits[0].Label(), Edits: edits}
}

// fits reports whether the node can be wired as the place says.
func (a *addition) fits() bool {
	if a.place.From == "" && a.place.To.Node == "" {
		return true
	}
	if a.place.To.Node != "" && (!givesSignal(a.def) || a.def.ID == graph.Output) {
		return false
	}
	_, err := a.edit().Apply(a.state.Doc)
	return err == nil
}

// wire connects a new node as the place says. A node that is added after the output becomes the output.
func (a *addition) wire(id graph.NodeID, def *effects.Definition) {
	place := a.place
	port := effects.MainPort
	if ports := def.Ports(); len(ports) > 0 {
		port = ports[0].Name
	}
	switch to := place.To; {
	case place.From != "" && to.Node != "":
		a.inserted = id
		a.edits = append(a.edits, graph.Insert{Catalog: a.state.Catalog, Node: id, To: to.Node, Port: to.Port})
	case to.Node != "":
		a.connect(graph.Wire{From: id}, to)
	case place.From != "":
		a.inserted = id
		a.connect(graph.Wire{From: place.From, Port: place.Output}, ui.Input{Node: id, Port: port})
		if place.From == a.state.Doc.Output && place.Output == "" && givesSignal(def) && !isPort(def) {
			a.edits = append(a.edits, graph.SetOutput{Node: id})
		}
	}
}

// join wires a source to a free input of the node that it follows, if that node is there to collect sources. Otherwise
// it adds a joiner, which takes both.
func (a *addition) join(joiner *effects.Definition) {
	st := a.state
	n := st.Doc.Nodes[a.place.From]
	def, known := st.Catalog.Lookup(n.Effect)
	collects := known && (def == joiner || def.ID == effects.SwitchID && joiner.ID == effects.LayersID)
	if !collects || freePort(n, def) == "" {
		def = joiner
		n = &graph.Node{ID: st.Doc.FreshID(joiner.ID), Effect: joiner.ID}
		a.edits = append(a.edits, graph.AddNode{ID: n.ID, Effect: n.Effect, Pos: a.place.Pos})
		a.wire(n.ID, def)
	}
	a.connect(graph.Wire{From: a.id}, ui.Input{Node: n.ID, Port: freePort(n, def)})
}

func (a *addition) connect(from graph.Wire, to ui.Input) {
	a.edits = append(a.edits, graph.Connect{Catalog: a.state.Catalog, To: to.Node, Port: to.Port, Wire: from})
}

// joinerOf returns the effect that joins a new node to the chain at a place. It returns nil unless the node is a
// source, which has no input by which it could follow another node.
func joinerOf(st *ui.State, def *effects.Definition, place ui.Place) *effects.Definition {
	if place.From == "" || len(def.Ports()) > 0 || !givesSignal(def) {
		return nil
	}
	joiner, _ := st.Catalog.Lookup(joiners[def.Gives()])
	return joiner
}

// joinTarget returns the node that the selected node can join: the other of two selected nodes, or else the output.
// It returns "" if there is none.
func (a *nodeActions) joinTarget() graph.NodeID {
	n, def := a.state.Active()
	if n == nil || !givesSignal(def) || joiners[def.Gives()] == "" {
		return ""
	}
	switch others := a.state.Selection.Without(n.ID); {
	case len(others) == 1:
		return others[0]
	case len(others) == 0 && n.ID != a.state.Doc.Output:
		return a.state.Doc.Output
	}
	return ""
}

// join lays the selected node's picture over that of joinTarget, or merges their scenes.
func (a *nodeActions) join() {
	st := a.state
	n, def := st.Active()
	joiner, known := st.Catalog.Lookup(joiners[def.Gives()])
	if !known {
		return
	}
	place := a.canvas.After(st, a.joinTarget())
	if place.To.Node == "" {
		place.Pos.X = max(place.Pos.X, a.canvas.After(st, n.ID).Pos.X)
		place.Pos = a.canvas.FreePlace(st, place.Pos)
	}
	joining := addition{state: st, def: def, place: place, id: n.ID}
	joining.join(joiner)
	if a.scope.edit(joining.edit()) {
		a.reveal(cmp.Or(joining.inserted, place.From))
	}
}

// freePort returns the side input that takes one more source of a Layers, Merge 3D or Switch node, or "" if it is full.
func freePort(n *graph.Node, def *effects.Definition) string {
	switch {
	case n.Effect == effects.LayersID && n.LayerCount() < effects.MaxLayers:
		return effects.LayerPicture.Of(n.LayerCount() + 1)
	case n.Effect == effects.SwitchID && n.SwitchCount() < effects.MaxSwitchInputs:
		return effects.SwitchPort(n.SwitchCount())
	case n.Effect == mergeEffect:
		for _, port := range def.Ports()[1:] {
			if n.Inputs[port.Name].From == "" {
				return port.Name
			}
		}
	}
	return ""
}

// initialValues returns the edits that give a new node the values which its effect wants in place of the defaults.
func initialValues(id graph.NodeID, def *effects.Definition) (edits []graph.Edit) {
	for i := range def.Params {
		if p := &def.Params[i]; p.Initial.IsSet() {
			edits = append(edits, graph.SetValue{Node: id, Param: p.Name, Value: p.Initial})
		}
	}
	return edits
}
