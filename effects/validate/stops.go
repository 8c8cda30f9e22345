package validate

import (
	"cmp"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
)

var stopsSchema = schema{"in a curve or a gradient", []string{"stops", "interpolation"}}

// stops reads a curve or a gradient: an array of stops, or an object that also names the interpolation.
func (c *checker) stops(f field, kind effects.Kind) effects.Value {
	before := len(c.diags)
	how := effects.SmoothStops
	if f.is(tree.Object) && c.object(f, stopsSchema) {
		var names []string
		for _, known := range effects.Interpolations() {
			names = append(names, string(known))
		}
		how = cmp.Or(effects.Interpolation(c.oneOf(f.get("interpolation"), "an interpolation", names...)), how)
		f = f.get("stops")
	}
	var stops []effects.Stop
	for item := range c.children(f, tree.Array, effects.MaxStops) {
		stops = append(stops, c.stop(item, kind))
	}
	if c.diags[before:].HasErrors() {
		return effects.Value{}
	}
	v := effects.FromStops(kind, how, stops...)
	if err := v.CheckStops(); err != nil {
		c.fault(f, "bad-value", "write "+stopExample(kind)+" for each stop", "%v", err)
		return effects.Value{}
	}
	return v
}

func stopExample(kind effects.Kind) string {
	if kind == effects.GradientKind {
		return `a position and a colour, such as [0.5, "#ff8000"]`
	}
	return "a position and a height, such as [0.5, 0.75]"
}

func (c *checker) stop(f field, kind effects.Kind) (stop effects.Stop) {
	if !f.is(tree.Array) || len(f.Children) != 2 || f.Children[0].Kind != tree.Number {
		c.mismatch(f, stopExample(kind))
		return stop
	}
	stop.At = f.Children[0].Num
	value := field{Node: f.Children[1], path: f.path + "[1]", at: f.Children[1].Span}
	switch {
	case kind == effects.GradientKind:
		stop.Value[3] = 1
		copy(stop.Value[:], c.vector(value, effects.TypeColor).Vec)
	case value.is(tree.Number):
		stop.Value[0] = value.Num
	default:
		c.mismatch(value, "a number")
	}
	return stop
}
