package inspector

import (
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/problems"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// overview lays out what a page shows above the parameters.
type overview struct{ form }

func (f overview) header(r image.Rectangle) {
	c := f.c
	id := f.n.ID
	r = c.Inset(r, theme.Margin, theme.Pad-2)
	if id == graph.ControlsID {
		title, detail := controlsTitle(f.st)
		heading(c, r, title, detail)
		return
	}
	if f.def != nil && valuenode.Is(f.def) && len(f.companions) == 0 { // It has no picture to view or to bypass.
		heading(c, r, f.st.Title(f.n), "Expressions read it as "+expr.Spell(string(id), f.def.Values[0].Name))
		return
	}
	buttons := c.Inset(c.Right(&r, 3*(theme.Row+theme.Gap)+theme.Gap), 0, theme.Gap+1)
	bypass := widget.Face{Icon: assets.BypassIcon, Tip: "Bypass (M)", Look: widget.Toggle(f.n.Bypass)}
	if f.bypass.Left(c, &buttons, bypass) {
		f.st.Edit(graph.SetBypass{Nodes: f.st.Selection.IDs(), Bypass: !f.n.Bypass})
	}
	c.Left(&buttons, 2)
	view := widget.Face{Icon: assets.ViewIcon, Tip: "Show in the viewer (P)", Look: widget.Toggle(f.st.Viewed == id)}
	if f.view.Left(c, &buttons, view) {
		f.st.Do(ui.View{Node: id})
	}
	c.Left(&buttons, 2)
	isOutput := f.st.Doc.Output == id
	output := widget.Face{Icon: assets.OutputIcon, Tip: "Make this the output (O)", Look: widget.Toggle(isOutput)}
	if f.output.Left(c, &buttons, output) {
		f.st.Edit(graph.SetOutput{Node: id})
	}
	if len(f.companions) > 0 {
		heading(c, r, diag.Count(len(f.st.Selection.IDs()), "node"), "Showing the values of "+string(id))
		return
	}
	heading(c, r, f.st.Title(f.n), string(id)+"  ·  "+f.n.Effect.Namespace())
}

func heading(c *widget.Context, r image.Rectangle, title, detail string) {
	c.Text(c.Top(&r, 20), title, theme.Title)
	c.Text(r, detail, theme.Caption)
}

// summary draws what the effect does and what is wrong with the node.
func (f overview) summary(rest *image.Rectangle) {
	switch {
	case f.def != nil && len(f.companions) > 0 && len(f.categories) == 0:
		paragraph(f.c, rest, "These nodes have no parameter in common.", theme.Label)
		return
	case f.def != nil && len(f.companions) > 0:
		paragraph(f.c, rest, "These are the parameters that they share. A change goes to all of them.", theme.Label)
		return
	case f.def != nil:
		paragraph(f.c, rest, f.def.Description, theme.Label)
		if f.def.Credit != "" {
			paragraph(f.c, rest, "Credit: "+f.def.Credit, theme.Caption.In(theme.Dim))
		}
	case f.n.Effect == graph.Relay:
		paragraph(f.c, rest, "Hands its input on unchanged.", theme.Label)
	default:
		paragraph(f.c, rest, "No library has "+string(f.n.Effect)+". The node keeps its wires and values.", theme.Label)
	}
	f.diagnostics(rest)
	if f.def != nil {
		f.unusedValues(rest)
		f.componentTools(rest)
		f.tools(rest)
		return
	}
	if f.n.Effect != graph.Relay {
		bar := f.c.Inset(f.c.Top(rest, theme.Row), theme.Margin, 0)
		face := widget.Face{Icon: assets.FolderIcon, Label: "Add a library…", Look: widget.Primary}
		if f.library.Left(f.c, &bar, face) {
			f.st.Do(ui.AddLibrary{})
		}
		f.c.Top(rest, theme.Margin)
	}
	for _, name := range slices.Sorted(maps.Keys(f.n.Values)) {
		label, value := row(f.c, rest, 1)
		f.c.Text(label, name, theme.Label)
		f.c.Text(value, describe(f.n.Values[name]), theme.Body)
	}
}

func (f overview) diagnostics(rest *image.Rectangle) {
	own := slices.Clone(f.st.ByNode[f.n.ID])
	if len(own) == 0 {
		return
	}
	for i := range own {
		own[i].Node = "" // The heading names the node already.
	}
	r := widget.CutTop(rest, problems.Height(f.c, own, rest.Dx()))
	_, col := theme.Severity(own[0].Severity)
	f.c.Fill(r, theme.Mix(theme.Panel, col, 0.08))
	if d, ok := f.problems.Layout(f.c, r, own); ok {
		d.Node = string(f.n.ID)
		f.st.Do(ui.ShowProblem{Problem: d})
	}
	f.c.Top(rest, theme.Margin)
}

// tools lays out the buttons that set all the values at once.
func (f overview) tools(rest *image.Rectangle) {
	if len(f.categories) == 0 || f.st.Selection.Active() != f.n.ID {
		return
	}
	c := f.c
	bar := c.Inset(c.Top(rest, theme.Row), theme.Margin, 0)
	c.Top(rest, theme.Margin)
	presets := widget.Face{
		Icon:  assets.PresetIcon,
		Label: "Presets",
		Tip:   "Save and recall this effect's values (Shift+P)",
		Look:  widget.Plain,
	}
	anchor := widget.CutLeft(&bar, presets.Width(c))
	if f.presets.Layout(c, anchor, presets) {
		f.st.Do(ui.OpenPresets{Anchor: anchor})
	}
	c.Left(&bar, theme.Gap)
	vary := widget.Face{
		Icon:  assets.GridIcon,
		Label: "Variations",
		Tip:   "Pick from a grid of mutations (V)",
		Look:  widget.Plain,
	}
	if f.vary.Left(c, &bar, vary) {
		f.st.Do(ui.Vary{})
	}
	c.Left(&bar, theme.Gap)
	if f.randomise.Left(c, &bar, widget.Face{Icon: assets.DiceIcon, Tip: "Randomise (Shift+R)", Look: widget.Plain}) {
		f.st.Do(ui.Randomise{})
	}
}

// unusedValues offers to forget the values and drivers whose parameters the effect no longer has.
func (f overview) unusedValues(rest *image.Rectangle) {
	targets := f.n.Targets()
	for name := range f.n.Values {
		targets = append(targets, graph.Whole(name))
	}
	slices.SortFunc(targets, graph.Target.Compare)
	batch := graph.Batch{Name: "Forget unused values"}
	var names []string
	for _, target := range slices.Compact(targets) {
		if _, known := target.Lookup(f.def); !known {
			names = append(names, target.String())
			batch.Edits = append(batch.Edits,
				graph.SetValue{Node: f.n.ID, Param: target.String()}, graph.SetDriver{Node: f.n.ID, Target: target})
		}
	}
	if len(names) == 0 {
		return
	}
	bar := f.c.Inset(f.c.Top(rest, theme.Row), theme.Margin, 0)
	f.c.Top(rest, theme.Margin)
	face := widget.Face{Icon: assets.DeleteIcon, Label: "Forget " + strings.Join(names, ", "), Look: widget.Plain}
	if f.forget.Left(f.c, &bar, face) {
		f.st.Edit(batch)
	}
}
