package editor

import (
	"cmp"
	"image"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/canvas"
)

// wireCommands returns the context menu of the wire into an input. An inserted node goes at place.
func (a *nodeActions) wireCommands(in ui.Input, place ui.Place) []command {
	st := a.state
	wire := st.Doc.Nodes[in.Node].Inputs[in.Port]
	set := func(delay, newChain bool) func() {
		return func() {
			st.Edit(graph.SetWire{Catalog: st.Catalog, To: in.Node, Port: in.Port, Delay: delay, NewChain: newChain})
		}
	}
	return []command{
		{name: "Insert…", run: func() { st.Do(ui.Search{Place: place}) }},
		{name: "Disconnect", run: func() { st.Edit(graph.Disconnect{To: in.Node, Port: in.Port}) }},
		{name: "One-frame delay", divided: true, run: set(!wire.Delay, wire.NewChain),
			checked: func() bool { return wire.Delay }},
		{name: "Start a new chain", run: set(wire.Delay, !wire.NewChain),
			checked: func() bool { return wire.NewChain }, enabled: func() bool { return in.Port == effects.MainPort }},
	}
}

// offerDelay asks whether to make a wire that closes a loop. connect makes it with a one-frame delay.
func (a *nodeActions) offerDelay(connect graph.Edit, at image.Point) {
	a.popup.open(pointRect(at), []command{
		{name: "This wire closes a loop"},
		{name: "Connect with a one-frame delay", run: func() { a.scope.edit(connect) }},
		{name: "Cancel", run: func() {}},
	}, 1)
}

func (a *nodeActions) hasInputs() bool {
	_, def := a.state.Active()
	return def != nil && len(def.Ports()) > 0
}

// offerInputs lists the inputs of the selected node to connect, and for each wired one the menu of its wire.
func (a *nodeActions) offerInputs() {
	st := a.state
	n, def := st.Active()
	at := pointRect(a.canvas.Locate(n.ID))
	var commands []command
	for _, port := range n.InputPorts(def) {
		in := ui.Input{Node: n.ID, Port: port.Name}
		commands = append(commands, command{
			name:    "Connect " + cmp.Or(port.Label, port.Name) + " to…",
			divided: len(commands) > 0,
			run:     func() { a.offerSources(in) },
		})
		if from := st.Doc.Nodes[n.Inputs[port.Name].From]; from != nil {
			place := ui.Place{Screen: at.Min, Pos: n.Pos, From: from.ID, To: in}
			commands = append(commands, command{
				name: "Its wire from " + st.Title(from) + "…",
				run:  func() { a.popup.open(at, a.wireCommands(in, place), 0) },
			})
		}
	}
	if len(commands) == 1 {
		commands[0].run()
		return
	}
	a.popup.open(at, commands, 0)
}

// offerSources lists every output to connect an input to. One that does not fit says why when it is picked.
func (a *nodeActions) offerSources(in ui.Input) {
	st := a.state
	var commands []command
	for _, id := range st.Doc.IDs() {
		outputs := []effects.Port{{}}
		if def, ok := st.Catalog.Lookup(st.Doc.Nodes[id].Effect); ok {
			outputs = def.Outputs()
		}
		for _, port := range outputs {
			from := graph.Wire{From: id, Port: port.Name}
			name := strings.TrimSpace(a.label(id) + " " + port.Name)
			commands = append(commands, command{name: name, run: func() { a.connect(from, in) }})
		}
	}
	a.popup.openSearch("Connect "+st.Title(st.Doc.Nodes[in.Node])+" to", commands)
}

func (a *nodeActions) connect(from graph.Wire, to ui.Input) {
	connect := graph.Connect{Catalog: a.state.Catalog, To: to.Node, Port: to.Port, Wire: from}
	if canvas.NeedsDelay(connect.Check(a.state.Doc)) {
		connect.Wire.Delay = true
		a.offerDelay(connect, a.canvas.Locate(to.Node))
		return
	}
	a.scope.edit(connect)
}
