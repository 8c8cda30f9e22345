package optimise

import (
	"slices"
	"strconv"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// maxHoistedTargets is the number of rgba32float targets that WebGPU lets every adapter draw to at once.
const maxHoistedTargets = 2

// MinHoistedCost is the least Analysis.Cost of a program from which anything can be hoisted.
const MinHoistedCost = texelCost + leastSaving

// Hoist moves the invariants out of a full-screen draw. An invariant is a value that differs between pixels but not
// between frames, such as the noise that a moving pattern is made from. still says for each of the program's resources
// whether it is the same in every frame. Hoist returns nil if no invariants cost more to compute than to read.
// The Writers run only once. They may ask for the known size of a texture that is not still, but they do not read it.
//
// The textures hold 32-bit floats, so they give back exactly what was computed. But a driver may round differently
// once an expression has been cut in two, so nothing is hoisted where that could show: in a program that is Exact, or
// if a part of a hash of floats might be left in the Reader.
func Hoist(p *shaders.Program, known Known, still []bool) (*Split, error) {
	if !canSplit(p, known) {
		return nil, nil
	}
	h := newHoister(p, known, still, unrolling{})
	if h.graph.hasMovingLoop() { // Only such a loop can hide invariants, and the others compile faster as they are.
		h = newHoister(p, known, still, newUnrolling(p))
	}
	hashes := hasFloatHash(&h.shader.Module)
	invariants, saving := h.graph.invariants()
	if saving < leastSaving {
		return nil, nil
	}

	result := &Split{Saving: saving}
	for left := scalarsOf(invariants); left > 0; left -= 4 {
		result.Textures = append(result.Textures, Texture{known.Target[0], known.Target[1], formatFor(left, known)})
	}
	for entry, targets := range writerEntries(h.graph, h.shader.Main, invariants) {
		writer, err := h.finish(entry, targets)
		if err != nil {
			return nil, err
		}
		result.Writers = append(result.Writers, writer)
	}
	h.readInvariants(invariants)
	reader, err := h.reader()
	if err != nil || hashes && magnifiesLastDigit(&reader.IR().Module) || reader.looksPastEdge(known) {
		return nil, err
	}
	result.Reader = reader
	return result, nil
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
	splitter
	target target
	graph  *dataflow
}

func newHoister(p *shaders.Program, known Known, still []bool, limits unrolling) *hoister {
	s, shader := workingCopy(p, known, limits)
	isStill := map[*ir.Var]bool{}
	for i, r := range p.Resources {
		isStill[p.IR().Resource(r.Binding)] = still[i] && r.Kind != shaders.StorageBuffer
	}
	graph := newDataflow(shader, dynamicWords(p, known), isStill, s.sizes)
	return &hoister{splitter: splitter{original: p, shader: shader}, target: s.target, graph: graph}
}

// readInvariants replaces each invariant of the shader by a read of its scalars.
func (h *hoister) readInvariants(invariants []*node) {
	main := h.shader.Main
	at := main.Pos
	var scalars []*ir.Expr
	var loads []*ir.Stmt
	for i := range texelsFor(scalarsOf(invariants)) {
		texture := h.newTexture("invariants" + strconv.Itoa(i))
		texel := privateVar(texture.Name+"Texel", vec4f, at)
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
}
