package lower

import (
	"encoding/binary"
	"math"

	"github.com/weft/weft/shaders/ir"
)

// A table is a private variable that starts as a constant, is never written, and is indexed at run time. Mesa's CPU
// driver fills such a variable again for every pixel, so a lookup costs as much as the whole table. In a uniform
// buffer, it costs one load. The buffer is an array of rows, and each scalar, vector or column takes one row.

const (
	// TableGroup is the bind group whose only binding is the buffer of tables.
	TableGroup = 1

	// minTableScalars is the size below which filling a table costs about as little as loading from the buffer.
	minTableScalars = 16
	// maxUniformBuffers is the number that every WebGPU device allows in one stage.
	maxUniformBuffers = 12
)

var (
	rowType   = ir.VectorOf(ir.U32, 4)
	rowNumber = ir.ScalarOf(ir.U32)
)

// tableBuffer is the state of one BufferTables.
type tableBuffer struct {
	contents []byte
	variable *ir.Var
	firstRow map[*ir.Var]int
	readers  map[*ir.Type]*ir.Func
}

// BufferTables returns a copy of a lowered shader that looks its tables up in a uniform buffer, and the contents of
// that buffer. If no table is worth moving, it returns the shader itself and no contents.
func BufferTables(shader *ir.Shader) (*ir.Shader, []byte) {
	tables := findTables(&shader.Module)
	if len(tables) == 0 {
		return shader, nil
	}
	var copier ir.Copier
	copied := &ir.Shader{
		Main: copier.Func(shader.Main), Vertex: copier.Func(shader.Vertex), Uniforms: copier.Var(shader.Uniforms),
	}
	b := tableBuffer{firstRow: map[*ir.Var]int{}, readers: map[*ir.Type]*ir.Func{}}
	for _, table := range tables {
		b.firstRow[copier.Var(table)] = len(b.contents) / rowType.Size
		b.store(table.Type, table.Init.Values)
	}
	b.variable = &ir.Var{
		Name: ir.Generated + "tables", Pos: tables[0].Pos, Type: ir.ArrayOf(rowType, len(b.contents)/rowType.Size),
		Space: ir.Uniform, Group: TableGroup,
	}
	for _, f := range copier.Module().Funcs {
		ir.WalkExprs(f.Body, b.redirect)
	}
	copied.SetModule(ir.Reachable(copied.Entries()...))
	return copied, b.contents
}

// findTables returns the tables of a module that are worth moving, as far as they fit in one buffer.
func findTables(m *ir.Module) (tables []*ir.Var) {
	written := map[*ir.Var]bool{}
	indexed := map[*ir.Var]bool{}
	for _, f := range m.Funcs {
		findWrites(f.Body, written)
		ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
			if isLookup(e) {
				indexed[e.Root().Var] = true
			}
			return true
		})
	}
	buffers := 0
	room := ir.MaxUniformSize / rowType.Size
	for _, v := range m.Globals {
		if v.Space == ir.Uniform {
			buffers++
		}
		isTable := v.Init != nil && v.Init.Op == ir.Const && indexed[v] && !written[v]
		if isTable && v.Type.Scalars >= minTableScalars && rowsOf(v.Type) <= room {
			room -= rowsOf(v.Type)
			tables = append(tables, v)
		}
	}
	if buffers >= maxUniformBuffers {
		return nil
	}
	return tables
}

// isLookup reports whether e is made of whole rows of a value, and an index chooses those rows at run time.
func isLookup(e *ir.Expr) bool {
	for ; e.IsAccess() && e.Args[0].Type.Kind != ir.Vector; e = e.Args[0] {
		if e.Op == ir.Index && e.Args[1].Op != ir.Const {
			return true
		}
	}
	return false
}

// rowsOf returns the number of rows that a value of type t takes.
func rowsOf(t *ir.Type) int {
	switch {
	case t.Width() > 0:
		return 1
	case t.Kind == ir.Struct:
		return rowsOfMembers(t.Members)
	}
	return t.Count * rowsOf(t.Elem)
}

