package dsl

import (
	"slices"

	"github.com/weft/weft/effects"
)

// reference says where an input comes from. The linker turns it into a wire. The zero reference is a blank picture.
type reference struct {
	node *pendingNode
	// continues is set for a main input that stays on the chain of node.
	continues bool
	// lastFrameOf names a surface that has not been written yet in this frame, so that the input gets what it held at
	// the end of the last frame. It is set only if node is nil.
	lastFrameOf string
	// optional is set if the author named no surface. A blank picture then leaves the port unwired.
	optional bool
	// at is the position of the read, for the note that nothing writes the surface. If it is zero, there is no note.
	at position
}

const (
	none         = "none"
	surfaceCount = 8 // how many surfaces of each kind every host has
)

// surface returns what a surface holds at this point of the frame.
func (im *importer) surface(name string) reference {
	if ref, ok := im.surfaces[name]; ok {
		ref.continues = false
		return ref
	}
	return reference{lastFrameOf: name}
}

// readSurface returns what a surface that the author named holds. It also checks the name, and records its position.
func (im *importer) readSurface(e *expression) reference {
	if e.kind != surfaceExpr && e.kind != nameExpr || e.text == none {
		return reference{}
	}
	im.checkIndex(e)
	ref := im.surface(e.text)
	if ref.lastFrameOf == e.text {
		ref.at = e.at
	}
	return ref
}

// isStandard reports whether every host has that surface.
func isStandard(name string) bool {
	_, index, ok := splitSurface(name)
	return ok && len(index) == 1 && index[0]-'0' < surfaceCount
}

func (im *importer) checkIndex(e *expression) {
	if kind, _, ok := splitSurface(e.text); ok && !isStandard(e.text) {
		hint := "other hosts may have only " + kind + "0 to " + kind + "7"
		im.warnf(e.at, codeSurface, hint, "%s is not a standard surface", e.text)
	}
}

// isSurface reports whether e is a surface of one of the kinds.
func isSurface(e *expression, kinds ...string) bool {
	kind, _, _ := splitSurface(e.text)
	return e.kind == surfaceExpr && slices.Contains(kinds, kind)
}

func isNone(e *expression) bool { return e.kind == nameExpr && e.text == none }

// surfaceArguments returns the arguments of a read or a write3d, in the order of names. An absent one is nil.
func (im *importer) surfaceArguments(c *call, names ...string) []*expression {
	args := im.bind(c, names, func(arg argument) string {
		switch {
		case arg.key == "surface" && c.name == "read":
			return names[0]
		case arg.key != skipKeyword:
			im.warnUnknownKeyword(c, arg, names)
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
func (im *importer) read(ch *chainState, c *call) {
	if c.name == "read3d" {
		volume, geometry := im.volumeArguments(c)
		if volume != nil {
			ch.picture = im.readSurface(volume)
			ch.geometry = new(im.readSurface(geometry))
		}
		ch.signals.made.Add(effects.Volume)
		return
	}
	ch.signals.made.Add(effects.Picture)
	ch.signals.made.Add(effects.Scene3D)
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

func (im *importer) write(ch *chainState, c *call) {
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
		im.store(e, ch.picture)
		if !c.marked {
			im.lastWrite = e
		}
	case !isNone(e) && e.kind != badExpr:
		im.errorf(e.at, codeSyntax, "use o0 to o7, or write3d for a volume", "write cannot take %s", e)
	}
}

// store records that a surface holds ref from now on. Writing a surface's last frame back to it changes nothing.
func (im *importer) store(surface *expression, ref reference) {
	im.checkIndex(surface)
	if !isNone(surface) && ref.lastFrameOf != surface.text {
		im.surfaces[surface.text] = ref
	}
}
