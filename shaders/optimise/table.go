package optimise

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

const (
	// maxTableSide is the longest side of a texture that every adapter allows.
	maxTableSide = 8192
	// maxWriterTerms limits the time that a table's writer takes to compile.
	maxWriterTerms = 8000
	// maxPackedTerms is the largest formula that is made only to fill the texels of a table better.
	maxPackedTerms = 600
)

// table lays out the terms that a shader looks up, in one texture.
//
// An entry is some terms with the same keys. Entries that are the same function of their keys, moved by whole offsets,
// share a formula. Those that also have the same keys share a block of rows. So the neighbours of a cell are
// neighbouring places in one block.
type table struct {
	width    int // the scalars in a texel
	size     [2]int
	entries  []*entry
	formulas []*formula
	blocks   []*block
	places   map[*term]place
}

// entry is some terms that are looked up together.
type entry struct {
	terms   []*term
	keys    []*term
	offsets [maxKeys]int // for each key, the least offset with which the terms use it
	cone    []*term      // all that the terms are computed from, inputs first
	block   *block
}

// formula is the function that gives an entry from its keys plus their offsets.
type formula struct {
	*entry // the first that has it
	index  int
}

// block is the rows that hold a formula for each value of some keys. The first key is the column. The others, and then
// the texels of one entry, count through the rows.
type block struct {
	*formula
	keys      []*term
	low, high [maxKeys]int // the offsets of its entries
	firstRow  int
}

// texel is one of the texels of an entry.
type texel struct {
	entry *entry
	part  int
}

// place is where a term is stored.
type place struct {
	texel     texel
	component string
}

func newTable(terms []*term, width int) *table {
	t := &table{width: width, places: map[*term]place{}}
	var distinct []*term
	for _, scalar := range terms {
		if _, listed := t.places[scalar]; !listed {
			t.places[scalar] = place{}
			distinct = append(distinct, scalar)
		}
	}
	for _, alike := range groupBy(distinct, func(scalar *term) string { return fmt.Sprint(idsOf(scalar.keys)) }) {
		t.entries = append(t.entries, t.entriesOf(alike)...)
	}
	for _, e := range t.entries {
		for i, scalar := range e.terms {
			t.places[scalar] = place{texel{e, i / width}, "xyzw"[i%width:][:1]}
		}
	}
	t.formBlocks()
	for _, b := range t.blocks {
		counts := b.counts()
		b.firstRow = t.size[1]
		t.size[0] = max(t.size[0], counts[0])
		t.size[1] += counts[1] * counts[2] * counts[3] * t.texels(b.entry)
	}
	return t
}

