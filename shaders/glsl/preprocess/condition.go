package preprocess

import (
	"strconv"
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// Precedence returns how tightly a binary operator binds, from 1 for || upwards. It is 0 for any other text.
func Precedence(operator string) int {
	switch operator {
	case "||":
		return 1
	case "^^":
		return 2
	case "&&":
		return 3
	case "|":
		return 4
	case "^":
		return 5
	case "&":
		return 6
	case "==", "!=":
		return 7
	case "<", ">", "<=", ">=":
		return 8
	case "<<", ">>":
		return 9
	case "+", "-":
		return 10
	case "*", "/", "%":
		return 11
	}
	return 0
}

// evaluator works out the integer expression of a directive.
type evaluator struct {
	*preprocessor
	tokens []Token
	last   Token // the token that was taken last
}

func (p *preprocessor) evaluate(directive Token, operands []Token) int64 {
	e := evaluator{preprocessor: p, tokens: p.expand(operands, true), last: directive}
	value := e.binary(1, true)
	if len(e.tokens) > 0 {
		e.fail(e.tokens[0].Pos, ir.CodeSyntax, "expected an operator, not %q", e.tokens[0].Text)
	}
	return value
}

func (e *evaluator) take() Token {
	if len(e.tokens) == 0 {
		e.fail(e.last.Pos, ir.CodeSyntax, "the line ends too soon after %q", e.last.Text)
	}
	e.last = e.tokens[0]
	e.tokens = e.tokens[1:]
	return e.last
}

// binary reads the operators that bind at least so tightly. needed is false in the operand that && or || skips.
func (e *evaluator) binary(least int, needed bool) int64 {
	left := e.unary(needed)
	for len(e.tokens) > 0 && Precedence(e.tokens[0].Text) >= least {
		op := e.take()
		skipped := ir.IsLogical(op.Text) && (left != 0) == (op.Text == "||")
		right := e.binary(Precedence(op.Text)+1, needed && !skipped)
		if ir.IsDivision(op.Text) && right == 0 {
			if needed {
				e.fail(op.Pos, ir.CodeSyntax, "this divides by zero")
			}
			right = 1
		}
		left = apply(left, op.Text, right)
	}
	return left
}

func (e *evaluator) unary(needed bool) int64 {
	t := e.take()
	defer e.descend(t.Pos)()
	switch t.Text {
	case "+":
		return e.unary(needed)
	case "-":
		return -e.unary(needed)
	case "~":
		return ^e.unary(needed)
	case "!":
		return truth(e.unary(needed) == 0)
	case "(":
		value := e.binary(1, needed)
		if e.take().Text != ")" {
			e.fail(e.last.Pos, ir.CodeSyntax, `expected ")", not %q`, e.last.Text)
		}
		return value
	}
	if t.Kind == Word {
		return truth(t.Text == "true") // A switch that is a define has the value true or false.
	}
	value, err := strconv.ParseInt(strings.TrimRight(t.Text, "uU"), 0, 64)
	if err != nil {
		e.fail(t.Pos, ir.CodeSyntax, "the preprocessor needs a whole number here, not %q", t.Text)
	}
	return value
}

func truth(b bool) int64 { return ir.Truth(b).I }

// apply returns the result of a binary operator, as the IR's constant evaluator gives it for 32-bit integers.
func apply(left int64, op string, right int64) int64 {
	if ir.IsLogical(op) || op == "^^" {
		left = truth(left != 0)
		right = truth(right != 0)
		op = op[:1]
	}
	if ir.IsShift(op) {
		right &= ir.IntBits - 1
	}
	integer := func(n int64) *ir.Expr { return ir.Splat(ir.ScalarOf(ir.I32), ir.Number{I: n}, ir.Pos{}) }
	e := ir.NewBinary(integer(left), op, integer(right))
	_ = e.Fold() // Every operation on integers has a value.
	return e.Values[0].I
}
