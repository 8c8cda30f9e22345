package check

import (
	"slices"
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// signature describes a built-in function with a letter for the type of each parameter and of the result.
//
// A capital letter is derived from the function's type parameter, which its arguments decide:
//
//	T  that type
//	S  its scalar type
//	M  either of those two
//	I  its shape, in i32
//	B  bool, or its shape in bool
//	P  a pointer to it
//	X  its transpose
//	R  the struct that the function returns
//
// The letter t is a texture. The other small letters and the digits are in fixedTypes, or are listed at textureParam.
type signature struct {
	params   string
	optional int // how many of the last parameters may be left out
	result   byte
	accepts  func(*ir.Type) bool // which T it takes
}

var fixedTypes = map[byte]*ir.Type{
	'b': ir.ScalarOf(ir.Bool), 'f': ir.ScalarOf(ir.F32), 'i': ir.ScalarOf(ir.I32), 'u': ir.ScalarOf(ir.U32),
	'2': ir.VectorOf(ir.F32, 2), '4': ir.VectorOf(ir.F32, 4), 'j': ir.VectorOf(ir.I32, 4), 'v': ir.VectorOf(ir.U32, 4),
	'3': ir.VectorOf(ir.F32, 3), 's': namedTypes["sampler"], 'k': namedTypes["sampler_comparison"],
}

func anyShape(t *ir.Type) bool     { return t.Width() > 0 }
func floats(t *ir.Type) bool       { return anyShape(t) && t.Leaf().IsFloat() }
func ints(t *ir.Type) bool         { return anyShape(t) && t.Leaf().IsInt() && t.Leaf() != ir.AbstractInt }
func bools(t *ir.Type) bool        { return anyShape(t) && t.Leaf() == ir.Bool }
func numbers(t *ir.Type) bool      { return anyShape(t) && t.Leaf() != ir.Bool }
func signed(t *ir.Type) bool       { return numbers(t) && t.Leaf() != ir.U32 }
func vectors(t *ir.Type) bool      { return numbers(t) && t.Kind == ir.Vector }
func floatVectors(t *ir.Type) bool { return floats(t) && t.Kind == ir.Vector }
func triples(t *ir.Type) bool      { return floats(t) && t.Count == 3 }
func matrices(t *ir.Type) bool     { return t.Kind == ir.Matrix }
func squares(t *ir.Type) bool      { return matrices(t) && t.Count == t.Elem.Count }
func atomics(t *ir.Type) bool      { return t.Kind == ir.Atomic }
func unsized(t *ir.Type) bool      { return t.Kind == ir.Array && t.Count == 0 }
func loadable(t *ir.Type) bool     { return t.Constructible || atomics(t) }

var builtins = func() map[string]*signature {
	table := map[string]*signature{}
	for names, s := range map[string]*signature{
		`acos acosh asin asinh atan atanh ceil cos cosh degrees exp exp2 floor fract inverseSqrt log log2
		quantizeToF16 radians round saturate sin sinh sqrt tan tanh trunc
		dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine fwidth fwidthCoarse fwidthFine`: {"T", 0, 'T', floats},
		"atan2 pow step": {"TT", 0, 'T', floats},
		"fma smoothstep": {"TTT", 0, 'T', floats},
		"mix":            {"TTM", 0, 'T', floats},
		"ldexp":          {"TI", 0, 'T', floats},
		"frexp modf":     {"T", 0, 'R', floats},
		"length":         {"T", 0, 'S', floats},
		"distance":       {"TT", 0, 'S', floats},
		"abs":            {"T", 0, 'T', numbers},
		"sign":           {"T", 0, 'T', signed},
		"min max":        {"TT", 0, 'T', numbers},
		"clamp":          {"TTT", 0, 'T', numbers},
		"select":         {"TTB", 0, 'T', anyShape},
		"all any":        {"T", 0, 'b', bools},
		"dot":            {"TT", 0, 'S', vectors},
		"cross":          {"TT", 0, 'T', triples},
		"normalize":      {"T", 0, 'T', floatVectors},
		"reflect":        {"TT", 0, 'T', floatVectors},
		"refract":        {"TTS", 0, 'T', floatVectors},
		"faceForward":    {"TTT", 0, 'T', floatVectors},
		"transpose":      {"T", 0, 'X', matrices},
		"determinant":    {"T", 0, 'S', squares},

		"countLeadingZeros countOneBits countTrailingZeros": {"T", 0, 'T', ints},
		"firstLeadingBit firstTrailingBit reverseBits":      {"T", 0, 'T', ints},

		"extractBits":                   {"Tuu", 0, 'T', ints},
		"insertBits":                    {"TTuu", 0, 'T', ints},
		"dot4U8Packed":                  {"uu", 0, 'u', nil},
		"dot4I8Packed":                  {"uu", 0, 'i', nil},
		"pack4x8snorm pack4x8unorm":     {"4", 0, 'u', nil},
		"pack4xI8 pack4xI8Clamp":        {"j", 0, 'u', nil},
		"pack4xU8 pack4xU8Clamp":        {"v", 0, 'u', nil},
		"unpack4x8snorm unpack4x8unorm": {"u", 0, '4', nil},
		"unpack4xI8":                    {"u", 0, 'j', nil},
		"unpack4xU8":                    {"u", 0, 'v', nil},

		"pack2x16snorm pack2x16unorm pack2x16float":       {"2", 0, 'u', nil},
		"unpack2x16snorm unpack2x16unorm unpack2x16float": {"u", 0, '2', nil},

		"atomicAdd atomicSub atomicMax atomicMin atomicAnd atomicOr atomicXor atomicExchange": {"PS", 0, 'S', atomics},

		"atomicLoad":                {"P", 0, 'S', atomics},
		"atomicStore":               {"PS", 0, 0, atomics},
		"atomicCompareExchangeWeak": {"PSS", 0, 'R', atomics},
		"arrayLength":               {"P", 0, 'u', unsized},
		"workgroupUniformLoad":      {"P", 0, 'T', loadable},

		"storageBarrier textureBarrier workgroupBarrier": {"", 0, 0, nil},

		"textureDimensions":            {"tl", 1, 'd', textures},
		"textureNumLevels":             {"t", 0, 'u', mipmapped},
		"textureNumLayers":             {"t", 0, 'u', (*ir.Type).IsArrayed},
		"textureNumSamples":            {"t", 0, 'u', (*ir.Type).IsMultisampled},
		"textureLoad":                  {"tpl", 0, 'x', addressable},
		"textureStore":                 {"tpx", 0, 0, writable},
		"textureSample":                {"tsco", 1, 'x', sampleable},
		"textureSampleBias":            {"tscfo", 1, '4', filterable},
		"textureSampleLevel":           {"tscfo", 1, 'x', sampleable},
		"textureSampleGrad":            {"tsccco", 1, '4', filterable},
		"textureSampleBaseClampToEdge": {"tsc", 0, '4', flatPicture},
		"textureGather":                {"ltsco", 1, '4', gatherable},
		"textureGatherCompare":         {"tkcfo", 1, '4', comparesWith},

		"textureSampleCompare textureSampleCompareLevel": {"tkcfo", 1, 'f', comparesWith},
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = s
		}
	}
	return table
}()

