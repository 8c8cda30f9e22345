package store

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/nilmap"
)

// The values of a driver's "source" field.
const (
	oscillatorSource = "osc"
	notesSource      = "midi"
	bandSource       = "audio"
	keyframesSource  = "keys"
	knobSource       = "knob"
	addressSource    = "oscAddress"
	formulaSource    = "expr"
)

// The values of a driver's "mode" field, by their numbers. They are part of the format, and so are listed here
// and not taken from the DSL's enums.
var (
	shapeNames    = []string{"sine", "tri", "saw", "sawInv", "square", "noise", "periodicNoise"}
	noteModeNames = []string{
		"noteChange", "gateNote", "gateVelocity", "triggerNote", "velocity",
		"cc", "cc14", "nrpn", "pitchBend", "pressure", "polyPressure",
	}
	zoneNames = []string{"", "lower", "upper"}
	bandNames = []string{"low", "mid", "high", "vol", "raw"}
)

// stillShape is a shape of format 1 that stays at 0.
const stillShape = "noise2d"

// driverFields holds the fields of a driver that have not been read yet.
type driverFields struct {
	unread map[string]jsontext.Value
	nested bool // The driver is under a formula.
	depth  int  // how many drivers this one moves a setting of
	failed bool // A field has a value that this version cannot use.
}

// decodeDriver reads a driver from valid JSON, and also returns the fields that it does not know.
// The driver is nil if this version cannot run it.
func decodeDriver(text string) (expr.Expr, map[string]jsontext.Value) {
	return decodeDriverFields(driverFields{}, text)
}

func decodeDriverFields(f driverFields, text string) (expr.Expr, map[string]jsontext.Value) {
	r := newReader("", text)
	r.object(func(key string) { nilmap.Put(&f.unread, key, r.raw().Clone()) })
	var driver expr.Expr
	switch source := readField(&f, "source", ""); source {
	case keyframesSource:
		driver = f.keyframes()
	case curveSource:
		driver = f.curve()
	case formulaSource:
		driver = f.formula()
	default:
		by := f.movedSettings()
		driver = expr.Mapping{
			Modulator: f.modulator(source),
			Min:       readField(&f, "min", 0.0),
			Max:       readField(&f, "max", 1.0),
			By:        by,
		}
	}
	// A formula with a fault in its text is kept, so that the fault can be shown and mended.
	if base := expr.Base(driver); f.failed || base != nil && base.Check() != nil {
		return nil, nil
	}
	return driver, f.unread
}

// formula reads the text of a formula, and the driver that it is stacked on.
func (f *driverFields) formula() expr.Formula {
	formula := expr.Formula{Text: readField(f, "text", "")}
	if text, stacked := f.unread["over"]; stacked {
		delete(f.unread, "over")
		var unknown map[string]jsontext.Value
		if !f.nested {
			formula.Over, unknown = decodeDriverFields(driverFields{nested: true}, string(text))
		}
		_, twice := formula.Over.(expr.Formula)
		f.failed = f.failed || formula.Over == nil || twice || len(unknown) > 0
	}
	return formula
}

// movedSettings reads the drivers that move the settings of a mapping, from fields such as "speedBy".
func (f *driverFields) movedSettings() (by [len(expr.SettingNames)]expr.Expr) {
	for i, name := range expr.SettingNames {
		text, moved := f.unread[name+"By"]
		if !moved {
			continue
		}
		delete(f.unread, name+"By")
		var unknown map[string]jsontext.Value
		if f.depth < expr.MaxNesting {
			by[i], unknown = decodeDriverFields(driverFields{nested: true, depth: f.depth + 1}, string(text))
		}
		f.failed = f.failed || by[i] == nil || len(unknown) > 0
	}
	return by
}

// modulator returns nil for a source that this version does not know.
func (f *driverFields) modulator(source string) expr.Modulator {
	switch source {
	case oscillatorSource:
		o := expr.Oscillator{
			Shape:  expr.Shape(f.mode(append(slices.Clip(shapeNames), stillShape))),
			Speed:  readField(f, "speed", 1.0),
			Offset: readField(f, "offset", 0.0),
			Seed:   readField(f, "seed", 1.0),
		}
		if int(o.Shape) == len(shapeNames) {
			return expr.Oscillator{Shape: expr.Saw, Seed: o.Seed}
		}
		return o
	case notesSource:
		return expr.Notes{
			Mode:        expr.NoteMode(f.mode(noteModeNames)),
			Channel:     f.integer("channel", 1),
			Sensitivity: readField(f, "sensitivity", 1.0),
			Number:      f.integer("number", 0),
			Zone:        expr.Zone(slices.Index(zoneNames, readField(f, "zone", ""))),
			Members:     f.integer("members", 0),
		}
	case bandSource:
		band := expr.Band(f.mode(bandNames))
		if channel := f.integer("channel", 0); channel != 0 {
			return expr.ChannelBand{Band: band, Channel: channel}
		}
		return band
	case knobSource:
		return expr.Knob{
			Channel:  f.integer("channel", 1),
			Control:  f.integer("control", 0),
			Mode:     expr.KnobMode(f.mode(expr.KnobModeNames)),
			Takeover: readField(f, "takeover", false),
		}
	case addressSource:
		return expr.Address(readField(f, "address", ""))
	}
	return nil
}

