package optimise

import (
	"math"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// affine says that a scalar is slope times the pixel's column or row, plus offset. The zero affine says nothing.
// Following such scalars through a shader shows which reads of a texture are of the pixel's own texel.
type affine struct {
	slope, offset float64
	axis          axis
	inexact       bool // the GPU may round it to either side
}

type axis uint8

const (
	noAxis axis = iota
	column
	row
)

// target is the render target of a full-screen draw.
type target struct {
	size  [2]int
	pixel *ir.Var // the private variable for the pixel's column and row
}

// input returns what is known of a fragment stage's parameter.
func (t target) input(param *ir.Var) value {
	width, height := float64(t.size[0]), float64(t.size[1])
	var v value
	eachIO(param.IO, param.Type, func(io ir.IO, typ *ir.Type) {
		scalars := make([]affine, typ.Scalars)
		switch {
		case io.Located: // the triangle's uv
			scalars[0] = affine{axis: column, slope: 1 / width, offset: 0.5 / width, inexact: true}
			scalars[1] = affine{axis: row, slope: -1 / height, offset: 1 - 0.5/height, inexact: true}
		case io.Builtin == "position":
			scalars[0] = affine{axis: column, slope: 1, offset: 0.5}
			scalars[1] = affine{axis: row, slope: 1, offset: 0.5}
		}
		v.affines = append(v.affines, scalars...)
	})
	return v
}

// bounds returns the least and greatest values of a over the target.
func (t target) bounds(a affine) (low, high float64) {
	end := a.offset + a.slope*float64(t.size[a.axis-1]-1)
	return min(a.offset, end), max(a.offset, end)
}

// floor returns a rounded down. That is known only if a steps by one a pixel, and rounding errors cannot change it.
func (t target) floor(a affine) affine {
	if a.axis == noAxis {
		return affine{}
	}
	fraction := a.offset - math.Floor(a.offset)
	exact := fraction == 0 && a.slope == 1 && !a.inexact
	drift := math.Abs(a.slope-1) * float64(t.size[a.axis-1])
	if drift > 0.1 || (fraction < 0.25 || fraction > 0.75) && !exact {
		return affine{}
	}
	return affine{axis: a.axis, slope: 1, offset: math.Floor(a.offset)}
}

// propagate returns the affine form of each scalar of a component-wise operation, or nil if it has none.
func (t target) propagate(e *ir.Expr, operands []value) []affine {
	if !slices.ContainsFunc(operands, func(v value) bool { return v.affines != nil }) ||
		e.Type == nil || e.Type.Width() == 0 || e.Op == ir.Construct && len(operands) > 1 ||
		slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return arg.Type.Width() == 0 }) {
		return nil
	}
	var result []affine
	numbers := make([]float64, len(operands))
	for i := range e.Type.Scalars {
		// The result is affine only if one operand is, and all the others are known.
		var operand affine
		index := -1
		for j, v := range operands {
			k := i % e.Args[j].Type.Scalars
			switch {
			case v.has(k):
				numbers[j] = v.scalars[k].F + float64(v.scalars[k].I)
			case index < 0:
				numbers[j] = 0
				operand = v.affine(k)
				index = j
			default:
				operand = affine{}
			}
		}
		if operand.axis == noAxis {
			continue
		}
		if result == nil {
			result = make([]affine, e.Type.Scalars)
		}
		result[i] = t.apply(e, operand, index, numbers)
	}
	return result
}

// apply gives one scalar of an operation whose operand at index is a, and whose other operands are numbers.
func (t target) apply(e *ir.Expr, a affine, index int, numbers []float64) affine {
	low, high := t.bounds(a)
	float := e.Type.Leaf().IsFloat()
	converts := e.Op == ir.Construct && len(numbers) == 1
	other := numbers[len(numbers)-1-index] // of an operation with two operands
	switch {
	case converts && float:
		return a
	case converts && e.Type.Leaf().IsInt() && low >= 0, e.Name == "floor":
		return t.floor(a)
	case e.Op == ir.Binary:
		return a.combine(e.Name, other, index == 0, float)
	case e.Op != ir.Builtin:
	case e.Name == "clamp" && index == 0 && low >= numbers[1] && high <= numbers[2],
		e.Name == "min" && high <= other,
		e.Name == "max" && low >= other,
		(e.Name == "fract" || e.Name == "saturate") && low > 0 && high < 1:
		return a
	}
	return affine{}
}

// combine gives a binary operation on a, which is on the left or the right, and a number.
func (a affine) combine(op string, n float64, onLeft, float bool) affine {
	inexactSum := a.inexact || n*4 != math.Trunc(n*4)
	inexactProduct := a.inexact || float && !isPowerOfTwo(n)
	switch {
	case op == "+":
		return affine{a.slope, a.offset + n, a.axis, inexactSum}
	case op == "-" && onLeft:
		return affine{a.slope, a.offset - n, a.axis, inexactSum}
	case op == "-":
		return affine{-a.slope, n - a.offset, a.axis, inexactSum}
	case op == "*":
		return affine{a.slope * n, a.offset * n, a.axis, inexactProduct}
	case op == "/" && onLeft && float && n != 0:
		return affine{a.slope / n, a.offset / n, a.axis, inexactProduct}
	}
	return affine{}
}

// storePixel makes a fragment stage start by storing its column and row in t.pixel.
func (t target) storePixel(entry *ir.Func) {
	entry.Body = slices.Insert(entry.Body, 0, ir.NewAssign(ir.RefTo(t.pixel, entry.Pos), pixelOf(entry)))
}

// pixelOf returns the column and the row of a fragment stage's pixel. It adds a parameter if the stage needs one.
func pixelOf(entry *ir.Func) *ir.Expr {
	var position *ir.Expr
	for _, param := range entry.Params {
		if param.IO.Builtin == "position" {
			position = ir.RefTo(param, entry.Pos)
		}
		for i, m := range param.Type.Members {
			if m.IO.Builtin == "position" {
				position = ir.NewField(ir.RefTo(param, entry.Pos), i)
			}
		}
	}
	if position == nil {
		param := &ir.Var{Name: "position", Pos: entry.Pos, Type: vec4f, IO: ir.IO{Builtin: "position"}}
		entry.Params = append(entry.Params, param)
		position = ir.RefTo(param, entry.Pos)
	}
	return ir.NewConstruct(vec2i, ir.NewSwizzle(position, "xy"))
}
