// Package inspector is the pane of the selected node's parameters, generated from its definition.
// With several nodes selected it edits what they share, and with none it shows the project's settings.
// The package also has the Controls panel, which shows a document's own parameters with the same widgets.
package inspector

import (
	"image"
	"slices"
	"strconv"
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
	page       *page
	open       map[categoryKey]bool // the categories that the user opened or closed
	help       bool                 // The help section is open.
	resolution resolutionSection
	project    project
}

type categoryKey struct {
	effect effects.ID
	name   string
}

// page holds the controls of one node.
type page struct {
	node        graph.NodeID
	def         *effects.Definition // nil while the effect is missing
	companions  []companion
	categories  []*category
	padPartners map[*control]*control // for the second number of a pad, the first
	area        image.Rectangle       // the part of the window in which the controls can be seen
	declaration *declarationForm      // nil unless a control's declaration is being edited
	sampler     ui.SamplerCache
	keyer       ui.Keyer
	histogram   histogram
	scroll      widget.Scroll
	problems    problems.List
	implicit    implicitWidgets

	help       *markdown.Page // nil until it is opened
	helpHeader widget.Area

	output, view, bypass, forget      widget.Button
	presets, randomise, vary, library widget.Button
	enter, unique, unpack             widget.Button
}

type category struct {
	name       string
	startsOpen bool
	header     widget.Area
	controls   []*control
	curve      *control // the curve whose tab is chosen
}

// Layout draws the pane over r.
func (in *Inspector) Layout(c *widget.Context, r image.Rectangle, st *ui.State) {
	c.Fill(r, theme.Panel)
	in.updatePage(c, st)
	if in.page == nil {
		in.project.layout(c, r, st)
		return
	}
	in.page.histogram.wanted = ""
	f := in.page.form(c, st)
	overview{f}.header(c.Top(&r, theme.Bar+theme.Margin))
	f.area = r
	f.scroll.Layout(c, r, func(rest *image.Rectangle) {
		overview{f}.summary(rest)
		for _, cat := range f.categories {
			in.category(f, rest, cat)
		}
		implicitForm{f, &f.implicit}.layout(rest)
		in.resolution.layout(f, rest)
		in.helpSection(f, rest)
		c.Top(rest, theme.Margin)
	})
}

// Sampled returns the node whose thumbnail the inspector needs, for the histogram behind a curve. It is "" for none.
func (in *Inspector) Sampled() graph.NodeID {
	if in.page == nil {
		return ""
	}
	return in.page.histogram.wanted
}

// updatePage switches to the page of the selected node and its present definition. If the user is typing, the old page
// stays for one more frame and commits the text, so that clicking another node loses nothing.
func (in *Inspector) updatePage(c *widget.Context, st *ui.State) {
	id := st.Selection.Active()
	if id == "" && st.Doc.Within != "" && len(st.Doc.Controls) > 0 {
		id = graph.ControlsID
	}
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
	in.page.update(def, companionsOf(st))
}

// update makes the page show a definition, or the part of it that some other nodes share.
func (p *page) update(def *effects.Definition, companions []companion) {
	if p.def == def && slices.Equal(p.companions, companions) {
		return
	}
	p.def = def
	p.companions = companions
	p.help = nil
	old := p.controls()
	var controls []*control
	for i := 0; def != nil && i < len(def.Params); i++ {
		param := &def.Params[i]
		if param.UI.Control == effects.NoControl || !sharedBy(companions, param) {
			continue
		}
		k := old[param.Name]
		if k == nil || k.param.Type != param.Type {
			k = new(control)
		}
		k.describe(param)
		controls = append(controls, k)
	}
	before := p.categories
	p.categories = categorize(def, controls)
	for _, cat := range p.categories {
		if i := slices.IndexFunc(before, func(old *category) bool { return old.name == cat.name }); i >= 0 {
			cat.curve = before[i].curve
		}
	}
	p.padPartners = map[*control]*control{}
	byName := p.controls()
	for _, k := range controls {
		if second := byName[k.param.UI.Pair]; second != nil && k.param.UI.Control == effects.PadControl {
			p.padPartners[second] = k
		}
	}
}