func (c *checker) builtin(n *ir.Expr, s *signature) {
	s = s.forTexture(n)
	c.arity(n, n.Name, len(s.params)-s.optional, len(s.params))
	var t *ir.Type
	if s.accepts != nil {
		t = typeArgument(n, s)
		if t == nil {
			c.mismatch(n, n.Name)
		}
	}
	for i, arg := range n.Args {
		want := letterType(s.params[i], t, arg.Type)
		if s.params[i] <= 'Z' && s.params[i] >= 'A' && arg.Type.Width() != want.Width() {
			c.mismatch(n, n.Name)
		}
		n.Args[i] = c.convert(arg, want)
		if s.params[i] == 'o' {
			c.constant(arg)
		}
	}
	if n.Name == "textureGather" && s.params[0] == 'l' && uint64(c.constant(n.Args[0]).Values[0].I) > 3 {
		c.fail(n.Args[0].Pos, "the component to gather must be 0, 1, 2 or 3")
	}
	if n.Name == "workgroupUniformLoad" && n.Args[0].Type.Space != ir.Workgroup {
		c.fail(n.Args[0].Pos, "workgroupUniformLoad needs a pointer to a workgroup variable")
	}
	switch {
	case s.result == 'R':
		n.Type = resultStruct(n.Name, t)
	case s.result == 'T' && t.Kind == ir.Atomic:
		n.Type = t.Elem
	default:
		n.Type = letterType(s.result, t, nil)
	}
}

