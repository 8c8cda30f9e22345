package editor

import (
	"image"
	"strconv"

	"github.com/weft/weft/app/editor/effectcode"
	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/assets"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/console"
	"github.com/weft/weft/ui/manual"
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
	outputsTab
	helpTab
)

var tabNames = [...]struct{ label, command string }{
	dslTab:     {"DSL", "DSL pane"},
	codeTab:    {"Code", "Effect code"},
	passesTab:  {"Passes", "Passes"},
	consoleTab: {"Console", "Console"},
	liveTab:    {"Live", "Scenes and devices"},
	outputsTab: {"Outputs", "Outputs and mapping"},
	helpTab:    {"Help", "Manual"},
}

// tabbedPane is the place beside the viewer, which shows one tab at a time.
type tabbedPane struct {
	c         *widget.Context
	state     *ui.State
	scope     *scope
	libraries *session.Libraries
	commands  *commandSet
	program   *programEditor
	code      *effectcode.Controller
	outputs   *outputsEditor

	shown   bool
	current tab
	buttons [len(tabNames)]widget.Button
	close   widget.Button
	passes  passes.Pane
	console console.Pane
	perform perform.Pane
	manual  manual.Pane
}

func (p *tabbedPane) showing(t tab) bool { return p.shown && p.current == t }

// fullHeight reports whether the pane takes the window's whole height. The DSL tab and the Live tab do not, and so
// leave the canvas its whole width.
func (p *tabbedPane) fullHeight() bool { return p.shown && p.current != dslTab && p.current != liveTab }

// openManual shows a page of the manual.
func (p *tabbedPane) openManual(page string) {
	p.manual.Open(page)
	p.open(helpTab)
}

func (p *tabbedPane) open(t tab) {
	p.shown = true
	p.current = t
	p.c.Dirty = true
}

// command returns the command that shows a tab, or hides the pane if that tab is the one that shows.
func (p *tabbedPane) command(t tab, keys []chord) command {
	return command{
		name:    tabNames[t].command,
		keys:    keys,
		global:  true,
		divided: t == dslTab || t == liveTab,
		checked: func() bool { return p.showing(t) },
		run: func() {
			p.c.Blur()
			p.shown = !p.showing(t)
			p.current = t
		},
	}
}

// passesRequest returns what the passes tab needs from the player, which is nothing unless it shows.
func (p *tabbedPane) passesRequest() view.Passes {
	if !p.showing(passesTab) {
		return view.Passes{}
	}
	return p.passes.Request(p.state.Selection.Active())
}

// unseenLines counts the lines that scripts have printed since the console last showed.
func (p *tabbedPane) unseenLines() int {
	if p.showing(consoleTab) {
		return 0
	}
	return p.console.Unseen(p.state.Status.Printed)
}

func (p *tabbedPane) layout(r image.Rectangle) {
	c := p.c
	st := p.state
	p.layoutButtons(c.Top(&r, theme.Row+theme.Pad))
	switch p.current {
	case dslTab:
		p.program.layout(r, p.scope.topLevel())
	case codeTab:
		p.code.Layout(c, r)
	case passesTab:
		inspected := passes.State{Passes: st.Status.Inspected}
		if n, _ := st.Active(); n != nil {
			inspected.Title = st.Title(n)
		}
		p.passes.Layout(c, r, inspected)
	case consoleTab:
		p.console.Layout(c, r, p.libraries.Findings(), st.Status.Printed)
	case liveTab:
		p.perform.Layout(c, r, p.scope.topLevel())
	case outputsTab:
		p.outputs.pane.Layout(c, r, p.scope.topLevel(), p.outputs)
	case helpTab:
		p.manual.Layout(c, r)
	}
}

func (p *tabbedPane) layoutButtons(r image.Rectangle) {
	c := p.c
	c.Fill(r, theme.Panel)
	c.Fill(c.Bottom(&r, 1), theme.Sunken)
	r = c.Inset(r, theme.Gap, 0)
	closeFace := widget.Face{Icon: assets.CloseIcon, Tip: "Close this pane", Look: widget.Quiet}
	if p.close.Layout(c, c.Inset(c.Right(&r, theme.Row+theme.Gap), 0, theme.Gap), closeFace) {
		p.shown = false
		c.Dirty = true
	}
	for t := range tab(len(tabNames)) {
		face := p.face(t)
		place := widget.CutLeft(&r, face.Width(c))
		if p.buttons[t].Layout(c, c.Inset(place, 0, theme.Gap), face) {
			p.open(t)
		}
		if p.current == t {
			c.Fill(c.Inset(c.Bottom(&place, 2), theme.Gap, 0), theme.Accent)
		}
	}
}

// face returns the look of a tab's button, which marks unseen console lines and unsaved code.
func (p *tabbedPane) face(t tab) widget.Face {
	names := tabNames[t]
	shortcut := p.commands.named(names.command).shortcut()
	face := widget.Face{Label: names.label, Tip: names.command + " (" + shortcut + ")"}
	switch {
	case t == consoleTab && p.unseenLines() > 0:
		face.Label += "  " + strconv.Itoa(p.unseenLines())
	case t == codeTab && len(p.code.Unsaved()) > 0:
		face.Label += " •"
	}
	return face
}
