package author

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/effects/validate"
	"github.com/weft/weft/internal/diag"
)

// Adapted is an effect that has been packed to run in Noisemaker.
type Adapted struct {
	// Definition has the name and the parameters by which a program calls the packed effect. It is nil, and there is no
	// Zip, if the effect cannot be packed at all.
	Definition  *effects.Definition
	Zip         []byte
	Differences []Difference
	OnlyWebGPU  bool // Noisemaker's WebGL2 back end cannot run it
}

// Runs reports whether Noisemaker can run the effect.
func (a *Adapted) Runs() bool {
	return !slices.ContainsFunc(a.Differences, func(d Difference) bool { return d.Fatal })
}

// adaptation is the state of one Adapt.
type adaptation struct {
	packer
	use         Use
	fn          string
	differences differenceList

	textures []effects.Texture
	renamed  map[string]string // the new name of each texture that has one
	passes   []effects.Pass
}

// Adapt packs an effect as user.fn, for the nodes that have a use. Unlike Pack, it keeps only what Noisemaker knows,
// and does the work of Weft's other features with more passes where it can. The error is a diag.List.
func Adapt(o Original, fn string, use Use) (*Adapted, error) {
	def := o.Definition
	if def.InGo || def.Script != (effects.Script{}) {
		const text = "runs Go or JavaScript, which a Portable effect cannot hold"
		return &Adapted{Differences: []Difference{{Text: text, Fatal: true}}}, nil
	}
	if err := validate.Shaders(def).Err(); err != nil {
		return nil, err
	}
	a := adaptation{packer: newPacker(o), use: use, fn: fn, differences: differences(def)}
	var err error
	a.lib, err = files.Open(o.Job)
	if err != nil {
		return nil, diag.List{diag.Errorf(def.Span, "unreadable-file", "%v", err)}
	}
	defer a.lib.Close()
	adapted := &Adapted{Definition: a.called(), Differences: a.differences}
	if !adapted.Runs() {
		return a.unadapted(adapted), nil
	}
	a.adaptTextures()
	a.addTables()
	for _, step := range def.Schedules()[0].Steps {
		a.adaptPass(&def.Passes[step.Index])
	}
	if a.passes == nil {
		a.handOn()
	}
	a.addData()
	a.addDefinition(a.definitionNode(adapted.Definition))
	if err := a.findings.Err(); err != nil {
		return nil, err
	}
	for _, finding := range a.findings {
		if finding.Code == codeFixedDefine {
			a.differences.add(false, "differs, because %s", finding.Message)
		} else {
			adapted.OnlyWebGPU = true
		}
	}
	adapted.Differences = a.differences
	adapted.Zip = a.zip()
	return adapted, nil
}

// unadapted completes the result for an effect that cannot run in Noisemaker. The program bypasses it, so its zip only
// declares the parameters, and has a pass that hands the input on.
func (a *adaptation) unadapted(adapted *Adapted) *Adapted {
	stub := *adapted.Definition
	stub.Description = "Stands for " + string(a.Definition.ID) + ", which only Weft can run"
	stub.OutputTex = ""
	stub.OutputVolume = ""
	stub.OutputGeometry = ""
	stub.ExternalTexture = ""
	stub.ExternalMesh = ""
	stub.Meshes = nil
	a.handOn()
	a.addDefinition(a.definitionNode(&stub))
	adapted.Zip = a.zip()
	return adapted
}

// handOn adds a pass that gives the effect's input, or else nothing, as its picture.
func (a *adaptation) handOn() {
	if a.Definition.IsStarter() {
		a.addUtility(clearUtility, effects.Pass{}, "", effects.OutputTex)
	} else {
		a.addUtility(copyUtility, effects.Pass{}, effects.InputTex, effects.OutputTex)
	}
}

