package dsl

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
)

// ParseValue reads text as an argument for p, which gives either a value or a driver. Path data, and text for a string
// or a file, need no quotes. A relative file name starts from the working directory. An argument that a program would
// ignore with a warning is an error here. A number may pass the ends of the slider, as a typed one may.
func ParseValue(p *effects.Param, text string, cat *effects.Catalog) (effects.Value, expr.Expr, diag.List) {
	im := newImporter("", cat)
	p = softened(p)
	isText := p.Type == effects.TypeString || p.Type == effects.TypeFile ||
		p.Type == effects.TypePath && !strings.Contains(text, "(")
	isQuoted := strings.IndexAny(text, `"'`) == 0
	var s assignment
	switch {
	case p.IsPort():
		im.errorf(position{}, codeValue, "", "%s takes a wire, not a value", p.Name)
	case isText && !isQuoted && !startsDriver(text) && !choice(p.Choices, text).IsSet():
		s = im.assignment(p, &expression{kind: stringExpr, text: text})
	default:
		parser := newParser(im.reporter, text)
		e := parser.expression()
		if parser.tok.kind != endToken {
			parser.unexpected("the end of the value")
		} else if !im.failed {
			s = im.setting(p, e)
		}
	}
	for i := range im.diags {
		d := &im.diags[i]
		d.Span = diag.Span{}
		if !s.value.IsSet() && s.driver == nil {
			d.Severity = diag.Error
		}
	}
	return s.value, s.driver, im.diags
}

// startsDriver reports whether the text for a string begins as keyframes or a formula do.
func startsDriver(text string) bool {
	return strings.HasPrefix(text, curveCall+"(") || strings.HasPrefix(text, formulaCall+`("`) ||
		strings.HasPrefix(text, formulaCall+"('")
}

// setting is like assignment, but it also takes the drivers that only Weft has.
func (im *importer) setting(p *effects.Param, e *expression) assignment {
	switch c := e.single(); {
	case c == nil || !isWeftOnlyCall(c.name):
		return im.assignment(p, e)
	case c.name == curveCall:
		return assignment{driver: im.curveFor(p, c)}
	case c.name != formulaCall && !p.Default.IsScalar():
		im.errorf(e.at, codeValue, "use curve() or expr()", "%s gives a number, which %s cannot take", e, p.Name)
		return assignment{}
	default:
		return assignment{driver: im.weftOnlyDriver(c)}
	}
}

// softened returns a copy of p that only its hard limits restrict.
func softened(p *effects.Param) *effects.Param {
	soft := *p
	least, most := p.Limits(0)
	soft.Soft = true
	soft.LimitMin, soft.LimitMax = effects.Number(least), effects.Number(most)
	return &soft
}

// assignment is what an argument gives a parameter: a value, a driver or, if it is unusable, neither.
type assignment struct {
	value  effects.Value
	driver expr.Expr
}

var vectorSizes = map[string]int{"vec2": 2, "vec3": 3, "vec4": 4}

func isStateName(e *expression) bool {
	return e.kind == nameExpr && slices.Contains(stateNames, e.text)
}

// assignment converts an argument for p. written is the argument as the text has it, so it may be a variable.
func (im *importer) assignment(p *effects.Param, written *expression) assignment {
	e := im.resolve(written)
	if e != written && choice(p.Choices, written.text).IsSet() {
		const hint = "rename the variable"
		im.warnf(written.at, codeVariable, hint, "the variable %s hides the choice of that name", written)
	}
	switch {
	case e.kind == badExpr:
	case p.Type == effects.TypeString:
		return assignment{value: im.textValue(p, e)}
	case p.Type == effects.TypeFile:
		if v := im.textValue(p, e); v.IsSet() {
			return assignment{value: im.fileValue(v.Text)}
		}
	case p.Type == effects.TypePath:
		return assignment{value: im.path(e)}
	case p.Type.HasStops():
		return assignment{value: im.stops(p.Type.StopsKind(), e)}
	case e.kind == stringExpr:
		im.errorf(written.at, codeUnknown, "remove the quotes", "%s cannot take a string", p.Name)
	case p.Type.Components() > 0:
		return assignment{value: im.vector(p, e)}
	case e.single() != nil && driverFields[e.single().name] != nil && p.Type != effects.TypeBoolean:
		if len(p.Choices) > 0 {
			im.warnf(written.at, codeValue, "", "%s is a choice, which %s moves only between 0 and 1", p.Name, e)
		}
		return assignment{driver: im.driver(e.single(), false)}
	default:
		return assignment{value: im.scalar(p, e)}
	}
	return assignment{}
}

