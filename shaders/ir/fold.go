package ir

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/x448/float16"
)

// IntBits is the width of I32 and U32.
const IntBits = 32

// Number is one scalar of a constant. A float is in F; an integer, or a bool as 0 or 1, is in I.
type Number struct {
	I int64
	F float64
}

// The reasons why a constant expression has no value.
var (
	errRange  = errors.New("the result is undefined or out of range")
	errDivide = errors.New("it divides by zero")
	errShift  = errors.New("it shifts by more bits than the type has")
	errBounds = errors.New("the index is out of bounds")
)

// Truth returns the Number for a bool.
func Truth(b bool) Number {
	if b {
		return Number{I: 1}
	}
	return Number{}
}

// Foldable reports whether e is an operation that Fold evaluates, on operands that are all constant.
func (e *Expr) Foldable() bool {
	for _, arg := range e.Args {
		if arg.Op != Const {
			return false
		}
	}
	return e.Op != Const && e.Op != Ref && e.Op != Call && (e.Op != Builtin || evaluators[e.Name] != nil)
}

// Fold replaces a Foldable expression by the value that it has at run time. A result that is not finite, or an index
// that is out of bounds, has no such value: Fold then returns the reason and leaves the expression as it was.
func (e *Expr) Fold() error {
	values, err := e.evaluate()
	if err != nil {
		return err
	}
	name := ""
	if e.IsAccess() {
		name = e.Args[0].Name
	} else if !e.Type.IsAggregate() {
		kind := e.Type.Leaf()
		for i := range values {
			values[i], err = fit(values[i], kind)
			if err != nil {
				return err
			}
		}
	}
	*e = Expr{Op: Const, Type: e.Type, Pos: e.Pos, Name: name, Values: values}
	return nil
}

// ConstantError returns the reason why a Foldable expression is an error in a constant expression, even though it
// has a value at run time. That is so for an integer division by zero, and for a shift by 32 bits or more.
func (e *Expr) ConstantError() error {
	if e.Op != Binary {
		return nil
	}
	for _, right := range e.Args[1].Values {
		switch {
		case IsDivision(e.Name) && right == Number{}:
			return errDivide
		case IsShift(e.Name) && e.Type.Leaf() != AbstractInt && right.I >= IntBits:
			return errShift
		}
	}
	return nil
}

// fit wraps or rounds n to its type.
func fit(n Number, kind Kind) (Number, error) {
	switch kind {
	case I32:
		n.I = int64(int32(n.I))
	case U32:
		n.I = int64(uint32(n.I))
	case F32:
		n.F = float64(float32(n.F))
	}
	if math.IsInf(n.F, 0) || math.IsNaN(n.F) {
		return n, errRange
	}
	return n, nil
}

// Convert returns n as another kind of scalar, and whether that kind has room for it.
func Convert(n Number, from, to Kind) (Number, bool) {
	switch {
	case to == Bool:
		return Truth(n.I != 0 || n.F != 0), true
	case to.IsFloat() && !from.IsFloat():
		n = Number{F: float64(n.I)}
	case !to.IsFloat() && from.IsFloat():
		low, high := IntRange(from, to)
		n = Number{I: int64(min(max(n.F, low), high))}
	}
	fitted, err := fit(n, to)
	return fitted, err == nil && fitted.I == n.I
}

// IntRange returns the least and greatest values of a float type that an I32 or a U32 can hold.
func IntRange(float, integer Kind) (low, high float64) {
	low, high = math.MinInt32, math.MaxInt32
	if integer == U32 {
		low, high = 0, math.MaxUint32
	}
	if float == F32 {
		high = float64(math.Nextafter32(float32(high), 0)) // the conversion rounds up, to a power of two
	}
	return low, high
}

func (e *Expr) evaluate() ([]Number, error) {
	switch e.Op {
	case Index:
		i := e.Args[1].Values[0].I
		n := int64(e.Type.Scalars)
		if i < 0 || i >= int64(e.Args[0].Type.Count) {
			return nil, errBounds
		}
		return e.Args[0].Values[i*n : (i+1)*n], nil
	case Field:
		return e.Args[0].Values[e.Args[0].Type.Members[e.Member].First:][:e.Type.Scalars], nil
	case Swizzle:
		return e.each(func(i int) Number { return e.Args[0].Values[Component(e.Name[i])] }), nil
	case Construct:
		return e.construct(), nil
	case Bitcast:
		return e.each(e.bitcast), nil
	case Unary:
		return e.each(e.unary), nil
	case Binary:
		return e.binary()
	}
	return evaluators[e.Name](e), nil
}

// each builds the value of e one scalar at a time.
func (e *Expr) each(scalar func(i int) Number) []Number {
	values := make([]Number, e.Type.Scalars)
	for i := range values {
		values[i] = scalar(i)
	}
	return values
}

// arg returns scalar i of an operand. A scalar operand stands for every component.
func (e *Expr) arg(operand, i int) Number {
	values := e.Args[operand].Values
	return values[i%len(values)]
}

