package editor

import (
	"image"
	"strconv"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/console"
	"github.com/weft/weft/ui/passes"
	"github.com/weft/weft/ui/perform"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// tab is one of the panes that share the place beside the viewer.
type tab int

const (
	dslTab tab = iota
	codeTab
	passesTab
	consoleTab
	liveTab
)

var tabs = [...]struct{ label, command string }{
	dslTab:     {"DSL", "DSL pane"},
	codeTab:    {"Code", "Effect code"},
	passesTab:  {"Passes", "Passes"},
	consoleTab: {"Console", "Console"},
	liveTab:    {"Live", "Scenes and devices"},
}

// desk is the place beside the viewer.
type desk struct {
	tab     tab
	buttons [len(tabs)]widget.Button
	close   widget.Button
	passes  passes.Pane
	console console.Pane
	perform perform.Pane
}

func (e *editor) showing(t tab) bool { return e.panes.code && e.desk.tab == t }

// tall reports whether the desk takes the window's whole height, as it does for all but the DSL.
func (e *editor) tall() bool { return e.panes.code && e.desk.tab != dslTab }

func (e *editor) openTab(t tab) { e.panes.code, e.desk.tab, e.stale = true, t, true }

// tabCommand shows a tab, or closes the desk if it is the one that shows.
func (e *editor) tabCommand(t tab, keys []chord) command {
	return command{name: tabs[t].command, keys: keys, global: true, divided: t == dslTab || t == liveTab, checked: func() bool { return e.showing(t) },
		run: func() {
			e.c.Blur()
			e.panes.code, e.desk.tab = !e.showing(t), t
		}}
}

func (e *editor) layoutDesk(r image.Rectangle) {
	c, d := e.c, &e.desk
	c.Pane(codePane)
	e.layoutTabs(c.Top(&r, theme.Row+theme.Pad))
	switch d.tab {
	case dslTab:
		e.code.Layout(c, r, &e.State, e.program.text)
	case codeTab:
		e.layoutCode(r)
	case passesTab:
		st := passes.State{Passes: e.Status.Inspected}
		if n, _ := e.subject(); n != nil {
			st.Title = e.Title(n)
		}
		d.passes.Layout(c, r, st)
	case liveTab:
		d.perform.Layout(c, r, &e.State)
	case consoleTab:
		d.console.Layout(c, r, e.effects.findings, e.Status.Printed)
	}
}

func (e *editor) layoutTabs(r image.Rectangle) {
	c, d := e.c, &e.desk
	c.Fill(r, theme.Panel)
	c.Fill(c.Bottom(&r, 1), theme.Well)
	r = c.Inset(r, theme.Gap, 0)
	if d.close.Layout(c, c.Inset(c.Right(&r, theme.Row+theme.Gap), 0, theme.Gap), widget.Face{Icon: assets.CloseIcon, Tip: "Close this pane", Look: widget.Quiet}) {
		e.panes.code, e.stale = false, true
	}
	for i, t := range tabs {
		face := widget.Face{Label: t.label, Tip: t.command + " (" + e.named(t.command).shortcut() + ")"}
		if unseen := d.console.Unseen(e.Status.Printed); tab(i) == consoleTab && d.tab != consoleTab && unseen > 0 {
			face.Label += "  " + strconv.Itoa(unseen)
		} else if tab(i) == codeTab && len(e.workshop.pane.Unsaved()) > 0 {
			face.Label += " •"
		}
		place := widget.CutLeft(&r, face.Width(c))
		if d.buttons[i].Layout(c, c.Inset(place, 0, theme.Gap), face) {
			e.openTab(tab(i))
		}
		if d.tab == tab(i) {
			c.Fill(c.Inset(c.Bottom(&place, 2), theme.Gap, 0), theme.Accent)
		}
	}
}
