package editor

import (
	"fmt"
	"image"
	"slices"

	"github.com/weft/weft/app/editor/exporter"
	"github.com/weft/weft/app/editor/output"
	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/assets"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// statusLine is the foot of the window: what needs a look, what is going on, and what a frame costs.
type statusLine struct {
	state    *ui.State
	session  *session.Session
	commands *commandSet
	problems *problemList
	tabs     *tabbedPane
	media    *mediaChooser
	exporter *exporter.Controller
	output   *output.Controller

	problemsButton, missingButton, printedButton widget.Button
	layoutButtons                                [layoutCount]widget.Button
}

func (s *statusLine) layout(c *widget.Context, r image.Rectangle) {
	c.Fill(c.Top(&r, 1), theme.Sunken)
	r = c.Inset(r, theme.Gap, 0)
	s.layoutProblemCount(c, &r)
	s.layoutLinks(c, &r)

	s.layoutSwitches(c, &r)
	c.Right(&r, theme.Pad)
	if status := s.state.Status; status.Adapter != "" {
		c.TextRight(c.Right(&r, 64), fmt.Sprintf("%.0f MiB", float64(status.Memory)/(1<<20)), theme.Caption)
		c.TextRight(c.Right(&r, 68), diag.Count(status.Passes, "pass"), theme.Caption)
		c.TextRight(c.Right(&r, 72), fmt.Sprintf("%.1f ms", status.FrameTime.Seconds()*1000), theme.Caption)
		adapter := r
		adapter.Min.X += r.Dx() * 2 / 3 // The hint has the rest.
		widget.CutRight(&r, c.TextRight(adapter, status.Adapter, theme.Caption))
	}
	r = c.Inset(r, theme.Margin, 0)
	if s.exporter.Running() {
		s.exporter.LayoutProgress(c, r)
	} else {
		c.Text(r, s.hint(c), theme.Caption.In(theme.Mix(theme.Faint, theme.Muted, 0.3)))
	}
}

// layoutSwitches cuts a button for each saved layout from the right of r.
func (s *statusLine) layoutSwitches(c *widget.Context, r *image.Rectangle) {
	for id, name := range slices.Backward(layoutNames[:]) {
		cmd := s.commands.named(name + " layout")
		style := theme.Caption
		if cmd.isChecked() {
			style.Color = theme.Accent
		}
		place := widget.CutRight(r, c.TextWidth(name, style)+c.Dp(theme.Icon))
		face := widget.Face{Tip: cmd.name + " (" + cmd.shortcut() + ")", Look: widget.Toggle(cmd.isChecked())}
		if s.layoutButtons[id].Layout(c, c.Inset(place, 0, 2), face) {
			s.commands.run(cmd)
		}
		c.TextCenter(place, name, style)
	}
}

// layoutProblemCount cuts the button that shows and hides the problems from the left of r.
func (s *statusLine) layoutProblemCount(c *widget.Context, r *image.Rectangle) {
	label := "No problems"
	icon, col := assets.CheckIcon, theme.Output
	if problems := s.state.Problems; len(problems) > 0 {
		label = diag.Count(len(problems), "problem")
		icon, col = theme.Severity(problems[0].Severity)
	}
	button := widget.CutLeft(r, c.TextWidth(label, theme.Caption)+c.Dp(theme.Bar))
	if s.problemsButton.Layout(c, c.Inset(button, 0, 2), widget.Face{Tip: "Problems (Ctrl+J)"}) {
		s.problems.toggle()
	}
	c.IconIn(widget.Centered(c.Left(&button, theme.Row+2), c.Size(14, 14)), icon, col)
	c.Text(button, label, theme.Caption)
}

// layoutLinks cuts the counts of missing files and of printed lines from the left of r, if there are any.
func (s *statusLine) layoutLinks(c *widget.Context, r *image.Rectangle) {
	link := func(b *widget.Button, label, tip string, style theme.Style) bool {
		place := widget.CutLeft(r, c.TextWidth(label, style)+c.Dp(theme.Icon))
		defer c.TextCenter(place, label, style)
		return b.Layout(c, c.Inset(place, 0, 2), widget.Face{Tip: tip})
	}
	if missing := len(s.state.Missing); missing > 0 {
		if link(&s.missingButton, diag.Count(missing, "file")+" missing", "Relink", theme.Caption.In(theme.Danger)) {
			s.media.relinkNext()
		}
	}
	if unseen := s.tabs.unseenLines(); unseen > 0 {
		label := diag.Count(unseen, "line") + " printed"
		if link(&s.printedButton, label, "Show the console", theme.Caption.In(theme.Accent)) {
			s.tabs.open(consoleTab)
		}
	}
}

// hint says what is going on, or else names the keys that are most likely to be wanted next.
func (s *statusLine) hint(c *widget.Context) string {
	switch {
	case s.session.Activity() != "":
		return s.session.Activity()
	case s.state.Learning != ui.LearnTarget{}:
		return "Waiting for a MIDI knob or note, or an OSC message  ·  Esc stops"
	case s.output.BlackedOut():
		return "The output is blacked out  ·  B brings it back"
	case c.Ring.Active():
		return "Tab goes on  ·  Left and Right change  ·  Enter types or presses  ·  F6 goes to the next pane  ·  " +
			"Esc leaves"
	case s.exporter.Outcome() != "":
		return s.exporter.Outcome()
	case s.tabs.showing(codeTab):
		return "Ctrl+Enter saves the code and shows the result  ·  Ctrl+F finds  ·  Esc leaves the text"
	case s.commands.named("Go inside").available():
		return "Enter goes inside  ·  Shift+U unpacks  ·  A adds after it  ·  P views  ·  F1 for more"
	case s.state.Selection.Active() != "" && !s.commands.named("Make the output").available():
		return "Drag from a diamond to a node, or press D, to drive a parameter  ·  F1 for more"
	case len(s.state.Scope) > 0:
		return "Right-click a value to expose it  ·  O makes the main output  ·  U leaves the component"
	case len(s.state.Selection.IDs()) > 1:
		return "Shift+G makes a component  ·  Ctrl+G groups  ·  Ctrl+D duplicates  ·  F1 for more"
	case s.state.Selection.Active() != "":
		return "A adds after it  ·  P views  ·  O makes the output  ·  M bypasses  ·  " +
			"Right-click a value to animate it  ·  F1 for more"
	}
	return "Tab adds a node  ·  Drag from a port to wire  ·  Middle-drag pans  ·  The wheel zooms  ·  F1 for more"
}
