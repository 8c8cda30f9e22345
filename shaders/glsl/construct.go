package glsl

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
)

// construct applies the constructor of a type.
func (p *parser) construct(t *ir.Type, args []*ir.Expr, at ir.Pos) *ir.Expr {
	if len(args) == 0 || t.Kind > ir.Struct {
		p.fail(at, "%s cannot be made from %s", TypeName(t), typeList(args))
	}
	var e *ir.Expr
	if t.IsAggregate() {
		e = p.fromParts(t, args, at)
	} else {
		e = p.fromScalars(t, args, at)
	}
	e.Pos = at
	return e
}

// fromParts makes a value from one expression for each of its members, elements, columns or components.
func (p *parser) fromParts(t *ir.Type, parts []*ir.Expr, at ir.Pos) *ir.Expr {
	if t.Kind == ir.Array && !t.Constructible {
		t = p.limitType(sized(t, ir.ArrayOf(parts[0].Type, len(parts))), at)
	}
	p.requireValue(t, at)
	if len(parts) != partCount(t) {
		p.fail(at, "%s needs %s, not %d", TypeName(t), diag.Count(partCount(t), "value"), len(parts))
	}
	return assemble(t, func(i int) *ir.Expr { return p.convert(parts[i], partType(t, i)) })
}

// sized returns a type with the sizes that its arrays leave open taken from another type.
func sized(t, like *ir.Type) *ir.Type {
	if t.Kind != ir.Array || like.Kind != ir.Array || t.Constructible {
		return t
	}
	count := t.Count
	if count == 0 {
		count = like.Count
	}
	return ir.ArrayOf(sized(t.Elem, like.Elem), count)
}

// fromScalars makes a scalar, a vector or a matrix from the scalars of its arguments, taken in order.
func (p *parser) fromScalars(t *ir.Type, args []*ir.Expr, at ir.Pos) *ir.Expr {
	given := 0
	for _, arg := range args {
		switch {
		case arg.Type.Kind > ir.Matrix:
			p.fail(arg.Pos, "%s cannot be made from %s", TypeName(t), TypeName(arg.Type))
		case given >= t.Scalars:
			p.fail(arg.Pos, "%s has no room for this argument", TypeName(t))
		}
		given += arg.Type.Scalars
	}
	only := args[0].Type
	switch {
	case len(args) == 1 && t.Kind == ir.Matrix && only.Kind != ir.Vector:
		return p.resizedMatrix(t, args[0])
	case len(args) == 1 && only.IsScalar():
		return cast(args[0], t)
	case given < t.Scalars:
		p.fail(at, "%s needs %d components, and %s has %d", TypeName(t), t.Scalars, typeList(args), given)
	case t.Kind != ir.Matrix:
		return p.nextVector(t, &args)
	}
	return assemble(t, func(int) *ir.Expr { return p.nextVector(t.Elem, &args) })
}

// nextVector takes a scalar or a vector from the front of a list of arguments, and leaves the rest in the list.
func (p *parser) nextVector(t *ir.Type, args *[]*ir.Expr) *ir.Expr {
	var pieces []*ir.Expr
	for room := t.Scalars; room > 0; {
		arg := (*args)[0]
		*args = (*args)[1:]
		if arg.Type.Kind == ir.Matrix {
			*args = append(scalarsOf(p.repeatable(arg)), *args...)
			continue
		}
		if width := arg.Type.Scalars; width > room {
			arg = p.repeatable(arg)
			*args = append([]*ir.Expr{swizzle(arg.Clone(), components[room:width])}, *args...)
			arg = swizzle(arg, components[:room])
		}
		room -= arg.Type.Scalars
		pieces = append(pieces, cast(arg, arg.Type.WithLeaf(t.Leaf())))
	}
	if len(pieces) == 1 {
		return pieces[0]
	}
	return constructExpr(t, pieces...)
}

// resizedMatrix makes a matrix from a scalar, which fills the diagonal, or from another matrix, which the identity
// matrix fills out.
func (p *parser) resizedMatrix(t *ir.Type, from *ir.Expr) *ir.Expr {
	if from.Type == t {
		return from
	}
	diagonal := float(1, from.Pos)
	if from.Type.IsScalar() {
		diagonal = p.repeatable(cast(from, floatType))
	} else {
		from = p.repeatable(from)
	}
	return assemble(t, func(column int) *ir.Expr {
		return assemble(t.Elem, func(row int) *ir.Expr {
			switch {
			case column < from.Type.Count && row < from.Type.Elem.Count:
				return part(part(from, column), row)
			case row == column:
				return diagonal.Clone()
			}
			return float(0, from.Pos)
		})
	})
}

// initialiser reads an expression, or a list in braces, for a variable whose arrays may leave their sizes open.
func (p *parser) initialiser(t *ir.Type) *ir.Expr {
	if !p.at("{") {
		e := p.assignment()
		return p.convert(e, sized(t, e.Type))
	}
	at := p.take().Pos
	if t.IsScalar() || t.Kind > ir.Struct {
		p.fail(at, "%s cannot be made from a list", TypeName(t))
	}
	parts := p.list("}", func(i int) *ir.Expr {
		if t.Kind == ir.Struct && i >= len(t.Members) {
			p.fail(p.peek().Pos, "%s has no room for this value", TypeName(t))
		}
		return p.initialiser(partType(t, i))
	})
	return p.fromParts(t, parts, at)
}