func rowsOfMembers(members []ir.Member) (rows int) {
	for _, m := range members {
		rows += rowsOf(m.Type)
	}
	return rows
}

// partTypes returns the type of each member, element or column of t.
func partTypes(t *ir.Type) (parts []*ir.Type) {
	for _, m := range t.Members {
		parts = append(parts, m.Type)
	}
	for range t.Count {
		parts = append(parts, t.Elem)
	}
	return parts
}

// store appends the rows of a constant to the buffer.
func (b *tableBuffer) store(t *ir.Type, values []ir.Number) {
	if t.Width() == 0 {
		for _, part := range partTypes(t) {
			b.store(part, values[:part.Scalars])
			values = values[part.Scalars:]
		}
		return
	}
	row := make([]byte, rowType.Size)
	for i, n := range values {
		binary.LittleEndian.PutUint32(row[4*i:], bitsOf(n))
	}
	b.contents = append(b.contents, row...)
}

// bitsOf returns a scalar as it is stored in memory. A bool is 0 or 1.
func bitsOf(n ir.Number) uint32 { return uint32(n.I) | math.Float32bits(float32(n.F)) }

// redirect makes e read the buffer, if e is a lookup in one of the tables.
// Other uses keep the variable, which the driver then reduces to constants.
func (b *tableBuffer) redirect(e *ir.Expr) bool {
	if _, moved := b.firstRow[e.Root().Var]; moved && isLookup(e) {
		*e = *ir.NewCall(b.reader(e.Type), e.Pos, b.rowOf(e))
	}
	return true
}

// rowOf returns the number of the row at which a part of a table starts.
func (b *tableBuffer) rowOf(part *ir.Expr) *ir.Expr {
	number := func(n int) *ir.Expr { return ir.Splat(rowNumber, ir.Number{I: int64(n)}, part.Pos) }
	if !part.IsAccess() {
		return number(b.firstRow[part.Var])
	}
	whole := part.Args[0]
	if part.Op == ir.Field {
		return ir.NewBinary(b.rowOf(whole), "+", number(rowsOfMembers(whole.Type.Members[:part.Member])))
	}
	// The bundled compiler clamps an index in this way, so one that is out of bounds still finds the last element.
	unsigned := folded(ir.NewConstruct(rowNumber, part.Args[1]))
	index := folded(ir.NewBuiltin("min", unsigned, number(whole.Type.Count-1)))
	return ir.NewBinary(b.rowOf(whole), "+", ir.NewBinary(index, "*", number(rowsOf(part.Type))))
}

// reader returns a function that takes the number of a row, and returns the value of type t that starts there.
func (b *tableBuffer) reader(t *ir.Type) *ir.Func {
	if b.readers[t] == nil {
		at := b.variable.Pos
		row := &ir.Var{Name: "row", Pos: at, Type: rowNumber}
		body := []*ir.Stmt{ir.NewReturn(b.read(t, ir.RefTo(row, at)))}
		b.readers[t] = &ir.Func{Name: ir.Generated + "lookup", Pos: at, Params: []*ir.Var{row}, Result: t, Body: body}
	}
	return b.readers[t]
}

// read returns the value of type t that starts at a row.
func (b *tableBuffer) read(t *ir.Type, row *ir.Expr) *ir.Expr {
	if t.Width() == 0 {
		var parts []*ir.Expr
		offset := 0
		for _, part := range partTypes(t) {
			start := ir.NewBinary(row.Clone(), "+", integerLike(row, int64(offset)))
			parts = append(parts, ir.NewCall(b.reader(part), row.Pos, start))
			offset += rowsOf(part)
		}
		return ir.NewConstruct(t, parts...)
	}
	bits := ir.NewSwizzle(ir.NewIndex(ir.RefTo(b.variable, row.Pos), row), "xyzw"[:t.Width()])
	switch t.Leaf() {
	case ir.Bool:
		return equals(bits, 1)
	case ir.U32:
		return bits
	}
	return &ir.Expr{Op: ir.Bitcast, Type: t, Pos: row.Pos, Args: []*ir.Expr{bits}}
}
