package dsl

import (
	"slices"
	"sort"
	"strings"

	"github.com/weft/weft/effects"
)

// variable is one definition made by let.
type variable struct {
	let
	index int
	used  bool
}

// define evaluates the lets, in order. Afterwards no variable's value is another variable, or a call
// of one.
func (im *importer) define(lets []let) {
	for i, l := range lets {
		if im.gaveUp() {
			return
		}
		const hint = "give it a name of its own"
		if earlier := im.variables[l.name]; len(earlier) > 0 {
			im.warnf(l.at, codeVariable, hint,
				"%q is defined again, and every chain sees only the last definition", l.name)
		} else if _, ok := findEffect(im.cat, im.namespaces, l.name); ok {
			im.warnf(l.at, codeVariable, hint, "the variable %q hides the effect of that name", l.name)
		}
		l.value = im.evaluate(l)
		im.variables[l.name] = append(im.variables[l.name], &variable{let: l, index: i})
	}
}

func (im *importer) evaluate(l let) *expression {
	bad := &expression{kind: badExpr, at: l.at}
	if l.value == nil {
		return bad
	}
	e := im.resolve(l.value)
	switch {
	case e.single() != nil:
		c := im.expand(e.single())
		if c == nil {
			return bad
		}
		return &expression{kind: chainExpr, at: e.at, calls: []*call{c}}
	case e.kind == chainExpr && slices.ContainsFunc(e.calls, isWrite):
		const hint = "remove the let, and read the surface where you need it"
		im.errorf(e.at, codeSyntax, hint, "a variable cannot hold a chain that writes")
	case e.kind == chainExpr:
		const hint = "end the chain with .write(o1), and use read(o1)"
		im.errorf(e.at, codeNoWrite, hint, "a variable cannot hold a chain")
	case e.kind != nameExpr || strings.Contains(e.text, ".") || slices.Contains(stateNames, e.text):
		return e
	case e.text == "null" || e.text == "undefined":
		im.errorf(e.at, codeNull, "", "a variable cannot hold %s", e.text)
	default:
		if _, ok := findEffect(im.cat, im.namespaces, e.text); ok {
			return e
		}
		const hint = "define it first; a choice needs its full path, such as color.mono"
		im.errorf(e.at, codeName, hint, "%s is not an earlier variable or an effect", e)
	}
	return bad
}

// variable returns the definition that a name refers to in a scope, and marks it as used. Inside a let, that is the
// latest definition before the let. If there is no earlier one, or outside a let, it is the last in the program.
// The result is nil if the name is not defined, or if its first definition refers to itself.
func (im *importer) variable(name string, scope int) *variable {
	all := im.variables[name]
	if len(all) == 0 {
		return nil
	}
	v := all[len(all)-1]
	if before := sort.Search(len(all), func(i int) bool { return all[i].index >= scope }); before > 0 {
		v = all[before-1]
	} else if scope != inChain && all[0].index == scope {
		return nil
	}
	v.used = true
	return v
}

// resolve returns the value of e if it is a variable, and otherwise e.
func (im *importer) resolve(e *expression) *expression {
	if e.kind == nameExpr {
		if v := im.variable(e.text, e.scope); v != nil {
			return v.value
		}
	}
	return e
}

// expand replaces a call of a variable by the call that it stands for. The variable may be an alias, which holds an
// effect's name, or a partial, which holds a call with some of its arguments. expand returns nil after an error.
func (im *importer) expand(c *call) *call {
	var v *variable
	if c.namespace == "" {
		v = im.variable(c.name, c.scope)
	}
	if v == nil {
		return c
	}
	full := *c
	switch partial := v.value.single(); {
	case v.value.kind == nameExpr:
		full.name = v.value.text
	case partial != nil && len(partial.args)+len(c.args) > maxArguments:
		im.errorf(c.at, codeLimit, "", "this call has more than %d arguments", maxArguments)
		return nil
	case partial != nil:
		full.name, full.namespace = partial.name, partial.namespace
		full.args = slices.DeleteFunc(slices.Clone(partial.args), func(old argument) bool {
			return old.keyed && slices.ContainsFunc(c.args, func(arg argument) bool { return arg.key == old.key })
		})
		full.args = append(full.args, c.args...)
	default:
		if _, ok := im.lookup(c); ok {
			return c
		}
		if v.value.kind != badExpr {
			im.errorf(c.at, codeUnknown, "", "%q holds %s, and cannot be called", c.name, v.value)
		}
		return nil
	}
	return &full
}

// reportUnused warns of variables that nothing uses and that would fail if anything did.
func (im *importer) reportUnused() {
	for _, all := range im.variables {
		v := all[len(all)-1]
		if v.used {
			continue
		}
		undefined := false
		if c := v.value.single(); c != nil {
			_, known := im.lookup(c)
			weftOnly := isWeftOnlyCall(c.name) || isPath(v.value) || stopsKind(v.value) != effects.Absent
			undefined = !known && !weftOnly && driverFields[c.name] == nil && vectorSizes[c.name] == 0 && !isRead(c)
		} else if v.value.kind == nameExpr && strings.Contains(v.value.text, ".") {
			undefined = !im.enumValue(v.value.text).IsSet()
		}
		if undefined {
			im.warnf(v.value.at, codeVariable, "remove it",
				"the unused variable %q holds %s, which does not exist", v.name, v.value)
		}
	}
}
