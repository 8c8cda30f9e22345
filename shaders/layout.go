package shaders

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// maxColumns is the most columns that a Table describes. A row may hold more.
const maxColumns = 64

// Table says how a shader sees a part of a buffer: as rows that all have the same columns.
type Table struct {
	Member  string // the array's name in the buffer's struct; "" for the whole buffer, or for its other members
	Type    string // of a row, as WGSL spells it
	Offset  int    // of the first row, in bytes
	Stride  int    // the bytes from one row to the next
	Rows    int    // 0 for as many as the buffer has room for
	Record  bool   // a row is one whole thing, such as a struct or an instance, and not just a run of numbers
	Columns []Column
}

// Column is a scalar or a vector in each row of a Table.
type Column struct {
	Name   string // its path in the row, such as "body.position"; "" if the row is only this column
	Offset int    // in bytes, from the start of the row
	Type   Scalar
	Width  int // the number of components
}

// TypeName returns the column's type as WGSL spells it.
func (c Column) TypeName() string { return ir.VectorOf(scalarKinds[c.Type], c.Width).Name }

// BufferTables returns the layout of one of the program's storage buffers. An array is one table. A struct gives a
// table of one row for its plain members, and then a table for each of its arrays. A program with no IR gives none.
func (p *Program) BufferTables(r Resource) []Table {
	if p.shader == nil {
		return nil
	}
	t := p.shader.Resource(r.Binding).Type
	if t.Kind == ir.Array {
		return []Table{arrayTable("", t, 0)}
	}
	head := Table{Type: t.String(), Stride: t.Size, Rows: 1, Record: t.Kind == ir.Struct}
	if t.Kind != ir.Struct {
		head.addColumns("", t, 0)
	}
	var arrays []Table
	for _, m := range t.Members {
		if m.Type.Kind == ir.Array {
			arrays = append(arrays, arrayTable(m.Name, m.Type, m.Offset))
		} else {
			head.addColumns(m.Name, m.Type, m.Offset)
		}
	}
	if head.Columns == nil {
		return arrays
	}
	return append([]Table{head}, arrays...)
}

func arrayTable(member string, t *ir.Type, offset int) Table {
	table := Table{
		Member: member, Type: t.Elem.String(), Offset: offset, Stride: t.Stride(), Rows: t.Count,
		Record: t.Elem.Kind == ir.Struct,
	}
	table.addColumns("", t.Elem, 0)
	return table
}

// addColumns adds the scalars and vectors of a value that lies at an offset in the row.
func (t *Table) addColumns(name string, typ *ir.Type, offset int) {
	switch {
	case len(t.Columns) == maxColumns:
	case typ.Kind == ir.Atomic:
		t.addColumns(name, typ.Elem, offset)
	case typ.Kind == ir.Struct:
		for _, m := range typ.Members {
			t.addColumns(strings.TrimPrefix(name+"."+m.Name, "."), m.Type, offset+m.Offset)
		}
	case typ.Width() == 0:
		for i := range min(typ.Count, maxColumns) {
			t.addColumns(fmt.Sprintf("%s[%d]", name, i), typ.Elem, offset+i*typ.Stride())
		}
	default:
		scalar := Scalar(slices.Index(scalarKinds[:], typ.Leaf()))
		t.Columns = append(t.Columns, Column{Name: name, Offset: offset, Type: scalar, Width: typ.Width()})
	}
}

// Table returns the layout of a vertex buffer. It leaves out the attributes whose components are not 32 bits wide.
func (l VertexLayout) Table() Table {
	table := Table{Type: "vertex", Stride: l.Stride, Record: l.PerInstance}
	if l.PerInstance {
		table.Type = "instance"
	}
	for _, a := range l.Attributes {
		component, _, _ := strings.Cut(a.Format, "x")
		if scalar, ok := map[string]Scalar{"float32": F32, "sint32": I32, "uint32": U32}[component]; ok {
			name := "@location(" + strconv.Itoa(a.Location) + ")"
			table.Columns = append(table.Columns, Column{name, a.Offset, scalar, a.size() / 4})
		}
	}
	return table
}

// Reaches reports whether the program's entry points call a function of that name. A program with no IR calls none.
func (p *Program) Reaches(function string) bool {
	return p.shader != nil && slices.ContainsFunc(p.shader.Funcs, func(f *ir.Func) bool { return f.Name == function })
}
