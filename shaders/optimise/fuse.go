package optimise

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/lower"
)

// Part is a pass that goes into a fused program.
type Part struct {
	Program *shaders.Program // that of a Specialised
	Inputs  []Input          // one for each of its Resources
	// The texture that the pass would have drawn. The format of the last part is ignored.
	Width, Height int
	Format        string
}

// Input is what a part has at one of its resources.
type Input struct {
	// Part, if Fused is set, is the earlier part that is evaluated wherever this texture would be read.
	Fused bool
	Part  int

	Width, Height int  // of a 2D texture with one level, and otherwise 0
	KeepSampler   bool // the resource is a sampler, and reads through it must not become loads
	// PrefersSamples is set for such a texture of four floats, if the adapter samples a texel faster than it loads one.
	PrefersSamples bool
}

// CanEmulate reports whether a fused program can round a colour as a texture of that format would.
func CanEmulate(format string) bool {
	return format == "rgba16float" || format == "rgba32float" || format == "rgba8unorm"
}

// Origin is the index of a resource or field in one of the parts.
type Origin struct{ Part, Index int }

// These are the Origin.Part of the resources that no part has.
const (
	StoredTarget   = -1 // a storage texture that takes the place of the colour target at Index
	NearestSampler = -2 // a sampler that takes the nearest texel, and clamps to the edge
	Columns        = -3 // a row of Index texels, each of which holds its own column in red
	Rows           = -4 // a column of Index texels, each of which holds its own row
)

// Fused is one program that does the work of several.
type Fused struct {
	*shaders.Program
	ResourceFrom, FieldFrom []Origin // for each of its Resources and Fields
}

// Options say how a fused program is to run.
type Options struct {
	// KernelFormats, if set, asks for a compute program, and gives the formats of the last part's targets.
	KernelFormats []string
	// Truncates says that drawing to a half-float texture rounds towards zero, and not to the nearest value.
	Truncates bool
}

// Fuse returns a program that draws the last part, and evaluates the others where their textures would be read, with
// the rounding that their formats would give. Unless its sampler has KeepSampler set, a read of one texel becomes
// a load, or a sample of a texture that PrefersSamples. If a sampler that is kept reads a fused part, it must be like
// the NearestSampler. The program then samples Columns and Rows, to learn which texel the GPU would take.
//
// No part may have an Obstacle, except the last part of a program that stays a draw.
// A part with Derivatives may be read only at the pixel's own texel, and at an odd size only by a part with none.
func Fuse(parts []Part, opts Options) (*Fused, error) {
	last := parts[len(parts)-1].Program
	f := fuser{parts: parts, opts: opts, kernel: len(opts.KernelFormats) > 0, at: last.IR().Main.Pos}
	f.added = map[Origin]*ir.Var{}
	for i := range opts.KernelFormats {
		f.origins = append(f.origins, Origin{StoredTarget, i})
	}
	f.mergeUniforms()
	var root *ir.Shader
	for i := range parts {
		root = f.addPart(i)
	}
	f.uniforms.Binding = len(f.origins)
	shader := &ir.Shader{Main: root.Main, Vertex: root.Vertex, Uniforms: f.uniforms}
	if f.kernel {
		shader.Main = f.kernelEntry()
	}
	module, faults := lower.Optimised(shader.Entries()...)
	if module == nil {
		return nil, fmt.Errorf("the fused shader does not build: %w", faults)
	}
	shader.SetModule(module)
	program, err := last.Derive(shader)
	if err != nil {
		return nil, fmt.Errorf("the fused shader does not build: %w", err)
	}
	program.Print()
	return f.describe(program), nil
}

// fuser is the state of one Fuse.
type fuser struct {
	parts  []Part
	opts   Options
	kernel bool   // the result is a compute program
	at     ir.Pos // the position of the last part's entry point, which generated code takes

	uniforms *ir.Var            // the block that holds every part's uniforms
	members  []int              // for each part that has uniforms, its member of that block
	origins  []Origin           // by binding
	wrappers []wrapper          // for each part that has been added, unless it stays an entry point
	copier   ir.Copier          // of the support functions
	added    map[Origin]*ir.Var // the resources that no part has, once they are needed
	// derives says, for each part that has been added, whether it takes derivatives, or any part within it does.
	derives []bool
}

// zeroMember is the member of the fused uniform block that always holds zeros, which the driver cannot know.
const zeroMember = 0

// mergeUniforms lays out the block that holds every part's uniforms.
func (f *fuser) mergeUniforms() {
	members := []ir.Member{zeroMember: {Name: "zero", Type: ir.VectorOf(ir.U32, 4)}}
	for i, part := range f.parts {
		f.members = append(f.members, len(members))
		if block := part.Program.IR().Uniforms; block != nil {
			name := "part" + strconv.Itoa(i)
			size := part.Program.Uniforms.Size
			members = append(members, ir.Member{Name: name, Type: block.Type, Align: 16, Size: size})
		}
	}
	f.uniforms = ir.NewUniformBlock(members, 0, f.at)
}

// describe says where a built program's resources and fields came from.
func (f *fuser) describe(program *shaders.Program) *Fused {
	fused := &Fused{Program: program}
	for _, r := range program.Resources {
		fused.ResourceFrom = append(fused.ResourceFrom, f.origins[r.Binding])
	}
	if program.Uniforms.Size == 0 {
		return fused
	}
	for i, part := range f.parts {
		for j, field := range part.Program.Uniforms.Fields {
			field.Offset += f.uniforms.Type.Members[f.members[i]].Offset
			program.Uniforms.Fields = append(program.Uniforms.Fields, field)
			fused.FieldFrom = append(fused.FieldFrom, Origin{i, j})
		}
	}
	return fused
}