// fileValue returns the file that the program names by path.
func (im *importer) fileValue(path string) effects.Value {
	return effects.File(im.folder.Absolute(path))
}

func (im *importer) wrongType(p *effects.Param, e *expression, want string) effects.Value {
	im.warnf(e.at, codeValue, "give it "+want, "%s cannot take %s, so it keeps its default", p.Name, e)
	return effects.Value{}
}

func (im *importer) textValue(p *effects.Param, e *expression) effects.Value {
	if e.kind == stringExpr {
		v := effects.Text(e.text)
		// If the name of every choice is also its value, the choices are the only valid texts. Otherwise they are
		// only shortcuts, and any text is valid.
		open := slices.ContainsFunc(p.Choices, func(c effects.Choice) bool { return c.Value.Text != c.Name })
		if len(p.Choices) > 0 && choiceName(p.Choices, v) == "" && !open {
			hint := suggest(e.text, choiceNames(p.Choices))
			im.warnf(e.at, codeValue, hint, "%q is not a choice of %s", e.text, p.Name)
		}
		return v
	}
	v := choice(p.Choices, e.text)
	if e.kind != nameExpr || !v.IsSet() {
		hint := cmp.Or(suggest(e.text, choiceNames(p.Choices)), "put it in quotes")
		im.errorf(e.at, codeUnknown, hint, "%s takes a string, not %s", p.Name, e)
		return effects.Value{}
	}
	return v
}

func (im *importer) scalar(p *effects.Param, e *expression) effects.Value {
	want := "a number"
	if p.Type == effects.TypeBoolean {
		want = "true or false"
	} else if len(p.Choices) > 0 {
		want = "one of its choices"
	}
	v := effects.Number(e.num)
	switch {
	case e.kind == nameExpr:
		v = im.namedValue(p, e)
		if !v.IsScalar() {
			return effects.Value{}
		}
		if len(p.Choices) > 0 && clamp(p, v.Num) == v.Num {
			return v // namedValue has already warned if this is not one of the choices
		}
	case e.kind != numberExpr && e.kind != boolExpr:
		return im.wrongType(p, e, want)
	}
	if p.Type == effects.TypeBoolean {
		return effects.Bool(v.Num != 0)
	}
	return im.number(p, v.Num, e.at)
}

// number checks n against the range and the choices of p.
func (im *importer) number(p *effects.Param, n float64, at position) effects.Value {
	if choiceName(p.Choices, effects.Number(n)) != "" {
		return effects.Number(n)
	}
	clamped := clamp(p, n)
	switch {
	case !isFinite(clamped):
		im.warnf(at, codeValue, "", "this is not a finite number, so %s keeps its default", p.Name)
		return effects.Value{}
	case clamped != n:
		im.warnf(at, codeValue, "", "%v is out of range for %s, so it becomes %v", n, p.Name, clamped)
		n = clamped
	case len(p.Choices) > 0:
		im.warnf(at, codeValue, suggest("", choiceNames(p.Choices)), "%v is not a choice of %s", n, p.Name)
	case p.Type == effects.TypeInt && n != math.Trunc(n):
		im.warnf(at, codeValue, "round it", "%s takes a whole number, not %v", p.Name, n)
	}
	return effects.Number(n)
}

// clamp returns the value that p has when a program gives it n. A member of an enum has no range.
func clamp(p *effects.Param, n float64) float64 {
	if p.Type == effects.TypeMember {
		return n
	}
	if p.Soft {
		return p.Limited(0, n)
	}
	return min(max(n, p.Min.Or(math.Inf(-1))), p.Max.Or(math.Inf(1)))
}

