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

// Inspector shows the active node's parameters, or the project's settings if there is no such node.
type Inspector struct {
	page    *page
	open    map[categoryKey]bool // the categories that the user opened or closed
	help    bool                 // The help section is open.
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
	name       string
	startsOpen bool
	header     widget.Area
	controls   []*control
}

// Layout draws the pane over r.
func (in *Inspector) Layout(c *widget.Context, r image.Rectangle, st *ui.State) {
	c.Fill(r, theme.Panel)
	in.updatePage(c, st)
	if in.page == nil {
		in.project.layout(c, r, st)
		return
	}
	f := form{in.page, c, st, st.Doc.Nodes[in.page.node]}
	f.header(c.Top(&r, theme.Bar+theme.Margin))
	f.scroll.Layout(c, r, func(rest *image.Rectangle) {
		f.summary(rest)
		for _, cat := range f.categories {
			in.category(f, rest, cat)
		}
		in.helpSection(f, rest)
		c.Top(rest, theme.Margin)
	})
}

// updatePage switches to the page of the selected node and its present definition. If the user is typing, the old page
// stays for one more frame and commits the text, so that clicking another node loses nothing.
func (in *Inspector) updatePage(c *widget.Context, st *ui.State) {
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
		in.page.def = def
		in.page.categories = categorize(def)
		in.page.help = nil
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
			at = len(all)
			all = append(all, &category{name: p.UI.Category})
		}
		all[at].controls = append(all[at].controls, newControl(p))
		count++
	}
	if at := slices.IndexFunc(all, func(c *category) bool { return c.name == effects.GeneralCategory }); at >= 0 {
		general := all[at]
		all = append(slices.Delete(all, at, at+1), general)
	}
	for i, c := range all {
		c.startsOpen = slices.Contains(def.OpenCategories, c.name)
		if len(def.OpenCategories) == 0 {
			c.startsOpen = count <= fewParams || i == 0 || c.name == effects.GeneralCategory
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

// helpSection lays out the section that holds the effect's help.md.
func (in *Inspector) helpSection(f form, rest *image.Rectangle) {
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

func (in *Inspector) category(f form, rest *image.Rectangle, cat *category) {
	hidden := func(k *control) bool { return !k.param.UI.Requires.Holds(f.value) }
	shown := slices.DeleteFunc(slices.Clone(cat.controls), hidden)
	if len(shown) == 0 {
		return
	}
	key := categoryKey{f.def.ID, cat.name}
	open, chosen := in.open[key]
	if !chosen {
		open = cat.startsOpen
	}
	if len(f.categories) == 1 {
		open = true
		rule(f.c, rest)
		f.c.Top(rest, theme.Pad)
	} else if section(f.c, rest, &cat.header, cat.name, open) {
		if in.open == nil {
			in.open = map[categoryKey]bool{}
		}
		open = !open
		in.open[key] = open
	}
	if open {
		for _, k := range shown {
			f.control(rest, k)
		}
		f.c.Top(rest, theme.Pad-2)
	}
}
