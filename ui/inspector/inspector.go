// Package inspector is the pane of the selected node's parameters, generated from its definition.
// With nothing selected it shows the project's settings.
package inspector

import (
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/markdown"
	"github.com/weft/weft/ui/problems"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// fewParams is how many controls an effect may have and still show all its categories open.
const fewParams = 16

// Inspector is the pane.
type Inspector struct {
	page    *page
	open    map[categoryKey]bool // the categories that the user opened or closed
	help    bool                 // its section is open
	project project
}

type categoryKey struct {
	effect effects.ID
	name   string
}

// page holds the controls of one node.
type page struct {
	node       graph.NodeID
	def        *effects.Definition // nil while the effect is missing
	categories []*category
	scroll     widget.Scroll
	problems   problems.List

	help       *markdown.Page // nil until it is opened
	helpHeader widget.Area

	output, view, bypass              widget.Button
	presets, randomise, vary, library widget.Button
}

type category struct {
	name     string
	startsOn bool
	header   widget.Area
	controls []*control
}

// Layout draws the pane over r.
func (in *Inspector) Layout(c *widget.Context, r image.Rectangle, st *ui.State) {
	c.Fill(r, theme.Panel)
	in.turnPage(c, st)
	if in.page == nil {
		in.project.layout(c, r, st)
		return
	}
	f := form{in.page, c, st, st.Doc.Nodes[in.page.node]}
	f.header(c.Top(&r, theme.Bar+theme.Margin))
	f.scroll.Layout(c, r, func(rest *image.Rectangle) {
		f.preamble(rest)
		for _, cat := range f.categories {
			in.category(f, rest, cat)
		}
		in.manual(f, rest)
		c.Top(rest, theme.Margin)
	})
}

// turnPage follows the selection and the definition. A page with typing in it stays for the frame
// in which that is committed, so that clicking another node loses nothing.
func (in *Inspector) turnPage(c *widget.Context, st *ui.State) {
	id := st.Selection.Active()
	var shown graph.NodeID
	if in.page != nil {
		shown = in.page.node
	}
	if shown != id && c.Typing() && (shown == "" || st.Doc.Nodes[shown] != nil) {
		c.Blur()
		c.Redraw()
		return
	}
	n := st.Doc.Nodes[id]
	if n == nil {
		in.page = nil
		return
	}
	def, _ := st.Catalog.Lookup(n.Effect)
	if in.page == nil || in.page.node != id {
		in.page = &page{node: id}
	}
	if in.page.def != def {
		in.page.def, in.page.categories, in.page.help = def, categorize(def), nil
	}
}

// categorize groups the parameters in order of first appearance, with the general ones last.
func categorize(def *effects.Definition) []*category {
	if def == nil {
		return nil
	}
	var all []*category
	count := 0
	for i := range def.Params {
		p := &def.Params[i]
		if p.UI.Control == effects.NoControl {
			continue
		}
		at := slices.IndexFunc(all, func(c *category) bool { return c.name == p.UI.Category })
		if at < 0 {
			at, all = len(all), append(all, &category{name: p.UI.Category})
		}
		all[at].controls = append(all[at].controls, &control{param: p})
		count++
	}
	if at := slices.IndexFunc(all, func(c *category) bool { return c.name == effects.GeneralCategory }); at >= 0 {
		general := all[at]
		all = append(slices.Delete(all, at, at+1), general)
	}
	for i, c := range all {
		c.startsOn = slices.Contains(def.OpenCategories, c.name)
		if len(def.OpenCategories) == 0 {
			c.startsOn = count <= fewParams || i == 0 || c.name == effects.GeneralCategory
		}
	}
	return all
}

// form is a page during one call of Layout.
type form struct {
	*page
	c  *widget.Context
	st *ui.State
	n  *graph.Node
}

func (f form) header(r image.Rectangle) {
	c, id := f.c, f.n.ID
	r = c.Inset(r, theme.Margin, theme.Pad-2)
	buttons := c.Inset(c.Right(&r, 3*(theme.Row+theme.Gap)+theme.Gap), 0, theme.Gap+1)
	if f.bypass.Left(c, &buttons, widget.Face{Icon: assets.BypassIcon, Tip: "Bypass (M)", Look: widget.Toggle(f.n.Bypass)}) {
		f.st.Edit(graph.SetBypass{Nodes: []graph.NodeID{id}, Bypass: !f.n.Bypass})
	}
	c.Left(&buttons, 2)
	if f.view.Left(c, &buttons, widget.Face{Icon: assets.ViewIcon, Tip: "Show in the viewer (P)", Look: widget.Toggle(f.st.Viewed == id)}) {
		f.st.Do(ui.View{Node: id})
	}
	c.Left(&buttons, 2)
	if f.output.Left(c, &buttons, widget.Face{Icon: assets.OutputIcon, Tip: "Make this the output (O)", Look: widget.Toggle(f.st.Doc.Output == id)}) {
		f.st.Edit(graph.SetOutput{Node: id})
	}
	detail := string(id) + "  ·  " + f.n.Effect.Namespace()
	if others := len(f.st.Selection.IDs()) - 1; others > 0 {
		detail += "  ·  " + strconv.Itoa(others) + " more selected"
	}
	heading(c, r, f.st.Title(f.n), detail)
}

func heading(c *widget.Context, r image.Rectangle, title, detail string) {
	c.Text(c.Top(&r, 20), title, theme.Title)
	c.Text(r, detail, theme.Caption)
}

// preamble draws what the effect does and what is wrong with the node.
func (f form) preamble(rest *image.Rectangle) {
	switch {
	case f.def != nil:
		note(f.c, rest, f.def.Description, theme.Label)
	case f.n.Effect == graph.Relay:
		note(f.c, rest, "Hands its input on unchanged.", theme.Label)
	default:
		note(f.c, rest, "No library has "+string(f.n.Effect)+". The node keeps its wires and values.", theme.Label)
	}
	f.faults(rest)
	if f.def != nil {
		f.tools(rest)
		return
	}
	if f.n.Effect != graph.Relay {
		bar := f.c.Inset(f.c.Top(rest, theme.Row), theme.Margin, 0)
		if f.library.Left(f.c, &bar, widget.Face{Icon: assets.FolderIcon, Label: "Add a library…", Look: widget.Primary}) {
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

func (f form) faults(rest *image.Rectangle) {
	own := slices.Clone(f.st.ByNode[f.n.ID])
	if len(own) == 0 {
		return
	}
	for i := range own {
		own[i].Node = "" // the heading names it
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
func (f form) tools(rest *image.Rectangle) {
	if len(f.categories) == 0 {
		return
	}
	c := f.c
	bar := c.Inset(c.Top(rest, theme.Row), theme.Margin, 0)
	c.Top(rest, theme.Margin)
	faces := [...]widget.Face{
		{Icon: assets.PresetIcon, Label: "Presets", Tip: "Save and recall this effect's values (Shift+P)", Look: widget.Plain},
		{Icon: assets.GridIcon, Label: "Variations", Tip: "Pick from a grid of mutations (V)", Look: widget.Plain},
		{Icon: assets.DiceIcon, Tip: "Randomise (Shift+R)", Look: widget.Plain},
	}
	if anchor := widget.CutLeft(&bar, faces[0].Width(c)); f.presets.Layout(c, anchor, faces[0]) {
		f.st.Do(ui.OpenPresets{Anchor: anchor})
	}
	if c.Left(&bar, theme.Gap); f.vary.Left(c, &bar, faces[1]) {
		f.st.Do(ui.Vary{})
	}
	if c.Left(&bar, theme.Gap); f.randomise.Left(c, &bar, faces[2]) {
		f.st.Do(ui.Randomise{})
	}
}

// manual lays out the section that holds the effect's help.md.
func (in *Inspector) manual(f form, rest *image.Rectangle) {
	if f.def == nil || strings.TrimSpace(f.def.Help) == "" {
		return
	}
	if section(f.c, rest, &f.helpHeader, "help", in.help) {
		in.help = !in.help
	}
	if !in.help {
		return
	}
	if f.help == nil {
		f.help = markdown.New(f.def.Help)
	}
	column := f.c.Inset(*rest, theme.Margin, 0)
	f.help.Layout(f.c, &column)
	rest.Min.Y = column.Min.Y
}

func note(c *widget.Context, rest *image.Rectangle, text string, style theme.Style) {
	if text != "" {
		widget.CutTop(rest, c.Paragraph(c.Inset(*rest, theme.Margin, 0), text, style)+c.Dp(theme.Margin))
	}
}

func (in *Inspector) category(f form, rest *image.Rectangle, cat *category) {
	shown := slices.DeleteFunc(slices.Clone(cat.controls), func(k *control) bool { return !k.param.UI.Requires.Holds(f.value) })
	if len(shown) == 0 {
		return
	}
	key := categoryKey{f.def.ID, cat.name}
	open, chosen := in.open[key]
	if !chosen {
		open = cat.startsOn
	}
	if len(f.categories) == 1 {
		open = true
		rule(f.c, rest)
		f.c.Top(rest, theme.Pad)
	} else if section(f.c, rest, &cat.header, cat.name, open) {
		if in.open == nil {
			in.open = map[categoryKey]bool{}
		}
		open, in.open[key] = !open, !open
	}
	if open {
		for _, k := range shown {
			f.control(rest, k)
		}
		f.c.Top(rest, theme.Pad-2)
	}
}

func rule(c *widget.Context, rest *image.Rectangle) { c.Fill(c.Top(rest, 1), theme.Raised) }

// section draws a category's header and reports whether it was clicked.
func section(c *widget.Context, rest *image.Rectangle, area *widget.Area, name string, open bool) bool {
	rule(c, rest)
	r := c.Top(rest, theme.Row+theme.Pad-2)
	clicked := area.Clicked(c, c.Inset(r, theme.Gap, 2))
	c.Name(r, name)
	style := theme.Strong.In(theme.Muted)
	if open || area.Hovered {
		style = theme.Strong
	}
	r = c.Inset(r, theme.Pad, 0)
	c.Icon(c.Left(&r, theme.Icon+theme.Gap), disclosure(open), theme.Muted)
	c.Text(r, ui.Wording(name), style)
	return clicked
}

// row cuts the room for a control of that many lines, and for its label.
func row(c *widget.Context, rest *image.Rectangle, lines int) (label, field image.Rectangle) {
	r := widget.CutTop(rest, lines*c.Dp(theme.Row+theme.Gap))
	c.Left(&r, theme.Margin)
	c.Right(&r, theme.Row+theme.Gap) // for the reset button
	c.Bottom(&r, theme.Gap)
	label = widget.CutLeft(&r, min(r.Dx()*2/5, c.Dp(150)))
	c.Right(&label, theme.Gap)
	return c.Top(&label, theme.Row), r
}
