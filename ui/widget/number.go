package widget

import (
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"strconv"
	"strings"
)

// FormatNumber gives v with at most four decimals, or else four significant digits.
func FormatNumber(v float64) string {
	if size := math.Abs(v); size < 0.01 || size >= 1e9 {
		return strconv.FormatFloat(v, 'g', 4, 64)
	}
	return strconv.FormatFloat(math.Round(v*1e4)/1e4, 'f', -1, 64)
}

// parseNumber reads a typed number or a sum such as 1920/4, with or without its unit.
func parseNumber(text, unit string) (float64, bool) {
	text = strings.TrimSuffix(strings.TrimSpace(text), strings.TrimSpace(unit))
	text = strings.ReplaceAll(text, ",", ".") // half the world's number pads type a decimal comma
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		sum, err := parser.ParseExpr(text)
		if err != nil {
			return 0, false
		}
		v = tidy(evaluate(sum))
	}
	return v, !math.IsNaN(v) && !math.IsInf(v, 0)
}

// evaluate gives NaN for all but numbers, brackets and the four operations.
func evaluate(sum ast.Expr) float64 {
	switch e := sum.(type) {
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
		if v, ok := map[token.Token]float64{token.ADD: x + y, token.SUB: x - y, token.MUL: x * y, token.QUO: x / y}[e.Op]; ok {
			return v
		}
	}
	return math.NaN()
}

// tidy drops the error that arithmetic leaves in a short decimal.
func tidy(v float64) float64 {
	if math.Abs(v) < 1e-12 {
		return 0
	}
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 12, 64), 64)
	return v
}
