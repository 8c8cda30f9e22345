package dsl

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/nilmap"
)

// portKinds gives the surfaces that a port of each type takes, the usual one first.
var portKinds = map[effects.Type][]string{
	effects.TypeSurface:  {"o", "s", "xyz", "vel", "rgba", "mesh"},
	effects.TypeScene3D:  {"o", "s"},
	effects.TypeVolume:   {"vol"},
	effects.TypeGeometry: {"geo"},
}

// setPort gives a port its argument, or its default if written is nil or unusable.
func (im *importer) setPort(n *pendingNode, p *effects.Param, written *expression) {
	if written != nil {
		if ref, ok := im.portReference(p, written); ok {
			nilmap.Put(&n.inputs, p.Name, ref)
			return
		}
	}
	if _, _, ok := splitSurface(p.Default.Text); ok {
		ref := im.surface(p.Default.Text)
		ref.optional = true
		nilmap.Put(&n.inputs, p.Name, ref)
	}
}

// portReference converts the argument of a port. It reports false if the argument is unusable.
func (im *importer) portReference(p *effects.Param, written *expression) (reference, bool) {
	kinds := portKinds[p.Type]
	e := im.resolve(written)
	if c := e.single(); c != nil && isRead(c) {
		key := map[string]string{"read": "tex", "read3d": "tex3d"}[c.name]
		if inner := im.surfaceArguments(c, key)[0]; inner != nil {
			e = inner
			if c.name == "read3d" && isSurface(e, kinds...) && !isStandard(e.text) {
				im.errorf(e.at, codeUnknown, "", "read3d takes only %s0 to %s7", kinds[0], kinds[0])
			}
		}
	}
	takesChain := p.Type == effects.TypeSurface || p.Type == effects.TypeScene3D
	hint := "give it a surface such as " + kinds[0] + "1, or none"
	switch {
	case isNone(e):
		return reference{optional: true}, true
	case isSurface(e, kinds...):
		return im.readSurface(e), true
	case e.kind == chainExpr && takesChain && !im.isValueCall(e.calls[0]):
		return im.inline(e), true
	case e.kind == badExpr:
	case e.kind == stringExpr:
		im.errorf(written.at, codeUnknown, hint, "%s cannot take a string", p.Name)
	case e.kind == nameExpr && !takesChain:
		im.errorf(written.at, codeUnknown, hint, "%s is not a %s", e, p.Type)
	default:
		if _, isEffect := findEffect(im.cat, im.namespaces, e.text); isEffect && e.kind == nameExpr {
			hint = "to use the effect, call it with ()"
		}
		im.warnf(written.at, codeValue, hint, "%s takes a %s, not %s, so it keeps its default", p.Name, p.Type, e)
	}
	return reference{}, false
}

// isValueCall reports whether c gives a driver or a vector, and not a picture.
func (im *importer) isValueCall(c *call) bool {
	_, isEffect := im.lookup(c)
	return !isEffect && (driverFields[c.name] != nil || vectorSizes[c.name] > 0)
}