// addPart returns a copy of a part that uses the fused program's uniforms and bindings, and calls the parts that it
// reads. Unless the part is the last of a draw, its entry point becomes an ordinary function, and gets a wrapper.
func (f *fuser) addPart(index int) *ir.Shader {
	part := f.parts[index]
	original := part.Program.IR()
	called := index < len(f.parts)-1 || f.kernel
	var copier ir.Copier
	shader := &ir.Shader{Main: copier.Func(original.Main), Uniforms: copier.Var(original.Uniforms)}
	if !called {
		shader.Vertex = copier.Func(original.Vertex)
	}
	shader.Module = copier.Module()
	r := partRewriter{
		fuser: f, index: index, called: called, block: shader.Uniforms,
		inputs: map[*ir.Var]Input{}, loads: map[*ir.Var]*ir.Func{},
	}
	for i, resource := range part.Program.Resources {
		v := copier.Var(original.Resource(resource.Binding))
		v.Binding = len(f.origins)
		f.origins = append(f.origins, Origin{index, i})
		r.inputs[v] = part.Inputs[i]
	}
	var resets []*ir.Stmt
	if called {
		resets = resetPrivates(shader)
	}
	shader.WalkPostOrder(r.expr)
	r.fillOwnTexels(shader.Main)
	inherits := slices.ContainsFunc(part.Inputs, func(in Input) bool { return in.Fused && f.derives[in.Part] })
	f.derives = append(f.derives, r.derivatives || inherits)
	if called {
		f.wrappers = append(f.wrappers, f.newWrapper(index, shader.Main, resets))
	}
	return shader
}

// partRewriter rewrites the expressions of one part.
type partRewriter struct {
	*fuser
	index  int
	called bool    // the part's entry point becomes an ordinary function
	block  *ir.Var // the part's own uniforms
	inputs map[*ir.Var]Input
	loads  map[*ir.Var]*ir.Func // by texture, the result of samplingLoad
	// ownTexels holds, by part, the variable for the colour of another part at the pixel's own texel, or nil.
	ownTexels   []*ir.Var
	derivatives bool // the part's own code takes some
}

func (r *partRewriter) expr(e *ir.Expr) {
	r.derivatives = r.derivatives || e.IsDerivative()
	switch {
	case e.Op == ir.Ref && e.Var == r.block:
		*e = *r.member(r.members[r.index], e.Pos)
	case e.Op != ir.Builtin:
	case isOwnTexelRead(e) && r.inputs[e.Args[0].Var].Fused:
		*e = *ir.RefTo(r.ownTexel(r.inputs[e.Args[0].Var].Part, e.Pos), e.Pos)
	case isTexelRead(e):
		r.texelRead(e)
	case isSizeQuery(e) && r.inputs[e.Args[0].Var].Width > 0:
		// Specialise left this size to the GPU, so the driver must not see a constant either.
		in := r.inputs[e.Args[0].Var]
		zero := ir.NewSwizzle(r.member(zeroMember, e.Pos), "xy")
		*e = *ir.NewBinary(sizeConstant(ir.U32, in.Width, in.Height), "+", zero)
	case r.kernel && e.IsDerivative():
		r.derivative(e)
	}
	if r.called && e.HasImplicitLevel() {
		useExplicitLevel(e)
	}
}

// member returns a member of the fused uniform block.
func (f *fuser) member(i int, at ir.Pos) *ir.Expr { return ir.NewField(ir.RefTo(f.uniforms, at), i) }

// derivative replaces a derivative with the same difference, taken through workgroup memory.
func (r *partRewriter) derivative(e *ir.Expr) {
	name := "acrossBoth"
	if strings.HasPrefix(e.Name, "dpd") {
		name = "across" + strings.ToUpper(e.Name[3:4])
	}
	padded := ir.NewConstruct(vec4f, e.Args[0])
	for range 4 - e.Type.Scalars {
		padded.Args = append(padded.Args, ir.Zero(ir.ScalarOf(ir.F32), e.Pos))
	}
	*e = *ir.NewSwizzle(r.callSupport(name, padded), "xyzw"[:e.Type.Scalars])
}

// ownTexel returns the variable for the colour of another part at the pixel's own texel.
func (r *partRewriter) ownTexel(part int, at ir.Pos) *ir.Var {
	if r.ownTexels == nil {
		r.ownTexels = make([]*ir.Var, r.index)
	}
	if r.ownTexels[part] == nil {
		r.ownTexels[part] = privateVar("own", vec4f, at)
	}
	return r.ownTexels[part]
}

// fillOwnTexels makes a fragment stage fill the variables of ownTexel before it does anything else.
// Each is then computed once, at a point where every pixel of a 2x2 block is running and can take derivatives.
func (r *partRewriter) fillOwnTexels(entry *ir.Func) {
	for part, v := range r.ownTexels {
		if v == nil {
			continue
		}
		texel := pixelOf(entry)
		// At an odd size, a derivative looks at a pixel past the edge, for which a texture would give its last texel.
		if size := r.parts[part]; r.derivatives && !r.derives[part] && (size.Width|size.Height)%2 == 1 {
			texel = ir.NewBuiltin("min", texel, sizeConstant(ir.I32, size.Width-1, size.Height-1))
		}
		colour := ir.NewCall(r.wrappers[part].texel, v.Pos, texel)
		entry.Body = slices.Insert(entry.Body, 0, ir.NewAssign(ir.RefTo(v, v.Pos), colour))
	}
}
