package editor

import (
	"cmp"
	"image"
	"slices"

	"gioui.org/io/key"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/canvas"
)

// nudge is how far a key moves a node, in canvas units.
const nudge = 28

// selectCommands does by keyboard what the pointer does on the canvas.
func (e *editor) selectCommands() []command {
	commands := []command{
		{name: "Select all", keys: on(ctrl, "A"), context: onGround, run: e.selectAll},
		{name: "Select none", keys: on(0, key.NameEscape), run: func() { e.selectNodes() }},
		{name: "Find a node or a note…", keys: on(ctrl, "F"), run: e.find},
	}
	ways := [...]struct {
		name string
		key  key.Name
		by   image.Point
	}{{"left", key.NameLeftArrow, image.Pt(-1, 0)}, {"right", key.NameRightArrow, image.Pt(1, 0)}, {"up", key.NameUpArrow, image.Pt(0, -1)}, {"down", key.NameDownArrow, image.Pt(0, 1)}}
	for _, kind := range [...]struct {
		name string
		mods key.Modifiers
		run  func(by image.Point)
	}{
		{"Select", ctrl, func(by image.Point) { e.selectNeighbour(by, nil) }},
		{"Also select", ctrl | shift, func(by image.Point) { e.selectNeighbour(by, e.selected()) }},
		{"Move", shift, e.nudge},
	} {
		for i, way := range ways {
			commands = append(commands, command{
				name: kind.name + " " + way.name, keys: on(kind.mods, way.key), divided: i == 0, family: kind.name, run: func() { kind.run(way.by) },
			})
		}
	}
	return commands
}

// selectAll takes all the keyframes if one is selected, and else all the nodes.
func (e *editor) selectAll() {
	if !e.panes.timeline || !e.timeline.SelectAll(e.Doc) {
		e.selectNodes(e.Doc.IDs()...)
	}
}

func (e *editor) selectNeighbour(direction image.Point, kept []graph.NodeID) {
	if id := e.canvas.Neighbour(e.Selection.Active(), direction); id != "" {
		e.selectNodes(append(slices.DeleteFunc(slices.Clone(kept), func(other graph.NodeID) bool { return other == id }), id)...)
		e.canvas.Reveal([]graph.NodeID{id})
	}
}

func (e *editor) nudge(direction image.Point) {
	moved := func(p graph.Point) graph.Point {
		return graph.Point{X: p.X + float32(direction.X*nudge), Y: p.Y + float32(direction.Y*nudge)}
	}
	if note, ok := e.Doc.Notes[e.Note]; ok {
		e.edit(graph.SetNote{ID: e.Note, Note: graph.Note{Text: note.Text, Pos: moved(note.Pos)}})
		return
	}
	to := map[graph.NodeID]graph.Point{}
	for _, id := range e.selected() {
		to[id] = moved(e.Doc.Nodes[id].Pos)
	}
	e.edit(graph.MoveNodes{To: to})
}

func (e *editor) nodeLabel(id graph.NodeID) string {
	return e.Title(e.Doc.Nodes[id]) + " (" + string(id) + ")"
}

func (e *editor) find() {
	var commands []command
	for _, id := range e.Doc.IDs() {
		commands = append(commands, command{name: e.nodeLabel(id), detail: e.Doc.Groups[e.Doc.Nodes[id].Group].Name, run: func() { e.do(ui.Reveal{Node: id}) }})
	}
	for _, id := range e.Doc.NoteIDs() {
		commands = append(commands, command{name: e.Doc.Notes[id].Text, detail: "note", run: func() {
			e.do(ui.SelectNote{Note: id})
			e.canvas.RevealNote(id)
		}})
	}
	e.pick("Find a node or a note", commands)
}

// wire offers the inputs of the selected node, and for a wired one the commands of its wire.
func (e *editor) wire() {
	n, def := e.subject()
	at := pointRect(e.canvas.Locate(n.ID))
	var commands []command
	for _, port := range def.Ports() {
		in := ui.Input{Node: n.ID, Port: port.Name}
		commands = append(commands, command{name: "Connect " + cmp.Or(port.Label, port.Name) + " to…", divided: len(commands) > 0, run: func() { e.pickSource(in) }})
		if from := n.Inputs[port.Name].From; e.Doc.Nodes[from] != nil {
			place := ui.Place{Screen: at.Min, Pos: n.Pos, From: from, To: in}
			commands = append(commands, command{name: "Its wire from " + e.Title(e.Doc.Nodes[from]) + "…", run: func() { e.popMenu(at, e.wireCommands(in, place), 0) }})
		}
	}
	if len(commands) == 1 {
		commands[0].run()
		return
	}
	e.popMenu(at, commands, 0)
}

func (e *editor) hasInputs() bool {
	_, def := e.subject()
	return def != nil && len(def.Ports()) > 0
}

// pickSource offers every node. One that does not fit says why when it is picked.
func (e *editor) pickSource(in ui.Input) {
	var commands []command
	for _, id := range e.Doc.IDs() {
		commands = append(commands, command{name: e.nodeLabel(id), run: func() {
			connect := graph.Connect{Catalog: e.Catalog, To: in.Node, Port: in.Port, Wire: graph.Wire{From: id}}
			if canvas.NeedsDelay(connect.Check(e.Doc)) {
				connect.Wire.Delay = true
				e.do(ui.OfferDelay{Edit: connect, Screen: e.canvas.Locate(in.Node)})
			} else {
				e.edit(connect)
			}
		}})
	}
	e.pick("Connect "+e.Title(e.Doc.Nodes[in.Node])+" to", commands)
}

// nextProblem goes round the nodes that have one.
func (e *editor) nextProblem() {
	ids := slices.DeleteFunc(e.Doc.IDs(), func(id graph.NodeID) bool { return len(e.ByNode[id]) == 0 })
	if e.panes.problems = true; len(ids) > 0 {
		e.do(ui.Reveal{Node: ids[(slices.Index(ids, e.Selection.Active())+1)%len(ids)]})
	}
}

// menuByKey opens the context menu of the selection.
func (e *editor) menuByKey() {
	at := e.canvas.Place().Screen
	if e.hasSelection() {
		at = e.canvas.Locate(e.Selection.Active())
	}
	e.contextMenu(at, ui.Input{})
}
