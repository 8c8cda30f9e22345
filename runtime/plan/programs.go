package plan

import (
	_ "embed" // for go:embed
	"maps"
	"sync"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// programCache holds parsed shaders and the programs built from them.
type programCache struct {
	modules map[shaders.Source]*cachedModule
	now     int // counts plans
}

type cachedModule struct {
	module   *shaders.Module
	faults   diag.List
	variants []cachedProgram // the newest last
	used     int
}

type cachedProgram struct {
	opts    shaders.Options
	program *shaders.Program
	faults  diag.List
}

// A source that no plan has used for keptPlans plans is forgotten, as are all but its newest variants.
const keptPlans, keptVariants = 16, 64

// age starts a new plan.
func (c *programCache) age() {
	c.now++
	maps.DeleteFunc(c.modules, func(_ shaders.Source, m *cachedModule) bool { return c.now-m.used > keptPlans })
}

// build returns the program for a source and options, or nil and the reasons.
func (c *programCache) build(source shaders.Source, opts shaders.Options) (*shaders.Program, diag.List) {
	m := c.modules[source]
	if m == nil {
		if c.modules == nil {
			c.modules = map[shaders.Source]*cachedModule{}
		}
		m = &cachedModule{}
		m.module, m.faults = shaders.Parse(source)
		c.modules[source] = m
	}
	m.used = c.now
	if m.module == nil {
		return nil, m.faults
	}
	for _, v := range m.variants {
		if v.opts.Equal(opts) {
			return v.program, v.faults
		}
	}
	v := cachedProgram{opts: opts}
	v.program, v.faults = m.module.Build(opts)
	m.variants = append(m.variants[max(len(m.variants)-keptVariants+1, 0):], v)
	return v.program, v.faults
}

// BuildOwn builds one of Weft's own shaders. They are tested, so a fault is a bug.
func BuildOwn(name, text string, defines ...shaders.Define) *shaders.Program {
	var cache programCache
	program, faults := cache.build(shaders.Source{File: "<" + name + ">", Text: text}, shaders.Options{Defines: defines})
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
var CopyProgram = sync.OnceValue(func() *shaders.Program { return BuildOwn("copy", copySource) })

var unpackProgram = sync.OnceValue(func() *shaders.Program { return BuildOwn("unpack", unpackSource) })

var resampleProgram = sync.OnceValue(func() *shaders.Program { return BuildOwn("resample", resampleSource) })
