package editor

import (
	"fmt"
	"image"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

func (e *editor) layoutStatus(r image.Rectangle) {
	c, s := e.c, e.Status
	c.Fill(c.Top(&r, 1), theme.Well)
	r = c.Inset(r, theme.Gap, 0)
	label, icon, col := "No problems", assets.CheckIcon, theme.Output
	if len(e.Problems) > 0 {
		label = diag.Count(len(e.Problems), "problem")
		icon, col = theme.Severity(e.Problems[0].Severity)
	}
	button := widget.CutLeft(&r, c.TextWidth(label, theme.Caption)+c.Dp(theme.Bar))
	if e.report.toggle.Layout(c, c.Inset(button, 0, 2), widget.Face{Tip: "Problems (Ctrl+J)"}) {
		e.panes.problems = !e.panes.problems
	}
	c.IconIn(widget.Centered(c.Left(&button, theme.Row+2), c.Size(14, 14)), icon, col)
	c.Text(button, label, theme.Caption)

	e.layoutLinks(&r)

	c.Right(&r, theme.Pad)
	if s.Adapter != "" {
		c.TextRight(c.Right(&r, 64), fmt.Sprintf("%.0f MiB", float64(s.Memory)/(1<<20)), theme.Caption)
		c.TextRight(c.Right(&r, 68), diag.Count(s.Passes, "pass"), theme.Caption)
		c.TextRight(c.Right(&r, 72), fmt.Sprintf("%.1f ms", s.FrameTime.Seconds()*1000), theme.Caption)
		widget.CutRight(&r, c.TextRight(r, s.Adapter, theme.Caption))
	}
	if r = c.Inset(r, theme.Margin, 0); e.rendering.stop != nil {
		e.rendering.layout(c, r)
	} else {
		c.Text(r, e.hint(), theme.Caption.In(theme.Mix(theme.Faint, theme.Muted, 0.3)))
	}
}

// layoutLinks cuts from the left of the status line what else needs a look.
func (e *editor) layoutLinks(r *image.Rectangle) {
	c := e.c
	link := func(b *widget.Button, label, tip string, style theme.Style) bool {
		place := widget.CutLeft(r, c.TextWidth(label, style)+c.Dp(theme.Icon))
		defer c.TextCenter(place, label, style)
		return b.Layout(c, c.Inset(place, 0, 2), widget.Face{Tip: tip})
	}
	if len(e.Missing) > 0 && link(&e.report.missing, diag.Count(len(e.Missing), "file")+" missing", "Relink", theme.Caption.In(theme.Danger)) {
		e.relinkNext()
	}
	if unseen := e.desk.console.Unseen(e.Status.Printed); unseen > 0 && !e.showing(consoleTab) &&
		link(&e.report.printed, diag.Count(unseen, "line")+" printed", "Show the console", theme.Caption.In(theme.Accent)) {
		e.openTab(consoleTab)
	}
}

// hint tells what is going on, or else the keys most likely to be wanted next.
func (e *editor) hint() string {
	switch {
	case e.file.busy != "":
		return e.file.busy
	case e.Learning != ui.Lesson{}:
		return "Waiting for a MIDI knob or note, or an OSC message  ·  Esc stops"
	case e.audience.blackout:
		return "The output is blacked out  ·  B brings it back"
	case e.c.Walking():
		return "Tab goes on  ·  Left and Right change  ·  Enter types or presses  ·  F6 goes to the next pane  ·  Esc leaves"
	case e.rendering.outcome != "":
		return e.rendering.outcome
	case e.showing(codeTab):
		return "Ctrl+Enter saves the code and shows the result  ·  Ctrl+F finds  ·  Esc leaves the text"
	case e.hasSelection():
		return "A adds after it  ·  P views  ·  O makes the output  ·  M bypasses  ·  Right-click a value to animate it  ·  F1 for more"
	}
	return "Tab adds a node  ·  Drag from a port to wire  ·  Middle-drag pans  ·  The wheel zooms  ·  F1 for more"
}
