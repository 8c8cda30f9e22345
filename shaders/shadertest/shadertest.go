// Package shadertest writes random shaders together with what they must compute, to test all that
// rewrites WGSL. They use only integers, so that there is one right answer.
package shadertest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Program is a fragment shader with two uniforms, a and b. Its red, green and blue are the low three
// bytes of a sum, over 255.
type Program struct {
	WGSL string
	A, B int32 // the values to give the uniforms
	main *function
}

// Run returns the sum for the pixels of one column.
func (p Program) Run(column int) uint32 {
	m := memory{"a": {p.A}, "b": {p.B}, "x": {int32(column)}, "count": {2}, "cells": make([]int32, length), "sum": {0}}
	return uint32(31*p.main.call(m) + m["sum"][0])
}

// memory holds every variable by name, since no name is declared twice and nothing recurses.
// A pointer shares the slice of what it points to.
type memory map[string][]int32

// length is the number of elements in every array and vector.
const length = 4

// variable is a name in scope.
type variable struct {
	name     string // as an expression has it: a pointer's is "(*p)"
	indexed  bool   // an array or a vector
	vector   bool
	writable bool
	local    bool // a var of the function, which a callee may point to
}

// function takes a number and a pointer to one, unless it is the main one.
type function struct {
	name, number, pointee string
	body                  statement
}

func (f *function) call(m memory) int32 {
	f.body.run(m)
	return m["return"][0]
}

type generator struct {
	*rand.Rand
	scope     []variable
	functions []*function
	names     int
	calls     int // how many more the function may make, which bounds the size with calls inlined
}

// Random returns a program with branches, loops, calls, pointers and private variables, in which some
// values follow from the uniforms alone.
func Random(random *rand.Rand) Program {
	g := generator{Rand: random, scope: []variable{
		{name: "a"}, {name: "b"}, {name: "x"}, {name: "count", writable: true}, {name: "cells", indexed: true,
			writable: true},
	}}
	var text strings.Builder
	text.WriteString(`@group(0) @binding(0) var<uniform> a: i32;
@group(0) @binding(1) var<uniform> b: i32;
var<private> x: i32;
var<private> count = 2;
var<private> cells: array<i32, 4>;
var<private> sum: i32;
`)
	for range 3 {
		f := &function{name: g.name("work"), number: g.name("n")}
		pointer := g.name("p")
		f.pointee = "(*" + pointer + ")"
		f.body = g.body(variable{name: f.number}, variable{name: f.pointee, writable: true})
		const form = "fn %s(%s: i32, %s: ptr<function, i32>) -> i32 {\n%s}\n"
		fmt.Fprintf(&text, form, f.name, f.number, pointer, f.body.text)
		g.functions = append(g.functions, f)
	}
	main := &function{body: g.body()}
	fmt.Fprintf(&text, `fn run() -> i32 {
%s}
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
x = i32(at.x);
return vec4f(unpack4x8unorm(u32(31 * run() + sum)).rgb, 1);
}
`, main.body.text)
	return Program{WGSL: text.String(), A: g.Int32N(3), B: g.Int32N(9) - 3, main: main}
}

func (g *generator) name(stem string) string {
	g.names++
	return fmt.Sprint(stem, g.names)
}

// pick returns one of the variables in scope that qualify. There must be one.
func (g *generator) pick(qualifies func(variable) bool) variable {
	fit := slices.DeleteFunc(slices.Clone(g.scope), func(v variable) bool { return !qualifies(v) })
	return fit[g.IntN(len(fit))]
}

// body returns the statements of a function with those parameters.
func (g *generator) body(parameters ...variable) statement {
	defer g.enter(parameters...)()
	g.calls = 0
	first := g.declareScalar("var")
	g.calls = 3
	return sequence(first, g.block(3, jumps{}), g.block(2, jumps{}), g.observe(), g.leave())
}

// enter opens a scope; the caller defers the function that it returns.
func (g *generator) enter(declared ...variable) func() {
	outer := len(g.scope)
	g.scope = append(g.scope, declared...)
	return func() { g.scope = g.scope[:outer] }
}