// typeArgument returns the type T of a call, or nil if its arguments give none that s accepts.
func typeArgument(n *ir.Expr, s *signature) *ir.Type {
	t := n.Args[strings.IndexAny(s.params, "TPt")].Type
	if s.params[0] == 'P' {
		if t.Kind != ir.Pointer {
			return nil
		}
		t = t.Elem
	}
	if s.params[0] != 'T' {
		return accepted(s, t)
	}
	generic := len(strings.TrimRight(s.params, "IBu"))
	kind, ok := commonLeaf(n.Args[:generic]...)
	if !ok || t.Kind > ir.Matrix {
		return nil
	}
	if !kind.IsAbstract() {
		return accepted(s, t.WithLeaf(kind))
	}
	// Abstract arguments take the first type that fits. They stay abstract only if the call is folded.
	for _, to := range []ir.Kind{ir.AbstractInt, ir.I32, ir.AbstractFloat, ir.F32} {
		if converts(kind, to) && (!to.IsAbstract() || n.Foldable()) && s.accepts(t.WithLeaf(to)) {
			return t.WithLeaf(to)
		}
	}
	return nil
}

func accepted(s *signature, t *ir.Type) *ir.Type {
	if s.accepts(t) {
		return t
	}
	return nil
}

// letterType returns the type that a signature's letter stands for, given the call's type T.
// Where the letter allows several types, the type of the given argument decides.
func letterType(letter byte, t, given *ir.Type) *ir.Type {
	switch letter {
	case 'T', 't':
		return t
	case 'P':
		return given
	case 'S':
		if t.Kind == ir.Atomic {
			return t.Elem
		}
		return ir.ScalarOf(t.Leaf())
	case 'M', 'B':
		kind := t.Leaf()
		if letter == 'B' {
			kind = ir.Bool
		}
		if given.IsScalar() {
			return ir.ScalarOf(kind)
		}
		return t.WithLeaf(kind)
	case 'I':
		return t.WithLeaf(ir.I32)
	case 'X':
		return ir.MatrixOf(t.Leaf(), t.Elem.Count, t.Count)
	case 'c', 'o', 'd', 'x', 'p', 'l':
		return textureParam(letter, t, given)
	}
	return fixedTypes[letter]
}

// textureParam returns the type for a letter that depends on a texture: c for coordinates, o for an offset,
// d for dimensions and x for a texel. p is a position and l is a level, in either kind of integer.
func textureParam(letter byte, texture, given *ir.Type) *ir.Type {
	kind := ir.I32
	width := texture.Count
	switch letter {
	case 'x':
		return texture.Elem
	case 'c':
		kind = ir.F32
	case 'd':
		kind = ir.U32
	case 'l':
		width = 1
	}
	if slices.Contains([]byte("pl"), letter) && given.Leaf() == ir.U32 {
		kind = ir.U32
	}
	return ir.VectorOf(kind, width)
}

// resultStruct returns a type that has no name in WGSL, and so is never printed.
func resultStruct(function string, t *ir.Type) *ir.Type {
	members := []ir.Member{{Name: "fract", Type: t}, {Name: "whole", Type: t}}
	switch function {
	case "frexp":
		members[1] = ir.Member{Name: "exp", Type: t.WithLeaf(ir.I32)}
	case "atomicCompareExchangeWeak":
		members = []ir.Member{{Name: "old_value", Type: t.Elem}, {Name: "exchanged", Type: fixedTypes['b']}}
	}
	return ir.StructOf(function+"_result", members[0].Pos, members)
}