// readField takes a field out of those that are unread, or returns the fallback if there is no such field.
func readField[T string | bool | float64 | [][]json.RawMessage](f *driverFields, key string, fallback T) T {
	if text, given := f.unread[key]; given {
		delete(f.unread, key)
		f.failed = json.Unmarshal(text, &fallback) != nil || f.failed
	}
	return fallback
}

func (f *driverFields) integer(key string, fallback float64) int {
	n := readField(f, key, fallback)
	f.failed = f.failed || n != math.Trunc(n) || math.Abs(n) > math.MaxInt32
	return int(n)
}

func (f *driverFields) mode(names []string) int {
	mode := slices.Index(names, readField(f, "mode", names[0]))
	f.failed = f.failed || mode < 0
	return mode
}

// keyframes reads a list of keyframes, each in the form [time, value, easing].
func (f *driverFields) keyframes() expr.Keyframes {
	var keys []expr.Keyframe
	for _, row := range readField(f, "keys", [][]json.RawMessage{}) {
		if len(row) != 3 {
			return ""
		}
		var key expr.Keyframe
		var name string
		err := errors.Join(
			json.Unmarshal(row[0], &key.At),
			json.Unmarshal(row[1], &key.Value),
			json.Unmarshal(row[2], &name),
		)
		easing := slices.Index(expr.EasingNames, name)
		if err != nil || easing < 0 {
			return ""
		}
		key.Easing = expr.Easing(easing)
		keys = append(keys, key)
	}
	return expr.NewKeyframes(keys...)
}

func (e *encoder) driver(driver expr.Expr) *object {
	o := &object{inline: true}
	switch driver := driver.(type) {
	case expr.Keyframes:
		var rows []string
		for _, key := range driver.All() {
			easing := quote(expr.EasingNames[key.Easing])
			rows = append(rows, list([]string{e.number(key.At, 64), e.number(key.Value, 64), easing}))
		}
		o.set("source", quote(keyframesSource))
		o.set("keys", list(rows))
	case expr.Mapping:
		e.mapping(o, driver)
	case expr.Curve:
		e.needVersion2()
		e.curve(o, driver)
	case expr.Formula:
		e.needVersion2()
		o.set("source", quote(formulaSource))
		o.set("text", quote(driver.Text))
		if driver.Over != nil {
			o.entry("over", e.driver(driver.Over))
		}
	}
	return o
}

func (e *encoder) mapping(o *object, m expr.Mapping) {
	number := func(key string, n float64) { o.set(key, e.number(n, 64)) }
	// The range comes after the fields that choose the modulator, and before the modulator's numbers.
	begin := func(source, key, choice string) {
		o.set("source", quote(source))
		if key != "" {
			o.set(key, quote(choice))
		}
		number("min", m.Min)
		number("max", m.Max)
	}
	switch s := m.Modulator.(type) {
	case expr.Oscillator:
		begin(oscillatorSource, "mode", modeName(shapeNames, int(s.Shape)))
		number("speed", s.Speed)
		number("offset", s.Offset)
		number("seed", s.Seed)
	case expr.Notes:
		begin(notesSource, "mode", modeName(noteModeNames, int(s.Mode)))
		number("channel", float64(s.Channel))
		number("sensitivity", s.Sensitivity)
		if s.Number != 0 {
			number("number", float64(s.Number))
		}
		if s.Zone != expr.NoZone {
			o.set("zone", quote(modeName(zoneNames, int(s.Zone))))
			number("members", float64(s.Members))
		}
	case expr.ChannelBand:
		begin(bandSource, "mode", modeName(bandNames, int(s.Band)))
		number("channel", float64(s.Channel))
	case expr.Band:
		begin(bandSource, "mode", modeName(bandNames, int(s)))
	case expr.Knob:
		begin(knobSource, "", "")
		number("channel", float64(s.Channel))
		number("control", float64(s.Control))
		o.setIf(s.Mode != expr.Absolute, "mode", quote(modeName(expr.KnobModeNames, int(s.Mode))))
		o.setIf(s.Takeover, "takeover", "true")
		if s != s.Plain() {
			e.needVersion2()
		}
	case expr.Address:
		begin(addressSource, "address", string(s))
	}
	for i, by := range m.By {
		if by != nil {
			o.entry(expr.SettingNames[i]+"By", e.driver(by))
		}
	}
	if m.IsRecent() {
		e.needVersion2()
	}
}

// modeName returns the name of a mode, or its number if it has no name. Only @set in a program can give such a mode.
func modeName(names []string, mode int) string {
	if mode < 0 || mode >= len(names) {
		return strconv.Itoa(mode)
	}
	return names[mode]
}
