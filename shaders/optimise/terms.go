package optimise

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// term is one scalar that a shader computes, as a node in the graph of its arithmetic. Equal operations on equal terms
// are one term.
type term struct {
	id   int // its inputs have lower ones
	kind ir.Kind
	// op gives the form of the operation. It is nil if nothing is known of how the term is computed. A constant or a
	// uniform is its own op. Otherwise the inputs take the place of the operands that are not textures or samplers.
	op     *ir.Expr
	inputs []*term
	// tuple is set if op makes all its components at once. The term then stands for them all, and each component is a
	// term whose only input is this one.
	tuple     bool
	component int

	bounds interval
	cost   float64 // of the operation alone; 0 if a driver can fold it
	folds  bool    // it follows from constants alone
	loops  int     // the number of loops around the place where it was first computed

	// Unless the term varies, it is a function of its keys and of what is the same for every pixel.
	varies bool
	keys   []*term // in the order of their IDs
	// key is set if the term is a key plus a whole number, which is offset.
	key    *term
	offset int
	// source is set for a key that is itself a function of other keys, and lists them.
	source []*term
}

// A key is a whole number that differs between pixels but has few values, such as the column of a cell in a lattice.
const (
	maxKeys      = 4    // of one term
	maxKeyValues = 4096 // of one key
)

// termGraph makes terms.
type termGraph struct {
	// maxEntries is the largest number of values that the keys of one term may have together.
	maxEntries float64
	loops      int // around the present statement

	count  int
	byName map[string]*term
	name   []byte
}

// unknown returns a new term about which only the bounds are known.
func (g *termGraph) unknown(kind ir.Kind, bounds interval) *term {
	g.count++
	return &term{id: g.count, kind: kind, bounds: bounds, varies: true, loops: g.loops}
}

// unknowns returns new terms for the scalars of a type, or nil if there are too many to follow.
func (g *termGraph) unknowns(t *ir.Type) (terms []*term) {
	const plenty = 200_000 // From here on, arrays would take too much memory.
	if t == nil || !t.Constructible || t.Scalars > maxScalars || t.IsAggregate() && g.count > plenty {
		return nil
	}
	eachScalar(t, 0, func(_ int, kind ir.Kind) { terms = append(terms, g.unknown(kind, rangeOf(kind))) })
	return terms
}

// leaf returns a new term for an expression that is the same for every pixel.
func (g *termGraph) leaf(e *ir.Expr, bounds interval) *term {
	t := g.unknown(e.Type.Kind, bounds)
	t.op = e
	t.varies = false
	t.loops = 0
	return t
}

func (g *termGraph) constant(kind ir.Kind, n ir.Number, at ir.Pos) *term {
	g.name = appendFloat(binary.AppendVarint(append(g.name[:0], byte(ir.Const), byte(kind)), n.I), n.F)
	t := g.byName[string(g.name)]
	if t == nil {
		t = g.leaf(ir.Splat(ir.ScalarOf(kind), n, at), exactly(n))
		t.folds = true
		g.byName[string(g.name)] = t
	}
	return t
}

// intern returns the term for an operation, and whether it is new. The bounds of a new one are left to the caller.
func (g *termGraph) intern(e *ir.Expr, kind ir.Kind, component int, inputs []*term) (*term, bool) {
	g.name = append(append(g.name[:0], byte(e.Op), byte(kind), byte(component), byte(len(e.Name))), e.Name...)
	g.name = append(g.name, byte(len(e.Args))) // An operation that is no expression of the shader has none.
	if component == allComponents {
		g.name = appendOperands(g.name, e)
	}
	for _, input := range inputs {
		g.name = binary.AppendUvarint(g.name, uint64(input.id))
	}
	if t := g.byName[string(g.name)]; t != nil {
		return t, false
	}
	t := g.unknown(kind, rangeOf(kind))
	g.byName[string(g.name)] = t
	t.op = new(*e) // The shader may be rewritten later.
	t.inputs = slices.Clone(inputs)
	t.varies = slices.ContainsFunc(inputs, func(input *term) bool { return input.varies })
	t.folds = e.Op != ir.Call && !isTextureCall(e) &&
		!slices.ContainsFunc(inputs, func(input *term) bool { return !input.folds })
	if !t.varies {
		t.keys = keysOf(inputs)
		t.varies = len(t.keys) > maxKeys || entries(t.keys) > g.maxEntries
	}
	return t, true
}

// These stand in the place of a component's index in the name of a term.
const (
	allComponents = 255
	oneScalar     = 254
)

// appendOperands appends what tells apart tuples of one name and the same inputs: their types and their textures.
func appendOperands(name []byte, e *ir.Expr) []byte {
	name = append(name, e.Type.String()...)
	for _, arg := range e.Args {
		name = append(append(name, ' '), arg.Type.String()...)
		if isHandle(arg) {
			name = binary.AppendUvarint(name, uint64(arg.Var.Binding))
		}
	}
	return append(name, ';')
}

func isHandle(e *ir.Expr) bool { return e.Op == ir.Ref && e.Var.Space == ir.Handle }

