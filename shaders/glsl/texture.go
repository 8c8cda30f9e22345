package glsl

import (
	"regexp"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// sampler is what a GLSL sampler has in the IR beside its texture.
type sampler struct {
	state *ir.Var
	// premultiplied says whether colours must be divided by their alpha. It is a constant or a parameter, and is nil
	// if that is so for no sampler of the program.
	premultiplied *ir.Expr
}

// arguments returns what a call passes after the texture.
func (s sampler) arguments(at ir.Pos) []*ir.Expr {
	if s.premultiplied == nil {
		return []*ir.Expr{ir.RefTo(s.state, at)}
	}
	return []*ir.Expr{ir.RefTo(s.state, at), s.premultiplied.Clone()}
}

// lookupName takes apart the names of the functions that read a texture, in every version and extension.
var lookupName = regexp.MustCompile(
	`^(?:texture(?:1D|2DRect|2D|3D|Cube)?(Proj)?(Lod|Grad|Gather)?|texel(Fetch))(Offset)?(?:EXT|ARB)?$`)

// lookup reads the arguments of a function that reads a texture.
type lookup struct {
	*parser
	texture *ir.Expr
	rest    []*ir.Expr // the arguments that have not been taken
	failed  bool       // an argument was missing, or had the wrong type
}

// textureFunction returns a call to a built-in function whose first argument is a sampler. See builtin.
func (p *parser) textureFunction(name token, args []*ir.Expr) (e *ir.Expr, known bool) {
	l := lookup{parser: p, texture: args[0], rest: args[1:]}
	switch parts := lookupName.FindStringSubmatch(name.Text); {
	case name.Text == "textureSize":
		e = l.size()
	case name.Text == "textureQueryLevels":
		e = cast(builtinExpr("textureNumLevels", uintType, l.texture), intType)
	case parts == nil:
		return nil, false
	case parts[3] != "":
		e = l.straightened(l.fetch(parts[4] != ""))
	case parts[2] == "Gather":
		e = l.gather(parts[4] != "")
	default:
		e = l.straightened(l.sample(parts[1] != "", parts[2], parts[4] != ""))
	}
	if l.failed || len(l.rest) > 0 {
		return nil, true
	}
	return e, true
}

// argument takes the next argument, which must convert to t.
func (l *lookup) argument(t *ir.Type) *ir.Expr {
	if len(l.rest) == 0 || !converts(l.rest[0].Type, t) {
		l.failed = true
		return ir.Zero(t, l.texture.Pos)
	}
	arg := l.rest[0]
	l.rest = l.rest[1:]
	return cast(arg, t)
}

// coordinateType returns the type in which GLSL gives a place in the texture.
func (l *lookup) coordinateType(kind ir.Kind) *ir.Type {
	switch l.texture.Type {
	case sampler1D:
		return ir.ScalarOf(kind)
	case samplerCube:
		return ir.VectorOf(kind, 3)
	}
	return ir.VectorOf(kind, l.texture.Type.Count)
}

// widened gives the coordinate of a 1D texture a second component, because the texture behind it has two dimensions.
func widened(coordinate *ir.Expr) *ir.Expr {
	if !coordinate.Type.IsScalar() {
		return coordinate
	}
	return constructExpr(ir.VectorOf(coordinate.Type.Kind, 2), coordinate, ir.Zero(coordinate.Type, coordinate.Pos))
}

func (l *lookup) dimensions(kind ir.Kind, level ...*ir.Expr) *ir.Expr {
	count := l.texture.Type.Count
	args := append([]*ir.Expr{l.texture.Clone()}, level...)
	return cast(builtinExpr("textureDimensions", ir.VectorOf(ir.U32, count), args...), ir.VectorOf(kind, count))
}

func (l *lookup) size() *ir.Expr {
	var levels []*ir.Expr
	if len(l.rest) > 0 {
		// The optimiser knows the size of a texture only if the query names no level.
		if level := l.argument(intType); level.Op != ir.Const || !ir.IsZero(level.Values) {
			levels = append(levels, level)
		}
	}
	size := l.dimensions(ir.I32, levels...)
	if l.texture.Type == sampler1D {
		return swizzle(size, "x")
	}
	return size
}

func (l *lookup) fetch(hasOffset bool) *ir.Expr {
	l.failed = l.texture.Type == samplerCube
	texel := l.argument(l.coordinateType(ir.I32))
	level := integer(0, texel.Pos)
	if l.texture.Type != sampler2DRect {
		level = l.argument(intType)
	}
	if hasOffset {
		texel = binaryExpr(texel, "+", l.argument(texel.Type))
	}
	return builtinExpr("textureLoad", vec4Type, l.texture, widened(texel), level)
}

// coordinate takes the place to read, and returns it as the IR's functions need it.
func (l *lookup) coordinate(projects bool) *ir.Expr {
	t := l.coordinateType(ir.F32)
	var place *ir.Expr
	if projects && len(l.rest) > 0 && l.rest[0].Type.Width() > t.Width() {
		width := l.rest[0].Type.Width()
		given := l.repeatable(l.argument(ir.VectorOf(ir.F32, width)))
		place = binaryExpr(swizzle(given.Clone(), components[:t.Width()]), "/", part(given, width-1))
	} else {
		place = l.argument(t)
	}
	switch l.texture.Type {
	case samplerCube:
		return l.callSupport("panorama", place)
	case sampler2DRect:
		return binaryExpr(place, "/", l.dimensions(ir.F32))
	}
	return widened(place)
}

// moved takes an offset in texels, and adds it to a coordinate.
func (l *lookup) moved(coordinate *ir.Expr) *ir.Expr {
	if l.texture.Type == samplerCube {
		l.failed = true
		return coordinate
	}
	offset := cast(widened(l.argument(l.coordinateType(ir.I32))), coordinate.Type)
	return binaryExpr(coordinate, "+", binaryExpr(offset, "/", l.dimensions(ir.F32)))
}

// sample reads through the sampler. level is "Lod", "Grad", or "" if the level of detail is implicit.
func (l *lookup) sample(projects bool, level string, hasOffset bool) *ir.Expr {
	coordinate := l.coordinate(projects)
	name := "textureSample"
	var extra []*ir.Expr
	switch level {
	case "Lod":
		name = "textureSampleLevel"
		extra = append(extra, l.argument(floatType))
	case "Grad":
		name = "textureSampleGrad"
		t := l.coordinateType(ir.F32)
		extra = append(extra, widened(l.argument(t)), widened(l.argument(t)))
	}
	if hasOffset {
		coordinate = l.moved(coordinate)
	}
	if level == "" && len(l.rest) > 0 {
		name = "textureSampleBias"
		extra = append(extra, l.argument(floatType))
	}
	// The vertex stage has no derivatives, and those of a panorama's coordinates jump at its seam.
	if level == "" && l.stage == ir.Vertex || level != "Lod" && l.texture.Type == samplerCube {
		name = "textureSampleLevel"
		extra = []*ir.Expr{float(0, coordinate.Pos)}
	}
	return builtinExpr(name, vec4Type, slices.Concat([]*ir.Expr{l.texture, l.state(), coordinate}, extra)...)
}

func (l *lookup) state() *ir.Expr { return ir.RefTo(l.samplers[l.texture.Var].state, l.texture.Pos) }

func (l *lookup) gather(hasOffset bool) *ir.Expr {
	coordinate := l.coordinate(false)
	if hasOffset {
		coordinate = l.moved(coordinate)
	}
	component := integer(0, coordinate.Pos)
	if len(l.rest) > 0 {
		component = l.argument(intType)
	}
	if l.texture.Type == sampler3D || component.Op != ir.Const || uint64(component.Values[0].I) > 3 {
		l.failed = true
	}
	return builtinExpr("textureGather", vec4Type, component, l.texture, l.state(), coordinate)
}

// straightened divides a colour by its alpha if the texture is one of those that need it.
func (l *lookup) straightened(colour *ir.Expr) *ir.Expr {
	needed := l.samplers[l.texture.Var].premultiplied
	if needed == nil || needed.Op == ir.Const && ir.IsZero(needed.Values) {
		return colour
	}
	return l.callSupport("straighten", colour, needed.Clone())
}

// callSupport returns a call to one of Weft's own functions in builtins.glsl.
func (p *parser) callSupport(name string, args ...*ir.Expr) *ir.Expr {
	return ir.NewCall(p.builtIn.functions[ir.Generated+name][0].Func, args[0].Pos, args...)
}
