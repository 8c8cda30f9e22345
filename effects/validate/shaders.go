package validate

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// Shaders builds each pass's WGSL, with the defines at their defaults, and compares it with the
// definition. It is too slow to run on every load. WGSL that does not build is an Error. Anything that only has no
// effect is a Warning: a uniform or a texture that nothing supplies, and an input or a parameter that nothing reads.
// The findings of Definition.Mistakes are added too.
func Shaders(def *effects.Definition) diag.List {
	if def.InGo || def.Interface != nil {
		return nil
	}
	c := shaderChecker{
		def: def, modules: map[string]*shaders.Module{},
		supplied: map[string]bool{}, read: map[string]bool{}, bound: map[string]bool{},
	}
	for _, name := range slices.Sorted(maps.Keys(def.Programs)) {
		module, diags := shaders.Parse(def.Programs[name].Source)
		c.modules[name] = module
		c.diags.Add(diags...)
	}
	for i := range def.Params {
		for _, name := range chain.UniformsOf(&def.Params[i]) {
			c.supplied[name] = true
		}
	}
	programs := make([]*shaders.Program, len(def.Passes))
	for i := range def.Passes {
		programs[i] = c.build(&def.Passes[i])
	}
	for i, program := range programs {
		if program != nil {
			c.compare(i, program)
		}
	}
	if !c.diags.HasErrors() {
		c.unreadParameters()
		c.diags.Add(def.Mistakes(programs)...)
	}
	c.diags.Sort()
	return slices.Compact(c.diags) // Passes that share a program find the same faults in it.
}

type shaderChecker struct {
	def      *effects.Definition
	modules  map[string]*shaders.Module // nil for one that does not parse
	supplied map[string]bool            // the uniforms that parameters set
	read     map[string]bool            // the uniforms that passes use
	bound    map[string]bool            // the textures that reach a shader
	diags    diag.List
}

// build returns nil if the pass's WGSL has errors.
func (c *shaderChecker) build(pass *effects.Pass) *shaders.Program {
	module := c.modules[pass.Program]
	if module == nil {
		return nil
	}
	program, diags := module.Build(c.def.ShaderOptions(pass, func(p *effects.Param) effects.Value { return p.Default }))
	c.diags.Add(diags...)
	if program == nil {
		return nil
	}
	for _, resource := range program.Resources {
		if input, ok := pass.Input(resource.Name); ok {
			c.bound[input.Value] = true
		}
	}
	return program
}

func (c *shaderChecker) compare(index int, program *shaders.Program) {
	pass := &c.def.Passes[index]
	_, faults := c.def.CheckPass(index, program)
	c.diags.Add(faults...)
	findings := append(c.uniforms(pass, program), c.textures(pass, program)...)
	if program.Compute == "" && len(pass.Outputs) == 0 && pass.Depth.Texture == "" {
		warning := diag.Warningf(pass.Span, "no-output", "the pass draws to no texture")
		findings.Add(warning.WithHint(`add outputs: { color: "outputTex" }`))
	}
	for _, d := range findings {
		d.Message = fmt.Sprintf("passes[%d]: %s", index, d.Message)
		c.diags.Add(d)
	}
}

func (c *shaderChecker) uniforms(pass *effects.Pass, program *shaders.Program) (findings diag.List) {
	for _, field := range program.Uniforms.Fields {
		source := chain.Resolve(c.def, pass, field.Name, c.sets)
		known := c.read[field.Name]
		c.markRead(field.Name, source.Mapped)
		if known || source.Origin != chain.Upstream || c.arrives(source.Mapped) || c.arrives(source.Name) {
			continue
		}
		d := diag.Warningf(pass.Span, "unsupplied-uniform",
			"%s reads the uniform %q, which nothing supplies", c.fileOf(pass), field.Name)
		if !c.def.IsStarter() {
			d.Message += " unless an earlier effect happens to"
		}
		findings.Add(d.WithHint(c.howToSupply(source.Mapped, c.modules[pass.Program])))
	}
	return findings
}

// fileOf returns the name of a pass's shader file, without its folder.
func (c *shaderChecker) fileOf(pass *effects.Pass) string {
	return filepath.Base(c.def.Programs[pass.Program].Source.File)
}

func (c *shaderChecker) sets(uniform string) bool { return c.supplied[uniform] }

// arrives reports whether the effect can count on a uniform from its chain, or from its onUpdate hook.
func (c *shaderChecker) arrives(uniform string) bool {
	fromHook := c.def.Script.Update && strings.Contains(c.def.Script.Code, uniform)
	return fromHook || chain.SignatureOf(c.def).Expects(uniform)
}

