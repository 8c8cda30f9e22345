package optimise

import (
	"slices"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// PixelDispatch describes a dispatch that fills a buffer with four floats for each pixel of a picture, row by row.
type PixelDispatch struct {
	Buffer      int // its index in the program's Resources
	Size        [2]int
	Invocations [3]int
}

// AsDraw returns a full-screen draw that gives each pixel the colour which a compute program would store for it. The
// other steps can then split and fuse it. AsDraw returns nil unless it can show that each invocation stores only to its
// own pixel, and does nothing else.
func AsDraw(p *shaders.Program, known Known, d PixelDispatch) (*Specialised, error) {
	covers := d.Invocations[0] >= d.Size[0] && d.Invocations[1] >= d.Size[1] && d.Invocations[2] == 1
	if !covers || !worksAlone(p, d.Buffer) {
		return nil, nil
	}
	s, shader := workingCopy(p, known, unrolling{})
	if analyse(shader.Main).main.size > maxExecutedSize {
		return nil, nil
	}
	for axis, size := range d.Size {
		var first [2]int
		first[axis] = size
		if size < d.Invocations[axis] && len(storesOf(s, shader, first, [2]int(d.Invocations[:2]))) > 0 {
			return nil, nil
		}
	}
	at := shader.Main.Pos
	colour := privateVar("colour", vec4f, at)
	for _, store := range storesOf(s, shader, [2]int{}, d.Size) {
		if !store.redirect(colour, d.Size[0]) {
			return nil, nil
		}
	}
	buffer := p.IR().Resource(p.Resources[d.Buffer].Binding)
	dropStores(shader.Main, buffer)
	shader.Main = drawAround(shader.Main, colour)
	shader.Funcs = eliminateDeadCode(shader.Entries(), summaries{})
	if slices.Contains(ir.Reachable(shader.Main).Globals, buffer) {
		return nil, nil // The program also reads its buffer.
	}
	return finish(p.WithTriangle(shader.Main), shader, 1, hasFloatHash(&shader.Module))
}

// worksAlone reports whether the invocations of a compute program know only their own IDs, share no memory, and write
// no resource but one.
func worksAlone(p *shaders.Program, buffer int) bool {
	params := p.IR().Main.Params
	alone := len(params) == 1 && params[0].IO.Builtin == "global_invocation_id"
	for i, r := range p.Resources {
		alone = alone && (i == buffer || !r.Writes)
	}
	p.IR().WalkPostOrder(func(e *ir.Expr) {
		alone = alone && !e.IsImpureBuiltin() && (e.Op != ir.Ref || e.Var.Space != ir.Workgroup)
	})
	return alone
}

// pixelStore is an assignment to an element of a buffer.
type pixelStore struct {
	stmt  *ir.Stmt
	index *term
	id    []*term // of the invocation
}

// storesOf returns the stores that the invocations may make whose IDs are from first, and before end.
func storesOf(s *specialiser, shader *ir.Shader, first, end [2]int) (stores []pixelStore) {
	x := newExecutor(s, shader, 0)
	id := make([]*term, 3)
	for axis := range first {
		id[axis] = x.unknown(ir.U32, interval{float64(first[axis]), float64(end[axis] - 1), true})
	}
	id[2] = x.constant(ir.U32, ir.Number{}, shader.Main.Pos)
	x.stored = func(stmt *ir.Stmt, index *term) { stores = append(stores, pixelStore{stmt, index, id}) }
	x.function(shader.Main, [][]*term{id})
	return stores
}

// redirect makes the store go to a variable in place of the invocation's own pixel, in a picture of that width.
// It reports false if the store may go anywhere else.
func (s pixelStore) redirect(colour *ir.Var, width int) bool {
	place := s.stmt.X
	if place.Op != ir.Index || place.Args[0].Op != ir.Ref || s.stmt.Op != "" || place.Args[1].HasEffects() {
		return false
	}
	index, isLinear := s.linear(s.index)
	whole := ir.RefTo(colour, place.Pos)
	switch {
	case !isLinear:
		return false
	case place.Type == vec4f && index == linear{1, float64(width), 0}:
		s.stmt.X = whole
	case place.Type.Kind == ir.F32 && index[0] == 4 && index[1] == 4*float64(width) && index[2] >= 0 && index[2] < 4:
		s.stmt.X = components(whole)[int(index[2])]
	default:
		return false
	}
	return true
}

// linear holds the factors of an invocation's column and row, and then a constant.
type linear [3]float64

// linear returns an integer as a linear function of the invocation's ID, if it is one.
func (s pixelStore) linear(t *term) (form linear, ok bool) {
	if axis := slices.Index(s.id[:2], t); axis >= 0 {
		form[axis] = 1
		return form, true
	}
	switch {
	case t.bounds.isPoint():
		return linear{2: t.bounds.low}, true
	case !t.kind.IsInt() || t.bounds == rangeOf(t.kind): // It may have wrapped around.
		return form, false
	case t.is(ir.Construct, ""):
		return s.linear(t.inputs[0])
	case !t.is(ir.Binary, "+") && !t.is(ir.Binary, "*"):
		return form, false
	}
	a, isLinear := s.linear(t.inputs[0])
	if !isLinear {
		return form, false
	}
	b, ok := s.linear(t.inputs[1])
	if t.is(ir.Binary, "+") {
		return linear{a[0] + b[0], a[1] + b[1], a[2] + b[2]}, ok
	}
	if t.inputs[0].bounds.isPoint() {
		a, b = b, a
	}
	return linear{a[0] * b[2], a[1] * b[2], a[2] * b[2]}, ok && b == linear{2: b[2]}
}

// dropStores removes the stores to a buffer that are left in a function and all that it calls. No invocation reaches
// them.
func dropStores(entry *ir.Func, buffer *ir.Var) {
	for _, f := range ir.Reachable(entry).Funcs {
		ir.Walk(f.Body, func(s *ir.Stmt) {
			if s.Kind == ir.Assign && s.X.Root().Var == buffer {
				*s = ir.Stmt{Kind: ir.Eval, Pos: s.Pos, X: s.Y}
			}
		})
	}
}

// drawAround makes a compute entry point an ordinary function. It returns a fragment stage that calls it for its own
// pixel, and then draws a colour.
func drawAround(kernel *ir.Func, colour *ir.Var) *ir.Func {
	at := kernel.Pos
	uv := &ir.Var{Name: "uv", Pos: at, Type: vec2f, IO: ir.IO{Located: true}}
	entry := colourStage(kernel.Name, at, uv)
	args := demote(kernel, func(_ *ir.Var, _ ir.IO, t *ir.Type) *ir.Expr {
		pixel := ir.NewConstruct(ir.VectorOf(ir.U32, 2), pixelOf(entry))
		return ir.NewConstruct(t, pixel, ir.Zero(t.Elem, at))
	})
	entry.Body = []*ir.Stmt{
		{Kind: ir.Eval, Pos: at, X: ir.NewCall(kernel, at, args...)},
		ir.NewReturn(ir.RefTo(colour, at)),
	}
	return entry
}
