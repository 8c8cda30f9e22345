package editor

import (
	"image"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// breadcrumb is the bar above the canvas that shows the way from the project to the open component.
type breadcrumb struct {
	scope    *scope
	commands *commandSet

	back    widget.Button
	steps   []widget.Button
	buttons [len(portTools)]widget.Button

	counted *graph.Document // the open graph for which note was written
	note    string
}

// portTools are the commands that have a button on the breadcrumb, from right to left.
var portTools = [...]struct{ command, label string }{{"Add an output", "Output"}, {"Add an input", "Input"}}

// layout cuts the bar from the top of r, if a component is open.
func (b *breadcrumb) layout(c *widget.Context, r *image.Rectangle, st *ui.State) {
	if len(st.Scope) == 0 {
		return
	}
	bar := c.Top(r, theme.Row+theme.Gap)
	c.Fill(bar, theme.Mix(theme.Panel, theme.Selected, 0.3))
	bar = c.Inset(bar, theme.Gap, 2)
	for i, tool := range portTools {
		if b.buttons[i].Right(c, &bar, widget.Face{Icon: assets.AddIcon, Label: tool.label, Tip: tool.command}) {
			b.commands.runNamed(tool.command)
		}
	}
	titles := stepTitles(st)
	for len(b.steps) < len(titles) {
		b.steps = append(b.steps, widget.Button{})
	}
	depth := len(st.Scope)
	if b.back.Left(c, &bar, widget.Face{Icon: assets.BackIcon, Tip: "Leave the component (U)"}) {
		depth--
	}
	for i, title := range titles[:len(titles)-1] {
		if b.steps[i].Left(c, &bar, widget.Face{Label: title}) {
			depth = i
		}
		c.Icon(c.Left(&bar, theme.Icon), assets.CollapsedIcon, theme.Muted)
	}
	c.Left(&bar, theme.Pad)
	widget.CutLeft(&bar, c.Text(bar, titles[len(titles)-1], theme.Strong)+c.Dp(theme.Margin))
	if b.counted != st.Doc {
		b.counted = st.Doc
		b.note = reachOfEdits(st)
	}
	c.Text(bar, b.note, theme.Caption)
	b.scope.leaveTo(depth)
}

// stepTitles names the project, and then each use that leads to the open graph.
func stepTitles(st *ui.State) []string {
	titles := []string{"Project"}
	body := st.Project
	for _, use := range st.Scope {
		n := body.Nodes[use]
		titles = append(titles, st.Title(n))
		c, _ := st.Project.Component(st.Catalog, n.Effect)
		body = c.Body
	}
	return titles
}

// reachOfEdits says what an edit to the open component changes.
func reachOfEdits(st *ui.State) string {
	if !st.Project.OwnsComponent(st.Doc.Within) {
		return "From a library. An edit gives the project its own version."
	}
	uses := 0
	for _, g := range st.Project.Graphs() {
		for _, n := range g.Nodes {
			if n.Effect == st.Doc.Within {
				uses++
			}
		}
	}
	if uses <= 1 {
		return ""
	}
	return "An edit changes all " + diag.Count(uses, "use")
}
