package optimise

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// Known is what will not change while a specialised program is in use.
type Known struct {
	Uniforms []byte // the program's uniform block
	Moving   []bool // for each of its Fields, whether that may change after all
	Sizes    []Size // for each of its Resources; zero for anything but a 2D texture
	Target   [2]int // the size that a full-screen draw covers; zero for any other pass
	// Exact leaves all arithmetic on floats to the GPU, for a pass whose rounding builds up over frames.
	Exact bool
}

// Size is a 2D texture's.
type Size struct{ Width, Height, Levels int }

// Specialised is a program for some Known values.
type Specialised struct {
	*shaders.Program
	// For each of the program's Resources and Fields, its index in the original's.
	ResourceFrom, FieldFrom []int
	Facts
}

// Specialise drops the branches that known values rule out, works out what is the same for every pixel,
// and removes whatever is then unused: often the time, or a texture.
//
// A driver that sees a constant rounds differently around it. A hash of floats makes a different picture
// of that last digit, and so does a nearest sampler on the line between two texels. In a program with
// either, known floats only choose branches.
func Specialise(p *shaders.Program, known Known) (*Specialised, error) {
	t, err := open(p)
	if err != nil {
		return nil, err
	}
	entries := t.specialise(p, known, false)
	hashes := hasFloatHash(reach(entries))
	if !hashes && !known.Exact && !readsElsewhere(reach(entries)) {
		entries = t.specialise(p, known, true)
	}
	module := reach(entries)
	s := &Specialised{}
	if s.Program, err = build(module); err != nil {
		return nil, err
	}
	for _, r := range s.Resources {
		s.ResourceFrom = append(s.ResourceFrom, slices.IndexFunc(p.Resources, func(was shaders.Resource) bool { return was.Binding == r.Binding }))
	}
	if s.Uniforms.Size > 0 {
		read := t.wordsRead(module)
		for i, field := range p.Uniforms.Fields {
			used := false
			fieldWords(field, func(offset int) { used = used || read[offset] })
			if used {
				s.Uniforms.Fields, s.FieldFrom = append(s.Uniforms.Fields, field), append(s.FieldFrom, i)
			}
		}
	}
	s.Facts = t.survey(s.Program, entries, hashes)
	return s, nil
}

// specialise returns new entry points, and leaves the tree as it was.
func (t *tree) specialise(p *shaders.Program, known Known, floats bool) []*ir.Func {
	s := specialiser{
		summaries: summaries{}, floats: floats, fixed: map[*ir.Var]value{}, sizes: map[*ir.Var][]ir.Number{},
		flat: map[*ir.Var][2]int{}, escaped: map[*ir.Var]bool{}, variants: map[*ir.Func]map[string]*variant{},
	}
	eachExpr(t.Module, func(e *ir.Expr) {
		if e.Op == ir.AddressOf {
			s.escaped[e.Args[0].Root().Var] = true
		}
	})
	if t.block != nil {
		s.fixed[t.block] = t.uniforms(p, known)
	}
	for i, r := range p.Resources {
		size, v := known.Sizes[i], t.bound(r.Binding)
		if size.Levels > 0 {
			s.sizes[v] = []ir.Number{{I: int64(size.Width)}, {I: int64(size.Height)}}
		}
		if size.Levels == 1 {
			s.flat[v] = [2]int{size.Width, size.Height}
		}
	}
	if p.FullScreen && known.Target[0] > 0 {
		s.screen = screen{known.Target, &ir.Var{Name: ownTexel, Pos: t.entries[0].Pos, Type: ir.VectorOf(ir.I32, 2), Space: ir.Private, Writable: true}}
	}
	start := s.privates(t)
	var entries []*ir.Func
	for _, f := range t.entries {
		args := make([]value, len(f.Params))
		for i := 0; i < len(args) && s.screen.pixel != nil; i++ {
			args[i] = s.screen.input(f.Params[i])
		}
		entries = append(entries, s.variant(f, args, start).Func)
	}
	if s.screen.pixel != nil {
		s.screen.notePixel(entries[0])
	}
	sweep(entries)
	return entries
}

// privates returns how the private variables that change begin, and notes the others as fixed.
func (s *specialiser) privates(t *tree) env {
	start := env{}
	for _, v := range t.Globals {
		if v.Space != ir.Private || s.escaped[v] {
			continue
		}
		initial := value{scalars: make([]ir.Number, v.Type.Scalars)}
		if v.Init != nil {
			initial.scalars = v.Init.Values
		}
		if slices.ContainsFunc(t.entries, func(f *ir.Func) bool { return slices.Contains(s.of(f).writes, v) }) {
			start[v] = initial
		} else {
			s.fixed[v] = initial
		}
	}
	return start
}

// uniforms returns what is known of the uniform block.
func (t *tree) uniforms(p *shaders.Program, known Known) value {
	moving := map[int]bool{}
	for i, field := range p.Uniforms.Fields {
		if known.Moving[i] {
			fieldWords(field, func(offset int) { moving[offset] = true })
		}
	}
	var v value
	eachWord(t.block.Type, 0, func(offset int, kind ir.Kind) {
		bits := binary.LittleEndian.Uint32(known.Uniforms[offset:])
		n := ir.Number{I: int64(bits)}
		switch kind {
		case ir.I32:
			n.I = int64(int32(bits))
		case ir.F32:
			n = ir.Number{F: float64(math.Float32frombits(bits))}
		}
		v.scalars, v.unknown = append(v.scalars, n), append(v.unknown, moving[offset] || math.IsInf(n.F, 0) || math.IsNaN(n.F))
	})
	return v
}

// wordsRead returns the offsets in the uniform block that a module may read.
func (t *tree) wordsRead(m *ir.Module) map[int]bool {
	var offsets []int
	eachWord(t.block.Type, 0, func(offset int, _ ir.Kind) { offsets = append(offsets, offset) })
	read := map[int]bool{}
	for _, f := range m.Funcs {
		ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
			if e.Root().Var != t.block {
				return true
			}
			whole := e
			if e.Op == ir.Swizzle {
				whole = e.Args[0]
			}
			first, fixed := offset(whole)
			for i := 0; fixed && i < e.Type.Scalars; i++ {
				if e.Op == ir.Swizzle {
					read[offsets[first+ir.Lane(e.Name[i])]] = true
				} else {
					read[offsets[first+i]] = true
				}
			}
			return !fixed // the array that is indexed comes next, and then the index
		})
	}
	return read
}

// readsElsewhere reports whether a module reads any texel but the pixel's own.
func readsElsewhere(m *ir.Module) (reads bool) {
	eachExpr(m, func(e *ir.Expr) { reads = reads || isTap(e) && !isOwnTap(e) })
	return reads
}

// hasFloatHash reports whether a module takes the bits of a float, or has a function that looks like
// fract(sin(x) * 43758.5) or another such scramble: a fraction taken where there is a large factor.
func hasFloatHash(m *ir.Module) bool {
	const large = 19
	return slices.ContainsFunc(m.Funcs, func(f *ir.Func) bool {
		var bits, fraction, factor bool
		ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
			bits = bits || e.Op == ir.Bitcast && e.Args[0].Type.Leaf().IsFloat()
			fraction = fraction || e.Op == ir.Builtin && e.Name == "fract"
			factor = factor || e.Op == ir.Const && slices.ContainsFunc(e.Values, func(n ir.Number) bool {
				return math.Abs(n.F) >= large && n.F != math.Trunc(n.F) || math.Abs(n.F) > 1000
			})
			return true
		})
		return bits || fraction && factor
	})
}
