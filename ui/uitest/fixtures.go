package uitest

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// Catalog returns four effects, with no shaders: test.source, test.filter with a float "amount",
// test.mixer with a port "tex", and test.slice, which takes a volume.
func Catalog() *effects.Catalog {
	effect := func(name, reads string, params ...effects.Param) *effects.Definition {
		pass := effects.Pass{Outputs: []effects.Binding{{Key: "color", Value: effects.OutputTex}}}
		if reads != "" {
			pass.Inputs = []effects.Binding{{Key: reads, Value: reads}}
		}
		return &effects.Definition{
			ID:     effects.NewID("test", name),
			Name:   name,
			Params: params,
			Passes: []effects.Pass{pass},
		}
	}
	amount := effects.Param{
		Name:    "amount",
		Type:    effects.TypeFloat,
		Default: effects.Number(0),
		Min:     effects.Number(0),
		Max:     effects.Number(1),
		UI:      effects.UI{Label: "amount", Control: effects.SliderControl, Category: effects.GeneralCategory},
	}
	tex := effects.Param{
		Name:    "tex",
		Type:    effects.TypeSurface,
		Default: effects.Text("none"),
		UI:      effects.UI{Label: "tex"},
	}
	return effects.NewCatalog([]*effects.Definition{
		effect("source", ""),
		effect("filter", effects.InputTex, amount),
		effect("mixer", effects.InputTex, tex),
		effect("slice", effects.InputVolume),
	}, nil)
}

// Chains returns a document with count chains, each in a row of its own. A chain is a source followed by filters.
func Chains(count, length int) *graph.Document {
	doc := graph.New()
	namer := graph.Namer{}
	for row := range count {
		var last graph.NodeID
		for column := range length {
			pos := graph.Point{X: float32(column * 224), Y: float32(row*220 + column%2*16)}
			n := &graph.Node{Effect: "test.source", Pos: pos}
			if last != "" {
				n.Effect = "test.filter"
				n.Inputs = map[string]graph.Wire{effects.MainPort: {From: last}}
			}
			n.ID = namer.Node(doc, n.Effect)
			doc.Nodes[n.ID] = n
			last = n.ID
		}
		if row == 0 {
			doc.Output = last
		}
	}
	return doc
}
