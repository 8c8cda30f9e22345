package optimise

import (
	"math"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// line says that a scalar is slope times the pixel's column or row, plus offset.
// Following these shows which reads of a texture are of the pixel's own texel.
type line struct {
	axis          axis
	slope, offset float64
	rough         bool // the GPU may round it to either side
}

type axis uint8

const (
	noAxis axis = iota
	column
	row
)

// ownTexel names the private variable that a specialised program keeps its pixel in.
const ownTexel = ir.Generated + "pixel"

// screen is the target of a full-screen draw.
type screen struct {
	size  [2]int
	pixel *ir.Var
}

// input returns what is known of a fragment stage's parameter.
func (s screen) input(param *ir.Var) value {
	var v value
	eachIO(param.IO, param.Type, func(io ir.IO, t *ir.Type) {
		lines := make([]line, t.Scalars)
		if width, height := float64(s.size[0]), float64(s.size[1]); io.Located {
			lines[0], lines[1] = line{column, 1 / width, 0.5 / width, true}, line{row, -1 / height, 1 - 0.5/height, true}
		} else if io.Builtin == "position" {
			lines[0], lines[1] = line{column, 1, 0.5, false}, line{row, 1, 0.5, false}
		}
		v.lines = append(v.lines, lines...)
	})
	return v
}

// bounds returns the least and greatest that a line is on the screen.
func (s screen) bounds(l line) (low, high float64) {
	end := l.offset + l.slope*float64(s.size[l.axis-1]-1)
	return min(l.offset, end), max(l.offset, end)
}

// whole returns the line that is l rounded down, if that steps by one a pixel with room for rounding.
func (s screen) whole(l line) line {
	if l.axis == noAxis {
		return line{}
	}
	fraction := l.offset - math.Floor(l.offset)
	exact := fraction == 0 && l.slope == 1 && !l.rough
	if math.Abs(l.slope-1)*float64(s.size[l.axis-1]) > 0.1 || (fraction < 0.25 || fraction > 0.75) && !exact {
		return line{}
	}
	return line{axis: l.axis, slope: 1, offset: math.Floor(l.offset)}
}

// follow returns the lines of an operation's result, or nil.
func (s screen) follow(e *ir.Expr, operands []value) []line {
	if e.Type == nil || e.Type.Kind != ir.Vector && !e.Type.IsScalar() || e.Op == ir.Construct && len(operands) > 1 || !slices.ContainsFunc(operands, func(v value) bool { return v.lines != nil }) {
		return nil
	}
	lines := make([]line, e.Type.Scalars)
	for i := range lines {
		at, moving := line{}, -1
		numbers := make([]float64, len(operands))
		for j, v := range operands {
			if t := e.Args[j].Type; t.Kind != ir.Vector && !t.IsScalar() {
				return nil
			}
			switch k := i % e.Args[j].Type.Scalars; {
			case v.has(k):
				numbers[j] = v.scalars[k].F + float64(v.scalars[k].I)
			case moving < 0 && v.lines != nil:
				at, moving = v.lines[k], j
			default:
				at, moving = line{}, len(operands)
			}
		}
		if at.axis != noAxis {
			lines[i] = s.apply(e, at, moving, numbers)
		}
	}
	return lines
}

// apply gives one scalar of an operation of which one operand is a line and the others are numbers.
func (s screen) apply(e *ir.Expr, l line, moving int, numbers []float64) line {
	low, high := s.bounds(l)
	float := e.Type.Leaf().IsFloat()
	switch n := numbers[len(numbers)-1-min(moving, len(numbers)-1)]; {
	case e.Op == ir.Construct && len(numbers) == 1 && float:
		return l
	case e.Op == ir.Construct && len(numbers) == 1 && e.Type.Leaf().IsInt() && low >= 0, e.Name == "floor":
		return s.whole(l)
	case e.Op == ir.Binary:
		return l.combine(e.Name, n, moving == 0, float)
	case e.Op != ir.Builtin:
	case e.Name == "clamp" && moving == 0 && low >= numbers[1] && high <= numbers[2],
		e.Name == "min" && high <= n, e.Name == "max" && low >= n,
		(e.Name == "fract" || e.Name == "saturate") && low > 0 && high < 1:
		return l
	}
	return line{}
}

// combine gives a binary operation on a line, which is on the left or the right, and a number.
func (l line) combine(op string, n float64, onLeft, float bool) line {
	roughSum := l.rough || n*4 != math.Trunc(n*4)
	roughProduct := l.rough || float && !isPowerOfTwo(n)
	switch {
	case op == "+":
		return line{l.axis, l.slope, l.offset + n, roughSum}
	case op == "-" && onLeft:
		return line{l.axis, l.slope, l.offset - n, roughSum}
	case op == "-":
		return line{l.axis, -l.slope, n - l.offset, roughSum}
	case op == "*":
		return line{l.axis, l.slope * n, l.offset * n, roughProduct}
	case op == "/" && onLeft && float && n != 0:
		return line{l.axis, l.slope / n, l.offset / n, roughProduct}
	}
	return line{}
}

// ownTap returns the plain form of a read of the pixel's own texel, or nil if e is not one.
func (b *body) ownTap(e *ir.Expr, operands []value) *ir.Expr {
	s := b.screen
	if s.pixel == nil || !isTap(e) || b.flat[operands[0].handle] != s.size || !b.pure(e) {
		return nil
	}
	place, scale := operands[1].lines, [2]float64{1, 1}
	if e.Name != "textureLoad" {
		place, scale = operands[2].lines, [2]float64{float64(s.size[0]), float64(s.size[1])}
	}
	for i, want := range []axis{column, row} {
		if place == nil {
			return nil
		}
		l := place[i].combine("*", scale[i], true, true)
		// A linear sampler gives the texel itself only at its very centre.
		if s.whole(l) != (line{axis: want, slope: 1}) || e.Name != "textureLoad" && math.Abs(l.offset-0.5)+math.Abs(l.slope-1)*scale[i] > 0.002 {
			return nil
		}
	}
	// A derivative looks at pixels just past the edge, for which a sampler gives the last texel.
	last := constant(ir.I32, Input{Width: s.size[0] - 1, Height: s.size[1] - 1})
	texel := &ir.Expr{Op: ir.Builtin, Name: "min", Type: s.pixel.Type, Pos: e.Pos, Args: []*ir.Expr{ir.RefTo(s.pixel, e.Pos), last}}
	return load(e.Args[0], texel)
}

func load(texture, texel *ir.Expr) *ir.Expr {
	return &ir.Expr{Op: ir.Builtin, Name: "textureLoad", Type: vec4f, Pos: texture.Pos, Args: []*ir.Expr{texture, texel, ir.Splat(ir.ScalarOf(ir.I32), ir.Number{}, texture.Pos)}}
}

// isOwnTap reports whether e is what ownTap gives.
func isOwnTap(e *ir.Expr) bool {
	return isTap(e) && e.Args[1].Name == "min" && e.Args[1].Args[0].Op == ir.Ref && e.Args[1].Args[0].Var.Name == ownTexel
}

// notePixel starts a fragment stage by putting its pixel in s.pixel.
func (s screen) notePixel(entry *ir.Func) {
	var position *ir.Expr
	for _, param := range entry.Params {
		if param.IO.Builtin == "position" {
			position = ir.RefTo(param, entry.Pos)
		}
		for i, m := range param.Type.Members {
			if m.IO.Builtin == "position" {
				position = &ir.Expr{Op: ir.Field, Member: int32(i), Type: vec4f, Pos: entry.Pos, Args: []*ir.Expr{ir.RefTo(param, entry.Pos)}}
			}
		}
	}
	if position == nil {
		entry.Params = append(entry.Params, &ir.Var{Name: "position", Pos: entry.Pos, Type: vec4f, IO: ir.IO{Builtin: "position"}})
		position = ir.RefTo(entry.Params[len(entry.Params)-1], entry.Pos)
	}
	xy := &ir.Expr{Op: ir.Swizzle, Name: "xy", Type: ir.VectorOf(ir.F32, 2), Pos: entry.Pos, Args: []*ir.Expr{position}}
	entry.Body = slices.Insert(entry.Body, 0, &ir.Stmt{Kind: ir.Assign, Pos: entry.Pos, X: ir.RefTo(s.pixel, entry.Pos), Y: construct(s.pixel.Type, xy)})
}
