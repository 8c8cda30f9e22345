package vary

import (
	"cmp"
	"image"
	"math/rand/v2"
	"strconv"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/dialog"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const count = 12

// Dialog is a grid of variations of a node. The document changes only when one is picked.
type Dialog struct {
	grid   dialog.Grid
	random *rand.Rand
	node   *graph.Node
	def    *effects.Definition
	doc    *graph.Document // a copy of the document, whose output is the node that the tiles show
	frame  int

	percent           float64 // the strength of a mutation
	values            []Values
	amount            widget.Slider
	mutate, randomise widget.Button
}

// NewDialog returns a dialog that varies the node n. If n feeds the viewed node, the tiles show the viewed node.
// Otherwise they show n itself.
func NewDialog(st *ui.State, n *graph.Node, def *effects.Definition, random *rand.Rand) *Dialog {
	doc := *st.Project
	doc.Output = shownNode(st, n, def)
	d := &Dialog{random: random, node: n, def: def, doc: &doc, frame: st.Status.Frame, percent: 30}
	d.grid = dialog.Grid{
		State:   st,
		Title:   "Variations of " + st.Title(n),
		Verb:    "Apply",
		Shape:   image.Pt(doc.Width, doc.Height),
		Columns: 4,
		Tools:   d.tools,
		Then:    func(i int) { st.Edit(Assign("Pick a variation", n, def, d.values[i])) },
	}
	d.generate(n.Values, d.percent/100)
	return d
}

// shownNode returns the node of the project that the tiles show. For a node inside a component, its outermost use
// stands in. A node that has no picture of its own is seen through the viewed node.
func shownNode(st *ui.State, n *graph.Node, def *effects.Definition) graph.NodeID {
	viewed := cmp.Or(st.Viewed, st.Project.Output)
	varied := n.ID
	if len(st.Scope) > 0 {
		varied = st.Scope[0]
		viewed = st.Project.Output
	} else if len(def.Outputs()) == 0 {
		return viewed
	}
	if st.Project.Feeds(varied, viewed) {
		return viewed
	}
	return varied
}

// Layout implements dialog.Dialog.
func (d *Dialog) Layout(c *widget.Context) (then func(), done bool) { return d.grid.Layout(c) }

// generate fills the grid with the parent values and with variations of them.
func (d *Dialog) generate(parent Values, strength float64) {
	n := *d.node
	n.Values = parent
	d.values = nil
	d.grid.Tiles = nil
	d.grid.Current = 0
	for i := range count {
		values := parent
		name := "Starting point"
		if i > 0 {
			values = Randomise(d.random, &n, d.def, strength)
			name = "Variation " + strconv.Itoa(i)
		}
		edit := Assign("", d.node, d.def, values)
		if st := d.grid.State; len(st.Scope) > 0 {
			edit = graph.Inside{Catalog: st.Catalog, Component: st.Doc.Within, Edit: edit}
		}
		if doc, err := edit.Apply(d.doc); err == nil {
			d.values = append(d.values, values)
			request := preview.Request{Catalog: d.grid.State.Catalog, Doc: doc, Frame: d.frame}
			d.grid.Tiles = append(d.grid.Tiles, dialog.Tile{Name: name, Preview: request})
		}
	}
}

func (d *Dialog) tools(c *widget.Context, bar image.Rectangle) {
	randomiseFace := widget.Face{
		Icon:  assets.DiceIcon,
		Label: "Randomise",
		Tip:   "New values throughout (R)",
		Look:  widget.Plain,
	}
	randomise := d.randomise.Left(c, &bar, randomiseFace)
	c.Left(&bar, theme.Pad)
	mutateFace := widget.Face{
		Icon:  assets.GridIcon,
		Label: "Mutate",
		Tip:   "Variations of the selected picture (M)",
		Look:  widget.Plain,
	}
	mutate := d.mutate.Left(c, &bar, mutateFace)
	c.TextCenter(c.Left(&bar, theme.Bar), "by", theme.Label)
	amount := c.Left(&bar, 120)
	c.Name(amount, "Strength")
	d.percent, _ = d.amount.Layout(c, amount, d.percent, widget.Scale{Min: 5, Max: 100, Step: 5, Unit: "%"})
	if !c.Typing() {
		d.percent = min(max(d.percent+float64(5*(c.Pressed("+")+c.Pressed("=")-c.Pressed("-"))), 5), 100)
		randomise = randomise || c.Pressed("R") > 0
		mutate = mutate || c.Pressed("M") > 0
	}
	parent := d.values[d.grid.Current]
	switch {
	case randomise:
		d.generate(parent, 1)
	case mutate:
		d.generate(parent, d.percent/100)
	}
}
