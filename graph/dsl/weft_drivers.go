package dsl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/graph/expr"
)

// isWeftOnlyCall reports whether a function makes a driver that only Weft has.
func isWeftOnlyCall(name string) bool {
	return name == keyframesCall || name == knobCall || name == addressCall
}

// isWeftOnlyDriver reports whether driver is of a kind that only Weft has. It is false for nil.
func isWeftOnlyDriver(driver expr.Expr) bool {
	_, standard := callOf(driver)
	return driver != nil && !standard
}

// weftOnlyDriver reads a call of keys(at, value, easing, …), knob(channel, control, min, max) or
// oscAddress(address, min, max).
func (im *importer) weftOnlyDriver(c *call) expr.Expr {
	var driver expr.Expr
	switch c.name {
	case keyframesCall:
		driver = im.keyframes(c)
	case knobCall:
		args := im.bindLenient(c, "channel", "control", "min", "max")
		knob := expr.Knob{Channel: im.intArgument(args["channel"]), Control: im.intArgument(args["control"])}
		driver = im.mapping(knob, args)
	default:
		args := im.bindLenient(c, "address", "min", "max")
		driver = im.mapping(expr.Address(im.stringArgument(args["address"])), args)
	}
	if err := driver.Check(); err != nil {
		im.errorf(c.at, codeAnnotation, "", "%v", err)
	}
	return driver
}

func (im *importer) mapping(modulator expr.Modulator, args map[string]argument) expr.Mapping {
	m := expr.Full(modulator)
	m.Min = im.numberArgument(args["min"])
	if args["max"].value != nil {
		m.Max = im.numberArgument(args["max"])
	}
	return m
}

func (im *importer) keyframes(c *call) expr.Keyframes {
	var keys []expr.Keyframe
	for args := range slices.Chunk(c.args, 3) {
		easing := -1
		if len(args) == 3 {
			easing = slices.Index(expr.EasingNames, im.stringArgument(args[2]))
		}
		if easing < 0 {
			hint := "the easings are " + strings.Join(expr.EasingNames, ", ")
			im.errorf(args[0].at, codeAnnotation, hint,
				`a keyframe is a place, a value and an easing, as in 0.5, 10, "smooth"`)
			return expr.NewKeyframes(expr.Keyframe{})
		}
		keys = append(keys, expr.Keyframe{
			At:     im.numberArgument(args[0]),
			Value:  im.numberArgument(args[1]),
			Easing: expr.Easing(easing),
		})
	}
	return expr.NewKeyframes(keys...)
}

func formatWeftOnlyDriver(driver expr.Expr) string {
	format := func(name string, args ...string) string { return name + "(" + strings.Join(args, ", ") + ")" }
	if keys, ok := driver.(expr.Keyframes); ok {
		var args []string
		for _, key := range keys.All() {
			easing := quoteLine(expr.EasingNames[key.Easing])
			args = append(args, formatLoopTime(key.At), formatNumber(key.Value), easing)
		}
		return format(keyframesCall, args...)
	}
	m, _ := driver.(expr.Mapping)
	limits := "min: " + formatNumber(m.Min) + ", max: " + formatNumber(m.Max)
	switch s := m.Modulator.(type) {
	case expr.Knob:
		return format(knobCall, "channel: "+strconv.Itoa(s.Channel), "control: "+strconv.Itoa(s.Control), limits)
	case expr.Address:
		return format(addressCall, "address: "+quoteLine(string(s)), limits)
	}
	return ""
}