// namedValue returns the value of a choice or an enum path, or reports that there is none.
func (im *importer) namedValue(p *effects.Param, e *expression) effects.Value {
	if v := choice(p.Choices, e.text); v.IsScalar() {
		return v
	}
	member := e.text[strings.LastIndexByte(e.text, '.')+1:]
	hint := suggest(member, choiceNames(p.Choices))
	v := im.enumValue(e.text)
	switch {
	case v.IsScalar():
		if len(p.Choices) > 0 && !choice(p.Choices, member).Equal(v) {
			im.warnf(e.at, codeValue, hint,
				"%s is from another list than the choices of %s, and counts as %v", e, p.Name, v.Num)
		}
		return v
	case isStateName(e):
		im.errorf(e.at, codeUnsupported, "to move a value in time, use osc()", "%s cannot be a value", e)
	case p.Type == effects.TypeMember:
		im.warnf(e.at, codeValue, hint, "%s is not a choice of %s, so it keeps its default", e, p.Name)
	case member != e.text:
		im.errorf(e.at, codeUnknown, hint, "there is no choice %s", e)
	case len(p.Choices) > 0:
		im.errorf(e.at, codeName, hint, "%s is not a choice of %s", e, p.Name)
	case p.Type == effects.TypeBoolean:
		im.errorf(e.at, codeName, "write true or false", "%s is not a variable", e)
	default:
		im.errorf(e.at, codeName, "define it with let", "%s is not a variable", e)
	}
	return effects.Value{}
}

// enumValue returns the value of a path of the form enum.member or namespace.effect.parameter.choice. The value is
// unset if there is no such member or choice.
func (im *importer) enumValue(path string) effects.Value {
	switch parts := strings.SplitN(path, ".", 5); len(parts) {
	case 2:
		members, _ := im.cat.Enum(parts[0])
		return choice(members, parts[1])
	case 4:
		if def, ok := im.cat.Lookup(effects.NewID(parts[0], parts[1])); ok {
			if p, ok := def.Param(parts[2]); ok {
				return choice(p.Choices, parts[3])
			}
		}
	}
	return effects.Value{}
}

func (im *importer) vector(p *effects.Param, e *expression) effects.Value {
	want := "an array of " + formatNumber(float64(p.Type.Components())) + " numbers"
	if p.Type == effects.TypeColor {
		want = "a colour such as #ff8000"
	}
	items := e.items
	switch c := e.single(); {
	case e.kind == colorExpr && p.Type == effects.TypeVec3:
		return effects.Vector(parseColor(e.text)[:3]...)
	case e.kind == colorExpr && p.Type.Fits(4):
		return effects.Vector(parseColor(e.text)...)
	case c != nil && vectorSizes[c.name] > 0 && p.Type != effects.TypeColor:
		for _, arg := range c.args {
			items = append(items, arg.value)
		}
	case e.kind != arrayExpr:
		return im.wrongType(p, e, want)
	}
	if !p.Type.Fits(len(items)) {
		im.warnf(e.at, codeValue, "give it "+want,
			"%s cannot take %d numbers, so it keeps its default", p.Name, len(items))
		return effects.Value{}
	}
	return im.numbers(items)
}

func (im *importer) numbers(items []*expression) effects.Value {
	vec := make([]float64, len(items))
	for i, item := range items {
		if e := im.resolve(item); e.kind == numberExpr && isFinite(e.num) {
			vec[i] = e.num
		} else if e.kind != badExpr {
			im.warnf(item.at, codeValue, "", "this is not a finite number, so it counts as 0")
		}
	}
	return effects.Vector(vec...)
}

// parseColor returns the four components of 3, 6 or 8 hex digits.
func parseColor(digits string) []float64 {
	components, _ := effects.HexColor("#" + digits) // the lexer has checked them
	return append(components, 1)[:4]
}

func isFinite(n float64) bool { return !math.IsNaN(n) && !math.IsInf(n, 0) }
