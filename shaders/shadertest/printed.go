package shadertest

import "strings"

// InOneGroup moves the buffer of tables in printed code to group 0, so that the code can be built again as a source.
func InOneGroup(code string) string {
	return strings.Replace(code, "@group(1) @binding(0)", "@group(0) @binding(998)", 1)
}