func (c *shaderChecker) howToSupply(uniform string, module *shaders.Module) string {
	if p, ok := c.def.Param(cmp.Or(c.def.Aliases[uniform], uniform)); ok {
		return fmt.Sprintf("the parameter %q sets the uniform %q", p.Name, p.Uniform)
	}
	spare := slices.DeleteFunc(slices.Sorted(maps.Keys(c.supplied)), module.Mentions)
	return cmp.Or(diag.Closest(uniform, spare), "declare it in globals")
}

func (c *shaderChecker) textures(pass *effects.Pass, program *shaders.Program) (findings diag.List) {
	var unbound []string
	for _, resource := range program.Resources {
		if _, ok := pass.Input(resource.Name); !ok && resource.Kind == shaders.Texture {
			unbound = append(unbound, resource.Name)
			warning := diag.Warningf(pass.Span, "unbound-texture",
				"%s reads the texture %q, which no input supplies", c.fileOf(pass), resource.Name)
			findings.Add(warning.WithHint("name it in the pass's inputs"))
		}
	}
	for _, b := range pass.Buffers {
		if !c.modules[pass.Program].Mentions(b.Variable) {
			findings.Add(diag.Warningf(pass.Span, "unread-input", "%s has no buffer %q", c.fileOf(pass), b.Variable).
				WithHint("name the entry after the shader's variable, or remove it"))
		}
	}
	for _, input := range pass.Inputs {
		// An input that goes unread may still join a chain or give a count, or be a second name for a texture.
		useful := slices.Contains(chainInputs, input.Value) || pass.Count.Of == "input" || c.bound[input.Value]
		if !c.modules[pass.Program].Mentions(input.Key) && (!useful || unbound != nil) {
			warning := diag.Warningf(pass.Span, "unread-input", "%s has no texture %q", c.fileOf(pass), input.Key)
			hint := cmp.Or(diag.Closest(input.Key, unbound), "name the input after the shader's texture, or remove it")
			findings.Add(warning.WithHint(hint))
		}
	}
	return findings
}

func (c *shaderChecker) unreadParameters() {
	def := c.def
	if def.Script.Update || def.Script.AsyncInit || def.DrawsText() {
		return // Hooks and the text renderer receive every value, so any parameter may be read.
	}
	for pass, name := range chain.Controls(def) {
		c.markRead(name, chain.ResolveControl(def, pass, name, c.sets).Mapped)
	}
	if len(def.Frames) > 1 {
		c.markRead(chain.UniformFor(def, effects.SceneParam))
	}
	for i := range def.Passes {
		c.markMappedUniforms(&def.Passes[i])
	}
	for i := range def.Params {
		if p := &def.Params[i]; !c.isRead(p) {
			warning := diag.Warningf(p.Span, "unread-parameter", "globals.%s: nothing reads it", p.Name)
			c.diags.Add(warning.WithHint(howToRead(p)))
		}
	}
}

func howToRead(p *effects.Param) string {
	if p.IsPort() || p.Type == effects.TypeFile || p.Type.IsCompound() {
		return "name it in a pass's inputs, or remove it"
	}
	return fmt.Sprintf("use %q in a shader, or remove it", cmp.Or(p.Define, p.Uniform))
}

func (c *shaderChecker) markRead(uniforms ...string) {
	for _, name := range uniforms {
		c.read[name] = true
	}
}

// markMappedUniforms marks what a pass maps to a name in its shader, even if the present defines leave that unread.
func (c *shaderChecker) markMappedUniforms(pass *effects.Pass) {
	for _, mapping := range pass.Uniforms {
		if c.modules[pass.Program].Mentions(mapping.Key) {
			c.read[chain.UniformFor(c.def, mapping.Value)] = true
		}
	}
}

// isRead reports whether anything may read a parameter. A name anywhere in a shader counts, because other values of
// the defines may make that code reachable.
func (c *shaderChecker) isRead(p *effects.Param) bool {
	hasNoControl := !p.IsPort() && p.UI.Control == effects.NoControl
	choosesSampler := c.def.SamplesBy(p.Name)
	isForOthers := chain.IsSize(p.Uniform) || effects.IsHostUniform(p.Uniform) || hasNoControl
	if p.Type.IsCompound() {
		source, _ := c.def.SourceParam()
		return hasNoControl || c.def.Reads(p.Name) || p == source
	}
	isReadPort := p.IsPort() && c.def.Reads(p.Name)
	isReadFile := p.Type == effects.TypeFile && (p.File.Fills != p.Name || c.def.Reads(p.Name))
	if isForOthers || isReadPort || isReadFile || choosesSampler || c.def.Objects.Uses(p) {
		return true
	}
	return slices.ContainsFunc(append(chain.UniformsOf(p), cmp.Or(p.Define, p.Uniform)), func(name string) bool {
		for _, module := range c.modules {
			if module.Mentions(name) {
				return true
			}
		}
		return c.read[name]
	})
}
