package widget

import (
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"strconv"
	"strings"
)

// FormatNumber formats v with at most four decimals. A very small or large value gets four significant digits.
func FormatNumber(v float64) string {
	if size := math.Abs(v); size < 0.01 || size >= 1e9 {
		return strconv.FormatFloat(v, 'g', 4, 64)
	}
	return strconv.FormatFloat(math.Round(v*1e4)/1e4, 'f', -1, 64)
}

// RoundAsShown rounds v to the digits that FormatNumber shows.
func RoundAsShown(v float64) float64 {
	v, _ = strconv.ParseFloat(FormatNumber(v), 64) // FormatNumber always gives a valid number.
	return v
}

// parseNumber reads a typed number or an expression such as 1920/4, with or without its unit.
func parseNumber(text, unit string) (float64, bool) {
	text = strings.TrimSuffix(strings.TrimSpace(text), strings.TrimSpace(unit))
	text = strings.ReplaceAll(text, ",", ".") // Many keyboard layouts type a decimal comma.
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		expr, err := parser.ParseExpr(text)
		if err != nil {
			return 0, false
		}
		v = trimRoundingError(evaluate(expr))
	}
	return v, !math.IsNaN(v) && !math.IsInf(v, 0)
}

// evaluate computes an expression of numbers, brackets and the four basic operations. Anything else gives NaN.
func evaluate(expr ast.Expr) float64 {
	switch e := expr.(type) {
	case *ast.BasicLit:
		if v, err := strconv.ParseFloat(e.Value, 64); err == nil {
			return v
		}
	case *ast.ParenExpr:
		return evaluate(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.SUB {
			return -evaluate(e.X)
		}
	case *ast.BinaryExpr:
		x, y := evaluate(e.X), evaluate(e.Y)
		results := map[token.Token]float64{token.ADD: x + y, token.SUB: x - y, token.MUL: x * y, token.QUO: x / y}
		if v, ok := results[e.Op]; ok {
			return v
		}
	}
	return math.NaN()
}

// trimRoundingError removes the rounding error that floating-point arithmetic leaves in a short decimal number.
func trimRoundingError(v float64) float64 {
	if math.Abs(v) < 1e-12 {
		return 0
	}
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 12, 64), 64)
	return v
}
