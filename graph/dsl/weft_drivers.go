package dsl

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

// isWeftOnlyCall reports whether a function makes a driver that only Weft has.
func isWeftOnlyCall(name string) bool {
	return name == keyframesCall || name == knobCall || name == addressCall || name == curveCall ||
		name == formulaCall
}

// isWeftOnlyDriver reports whether driver is of a kind that only Weft has. It is false for nil.
func isWeftOnlyDriver(driver expr.Expr) bool {
	_, standard := callOf(driver)
	return driver != nil && !standard
}

// weftOnlyDriver reads a call of keys(at, value, easing, …), knob(channel, control, min, max, mode, takeover),
// oscAddress(address, min, max), curve(…) or expr(text, over).
func (im *importer) weftOnlyDriver(c *call) expr.Expr {
	var driver expr.Expr
	switch c.name {
	case keyframesCall:
		driver = im.keyframes(c)
	case curveCall:
		driver = im.curve(c)
	case formulaCall:
		return im.formula(c)
	case knobCall:
		args := im.bindLenient(c, "channel", "control", "min", "max", "mode", "takeover")
		knob := expr.Knob{Channel: im.intArgument(args["channel"]), Control: im.intArgument(args["control"])}
		if mode := args["mode"]; mode.value != nil {
			knob.Mode = expr.KnobMode(slices.Index(expr.KnobModeNames, im.stringArgument(mode)))
		}
		if takeover := args["takeover"]; takeover.value != nil {
			knob.Takeover = im.rawValue(im.resolve(takeover.value)).Num != 0
		}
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

// formula reads a call of expr. Its names are checked only when the graph is planned, since that needs all the nodes.
func (im *importer) formula(c *call) expr.Formula {
	args := im.bindLenient(c, "text", "over")
	formula := expr.Formula{Text: im.stringArgument(args["text"])}
	if fault, ok := errors.AsType[*expr.Error](formula.Check()); ok {
		at := c.at
		if text := args["text"].value; text != nil {
			at = text.at
			at.col += int32(len(`"`) + fault.Start)
		}
		im.errorf(at, graph.FormulaCode, fault.Hint, "%s", fault.Located())
	}
	if over := args["over"]; over.value != nil {
		switch under := im.resolve(over.value).single(); {
		case under != nil && under.name != formulaCall && isWeftOnlyCall(under.name):
			formula.Over = im.weftOnlyDriver(under)
		case under != nil && driverFields[under.name] != nil:
			formula.Over = im.driver(under, true)
		default:
			const hint = "write curve(…), keys(…) or another driver"
			im.errorf(over.at, codeAnnotation, hint, "a formula cannot be stacked on this")
		}
	}
	return formula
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
	switch driver := driver.(type) {
	case expr.Curve:
		return FormatCurve(driver)
	case expr.Formula:
		if driver.Over == nil {
			return format(formulaCall, quoteLine(driver.Text))
		}
		over, _ := formatDriver(driver.Over, true)
		return format(formulaCall, quoteLine(driver.Text), over)
	case expr.Keyframes:
		var args []string
		for _, key := range driver.All() {
			easing := quoteLine(expr.EasingNames[key.Easing])
			args = append(args, formatLoopTime(key.At), formatNumber(key.Value), easing)
		}
		return format(keyframesCall, args...)
	}
	m, _ := driver.(expr.Mapping)
	limits := "min: " + formatNumber(m.Min) + ", max: " + formatNumber(m.Max)
	switch s := m.Modulator.(type) {
	case expr.Knob:
		if s.Mode != expr.Absolute {
			limits += ", mode: " + quoteLine(expr.KnobModeNames[s.Mode])
		}
		if s.Takeover {
			limits += ", takeover: true"
		}
		return format(knobCall, "channel: "+strconv.Itoa(s.Channel), "control: "+strconv.Itoa(s.Control), limits)
	case expr.Address:
		return format(addressCall, "address: "+quoteLine(string(s)), limits)
	}
	return ""
}