// called returns the effect with the name and the parameters that it has once it is packed.
func (a *adaptation) called() *effects.Definition {
	def := *a.Definition
	def.ID = effects.NewID(effects.UserNamespace, a.fn)
	def.Builtin = false
	def.Params = slices.DeleteFunc(slices.Clone(def.Params), func(p effects.Param) bool {
		return !slices.Contains(knownTypes, p.Type) && !p.File.Added
	})
	for i := range def.Params {
		p := &def.Params[i]
		p.Soft = false
		v := a.use.Values[p.Name]
		if v.Kind == effects.NumberKind && p.Min.IsScalar() {
			p.Min = effects.Number(min(p.Min.Num, v.Num))
		}
		if v.Kind == effects.NumberKind && p.Max.IsScalar() {
			p.Max = effects.Number(max(p.Max.Num, v.Num))
		}
	}
	return &def
}

// value returns what a parameter is for this use, if it is one that BuildsIn.
func (a *adaptation) value(p *effects.Param) effects.Value {
	if v, ok := a.use.Values[p.Name]; ok {
		return v
	}
	return p.Default
}

// meshPrefix begins the names of the textures of a chain's mesh.
const meshPrefix = "global_mesh0_"

// adaptTextures gives each texture a name under which Noisemaker treats it as Weft does.
func (a *adaptation) adaptTextures() {
	def := a.Definition
	a.renamed = map[string]string{}
	for i := range def.Passes {
		for _, name := range repeatedFeedback(def, &def.Passes[i]) {
			a.renamed[name] = "global_" + a.fn + "_" + name + "_state"
		}
	}
	if !a.use.LoadedMesh && def.ExternalMesh == "" {
		// Under these names, Noisemaker reads only a mesh that it has loaded, and never one that a pass has drawn.
		for _, part := range []string{"positions", "normals", "uvs"} {
			a.renamed[meshPrefix+part] = "global_drawnMesh_" + part + "_state"
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.use.Tables)) {
		a.renamed[name] = name + "Table"
	}
	for _, t := range def.Textures {
		_, isParam := def.Param(t.Name)
		switch {
		case a.renamed[t.Name] != "":
		case effects.IsShared(t.Name) && t.Persistent && !effects.InStream(t.Name) && !hasStateName(t.Name):
			a.renamed[t.Name] = t.Name + "_state"
		case isParam || t.Name == "noise" || looksLikeSurface(t.Name):
			a.renamed[t.Name] = "_" + t.Name // Noisemaker would take the name for an argument or a surface.
		}
		t.Name = a.textureName(t.Name)
		t.Width = a.withFallback(a.plainDimension(t.Width, false))
		t.Height = a.withFallback(a.plainDimension(t.Height, true))
		a.textures = append(a.textures, t)
	}
}

// withFallback gives a dimension of an emitter its parameter's value as a fallback. Noisemaker finds a parameter either
// for the textures of a particle stream or for the others, but not for both.
func (a *adaptation) withFallback(d effects.Dimension) effects.Dimension {
	if p, ok := a.Definition.ParamFor(d.Uniform); ok && d.Kind == effects.ParamSize && a.Definition.StartsStream() {
		d.ParamDefault = a.value(p)
		d.Default = effects.Value{}
	}
	return d
}

// hasStateName reports whether Noisemaker keeps a shared texture from frame to frame because of its name.
func hasStateName(name string) bool { return new(effects.Definition).Persists(name) }

func looksLikeSurface(name string) bool {
	return len(name) > 1 && name[0] == 'o' && strings.ContainsAny(name[1:2], "0123456789")
}

func (a *adaptation) textureName(name string) string { return cmp.Or(a.renamed[name], name) }

// texturesIn returns some bindings with the new names of their textures.
func (a *adaptation) texturesIn(bindings []effects.Binding) []effects.Binding {
	bindings = slices.Clone(bindings)
	for i := range bindings {
		bindings[i].Value = a.textureName(bindings[i].Value)
	}
	return bindings
}
