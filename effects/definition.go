// Package effects is the model of an effect: its parameters, textures and passes, as plain data that
// can cross a process boundary. A Definition is valid once it exists and is never modified.
package effects

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// ID names an effect as "namespace.func".
type ID string

// NewID joins a namespace and a function name.
func NewID(namespace, fn string) ID { return ID(namespace + "." + fn) }

// Namespace returns the part before the dot.
func (id ID) Namespace() string {
	namespace, _, _ := strings.Cut(string(id), ".")
	return namespace
}

// Func returns the name by which the DSL calls the effect.
func (id ID) Func() string {
	_, fn, _ := strings.Cut(string(id), ".")
	return fn
}

// Definition is one effect, with everything needed to run it.
type Definition struct {
	ID          ID
	Name        string
	Description string
	Tags        []string
	Keywords    []string  // other words by which users search for the effect
	Credit      string    // who made the effect
	InputName   string    // what the author calls the main input, if that is not "input"
	Help        string    // the text of help.md
	Span        diag.Span // the definition file
	Builtin     bool      // embedded in Weft

	Params   []Param // in declared order, which is the DSL's positional order
	Textures []Texture
	Passes   []Pass
	Programs map[string]Program // by the name that passes use

	Buffers []Buffer
	Queues  []Queue
	Frames  []Schedule // if there are none, the passes run in order

	// These name the textures that the effect outputs, apart from what its passes write to outputTex. Each is the
	// name of one of its own textures, the name of an input that it passes through, or "".
	OutputTex, OutputVolume, OutputGeometry string

	ExternalTexture string // the name of a texture that the host fills
	ExternalMesh    string // "mesh0" when the host fills global_mesh0_positions, _normals and _uvs
	Meshes          []Mesh // builtinMeshes; the first is the default

	Aliases        map[string]string // old parameter names to current ones
	OpenCategories []string
	DefaultProgram string
	Hidden         bool
	DeprecatedBy   string

	Script Script

	Objects *Objects // nil unless the effect works with a 3D scene

	Handles []Handle // what can be dragged on the picture

	// Values lists the values that the effect gives to formulas.
	Values []ValueOutput

	// Interface is set for a component, which is a graph of other effects and has no passes of its own.
	Interface *Interface
	// Body is set for a component that comes from a library. A project holds the bodies of its own components.
	Body Body
	// Parts lists the components that a library's component brings with it. A catalog takes those that it lacks.
	Parts []*Definition

	// InGo is set for an effect that is written in Go with package pass. Such an effect has a single Pass, which has
	// no program and only names the textures.
	InGo bool
	// Stateful is set for an effect written in Go if its frames depend on earlier frames.
	Stateful bool
}

// Program is one WGSL file of an effect.
type Program struct {
	Source shaders.Source
	Layout []shaders.Packed
}

// ValueOutput is a value that a node gives to formulas, which read it as NODE.Name.
type ValueOutput struct {
	Name, Label string
	Formula     string // In it, the parameters of the effect are plain names.
}

// Mesh is an OBJ model that comes with an effect.
type Mesh struct {
	Name   string
	File   string // as diagnostics name it
	Source string // the file's text; only the default mesh has it
}

// Script is the JavaScript behind an effect's hooks. It is the zero value for an effect with none.
type Script struct {
	Code                             string // the bundled module, with its source map
	Init, Update, Destroy, AsyncInit bool   // which hooks the effect has
}

// Param returns the parameter with that name. That may be one of the MaskParams or the LayerParams, which Params does
// not list.
func (d *Definition) Param(name string) (*Param, bool) {
	if p, ok := paramNamed(d.Params, name); ok {
		return p, true
	}
	return d.implicitParam(name)
}

func paramNamed(params []Param, name string) (*Param, bool) {
	return find(params, func(p *Param) bool { return p.Name == name })
}

// ParamFor returns the parameter that sets a uniform.
func (d *Definition) ParamFor(uniform string) (*Param, bool) {
	return find(d.Params, func(p *Param) bool { return p.Uniform == uniform })
}

// ParamNames lists the parameters in declared order.
func (d *Definition) ParamNames() []string {
	names := make([]string, len(d.Params))
	for i := range d.Params {
		names[i] = d.Params[i].Name
	}
	return names
}

// Texture returns the declared texture with that name.
func (d *Definition) Texture(name string) (*Texture, bool) {
	return find(d.Textures, func(t *Texture) bool { return t.Name == name })
}

// Reads reports whether any pass has one of the named textures among its inputs, or any queue copies from one.
func (d *Definition) Reads(names ...string) bool {
	copied, _ := d.CopiedTextures()
	return overlaps(copied, names) || slices.ContainsFunc(d.Passes, func(p Pass) bool { return binds(p.Inputs, names) })
}

// Writes reports whether any pass draws or stores to one of the named textures, or any queue copies to one.
func (d *Definition) Writes(names ...string) bool {
	_, copied := d.CopiedTextures()
	return overlaps(copied, names) || slices.ContainsFunc(d.Passes, func(p Pass) bool {
		attaches := p.Depth.Texture != "" && slices.Contains(names, p.Depth.Texture)
		return attaches || binds(p.Outputs, names) || binds(p.StorageTextures, names)
	})
}

func overlaps(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

func binds(bindings []Binding, names []string) bool {
	return slices.ContainsFunc(bindings, func(b Binding) bool { return slices.Contains(names, b.Value) })
}

func find[T any](items []T, match func(*T) bool) (*T, bool) {
	for i := range items {
		if match(&items[i]) {
			return &items[i], true
		}
	}
	return nil, false
}
