package printer

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/weft/weft/shaders/glsl"
	"github.com/weft/weft/shaders/ir"
)

// componentHelpers gives the body of each function that GLSL ES 3.00 or GLSL 1.20 lacks, and that works on one
// component at a time. Its parameters are a, b, c and d, and T is the type of its result.
var componentHelpers = map[string]string{
	"both":      "return a && b;",
	"either":    "return a || b;",
	"select":    "return c ? b : a;",
	"remainder": "float q = a / b; return a - b * sign(q) * floor(abs(q));",
	"trunc":     "return sign(a) * floor(abs(a));",
	"round":     "float r = floor(a + 0.5); return r - a == 0.5 ? r - mod(r, 2.0) : r;",
	"fma":       "return a * b + c;",
	"ldexp":     "return a * exp2(float(b));",
	"tanh":      "return 1.0 - 2.0 / (exp(2.0 * min(a, 40.0)) + 1.0);",

	"reverseBits":        "uint r = 0u; for (int i = 0; i < 32; i++) r = r << 1 | uint(a) >> i & 1u; return T(r);",
	"countOneBits":       "T n = T(0); for (uint v = uint(a); v != 0u; v &= v - 1u) n++; return n;",
	"countLeadingZeros":  "T n = T(32); for (uint v = uint(a); v != 0u; v >>= 1) n--; return n;",
	"countTrailingZeros": "T n = T(32); for (uint v = uint(a); v != 0u; v <<= 1) n--; return n;",
	"firstLeadingBit":    "int n = -1; for (T v = a < T(0) ? ~a : a; v != T(0); v >>= 1) n++; return T(n);",
	"firstTrailingBit":   "int n = 32; for (uint v = uint(a); v != 0u; v <<= 1) n--; return T(n == 32 ? -1 : n);",
	"extractBits":        "return c == 0u ? T(0) : a << 32u - b - c >> 32u - c;",
	"insertBits":         "T mask = T(d == 0u ? 0u : ~0u >> 32u - d << c); return a & ~mask | b << c & mask;",
}

// integerHelpers is like componentHelpers, for the functions that GLSL 1.20 has only for floats.
var integerHelpers = map[string]string{
	"abs":   "return a < T(0) ? -a : a;",
	"sign":  "return T(a > T(0)) - T(a < T(0));",
	"min":   "return a < b ? a : b;",
	"max":   "return a > b ? a : b;",
	"clamp": "return a < b ? b : a > c ? c : a;",
}

// wholeHelpers is like componentHelpers, for the functions that take their arguments whole. V is the type of a.
var wholeHelpers = map[string]string{
	"pack4x8unorm":   "uvec4 v = uvec4(clamp(a, 0.0, 1.0) * 255.0 + 0.5); " + joinBytes,
	"pack4x8snorm":   "uvec4 v = uvec4(ivec4(floor(clamp(a, -1.0, 1.0) * 127.0 + 0.5)) & 255); " + joinBytes,
	"unpack4x8unorm": "return vec4(uvec4(a) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;",
	"unpack4x8snorm": "return max(vec4(ivec4(a) << ivec4(24, 16, 8, 0) >> 24) / 127.0, -1.0);",
	"modf":           "V whole = sign(a) * floor(abs(a)); return T(a - whole, whole);",
	"frexp":          "V e = (floor(log2(max(abs(a), 1e-37))) + 1.0) * abs(sign(a)); return T(a * exp2(-e), I(e));",
}

const joinBytes = "return v.x | v.y << 8 | v.z << 16 | v.w << 24;"

var typeLetter = regexp.MustCompile(`\b[TVI]\b`)

// builtin returns a call to a built-in function that does not use a texture.
func (p *printer) builtin(e *ir.Expr, args []string) string {
	if e.IsImpureBuiltin() {
		p.unsupported(e.Name, e.Pos)
		return ""
	}
	first := e.Args[0].Type
	switch {
	case e.Name == "select" && e.Args[2].Type.IsScalar() && !p.hasEffects(e):
		return "(" + args[2] + " ? " + args[1] + " : " + args[0] + ")"
	case e.Name == "saturate":
		return call("clamp", args[0], "0.0", "1.0")
	case (e.Name == "all" || e.Name == "any") && first.IsScalar():
		return call("", args...)
	case componentHelpers[e.Name] != "" || wholeHelpers[e.Name] != "",
		first.Leaf().IsInt() && (integerHelpers[e.Name] != "" || e.Name == "dot"):
		return p.helper(e.Name, e, args)
	}
	name := glsl.FunctionFor(strings.TrimSuffix(strings.TrimSuffix(e.Name, "Fine"), "Coarse"))
	if name == "" {
		p.unsupported(e.Name, e.Pos)
	}
	return call(name, args...)
}

// helper defines a function of Weft's own for the types of an operation, and returns a call to it.
func (p *printer) helper(name string, e *ir.Expr, args []string) string {
	types := make([]*ir.Type, len(e.Args))
	for i, arg := range e.Args {
		types[i] = arg.Type
	}
	return call(p.defineHelper(name, e.Type, types), args...)
}

func (p *printer) defineHelper(name string, result *ir.Type, params []*ir.Type) (function string) {
	function = ir.Generated + name
	body := cmp.Or(componentHelpers[name], integerHelpers[name], wholeHelpers[name])
	switch {
	case name == "dot":
		terms := []string{"v.x", "v.y", "v.z", "v.w"}[:params[0].Count]
		body = "V v = a * b; return " + strings.Join(terms, " + ") + ";"
	case result.Kind == ir.Struct:
		function += "_" + strings.TrimSuffix(p.typeName(result), "_") // Each call has a struct of its own.
	case result.Kind == ir.Vector && wholeHelpers[name] == "":
		body = "return " + call("T", p.componentCalls(name, result, params)...) + ";"
	}
	declared := make([]string, len(params))
	for i, t := range params {
		declared[i] = fmt.Sprintf("%s %c", p.typeName(t), 'a'+i)
	}
	letters := map[string]*ir.Type{"T": result, "V": params[0], "I": params[0].WithLeaf(ir.I32)}
	body = typeLetter.ReplaceAllStringFunc(body, func(letter string) string { return p.typeName(letters[letter]) })
	p.Define(fmt.Sprintf("%s %s { %s }", p.typeName(result), call(function, declared...), body))
	return function
}

// componentCalls defines the scalar form of a helper, and returns a call to it for each component of a vector.
func (p *printer) componentCalls(name string, result *ir.Type, params []*ir.Type) (calls []string) {
	scalars := make([]*ir.Type, len(params))
	for i, t := range params {
		scalars[i] = ir.ScalarOf(t.Leaf())
	}
	function := p.defineHelper(name, result.Elem, scalars)
	for _, component := range "xyzw"[:result.Count] {
		args := make([]string, len(params))
		for i, t := range params {
			args[i] = string(rune('a' + i))
			if t.Kind == ir.Vector {
				args[i] += "." + string(component)
			}
		}
		calls = append(calls, call(function, args...))
	}
	return calls
}