// controls returns the page's controls by the names of their parameters.
func (p *page) controls() map[string]*control {
	byName := map[string]*control{}
	for _, cat := range p.categories {
		for _, k := range cat.controls {
			byName[k.param.Name] = k
		}
	}
	return byName
}

// categorize groups controls in order of first appearance. The general ones go last, and a category that has a
// curve goes first.
func categorize(def *effects.Definition, controls []*control) []*category {
	var all []*category
	for _, k := range controls {
		at := slices.IndexFunc(all, func(c *category) bool { return c.name == k.param.UI.Category })
		if at < 0 {
			at = len(all)
			all = append(all, &category{name: k.param.UI.Category})
		}
		all[at].controls = append(all[at].controls, k)
	}
	rank := func(c *category) int {
		switch {
		case c.name == effects.GeneralCategory:
			return 1
		case slices.ContainsFunc(c.controls, isCurve):
			return -1
		}
		return 0
	}
	slices.SortStableFunc(all, func(a, b *category) int { return rank(a) - rank(b) })
	for i, c := range all {
		c.startsOpen = slices.Contains(def.OpenCategories, c.name)
		if len(def.OpenCategories) == 0 {
			c.startsOpen = len(controls) <= fewParams || i == 0 || c.name == effects.GeneralCategory
		}
	}
	return all
}

func isCurve(k *control) bool { return k.param.Type == effects.TypeCurve }

// form lays a page out and edits its nodes, during one call of Layout.
type form struct {
	nodeView
	c *widget.Context
}

func (p *page) form(c *widget.Context, st *ui.State) form {
	return form{nodeView{p, st, st.Doc.Nodes[p.node], p.def}, c}
}

// helpSection lays out the section that holds the effect's help.md.
func (in *Inspector) helpSection(f form, rest *image.Rectangle) {
	if f.def == nil || len(f.companions) > 0 || strings.TrimSpace(f.def.Help) == "" {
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
	header := *rest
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
		f.categoryControls(rest, cat, shown)
		f.c.Top(rest, theme.Pad-2)
	} else {
		header.Max.Y = rest.Min.Y
		f.countChanges(f.c.Inset(header, theme.Margin, 0), shown)
	}
}

// countChanges says at the right of a closed category's header how many of its controls move, or else how many are
// not at their defaults.
func (f form) countChanges(header image.Rectangle, controls []*control) {
	moving, changed := 0, 0
	for _, k := range controls {
		isDriven := func(k *control) bool { return f.driver(k) != nil }
		if isDriven(k) || slices.ContainsFunc(k.parts, isDriven) {
			moving++
		} else if !f.isReset(k) {
			changed++
		}
	}
	if moving > 0 {
		f.c.TextRight(header, strconv.Itoa(moving)+" driven", theme.Caption.In(theme.Driven))
	} else if changed > 0 {
		f.c.TextRight(header, strconv.Itoa(changed)+" changed", theme.Caption)
	}
}

// categoryControls lays out the wheels of a category, and then all its rows.
func (f form) categoryControls(rest *image.Rectangle, cat *category, controls []*control) {
	hasNoWheel := func(k *control) bool { return k.param.UI.Control != effects.WheelControl }
	plots{f}.wheels(rest, slices.DeleteFunc(slices.Clone(controls), hasNoWheel))
	curves := slices.DeleteFunc(slices.Clone(controls), func(k *control) bool { return !isCurve(k) })
	for _, k := range controls {
		switch {
		case len(curves) < 2 || !isCurve(k):
			f.control(rest, k, nil)
		case k == curves[0]:
			plots{f}.curves(rest, cat, curves)
		}
	}
}
