package gpu

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// Older versions of Mesa's CPU driver, such as 22.3, compile a shader again at every draw if it branches
// on a uniform, with that value built in, and never free the result. They do so only for a uniform at a
// constant address. So on those drivers each uniform block becomes an array of one element, indexed by a push
// constant that is never set and so is 0. Every shader gets this, because the driver also crashes on some shaders that
// have no branch if their uniforms are at a constant address.
//
// The driver then loads a value separately for each pixel, and again in each turn of a loop. So each entry point starts
// by copying the block to a variable, of which the driver keeps the members that are used.

// uniformIndexBytes is the size of the push constant.
const uniformIndexBytes = 4

// recompilesEachDraw reports whether an adapter needs its uniforms indexed. The library does not give the
// driver's version, so the older versions are recognised by their lack of texture arrays.
func recompilesEachDraw(name string, adapter *wgpu.Adapter) bool {
	return strings.HasPrefix(name, "llvmpipe") && !adapter.HasFeature(wgpu.NativeFeatureTextureBindingArray)
}

// These expressions rely on how ir.Print writes: a declaration has a line of its own, an operator has spaces
// around it, and no name hides another.
var (
	uniformDeclaration = regexp.MustCompile(`var<uniform> (\S+): (.+);`)
	entryPointHeader   = regexp.MustCompile(`(?m)^@(vertex|fragment|compute)\b.*\{$`)
	// word matches a name together with anything which shows that it is not the use of a variable:
	// an attribute or a template around it, a dot before it or a colon after it.
	word = regexp.MustCompile(`@\w+\([^)]*\)|\.?[\w[:^ascii:]]+(:|<[^>]*>)?`)
)

// indexUniforms rewrites printed code so that it reads each uniform block through an index.
func indexUniforms(code string) string {
	const index = ir.Generated + "uniformIndex"
	uses := map[string]string{}
	var added, copies strings.Builder
	_, structs, _ := strings.Cut(code, "\nstruct ")
	code = uniformDeclaration.ReplaceAllStringFunc(code, func(declaration string) string {
		parts := uniformDeclaration.FindStringSubmatch(declaration)
		name := parts[1]
		element := fmt.Sprint(index, "Element", len(uses))
		uses[name] = name + "[" + index + "].block"
		fmt.Fprintf(&added, "struct %s { @align(16) block: %s }\n", element, parts[2])
		// Only the merged block is visible to every stage. If an array in it were indexed at run time, the driver would
		// copy all of that array for every pixel.
		if name == ir.UniformBlockName && !strings.Contains(structs+parts[2], "array<") {
			fmt.Fprintf(&added, "var<private> %sCopy: %s;\n", element, parts[2])
			fmt.Fprintf(&copies, " %sCopy = %s;", element, uses[name])
			uses[name] = element + "Copy"
		}
		return fmt.Sprintf("var<uniform> %s: array<%s, 1>;", name, element)
	})
	code = word.ReplaceAllStringFunc(code, func(w string) string { return cmp.Or(uses[w], w) })
	code = entryPointHeader.ReplaceAllStringFunc(code, func(header string) string { return header + copies.String() })
	return code + added.String() + "var<push_constant> " + index + ": u32;\n"
}

// newModule compiles a program, with its uniforms indexed if the driver needs that.
func (d *Device) newModule(device *wgpu.Device, program *shaders.Program) (*wgpu.ShaderModule, error) {
	compile := func(code string) (*wgpu.ShaderModule, error) {
		source := wgpu.ShaderModuleWGSLDescriptor{Code: code}
		return device.CreateShaderModule(&wgpu.ShaderModuleDescriptor{WGSLDescriptor: &source})
	}
	if !d.indexesUniforms {
		return compile(program.Code)
	}
	module, err := compile(indexUniforms(program.Code))
	if err == nil {
		return module, nil
	}
	// The error must point into the code that the source map describes, so the original is compiled for its message.
	plain, plainErr := compile(program.Code)
	if plainErr == nil {
		plain.Release()
	}
	return nil, cmp.Or(plainErr, err)
}
