package dsl

import (
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// curveCall makes keys in seconds. Only Weft has it, so it can appear only in @set.
const curveCall = "curve"

// curve reads a call of curve(seconds, value, easing, …). One more string at the end says what the curve does outside
// its keys. After an error it returns a valid curve, so that the error is reported only once.
func (im *importer) curve(c *call) expr.Curve {
	const hint = `write curve(1, 0, "linear", 3, 0.5, "hold")`
	failed := expr.NewCurve(expr.HoldEnds, expr.Key{Value: effects.Number(0)})
	args := c.args
	ends := expr.HoldEnds
	if last := len(args) - 1; last%3 == 0 && im.resolve(args[last].value).kind == stringExpr {
		var err error
		if ends, err = expr.ParseExtrapolation(im.stringArgument(args[last])); err != nil {
			im.errorf(args[last].at, codeAnnotation, "", "%v", err)
		}
		args = args[:last]
	}
	var keys []expr.Key
	for triple := range slices.Chunk(args, 3) {
		if len(triple) < 3 || triple[0].keyed {
			im.errorf(triple[0].at, codeAnnotation, hint, "a key is a time in seconds, a value and an easing")
			return failed
		}
		key := expr.Key{Time: im.numberArgument(triple[0]), Value: im.keyValue(triple[1])}
		var err error
		if key.Ease, err = expr.ParseEase(im.stringArgument(triple[2])); err != nil {
			im.errorf(triple[2].at, codeAnnotation, "", "%v", err)
			return failed
		}
		if !key.Value.IsSet() { // keyValue has reported why.
			return failed
		}
		keys = append(keys, key)
	}
	return expr.NewCurve(ends, keys...)
}

// curveFor reads a call of curve for a parameter. It returns nil after an error.
func (im *importer) curveFor(p *effects.Param, c *call) expr.Expr {
	curve := im.curve(c)
	if im.failed {
		return nil
	}
	err := curve.Check()
	if err == nil {
		_, err = curve.Bind(p)
	}
	if err != nil {
		im.errorf(c.at, codeValue, "", "%v", err)
		return nil
	}
	return curve
}

// keyValue reads the value of a key. A bare name is taken as the name of a choice, which is looked up when the curve
// is bound to its parameter.
func (im *importer) keyValue(arg argument) effects.Value {
	e := im.resolve(arg.value)
	if e.kind == nameExpr {
		return effects.Text(e.text)
	}
	return im.rawValue(e)
}

// FormatCurve spells a curve as @set and --set read it.
func FormatCurve(c expr.Curve) string {
	args := make([]string, 0, 3*c.Len()+1)
	for _, key := range c.Keys() {
		args = append(args, formatSeconds(key.Time), formatRaw(key.Value), quoteLine(key.Ease.String()))
	}
	if c.Ends() != expr.HoldEnds {
		args = append(args, quoteLine(c.Ends().String()))
	}
	return curveCall + "(" + strings.Join(args, ", ") + ")"
}

// formatSeconds formats a time exactly. One that falls on a frame is often shortest as a fraction, such as 61/60.
func formatSeconds(seconds float64) string {
	decimal := formatNumber(seconds)
	if seconds <= 0 || len(decimal) <= len("1000.0625") {
		return decimal
	}
	return formatLoopTime(seconds)
}

// ParseCurve reads text that is one call of curve, as FormatCurve writes it. It reports false for any other text.
func ParseCurve(text string) (expr.Curve, bool) {
	im := newImporter("", nil)
	parser := newParser(im.reporter, text)
	e := parser.expression()
	if im.failed || parser.tok.kind != endToken || e.single() == nil || e.single().name != curveCall {
		return "", false
	}
	c := im.curve(e.single())
	return c, !im.failed && c.Check() == nil
}