func (e *Expr) construct() []Number {
	switch {
	case len(e.Args) == 0:
		return make([]Number, e.Type.Scalars)
	case len(e.Args) == 1 && !e.Type.IsAggregate():
		return e.each(func(i int) Number {
			n, _ := Convert(e.arg(0, i), e.Args[0].Type.Leaf(), e.Type.Leaf())
			return n
		})
	}
	values := make([]Number, 0, e.Type.Scalars)
	for _, arg := range e.Args {
		values = append(values, arg.Values...)
	}
	return values
}

// bitcast returns scalar i of a bitcast. If one side has twice the components of the other, they are f16 values.
func (e *Expr) bitcast(i int) Number {
	from := e.Args[0].Type
	word := func(i int) uint32 {
		if from.Leaf().IsFloat() {
			return math.Float32bits(float32(e.arg(0, i).F))
		}
		return uint32(e.arg(0, i).I)
	}
	half := func(i int) uint32 { return uint32(float16.Fromfloat32(float32(e.arg(0, i).F)).Bits()) }
	bits := word(i)
	switch {
	case from.Scalars < e.Type.Scalars:
		return Number{F: float64(float16.Frombits(uint16(word(i/2) >> (i % 2 * 16))).Float32())}
	case from.Scalars > e.Type.Scalars:
		bits = half(2*i) | half(2*i+1)<<16
	}
	if e.Type.Leaf().IsFloat() {
		return Number{F: float64(math.Float32frombits(bits))}
	}
	return Number{I: int64(bits)}
}

func (e *Expr) unary(i int) Number {
	n := e.arg(0, i)
	switch {
	case e.Name == "!":
		return Truth(n.I == 0)
	case e.Name == "~":
		return Number{I: ^n.I}
	case e.Type.Leaf().IsFloat():
		return Number{F: -n.F}
	default:
		return Number{I: -n.I}
	}
}

// IsComparison reports whether a binary operator compares its operands.
func IsComparison(op string) bool {
	return op == "==" || op == "!=" || op == "<" || op == ">" || op == "<=" || op == ">="
}

// IsDivision reports whether a binary operator is a division or a remainder.
func IsDivision(op string) bool { return op == "/" || op == "%" }

// IsShift reports whether a binary operator is a shift.
func IsShift(op string) bool { return op == "<<" || op == ">>" }

// IsLogical reports whether a binary operator is one of the two that short-circuit.
func IsLogical(op string) bool { return op == "&&" || op == "||" }

func (e *Expr) binary() (values []Number, err error) {
	left, right := e.Args[0].Type, e.Args[1].Type
	if e.Name == "*" && (left.Kind == Matrix || right.Kind == Matrix) && !left.IsScalar() && !right.IsScalar() {
		return e.each(e.product), nil
	}
	kind := left.Leaf()
	values = e.each(func(i int) Number {
		a, b := e.arg(0, i), e.arg(1, i)
		if IsComparison(e.Name) {
			return Truth(holds(e.Name, compare(a, b)))
		}
		switch {
		case kind.IsFloat():
			return Number{F: floatOp(e.Name, a.F, b.F)}
		case IsDivision(e.Name) && b.I == 0:
			b.I = 1
		case IsShift(e.Name) && kind != AbstractInt:
			b.I %= IntBits
		case kind == AbstractInt && overflows(e.Name, a.I, b.I):
			err = errRange
		}
		return Number{I: intOp(e.Name, a.I, b.I)}
	})
	return values, err
}

// product gives scalar i of a matrix product. A vector is a row on the left and a column on the right.
func (e *Expr) product(i int) (sum Number) {
	inner := e.Args[0].Type.Count
	rows := e.Args[0].Type.Scalars / inner
	for k := range inner {
		sum.F += e.arg(0, k*rows+i%rows).F * e.arg(1, i/rows*inner+k).F
	}
	return sum
}

func compare(a, b Number) int { return cmp.Or(cmp.Compare(a.I, b.I), cmp.Compare(a.F, b.F)) }

// holds reports whether a comparison is true of two numbers, given the result of compare for them.
func holds(op string, order int) bool {
	if op == "!=" {
		return order != 0
	}
	return slices.Contains([]byte(op), "<=>"[order+1])
}

func floatOp(op string, a, b float64) float64 {
	switch op {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	}
	return math.Mod(a, b)
}

// overflows reports whether the result of an operation does not fit in 64 bits.
// That is an error for abstract integers. Concrete ones wrap around.
func overflows(op string, a, b int64) bool {
	switch op {
	case "<<":
		return a<<uint64(b)>>uint64(b) != a
	case "+", "-", "*":
		return math.Abs(floatOp(op, float64(a), float64(b))) > math.MaxInt64
	case "/":
		return a == math.MinInt64 && b == -1
	}
	return false
}

func intOp(op string, a, b int64) int64 {
	switch op {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	case "%":
		return a % b
	case "&", "&&":
		return a & b
	case "|", "||":
		return a | b
	case "^":
		return a ^ b
	case "<<":
		return a << uint64(b)
	}
	return a >> uint64(b)
}
