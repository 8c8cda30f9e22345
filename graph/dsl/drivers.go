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
	least, most   float64 // of a whole number; both 0 for any other field
	isText        bool    // it names a device, and is ignored
	alwaysPrinted bool    // the field is printed even if it has its fallback value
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
		{name: "channel", fallback: 1, required: true, least: 1, most: expr.MIDIChannels},
		{name: "mode", fallback: 4, enum: "midiMode"},
		{name: "min"},
		{name: "max", fallback: 1},
		{name: "sensitivity", fallback: 1},
		{name: "cc", fallback: 1, most: expr.MIDINotes - 1},
		{name: "nrpn", fallback: -1, most: expr.MaxFine - 1},
		{name: "zone", fallback: -1, enum: "midiZone"},
		{name: "members", least: 1, most: expr.MIDIChannels - 1},
		{name: "name", isText: true},
		{name: "id", isText: true},
	},
	bandCall: {
		{name: "band", enum: "audioBand", required: true},
		{name: "min"},
		{name: "max", fallback: 1},
		{name: "channel", least: 1, most: expr.SoundChannels},
		{name: "name", isText: true},
		{name: "id", isText: true},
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
		notes := expr.Notes{
			Channel: int(v["channel"]), Mode: expr.NoteMode(v["mode"]), Sensitivity: v["sensitivity"],
			Zone: expr.Zone(v["zone"] + 1),
		}
		if field := numberField(notes.Mode); field != "" {
			notes.Number = max(int(v[field]), 0)
		}
		if notes.Zone != expr.NoZone {
			notes.Members = int(v["members"])
		}
		m.Modulator = notes
	case bandCall:
		m.Modulator = expr.Band(v["band"])
		if v["channel"] != 0 {
			m.Modulator = expr.ChannelBand{Band: expr.Band(v["band"]), Channel: int(v["channel"])}
		}
	}
	return m
}

// numberField returns the field of midi that holds the number which a mode needs, or "".
func numberField(mode expr.NoteMode) string {
	switch mode {
	case expr.Control, expr.FineControl:
		return "cc"
	case expr.NRPN:
		return "nrpn"
	}
	return ""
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
		c.values["zone"] = float64(s.Zone - 1)
		c.values["members"] = float64(s.Members)
		c.values[numberField(s.Mode)] = float64(s.Number)
	case expr.ChannelBand:
		c.name = bandCall
		c.values["band"] = float64(s.Band)
		c.values["channel"] = float64(s.Channel)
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
	case f.most > 0 && (v < f.least || v > f.most || v != math.Trunc(v)),
		f.enum != "" && choiceName(f.members(), effects.Number(v)) == "":
		return f.fallback
	}
	return v
}

// driver reads a call of osc, midi or audio. If raw is set, numbers are kept even if they are out of range.
// It returns nil for a call that must be ignored.
func (im *importer) driver(c *call, raw bool) expr.Expr {
	driver := im.nestedDriver(c, raw, new(0))
	if driver == nil {
		return nil
	}
	if err := driver.Check(); err != nil {
		im.errorf(c.at, codeValue, "", "%v", err)
	}
	return driver
}

// nestedDriver is driver for a call that may be an argument of another. count is the number of such calls so far.
func (im *importer) nestedDriver(c *call, raw bool, count *int) expr.Expr {
	fields := driverFields[c.name]
	// Positional arguments fill the fields that no keyword names, so those fields come first.
	var names, named []string
	for _, f := range fields {
		if slices.ContainsFunc(c.args, func(a argument) bool { return a.key == f.name }) {
			named = append(named, f.name)
		} else {
			names = append(names, f.name)
		}
	}
	names = append(names, named...)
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
	return im.driverFrom(c, args, raw, count)
}

// driverFrom makes the driver of a call from the arguments that have been bound to its fields.
func (im *importer) driverFrom(c *call, args map[string]argument, raw bool, count *int) expr.Mapping {
	call := driverCall{c.name, map[string]float64{}}
	var by [len(expr.SettingNames)]expr.Expr
	for _, f := range driverFields[c.name] {
		call.values[f.name] = f.fallback
		arg, given := args[f.name]
		if !given {
			if f.required && args["zone"].value == nil {
				im.errorf(c.at, codeSyntax, suggest("", choiceNames(f.members())), "%s needs a %s", c.name, f.name)
			}
			continue
		}
		e := im.resolve(arg.value)
		setting := slices.Index(expr.SettingNames[:], f.name)
		switch inner := e.single(); {
		case f.isText:
			im.warnf(arg.at, codeIgnored, "remove it", "Weft does not choose a device by its %s", f.name)
		case inner == nil || driverFields[inner.name] == nil || setting < 0:
			call.values[f.name] = im.driverValue(f, e, raw)
		case *count <= expr.MaxNested: // One more than the limit is read, so that the check reports it.
			*count++
			by[setting] = im.nestedDriver(inner, raw, count)
		}
	}
	m := call.mapping()
	m.By = by
	if band, ok := m.Modulator.(expr.ChannelBand); ok && band.Band != expr.Signal && !raw {
		im.warnf(c.at, codeIgnored, "only raw follows one channel", "Weft measures a band in the mix of the channels")
	}
	return m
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
	case (e.kind == numberExpr || e.kind == boolExpr && (f.enum == "" || raw)) && isFinite(e.num):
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
	m := driver.(expr.Mapping)
	for _, f := range driverFields[call.name] {
		v, has := call.values[f.name]
		if setting := slices.Index(expr.SettingNames[:], f.name); setting >= 0 && m.By[setting] != nil {
			inner, isExact := formatDriver(m.By[setting], raw)
			exact = exact && isExact
			args = append(args, f.name+": "+inner)
			continue
		}
		if !has || f.name == "channel" && call.name == notesCall && call.values["zone"] >= 0 {
			continue
		}
		exact = exact && (f.coerce(v) == v || v == f.fallback)
		if !raw {
			v = f.coerce(v)
		}
		if v != f.fallback || f.required || f.alwaysPrinted {
			args = append(args, f.name+": "+f.format(v))
		}
	}
	return call.name + "(" + strings.Join(args, ", ") + ")", exact
}
