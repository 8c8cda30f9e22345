package effects

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
)

// maxFormula is the limit on the text of a Formula, in bytes.
const maxFormula = 1000

// Formula is arithmetic that gives a side of a texture, such as "max(floor($WIDTH * $quality), 1)". $WIDTH and $HEIGHT
// are the node's size, and any other name after a $ is a uniform.
type Formula string

var formulaOperators = map[token.Token]func(x, y float64) float64{
	token.ADD: func(x, y float64) float64 { return x + y },
	token.SUB: func(x, y float64) float64 { return x - y },
	token.MUL: func(x, y float64) float64 { return x * y },
	token.QUO: func(x, y float64) float64 { return x / y },
	token.REM: math.Mod,
}

var unaryFunctions = map[string]func(float64) float64{
	"floor": math.Floor, "ceil": math.Ceil, "round": math.Round, "trunc": math.Trunc, "abs": math.Abs,
	"sqrt": math.Sqrt, "exp": math.Exp, "ln": math.Log, "log": math.Log10, "log2": math.Log2,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan,
}

// foldingFunctions take two or more arguments, and combine them from the left.
var foldingFunctions = map[string]func(x, y float64) float64{
	"min": math.Min, "max": math.Max, "pow": math.Pow, "mod": math.Mod,
}

// Uniforms returns the uniforms that the formula names, or why it is not a formula.
func (f Formula) Uniforms() (names []string, err error) {
	_, err = f.evaluate(image.Point{}, func(name string) Value {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		return Value{}
	})
	return names, err
}

// Evaluate works out a formula that has been checked, for a node of that size. value gives the uniforms that it names.
func (f Formula) Evaluate(size image.Point, value func(uniform string) Value) float64 {
	result, _ := f.evaluate(size, value) // The formula was checked when the effect was loaded.
	return result
}

func (f Formula) evaluate(size image.Point, value func(uniform string) Value) (float64, error) {
	if len(f) > maxFormula {
		return 0, fmt.Errorf("it is longer than the limit of %d bytes", maxFormula)
	}
	// With an underscore for the $, the formula is a Go expression in which no name is a keyword.
	tree, err := parser.ParseExpr(strings.ReplaceAll(string(f), "$", "_"))
	if err != nil {
		return 0, errors.New("it is not arithmetic")
	}
	e := formulaEvaluator{size: size, value: value}
	result := e.evaluate(tree)
	return result, e.err
}

type formulaEvaluator struct {
	size  image.Point
	value func(uniform string) Value
	err   error
}

func (e *formulaEvaluator) evaluate(node ast.Expr) float64 {
	switch node := node.(type) {
	case *ast.BasicLit:
		if n, err := strconv.ParseFloat(node.Value, 64); err == nil {
			return n
		}
	case *ast.Ident:
		return e.variable(strings.TrimPrefix(node.Name, "_"))
	case *ast.ParenExpr:
		return e.evaluate(node.X)
	case *ast.UnaryExpr:
		if node.Op == token.ADD || node.Op == token.SUB {
			return formulaOperators[node.Op](0, e.evaluate(node.X))
		}
	case *ast.BinaryExpr:
		if operator := formulaOperators[node.Op]; operator != nil {
			return operator(e.evaluate(node.X), e.evaluate(node.Y))
		}
	case *ast.CallExpr:
		if name, ok := node.Fun.(*ast.Ident); ok {
			return e.call(name.Name, node.Args)
		}
	}
	e.err = errors.New("it may hold only numbers, $names, + - * / % and functions such as floor")
	return 0
}

func (e *formulaEvaluator) variable(name string) float64 {
	switch name {
	case "WIDTH":
		return float64(e.size.X)
	case "HEIGHT":
		return float64(e.size.Y)
	}
	return e.value(name).Or(0)
}

func (e *formulaEvaluator) call(name string, args []ast.Expr) float64 {
	if function := unaryFunctions[name]; function != nil && len(args) == 1 {
		return function(e.evaluate(args[0]))
	}
	function := foldingFunctions[name]
	if function == nil || len(args) < 2 {
		e.err = fmt.Errorf("there is no function %s that takes these arguments", name)
		return 0
	}
	result := e.evaluate(args[0])
	for _, arg := range args[1:] {
		result = function(result, e.evaluate(arg))
	}
	return result
}
