package shadertest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// movingHeader has two functions that are costly enough to be hoisted or tabulated. The loop of one lacks its count.
// Every float in the program is a small whole number, so all drivers compute it exactly.
const movingHeader = `@group(0) @binding(0) var<uniform> frame: f32;
var<private> pixel: vec2f;
var<private> shared0: f32;
var<private> shared1: f32 = 3.0;
fn wrap(x: f32) -> f32 { return f32(i32(x) & 255); }
fn costly(x: f32, y: f32) -> f32 {
  var h = vec4u(vec4i(vec4f(x, y, 1.0, 2.0)));
  for (var i = 0; i < %d; i++) { h = (h.yzwx ^ (h >> vec4u(7u))) * 747796405u + h.zwxy; }
  return f32(h.x >> 24u);
}
fn mixed(h: vec4u) -> vec4u { return ((h.yzwx ^ (h >> vec4u(7u))) * 747796405u + h.zwxy) / 3u; }
fn straight(x: f32, y: f32) -> f32 {
  let h = vec4u(vec4i(vec4f(x, y, 1.0, 2.0)));
  return f32(mixed(mixed(mixed(mixed(mixed(mixed(mixed(mixed(h)))))))).x >> 23u);
}
fn bump(p: ptr<function, f32>, by: f32) { *p = wrap(*p + by); }
`

// movingGenerator writes one program.
type movingGenerator struct {
	*rand.Rand
	strings.Builder
	variables []string // those that are in scope and can be assigned to
	inputs    []string // the values that a number may start from, apart from the variables
	functions int
	names     int
	inLoop    bool
}

// RandomMoving returns a full-screen shader that mixes values which change with the frame and costly ones which do not,
// through every kind of statement. Its result has no meaning, so it can only be compared with itself.
func RandomMoving(random *rand.Rand) string {
	g := &movingGenerator{Rand: random, inputs: []string{"frame"}}
	return g.program(24, "pixel.x, pixel.y")
}

// RandomLattice is like RandomMoving, but many of its costly values are the same for all the pixels of a cell.
func RandomLattice(random *rand.Rand) string {
	g := &movingGenerator{Rand: random, inputs: []string{
		"frame", "pixel.x", "(x + 1.0)", "(y - 2.0)", "floor(pixel.y * 0.125 - 1.0)", "f32(i32(pixel.x) % 3)",
	}}
	return g.program(10, "floor(pixel.x * 0.0625) - 2.0, f32(i32(pixel.y) / 16)")
}

// program returns a shader whose costly function has that many rounds, and whose code starts from two arguments.
func (g *movingGenerator) program(rounds int, arguments string) string {
	fmt.Fprintf(g, movingHeader, rounds)
	for range 3 {
		fmt.Fprintf(g, "fn f%d(x: f32, y: f32) -> f32 {\n", g.functions)
		g.body()
		g.functions++
	}
	g.WriteString("fn top(x: f32, y: f32) -> f32 {\n")
	g.body()
	fmt.Fprintf(g, `@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  pixel = floor(at.xy);
  let result = top(%s);
  return vec4f(result, wrap(shared0 + frame), shared1, 255.0) / 255.0;
}
`, arguments)
	return g.String()
}

// body writes the statements of a function whose parameters are x and y.
func (g *movingGenerator) body() {
	g.variables = []string{"shared0", "shared1", "a", "b", "v.x", "v.y"}
	g.WriteString("var a = x; var b = costly(x, y); var v = vec2f(y, 1.0);\n")
	g.block(2)
	fmt.Fprintf(g, "return wrap(a + b + v.x + %s);\n}\n", g.number(2))
}

func (g *movingGenerator) variable() string { return g.variables[g.IntN(len(g.variables))] }

func (g *movingGenerator) number(depth int) string {
	kind := g.IntN(16)
	switch {
	case kind == 0 || kind == 1 && len(g.inputs) > 1:
		return g.inputs[g.IntN(len(g.inputs))]
	case depth == 0 || kind < 6:
		return g.variable()
	case kind < 10:
		return fmt.Sprintf("%s(%s, %s)", []string{"costly", "straight"}[kind%2], g.number(depth-1), g.number(0))
	case kind < 12 && g.functions > 0 && !g.inLoop:
		return fmt.Sprintf("f%d(%s, %s)", g.IntN(g.functions), g.number(depth-1), g.number(depth-1))
	case kind == 12:
		return fmt.Sprintf("select(%s, %s, %s)", g.number(0), g.number(0), g.condition(depth-1))
	}
	return fmt.Sprintf("wrap(%s + %s)", g.number(depth-1), g.number(depth-1))
}

func (g *movingGenerator) condition(depth int) string {
	test := fmt.Sprintf("(%s < %s)", g.number(depth), g.number(0))
	if depth > 0 && g.IntN(4) == 0 {
		return fmt.Sprintf("(%s && %s)", test, g.condition(depth))
	}
	return test
}

func (g *movingGenerator) block(depth int) {
	outer := slices.Clone(g.variables)
	for range 1 + g.IntN(3) {
		g.statement(depth)
	}
	g.variables = outer
}

// nested writes a block between two pieces of text.
func (g *movingGenerator) nested(before string, depth int, after string) {
	g.WriteString(before + "\n")
	g.block(depth - 1)
	g.WriteString(after + "\n")
}

func (g *movingGenerator) statement(depth int) {
	g.names++
	name := fmt.Sprint("n", g.names)
	kind := g.IntN(14)
	switch {
	case kind < 2:
		fmt.Fprintf(g, "var %s = %s;\n", name, g.number(2))
		g.variables = append(g.variables, name)
	case kind == 2:
		fmt.Fprintf(g, "if %s { return %s; }\n", g.condition(1), g.number(1))
	case kind == 3 && g.inLoop:
		fmt.Fprintf(g, "if %s { %s; }\n", g.condition(0), []string{"break", "continue"}[g.IntN(2)])
	case kind == 4 && g.IntN(2) == 0:
		fmt.Fprintf(g, "bump(&a, %s);\n", g.number(0))
	case depth == 0 || kind < 9:
		fmt.Fprintf(g, "%s = %s;\n", g.variable(), g.number(2))
	case kind < 11:
		g.nested("if "+g.condition(1)+" {", depth, "}")
		g.nested("else {", depth, "}")
	case kind == 11:
		g.nested(fmt.Sprintf("switch i32(%s) & 1 { case 0: {", g.number(1)), depth, "}")
		g.nested("default: {", depth, "} }")
	default:
		count := []string{"2", "3", "(i32(" + g.number(0) + ") & 3)"}[g.IntN(3)]
		inLoop := g.inLoop
		g.inLoop = true
		header := fmt.Sprintf("for (var %s = 0; %[1]s < %s; %[1]s++) { b = wrap(b + f32(%[1]s));", name, count)
		g.nested(header, depth, "}")
		g.inLoop = inLoop
	}
}
