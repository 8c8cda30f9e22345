package dsl

import (
	"github.com/weft/weft/effects"
)

// pathCall is the function that makes a path.
const pathCall = "path"

func isPath(e *expression) bool { return e.single() != nil && e.single().name == pathCall }

// path reads a path: a string of path data, alone or in a call of path.
func (im *importer) path(e *expression) effects.Value {
	const hint = `write it as in path("M -20 -20 L 20 -20 L 0 20 Z")`
	if isPath(e) && len(e.single().args) == 1 && !e.single().args[0].keyed {
		e = im.resolve(e.single().args[0].value)
	}
	if e.kind != stringExpr {
		im.errorf(e.at, codeValue, hint, "this parameter cannot take %s", e)
		return effects.Value{}
	}
	v, err := effects.ParsePath(e.text)
	if err != nil {
		im.errorf(e.at, codeValue, hint, "%v", err)
	}
	return v
}

// formatCompound returns a curve, a gradient or a path as the call that makes it.
func formatCompound(v effects.Value) string {
	if v.Kind == effects.PathKind {
		return pathCall + `("` + v.Path().String() + `")`
	}
	return formatStops(v)
}
