package optimise

import (
	"maps"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// expr returns the terms of e, which may be nil. There are none for a value that is too large, or is not of numbers.
func (x *executor) expr(e *ir.Expr) []*term {
	if e == nil {
		return nil
	}
	logged := len(x.keyLog)
	terms := x.evaluate(e)
	if terms == nil {
		terms = x.unknowns(e.Type)
	}
	if x.evaluated != nil {
		x.evaluated(e, terms, x.keyLog[logged:])
	}
	return terms
}

func (x *executor) evaluate(e *ir.Expr) []*term {
	switch {
	case e.Op == ir.Const:
		return x.constants(e)
	case e.Op == ir.Ref:
		return x.read(e.Var)
	case e.Op == ir.Binary && ir.IsLogical(e.Name) && !x.pure(e.Args[1]):
		x.expr(e.Args[0])
		x.branch(x.unknown(ir.Bool, rangeOf(ir.Bool)), e.Pos, func() { x.expr(e.Args[1]) }, func() {})
		return nil
	}
	operands := make([][]*term, len(e.Args))
	complete := true
	for i, arg := range e.Args {
		operands[i] = x.expr(arg)
		complete = complete && (operands[i] != nil || isHandle(arg))
	}
	switch {
	case e.Op == ir.Call:
		x.originals[e] = e.Func
		e.Func = e.Func.Clone()
		maps.Copy(x.escaped, addressTaken(&ir.Module{Funcs: []*ir.Func{e.Func}}))
		return x.function(e.Func, operands)
	case !complete || e.Type == nil || !e.Type.Constructible:
		return nil
	case e.IsAccess():
		return x.access(e, operands)
	case e.Op == ir.Construct:
		return x.construct(e, operands)
	}
	return x.operation(e, operands)
}

func (x *executor) constants(e *ir.Expr) (terms []*term) {
	if e.Type.Scalars <= maxScalars {
		eachScalar(e.Type, 0, func(_ int, kind ir.Kind) {
			terms = append(terms, x.constant(kind, e.Values[len(terms)], e.Pos))
		})
	}
	return terms
}

// read returns what a variable holds. A var that is unknown gets terms, so that all its readers agree.
func (x *executor) read(v *ir.Var) []*term {
	switch {
	case !isTracked(v):
		return x.lets[v]
	case x.escaped[v]:
		return nil
	case x.state.vars[v] == nil:
		x.state.vars[v] = x.unknowns(v.Type)
	}
	return x.state.vars[v]
}

// maxIndexedScalars is the size of the largest array of which an unknown element is followed.
const maxIndexedScalars = 64

func (x *executor) access(e *ir.Expr, operands [][]*term) []*term {
	all := operands[0]
	switch e.Op {
	case ir.Field:
		return all[e.Args[0].Type.Members[e.Member].First:][:e.Type.Scalars]
	case ir.Swizzle:
		terms := make([]*term, len(e.Name))
		for i := range terms {
			terms[i] = all[ir.Component(e.Name[i])]
		}
		return terms
	}
	index := operands[1][0].bounds
	switch {
	case index.isPoint() && index.low >= 0 && index.low < float64(e.Args[0].Type.Count):
		return all[int(index.low)*e.Type.Scalars:][:e.Type.Scalars]
	case len(all) > maxIndexedScalars || e.Type.Width() == 0:
		return nil
	}
	return x.vector(e, float64(len(all)), slices.Concat(operands...))
}

func (x *executor) construct(e *ir.Expr, operands [][]*term) []*term {
	switch {
	case len(operands) == 0:
		return x.zero(e.Type, e.Pos)
	case len(operands) == 1 && e.Type.Width() > 0:
		return x.eachComponent(e, operands)
	case e.Type.Scalars > maxScalars:
		return nil
	}
	return slices.Concat(operands...)
}

// These built-in functions work on each component alone.
var componentWise = []string{
	"abs", "acos", "asin", "atan", "atan2", "ceil", "clamp", "cos", "cosh", "degrees", "exp", "exp2", "floor", "fma",
	"fract", "inverseSqrt", "log", "log2", "max", "min", "mix", "pow", "radians", "round", "saturate", "select", "sign",
	"sin", "sinh", "smoothstep", "sqrt", "step", "tan", "tanh", "trunc",
}

// operation returns the terms of an operator or a built-in function.
func (x *executor) operation(e *ir.Expr, operands [][]*term) []*term {
	hasMatrix := slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return arg.Type.Kind == ir.Matrix })
	switch {
	case isTextureCall(e):
		return x.textureCall(e, operands)
	case e.Op == ir.Deref || e.IsDerivative() || e.IsImpureBuiltin() || e.Type.IsAggregate():
		return nil
	case hasMatrix || e.Op == ir.Builtin && !slices.Contains(componentWise, e.Name):
		inputs := slices.Concat(operands...)
		return x.vector(e, float64(len(inputs))+scalarCostOf(e), inputs)
	}
	return x.eachComponent(e, operands)
}

func (x *executor) textureCall(e *ir.Expr, operands [][]*term) []*term {
	texture := e.Args[0].Var
	switch {
	case isSizeQuery(e) && x.sizes[texture] != nil && (len(operands) == 1 || operands[1][0].bounds.magnitude() == 0):
		terms := x.vector(e, 0, slices.Concat(operands...))
		for i, t := range terms {
			t.bounds = exactly(x.sizes[texture][i])
		}
		return terms
	case isTexelRead(e) && x.singleLevel[texture][0] > 0:
		return x.vector(e, ReadCost, slices.Concat(operands...))
	}
	return nil
}

// eachComponent applies an operation to each component of its operands. One that is a scalar serves every component.
func (x *executor) eachComponent(e *ir.Expr, operands [][]*term) []*term {
	terms := make([]*term, e.Type.Scalars)
	inputs := make([]*term, len(operands))
	for i := range terms {
		for j, operand := range operands {
			inputs[j] = operand[i%len(operand)]
		}
		terms[i] = x.scalar(e, inputs...)
		if t := terms[i]; t.key == t && !slices.Contains(inputs, t) {
			x.keyLog = append(x.keyLog, t)
		}
	}
	return terms
}
