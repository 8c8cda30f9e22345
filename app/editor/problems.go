package editor

import (
	"cmp"
	"image"
	"slices"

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
