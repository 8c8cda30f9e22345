package dsl

import (
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// driverField is one argument of osc, midi or audio.
type driverField struct {
	name          string
	fallback      float64 // the value of the field if its argument is absent or invalid
	enum          string  // the enum that names the field's values, or ""
	required      bool
	alwaysPrinted bool // the field is printed even if it has its fallback value
}

// These functions make drivers. Noisemaker has the first three. Only Weft has the others, so they can appear only
// in @set.
const (
	oscillatorCall = "osc"
	notesCall      = "midi"
	bandCall       = "audio"
	keyframesCall  = "keys"
	knobCall       = "knob"
	addressCall    = "oscAddress"
	formulaCall    = "expr"
)

// driverFields lists the arguments of each of Noisemaker's drivers, in positional order.
var driverFields = map[string][]driverField{
	oscillatorCall: {
		{name: "type", enum: "oscKind", alwaysPrinted: true},
		{name: "min"},
		{name: "max", fallback: 1},
		{name: "speed", fallback: 1},
		{name: "offset"},
		{name: "seed", fallback: 1},
	},
	notesCall: {
		{name: "channel", fallback: 1, required: true},
		{name: "mode", fallback: 4, enum: "midiMode"},
		{name: "min"},
		{name: "max", fallback: 1},
		{name: "sensitivity", fallback: 1},
	},
	bandCall: {
		{name: "band", enum: "audioBand", required: true},
		{name: "min"},
		{name: "max", fallback: 1},
	},
}

// driverCall is a call of one of Noisemaker's drivers, with a number for each of its fields.
type driverCall struct {
	name   string
	values map[string]float64
}

func (c driverCall) mapping() expr.Mapping {
	v := c.values
	m := expr.Mapping{Min: v["min"], Max: v["max"]}
	switch c.name {
	case oscillatorCall:
		m.Modulator = expr.Oscillator{
			Shape:  expr.Shape(v["type"]),
			Speed:  v["speed"],
			Offset: v["offset"],
			Seed:   v["seed"],
		}
	case notesCall:
		mode := expr.NoteMode(v["mode"])
		m.Modulator = expr.Notes{Channel: int(v["channel"]), Mode: mode, Sensitivity: v["sensitivity"]}
	case bandCall:
		m.Modulator = expr.Band(v["band"])
	}
	return m
}

// callOf is the inverse of driverCall.mapping. It reports false for a driver that Noisemaker does not have.
func callOf(driver expr.Expr) (driverCall, bool) {
	m, _ := driver.(expr.Mapping)
	c := driverCall{values: map[string]float64{"min": m.Min, "max": m.Max}}
	switch s := m.Modulator.(type) {
	case expr.Oscillator:
		c.name = oscillatorCall
		c.values["type"] = float64(s.Shape)
		c.values["speed"] = s.Speed
		c.values["offset"] = s.Offset
		c.values["seed"] = s.Seed
	case expr.Notes:
		c.name = notesCall
		c.values["channel"] = float64(s.Channel)
		c.values["mode"] = float64(s.Mode)
		c.values["sensitivity"] = s.Sensitivity
	case expr.Band:
		c.name = bandCall
		c.values["band"] = float64(s)
	}
	return c, c.name != ""
}

func (f driverField) members() []effects.Choice {
	members, _ := effects.StandardEnum(f.enum)
	return members
}

// coerce returns the value that f has when a program gives it v.
func (f driverField) coerce(v float64) float64 {
	switch {
	case f.name == "min" || f.name == "max":
		return min(max(v, 0), 1)
	case f.name == "channel" && (v < 1 || v > expr.MIDIChannels || v != math.Trunc(v)),
		f.enum != "" && choiceName(f.members(), effects.Number(v)) == "":
		return f.fallback
	}
	return v
}

// driver reads a call of osc, midi or audio. If raw is set, numbers are kept even if they are out of range.
// It returns nil for a call that must be ignored.
func (im *importer) driver(c *call, raw bool) expr.Expr {
	fields := driverFields[c.name]
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.name
	}
	// An unknown keyword is treated as in Noisemaker. midi and audio ignore it. In an oscillator that has the keyword
	// "type", it is an error. Any other oscillator is dropped.
	oscillates := c.name == oscillatorCall
	dropped := false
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
		return nil
	}
	call := driverCall{c.name, map[string]float64{}}
	for _, f := range fields {
		v := f.fallback
		if arg, ok := args[f.name]; ok {
			v = im.driverValue(f, im.resolve(arg.value), raw)
		} else if f.required {
			im.errorf(c.at, codeSyntax, suggest("", choiceNames(f.members())), "%s needs a %s", c.name, f.name)
		}
		call.values[f.name] = v
	}
	if oscillates && expr.Shape(call.values["type"]) == expr.Noise2D && !raw {
		im.warnf(c.at, codeValue, "use noise", "this kind of oscillator never moves")
	}
	return call.mapping()
}

func (im *importer) driverValue(f driverField, e *expression, raw bool) float64 {
	var v effects.Value
	switch {
	case e.kind == badExpr:
		return f.fallback
	case e.kind == nameExpr:
		v = choice(f.members(), e.text)
		if !v.IsSet() {
			v = im.enumValue(e.text)
		}
	case (e.kind == numberExpr || e.kind == boolExpr) && (f.enum == "" || raw) && isFinite(e.num):
		v = effects.Number(e.num)
	}
	if !v.IsScalar() {
		hint := suggest(e.text, choiceNames(f.members()))
		im.warnf(e.at, codeValue, hint, "%s cannot take %s, so it is %s", f.name, e, f.format(f.fallback))
		return f.fallback
	}
	if coerced := f.coerce(v.Num); coerced != v.Num && !raw {
		hint := ""
		if f.name == "min" || f.name == "max" {
			hint = "min and max are fractions of the parameter's range, from 0 to 1"
		}
		im.warnf(e.at, codeValue, hint, "%v is out of range for %s, so it becomes %s", v.Num, f.name, f.format(coerced))
		return coerced
	}
	return v.Num
}

func (f driverField) format(v float64) string {
	if name := choiceName(f.members(), effects.Number(v)); name != "" {
		return name
	}
	return formatNumber(v)
}

// formatDriver returns a driver as a call. exact reports whether every host can read that very driver from a call.
// Unless raw is set, the text describes the nearest driver that a program can have.
func formatDriver(driver expr.Expr, raw bool) (text string, exact bool) {
	call, standard := callOf(driver)
	if !standard {
		return formatWeftOnlyDriver(driver), false
	}
	var args []string
	exact = true
	for _, f := range driverFields[call.name] {
		v := call.values[f.name]
		exact = exact && f.coerce(v) == v
		if !raw {
			v = f.coerce(v)
		}
		if v != f.fallback || f.required || f.alwaysPrinted {
			args = append(args, f.name+": "+f.format(v))
		}
	}
	return call.name + "(" + strings.Join(args, ", ") + ")", exact
}
