package dsl

import (
	"slices"
	"strings"

	"github.com/weft/weft/effects"
)

// The functions that make a curve and a gradient. The name "curve" belongs to keyframes.
const (
	splineCall   = "spline"
	gradientCall = "gradient"
)

// stopsKind returns the kind of value that e makes if it calls one of those functions, and otherwise Absent.
func stopsKind(e *expression) effects.Kind {
	switch c := e.single(); {
	case c != nil && c.name == splineCall:
		return effects.CurveKind
	case c != nil && c.name == gradientCall:
		return effects.GradientKind
	}
	return effects.Absent
}

func stopsExample(kind effects.Kind) string {
	if kind == effects.GradientKind {
		return "gradient(0, #000000, 1, #ff8000)"
	}
	return "spline(0, 0, 0.5, 0.7, 1, 1)"
}

// stops reads a value of that kind: a position and a value for each stop, and then an optional interpolation.
func (im *importer) stops(kind effects.Kind, e *expression) effects.Value {
	hint := "write it as in " + stopsExample(kind)
	if stopsKind(e) != kind {
		im.errorf(e.at, codeValue, hint, "this parameter cannot take %s", e)
		return effects.Value{}
	}
	args := e.single().args
	how := effects.SmoothStops
	if last := len(args) - 1; last >= 0 && im.resolve(args[last].value).kind == stringExpr {
		how = effects.Interpolation(im.stringArgument(args[last]))
		args = args[:last]
	}
	var stops []effects.Stop
	for pair := range slices.Chunk(args, 2) {
		if len(pair) < 2 || pair[0].keyed || pair[1].keyed {
			im.errorf(pair[0].at, codeValue, hint, "a stop is a position and then a value")
			return effects.Value{}
		}
		stops = append(stops, effects.Stop{At: im.numberArgument(pair[0]), Value: im.stopValue(kind, pair[1])})
	}
	v := effects.FromStops(kind, how, stops...)
	if err := v.CheckStops(); err != nil {
		im.errorf(e.at, codeValue, hint, "%v", err)
		return effects.Value{}
	}
	return v
}

func (im *importer) stopValue(kind effects.Kind, arg argument) [4]float64 {
	switch e := im.resolve(arg.value); {
	case kind == effects.CurveKind:
		return [4]float64{im.numberArgument(arg)}
	case e.kind == colorExpr:
		return [4]float64(parseColor(e.text))
	case e.kind == arrayExpr && effects.TypeColor.Fits(len(e.items)):
		return [4]float64(append(im.numbers(e.items).Vec, 1))
	case e.kind != badExpr:
		im.errorf(arg.at, codeValue, "write #ff8000, or an array of 3 or 4 numbers", "expected a colour, found %s", e)
	}
	return [4]float64{}
}

// formatStops returns a curve or a gradient as the call that makes it.
func formatStops(v effects.Value) string {
	name := splineCall
	if v.Kind == effects.GradientKind {
		name = gradientCall
	}
	var args []string
	for _, stop := range v.Stops() {
		value := formatNumber(stop.Value[0])
		if v.Kind == effects.GradientKind {
			value = formatVector(&effects.Param{Type: effects.TypeColor}, withoutOpaqueAlpha(stop.Value[:]))
		}
		args = append(args, formatNumber(stop.At), value)
	}
	if v.Interpolation() != effects.SmoothStops {
		args = append(args, quoteLine(v.Text))
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}
