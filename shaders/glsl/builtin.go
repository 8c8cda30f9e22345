package glsl

import (
	"slices"
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// builtin is one form of a built-in function that becomes an operation of the IR. builtins.glsl has the others.
//
// Each parameter, and the result, has a letter. The arguments decide the function's type T, which is a scalar or a
// vector:
//
//	T  that type
//	M  that type or its scalar, which stands for every component
//	S  its scalar
//	B, I, U, F  its shape in bool, int, uint or float
//	b, u  a bool, a uint
//	2, 4  a vec2, a vec4
type builtin struct {
	params string
	result byte
	kinds  []ir.Kind // those that T may be made of, in the order of the implicit conversions
	widths string    // those that T may have
	op     string    // the IR's operator or function; "" if that has the name of the GLSL function
}

const (
	anyWidth = "1234"
	vectors  = "234"
)

var (
	floats     = []ir.Kind{ir.F32}
	signed     = []ir.Kind{ir.I32, ir.F32}
	integers   = []ir.Kind{ir.I32, ir.U32}
	unsigned   = []ir.Kind{ir.U32}
	numbers    = []ir.Kind{ir.I32, ir.U32, ir.F32}
	bools      = []ir.Kind{ir.Bool}
	everything = []ir.Kind{ir.Bool, ir.I32, ir.U32, ir.F32}
)

// builtins holds the forms of each function. A name of the form a=b has the IR's name after the sign.
var builtins = func() map[string][]builtin {
	table := map[string][]builtin{}
	add := func(params string, result byte, kinds []ir.Kind, widths, names string) {
		for entry := range strings.FieldsSeq(names) {
			name, op, _ := strings.Cut(entry, "=")
			table[name] = append(table[name], builtin{params, result, kinds, widths, op})
		}
	}
	add("T", 'T', floats, anyWidth, `radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp log
		exp2 log2 sqrt inversesqrt=inverseSqrt floor ceil trunc fract round roundEven=round dFdx=dpdx dFdy=dpdy fwidth
		dFdxFine=dpdxFine dFdyFine=dpdyFine fwidthFine dFdxCoarse=dpdxCoarse dFdyCoarse=dpdyCoarse fwidthCoarse`)
	add("TT", 'T', floats, anyWidth, "atan=atan2 pow")
	add("TM", 'T', floats, anyWidth, "mod")
	add("MT", 'T', floats, anyWidth, "step")
	add("MMT", 'T', floats, anyWidth, "smoothstep")
	add("TTM", 'T', floats, anyWidth, "mix")
	add("TTB", 'T', everything, anyWidth, "mix=select")
	add("TTT", 'T', floats, anyWidth, "fma")
	add("TI", 'T', floats, anyWidth, "ldexp")
	add("T", 'T', signed, anyWidth, "abs sign")
	add("TM", 'T', numbers, anyWidth, "min max")
	add("TMM", 'T', numbers, anyWidth, "clamp")

	add("T", 'S', floats, vectors, "length")
	add("T", 'S', floats, "1", "length=abs")
	add("TT", 'S', floats, anyWidth, "distance")
	add("TT", 'S', floats, vectors, "dot")
	add("TT", 'S', floats, "1", "dot=*")
	add("TT", 'T', floats, "3", "cross")
	add("T", 'T', floats, vectors, "normalize")
	add("T", 'T', floats, "1", "normalize=sign")
	add("TT", 'T', floats, vectors, "reflect")
	add("TTS", 'T', floats, vectors, "refract")
	add("TTT", 'T', floats, vectors, "faceforward=faceForward")

	add("TT", 'B', numbers, vectors, "lessThan=< lessThanEqual=<= greaterThan=> greaterThanEqual=>=")
	add("TT", 'B', everything, vectors, "equal=== notEqual=!=")
	add("T", 'b', bools, vectors, "any all")
	add("T", 'T', bools, vectors, "not=!")

	add("T", 'I', floats, anyWidth, "floatBitsToInt=bitcast")
	add("T", 'U', floats, anyWidth, "floatBitsToUint=bitcast")
	add("T", 'F', integers, anyWidth, "intBitsToFloat=bitcast uintBitsToFloat=bitcast")
	add("T", 'I', integers, anyWidth, "bitCount=countOneBits findLSB=firstTrailingBit findMSB=firstLeadingBit")
	add("T", 'T', integers, anyWidth, "bitfieldReverse=reverseBits")
	add("Tuu", 'T', integers, anyWidth, "bitfieldExtract=extractBits")
	add("TTuu", 'T', integers, anyWidth, "bitfieldInsert=insertBits")
	add("T", 'u', floats, "2", "packUnorm2x16=pack2x16unorm packSnorm2x16=pack2x16snorm packHalf2x16=pack2x16float")
	add("T", 'u', floats, "4", "packUnorm4x8=pack4x8unorm packSnorm4x8=pack4x8snorm")
	add("T", '2', unsigned, "1", `unpackUnorm2x16=unpack2x16unorm unpackSnorm2x16=unpack2x16snorm
		unpackHalf2x16=unpack2x16float`)
	add("T", '4', unsigned, "1", "unpackUnorm4x8=unpack4x8unorm unpackSnorm4x8=unpack4x8snorm")
	return table
}()

// FunctionFor returns the name in GLSL of one of the IR's built-in functions, or of an operator that GLSL applies to
// vectors through a function. It returns "" if there is none.
func FunctionFor(op string) string {
	if forms := builtins[op]; len(forms) > 0 && forms[0].op == "" || slices.Contains(matrixFunctions, op) {
		return op
	}
	for name, forms := range builtins {
		if slices.ContainsFunc(forms, func(b builtin) bool { return b.op == op }) {
			return name
		}
	}
	return ""
}

// builtin returns a call to a built-in function. If it returns nil, known says whether the name is one of those.
func (p *parser) builtin(name token, args []*ir.Expr) (e *ir.Expr, known bool) {
	known = builtins[name.Text] != nil || slices.Contains(matrixFunctions, name.Text)
	if len(args) > 0 && args[0].Type.Kind == ir.Texture && !known {
		return p.textureFunction(name, args)
	}
	if len(args) > 0 && args[0].Type.Kind == ir.Matrix {
		return p.matrixFunction(name.Text, args), known
	}
	for _, form := range builtins[name.Text] {
		t := form.typeArgument(args)
		if t == nil {
			continue
		}
		for i, arg := range args {
			args[i] = cast(arg, letterType(form.params[i], t))
		}
		if form.op == "" {
			form.op = name.Text
		}
		return p.operation(form.op, letterType(form.result, t), args), true
	}
	return nil, known || lookupName.MatchString(name.Text)
}

// typeArgument returns the type T with which the form takes the arguments, or nil.
func (b builtin) typeArgument(args []*ir.Expr) *ir.Type {
	if len(args) != len(b.params) {
		return nil
	}
	width := args[strings.IndexByte(b.params, 'T')].Type.Width()
	if !strings.Contains(b.widths, string(rune('0'+width))) {
		return nil
	}
	for _, kind := range b.kinds {
		t := ir.VectorOf(kind, width)
		takes := slices.EqualFunc([]byte(b.params), args, func(letter byte, arg *ir.Expr) bool {
			return converts(arg.Type, letterType(letter, t)) || letter == 'M' && converts(arg.Type, ir.ScalarOf(kind))
		})
		if takes {
			return t
		}
	}
	return nil
}

func letterType(letter byte, t *ir.Type) *ir.Type {
	switch letter {
	case 'S':
		return ir.ScalarOf(t.Leaf())
	case 'B', 'I', 'U', 'F':
		return t.WithLeaf(everything[strings.IndexByte("BIUF", letter)])
	case 'b':
		return boolType
	case 'u':
		return uintType
	case '2', '4':
		return ir.VectorOf(ir.F32, int(letter-'0'))
	}
	return t
}

// operation returns the IR's operator or function, applied to arguments that have the types that it needs.
func (p *parser) operation(op string, result *ir.Type, args []*ir.Expr) *ir.Expr {
	switch op {
	case "*", "<", "<=", ">", ">=", "==", "!=":
		return binaryExpr(args[0], op, args[1])
	case "!":
		return not(args[0])
	case "bitcast":
		return folded(&ir.Expr{Op: ir.Bitcast, Type: result, Args: args})
	case "countOneBits", "firstTrailingBit", "firstLeadingBit":
		return cast(builtinExpr(op, args[0].Type, args...), result)
	case "mod":
		// The result has the sign of y, and that of the IR's remainder has the sign of x.
		x := p.repeatable(args[0])
		y := p.repeatable(args[1])
		times := builtinExpr("floor", result, binaryExpr(x.Clone(), "/", y.Clone()))
		return binaryExpr(x, "-", binaryExpr(y, "*", times))
	}
	if e := p.rounded(op, args); e != nil {
		return e
	}
	return builtinExpr(op, result, args...)
}

var matrixFunctions = []string{"transpose", "determinant", "matrixCompMult"}

// matrixFunction returns a call to a built-in function whose first argument is a matrix, or nil.
func (p *parser) matrixFunction(name string, args []*ir.Expr) *ir.Expr {
	t := args[0].Type
	switch {
	case name == "transpose" && len(args) == 1:
		return builtinExpr(name, ir.MatrixOf(ir.F32, t.Elem.Count, t.Count), args...)
	case name == "determinant" && len(args) == 1 && t.Count == t.Elem.Count:
		return builtinExpr(name, floatType, args...)
	case name == "matrixCompMult" && len(args) == 2 && args[1].Type == t:
		return p.byColumns(args[0], "*", args[1], t)
	}
	return nil
}

// IsFunctionName reports whether a word is the name of one of GLSL's built-in functions.
func IsFunctionName(word string) bool {
	return builtins[word] != nil || lookupName.MatchString(word) ||
		builtInDeclarations[ir.Fragment]().functions[word] != nil ||
		slices.Contains(matrixFunctions, word) || word == "textureSize"
}
