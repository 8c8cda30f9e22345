package shadertest

import (
	"fmt"
	"maps"
	"slices"
)

// expr is some WGSL and what it does. Go, like WGSL, makes the calls in an expression from left to right.
type expr[T any] struct {
	text string
	eval func(memory) T
}

var operators = map[string]func(a, b int32) int32{
	"+": func(a, b int32) int32 { return a + b },
	"-": func(a, b int32) int32 { return a - b },
	"*": func(a, b int32) int32 { return a * b },
	"&": func(a, b int32) int32 { return a & b },
	"^": func(a, b int32) int32 { return a ^ b },
	"/": func(a, b int32) int32 { return a / divisor(b) },
	"%": func(a, b int32) int32 { return a % divisor(b) },
}

func divisor(n int32) int32 {
	if n == 0 {
		return 1
	}
	return n
}

func (g *generator) operator() string {
	return slices.Sorted(maps.Keys(operators))[g.IntN(len(operators))]
}

// place returns a number in a variable: all of it, or an element.
func (g *generator) place(v variable, depth int) expr[[]int32] {
	if !v.indexed {
		return expr[[]int32]{v.name, func(m memory) []int32 { return m[v.name] }}
	}
	i := g.number(depth - 1)
	text := fmt.Sprintf("%s[%s & 3]", v.name, i.text)
	return expr[[]int32]{text, func(m memory) []int32 { return m[v.name][i.eval(m)&3:][:1] }}
}

// operand returns a number that is not a constant expression, since WGSL has stricter rules for those.
func (g *generator) operand(depth int) expr[int32] {
	p := g.place(g.pick(func(v variable) bool { return depth > 0 || !v.indexed }), depth)
	return expr[int32]{p.text, func(m memory) int32 { return p.eval(m)[0] }}
}

func (g *generator) number(depth int) expr[int32] {
	kind := g.IntN(10)
	switch {
	case kind == 0:
		n := g.Int32N(5)
		return expr[int32]{fmt.Sprint(n, "i"), func(memory) int32 { return n }}
	case depth <= 0 || kind < 4:
		return g.operand(depth)
	case kind == 4:
		no := g.number(depth - 1)
		yes := g.number(depth - 1)
		which := g.condition(depth - 1)
		return expr[int32]{fmt.Sprintf("select(%s, %s, %s)", no.text, yes.text, which.text), func(m memory) int32 {
			return map[bool]int32{false: no.eval(m), true: yes.eval(m)}[which.eval(m)]
		}}
	case kind == 5:
		a, b := g.number(depth-1), g.operand(depth-1)
		text := fmt.Sprintf("(%s << u32(%s))", a.text, b.text)
		return expr[int32]{text, func(m memory) int32 { return a.eval(m) << (b.eval(m) & 31) }}
	case kind < 8 && g.calls > 0 && len(g.functions) > 0:
		return g.call(depth)
	}
	a := g.number(depth - 1)
	op := g.operator()
	b := g.operand(depth - 1)
	return expr[int32]{infix(a.text, op, b.text), func(m memory) int32 { return operators[op](a.eval(m), b.eval(m)) }}
}

func infix(left, op, right string) string { return "(" + left + " " + op + " " + right + ")" }

func (g *generator) call(depth int) expr[int32] {
	g.calls--
	f := g.functions[g.IntN(len(g.functions))]
	n := g.number(depth - 1)
	p := g.place(g.pick(func(v variable) bool { return v.local && !v.vector }), depth)
	return expr[int32]{fmt.Sprintf("%s(%s, &%s)", f.name, n.text, p.text), func(m memory) int32 {
		number := n.eval(m)
		pointee := p.eval(m)
		m[f.number] = []int32{number}
		m[f.pointee] = pointee
		return f.call(m)
	}}
}

func (g *generator) condition(depth int) expr[bool] {
	kind := g.IntN(6)
	if depth > 0 && kind < 2 {
		a, b := g.condition(depth-1), g.condition(depth)
		if kind == 0 {
			return expr[bool]{infix(a.text, "&&", b.text), func(m memory) bool { return a.eval(m) && b.eval(m) }}
		}
		return expr[bool]{infix(a.text, "||", b.text), func(m memory) bool { return a.eval(m) || b.eval(m) }}
	}
	a, b := g.number(depth), g.number(depth)
	if kind == 2 {
		return expr[bool]{infix(a.text, "==", b.text), func(m memory) bool { return a.eval(m) == b.eval(m) }}
	}
	return expr[bool]{infix(a.text, "<", b.text), func(m memory) bool { return a.eval(m) < b.eval(m) }}
}
