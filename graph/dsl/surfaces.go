package dsl

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/nilmap"
)

// feed is where an input comes from. The zero feed is a blank picture.
type feed struct {
	node      *draft
	continues bool   // on a main input: stays in the chain of node
	late      string // with no node: the surface whose last frame it is
	optional  bool   // the author named no surface, so that blank means unwired
	at        place  // of the read, if it is worth a note that nothing writes the surface
}

const (
	none         = "none"
	surfaceCount = 8 // of each kind that every host has
)

// surface returns what a surface holds at this point of the frame.
func (im *importer) surface(name string) feed {
	if f, ok := im.surfaces[name]; ok {
		f.continues = false
		return f
	}
	return feed{late: name}
}

// readSurface is surface for a name that the author wrote.
func (im *importer) readSurface(e *expression) feed {
	if e.kind != surfaceExpr && e.kind != nameExpr || e.text == none {
		return feed{}
	}
	im.checkIndex(e)
	f := im.surface(e.text)
	if f.late == e.text {
		f.at = e.at
	}
	return f
}

// isStandard reports whether every host has that surface.
func isStandard(name string) bool {
	_, index, ok := splitSurface(name)
	return ok && len(index) == 1 && index[0]-'0' < surfaceCount
}

func (im *importer) checkIndex(e *expression) {
	if kind, _, ok := splitSurface(e.text); ok && !isStandard(e.text) {
		im.warnf(e.at, codeSurface, "other hosts may have only "+kind+"0 to "+kind+"7", "%s is not a standard surface", e.text)
	}
}

// isSurface reports whether e is a surface of one of the kinds.
func isSurface(e *expression, kinds ...string) bool {
	kind, _, _ := splitSurface(e.text)
	return e.kind == surfaceExpr && slices.Contains(kinds, kind)
}

func isNone(e *expression) bool { return e.kind == nameExpr && e.text == none }

// surfaceArguments returns the arguments of a read, in the order of names; nil for one that is absent.
func (im *importer) surfaceArguments(c *call, names ...string) []*expression {
	args := im.bind(c, names, func(arg argument) string {
		switch {
		case arg.key == "surface" && c.name == "read":
			return names[0]
		case arg.key != skipKeyword:
			im.warnf(arg.at, codeIgnored, suggest(arg.key, names), "%s has no argument %q, so it is ignored", c.name, arg.key)
		case im.skips(arg):
			im.warnf(arg.at, codeIgnored, "remove it", "%s has no effect on %s", skipKeyword, c.name)
		}
		return ""
	})
	values := make([]*expression, len(names))
	for i, name := range names {
		if arg, ok := args[name]; ok {
			values[i] = im.resolve(arg.value)
		}
	}
	return values
}

// read begins ch with a read or read3d.
func (im *importer) read(ch *chainDraft, c *call) {
	if c.name == "read3d" {
		volume, geometry := im.volumeArguments(c)
		if volume != nil {
			ch.picture, ch.geometry = im.readSurface(volume), new(im.readSurface(geometry))
		}
		ch.stages.made.Add(effects.Volume)
		return
	}
	ch.stages.made.Add(effects.Picture)
	switch e := im.surfaceArguments(c, "tex")[0]; {
	case e == nil:
		im.errorf(c.at, codeUnknown, "as in read(o0)", "read needs a surface")
	case isSurface(e, "o"):
		ch.picture = im.readSurface(e)
	case e.kind == surfaceExpr && !isSurface(e, "vol", "geo") || isNone(e) || isStateName(e):
		im.warnf(e.at, codeSurface, "use o0 to o7", "a chain that begins by reading %s gets a blank picture", e.text)
	case e.kind != badExpr:
		im.errorf(e.at, codeUnknown, "use o0 to o7, or read3d for a volume", "read cannot take %s", e)
	}
}

// volumeArguments returns the two surfaces of a read3d or write3d, or nil after an error.
func (im *importer) volumeArguments(c *call) (volume, geometry *expression) {
	args := im.surfaceArguments(c, "tex3d", "geo")
	hint := "as in " + c.name + "(vol0, geo0)"
	for i, kind := range []string{"vol", "geo"} {
		switch e := args[i]; {
		case e == nil || e.kind != surfaceExpr && e.kind != nameExpr:
			im.errorf(c.at, codeUnknown, hint, "%s needs a volume and a geometry surface", c.name)
			return nil, nil
		case !isSurface(e, kind) && !isNone(e):
			im.warnf(e.at, codeSurface, hint, "%s is not a %s surface", e.text, kind)
		}
	}
	return args[0], args[1]
}

