package store

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
)

// driverKind is how one source of drivers is saved. The names are part of the format, and so are
// listed here and not taken from the DSL's enums.
type driverKind struct {
	modes  []string // by Driver.Mode
	fields []string // the numbers that it always has
}

var driverKinds = map[graph.Source]driverKind{
	graph.Oscillator: {[]string{"sine", "tri", "saw", "sawInv", "square", "noise", "noise2d"}, []string{"min", "max", "speed", "offset", "seed"}},
	graph.MIDI:       {[]string{"noteChange", "gateNote", "gateVelocity", "triggerNote", "velocity"}, []string{"min", "max", "channel", "sensitivity"}},
	graph.Audio:      {[]string{"low", "mid", "high", "vol"}, []string{"min", "max"}},
	graph.Keyed:      {},
	graph.Knob:       {nil, []string{"min", "max", "channel", "control"}},
	graph.OSC:        {nil, []string{"min", "max"}},
}

// driverNumber is one number of a driver, and what it is if its source has it and the file does not.
type driverNumber struct {
	key      string
	value    *float64
	fallback float64
}

func driverNumbers(d *graph.Driver, channel, control *float64) []driverNumber {
	return []driverNumber{
		{"min", &d.Min, 0}, {"max", &d.Max, 1}, {"speed", &d.Speed, 1}, {"offset", &d.Offset, 0},
		{"seed", &d.Seed, 1}, {"channel", channel, 1}, {"sensitivity", &d.Sensitivity, 1}, {"control", control, 0},
	}
}

// decodeDriver reads a driver from valid JSON. ok is false for one that this version cannot run.
func decodeDriver(text string) (d graph.Driver, unknown map[string]jsontext.Value, ok bool) {
	r := newReader("", text)
	r.object(func(key string) { nilmap.Put(&unknown, key, r.raw().Clone()) })
	take := func(key string) (string, bool) {
		v, ok := unknown[key]
		delete(unknown, key)
		return string(v), ok
	}
	source, _ := take("source")
	source, _ = strconv.Unquote(source)
	d.Source = graph.Source(source)
	kind, ok := driverKinds[d.Source]
	if mode, given := take("mode"); given {
		mode, _ = strconv.Unquote(mode)
		d.Mode = slices.Index(kind.modes, mode)
	}
	if address, given := take("address"); given {
		ok = ok && json.Unmarshal([]byte(address), &d.Address) == nil
	}
	if keys, given := take("keys"); given {
		d.Keys = decodeKeyframes(keys)
	}
	var channel, control float64
	for _, n := range driverNumbers(&d, &channel, &control) {
		if text, given := take(n.key); given {
			var err error
			*n.value, err = strconv.ParseFloat(text, 64)
			ok = ok && err == nil
		} else if slices.Contains(kind.fields, n.key) {
			*n.value = n.fallback
		}
	}
	d.Channel, d.Control = int(channel), int(control)
	return d, unknown, ok && d.Mode >= 0 && float64(d.Channel) == channel && float64(d.Control) == control && d.Check() == nil
}

// decodeKeyframes reads a list of [at, value, easing]. It returns none unless it understands them all.
func decodeKeyframes(text string) graph.Keyframes {
	var rows [][]json.RawMessage
	if json.Unmarshal([]byte(text), &rows) != nil {
		return ""
	}
	keys := make([]graph.Keyframe, len(rows))
	for i, row := range rows {
		var name string
		if len(row) != 3 || errors.Join(json.Unmarshal(row[0], &keys[i].At), json.Unmarshal(row[1], &keys[i].Value), json.Unmarshal(row[2], &name)) != nil ||
			!slices.Contains(graph.EasingNames, name) {
			return ""
		}
		keys[i].Easing = graph.Easing(slices.Index(graph.EasingNames, name))
	}
	return graph.NewKeyframes(keys...)
}

func (e *encoder) driver(d graph.Driver) *object {
	kind, mode := driverKinds[d.Source], strconv.Itoa(d.Mode)
	if d.Mode >= 0 && d.Mode < len(kind.modes) {
		mode = kind.modes[d.Mode]
	}
	o := &object{inline: true}
	o.set("source", quote(string(d.Source)))
	o.setIf(kind.modes != nil, "mode", quote(mode))
	o.setIf(d.Address != "", "address", quote(d.Address))
	var keys []string
	for _, key := range d.Keys.All() {
		keys = append(keys, list([]string{e.number(key.At, 64), e.number(key.Value, 64), quote(graph.EasingNames[key.Easing])}))
	}
	o.setIf(keys != nil, "keys", list(keys))
	for _, n := range driverNumbers(&d, new(float64(d.Channel)), new(float64(d.Control))) {
		o.setIf(*n.value != 0 || slices.Contains(kind.fields, n.key), n.key, e.number(*n.value, 64))
	}
	return o
}
