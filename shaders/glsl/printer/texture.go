package printer

import (
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// LookupKind says what a Lookup asks of a texture.
type LookupKind uint8

// The kinds of lookup.
const (
	Size   LookupKind = iota // its width and height, as a vec2
	Levels                   // the number of its mip levels, as a float
	Load                     // the texel at an ivec2, which is zero outside the texture
	Sample                   // the colour at a vec2 from 0 to 1
)

// Lookup is one use of a 2D texture, for a host that reaches textures in a way of its own.
type Lookup struct {
	Kind             LookupKind
	Texture, Sampler *ir.Var // the global variables; only a Sample has a Sampler
	Place            string  // the expression for the texel or the coordinates
	Level            string  // the expression for the mip level, as a float; "" if the shader names none
}

func isSizeQuery(e *ir.Expr) bool { return e.Op == ir.Builtin && e.Name == "textureDimensions" }

// size returns the result of textureDimensions, in floats or in signed integers.
func (p *printer) size(e *ir.Expr) string {
	level := "0"
	if len(e.Args) > 1 {
		level = p.expr(e.Args[1])
	}
	if p.lookup == nil {
		return call("textureSize", p.expr(e.Args[0]), call("int", level))
	}
	return p.lookup(Lookup{Kind: Size, Texture: e.Args[0].Var, Level: call("float", level)})
}

func (p *printer) textureFunction(e *ir.Expr, args []string) string {
	switch e.Name {
	case "textureDimensions":
		return call(p.typeName(e.Type), p.size(e))
	case "textureNumLevels":
		if p.lookup != nil {
			return call("uint", p.lookup(Lookup{Kind: Levels, Texture: e.Args[0].Var}))
		}
	case "textureLoad":
		texel := call(p.typeName(e.Args[1].Type.WithLeaf(ir.I32)), args[1])
		if p.lookup != nil {
			return p.lookup(Lookup{Kind: Load, Texture: e.Args[0].Var, Place: texel, Level: call("float", args[2])})
		}
		return call("texelFetch", args[0], texel, args[2])
	case "textureSample", "textureSampleBias", "textureSampleLevel", "textureSampleGrad":
		return p.sample(e, args)
	}
	p.unsupported(e.Name, e.Pos)
	return ""
}

func (p *printer) sample(e *ir.Expr, args []string) string {
	mode := strings.TrimPrefix(e.Name, "textureSample")
	rest := args[3:]
	offset := ""
	if e.Args[len(args)-1].Type.Leaf() == ir.I32 {
		offset = rest[len(rest)-1]
		rest = rest[:len(rest)-1]
	}
	if p.lookup != nil {
		l := Lookup{Kind: Sample, Texture: e.Args[0].Var, Sampler: e.Args[1].Var, Place: args[2]}
		if offset != "" {
			size := p.lookup(Lookup{Kind: Size, Texture: l.Texture})
			l.Place += " + " + call("vec2", offset) + " / " + size
		}
		if mode == "Level" {
			l.Level = rest[0]
		}
		return p.lookup(l)
	}
	name := "texture" + map[string]string{"Level": "Lod", "Grad": "Grad"}[mode]
	switch {
	case offset == "":
	case mode == "Bias":
		name += "Offset"
		rest = []string{offset, rest[0]}
	default:
		name += "Offset"
		rest = args[3:]
	}
	return call(name, append([]string{args[0], args[2]}, rest...)...)
}
