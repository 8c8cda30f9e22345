package check

import (
	"maps"
	"slices"
	"strings"
)

// letterNames spells the letters of a signature for authors.
var letterNames = map[byte]string{
	'T': "T", 'S': "scalar", 'M': "T or scalar", 'I': "integers", 'B': "bool", 'P': "pointer", 'X': "matrix",
	'R': "struct", 't': "texture", 'c': "coordinates", 'o': "offset", 'd': "vec2u", 'x': "texel", 'p': "position",
	'l': "level", 's': "sampler", 'b': "bool", 'f': "f32", 'i': "i32", 'u': "u32",
	'k': "sampler_comparison", '2': "vec2f", '4': "vec4f", 'j': "vec4i", 'v': "vec4u",
}

// Functions returns the signature of each built-in function, in the form "mix(T, T, T or scalar) -> T". T is the scalar
// or vector that the arguments decide. A parameter that ends in "?" may be left out.
func Functions() (signatures []string) {
	for _, name := range slices.Sorted(maps.Keys(builtins)) {
		s := builtins[name]
		params := make([]string, len(s.params))
		for i := range params {
			params[i] = letterNames[s.params[i]]
			if i >= len(params)-s.optional {
				params[i] += "?"
			}
		}
		text := name + "(" + strings.Join(params, ", ") + ")"
		if s.result != 0 {
			text += " -> " + letterNames[s.result]
		}
		signatures = append(signatures, text)
	}
	return signatures
}

// TypeNames lists the predeclared types.
func TypeNames() []string {
	return append(slices.Sorted(maps.Keys(namedTypes)),
		"array", "atomic", "ptr", "texture_2d", "texture_3d", "texture_storage_2d", "texture_storage_3d",
		"texture_2d_array", "texture_cube", "texture_cube_array", "texture_multisampled_2d", "texture_storage_2d_array",
		"texture_depth_2d", "texture_depth_2d_array", "texture_depth_cube", "texture_depth_cube_array",
		"texture_depth_multisampled_2d")
}
