package optimise

import (
	"math"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// pixelName is the name of the private variable in which a specialised program keeps its pixel's column and row.
const pixelName = ir.Generated + "pixel"

// isTexelRead reports whether e loads or samples one place of a 2D texture, with no offset.
func isTexelRead(e *ir.Expr) bool {
	if e.Op != ir.Builtin || len(e.Args) < 3 || e.Args[0].Type.Kind != ir.Texture || e.Args[0].Type.Count != 2 {
		return false
	}
	switch e.Name {
	case "textureLoad", "textureSample":
		return len(e.Args) == 3
	case "textureSampleLevel", "textureSampleBias":
		return len(e.Args) == 4
	}
	return e.Name == "textureSampleGrad" && len(e.Args) == 5
}

func isSizeQuery(e *ir.Expr) bool { return e.Op == ir.Builtin && e.Name == "textureDimensions" }

// asksOfFirstLevel reports whether a size query is known to be about level 0.
func (c *copier) asksOfFirstLevel(e *ir.Expr, operands []value) bool {
	return len(operands) == 1 || operands[1].known() && operands[1].scalars[0].I == 0 && c.pure(e)
}

// wholeTexelRead returns a load in place of a read of the pixel's own texel, or of its mirror image on one axis or
// both. Every sampler gives just that texel. It returns nil if e is not such a read.
func (c *copier) wholeTexelRead(e *ir.Expr, operands []value) *ir.Expr {
	t := c.target
	if t.pixel == nil || !isTexelRead(e) || c.singleLevel[operands[0].handle] != t.size || !c.pure(e) {
		return nil
	}
	samples := e.Name != "textureLoad"
	coordinates := operands[1]
	if samples {
		coordinates = operands[2]
	} else if c.readsPastEdge {
		return nil // A load gives zero there, and not the last texel.
	}
	var mirrored [2]bool
	for i, want := range []axis{column, row} {
		size := float64(t.size[i])
		texel := coordinates.affine(i)
		if samples {
			texel = texel.combine("*", size, true, true)
		}
		mirrored[i] = samples && texel.slope < 0
		if mirrored[i] {
			texel = texel.combine("-", size, false, true)
		}
		// A linear sampler gives the texel itself only at its very centre.
		offCentre := math.Abs(texel.offset-0.5)+math.Abs(texel.slope-1)*size > 0.002
		if t.floor(texel) != (affine{axis: want, slope: 1}) || samples && offCentre {
			return nil
		}
	}
	texel := t.ownTexel(e.Pos)
	if mirrored == [2]bool{} {
		return load(e.Args[0], texel)
	}
	var origin [2]int
	for i := range mirrored {
		if mirrored[i] {
			origin[i] = t.size[i] - 1
		}
	}
	texel = ir.NewBinary(texel, "-", sizeConstant(ir.I32, origin[0], origin[1]))
	return load(e.Args[0], ir.NewBuiltin("abs", texel))
}

// ownTexel returns the coordinates of the pixel's own texel. A derivative looks at pixels just past the edge, for which
// a sampler gives the last texel.
func (t target) ownTexel(at ir.Pos) *ir.Expr {
	return ir.NewBuiltin("min", ir.RefTo(t.pixel, at), sizeConstant(ir.I32, t.size[0]-1, t.size[1]-1))
}

// isOwnTexelRead reports whether e has the form that wholeTexelRead gives for the pixel's own texel.
func isOwnTexelRead(e *ir.Expr) bool {
	if !isTexelRead(e) {
		return false
	}
	texel := e.Args[1]
	return texel.Op == ir.Builtin && texel.Name == "min" && isPixel(texel.Args[0])
}

func isPixel(e *ir.Expr) bool { return e.Op == ir.Ref && e.Var.Name == pixelName }

// load returns a read of one texel of a texture's first level.
func load(texture, texel *ir.Expr) *ir.Expr {
	e := ir.NewBuiltin("textureLoad", texture, texel, ir.Zero(ir.ScalarOf(ir.I32), texture.Pos))
	e.Type = vec4f
	return e
}

// sizeConstant returns a width and a height as a vector of that kind of scalar.
func sizeConstant(kind ir.Kind, width, height int) *ir.Expr {
	x, _ := ir.Convert(ir.Number{I: int64(width)}, ir.I32, kind)
	y, _ := ir.Convert(ir.Number{I: int64(height)}, ir.I32, kind)
	return &ir.Expr{Op: ir.Const, Type: ir.VectorOf(kind, 2), Values: []ir.Number{x, y}}
}

// useExplicitLevel makes a sample with an implicit level legal outside the fragment stage. The texture has one level.
func useExplicitLevel(e *ir.Expr) {
	if e.Name == "textureSampleBias" {
		e.Args = slices.Delete(e.Args, 3, 4)
	}
	e.Name = "textureSampleLevel"
	e.Args = slices.Insert(e.Args, 3, ir.Zero(ir.ScalarOf(ir.F32), e.Pos))
}
