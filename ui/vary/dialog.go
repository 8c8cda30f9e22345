package vary

import (
	"cmp"
	"image"
	"math/rand/v2"
	"slices"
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
	doc    *graph.Document // with the node whose picture is shown as its output
	frame  int

	percent           float64 // the strength of a mutation
	values            []Values
	amount            widget.Slider
	mutate, randomise widget.Button
}

// NewDialog varies a node. It shows what the viewer does if the node leads there, and else the node itself.
func NewDialog(st *ui.State, n *graph.Node, def *effects.Definition, random *rand.Rand) *Dialog {
	doc := *st.Doc
	doc.Output = cmp.Or(st.Viewed, doc.Output)
	if upstream, _ := doc.Order(doc.Output); !slices.Contains(upstream, n) {
		doc.Output = n.ID
	}
	d := &Dialog{random: random, node: n, def: def, doc: &doc, frame: st.Status.Frame, percent: 30}
	d.grid = dialog.Grid{
		State: st, Title: "Variations of " + st.Title(n), Verb: "Apply", Shape: image.Pt(doc.Width, doc.Height), Columns: 4, Tools: d.tools,
		Then: func(i int) { st.Edit(Assign("Pick a variation", n, def, d.values[i])) },
	}
	d.breed(n.Values, d.percent/100)
	return d
}

// Layout implements dialog.Dialog.
func (d *Dialog) Layout(c *widget.Context) (then func(), done bool) { return d.grid.Layout(c) }

// breed fills the grid with a parent and its offspring.
func (d *Dialog) breed(parent Values, strength float64) {
	n := *d.node
	n.Values, d.values, d.grid.Tiles, d.grid.Current = parent, nil, nil, 0
	for i := range count {
		values, name := parent, "Starting point"
		if i > 0 {
			values, name = Roll(d.random, &n, d.def, strength), "Variation "+strconv.Itoa(i)
		}
		if doc, err := Assign("", d.node, d.def, values).Apply(d.doc); err == nil {
			d.values = append(d.values, values)
			d.grid.Tiles = append(d.grid.Tiles, dialog.Tile{Name: name, Wish: preview.Wish{Catalog: d.grid.State.Catalog, Doc: doc, Frame: d.frame}})
		}
	}
}

func (d *Dialog) tools(c *widget.Context, bar image.Rectangle) {
	randomise := d.randomise.Left(c, &bar, widget.Face{Icon: assets.DiceIcon, Label: "Randomise", Tip: "New values throughout (R)", Look: widget.Plain})
	c.Left(&bar, theme.Pad)
	mutate := d.mutate.Left(c, &bar, widget.Face{Icon: assets.GridIcon, Label: "Mutate", Tip: "Variations of the selected picture (M)", Look: widget.Plain})
	c.TextCenter(c.Left(&bar, theme.Bar), "by", theme.Label)
	amount := c.Left(&bar, 120)
	c.Name(amount, "Strength")
	d.percent, _ = d.amount.Layout(c, amount, d.percent, widget.Scale{Min: 5, Max: 100, Step: 5, Unit: "%"})
	if !c.Typing() {
		d.percent = min(max(d.percent+float64(5*(c.Pressed("+")+c.Pressed("=")-c.Pressed("-"))), 5), 100)
		randomise, mutate = randomise || c.Pressed("R") > 0, mutate || c.Pressed("M") > 0
	}
	switch parent := d.values[d.grid.Current]; {
	case randomise:
		d.breed(parent, 1)
	case mutate:
		d.breed(parent, d.percent/100)
	}
}
