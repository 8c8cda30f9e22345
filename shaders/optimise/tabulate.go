package optimise

import (
	"slices"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

const (
	// MinTabulatedCost is the least Analysis.Cost of a program in which a table can save enough.
	MinTabulatedCost = leastSaving + 2*storedScalarCost
	// storedScalarCost is what each scalar of a texel adds to the cost of finding and reading it. A GPU reads a texel
	// of four floats half as fast as one of two.
	storedScalarCost = 9
	// minLookupCost is the least that a scalar must cost to be looked up.
	minLookupCost = 28
	// minSharedCost is that for a scalar which is the same for every pixel. Most are the offsets of a filter's taps,
	// which share much of their cost, and which a GPU works out while it waits for the texels.
	minSharedCost = 100
	// maxLookups is the most scalars that a program may look up. More would take too long to lay out.
	maxLookups = 1024
	// pixelsPerEntry is the least number of pixels for each entry of a table, and pixelsPerTexel that for each texel.
	pixelsPerEntry = 16
	pixelsPerTexel = 2
)

// Tabulate makes a full-screen draw look up what many of its pixels have in common, such as the gradient at a corner
// of a noise lattice. Those are the costly values that depend on the pixel only through a few whole numbers, the keys.
// The one Writer draws them to a small table, for every value that the keys can have. Tabulate returns nil if that
// saves too little.
//
// The table holds 32-bit floats. As with Hoist, nothing is done where a driver's rounding could show.
func Tabulate(p *shaders.Program, known Known) (*Split, error) {
	if !canSplit(p, known) {
		return nil, nil
	}
	s, shader := workingCopy(p, known, newUnrolling(p))
	if analyse(shader.Main).main.size > maxExecutedSize {
		return nil, nil
	}
	hashes := hasFloatHash(&shader.Module)
	pixels := float64(known.Target[0] * known.Target[1])
	t := newTabulator(s, shader, pixels/pixelsPerEntry)
	t.function(shader.Main, t.fragmentInputs(shader.Main, known.Target))
	if !t.replace(shader.Main) {
		return nil, nil
	}

	width := 2
	if known.WideTexels {
		width = 4
	}
	lookups := t.liveLookups()
	if len(lookups) > maxLookups {
		return nil, nil
	}
	table := newTable(lookups, width)
	saving := table.saving(pixels)
	if saving < leastSaving || !table.fits(pixels/pixelsPerTexel) {
		return nil, nil
	}
	split := splitter{original: p, shader: shader}
	t.readFrom(table, split.newTexture(tableName))
	t.restoreCalls(shader.Main)
	reader, err := split.reader()
	if err != nil || hashes && reader.hashes {
		return nil, err
	}
	writer, err := split.finish(table.writer(shader.Main), 1)
	if err != nil {
		return nil, err
	}
	texture := Texture{Width: table.size[0], Height: table.size[1], Format: formatFor(width, known)}
	return &Split{Writers: []*Specialised{writer}, Textures: []Texture{texture}, Reader: reader, Saving: saving}, nil
}

// tabulator is the state of one Tabulate.
type tabulator struct {
	*executor
	main       *ir.Func
	isCostly   map[*term]bool
	candidates map[*ir.Expr][]*term
	keySites   []site
	// lookups lists the expressions that have been replaced. Until the table is laid out, each is a reference to a
	// variable whose binding is the lookup's index.
	lookups  []site
	keyVars  map[*term]*ir.Var // each holds its key, less the key's least value
	modified map[*ir.Expr]bool
}

// site is an expression with its terms.
type site struct {
	expr  *ir.Expr
	terms []*term
}

const (
	// lookupName is the name of the variables that stand for lookups.
	lookupName = ir.Generated + "lookup"
	// tableName is the name of a table's texture, of which no load is out of bounds.
	tableName = ir.Generated + "table"
)

func newTabulator(s *specialiser, shader *ir.Shader, maxEntries float64) *tabulator {
	t := &tabulator{
		executor: newExecutor(s, shader, maxEntries), main: shader.Main, isCostly: map[*term]bool{},
		candidates: map[*ir.Expr][]*term{}, keyVars: map[*term]*ir.Var{}, modified: map[*ir.Expr]bool{},
	}
	t.evaluated = t.consider
	return t
}

// consider notes an expression if it computes a key, or could be looked up. computed lists the keys that are computed
// within it.
func (t *tabulator) consider(e *ir.Expr, terms, computed []*term) {
	isComputed := func(key *term) bool { return slices.Contains(computed, key) }
	if terms == nil || e.Type.Width() == 0 {
		return
	}
	if e.Op != ir.Call && !e.IsAccess() && slices.ContainsFunc(terms, isComputed) {
		t.keySites = append(t.keySites, site{e, terms})
	}
	if e.Type.Leaf() != ir.F32 {
		return
	}
	costly := false
	for _, scalar := range terms {
		if scalar.isConstant() {
			continue
		}
		// What a loop only reads is better looked up before the loop.
		isOlder := e.Root().Op == ir.Ref && scalar.loops < t.loops
		if isOlder || !t.costly(scalar) || slices.ContainsFunc(scalar.keys, isComputed) {
			return
		}
		costly = true
	}
	if costly {
		t.candidates[e] = terms
	}
}

func (t *term) isConstant() bool { return t.op != nil && t.op.Op == ir.Const }

// costly reports whether a term is worth looking up. One that only adds to or scales another is not: that is left to
// the pixel, so that terms which differ only in such a step share an entry.
func (t *tabulator) costly(scalar *term) bool {
	if scalar.varies || scalar.folds || scalar.key != nil {
		return false
	}
	costly, known := t.isCostly[scalar]
	if !known {
		least := float64(minLookupCost)
		if len(scalar.keys) == 0 {
			least = minSharedCost
		}
		costly = !scalar.onlyScales() && costsAtLeast(scalar, least)
		t.isCostly[scalar] = costly
	}
	return costly
}

// onlyScales reports whether a term is a product or a sum that has a factor or a summand of next to no cost.
func (t *term) onlyScales() bool {
	isCheap := func(input *term) bool { return !costsAtLeast(input, slowCost) }
	if t.is(ir.Binary, "*") {
		return slices.ContainsFunc(t.inputs, isCheap)
	}
	for ; t.is(ir.Binary, "+") || t.is(ir.Binary, "-"); t = t.inputs[0] {
		if slices.ContainsFunc(t.inputs, isCheap) {
			return true
		}
	}
	return false
}

// costsAtLeast reports whether a term costs that much to compute from its keys.
func costsAtLeast(root *term, least float64) bool {
	var cost float64
	var seen []*term
	var visit func(t *term) bool
	visit = func(t *term) bool {
		if t.folds || slices.Contains(root.keys, t.key) || slices.Contains(seen, t) {
			return false
		}
		seen = append(seen, t)
		cost += t.cost
		return cost >= least || slices.ContainsFunc(t.operands(), visit)
	}
	return visit(root)
}

// replace turns the outermost candidates of a function, and of all that it calls, into lookups. It reports whether
// there are any.
func (t *tabulator) replace(f *ir.Func) bool {
	ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
		terms := t.candidates[e]
		if terms != nil && t.pure(e) {
			v := &ir.Var{Name: lookupName, Pos: e.Pos, Type: e.Type, Binding: len(t.lookups)}
			t.lookups = append(t.lookups, site{e, terms})
			t.modified[e] = true
			*e = *ir.RefTo(v, e.Pos)
			return false
		}
		if t.originals[e] != nil {
			t.replace(e.Func)
		}
		return true
	})
	return len(t.lookups) > 0
}

