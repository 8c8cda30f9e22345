package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
)

// This file gives the WGSL form of names and calls that are written as in GLSL or Shadertoy.

func declareUniform(name, typ string) string {
	return fmt.Sprintf("declare @group(0) @binding(N) var<uniform> %s: %s;", name, typ)
}

func mapUniform(name, typ string) string {
	return fmt.Sprintf("%s and give the pass uniforms: { %s: '@%[2]s' }", declareUniform(name, typ), name)
}

func takeBuiltin(name, typ string) string {
	return fmt.Sprintf("give the entry point the parameter @builtin(%s) %[1]s: %s", name, typ)
}

// habits maps each name that WGSL lacks to a hint. A key may hold several names.
var habits = map[string]string{
	"mod": "write x - y * floor(x / y), or x % y if neither is ever negative",

	"inversesqrt": "write inverseSqrt", "faceforward": "write faceForward", "roundEven": "write round",
	"dFdx": "write dpdx", "dFdy": "write dpdy", "lerp": "write mix", "frac": "write fract", "fmod": "write x % y",
	"bitCount": "write countOneBits", "bitfieldReverse": "write reverseBits", "findLSB": "write firstTrailingBit",
	"findMSB": "write firstLeadingBit", "bitfieldExtract": "write extractBits", "bitfieldInsert": "write insertBits",
	"floatBitsToUint": "write bitcast<u32>(x)", "floatBitsToInt": "write bitcast<i32>(x)",
	"lessThan": "write a < b", "lessThanEqual": "write a <= b", "equal": "write a == b", "not": "write !a",
	"greaterThan": "write a > b", "greaterThanEqual": "write a >= b", "notEqual": "write a != b",
	"packHalf2x16": "write pack2x16float", "unpackHalf2x16": "write unpack2x16float",
	"barrier": "write workgroupBarrier",

	"uintBitsToFloat intBitsToFloat": "write bitcast<f32>(x)",

	"texture texture2D":     "write textureSample(texture, sampler, uv), with a variable of the type sampler",
	"textureLod":            "write textureSampleLevel(texture, sampler, uv, level)",
	"textureGrad":           "write textureSampleGrad(texture, sampler, uv, dx, dy)",
	"texelFetch imageLoad":  "write textureLoad(texture, position, level)",
	"imageStore":            "write textureStore(texture, position, value)",
	"textureSize imageSize": "write textureDimensions(texture)",

	"gl_FragCoord fragCoord":     takeBuiltin("position", "vec4f"),
	"gl_FrontFacing":             takeBuiltin("front_facing", "bool"),
	"gl_VertexID gl_VertexIndex": takeBuiltin("vertex_index", "u32"),
	"gl_InstanceID":              takeBuiltin("instance_index", "u32"),
	"gl_GlobalInvocationID":      takeBuiltin("global_invocation_id", "vec3u"),
	"gl_LocalInvocationID":       takeBuiltin("local_invocation_id", "vec3u"),
	"gl_FragColor fragColor":     "return the colour from a function whose result is @location(0) vec4f",
	"gl_Position":                "return it from a function whose result is @builtin(position) vec4f",
	"gl_PointSize":               "a point is always one pixel, so draw two triangles for a larger one",
	"iTime iGlobalTime TIME":     mapUniform("seconds", "f32"),
	"iTimeDelta TIMEDELTA":       mapUniform("deltaSeconds", "f32"),
	"iMouse":                     mapUniform("pointerClick", "vec4f"),
	"iDate":                      mapUniform("date", "vec4f"),
	"iFrameRate":                 mapUniform("frameRate", "f32"),
	"iFrame FRAMEINDEX":          declareUniform("frame", "i32"),
	"iResolution RENDERSIZE":     declareUniform("resolution", "vec2f"),
	"iChannel0 iChannel1 iChannel2 iChannel3": "declare @group(0) @binding(N) var inputTex: texture_2d<f32>; " +
		"and name it in the pass's inputs",
}

// nameHint returns what to write in WGSL for a name of GLSL or of one of its hosts, or "" for any other name.
func nameHint(name string) string {
	if typ := wgsl.TypeFromGLSL(name); typ != "" {
		return "write " + typ
	}
	for names, hint := range habits {
		if slices.Contains(strings.Fields(names), name) {
			return hint
		}
	}
	return ""
}

// arityHint returns the WGSL form of a built-in call that has the number of arguments which GLSL takes, or "".
func arityHint(n *ir.Expr) string {
	switch {
	case n.Name == "atan" && len(n.Args) == 2:
		return "write atan2(y, x)"
	case n.Name == "textureSample" && len(n.Args) == 2:
		return nameHint("texture")
	case n.Name == "textureLoad" && len(n.Args) == 2:
		return "add the mip level, which is usually 0"
	}
	return ""
}

// broadcasting lists the functions to which GLSL lets a scalar stand for a vector.
var broadcasting = []string{"min", "max", "clamp", "step", "smoothstep", "pow"}

// mismatchHint returns the WGSL form of a built-in call whose arguments have types that only GLSL takes, or "".
func mismatchHint(n *ir.Expr) string {
	vector := slices.IndexFunc(n.Args, func(arg *ir.Expr) bool { return arg.Type.Kind == ir.Vector })
	hasScalar := slices.ContainsFunc(n.Args, func(arg *ir.Expr) bool { return arg.Type.IsScalar() })
	if vector < 0 || !hasScalar || !slices.Contains(broadcasting, n.Name) {
		return ""
	}
	t := n.Args[vector].Type
	if t.Leaf().IsAbstract() {
		t = t.WithLeaf(ir.F32)
	}
	return fmt.Sprintf("make each scalar a vector with %s(...)", t)
}

// undefinedHint says how to supply a name that is not defined, or returns "" if it is probably misspelt.
func (c *checker) undefinedHint(name string) string {
	include := ""
	if c.includeFor != nil {
		include = c.includeFor(name)
	}
	if include != "" {
		include = "add #include " + include
	}
	return cmp.Or(include, nameHint(name))
}
