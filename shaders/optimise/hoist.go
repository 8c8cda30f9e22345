package optimise

import (
	"slices"
	"strconv"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// maxHoistedTargets is the number of rgba32float targets that WebGPU lets every adapter draw to at once.
const maxHoistedTargets = 2

// leastSaving is the cost that hoisting must save for each pixel, to be worth its memory and another shader.
const leastSaving = 64

// MinHoistedCost is the least Analysis.Cost of a program from which anything can be hoisted.
const MinHoistedCost = texelCost + leastSaving

// Hoisted is a full-screen draw that has been split in two: what is the same in every frame, and the rest.
type Hoisted struct {
	// Writers draw the invariants to textures of the draw's size, once. The first has the first of the textures for its
	// targets, and so on. They may ask for the known size of a texture that is not still, but they do not read it.
	Writers []*Specialised
	Formats []string // of those textures
	// Reader takes the place of the draw. Its ResourceFrom counts the new textures after the original's resources.
	Reader *Specialised
	Saving float64 // the cost that each pixel of a frame saves
}

// Hoist moves the invariants out of a full-screen draw. An invariant is a value that differs between pixels but not
// between frames, such as the noise that a moving pattern is made from. still says for each of the program's resources
// whether it is the same in every frame. Hoist returns nil if no invariants cost more to compute than to read.
//
// The textures hold 32-bit floats, so they give back exactly what was computed. But a driver may round differently
// once an expression has been cut in two, so nothing is hoisted where that could show: in a program that is Exact, or
// if a part of a hash of floats might be left in the Reader.
func Hoist(p *shaders.Program, known Known, still []bool) (*Hoisted, error) {
	writes := slices.ContainsFunc(p.Resources, func(r shaders.Resource) bool { return r.Writes })
	if !p.FullScreen || p.Discards || writes || known.Exact || known.Target[0] == 0 {
		return nil, nil
	}
	s := newSpecialiser(p, known)
	s.unrollingBudget = maxUnrolledStatements
	shader := s.run(false)
	hashes := hasFloatHash(&shader.Module)
	isStill := map[*ir.Var]bool{}
	for i, r := range p.Resources {
		isStill[p.IR().Resource(r.Binding)] = still[i] && r.Kind != shaders.StorageBuffer
	}
	h := hoister{original: p, shader: shader, target: s.target}
	h.graph = newDataflow(shader, dynamicWords(p, known), isStill, s.sizes)
	invariants, saving := h.graph.invariants()
	if saving < leastSaving {
		return nil, nil
	}

	result := &Hoisted{Formats: formatsFor(scalarsOf(invariants)), Saving: saving}
	for entry, targets := range writerEntries(h.graph, shader.Main, invariants) {
		writer, err := h.finish(entry, targets)
		if err != nil {
			return nil, err
		}
		result.Writers = append(result.Writers, writer)
	}
	reader, err := h.reader(invariants)
	if err != nil || hashes && magnifiesLastDigit(&reader.IR().Module) || reader.looksPastEdge(known) {
		return nil, err
	}
	result.Reader = reader
	return result, nil
}

// formatsFor returns the formats of the fewest and smallest textures that hold that many scalars for each pixel.
func formatsFor(scalars int) (formats []string) {
	for left := scalars; left > 0; left -= 4 {
		formats = append(formats, []string{"r32float", "rg32float", "rgba32float"}[min(left, 3)-1])
	}
	return formats
}

// looksPastEdge reports whether derivatives make a reader depend on pixels beyond its target, which have no invariants.
func (s *Specialised) looksPastEdge(known Known) bool {
	if (known.Target[0]|known.Target[1])%2 == 0 {
		return false
	}
	for i, picksLevel := range s.ImplicitLevel {
		if picksLevel && known.Sizes[s.ResourceFrom[i]].Levels != 1 {
			return true
		}
	}
	return s.Derivatives
}

// hoister is the state of one Hoist.
type hoister struct {
	original *shaders.Program
	shader   *ir.Shader // the copy that graph describes
	target   target
	graph    *dataflow
}

// finish makes a program of a copy of an entry point, without its dead code.
func (h *hoister) finish(entry *ir.Func, targets int) (*Specialised, error) {
	var copier ir.Copier
	shader := &ir.Shader{Main: copier.Func(entry), Uniforms: copier.Var(h.shader.Uniforms)}
	shader.Funcs = eliminateDeadCode(shader.Entries(), summaries{})
	return finish(h.original, shader, targets, hasFloatHash(&shader.Module))
}

// reader replaces each invariant of the shader by a read of its scalars, and returns the program.
func (h *hoister) reader(invariants []*node) (*Specialised, error) {
	main := h.shader.Main
	at := main.Pos
	firstBinding := h.original.Uniforms.Binding + 1
	for _, r := range h.original.Resources {
		firstBinding = max(firstBinding, r.Binding+1)
	}
	var scalars []*ir.Expr
	var loads []*ir.Stmt
	for i := range texelsFor(scalarsOf(invariants)) {
		name := "invariants" + strconv.Itoa(i)
		texture := &ir.Var{Name: name, Pos: at, Type: floatTexture, Space: ir.Handle, Binding: firstBinding + i}
		texel := &ir.Var{Name: name + "Texel", Pos: at, Type: vec4f, Space: ir.Private, Writable: true}
		loads = append(loads, ir.NewAssign(ir.RefTo(texel, at), load(ir.RefTo(texture, at), h.target.ownTexel(at))))
		scalars = append(scalars, components(ir.RefTo(texel, at))...)
	}
	for _, n := range invariants {
		value := ir.NewConstruct(n.expr.Type.WithLeaf(ir.F32), scalars[:n.scalars():n.scalars()]...)
		scalars = scalars[n.scalars():]
		*n.expr = *ir.NewConstruct(n.expr.Type, value)
	}
	main.Body = slices.Insert(main.Body, 0, loads...)
	h.target.storePixel(main)

	reader, err := h.finish(main, h.original.Targets)
	if err != nil {
		return nil, err
	}
	for i, r := range reader.Resources {
		if r.Binding >= firstBinding {
			reader.ResourceFrom[i] = len(h.original.Resources) + r.Binding - firstBinding
		}
	}
	return reader, nil
}

var floatTexture = &ir.Type{Kind: ir.Texture, Name: "texture_2d<f32>", Count: 2, Elem: vec4f, Bindable: true}

// components returns an expression for each scalar of a variable that is a scalar or a vector.
func components(v *ir.Expr) []*ir.Expr {
	if v.Type.IsScalar() {
		return []*ir.Expr{v}
	}
	parts := make([]*ir.Expr, v.Type.Scalars)
	for i := range parts {
		parts[i] = ir.NewSwizzle(v.Clone(), "xyzw"[i:i+1])
	}
	return parts
}
