package editor

import (
	"cmp"
	"errors"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/canvas"
)

// offerLink lists the parameters of a node that a value could drive, and links the one that is picked.
func (a *nodeActions) offerLink(offer ui.OfferLink) {
	st := a.state
	n := st.Doc.Nodes[offer.To]
	var commands []command
	if def, ok := st.Catalog.Lookup(n.Effect); ok {
		for _, target := range linkableTargets(n, def) {
			to := graph.NodeTarget{Node: n.ID, Target: target}
			if to == offer.From {
				continue
			}
			p, _ := target.Lookup(def)
			link := graph.Link{Catalog: st.Catalog, From: offer.From, To: to}
			c := command{name: ui.SentenceCase(cmp.Or(p.UI.Label, p.Name)), detail: target.String()}
			c.checked = func() bool { return n.Drivers[target] != nil }
			c.run = func() { st.Edit(canvas.Relink(offer.Removal, link)) }
			commands = append(commands, c)
		}
	}
	if len(commands) == 0 {
		st.Do(ui.Refuse{Reason: errors.New(st.Title(n) + " has no parameter that a value can drive")})
		return
	}
	a.popup.openSearchAt(pointRect(offer.Screen), "Drive a parameter of "+st.Title(n), commands)
}

// linkableTargets lists an effect's numbers, switches, choices, vectors and colours, and after them all the components
// of the vectors and colours.
func linkableTargets(n *graph.Node, def *effects.Definition) []graph.Target {
	var whole, components []graph.Target
	for _, p := range n.Params(def) {
		count := p.Type.Components()
		if p.UI.Control == effects.NoControl || !p.Default.IsScalar() && count == 0 {
			continue
		}
		whole = append(whole, graph.Whole(p.Name))
		for c := range min(count, len(p.Default.Vec)) {
			components = append(components, graph.Component(p.Name, c))
		}
	}
	return append(whole, components...)
}

// valueWireCommands returns the context menu of a wire that carries a value.
func (a *nodeActions) valueWireCommands(link graph.Unlink) []command {
	return []command{
		{name: "Disconnect", run: func() { a.state.Edit(link) }},
		{name: "Go to its source", divided: true, run: func() { a.reveal(link.From.Node) }},
		{name: "Go to what it drives", run: func() { a.reveal(link.To.Node) }},
	}
}

// givenValues lists what a link can read from the selected node: its values if it gives any, or else its parameters.
func (a *nodeActions) givenValues() (given []graph.Target) {
	n, def := a.state.Active()
	if def == nil {
		return nil
	}
	for _, v := range def.Values {
		given = append(given, graph.Whole(v.Name))
	}
	if len(given) == 0 {
		return linkableTargets(n, def)
	}
	return given
}

// offerValues does by keyboard what dragging a value's wire does. It asks for a value of the selected node, then for
// another node, and then for one of that node's parameters.
func (a *nodeActions) offerValues() {
	st := a.state
	source := st.Selection.Active()
	var values []command
	for _, value := range a.givenValues() {
		from := graph.NodeTarget{Node: source, Target: value}
		values = append(values, command{name: ui.SentenceCase(value.String()), run: func() {
			var nodes []command
			for _, id := range st.Doc.IDs() {
				offer := ui.OfferLink{From: from, To: id, Screen: a.canvas.Locate(id)}
				nodes = append(nodes, command{name: a.label(id), run: func() { a.offerLink(offer) }})
			}
			a.popup.openSearch("Choose the node to drive", nodes)
		}})
	}
	if len(values) == 1 {
		values[0].run()
		return
	}
	a.popup.openSearch("Choose a value of "+st.Title(st.Doc.Nodes[source]), values)
}
