package shaders

import (
	_ "embed" // for go:embed
	"sync"

	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
	"github.com/weft/weft/shaders/wgsl/check"
)

// SupportLibrary returns a function that gives the IR of some of Weft's own WGSL, which a stage adds to programs.
// The text is parsed and checked once, on first use. The result is shared, so a stage takes copies of its functions.
// The text is tested, so an error in it is a bug, and panics.
func SupportLibrary(text string) func() *ir.Module {
	return sync.OnceValue(func() *ir.Module {
		file, diags := wgsl.Parse(ir.GeneratedFile, text)
		if file == nil {
			panic(diags)
		}
		module, diags := check.Module(check.Input{File: file})
		if module == nil {
			panic(diags)
		}
		return module
	})
}

//go:embed polyfills.wgsl
var polyfillSource string

var polyfills = SupportLibrary(polyfillSource)
