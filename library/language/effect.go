package language

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/effects/shaderfile"
	"github.com/weft/weft/effects/validate"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
	"github.com/weft/weft/shaders"
)

// Effect is the effect whose files are being edited.
type Effect struct {
	Origin     library.Origin
	Definition *effects.Definition // its last version that loaded; nil if there is none
	// Texts holds the files that are open, as they are now. Any other is read from the effect's library.
	Texts map[string]string
}

// Alone returns the Effect of a file on disk that belongs to no effect. It may include the files below its folder.
func Alone(path string) Effect {
	dir, name := filepath.Split(path)
	return Effect{Origin: library.Origin{Job: effects.Job{Library: dir, Root: dir, Definition: name}}}
}

// pathOf returns the path in the effect's library of a file, given its name in diagnostics.
func (e Effect) pathOf(name string) string {
	path, _ := filepath.Rel(cmp.Or(e.Origin.Job.Library, "."), name) // A name outside the library cannot be read.
	return filepath.ToSlash(path)
}

// text returns the present text of a file.
func (e Effect) text(name string) (string, bool) {
	if IsShared(name) {
		text := shaders.SharedText(name)
		return text, text != ""
	}
	text, err := e.read(e.pathOf(name))
	return text, err == nil
}

func (e Effect) read(path string) (string, error) {
	if text, open := e.Texts[e.Origin.Job.Name(path)]; open {
		return text, nil
	}
	lib, err := files.Open(e.Origin.Job)
	if err != nil {
		return "", err
	}
	defer lib.Close()
	return lib.Read(path)
}

// sources lists each stage of each of the effect's shaders.
func (e Effect) sources() (all []shaders.Source) {
	if e.Definition == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(e.Definition.Programs)) {
		source := e.Definition.Programs[name].Source
		all = append(all, source)
		if source.Vertex != nil {
			all = append(all, *source.Vertex)
		}
	}
	return all
}

// Revised returns the definition that the effect would have if its open shaders were saved, and what weft check would
// then report of them. The definition is nil if there is none. It runs no JavaScript, and may be called from any
// goroutine.
func (e Effect) Revised() (*effects.Definition, diag.List) {
	var def *effects.Definition
	var faults diag.List
	switch job := e.Origin.Job; {
	case job.IsFile():
		def, faults = e.reloadFile()
	case e.Definition != nil:
		def, faults = e.withNewSources()
	default:
		return nil, e.checkUnused()
	}
	if def != nil && !faults.HasErrors() {
		faults.Add(validate.Shaders(def)...)
	}
	return def, faults
}

// reloadFile loads an effect that is one file, with the texts that are open.
func (e Effect) reloadFile() (*effects.Definition, diag.List) {
	job := e.Origin.Job
	lib, err := files.Open(job)
	if err != nil {
		return nil, nil // Loading the library has reported this.
	}
	defer lib.Close()
	// Which files it reads shows only in loading it, so each round adds those that the last one lacked.
	job.Root = ""
	job.Zipped = false
	job.Files = map[string][]byte{}
	for name, text := range e.Texts {
		job.Files[e.pathOf(name)] = []byte(strings.TrimPrefix(text, "\ufeff"))
	}
	for wanted := e.Origin.Used(); ; {
		for _, path := range wanted {
			_, has := job.Files[path]
			if data, err := lib.Raw(path); err == nil && !has {
				job.Files[path] = data
			}
		}
		loaded := shaderfile.Load(job)
		wanted = nil
		for _, input := range loaded.Inputs {
			_, has := job.Files[input.Path]
			if _, err := lib.Raw(input.Path); err == nil && !has {
				wanted = append(wanted, input.Path)
			}
		}
		switch {
		case loaded.NoEffect && e.Definition == nil:
			return nil, nil // It is a library of functions, which can be checked only where it is included.
		case wanted == nil:
			return loaded.Definition, loaded.Diagnostics
		}
	}
}

// withNewSources returns the definition with its shaders gathered anew.
func (e Effect) withNewSources() (*effects.Definition, diag.List) {
	def := *e.Definition
	def.Programs = maps.Clone(def.Programs)
	var faults diag.List
	for _, name := range slices.Sorted(maps.Keys(def.Programs)) {
		program := def.Programs[name]
		program.Source = e.gather(program.Source, &faults)
		def.Programs[name] = program
	}
	return &def, faults
}

func (e Effect) gather(source shaders.Source, faults *diag.List) shaders.Source {
	text, ok := e.text(source.File)
	if !ok {
		return source
	}
	gather := shaders.Gather
	if source.Language == shaders.GLSL {
		gather = shaders.GatherGLSL
	}
	gathered, found := gather(e.pathOf(source.File), text, e.Origin.Job.Name, e.read)
	faults.Add(found...)
	source.Text = gathered.Text
	source.Included = gathered.Included
	if source.Vertex != nil {
		source.Vertex = new(e.gather(*source.Vertex, faults))
	}
	return source
}

// checkUnused checks the open WGSL files when there is no definition. Their syntax is always checked. Their names and
// types are checked only if they belong to no effect and have an entry point, since a definition could supply defines.
func (e Effect) checkUnused() (faults diag.List) {
	for _, name := range slices.Sorted(maps.Keys(e.Texts)) {
		if dialectOf(name) != wgslDialect() || IsShared(name) {
			continue
		}
		module, found := shaders.Parse(e.gather(shaders.Source{File: name}, &faults))
		isAlone := name == e.Origin.Job.File()
		if module != nil && isAlone && (module.Mentions("fragment") || module.Mentions("compute")) {
			_, found = module.Build(shaders.Options{})
		}
		faults.Add(found...)
	}
	return faults
}