// groupBy returns the lists of the terms that have the same name, in the order of their first terms.
func groupBy(terms []*term, name func(*term) string) (groups [][]*term) {
	indices := map[string]int{}
	for _, t := range terms {
		key := name(t)
		if _, known := indices[key]; !known {
			indices[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[indices[key]] = append(groups[indices[key]], t)
	}
	return groups
}

// entriesOf divides terms that have the same keys into entries, one for each set of offsets. One entry for them all
// may take fewer texels, but then the writer has more code to compile.
func (t *table) entriesOf(terms []*term) (entries []*entry) {
	texels := 0
	for _, alike := range groupBy(terms, func(scalar *term) string { return fmt.Sprint(newEntry(scalar).offsets) }) {
		e := newEntry(alike...)
		entries = append(entries, e)
		texels += t.texels(e)
	}
	if all := newEntry(terms...); t.texels(all) < texels && len(all.cone) <= maxPackedTerms {
		return []*entry{all}
	}
	return entries
}

func newEntry(terms ...*term) *entry {
	e := &entry{terms: terms, keys: terms[0].keys}
	e.cone = coneOf(terms, e.keys)
	for i, key := range e.keys {
		e.offsets[i] = math.MaxInt
		for _, t := range e.cone {
			if t.key == key {
				e.offsets[i] = min(e.offsets[i], t.offset)
			}
		}
	}
	return e
}

func idsOf(terms []*term) (ids []int) {
	for _, t := range terms {
		ids = append(ids, t.id)
	}
	return ids
}

// operands returns the terms from which a table's writer computes this one, if it is not given as a key.
func (t *term) operands() []*term {
	if t.key != nil && t.key != t {
		return []*term{t.key}
	}
	return t.inputs
}

// coneOf returns some terms and all that they are computed from, back to some keys. Inputs come before their users.
func coneOf(roots, keys []*term) (cone []*term) {
	seen := map[*term]bool{}
	var visit func(t *term)
	visit = func(t *term) {
		if seen[t] {
			return
		}
		seen[t] = true
		if !slices.Contains(keys, t.key) {
			for _, operand := range t.operands() {
				visit(operand)
			}
		}
		cone = append(cone, t)
	}
	for _, root := range roots {
		visit(root)
	}
	return cone
}

// formBlocks gives each entry its formula and its block.
func (t *table) formBlocks() {
	formulas := map[string]*formula{}
	blocks := map[string]*block{}
	for _, e := range t.entries {
		signature := e.signature()
		if formulas[signature] == nil {
			formulas[signature] = &formula{e, len(t.formulas)}
			t.formulas = append(t.formulas, formulas[signature])
		}
		name := fmt.Sprint(formulas[signature].index, idsOf(e.keys))
		if blocks[name] == nil {
			blocks[name] = &block{formula: formulas[signature], keys: e.keys, low: e.offsets, high: e.offsets}
			t.blocks = append(t.blocks, blocks[name])
		}
		e.block = blocks[name]
		for i, offset := range e.offsets {
			e.block.low[i] = min(e.block.low[i], offset)
			e.block.high[i] = max(e.block.high[i], offset)
		}
	}
}

// signature returns a text that is equal for entries that are the same function of their keys plus their offsets.
func (e *entry) signature() string {
	numbers := map[string]int{} // of the distinct steps
	numberOf := map[*term]int{}
	var all []byte
	for _, t := range e.cone {
		step := []byte{byte(t.kind)}
		switch i := slices.Index(e.keys, t.key); {
		case i >= 0:
			step = fmt.Append(step, "key", i, t.offset-e.offsets[i])
		case len(t.keys) == 0:
			step = fmt.Append(step, "term", t.id)
		default:
			step = append(append(step, byte(t.op.Op), byte(t.component)), t.op.Name...)
			if t.key != nil && t.key != t {
				step = fmt.Append(step, "offset", t.offset)
			}
			if t.tuple {
				step = appendOperands(step, t.op)
			}
			for _, operand := range t.operands() {
				step = binary.AppendUvarint(append(step, ' '), uint64(numberOf[operand]))
			}
		}
		number, known := numbers[string(step)]
		if !known {
			number = len(numbers)
			numbers[string(step)] = number
			all = append(binary.AppendUvarint(all, uint64(len(step))), step...)
		}
		numberOf[t] = number
	}
	for _, t := range e.terms {
		all = binary.AppendUvarint(append(all, 0), uint64(numberOf[t]))
	}
	return string(all)
}

// texels returns the number that an entry takes.
func (t *table) texels(e *entry) int { return (len(e.terms) + t.width - 1) / t.width }

// counts returns for each key the number of values that the block holds.
func (b *block) counts() [maxKeys]int {
	counts := [maxKeys]int{1, 1, 1, 1}
	for i, key := range b.keys {
		counts[i] = int(key.bounds.count()) + b.high[i] - b.low[i]
	}
	return counts
}

// fits reports whether the table has at most that many texels, and its writer is not too large.
func (t *table) fits(texels float64) bool {
	terms := 0
	for _, f := range t.formulas {
		terms += len(f.cone)
	}
	width, height := t.size[0], t.size[1]
	return terms <= maxWriterTerms && max(width, height) <= maxTableSide && float64(width*height) <= texels
}

// saving returns the cost that each of that many pixels saves with the table.
func (t *table) saving(pixels float64) (saving float64) {
	counted := map[*term]bool{}
	for _, e := range t.entries {
		saving -= float64(t.texels(e) * t.width * storedScalarCost)
		for _, step := range e.cone {
			if !counted[step] && step.key == nil {
				counted[step] = true
				saving += step.cost
			}
		}
	}
	for _, b := range t.blocks {
		counts := b.counts()
		share := float64(counts[0]*counts[1]*counts[2]*counts[3]*t.texels(b.entry)) / pixels
		for _, step := range b.cone {
			saving -= share * step.cost
		}
	}
	return saving
}

// coordinates returns where a texel is in its table. Each variable holds a key, less the key's least value.
//
// No term is negative, so the sum is inside the table even without its constant, which a driver may add last.
func (t texel) coordinates(keys map[*term]*ir.Var, at ir.Pos) *ir.Expr {
	b := t.entry.block
	counts := b.counts()
	column := integer(t.entry.offsets[0]-b.low[0], at)
	if len(b.keys) > 0 {
		column = ir.NewBinary(ir.RefTo(keys[b.keys[0]], at), "+", column)
	}
	first := b.firstRow
	stride := 1
	var rows []*ir.Expr
	for i := 1; i < len(b.keys); i++ {
		rows = append(rows, ir.NewBinary(ir.RefTo(keys[b.keys[i]], at), "*", integer(stride, at)))
		first += (t.entry.offsets[i] - b.low[i]) * stride
		stride *= counts[i]
	}
	row := integer(first+t.part*stride, at)
	if len(rows) > 0 {
		sum := rows[0]
		for _, next := range rows[1:] {
			sum = ir.NewBinary(sum, "+", next)
		}
		row = ir.NewBinary(sum, "+", row)
	}
	return ir.NewConstruct(vec2i, column, row)
}
