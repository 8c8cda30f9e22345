// Package vary makes random variations of a node's values, and has the dialog in which the user picks one.
package vary

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
)

// Values is the values of a node, by parameter.
type Values = map[string]effects.Value

// Assign returns the edit that gives a node exactly those values, and the defaults for its other parameters.
// The node keeps its files, and any values for which def has no parameter.
func Assign(label string, n *graph.Node, def *effects.Definition, values Values) graph.Edit {
	batch := graph.Batch{Name: label}
	for i := range def.Params {
		p := &def.Params[i]
		if v := values[p.Name]; !p.IsPort() && p.Type != effects.TypeFile && (!v.IsSet() || graph.ValueFits(p, v)) {
			batch.Edits = append(batch.Edits, graph.SetValue{Node: n.ID, Param: p.Name, Value: v})
		}
	}
	return batch
}

// Randomise returns the node's values, changed at random. At a strength of 1 each is a new random value. At a smaller
// strength, each moves that fraction of the way towards such a value.
//
// Randomise follows the definition: randMin, randMax and randChoices limit the random values, and a parameter changes
// only with the probability randChance. Buttons and hidden, driven and text parameters do not change.
func Randomise(random *rand.Rand, n *graph.Node, def *effects.Definition, strength float64) Values {
	values := Values{}
	maps.Copy(values, n.Values)
	for i := range def.Params {
		p := &def.Params[i]
		_, driven := n.Drivers[graph.Whole(p.Name)]
		chance := p.Random.Chance.Or(1)
		if driven || chance <= 0 || p.UI.Control == effects.NoControl || p.UI.Control == effects.ButtonControl {
			continue
		}
		v := n.Value(p)
		if !graph.ValueFits(p, v) {
			v = p.Default
		}
		switch {
		case random.Float64() < chance:
			v = roller{random, p, strength}.roll(v)
		case p.Random.Zero.IsSet() && random.Float64() < strength:
			v = p.Random.Zero // A parameter that was not picked gets the value at which it has no effect.
		}
		values[p.Name] = v
		if v.Equal(p.Default) {
			delete(values, p.Name)
		}
	}
	return values
}

// roller picks random values for one parameter.
type roller struct {
	*rand.Rand
	p        *effects.Param
	strength float64
}

func (r roller) roll(v effects.Value) effects.Value {
	if options := r.options(); len(options) > 0 {
		// Another option changes the picture more than a nearby number does, so a weak mutation seldom picks one.
		if r.Float64() < r.strength*(1+r.strength)/2 {
			return options[r.IntN(len(options))]
		}
		return v
	}
	switch v.Kind {
	case effects.NumberKind:
		return effects.Number(r.number(v.Num, 0))
	case effects.CurveKind:
		return r.curve(v)
	case effects.GradientKind:
		return r.gradient(v)
	case effects.VectorKind:
		vec := slices.Clone(v.Vec)
		for i := range vec {
			if r.p.Type != effects.TypeColor {
				vec[i] = r.number(vec[i], i)
			} else if i < 3 {
				vec[i] = r.channel(vec[i])
			}
		}
		return effects.Vector(vec...)
	}
	return v
}

// channel moves one component of a colour, and rounds it to a byte.
func (r roller) channel(v float64) float64 { return math.Round(r.towards(v, 0, 1)*255) / 255 }

// curve raises or lowers each point by up to a fifth of the range. A straight line first gets two more points, so that
// it can bend.
func (r roller) curve(v effects.Value) effects.Value {
	points := v.Stops()
	if len(points) == 2 {
		for _, share := range [...]float64{0.3, 0.7} {
			x := points[0].At + share*(points[1].At-points[0].At)
			points = append(points, effects.Point(x, v.CurveAt(x)))
		}
	}
	lo, hi := r.p.Min.Or(0), r.p.Max.Or(1)
	for i := range points {
		y := points[i].Value[0]
		moved := r.towards(y, max(y-(hi-lo)/5, min(lo, y)), min(y+(hi-lo)/5, max(hi, y)))
		points[i].Value[0] = math.Round(moved*1000) / 1000
	}
	return effects.FromStops(v.Kind, v.Interpolation(), points...)
}

// gradient changes the colours of the stops, and leaves their positions and opacities.
func (r roller) gradient(v effects.Value) effects.Value {
	stops := v.Stops()
	for i := range stops {
		for j := range 3 {
			stops[i].Value[j] = r.channel(stops[i].Value[j])
		}
	}
	return effects.FromStops(v.Kind, v.Interpolation(), stops...)
}

// options lists the values of a parameter that has only a few.
func (r roller) options() (options []effects.Value) {
	p := r.p
	switch {
	case len(p.Random.Choices) > 0:
		return p.Random.Choices
	case p.Type == effects.TypeBoolean:
		return []effects.Value{effects.Bool(false), effects.Bool(true)}
	}
	for _, choice := range p.Choices {
		if v := choice.Value; v.IsSet() && v.Num >= p.Random.Min.Or(v.Num) && v.Num <= p.Random.Max.Or(v.Num) {
			options = append(options, v)
		}
	}
	return options
}

// number moves v at random within the parameter's range. On a side that has no limit, it stays near v.
func (r roller) number(v float64, component int) float64 {
	scale := ui.ScaleOf(r.p, component)
	reach := max(math.Abs(v), 1)
	lo, hi := r.p.Random.Min.Or(scale.Min), r.p.Random.Max.Or(scale.Max)
	if math.IsInf(lo, 0) {
		lo = min(v, hi) - reach
	}
	if math.IsInf(hi, 0) {
		hi = max(v, lo) + reach
	}
	// A value that has passed an end of its slider does not jump back to that end.
	scale.Min, scale.Max = min(scale.Min, v), max(scale.Max, v)
	return scale.Nearest(r.towards(v, lo, hi))
}

func (r roller) towards(v, lo, hi float64) float64 {
	return v + r.strength*(lo+r.Float64()*(hi-lo)-v)
}