// paramFor returns the parameter that sets a uniform, or nil.
func (e Effect) paramFor(uniform string) *effects.Param {
	if e.Definition == nil {
		return nil
	}
	p, _ := e.Definition.ParamFor(uniform)
	return p
}

// supplies reports whether the effect or Weft gives a shader a uniform or a resource under a name.
func (e Effect) supplies(name string) bool {
	if effects.BuiltinNamed(name) != effects.NotBuiltin {
		return true
	}
	def := e.Definition
	if def == nil {
		return false
	}
	_, isBuffer := def.Buffer(name)
	setByParam := func(p effects.Param) bool { return slices.Contains(chain.UniformsOf(&p), name) }
	setByPass := func(pass effects.Pass) bool {
		return pass.IsPixelBuffer(name) || slices.Contains(namesBoundBy(&pass), name)
	}
	return isBuffer || def.Objects.Supplies(name) || slices.ContainsFunc(def.Params, setByParam) ||
		slices.ContainsFunc(def.Passes, setByPass)
}

// namesBoundBy lists the names in its shader to which a pass gives a value, a texture, a sampler or a buffer.
func namesBoundBy(pass *effects.Pass) (names []string) {
	for _, b := range slices.Concat(pass.Inputs, pass.Uniforms, pass.Samplers, pass.StorageTextures) {
		names = append(names, b.Key)
	}
	for _, b := range pass.Buffers {
		names = append(names, b.Variable)
	}
	for _, b := range pass.StorageBuffers {
		names = append(names, b.Name)
	}
	for _, s := range pass.SamplerStates {
		names = append(names, s.Variable)
	}
	return names
}

// defines reports whether a parameter or a pass gives a shader a constant under a name.
func (e Effect) defines(name string) bool {
	if e.Definition == nil {
		return false
	}
	setByPass := func(pass effects.Pass) bool {
		return slices.ContainsFunc(pass.Defines, func(d shaders.Define) bool { return d.Name == name })
	}
	return slices.ContainsFunc(e.Definition.Params, func(p effects.Param) bool { return p.Define == name }) ||
		slices.ContainsFunc(e.Definition.Passes, setByPass)
}

// textures lists the names under which the passes give textures to their shaders.
func (e Effect) textures() (names []string) {
	if e.Definition != nil {
		for _, pass := range e.Definition.Passes {
			for _, input := range pass.Inputs {
				names = append(names, input.Key)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// describeParam says in a sentence or two what a parameter is.
func describeParam(p *effects.Param) string {
	text := fmt.Sprintf("The parameter %q (%s)", p.UI.Label, p.Type)
	if p.Min.IsScalar() && p.Max.IsScalar() && len(p.Choices) == 0 {
		text += fmt.Sprintf(", from %g to %g", p.Min.Num, p.Max.Num)
	}
	const mostChoices = 12
	for _, choice := range p.Choices[:min(len(p.Choices), mostChoices)] {
		if choice.Value.IsScalar() {
			text += fmt.Sprintf(", %s = %g", choice.Name, choice.Value.Num)
		}
	}
	return strings.TrimSpace(text + ". " + p.UI.Hint)
}

// uniformType returns the type in which a shader takes a parameter, or "" if it is not a uniform.
func uniformType(p *effects.Param, isWGSL bool) string {
	names, ok := map[effects.Type][2]string{
		effects.TypeFloat: {"float", "f32"}, effects.TypeInt: {"int", "i32"}, effects.TypeMember: {"int", "i32"},
		effects.TypePalette: {"int", "i32"}, effects.TypeBoolean: {"bool", "i32"}, effects.TypeColor: {"vec3", "vec3f"},
		effects.TypeVec2: {"vec2", "vec2f"}, effects.TypeVec3: {"vec3", "vec3f"}, effects.TypeVec4: {"vec4", "vec4f"},
		effects.TypeMat3: {"mat3", "mat3x3f"},
	}[p.Type]
	switch {
	case !ok || p.Define != "":
		return ""
	case isWGSL:
		return names[1]
	}
	return names[0]
}

// builtinUniforms lists the built-in values that are offered for a new uniform.
var builtinUniforms = []effects.Param{
	{Uniform: "time", Type: effects.TypeFloat},
	{Uniform: "deltaTime", Type: effects.TypeFloat},
	{Uniform: "frame", Type: effects.TypeInt},
	{Uniform: "resolution", Type: effects.TypeVec2},
	{Uniform: "aspect", Type: effects.TypeFloat},
}

// uniformHelp says what a uniform of that name receives, or returns "".
func (e Effect) uniformHelp(name string) string {
	if p := e.paramFor(name); p != nil {
		return describeParam(p)
	}
	if e.Definition != nil {
		for i := range e.Definition.Passes {
			if source, ok := effects.Lookup(e.Definition.Passes[i].Uniforms, name); ok {
				return effects.BuiltinNamed(source).Help().Text
			}
		}
	}
	return effects.BuiltinNamed(name).Help().Text
}
