package editor

import (
	"cmp"
	"image"
	"slices"

	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/problems"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// problemList gathers the problems from every source into ui.State, and shows them under the canvas.
type problemList struct {
	state   *ui.State
	session *session.Session

	shown   bool
	sources [4]diag.List // what the list was last made from
	list    problems.List
	close   widget.Button
}

func (p *problemList) toggle() { p.shown = !p.shown }

// update merges what the player, the libraries and the opening of the file have found. A new error shows the list,
// and the list hides itself when the last problem has gone.
func (p *problemList) update() {
	st := p.state
	libraries := &p.session.Libraries
	sources := [...]diag.List{st.Status.Problems, libraries.Faults(), libraries.Mismatches(), p.session.File.Warnings()}
	if slices.EqualFunc(sources[:], p.sources[:], slices.Equal) {
		return
	}
	p.sources = sources
	p.session.Media.Recheck()

	known := map[diag.Diagnostic]bool{}
	for _, d := range st.Problems {
		known[d] = true
	}
	st.Problems = mergeProblems(sources[:])
	st.ByNode = map[graph.NodeID]diag.List{}
	for _, d := range st.Problems {
		node := graph.NodeID(d.Node)
		st.ByNode[node] = append(st.ByNode[node], d)
		if d.Severity == diag.Error && !known[d] {
			p.shown = true
		}
	}
	if len(st.Problems) == 0 {
		p.shown = false
	}
}

// mergeProblems joins lists, with the most serious problems first. It leaves out those of the trial node, and those
// that an earlier list has given already, even in other words.
func mergeProblems(sources []diag.List) (merged diag.List) {
	byText := func(d diag.Diagnostic) diag.Diagnostic { return diag.Diagnostic{Span: d.Span, Message: d.Message} }
	byCode := func(d diag.Diagnostic) diag.Diagnostic { return diag.Diagnostic{Node: d.Node, Code: d.Code} }
	listed := map[diag.Diagnostic]bool{}
	for _, source := range sources {
		fresh := slices.DeleteFunc(slices.Clone(source), func(d diag.Diagnostic) bool {
			return d.Node == string(trialNode) || listed[byText(d)] || d.Node != "" && listed[byCode(d)]
		})
		for _, d := range fresh {
			listed[byText(d)] = true
			listed[byCode(d)] = true
		}
		merged.Add(fresh...)
	}
	slices.SortStableFunc(merged, func(a, b diag.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
	return merged
}

// revealNext shows the list, and selects the next node that has a problem.
func (p *problemList) revealNext() {
	st := p.state
	p.shown = true
	ids := slices.DeleteFunc(st.Doc.IDs(), func(id graph.NodeID) bool { return len(st.ByNode[id]) == 0 })
	if len(ids) > 0 {
		st.Do(ui.Reveal{Node: ids[(slices.Index(ids, st.Selection.Active())+1)%len(ids)]})
	}
}

// layout cuts the list, if it shows, from the bottom of r.
func (p *problemList) layout(c *widget.Context, r *image.Rectangle) {
	if !p.shown {
		return
	}
	all := p.state.Problems
	buttonWidth := c.Dp(theme.Bar)
	height := min(problems.Height(c, all, r.Dx()-buttonWidth), r.Dy()*2/5)
	pane := widget.CutBottom(r, max(height, c.Dp(theme.Row+2))+c.Dp(theme.Pad))
	c.Fill(pane, theme.Panel)
	pane = c.Inset(pane, 0, theme.Gap)
	side := c.Inset(widget.CutRight(&pane, buttonWidth), theme.Gap, 0)
	if p.close.Layout(c, c.Top(&side, theme.Row+2), widget.Face{Icon: assets.CloseIcon, Tip: "Hide the problems"}) {
		p.shown = false
	}
	if len(all) == 0 {
		c.Text(c.Inset(pane, theme.Margin, 0), "Nothing is wrong.", theme.Label)
	}
	if d, ok := p.list.Layout(c, pane, all); ok {
		p.state.Do(ui.ShowProblem{Problem: d})
	}
}
