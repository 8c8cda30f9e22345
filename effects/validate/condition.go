package validate

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
)

var (
	comparisons   = []string{"eq", "neq", "gt", "gte", "lt", "lte", "in", "notIn"}
	conditionKeys = append([]string{"param", "and", "or", "not"}, comparisons...)
)

// optionalCondition reads a condition that may be absent. If the condition has any fault, the result always holds, so
// that a mistake never disables a control.
func (c *checker) optionalCondition(f field, read func(field) effects.Condition) effects.Condition {
	if !f.given() {
		return effects.Condition{}
	}
	before := len(c.diags)
	condition := read(f)
	if !c.diags[before:].HasErrors() {
		return condition
	}
	return effects.Condition{}
}

// condition reads any form of enabledBy. All the tests in one object must hold.
func (c *checker) condition(f field) effects.Condition {
	if f.is(tree.String) {
		c.parameterNamed(f)
		return effects.Condition{Op: effects.Truthy, Param: f.Text}
	}
	if !f.is(tree.Object) || len(f.Children) == 0 {
		c.mismatch(f, `a parameter's name, or a test such as { param: "mode", eq: 1 }`)
		return effects.Condition{}
	}
	terms := c.comparisons(f)
	for entry := range c.fields(f) {
		op := effects.Operator(entry.Key)
		switch {
		case op == effects.Not:
			terms = append(terms, effects.Condition{Op: op, Terms: []effects.Condition{c.condition(entry)}})
		case op == effects.And || op == effects.Or:
			terms = append(terms, c.junction(entry, op))
		case !slices.Contains(conditionKeys, entry.Key):
			c.fault(entry, "unknown-operator", suggest(entry.Key, conditionKeys), "is not an operator")
		}
	}
	return allOf(terms)
}

func (c *checker) junction(f field, op effects.Operator) effects.Condition {
	junction := effects.Condition{Op: op}
	if !f.is(tree.Array) || len(f.Children) == 0 {
		c.mismatch(f, "an array of one or more conditions")
		return junction
	}
	for item := range c.items(f) {
		junction.Terms = append(junction.Terms, c.condition(item))
	}
	return junction
}

// comparisons reads the tests that an object makes on its param. If it makes none, the param is tested for truthiness.
func (c *checker) comparisons(f field) []effects.Condition {
	param := f.get("param")
	tests := slices.DeleteFunc(slices.Clone(comparisons), func(key string) bool { return f.Get(key) == nil })
	if !param.given() && len(tests) == 0 || !c.require(param, `param: "mode"`) {
		return nil
	}
	p := c.parameterNamed(param)
	if p == nil {
		return nil
	}
	if len(tests) == 0 {
		return []effects.Condition{{Op: effects.Truthy, Param: p.Name}}
	}
	terms := make([]effects.Condition, len(tests))
	for i, key := range tests {
		terms[i] = c.comparison(f.get(key), effects.Operator(key), p)
	}
	return terms
}

func (c *checker) comparison(f field, op effects.Operator, p *effects.Param) effects.Condition {
	test := effects.Condition{Op: op, Param: p.Name}
	switch {
	case op == effects.Eq || op == effects.Neq:
		test.Operands = []effects.Value{c.value(f, p)}
	case op == effects.In || op == effects.NotIn:
		if !f.given() {
			c.mismatch(f, "an array")
		}
		for item := range c.items(f) {
			test.Operands = append(test.Operands, c.value(item, p))
		}
	case !isNumeric(p) && p.Type != "":
		c.fault(f, "wrong-type", "use eq or in", "compares numbers, but %q is a %s", p.Name, p.Type)
	default:
		test.Operands = []effects.Value{c.value(f, p)}
	}
	return test
}

// requires reads { name: value } and { name: [values] }, in which every entry must hold. It also accepts any
// condition that enabledBy accepts.
func (c *checker) requires(f field) effects.Condition {
	var terms []effects.Condition
	for entry := range c.fields(f) {
		if c.param(entry.Key) == nil && slices.Contains(conditionKeys, entry.Key) {
			return c.condition(f)
		}
		p := c.parameterCalled(entry, entry.Key)
		switch {
		case p == nil:
		case entry.is(tree.Array) && p.Type.Components() == 0:
			terms = append(terms, c.comparison(entry, effects.In, p))
		default:
			terms = append(terms, c.comparison(entry, effects.Eq, p))
		}
	}
	return allOf(terms)
}

func allOf(terms []effects.Condition) effects.Condition {
	switch len(terms) {
	case 0:
		return effects.Condition{}
	case 1:
		return terms[0]
	}
	return effects.Condition{Op: effects.And, Terms: terms}
}
