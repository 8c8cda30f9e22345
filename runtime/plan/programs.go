package plan

import (
	_ "embed" // for go:embed
	"maps"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// programCache holds on to the shaders that recent plans have used. Package shaders parses and builds a
// source only once for as long as its module is held.
type programCache struct {
	lastUsed map[*shaders.Module]int
	now      int // counts plans
}

// keptPlans is the number of plans after which a shader that none of them used is forgotten.
const keptPlans = 16

// age counts a new plan, and forgets the shaders that have gone unused for too long.
func (c *programCache) age() {
	c.now++
	maps.DeleteFunc(c.lastUsed, func(_ *shaders.Module, used int) bool { return c.now-used > keptPlans })
}

// build returns the program for a source and options with any warnings, or nil and the errors.
func (c *programCache) build(source shaders.Source, opts shaders.Options) (*shaders.Program, diag.List) {
	module, faults := shaders.Parse(source)
	if module == nil {
		return nil, faults
	}
	if c.lastUsed == nil {
		c.lastUsed = map[*shaders.Module]int{}
	}
	c.lastUsed[module] = c.now
	return module.Build(opts)
}

// passProgram is one pass of an effect, with the program that some node has built for it.
type passProgram struct {
	def     *effects.Definition
	index   int
	program *shaders.Program
}

// passCheck is the result of effects.Definition.CheckPass.
type passCheck struct {
	layouts []shaders.VertexLayout
	misfits diag.List
}

// checkPass checks a pass only once for all the nodes that run it.
func (c *compiler) checkPass(p passProgram) passCheck {
	check, ok := c.checks[p]
	if !ok {
		check.layouts, check.misfits = p.def.CheckPass(p.index, p.program)
		c.checks[p] = check
	}
	return check
}

// BuildUtility builds one of Weft's own shaders. They are tested, so it panics at a fault.
func BuildUtility(name, text string, defines ...shaders.Define) *shaders.Program {
	var cache programCache
	source := shaders.Source{File: "<" + name + ">", Text: text}
	program, faults := cache.build(source, shaders.Options{Defines: defines})
	if program == nil {
		panic(faults)
	}
	return program
}

var (
	//go:embed wgsl/copy.wgsl
	copySource string
	//go:embed wgsl/unpack.wgsl
	unpackSource string
	//go:embed wgsl/resample.wgsl
	resampleSource string
)

// CopyProgram stretches a texture over its target. It binds the texture and then a sampler.
var CopyProgram = sync.OnceValue(func() *shaders.Program { return BuildUtility("copy", copySource) })

var unpackProgram = sync.OnceValue(func() *shaders.Program { return BuildUtility("unpack", unpackSource) })

var resampleProgram = sync.OnceValue(func() *shaders.Program { return BuildUtility("resample", resampleSource) })
