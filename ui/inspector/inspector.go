// Package inspector is the pane of the selected node's parameters, generated from its definition.
// With nothing selected it shows the project's settings.
package inspector

import (
	"image"
	"slices"
	"strings"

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

	output, view, bypass, forget      widget.Button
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
		all[at].controls = append(all[at].controls, newControl(p))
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
