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

// paramValues holds the values of an effect that are not at their defaults.
type paramValues map[string]effects.Value

func (s paramValues) with(param string, v effects.Value) paramValues {
	next := paramValues{}
	maps.Copy(next, s)
	next[param] = v
	return next
}

// sweepHint tells the sweeps what they cannot read from an effect's definition. A sweep is a check that TestSweep
// makes of every built-in effect.
type sweepHint struct {
	// chain is the chain that runs the effect. It is needed where the default chain gives the effect nothing to act on.
	chain string
	// start has values to use instead of defaults that are slow, or at which another parameter has no effect.
	start paramValues
	// caps limits the parameters that set the size of a simulation or a volume. Each limit is also the first value.
	caps map[string]float64
	// frame, if set, is checked instead of sweepFrame. An effect with state is played up to that frame.
	frame int
	// invisible names the parameters whose effect cannot be seen in a few small frames.
	// For these, the sweep checks only that the pixels are valid.
	invisible []string
	// bright is set if the effect is meant to draw colours brighter than white at some settings.
	bright bool
	// pixelSized is set if the effect works on single pixels by design, and so looks different at another size.
	pixelSized bool
}

const sweepFrame = 13

// sweepHints is filled by the init function in the test file of each family of effects.
var sweepHints = map[effects.ID]sweepHint{}

// sweepDocument returns a small document that runs an effect with those values, and with a source on every port.
func (f fixture) sweepDocument(def *effects.Definition, s paramValues) *graph.Document {
	doc := f.baseDocument(def)
	// The sides are odd, so that one pixel lies exactly at the centre, where angles are undefined.
	doc.Width, doc.Height = 49, 33
	doc.Loop = 100
	for _, n := range doc.Nodes {
		if n.Effect == def.ID {
			values := paramValues{}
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

// baseDocument returns a document that runs an effect. An effect that works on pictures gets test patterns as its
// inputs. Any other effect runs in its own example.
func (f fixture) baseDocument(def *effects.Definition) *graph.Document {
	if chain := sweepHints[def.ID].chain; chain != "" {
		return f.document(chain, 1, 1)
	}
	if !onPictures(def) {
		return enginetest.Import(f.t, f.Catalog, dsl.Example(def, f.Catalog), 1, 1)
	}
	pattern := func(port int) string { return fmt.Sprintf("waves(seed: %d)", port) }
	return f.document(fedChain(def, "", pattern), 1, 1)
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

// valuesToTry lists the extremes of a parameter that are within the effect's caps.
func valuesToTry(def *effects.Definition, p *effects.Param) []effects.Value {
	values := extremes(p)
	if most, ok := sweepHints[def.ID].caps[p.Name]; ok {
		values = slices.DeleteFunc(values, func(v effects.Value) bool { return v.Num >= most })
		return append(values, effects.Number(most))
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
	case p.Type == effects.TypeCurve:
		return []effects.Value{p.Default, effects.FromStops(effects.CurveKind, effects.StepStops, effects.Point(0, 1))}
	case p.Type == effects.TypeGradient:
		return []effects.Value{p.Default, effects.DefaultStops(effects.GradientKind)}
	case p.Type == effects.TypePath:
		return []effects.Value{p.Default, effects.FromPath(nil)}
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

// enablingValues searches for values with which a parameter's control is shown and enabled.
func (f fixture) enablingValues(def *effects.Definition, p *effects.Param) paramValues {
	authored := f.sweepDocument(def, sweepHints[def.ID].start)
	isSubject := func(id graph.NodeID) bool { return authored.Nodes[id].Effect == def.ID }
	subject := slices.IndexFunc(authored.IDs(), isSubject)
	candidates := []paramValues{authored.Nodes[authored.IDs()[subject]].Values}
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
			for _, v := range valuesToTry(def, &def.Params[i]) {
				candidates = append(candidates, s.with(def.Params[i].Name, v))
			}
		}
	}
	f.t.Fatalf("nothing enables %s", p.Name)
	return nil
}
