package syntax

import (
	"errors"
	"math"
	"strings"
	"testing"
)

func evaluate(text string) (float64, error) {
	nodes, err := Parse("a.sjon", text)
	if err != nil {
		return 0, err
	}
	return Evaluate(nodes[0], func(symbol *Node) (float64, error) {
		if symbol.Text != "N" {
			return 0, errors.New("unknown")
		}
		return 100, nil
	})
}

func TestExpressions(t *testing.T) {
	for text, want := range map[string]float64{
		"0xFFFFFFFF": math.MaxUint32, "-1.5e2": -150, "#| a |# ; b\n 1_000": 1000,
		"#|# The first bar does not close this. |# 3": 3,

		"(ceil (/ N 64))": 2, "(- N)": -100, "(- N 1 2)": 97, "(mod -1 3)": 2, "(clamp N 0 9)": 9,
		"(lerp 2 4 0.5)": 3, "(smoothstep 0 2 1)": 0.5, "(degrees (pi))": 180,
		"(if (> N 1) 7 unknown)": 7, "(let [a 2 N (* a N)] (+ a N))": 202, "(and 1 (or 0 -1))": 1,
	} {
		if got, err := evaluate(text); err != nil || got != want {
			t.Errorf("%s gives %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"(/ 1 0)":                 "1:1: error: (/ …) gives +Inf",
		"(+ 1\n (sqr 2))":         `2:2: error: there is no function "sqr"; did you mean "sqrt"?`,
		"(clamp 1)":               "[arity_mismatch]",
		"(+ [1])":                 "1:4: error: a number is needed here, not a list",
		"(+ 1]":                   "1:5: error: the bracket on line 1 needs a )",
		`"é\q"`:                   "1:3: error: this is not a known escape",
		`"""a"`:                   `1:1: error: this string has no closing """`,
		"1e999":                   "[repr_out_of_range]",
		strings.Repeat("[", 1000): "1:66: error: forms are nested deeper than the limit",
	} {
		if _, err := evaluate(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s gives %v, want %s", text, err, want)
		}
	}
}
