// Package optimise makes faster programs from built ones. Specialise folds in the values that do not change. Hoist
// moves what is the same in every frame into a pass of its own. Fuse joins passes and turns them into compute programs.
//
// All work on the IR that a shaders.Program keeps, whichever front end it came from, and none modifies its input.
// Only Fuse prints its result. Positions are carried along, so the source map still leads to the author's files.
package optimise

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/lower"
)

// Known is what will not change while a specialised program is in use.
type Known struct {
	Uniforms []byte // the program's uniform block
	Dynamic  []bool // for each of the block's Fields, whether its value may change after all
	Sizes    []Size // for each of the program's Resources; zero for anything but a 2D texture of a fixed size
	Target   [2]int // the size that a full-screen draw covers; zero for any other pass
	// Vertices is the number that a draw has, if it is one instance of plain triangles which replace their pixels.
	Vertices int
	// Exact leaves all arithmetic on floats to the GPU, for a pass whose rounding builds up over frames.
	Exact bool
	// WideTexels says that the adapter reads a texel of four floats faster than a smaller one, as the CPU driver does.
	WideTexels bool
}

// Size is the size of a 2D texture.
type Size struct{ Width, Height, Levels int }

// Specialised is a program for some Known values. It has no Code: it becomes a Part for Fuse, even if it runs alone.
type Specialised struct {
	*shaders.Program
	// For each of the program's Resources and Fields, its index in those of the original.
	ResourceFrom, FieldFrom []int
	Analysis
}

// Specialise is a partial evaluator. It drops the branches that known values rule out, works out what is the same
// for every pixel, and removes whatever is then unused, which is often the time or a texture.
//
// A vertex stage that only covers the target is replaced, unless a hash may take its varyings. The result is then
// FullScreen, and takes three vertices.
//
// A driver that sees a float constant may round the arithmetic around it differently. A hash of floats turns that
// last digit into a different picture, and so does a nearest sampler on the border between two texels. So known floats
// only choose branches, and are not substituted, anywhere in a program with a hash or on the way to a read of a texel.
func Specialise(p *shaders.Program, known Known) (*Specialised, error) {
	if replaced := withOwnTriangle(p, known); replaced != nil {
		// A varying that is computed may differ in its last digit from one that is interpolated.
		result, err := specialise(replaced, known, unrolling{})
		if err != nil || !result.hashes || !usesVaryings(result.IR().Main) {
			return result, err
		}
	}
	return specialise(p, known, unrolling{})
}

func specialise(p *shaders.Program, known Known, limits unrolling) (*Specialised, error) {
	s := newSpecialiser(p, known)
	shader := s.run(false)
	hashes := hasFloatHash(&shader.Module)
	if !hashes && !known.Exact {
		if readsOtherTexels(&shader.Module) {
			s.sensitive = coordinateSources(&s.original.Module)
		}
		s.unrolling = limits
		shader = s.run(true)
	}
	result, err := finish(p, shader, p.Targets, hashes)
	if err != nil {
		return nil, err
	}
	result.Copies = s.isCopy(result)
	return result, nil
}

// finish makes a program of a shader that was derived from p, and whose functions it may change. hashes says whether
// the shader has a hash of floats.
func finish(p *shaders.Program, shader *ir.Shader, targets int, hashes bool) (*Specialised, error) {
	analyser := analyse(shader.Main)
	for _, f := range shader.Funcs {
		lower.Simplify(f)
	}
	if p.FullScreen {
		shader.Vertex = p.IR().Vertex
	}
	shader.SetModule(ir.Reachable(shader.Entries()...))
	program, err := p.Derive(shader)
	if err != nil {
		return nil, fmt.Errorf("the specialised shader does not build: %w", err)
	}
	program.Targets = targets
	result := &Specialised{Program: program, Analysis: analyser.result(program, hashes)}
	result.findOrigins(p)
	return result, nil
}

// findOrigins lists which of the original's resources and uniform fields are left.
func (s *Specialised) findOrigins(original *shaders.Program) {
	for _, r := range s.Resources {
		sameBinding := func(was shaders.Resource) bool { return was.Binding == r.Binding }
		s.ResourceFrom = append(s.ResourceFrom, slices.IndexFunc(original.Resources, sameBinding))
	}
	if s.IR().Uniforms == nil {
		return
	}
	read := s.IR().UniformWordsRead()
	for i, field := range original.Uniforms.Fields {
		if field.Overlaps(read) {
			s.Uniforms.Fields = append(s.Uniforms.Fields, field)
			s.FieldFrom = append(s.FieldFrom, i)
		}
	}
}

// specialiser copies the functions of one shader, leaving out what known values rule out.
type specialiser struct {
	summaries
	original    *ir.Shader              // without the full-screen triangle, which is never specialised
	fixed       map[*ir.Var]value       // the uniforms, and the private variables that nothing changes
	initial     env                     // the other private variables, as an invocation begins
	sizes       map[*ir.Var][]ir.Number // of textures
	singleLevel map[*ir.Var][2]int      // the sizes of the textures that have one level
	target      target                  // zero unless the program is a full-screen draw
	escaped     map[*ir.Var]bool        // the variables whose address is taken

	// readsPastEdge is set if a derivative runs the shader for pixels beyond its target, as it does at an odd size.
	readsPastEdge bool

	substitutesFloats bool
	sensitive         map[*ir.Expr]bool // the original's operations in which floats are not substituted all the same
	unrolling         unrolling
	variants          map[*ir.Func]map[string]*variant
	arena             ir.Arena
	operands          []value // a stack, for the operands of the expressions that are being copied
}

