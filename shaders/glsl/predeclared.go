package glsl

import (
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// letterNames spells the letters of a builtin for authors.
var letterNames = map[byte]string{
	'T': "T", 'M': "T or scalar", 'S': "scalar", 'B': "bools", 'I': "ints", 'U': "uints", 'F': "floats",
	'b': "bool", 'u': "uint", '2': "vec2", '4': "vec4",
}

// irregularFunctions are the commonest forms of the built-in functions that take a sampler or a matrix.
var irregularFunctions = []string{
	"texture(sampler, coordinates, bias?) -> vec4",
	"texture2D(sampler, coordinates, bias?) -> vec4",
	"textureLod(sampler, coordinates, level) -> vec4",
	"textureGrad(sampler, coordinates, dx, dy) -> vec4",
	"textureOffset(sampler, coordinates, offset) -> vec4",
	"textureProj(sampler, coordinates) -> vec4",
	"textureGather(sampler, coordinates, component?) -> vec4",
	"texelFetch(sampler, position, level) -> vec4",
	"textureSize(sampler, level) -> ivec2",
	"transpose(matrix) -> matrix",
	"determinant(matrix) -> float",
	"matrixCompMult(T, T) -> T",
}

// Functions returns the signatures of the built-in functions, in the form "mix(T, T, T or scalar) -> T". T is the
// scalar or vector that the arguments decide. A parameter that ends in "?" may be left out.
func Functions() []string {
	signatures := slices.Clone(irregularFunctions)
	add := func(name string, params []string, result string) {
		signatures = append(signatures, name+"("+strings.Join(params, ", ")+") -> "+result)
	}
	for name, forms := range builtins {
		for _, form := range forms {
			var params []string
			for _, letter := range []byte(form.params) {
				params = append(params, letterNames[letter])
			}
			add(name, params, letterNames[form.result])
		}
	}
	for name, overloads := range builtInDeclarations[ir.Fragment]().functions {
		for _, f := range overloads {
			if strings.HasPrefix(name, "weft_") || builtins[name] != nil {
				break
			}
			var params []string
			for _, p := range f.params {
				params = append(params, TypeName(p.typ)+" "+p.name.Text)
			}
			add(name, params, TypeName(f.result))
		}
	}
	slices.Sort(signatures)
	return slices.Compact(signatures)
}

// TypeNames lists the predeclared types.
func TypeNames() []string { return slices.Sorted(maps.Keys(namedTypes)) }