// liveLookups returns the terms of the lookups that are not dead code, and makes the shader store their keys. That may
// need further lookups.
func (t *tabulator) liveLookups() []*term {
	for {
		var copier ir.Copier
		var live []*term
		for _, f := range eliminateDeadCode([]*ir.Func{copier.Func(t.main)}, summaries{}) {
			live = append(live, t.termsUsedBy(f)...)
		}
		if !t.storeKeys(live) {
			return live
		}
	}
}

// termsUsedBy returns the terms that a function looks up and then uses.
func (t *tabulator) termsUsedBy(f *ir.Func) (terms []*term) {
	used := usedComponents(f)
	ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
		if e.Op != ir.Ref || e.Var.Name != lookupName {
			return true
		}
		for i, scalar := range t.lookups[e.Var.Binding].terms {
			if used[e.Var].has(i) && !scalar.isConstant() {
				terms = append(terms, scalar)
			}
		}
		return true
	})
	return terms
}

// storeKeys makes the shader store the keys of some terms wherever it computes them. It reports whether any was new.
func (t *tabulator) storeKeys(terms []*term) bool {
	added := map[*term]bool{}
	for _, scalar := range terms {
		for _, key := range scalar.keys {
			if t.keyVars[key] == nil {
				t.keyVars[key] = privateVar("key", int32Type, key.op.Pos)
				added[key] = true
			}
		}
	}
	for _, at := range t.keySites {
		e := at.expr
		value := &ir.Var{Name: "value", Pos: e.Pos, Type: e.Type}
		var stores []*ir.Stmt
		for i, key := range at.terms {
			if added[key] {
				stores = append(stores, storeKey(t.keyVars[key], key.bounds, components(ir.RefTo(value, e.Pos))[i]))
			}
		}
		if stores != nil {
			f := &ir.Func{Name: "storeKeys", Pos: e.Pos, Params: []*ir.Var{value}, Result: e.Type, Body: stores}
			f.Body = append(f.Body, ir.NewReturn(ir.RefTo(value, e.Pos)))
			*e = *ir.NewCall(f, e.Pos, new(*e))
			t.modified[e] = true
		}
	}
	return len(added) > 0
}

