package chain

import (
	"iter"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// The uniforms that have rules of their own.
const (
	// VolumeSize is the length of a volume's edge. The volume's generator sets it for the whole chain, even for later
	// effects that have a parameter of this name.
	VolumeSize = "volumeSize"
	// StateSize is the side of the textures of a particle stream, which its emitter sets.
	StateSize = "stateSize"
	// ImageSize is the size of the picture that the host has loaded into an effect's external texture.
	ImageSize = "imageSize"
)

// IsSize reports whether a uniform is one that the head of a volume or particle chain sets for the whole chain.
func IsSize(uniform string) bool { return uniform == VolumeSize || uniform == StateSize }

// UniformsOf lists the names under which shaders can see a parameter. The first is the parameter's own uniform.
func UniformsOf(p *effects.Param) []string {
	names := []string{p.Uniform}
	if p.ColorModeUniform != "" {
		names = append(names, p.ColorModeUniform)
	}
	for _, preset := range p.Presets {
		names = append(names, preset.Uniform)
	}
	return names
}

func (s *Signature) findUniforms(def *effects.Definition) {
	s.sets = make(map[string]bool, len(def.Params))
	for i := range def.Params {
		p := &def.Params[i]
		names := UniformsOf(p)
		if p.IsPort() {
			names = names[1:] // A port has no value of its own.
		}
		for _, name := range names {
			s.sets[name] = true
		}
		if p.Type == effects.TypeFile && p.File.Added && !p.File.Takes(effects.MeshMedia) {
			s.loadsPicture = true
		}
	}
}

// Sets reports whether one of the effect's parameters sets a uniform.
func (s *Signature) Sets(uniform string) bool { return s.sets[uniform] }

// Expects reports whether the effect can count on a uniform from an earlier effect of any chain that it works on.
func (s *Signature) Expects(uniform string) bool {
	fromEmitter := uniform == "seed" || uniform == "resetState"
	fromChain := IsSize(uniform) || s.objects.Supplies(uniform)
	return fromChain || fromEmitter && !s.StartsStream && slices.Contains(s.Reads, effects.StreamPositions)
}

// Origin says what supplies a uniform.
type Origin uint8

// The origins, in order of precedence.
const (
	Own      Origin = iota // the node itself
	Builtin                // the runtime; see effects.BuiltinNamed
	Upstream               // the nearest earlier node that sets it, or else the node's onUpdate hook
	Constant               // the pass itself, which beats all the others; see effects.ConstantIn
)

// Provider says where the value of a name comes from.
type Provider struct {
	Origin Origin
	// Name is the uniform that supplies the value. From Upstream, Mapped is tried first, and then Name.
	Name string
	// Mapped is the uniform that the pass maps the name to, or else the name itself.
	Mapped string
}

// Resolve returns the source of a uniform that a pass's shader reads. The pass may be nil. sets reports whether the
// node itself sets a uniform. For each origin, the name that the pass maps the uniform to comes before its own name.
func Resolve(def *effects.Definition, pass *effects.Pass, name string, sets func(uniform string) bool) Provider {
	mapped := name
	if pass != nil {
		if to, ok := effects.Lookup(pass.Uniforms, name); ok {
			mapped = UniformFor(def, to)
		}
	}
	if _, ok := effects.ConstantIn(mapped); ok {
		return Provider{Origin: Constant, Name: name, Mapped: mapped}
	}
	candidates := [...]string{mapped, name}
	for _, candidate := range candidates {
		if sets(candidate) {
			return Provider{Origin: Own, Name: candidate, Mapped: mapped}
		}
	}
	for _, candidate := range candidates {
		if effects.BuiltinNamed(candidate) != effects.NotBuiltin {
			return Provider{Origin: Builtin, Name: candidate, Mapped: mapped}
		}
	}
	return Provider{Origin: Upstream, Name: name, Mapped: mapped}
}

// ResolveControl is Resolve for one of the Controls, where an author may also write the name of a parameter.
func ResolveControl(def *effects.Definition, pass *effects.Pass, name string, sets func(uniform string) bool) Provider {
	if !sets(name) {
		name = UniformFor(def, name)
	}
	return Resolve(def, pass, name, sets)
}

// UniformFor returns the uniform of the parameter with that name. If there is no such parameter, it returns the name.
func UniformFor(def *effects.Definition, name string) string {
	if p, ok := def.Param(name); ok {
		return p.Uniform
	}
	return name
}

// Controls yields the names whose values an effect uses outside its shaders: for sizes, repeats, counts, conditions
// and queues. Each comes with the pass whose mapping of uniforms applies to it, or with nil.
func Controls(def *effects.Definition) iter.Seq2[*effects.Pass, string] {
	return func(yield func(*effects.Pass, string) bool) {
		more := true
		add := func(pass *effects.Pass, names ...string) {
			for _, name := range names {
				if more && name != "" {
					more = yield(pass, name)
				}
			}
		}
		for _, t := range def.Textures {
			add(nil, t.Width.Uniform, t.Height.Uniform, t.Depth.Uniform)
			for _, formula := range []effects.Formula{t.Width.Formula, t.Height.Formula} {
				names, _ := formula.Uniforms() // A dimension of another kind has no formula, and names nothing.
				add(nil, names...)
			}
		}
		for i := range def.Passes {
			pass := &def.Passes[i]
			add(pass, pass.RepeatBy, pass.Count.Uniform, pass.Instances.Uniform)
			for _, predicate := range slices.Concat(pass.RunIf, pass.SkipIf) {
				add(pass, predicate.Uniform)
			}
			add(nil, pass.Viewport.Width.Uniform, pass.Viewport.Height.Uniform)
			for _, threads := range pass.Threads {
				add(nil, threads.Uniform)
			}
		}
		for _, formula := range def.Objects.Formulas() {
			names, _ := formula.Uniforms() // The formula was checked when the effect was loaded.
			add(nil, names...)
		}
		for _, b := range def.Buffers {
			add(nil, b.Per)
		}
		for _, queue := range def.Queues {
			for _, w := range queue.Writes {
				if w.From != effects.QueueInputs {
					add(nil, w.From)
				}
			}
		}
	}
}

// Inherited lists the uniforms that an effect reads but does not set, and so takes from earlier effects. The first
// call for an effect builds its shaders, with the defines at their defaults. The caller must not modify the list.
func Inherited(def *effects.Definition) []string {
	a := analyse(def)
	a.inheritedOnce.Do(func() { a.inherited = findInherited(def, &a.signature) })
	return a.inherited
}

func findInherited(def *effects.Definition, s *Signature) (names []string) {
	add := func(source Provider) {
		for _, name := range []string{source.Mapped, source.Name} {
			if source.Origin == Upstream && !slices.Contains(names, name) && !def.Objects.Supplies(name) {
				names = append(names, name)
			}
		}
	}
	for pass, name := range Controls(def) {
		add(ResolveControl(def, pass, name, s.Sets))
	}
	for i := range def.Passes {
		pass := &def.Passes[i]
		for _, field := range uniformFields(def, pass) {
			add(Resolve(def, pass, field.Name, s.Sets))
		}
	}
	return names
}

// uniformFields returns the uniforms that a pass's shader reads. A faulty shader reads none.
func uniformFields(def *effects.Definition, pass *effects.Pass) []shaders.Field {
	module, _ := shaders.Parse(def.Programs[pass.Program].Source)
	if module == nil {
		return nil
	}
	program, _ := module.Build(def.ShaderOptions(pass, func(p *effects.Param) effects.Value { return p.Default }))
	if program == nil {
		return nil
	}
	return program.Uniforms.Fields
}