func newSpecialiser(p *shaders.Program, known Known) *specialiser {
	original := *p.IR()
	s := &specialiser{
		summaries: summaries{}, original: &original, fixed: map[*ir.Var]value{}, initial: env{},
		sizes: map[*ir.Var][]ir.Number{}, singleLevel: map[*ir.Var][2]int{}, escaped: addressTaken(&original.Module),
	}
	if p.FullScreen {
		original.Vertex = nil
	}
	if p.FullScreen && known.Target[0] > 0 {
		pixel := privateVar(pixelName, vec2i, original.Main.Pos)
		s.target = target{known.Target, pixel}
		s.readsPastEdge = (known.Target[0]|known.Target[1])%2 == 1 && takesDerivatives(&original.Module)
	}
	if original.Uniforms != nil {
		s.fixed[original.Uniforms] = uniformValue(p, known)
	}
	for i, r := range p.Resources {
		size := known.Sizes[i]
		texture := original.Resource(r.Binding)
		if size.Levels > 0 {
			s.sizes[texture] = []ir.Number{{I: int64(size.Width)}, {I: int64(size.Height)}}
		}
		if size.Levels == 1 {
			s.singleLevel[texture] = [2]int{size.Width, size.Height}
		}
	}
	s.initPrivates()
	return s
}

func takesDerivatives(m *ir.Module) (takes bool) {
	m.WalkPostOrder(func(e *ir.Expr) { takes = takes || e.IsDerivative() })
	return takes
}

// addressTaken returns the variables of a module that have pointers to them.
func addressTaken(m *ir.Module) map[*ir.Var]bool {
	taken := map[*ir.Var]bool{}
	m.WalkPostOrder(func(e *ir.Expr) {
		if e.Op == ir.AddressOf {
			taken[e.Args[0].Root().Var] = true
		}
	})
	return taken
}

// initPrivates records the initial value of each private variable.
func (s *specialiser) initPrivates() {
	for _, v := range s.original.Globals {
		if v.Space != ir.Private || s.escaped[v] {
			continue
		}
		var initial value
		if v.Init != nil {
			initial.scalars = v.Init.Values
		} else {
			initial.scalars = make([]ir.Number, v.Type.Scalars)
		}
		writes := func(f *ir.Func) bool { return slices.Contains(s.of(f).writes, v) }
		if slices.ContainsFunc(s.original.Entries(), writes) {
			s.initial[v] = initial
		} else {
			s.fixed[v] = initial
		}
	}
}

// run returns a specialised copy of the shader, which shares only its global variables with the original.
func (s *specialiser) run(substitutesFloats bool) *ir.Shader {
	s.substitutesFloats = substitutesFloats
	s.variants = map[*ir.Func]map[string]*variant{}
	shader := &ir.Shader{Main: s.entryPoint(s.original.Main), Uniforms: s.original.Uniforms}
	if s.original.Vertex != nil {
		shader.Vertex = s.entryPoint(s.original.Vertex)
	}
	if s.target.pixel != nil {
		s.target.storePixel(shader.Main)
	}
	shader.Funcs = eliminateDeadCode(shader.Entries(), s.summaries)
	return shader
}

func (s *specialiser) entryPoint(f *ir.Func) *ir.Func {
	args := make([]value, len(f.Params))
	if s.target.pixel != nil {
		for i, param := range f.Params {
			args[i] = s.target.input(param)
		}
	}
	return s.variant(f, args, s.initial).Func
}

// dynamicWords reports, for each four-byte word of a program's uniform block, whether it may change.
func dynamicWords(p *shaders.Program, known Known) []bool {
	dynamic := make([]bool, p.Uniforms.Size/4)
	for i, field := range p.Uniforms.Fields {
		for word := range field.Words() {
			dynamic[word] = dynamic[word] || known.Dynamic[i]
		}
	}
	return dynamic
}

// uniformValue returns what is known of the uniform block.
func uniformValue(p *shaders.Program, known Known) value {
	dynamic := dynamicWords(p, known)
	block := p.IR().Uniforms.Type
	v := value{scalars: make([]ir.Number, 0, block.Scalars), unknown: make([]bool, 0, block.Scalars)}
	eachScalar(block, 0, func(offset int, kind ir.Kind) {
		bits := binary.LittleEndian.Uint32(known.Uniforms[offset:])
		n := ir.Number{I: int64(bits)}
		switch kind {
		case ir.I32:
			n.I = int64(int32(bits))
		case ir.F32:
			n = ir.Number{F: float64(math.Float32frombits(bits))}
		}
		v.scalars = append(v.scalars, n)
		v.unknown = append(v.unknown, dynamic[offset/4] || math.IsInf(n.F, 0) || math.IsNaN(n.F))
	})
	return v
}

// eachScalar calls visit, in order, with the byte offset and kind of each scalar of a type that starts at an offset.
func eachScalar(t *ir.Type, offset int, visit func(offset int, kind ir.Kind)) {
	switch t.Kind {
	case ir.Struct:
		for _, m := range t.Members {
			eachScalar(m.Type, offset+m.Offset, visit)
		}
	case ir.Vector, ir.Matrix, ir.Array:
		for i := range t.Count {
			eachScalar(t.Elem, offset+i*t.Stride(), visit)
		}
	default:
		visit(offset, t.Kind)
	}
}