// storeKey returns the statement that stores a key. The clamp keeps even a NaN inside the table.
func storeKey(v *ir.Var, bounds interval, key *ir.Expr) *ir.Stmt {
	at := key.Pos
	index := ir.NewBinary(ir.NewConstruct(int32Type, key), "-", integer(int(bounds.low), at))
	last := integer(int(bounds.count())-1, at)
	return ir.NewAssign(ir.RefTo(v, at), ir.NewBuiltin("clamp", index, integer(0, at), last))
}

// readFrom makes each lookup read its scalars from a table. One that is dead code has none there.
func (t *tabulator) readFrom(table *table, texture *ir.Var) {
	for _, lookup := range t.lookups {
		at := lookup.expr.Pos
		var parts []*ir.Expr
		var last place
		for _, scalar := range lookup.terms {
			where, found := table.places[scalar]
			switch {
			case scalar.isConstant():
				parts = append(parts, scalar.op.Clone())
			case !found:
				parts = append(parts, ir.Zero(ir.ScalarOf(ir.F32), at))
			case where.texel == last.texel:
				read := parts[len(parts)-1]
				*read = *ir.NewSwizzle(read.Args[0], read.Name+where.component)
			default:
				texel := load(ir.RefTo(texture, at), where.texel.coordinates(t.keyVars, at))
				parts = append(parts, ir.NewSwizzle(texel, where.component))
			}
			last = where
		}
		*lookup.expr = *ir.NewConstruct(lookup.expr.Type, parts...)
	}
}

// restoreCalls gives each call its original function again, if the copy is still the same. It reports whether f or
// anything that it calls has been modified.
func (t *tabulator) restoreCalls(f *ir.Func) (modified bool) {
	ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
		switch {
		case t.modified[e]:
			modified = true
		case t.originals[e] == nil:
		case t.restoreCalls(e.Func):
			modified = true
		default:
			e.Func = t.originals[e]
		}
		return true
	})
	return modified
}
