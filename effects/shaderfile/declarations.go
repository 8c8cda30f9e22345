package shaderfile

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// ShadertoyDeclarations returns GLSL that declares all of Shadertoy's variables, for an editor to complete. A shader's
// own prelude has only those that it mentions.
func ShadertoyDeclarations() string {
	lines := slices.Sorted(maps.Values(hostVariables))
	for i := range channelCount {
		lines = append(lines, fmt.Sprintf("uniform sampler2D iChannel%d;", i))
	}
	return strings.Join(append(lines, fmt.Sprintf("vec3 iChannelResolution[%d];", channelCount)), "\n")
}
