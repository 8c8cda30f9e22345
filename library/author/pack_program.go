package author

import (
	"cmp"
	"iter"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// programRequest says how a pass's program is to be written.
type programRequest struct {
	// supply gives each uniform its value. If it is nil, each is supplied under its own name.
	supply     func(shaders.Field) shaders.Supply
	onlyTarget int  // see shaders.Rewriting
	rewrite    bool // the author's text will not do
}

// packedProgram is a program in the zip.
type packedProgram struct {
	name         string
	layout       []shaders.Packed
	isGLSL       bool // the zip has only the author's GLSL
	isRewritten  bool // it is printed from the IR, and is not the author's text
	isAsWritten  bool // it is not adapted to Noisemaker
	bindsNothing bool

	uniforms  map[string]string // the new name of each uniform that has one
	resources []renamedResource
}

// renamedResource is a texture or a sampler with the name that it has in the zip.
type renamedResource struct {
	shaders.Resource
	newName string
}

func defaultOf(param *effects.Param) effects.Value { return param.Default }

// build returns the program of a pass, which Pack has checked.
func build(def *effects.Definition, pass *effects.Pass) (*shaders.Module, *shaders.Program, shaders.Options) {
	module, _ := shaders.Parse(def.Programs[pass.Program].Source)
	opts := def.ShaderOptions(pass, defaultOf)
	program, _ := module.Build(opts)
	return module, program, opts
}

// addProgram adds the program of a pass under a name with no folders, in WGSL and in GLSL. Noisemaker takes one entry
// point from a file, so a file with several becomes several files. Passes share a file if they need the same text.
func (p *packer) addProgram(pass *effects.Pass, request programRequest) packedProgram {
	module, program, opts := build(p.Definition, pass)
	packed := packedProgram{layout: opts.Layout, bindsNothing: program.Uniforms.Size == 0 && program.Resources == nil}
	for _, r := range program.Resources {
		packed.resources = append(packed.resources, renamedResource{r, r.Name})
	}
	if p.Definition.Programs[pass.Program].Source.Language == shaders.GLSL && !request.rewrite {
		packed.isGLSL = true
		packed.name = p.programName(pass, "")
		p.addOwnGLSL(packed.name, pass)
		return packed
	}
	inherited := slices.Clone(opts.Defines[len(pass.Defines):])
	text, isPlain := module.ForBrowser(opts, pass.Defines)
	overrides := slices.ContainsFunc(pass.Defines, func(d shaders.Define) bool { return p.defineOf(d.Name) != nil })
	if !isPlain || request.rewrite || overrides {
		text = p.rewrite(pass, request, &packed)
		inherited = nil
	}
	packed.name = p.programName(pass, text)
	if !packed.isRewritten && pass.Defines == nil {
		p.addOwnGLSL(packed.name, pass)
	}
	p.addText(packed.name, text, pass, shaders.Options{
		Defines: inherited, Layout: packed.layout, Buffers: opts.Buffers, VertexBuffers: opts.VertexBuffers,
	})
	return packed
}

// addText adds the WGSL of a program, and GLSL that is printed from it, unless the zip has them.
func (p *packer) addText(name, text string, pass *effects.Pass, opts shaders.Options) {
	file := "wgsl/" + name + ".wgsl"
	if p.contents[file] != nil {
		return
	}
	p.contents[file] = []byte(text)
	module, faults := shaders.Parse(shaders.Source{File: file, Text: text})
	if module != nil {
		_, faults = module.Build(opts)
	}
	if faults.HasErrors() {
		p.findings.Add(diag.Errorf(pass.Span, codeNotPortable, "the packed shader does not build: %v", faults.Err()))
		return
	}
	p.addPrintedGLSL(name, pass, module, opts)
}

// defineOf returns the parameter that is the define of that name, or nil.
func (p *packer) defineOf(name string) *effects.Param {
	params := p.Definition.Params
	if i := slices.IndexFunc(params, func(param effects.Param) bool { return param.Define == name }); i >= 0 {
		return &params[i]
	}
	return nil
}

// rewrite returns the program of a pass as it is printed from its IR. A parameter that is a define becomes a uniform.
func (p *packer) rewrite(pass *effects.Pass, request programRequest, packed *packedProgram) string {
	module, program, opts := build(p.Definition, pass)
	isGLSL := p.Definition.Programs[pass.Program].Source.Language == shaders.GLSL
	for i := len(pass.Defines); i < len(opts.Defines); i++ {
		opts.Defines[i].Variable = true
		if variable, _ := module.Build(opts); variable != nil && !isGLSL {
			program = variable
			continue
		}
		opts.Defines[i].Variable = false
		p.findings.Add(diag.Warningf(pass.Span, codeFixedDefine,
			"the define %s keeps its default, because the shader needs it as a constant", opts.Defines[i].Name))
	}
	supply := func(f shaders.Field) shaders.Supply {
		if param := p.defineOf(f.Name); param != nil {
			return shaders.Supply{Uniform: param.Uniform}
		}
		if request.supply == nil {
			return shaders.Supply{Uniform: f.Name}
		}
		return request.supply(f)
	}
	rewritten := program.Rewritten(shaders.Rewriting{Supply: supply, OnlyTarget: request.onlyTarget})
	*packed = packedProgram{isRewritten: true, uniforms: rewritten.Renamed}
	for _, r := range program.Resources {
		packed.resources = append(packed.resources, renamedResource{r, rewritten.Resources[r.Binding]})
	}
	return rewritten.Code
}

// programName returns the name of the program that has that WGSL, which may be new. The text is "" for GLSL alone.
func (p *packer) programName(pass *effects.Pass, text string) string {
	key := cmp.Or(text, pass.Program)
	if name, ok := p.names[key]; ok {
		return name
	}
	base := path.Base(pass.Program)
	name := base
	for n := 2; slices.Contains(slices.Collect(maps.Values(p.names)), name); n++ {
		name = base + strconv.Itoa(n)
	}
	p.names[key] = name
	return name
}

// addOwnGLSL adds any GLSL that the author has written for a pass.
func (p *packer) addOwnGLSL(name string, pass *effects.Pass) {
	stem := path.Join(p.Job.Dir(), path.Dir(pass.Program), "glsl", path.Base(pass.Program))
	for _, ext := range []string{".glsl", ".vert", ".frag"} {
		if glsl, err := p.lib.Raw(stem + ext); err == nil {
			p.contents["glsl/"+name+ext] = glsl
		}
	}
}

// adapt returns a pass that runs the program, and that binds whatever has a new name in it.
func (program packedProgram) adapt(pass effects.Pass) effects.Pass {
	original := pass
	pass.Program = program.name
	for _, old := range slices.Sorted(maps.Keys(program.uniforms)) {
		source, _ := effects.Lookup(original.Uniforms, old)
		pass.Uniforms = withBinding(pass.Uniforms, program.uniforms[old], cmp.Or(source, old))
	}
	for _, r := range program.resources {
		input, isInput := original.Input(r.Name)
		words, isSampled := effects.Lookup(original.Samplers, r.Name)
		switch {
		case r.newName == r.Name:
		case r.Kind == shaders.Texture && isInput:
			pass.Inputs = withBinding(pass.Inputs, r.newName, input.Value)
		case r.Kind == shaders.Sampler && isSampled:
			pass.Samplers = withBinding(pass.Samplers, r.newName, words)
		}
	}
	return pass
}

// withBinding returns a copy of some bindings, in which a key has that value.
func withBinding(bindings []effects.Binding, key, value string) []effects.Binding {
	others := slices.DeleteFunc(slices.Clone(bindings), func(b effects.Binding) bool { return b.Key == key })
	return append(others, effects.Binding{Key: key, Value: value})
}

// bindingsOf yields the maps of a pass that name things in its shader, each with its key in a definition.
func bindingsOf(pass *effects.Pass) iter.Seq2[string, []effects.Binding] {
	return func(yield func(string, []effects.Binding) bool) {
		_ = yield("inputs", pass.Inputs) && yield("uniforms", pass.Uniforms) && yield("samplerTypes", pass.Samplers)
	}
}

// bindingsNode returns a map of a pass. Noisemaker did not always take a number there, so each number becomes a
// hidden parameter of the definition in root.
func (p *packer) bindingsNode(root *tree.Node, bindings []effects.Binding) *tree.Node {
	object := fieldsOf()
	for _, b := range bindings {
		if n, isConstant := effects.ConstantIn(b.Value); isConstant {
			b.Value = p.constantParam(root, n)
		}
		setText(object, b.Key, b.Value)
	}
	return object
}

// constantParam returns the name of a hidden parameter whose value is n. It adds that to the definition if it is new.
func (p *packer) constantParam(root *tree.Node, n float64) string {
	if !slices.Contains(p.constants, n) {
		p.constants = append(p.constants, n)
	}
	// Later effects inherit uniforms, so the name is that of this effect alone.
	name := root.Get("func").Text + "Constant" + strconv.Itoa(slices.Index(p.constants, n)+1)
	if root.Get("globals") == nil {
		set(root, "globals", tree.Object)
	}
	put(root.Get("globals"), name, fieldsOf(
		keyed("type", textNode(string(effects.TypeFloat))),
		keyed("default", numberNode(n)),
		keyed("uniform", textNode(name)),
		keyed("ui", fieldsOf(keyed("control", valueNode(effects.Bool(false))))),
	))
	return name
}

// putLayouts gives a definition the uniformLayouts of the programs that have one.
func putLayouts(root *tree.Node, programs []packedProgram) {
	layouts := fieldsOf()
	for _, program := range programs {
		layout := fieldsOf()
		for _, packed := range program.layout {
			components := textNode("xyzw"[packed.First:][:packed.Size])
			put(layout, packed.Name, fieldsOf(keyed("slot", numberNode(packed.Slot)), keyed("components", components)))
		}
		if layout.Children != nil {
			put(layouts, program.name, layout)
		}
	}
	remove(root, "uniformLayouts")
	if layouts.Children != nil {
		put(root, "uniformLayouts", layouts)
	}
}
