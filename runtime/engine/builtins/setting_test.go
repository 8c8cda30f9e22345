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
	// caps bound the parameters that set the size of a simulation or a volume. Each is also the value to start from.
	caps map[string]float64
	// frame, if set, is looked at in place of sweepFrame. An effect with state is played up to it.
	frame int
	// unseen names parameters that cannot show in a few small frames. They are checked only for sound pixels.
	unseen []string
	// bright is set if some settings rightly draw colours brighter than white.
	bright bool
	// pixelSized is set if the effect works on single pixels by design, and so looks different at another size.
	pixelSized bool
}

const sweepFrame = 13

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
			for name, most := range sweepHints[def.ID].caps {
				values[name] = effects.Number(most)
			}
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
	if !onPictures(def) {
		return enginetest.Import(g.t, g.Catalog, dsl.Example(def, g.Catalog), 1, 1)
	}
	return g.document(fedChain(def, "", func(port int) string { return fmt.Sprintf("waves(seed: %d)", port) }), 1, 1)
}

// onPictures reports whether an effect takes and gives nothing but pictures.
func onPictures(def *effects.Definition) bool {
	return def.Gives() == effects.Picture && !def.Reads(effects.InputGeo) &&
		!slices.ContainsFunc(def.Ports(), func(p effects.Port) bool { return p.Signal != effects.Picture })
}

// fedChain returns a chain that calls an effect with arguments, and with a source on each port. The main
// port is number 0. A port whose source is empty stays unwired.
func fedChain(def *effects.Definition, arguments string, source func(port int) string) string {
	var all []string
	for _, p := range def.Params {
		if feed := source(len(all) + 1); p.IsPort() && feed != "" {
			all = append(all, p.Name+": "+feed)
		}
	}
	if arguments != "" {
		all = append(all, arguments)
	}
	call := def.ID.Func() + "(" + strings.Join(all, ", ") + ")"
	if def.IsStarter() {
		return call
	}
	return source(0) + "." + call
}

// trials lists the extremes of a parameter that are within the effect's caps.
func trials(def *effects.Definition, p *effects.Param) []effects.Value {
	values := extremes(p)
	if most, ok := sweepHints[def.ID].caps[p.Name]; ok {
		return append(slices.DeleteFunc(values, func(v effects.Value) bool { return v.Num >= most }), effects.Number(most))
	}
	return values
}

// extremes lists the ends of a parameter's range, or all its choices. It is empty for a port, a button,
// a file, free text or a parameter with no control.
func extremes(p *effects.Param) (values []effects.Value) {
	if p.UI.Control == effects.NoControl || p.Type == effects.TypeFile {
		return nil
	}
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
			for _, v := range trials(def, &def.Params[i]) {
				candidates = append(candidates, s.with(def.Params[i].Name, v))
			}
		}
	}
	g.t.Fatalf("nothing enables %s", p.Name)
	return nil
}
