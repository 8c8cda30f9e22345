package dsl

import (
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// driverField is one argument of osc, midi or audio.
type driverField struct {
	name     string
	fallback float64
	enum     string // names its values
	required bool
	printed  bool // even at its default
}

// driverFields lists the arguments of each kind of driver, in positional order.
var driverFields = map[string][]driverField{
	string(graph.Oscillator): {
		{name: "type", enum: "oscKind", printed: true}, {name: "min"}, {name: "max", fallback: 1},
		{name: "speed", fallback: 1}, {name: "offset"}, {name: "seed", fallback: 1},
	},
	string(graph.MIDI): {
		{name: "channel", fallback: 1, required: true}, {name: "mode", fallback: 4, enum: "midiMode"},
		{name: "min"}, {name: "max", fallback: 1}, {name: "sensitivity", fallback: 1},
	},
	string(graph.Audio): {{name: "band", enum: "audioBand", required: true}, {name: "min"}, {name: "max", fallback: 1}},
}

const stillShape = 6 // oscKind.noise2d, which never leaves its minimum

// slot returns the field of d that f stands for: one of the two is nil.
func (f driverField) slot(d *graph.Driver) (*float64, *int) {
	switch f.name {
	case "min":
		return &d.Min, nil
	case "max":
		return &d.Max, nil
	case "speed":
		return &d.Speed, nil
	case "offset":
		return &d.Offset, nil
	case "seed":
		return &d.Seed, nil
	case "sensitivity":
		return &d.Sensitivity, nil
	case "channel":
		return nil, &d.Channel
	}
	return nil, &d.Mode
}

func (f driverField) get(d graph.Driver) float64 {
	fraction, whole := f.slot(&d)
	if whole != nil {
		return float64(*whole)
	}
	return *fraction
}

func (f driverField) set(d *graph.Driver, v float64) {
	if fraction, whole := f.slot(d); whole != nil {
		*whole = int(v)
	} else {
		*fraction = v
	}
}

func (f driverField) members() []effects.Choice {
	members, _ := effects.StandardEnum(f.enum)
	return members
}

// held returns what a program that gives v to f gets.
func (f driverField) held(v float64) float64 {
	switch {
	case f.name == "min" || f.name == "max":
		return min(max(v, 0), 1)
	case f.name == "channel" && (v < 1 || v > graph.MIDIChannels || v != math.Trunc(v)),
		f.enum != "" && choiceName(f.members(), effects.Number(v)) == "":
		return f.fallback
	}
	return v
}

// driver reads a call of osc, midi or audio. If raw, numbers are taken as they are.
// It returns the zero Driver for a call that is to be ignored.
func (im *importer) driver(c *call, raw bool) graph.Driver {
	fields := driverFields[c.name]
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.name
	}
	// Noisemaker runs a program with an unknown keyword, unless it is in an oscillator that names its type.
	// One that does not is then no oscillator.
	oscillates, dropped := c.name == string(graph.Oscillator), false
	typed := slices.ContainsFunc(c.args, func(a argument) bool { return a.key == "type" })
	args := im.bind(c, names, func(arg argument) string {
		switch hint := suggest(arg.key, names); {
		case !oscillates:
			im.warnf(arg.at, codeSyntax, hint, "%s has no argument %q", c.name, arg.key)
		case typed:
			im.errorf(arg.at, codeSyntax, hint, "%s has no argument %q", c.name, arg.key)
		default:
			im.warnf(arg.at, codeValue, hint, "%s has no argument %q, so it moves nothing", c.name, arg.key)
			dropped = true
		}
		return ""
	})
	if dropped {
		return graph.Driver{}
	}
	d := graph.Driver{Source: graph.Source(c.name)}
	for _, f := range fields {
		v := f.fallback
		if arg, ok := args[f.name]; ok {
			v = im.driverValue(f, im.resolve(arg.value), raw)
		} else if f.required {
			im.errorf(c.at, codeSyntax, suggest("", choiceNames(f.members())), "%s needs a %s", c.name, f.name)
		}
		f.set(&d, v)
	}
	if d.Source == graph.Oscillator && d.Mode == stillShape && !raw {
		im.warnf(c.at, codeValue, "use noise", "this kind of oscillator never moves")
	}
	return d
}

func (im *importer) driverValue(f driverField, e *expr, raw bool) float64 {
	var v effects.Value
	switch {
	case e.kind == badExpr:
		return f.fallback
	case e.kind == nameExpr:
		if v = choice(f.members(), e.text); !v.IsSet() {
			v = im.path(e.text)
		}
	case (e.kind == numberExpr || e.kind == boolExpr) && (f.enum == "" || raw) && isFinite(e.num):
		v = effects.Number(e.num)
	}
	if !v.IsScalar() {
		im.warnf(e.at, codeValue, suggest(e.text, choiceNames(f.members())), "%s cannot take %s, so it is %s", f.name, e, f.format(f.fallback))
		return f.fallback
	}
	if held := f.held(v.Num); held != v.Num && !raw {
		hint := ""
		if f.name == "min" || f.name == "max" {
			hint = "min and max are fractions of the parameter's range, from 0 to 1"
		}
		im.warnf(e.at, codeValue, hint, "%v is out of range for %s, so it becomes %s", v.Num, f.name, f.format(held))
		return held
	}
	return v.Num
}

func (f driverField) format(v float64) string {
	if name := choiceName(f.members(), effects.Number(v)); name != "" {
		return name
	}
	return formatNumber(v)
}

// formatDriver returns d as a call, and whether a program that has that call gets exactly d.
// If not raw, the call is of the nearest driver that a program can have.
func formatDriver(d graph.Driver, raw bool) (text string, exact bool) {
	if isOwnSource(d.Source) {
		return formatOwnDriver(d), false
	}
	var args []string
	exact = true
	for _, f := range driverFields[string(d.Source)] {
		v := f.get(d)
		if exact = exact && f.held(v) == v; !raw {
			v = f.held(v)
		}
		if v != f.fallback || f.required || f.printed {
			args = append(args, f.name+": "+f.format(v))
		}
	}
	return string(d.Source) + "(" + strings.Join(args, ", ") + ")", exact
}
