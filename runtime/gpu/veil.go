package gpu

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/shaders/wgsl/ir"
)

// Older versions of Mesa's CPU driver, such as 22.3, compile a shader again at every draw if it branches
// on a uniform, with that value built in, and never free the result. They do so only for a uniform at a
// constant address. So there each uniform block is veiled: it becomes an array of one, indexed by a push
// constant that is never set and so is 0. The driver knows such an index to be the same for all pixels,
// and still reads each value once for them all.

// veilBytes is the size of the push constant.
const veilBytes = 4

// recompilesEachDraw reports whether an adapter needs the veil. The library does not give the driver's
// version, so the older ones are told by their lack of texture arrays.
func recompilesEachDraw(adapter *wgpu.Adapter) bool {
	return strings.HasPrefix(adapter.GetInfo().DriverDescription, "llvmpipe") &&
		!adapter.HasFeature(wgpu.NativeFeatureTextureBindingArray)
}

// These rely on how ir.Print writes: a declaration has a line of its own, an operator has spaces
// around it, and no name hides another.
var (
	uniformDeclaration = regexp.MustCompile(`var<uniform> (\S+): (.+);`)
	// word takes in whatever shows that a name is not the use of a variable: an attribute or a template
	// around it, a dot before it or a colon after it.
	word = regexp.MustCompile(`@\w+\([^)]*\)|\.?[\w[:^ascii:]]+(:|<[^>]*>)?`)
)

// veil returns printed code with its uniform blocks veiled.
func veil(code string) string {
	const index = ir.Generated + "veil"
	uses := map[string]string{}
	var added strings.Builder
	code = uniformDeclaration.ReplaceAllStringFunc(code, func(declaration string) string {
		parts := uniformDeclaration.FindStringSubmatch(declaration)
		name, element := parts[1], fmt.Sprint(index, "Element", len(uses))
		uses[name] = name + "[" + index + "].block"
		fmt.Fprintf(&added, "struct %s { @align(16) block: %s }\n", element, parts[2])
		return fmt.Sprintf("var<uniform> %s: array<%s, 1>;", name, element)
	})
	code = word.ReplaceAllStringFunc(code, func(w string) string { return cmp.Or(uses[w], w) })
	return code + added.String() + "var<push_constant> " + index + ": u32;\n"
}

// newModule compiles printed code, veiled if the driver needs that.
func (d *Device) newModule(device *wgpu.Device, code string) (*wgpu.ShaderModule, error) {
	compile := func(code string) (*wgpu.ShaderModule, error) {
		return device.CreateShaderModule(&wgpu.ShaderModuleDescriptor{WGSLDescriptor: &wgpu.ShaderModuleWGSLDescriptor{Code: code}})
	}
	if !d.veiled {
		return compile(code)
	}
	module, err := compile(veil(code))
	if err == nil {
		return module, nil
	}
	// A message must point into the code that the source map describes.
	plain, plainErr := compile(code)
	if plainErr == nil {
		plain.Release()
	}
	return nil, cmp.Or(plainErr, err)
}
