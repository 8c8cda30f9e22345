package editor

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/problems"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// report is the problems list and its button in the status line.
type report struct {
	sources                         [4]diag.List // what the list was made from
	list                            problems.List
	toggle, close, printed, missing widget.Button
}

// gatherProblems merges what the player, the library and opening the file found. A new error opens
// the list, and it closes with the last problem.
func (e *editor) gatherProblems() {
	sources := [...]diag.List{e.Status.Problems, e.effects.faults, e.effects.misfits, e.file.warnings}
	if slices.EqualFunc(sources[:], e.report.sources[:], slices.Equal) {
		return
	}
	e.lookout.doc = nil // a file may have come or gone
	known, listed := map[diag.Diagnostic]bool{}, map[diag.Diagnostic]bool{}
	for _, d := range e.Problems {
		known[d] = true
	}
	e.report.sources, e.Problems, e.ByNode = sources, nil, map[graph.NodeID]diag.List{}
	for _, source := range sources {
		// A fault that an earlier source has told of, in its own words, is not told again.
		fresh := slices.DeleteFunc(slices.Clone(source), func(d diag.Diagnostic) bool {
			return d.Node == string(trialNode) || listed[diag.Diagnostic{Span: d.Span, Message: d.Message}] || d.Node != "" && listed[diag.Diagnostic{Node: d.Node, Code: d.Code}]
		})
		for _, d := range fresh {
			listed[diag.Diagnostic{Span: d.Span, Message: d.Message}], listed[diag.Diagnostic{Node: d.Node, Code: d.Code}] = true, true
		}
		e.Problems.Add(fresh...)
	}
	slices.SortStableFunc(e.Problems, func(a, b diag.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
	for _, d := range e.Problems {
		node := graph.NodeID(d.Node)
		e.ByNode[node] = append(e.ByNode[node], d)
		e.panes.problems = e.panes.problems || d.Severity == diag.Error && !known[d]
	}
	e.panes.problems = e.panes.problems && len(e.Problems) > 0
}

// layoutProblems cuts the list, if it shows, from the bottom of r.
func (e *editor) layoutProblems(r *image.Rectangle) {
	if !e.panes.problems {
		return
	}
	c, button := e.c, e.c.Dp(theme.Bar)
	height := min(problems.Height(c, e.Problems, r.Dx()-button), r.Dy()*2/5)
	pane := widget.CutBottom(r, max(height, c.Dp(theme.Row+2))+c.Dp(theme.Pad))
	c.Fill(pane, theme.Panel)
	pane = c.Inset(pane, 0, theme.Gap)
	side := c.Inset(widget.CutRight(&pane, button), theme.Gap, 0)
	if e.report.close.Layout(c, c.Top(&side, theme.Row+2), widget.Face{Icon: assets.CloseIcon, Tip: "Hide the problems"}) {
		e.panes.problems = false
	}
	if len(e.Problems) == 0 {
		c.Text(c.Inset(pane, theme.Margin, 0), "Nothing is wrong.", theme.Label)
	}
	if d, ok := e.report.list.Layout(c, pane, e.Problems); ok {
		e.do(ui.ShowProblem{Problem: d})
	}
}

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

// toast is a passing message at the foot of the canvas.
type toast struct {
	text    string
	refusal bool
	until   time.Time // zero until it has been shown
}

func (t *toast) tell(text string) { *t = toast{text: text} }

func (t *toast) refuse(reason error) { *t = toast{text: reason.Error(), refusal: true} }

func (t *toast) layout(c *widget.Context, r image.Rectangle) {
	if t.until.IsZero() {
		t.until = c.Now.Add(2*time.Second + time.Duration(len(t.text))*50*time.Millisecond)
	}
	if t.text == "" || !c.Now.Before(t.until) {
		return
	}
	c.RedrawAt(t.until)
	icon, col := assets.CheckIcon, theme.Output
	if t.refusal {
		icon, col = assets.WarningIcon, theme.Caution
	}
	width := max(min(r.Dx()-c.Dp(96), c.Dp(560)), 1)
	size := c.ParagraphSize(t.text, theme.Body, width).Add(c.Size(theme.Bar+theme.Margin, 2*theme.Pad))
	card := widget.Centered(widget.CutBottom(&r, size.Y+c.Dp(2*theme.Margin)), size)
	c.Card(card)
	c.Icon(c.Left(&card, theme.Bar), icon, col)
	c.Paragraph(widget.At(card.Min.Add(c.Size(0, theme.Pad)), image.Pt(width, 0)), t.text, theme.Body)
}
