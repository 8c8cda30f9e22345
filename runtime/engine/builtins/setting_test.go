package builtins

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/runtime/engine/enginetest"
)

// gallerySetting holds the values of an effect that are not at their defaults.
type gallerySetting map[string]effects.Value

func (s gallerySetting) with(param string, v effects.Value) gallerySetting {
	next := gallerySetting{}
	maps.Copy(next, s)
	next[param] = v
	return next
}

// sweepHint tells the sweeps what they cannot read from an effect's definition.
type sweepHint struct {
	// chain runs the effect, where the chain that show would make leaves it nothing to act on.
	chain string
	// start moves the effect away from defaults at which some parameter does nothing, or which are slow.
	start gallerySetting
	// unseen names parameters that cannot show in a few small frames. They are checked only for sound pixels.
	unseen []string
	// bright is set if some settings rightly draw colours brighter than white.
	bright bool
	// pixelSized is set if the effect works on single pixels by design, and so looks different at another size.
	pixelSized bool
}

// sweepHints is filled by the file of each family of effects.
var sweepHints = map[effects.ID]sweepHint{}

// show returns a small document that runs an effect with every port fed.
func (g gallery) show(def *effects.Definition, s gallerySetting) *graph.Document {
	doc := g.around(def)
	doc.Width, doc.Height = 49, 33 // odd, so that one pixel lies on the centre, where angles are undefined
	doc.Loop = 100
	for _, n := range doc.Nodes {
		if n.Effect == def.ID {
			values := gallerySetting{}
			maps.Copy(values, n.Values)
			maps.Copy(values, s)
			n.Values = values
		}
	}
	return doc
}

// around puts an effect on pictures among probes, and any other in its example.
func (g gallery) around(def *effects.Definition) *graph.Document {
	if chain := sweepHints[def.ID].chain; chain != "" {
		return g.document(chain, 1, 1)
	}
	if def.Gives() != effects.Picture || slices.ContainsFunc(def.Ports(), func(p effects.Port) bool { return p.Signal != effects.Picture }) {
		return enginetest.Import(g.t, g.Catalog, dsl.Example(def, g.Catalog), 1, 1)
	}
	var ports []string
	for _, p := range def.Params {
		if p.IsPort() {
			ports = append(ports, fmt.Sprintf("%s: waves(seed: %d)", p.Name, len(ports)+1))
		}
	}
	chain := def.ID.Func() + "(" + strings.Join(ports, ", ") + ")"
	if !def.IsStarter() {
		chain = "waves()." + chain
	}
	return g.document(chain, 1, 1)
}

// extremes lists the ends of a parameter's range, or all its choices. It is empty for a port, a button or free text.
func extremes(p *effects.Param) (values []effects.Value) {
	for _, c := range p.Choices {
		if c.Value.Kind != effects.Absent {
			values = append(values, c.Value)
		}
	}
	switch {
	case values != nil || p.IsPort() || p.Type == effects.TypeString || p.UI.Control == effects.ButtonControl:
		return values
	case p.Type == effects.TypeBoolean:
		return []effects.Value{effects.Bool(false), effects.Bool(true)}
	case p.Default.Kind == effects.VectorKind && p.Min.Kind != effects.VectorKind:
		return []effects.Value{uniformly(p, p.Min.Or(0)), uniformly(p, p.Max.Or(1))}
	}
	return []effects.Value{p.Min, p.Max}
}

// uniformly returns the value of a parameter whose every component is v.
func uniformly(p *effects.Param, v float64) effects.Value {
	if p.Default.Kind == effects.VectorKind {
		return effects.Vector(slices.Repeat([]float64{v}, len(p.Default.Vec))...)
	}
	return effects.Number(v)
}

// enabling returns a setting under which a parameter's control is shown and enabled.
func (g gallery) enabling(def *effects.Definition, p *effects.Param) gallerySetting {
	authored := g.show(def, sweepHints[def.ID].start)
	subject := slices.IndexFunc(authored.IDs(), func(id graph.NodeID) bool { return authored.Nodes[id].Effect == def.ID })
	candidates := []gallerySetting{authored.Nodes[authored.IDs()[subject]].Values}
	for next := 0; next < len(candidates) && next < 2000; next++ {
		s := candidates[next]
		value := func(name string) effects.Value {
			other, _ := def.Param(name)
			return (&graph.Node{Values: s}).Value(other)
		}
		if p.UI.EnabledBy.Holds(value) && p.UI.Requires.Holds(value) {
			return s
		}
		for i := range def.Params {
			for _, v := range extremes(&def.Params[i]) {
				candidates = append(candidates, s.with(def.Params[i].Name, v))
			}
		}
	}
	g.t.Fatalf("nothing enables %s", p.Name)
	return nil
}