// keysOf returns the keys of some terms, without those that follow from the others.
func keysOf(terms []*term) []*term {
	var all []*term
	for _, t := range terms {
		switch {
		case len(all) == 0:
			all = t.keys
		case slices.ContainsFunc(t.keys, func(key *term) bool { return !slices.Contains(all, key) }):
			all = slices.Concat(all, t.keys)
			slices.SortFunc(all, byID)
			all = slices.Compact(all)
			both := slices.Clone(all)
			all = slices.DeleteFunc(all, func(key *term) bool { return key.followsFrom(both) })
		}
	}
	return all
}

func byID(a, b *term) int { return cmp.Compare(a.id, b.id) }

// followsFrom reports whether a key is a function of others.
func (t *term) followsFrom(keys []*term) bool {
	missing := func(source *term) bool { return !slices.Contains(keys, source) && !source.followsFrom(keys) }
	return t.source != nil && !slices.ContainsFunc(t.source, missing)
}

// entries returns the number of values that some keys have together.
func entries(keys []*term) float64 {
	count := 1.0
	for _, key := range keys {
		count *= key.bounds.count()
	}
	return count
}

// scalar returns the term for one component of an operation that works on each component alone.
func (g *termGraph) scalar(e *ir.Expr, inputs ...*term) *term {
	kind := e.Type.Leaf()
	if e.Op == ir.Construct && inputs[0].kind == kind {
		return inputs[0]
	}
	if e.Name == "select" && inputs[2].bounds.isPoint() {
		return inputs[int(inputs[2].bounds.low)]
	}
	t, isNew := g.intern(e, kind, oneScalar, inputs)
	if !isNew {
		return t
	}
	t.bounds = t.findBounds()
	if !t.folds {
		t.cost = scalarCostOf(e)
	}
	t.findOffset()
	if len(e.Args) > 0 { // A key must be an expression of the shader, so that it can be stored.
		g.makeKey(t)
	}
	return t
}

// choice returns the term that is whenTrue or whenFalse, as a condition decides.
func (g *termGraph) choice(whenFalse, whenTrue, condition *term, at ir.Pos) *term {
	if whenFalse == whenTrue {
		return whenFalse
	}
	e := &ir.Expr{Op: ir.Builtin, Name: "select", Type: ir.ScalarOf(whenTrue.kind), Pos: at}
	return g.scalar(e, whenFalse, whenTrue, condition)
}

// vector returns the terms of an operation that makes all its components at once.
func (g *termGraph) vector(e *ir.Expr, cost float64, inputs []*term) []*term {
	all, isNew := g.intern(e, e.Type.Leaf(), allComponents, inputs)
	if isNew && !all.folds {
		all.cost = cost
	}
	all.tuple = true
	var terms []*term
	eachScalar(e.Type, 0, func(_ int, kind ir.Kind) {
		t, isNew := g.intern(e, kind, len(terms), []*term{all})
		if isNew {
			t.component = len(terms)
		}
		if isNew && kind == ir.F32 && e.Op != ir.Call {
			t.bounds = vectorBounds(e, len(terms), boundsOf(inputs))
		}
		terms = append(terms, t)
	})
	return terms
}

func boundsOf(terms []*term) []interval {
	bounds := make([]interval, len(terms))
	for i, t := range terms {
		bounds[i] = t.bounds
	}
	return bounds
}

// is reports whether the term is that operation on scalars.
func (t *term) is(op ir.Op, name string) bool {
	return t.op != nil && t.op.Op == op && t.op.Name == name && !t.tuple && !t.inputs[0].tuple
}

func (t *term) rounds() bool { return t.op.Op == ir.Builtin && roundings[t.op.Name] != nil }

// findOffset notes if an operation only adds a whole number to a key, or gives it back unchanged.
func (t *term) findOffset() {
	if !t.bounds.isExact() || t.kind == ir.Bool {
		return
	}
	moved := t.inputs[0]
	by := 0.0
	switch {
	case t.is(ir.Binary, "+") && moved.key == nil && moved.bounds.isPoint():
		by = moved.bounds.low
		moved = t.inputs[1]
	case t.is(ir.Binary, "+") && t.inputs[1].bounds.isPoint():
		by = t.inputs[1].bounds.low
	case t.is(ir.Binary, "-") && t.inputs[1].bounds.isPoint():
		by = -t.inputs[1].bounds.low
	case t.is(ir.Builtin, "clamp"):
		if !moved.bounds.within(interval{low: t.inputs[1].bounds.high, high: t.inputs[2].bounds.low}) {
			return
		}
	case t.op.Op == ir.Construct || t.rounds():
	default:
		return
	}
	if moved.key != nil {
		t.key = moved.key
		t.offset = moved.offset + int(by)
		t.keys = moved.key.keys
		t.varies = false
	}
}

// makeKey makes a new term a key, if it is a whole number with far fewer values than its inputs.
func (g *termGraph) makeKey(t *term) {
	// The other ways of rounding a negative number may give -0, which a key cannot hold.
	rounds := t.kind.IsInt() || t.is(ir.Builtin, "floor") || t.rounds() && t.inputs[0].bounds.low >= 0
	before := math.Inf(1)
	if !t.varies {
		before = entries(t.keys)
	}
	if t.key != nil || !rounds || !t.bounds.isExact() || t.bounds.count() > min(maxKeyValues, g.maxEntries, before/2) {
		return
	}
	if !t.varies {
		t.source = t.keys
	}
	t.key = t
	t.keys = []*term{t}
	t.varies = false
}
