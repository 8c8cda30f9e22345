package dsl

import (
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"

	"github.com/weft/weft/internal/diag"
)

// bind matches the arguments of c to names. Positional arguments take the names in order. If a name is given twice,
// a keyword wins over a position, the name itself wins over an alias, and otherwise the later argument wins.
//
// bind calls unknown for each keyword that is not among names. unknown returns the name that the keyword is an alias
// of, or "" to drop the argument.
func (im *importer) bind(c *call, names []string, unknown func(argument) string) map[string]argument {
	if len(c.args) == 0 {
		return nil
	}
	bound := make(map[string]argument, len(c.args))
	positional := 0
	for _, arg := range c.args {
		name := arg.key
		if !arg.keyed {
			positional++
			if positional > len(names) {
				takes := diag.Count(len(names), "argument")
				im.warnf(arg.at, codeIgnored, "remove it", "%s takes %s, so this one is ignored", c.name, takes)
				continue
			}
			name = names[positional-1]
		} else if !slices.Contains(names, name) {
			name = unknown(arg)
			if name == "" {
				continue
			}
		}
		if loser, twice := bound[name]; twice {
			if loser.key == name && arg.key != name || loser.keyed && !arg.keyed {
				loser, arg = arg, loser
			}
			im.warnf(loser.at, codeIgnored, "remove it", "%s is given twice, so this value is ignored", name)
		}
		bound[name] = arg
	}
	return bound
}

// bindLenient is like bind, but ignores an unknown keyword with a warning. It serves the calls that are part of the
// language, and are not effects.
func (im *importer) bindLenient(c *call, names ...string) map[string]argument {
	return im.bind(c, names, func(arg argument) string {
		im.warnUnknownKeyword(c, arg, names)
		return ""
	})
}

func (im *importer) warnUnknownKeyword(c *call, arg argument, names []string) {
	im.warnf(arg.at, codeIgnored, suggest(arg.key, names), "%s has no argument %q, so it is ignored", c.name, arg.key)
}

// skipKeyword is the argument that bypasses a step.
const skipKeyword = "_skip"

// setArguments gives n the values, the drivers and the inputs that the arguments of c describe.
func (im *importer) setArguments(n *pendingNode, c *call) {
	var args map[string]argument
	var implicit []*effects.Param
	if len(c.args) > 0 {
		names := n.def.ParamNames()
		args = im.bind(c, names, func(arg argument) string {
			if arg.key == skipKeyword {
				return skipKeyword
			}
			if p, ok := n.def.Param(arg.key); ok { // It belongs to the mask or to a layer.
				implicit = append(implicit, p)
				return arg.key
			}
			if name := n.def.Aliases[arg.key]; slices.Contains(names, name) {
				im.warnf(arg.at, codeOldKeyword, "use "+name, "%q is an old name", arg.key)
				return name
			}
			if !im.gaveUp() {
				im.errorf(arg.at, codeUnknown, suggest(arg.key, names), "%s has no parameter %q", c.name, arg.key)
			}
			return ""
		})
	}
	set := func(p *effects.Param) {
		arg, given := args[p.Name]
		if p.IsPort() {
			im.setPort(n, p, arg.value)
		} else if given {
			n.set(p.Name, im.assignment(p, arg.value))
		}
	}
	for i := range n.def.Params {
		set(&n.def.Params[i])
	}
	for _, p := range implicit {
		set(p)
	}
	if arg, ok := args[skipKeyword]; ok {
		n.Bypass = im.skips(arg)
		if n.Bypass && n.def.IsStarter() {
			im.warnf(arg.at, codeIgnored, "",
				"%s has no input to pass on, so skipping it leaves a blank picture", c.name)
		}
	}
}

// skips reports whether a _skip argument is true.
func (im *importer) skips(arg argument) bool {
	if kind := arg.value.kind; kind != boolExpr && kind != badExpr {
		im.warnf(arg.value.at, codeIgnored, "write true or false",
			"%s takes only a literal, so this step is not skipped", skipKeyword)
		return false
	}
	return arg.value.num != 0
}

func (n *pendingNode) set(name string, s assignment) {
	if s.value.IsSet() {
		nilmap.Put(&n.Values, name, s.value)
	}
	if s.driver != nil {
		nilmap.Put(&n.Drivers, graph.ParseTarget(name), s.driver)
	}
}

// stringArgument returns an argument that must be a string, or "" if it is absent.
func (im *importer) stringArgument(arg argument) string {
	if arg.value == nil {
		return ""
	}
	e := im.resolve(arg.value)
	if e.kind != stringExpr && e.kind != badExpr {
		im.errorf(arg.value.at, codeSyntax, "put it in quotes", "expected a string, found %s", e)
	}
	return e.text
}

// numberArgument returns an argument that must be a finite number, or 0 if it is absent.
func (im *importer) numberArgument(arg argument) float64 {
	if arg.value == nil {
		return 0
	}
	e := im.resolve(arg.value)
	if e.kind == numberExpr && isFinite(e.num) {
		return e.num
	}
	if e.kind != badExpr {
		im.errorf(arg.value.at, codeAnnotation, "", "expected a finite number, found %s", e)
	}
	return 0
}

// intArgument returns an argument that must be a whole number, or 0 if it is absent.
func (im *importer) intArgument(arg argument) int {
	n := im.numberArgument(arg)
	if n != math.Trunc(n) {
		im.errorf(arg.value.at, codeAnnotation, "round it", "expected a whole number, found %v", n)
	}
	return int(min(max(n, math.MinInt32), math.MaxInt32))
}