func (im *importer) write(ch *chainDraft, c *call) {
	if c.name == "write3d" {
		if volume, geometry := im.volumeArguments(c); volume != nil {
			im.store(volume, ch.picture)
			if ch.geometry != nil {
				im.store(geometry, *ch.geometry)
			} else {
				im.store(geometry, ch.picture)
			}
		}
		return
	}
	if len(c.args) != 1 || c.args[0].keyed {
		im.errorf(c.at, codeSyntax, "as in write(o0)", "write takes one surface")
		return
	}
	switch e := im.resolve(c.args[0].value); {
	case isSurface(e, "o", "xyz", "vel", "rgba", "mesh"):
		if im.store(e, ch.picture); !c.marked {
			im.lastWrite = e
		}
	case !isNone(e) && e.kind != badExpr:
		im.errorf(e.at, codeSyntax, "use o0 to o7, or write3d for a volume", "write cannot take %s", e)
	}
}

func (im *importer) store(surface *expression, f feed) {
	if im.checkIndex(surface); !isNone(surface) && f.late != surface.text {
		im.surfaces[surface.text] = f
	}
}

// portKinds gives the surfaces that a port of each type takes, the usual one first.
var portKinds = map[effects.Type][]string{
	effects.TypeSurface:  {"o", "s", "xyz", "vel", "rgba", "mesh"},
	effects.TypeVolume:   {"vol"},
	effects.TypeGeometry: {"geo"},
}

// setPort gives a port its argument, or its default if written is nil or unusable.
func (im *importer) setPort(n *draft, p *effects.Param, written *expression) {
	if written != nil {
		if f, ok := im.portFeed(p, written); ok {
			nilmap.Put(&n.inputs, p.Name, f)
			return
		}
	}
	if _, _, ok := splitSurface(p.Default.Text); ok {
		f := im.surface(p.Default.Text)
		f.optional = true
		nilmap.Put(&n.inputs, p.Name, f)
	}
}

func (im *importer) portFeed(p *effects.Param, written *expression) (feed, bool) {
	kinds := portKinds[p.Type]
	e := im.resolve(written)
	if c := e.single(); c != nil && isRead(c) {
		key := map[string]string{"read": "tex", "read3d": "tex3d"}[c.name]
		if inner := im.surfaceArguments(c, key)[0]; inner != nil {
			if e = inner; c.name == "read3d" && isSurface(e, kinds...) && !isStandard(e.text) {
				im.errorf(e.at, codeUnknown, "", "read3d takes only %s0 to %s7", kinds[0], kinds[0])
			}
		}
	}
	hint := "give it a surface such as " + kinds[0] + "1, or none"
	switch {
	case isNone(e):
		return feed{optional: true}, true
	case isSurface(e, kinds...):
		return im.readSurface(e), true
	case e.kind == chainExpr && p.Type == effects.TypeSurface && !im.isValueCall(e.calls[0]):
		return im.inline(e), true
	case e.kind == badExpr:
	case e.kind == stringExpr:
		im.errorf(written.at, codeUnknown, hint, "%s cannot take a string", p.Name)
	case e.kind == nameExpr && p.Type != effects.TypeSurface:
		im.errorf(written.at, codeUnknown, hint, "%s is not a %s", e, p.Type)
	default:
		if _, isEffect := find(im.cat, im.namespaces, e.text); isEffect && e.kind == nameExpr {
			hint = "to use the effect, call it with ()"
		}
		im.warnf(written.at, codeValue, hint, "%s takes a %s, not %s, so it keeps its default", p.Name, p.Type, e)
	}
	return feed{}, false
}

// isValueCall reports whether c gives a driver or a vector, and not a picture.
func (im *importer) isValueCall(c *call) bool {
	_, isEffect := im.lookup(c)
	return !isEffect && (driverFields[c.name] != nil || vectorSizes[c.name] > 0)
}
