package uitest

import (
	"image"
	"testing"

	"gioui.org/io/key"
	"gioui.org/layout"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// Pane drives one pane, with just enough of an editor behind it to make edits and select.
type Pane struct {
	*Driver
	ui.State
	History *graph.History
	Asked   []ui.Action // all other actions

	gesture graph.Gesture
}

// NewPane lays a pane out over a whole window of that size.
func NewPane(tb testing.TB, size image.Point, doc *graph.Document, cat *effects.Catalog, pane func(*widget.Context, image.Rectangle, *ui.State)) *Pane {
	p := &Pane{State: ui.State{Doc: doc, Catalog: cat}, History: graph.NewHistory(doc)}
	p.Do = func(action ui.Action) {
		switch a := action.(type) {
		case ui.Edit:
			if !a.Continues {
				p.gesture = p.History.NewGesture()
			}
			if err := p.History.Do(a.Edit, p.gesture); err != nil {
				tb.Errorf("%s: %v", a.Edit.Label(), err)
			}
			p.Doc = p.History.Document()
		case ui.Select:
			p.Selection, p.Note = ui.NewSelection(p.Doc, a.Nodes), ""
		case ui.SelectNote:
			p.Selection, p.Note = ui.Selection{}, a.Note
		default:
			p.Asked = append(p.Asked, action)
		}
	}
	c := widget.NewContext()
	p.Driver = New(tb, size, func(gtx layout.Context) {
		c.Begin(gtx)
		pane(c, c.Window, &p.State)
		for range c.Events(key.FocusFilter{Target: widget.Home}) {
			continue
		}
	})
	return p
}

// Steps counts the undo steps.
func (p *Pane) Steps() (steps int) {
	for p.History.Undo() {
		steps++
	}
	for range steps {
		p.History.Redo()
	}
	return steps
}

// Catalog returns four effects, with no shaders: test.source, test.filter with a float "amount",
// test.mixer with a port "tex", and test.slice, which takes a volume.
func Catalog() *effects.Catalog {
	effect := func(name, reads string, params ...effects.Param) *effects.Definition {
		pass := effects.Pass{Outputs: []effects.Binding{{Key: "color", Value: effects.OutputTex}}}
		if reads != "" {
			pass.Inputs = []effects.Binding{{Key: reads, Value: reads}}
		}
		return &effects.Definition{ID: effects.NewID("test", name), Name: name, Params: params, Passes: []effects.Pass{pass}}
	}
	amount := effects.Param{
		Name: "amount", Type: effects.TypeFloat, Default: effects.Number(0), Min: effects.Number(0), Max: effects.Number(1),
		UI: effects.UI{Label: "amount", Control: effects.SliderControl, Category: effects.GeneralCategory},
	}
	tex := effects.Param{Name: "tex", Type: effects.TypeSurface, Default: effects.Text("none"), UI: effects.UI{Label: "tex"}}
	return effects.NewCatalog([]*effects.Definition{
		effect("source", ""), effect("filter", effects.InputTex, amount), effect("mixer", effects.InputTex, tex), effect("slice", effects.InputVolume),
	}, nil)
}

// Chains returns a document of that many chains, each a source and then filters, a row each.
func Chains(count, length int) *graph.Document {
	doc, namer := graph.New(), graph.Namer{}
	for row := range count {
		var last graph.NodeID
		for column := range length {
			n := &graph.Node{Effect: "test.source", Pos: graph.Point{X: float32(column * 224), Y: float32(row*220 + column%2*16)}}
			if last != "" {
				n.Effect, n.Inputs = "test.filter", map[string]graph.Wire{effects.MainPort: {From: last}}
			}
			n.ID = namer.Node(doc, n.Effect)
			doc.Nodes[n.ID], last = n, n.ID
		}
		if row == 0 {
			doc.Output = last
		}
	}
	return doc
}
