package timeline

import (
	"image"
	"math"
	"slices"

	"gioui.org/io/clipboard"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui/widget"
)

// command is an item of a context menu.
type command struct {
	widget.Item
	run func()
}

// contextMenu is the menu that the secondary button opens.
type contextMenu struct {
	menu     widget.Menu
	commands []command
}

func (m *contextMenu) open(at image.Point, commands []command) {
	m.commands = commands
	m.menu.Open(image.Rectangle{Min: at, Max: at}, -1)
}

func (m *contextMenu) layout(p pane) {
	if !m.menu.IsOpen() {
		return
	}
	items := make([]widget.Item, len(m.commands))
	for i, c := range m.commands {
		items[i] = c.Item
	}
	if i, ok := m.menu.Layout(p.c, items); ok {
		m.commands[i].run()
	}
}

// section returns commands with a line above the first.
func section(commands ...command) []command {
	commands[0].Divided = true
	return commands
}

// rowCommands returns the commands for the selected keyframes, and for a row, which may be the zero row.
func (p pane) rowCommands(at row) []command {
	st := p.st
	onKeys := func(label string, run func()) command {
		return command{Item: widget.Item{Label: label, Disabled: !p.HasSelection(st)}, run: run}
	}
	commands := []command{
		onKeys("Copy the keyframes", func() { p.Copy(p.c, st) }),
		// The editor receives the clipboard's text, and hands it to Paste.
		{Item: widget.Item{Label: "Paste at the playhead"}, run: func() {
			if at.lane != nil {
				p.keys.choose(st, selection{active: keyRef{NodeTarget: at.lane.NodeTarget}})
			}
			p.c.Execute(clipboard.ReadCmd{Tag: widget.Home})
		}},
		onKeys("Reverse the keyframes", func() { p.Reverse(st) }),
		onKeys("Delete the keyframes", func() { p.Delete(st) }),
	}
	switch {
	case at.lane != nil:
		commands = append(commands, section(p.laneCommands(at.lane)...)...)
	case at.group != nil:
		commands = append(commands, section(p.barCommands(at.group)...)...)
	}
	collapse := func(label string, collapsed bool) command {
		return command{Item: widget.Item{Label: label}, run: func() {
			p.outline.setCollapsed(collapsed, p.outline.order...)
		}}
	}
	return append(commands, section(collapse("Hide all lanes", true), collapse("Show all lanes", false))...)
}

func (p pane) laneCommands(l *lane) (commands []command) {
	for i, name := range endsNames {
		ends := expr.Extrapolation(i)
		commands = append(commands, command{
			Item: widget.Item{Label: name, Checked: l.Curve.Ends() == ends},
			run:  func() { setEnds(p.st, ends, []*lane{l}) },
		})
	}
	if l.FollowLoop() {
		item := widget.Item{Label: "Keep in seconds when the loop changes"}
		commands = append(commands, command{item, func() { p.st.Edit(l.DetachFromLoop()) }})
	}
	return append(commands, command{Item: widget.Item{Label: "Stop animating"}, run: func() { p.st.Edit(l.Set("")) }})
}

// rulerCommands returns the commands for a time on the ruler.
func (p pane) rulerCommands(seconds float64) []command {
	work := p.timing().Work
	setWork := func(label string, to graph.Interval) command {
		return command{Item: widget.Item{Label: label, Disabled: to == work}, run: func() {
			p.editProject(graph.SetWorkRange{Range: to}, widget.Began)
		}}
	}
	mark := command{Item: widget.Item{Label: "Add a marker here"}, run: func() {
		p.sound.markers.rename(addMarker(p.st, seconds))
	}}
	return slices.Concat([]command{mark}, section(
		setWork("Start the work range here", startingAt(work, seconds)),
		setWork("End the work range here", endingAt(work, seconds)),
		setWork("Work on the whole project", graph.Interval{}),
	), section(p.soundCommands()...))
}

// soundCommands returns the commands that fit the project to its sound.
func (p pane) soundCommands() []command {
	tempo, differs := p.foundTempo()
	length := p.st.Live.TrackSeconds
	return []command{
		{Item: widget.Item{Label: "Use the sound's tempo", Disabled: !differs}, run: func() {
			p.editProject(graph.SetTempo{Tempo: tempo}, widget.Began)
		}},
		{Item: widget.Item{Label: "Use the sound's duration", Disabled: length == 0}, run: func() {
			frames := math.Ceil(length*p.timing().Rate() - sameTime)
			p.editProject(graph.SetDuration{Seconds: p.timing().Seconds(int(frames))}, widget.Began)
		}},
	}
}
