package editor

import (
	"cmp"
	"image"
	"slices"
	"strings"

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
	scope   *scope

	shown   bool
	sources [4]diag.List   // what the list was last made from
	uses    []graph.NodeID // the State.Scope for which State.ByNode was made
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
		p.followScope()
		return
	}
	p.sources = sources
	p.session.Media.Recheck()

	known := map[diag.Diagnostic]bool{}
	for _, d := range st.Problems {
		known[d] = true
	}
	st.Problems = mergeProblems(sources[:])
	p.sortByNode()
	for _, d := range st.Problems {
		if d.Severity == diag.Error && !known[d] {
			p.shown = true
		}
	}
	if len(st.Problems) == 0 {
		p.shown = false
	}
}

// followScope sorts the problems again if another graph has been opened.
func (p *problemList) followScope() {
	if !slices.Equal(p.uses, p.state.Scope) {
		p.sortByNode()
	}
}

// sortByNode gives each node of the open graph its problems. A use also has those of the nodes inside it.
func (p *problemList) sortByNode() {
	st := p.state
	p.uses = st.Scope
	st.ByNode = map[graph.NodeID]diag.List{}
	for _, d := range st.Problems {
		node, ok := p.scope.local(graph.NodeID(d.Node))
		if !ok {
			continue
		}
		if uses, _, _ := st.Doc.SplitID(st.Catalog, node); len(uses) > 0 {
			node = uses[0]
		}
		st.ByNode[node] = append(st.ByNode[node], d)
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
			onTrial := slices.Contains(strings.Split(d.Node, graph.PathSeparator), string(trialNode))
			return onTrial || listed[byText(d)] || d.Node != "" && listed[byCode(d)]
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

// revealNext shows the list, and selects the next node that has a problem, in whichever component it lies.
func (p *problemList) revealNext() {
	st := p.state
	p.shown = true
	var paths []graph.NodeID
	for _, d := range st.Problems {
		if _, _, ok := st.Project.SplitID(st.Catalog, graph.NodeID(d.Node)); ok {
			paths = append(paths, graph.NodeID(d.Node))
		}
	}
	if len(paths) == 0 {
		return
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	next := (slices.Index(paths, p.scope.path(st.Selection.Active())) + 1) % len(paths)
	id, _ := p.scope.goTo(paths[next])
	st.Do(ui.Reveal{Node: id})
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
