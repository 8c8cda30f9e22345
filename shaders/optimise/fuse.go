package optimise

import (
	_ "embed" // for go:embed
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// Part is a pass that goes into a fused program.
type Part struct {
	Program *shaders.Program // a specialised one
	Inputs  []Input          // one for each of its Resources
	// The texture that it would have drawn. The format does not count for the last part.
	Width, Height int
	Format        string
}

// Input is what a part has at one of its resources.
type Input struct {
	// Part, if Fused, is the earlier part that is worked out wherever this texture would be read.
	Fused bool
	Part  int

	Width, Height int  // of a 2D texture with one level; else 0
	Kept          bool // of a sampler: no load may stand in for it
}

// CanHold reports whether a part can stand in for a texture of that format.
func CanHold(format string) bool {
	return format == "rgba16float" || format == "rgba32float" || format == "rgba8unorm"
}

// Origin is the index of a resource or field in one of the parts.
type Origin struct{ Part, Index int }

// StoredTarget is the Origin.Part of a storage texture that takes the place of the colour target at Index.
const StoredTarget = -1

// Fused is one program that does the work of several.
type Fused struct {
	*shaders.Program
	ResourceFrom, FieldFrom []Origin
}

// kernelGroup is the workgroup of a fused compute program. Both sides are powers of two.
var kernelGroup = [2]int{16, 8}

// Options say how a fused program is to run.
type Options struct {
	// KernelFormats, those of the last part's targets, ask for a compute program that stores to them.
	KernelFormats []string
	// Truncates says that drawing to a half-float texture rounds towards zero, and not to the nearest.
	Truncates bool
}

// Fuse returns a program that draws the last part, and works the others out where they would be read,
// with the rounding that their formats would give. Reads through samplers that are not Kept become loads.
//
// Every part but the last must have no Obstacle, nor the last for a compute program.
// One with Derivatives may be read only at the pixel's own texel.
func Fuse(parts []Part, opts Options) (*Fused, error) {
	f := fuser{parts: parts}
	if err := f.prepareGlue(opts); err != nil {
		return nil, err
	}
	members := []ir.Member{{Name: "zero", Type: ir.VectorOf(ir.U32, 4)}}
	for i := range opts.KernelFormats {
		f.origins = append(f.origins, Origin{StoredTarget, i})
	}
	for i, part := range parts {
		t, err := open(part.Program)
		if err != nil {
			return nil, err
		}
		if f.trees, f.members = append(f.trees, t), append(f.members, len(members)); t.block != nil {
			members = append(members, ir.Member{Name: "part" + strconv.Itoa(i), Type: t.block.Type, Align: 16, Size: part.Program.Uniforms.Size})
		}
	}
	at := f.glue.Funcs[0].Pos
	f.block = &ir.Var{Name: "uniforms", Pos: at, Space: ir.Uniform, Type: ir.StructOf("Parts", at, members)}
	for i := range parts {
		f.rewrite(i)
	}
	f.block.Binding = len(f.origins)
	entries := f.trees[len(parts)-1].entries
	if f.kernel {
		entries = []*ir.Func{function(f.glue, "kernel")}
	}
	program, err := build(reach(entries))
	if err != nil {
		return nil, err
	}
	return f.describe(program), nil
}

type fuser struct {
	parts   []Part
	kernel  bool
	glue    *ir.Module
	trees   []*tree
	block   *ir.Var  // every part's uniforms
	members []int    // for each part, its member of the block
	origins []Origin // by binding
}

//go:embed glue.wgsl.tmpl
var glueSource string

var glueTemplate = template.Must(template.New("glue").Parse(glueSource))

func (f *fuser) prepareGlue(opts Options) error {
	type part struct {
		Part
		Root    bool
		Targets int
	}
	type kernel struct {
		Part
		Root    int
		Group   [2]int
		Formats []string
	}
	var data struct {
		Parts     []part
		Kernel    *kernel
		Truncates bool
	}
	data.Truncates = opts.Truncates
	last := len(f.parts) - 1
	for i, p := range f.parts {
		data.Parts = append(data.Parts, part{p, i == last, max(p.Program.Targets, 1)})
	}
	if f.kernel = len(opts.KernelFormats) > 0; f.kernel {
		data.Kernel = &kernel{f.parts[last], last, kernelGroup, opts.KernelFormats}
	}
	var code strings.Builder
	err := glueTemplate.Execute(&code, data)
	if err == nil {
		f.glue, err = parse(code.String())
	}
	return err
}

// describe says where a built program's resources and fields came from.
func (f *fuser) describe(program *shaders.Program) *Fused {
	fused := &Fused{Program: program}
	for _, r := range program.Resources {
		fused.ResourceFrom = append(fused.ResourceFrom, f.origins[r.Binding])
	}
	for i, part := range f.parts {
		for j, field := range part.Program.Uniforms.Fields {
			if program.Uniforms.Size > 0 {
				field.Offset += f.block.Type.Members[f.members[i]].Offset
				program.Uniforms.Fields, fused.FieldFrom = append(program.Uniforms.Fields, field), append(fused.FieldFrom, Origin{i, j})
			}
		}
	}
	return fused
}

// rewrite points one part at the fused program's uniforms and bindings, and at the parts that it reads.
func (f *fuser) rewrite(index int) {
	t, part := f.trees[index], f.parts[index]
	inputs := map[*ir.Var]Input{}
	var vars []*ir.Var
	for i, r := range part.Program.Resources {
		vars = append(vars, t.bound(r.Binding))
		inputs[vars[i]] = part.Inputs[i]
	}
	for i, v := range vars {
		v.Binding, f.origins = len(f.origins), append(f.origins, Origin{index, i})
	}
	var hoisted hoistedParts
	called := index < len(f.parts)-1 || f.kernel // perhaps from a compute program
	eachExpr(t.Module, func(e *ir.Expr) {
		switch {
		case e.Op == ir.Ref && e.Var == t.block:
			*e = *f.member(f.members[index])
		case isOwnTap(e) && inputs[e.Args[0].Var].Fused:
			*e = *ir.RefTo(hoisted.variable(inputs[e.Args[0].Var].Part, e.Pos), e.Pos)
		case isTap(e):
			f.tap(e, inputs)
		case isSizeQuery(e) && inputs[e.Args[0].Var].Width > 0:
			// Specialise left this for the GPU, so the driver must not see a constant either.
			zero := &ir.Expr{Op: ir.Swizzle, Name: "xy", Type: e.Type, Pos: e.Pos, Args: []*ir.Expr{f.member(0)}}
			size := constant(ir.U32, inputs[e.Args[0].Var])
			*e = ir.Expr{Op: ir.Binary, Name: "+", Type: e.Type, Pos: e.Pos, Args: []*ir.Expr{size, zero}}
		case f.kernel && e.Op == ir.Builtin && isDerivative(e.Name):
			f.derivative(e)
		}
		if called && picksLevel(e) {
			withoutLevels(e)
		}
	})
	hoisted.insert(t.entries[0], f.glue)
	if called {
		callEntry(function(f.glue, "part"+strconv.Itoa(index)), t)
	}
}

func (f *fuser) member(i int) *ir.Expr {
	return &ir.Expr{Op: ir.Field, Member: int32(i), Type: f.block.Type.Members[i].Type, Pos: f.block.Pos, Args: []*ir.Expr{ir.RefTo(f.block, f.block.Pos)}}
}

func (f *fuser) call(name string, args ...*ir.Expr) *ir.Expr {
	return call(function(f.glue, name), args...)
}

// tap rewrites a read of a texture.
func (f *fuser) tap(e *ir.Expr, inputs map[*ir.Var]Input) {
	in, number := inputs[e.Args[0].Var], strconv.Itoa(inputs[e.Args[0].Var].Part)
	if e.Name == "textureLoad" {
		if in.Fused {
			*e = *f.call("load"+number, construct(ir.VectorOf(ir.I32, 2), e.Args[1]))
		}
		return
	}
	if in.Width == 0 || inputs[e.Args[1].Var].Kept {
		return
	}
	texel := f.call("nearest", e.Args[2], constant(ir.F32, in))
	if in.Fused {
		*e = *f.call("texel"+number, texel)
	} else {
		*e = *load(e.Args[0], texel)
	}
}

// withoutLevels makes a sample that picks its level legal outside the fragment stage. The texture has one level.
func withoutLevels(e *ir.Expr) {
	if e.Name == "textureSampleBias" {
		e.Args = slices.Delete(e.Args, 3, 4)
	}
	e.Name, e.Args = "textureSampleLevel", slices.Insert(e.Args, 3, ir.Splat(ir.ScalarOf(ir.F32), ir.Number{}, e.Pos))
}

func (f *fuser) derivative(e *ir.Expr) {
	name := "acrossBoth"
	if strings.HasPrefix(e.Name, "dpd") {
		name = "across" + strings.ToUpper(e.Name[3:4])
	}
	padded := construct(vec4f, e.Args[0])
	for range 4 - e.Type.Scalars {
		padded.Args = append(padded.Args, ir.Splat(ir.ScalarOf(ir.F32), ir.Number{}, e.Pos))
	}
	*e = ir.Expr{Op: ir.Swizzle, Name: "xyzw"[:e.Type.Scalars], Type: e.Type, Pos: e.Pos, Args: []*ir.Expr{f.call(name, padded)}}
}
