package player

import (
	"encoding/binary"
	"math"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/shaders"
)

// maxTableBytes is the most that is read back for one table. Only rows that hold large arrays come near it.
const maxTableBytes = 1 << 20

// BufferReport is some rows of a buffer, as a pass finds or leaves them.
type BufferReport struct {
	Name    string
	Written bool
	Table   shaders.Table // Its Rows is the number of rows that the buffer really has.
	First   int           // the number of the first row in Data
	Data    []byte
}

// RowsRead returns the number of rows in Data.
func (b *BufferReport) RowsRead() int { return (len(b.Data) + b.Table.Stride - 1) / b.Table.Stride }

// Value returns one component of a column, in a row that is counted from First. It is 0 if that was not read.
func (b *BufferReport) Value(row int, column shaders.Column, component int) float64 {
	at := row*b.Table.Stride + column.Offset + 4*component
	if at+4 > len(b.Data) {
		return 0
	}
	bits := binary.LittleEndian.Uint32(b.Data[at:])
	switch column.Type {
	case shaders.F32:
		return float64(math.Float32frombits(bits))
	case shaders.I32:
		return float64(int32(bits))
	}
	return float64(bits)
}

// addBuffers asks for some rows of each buffer that the pass with that index uses.
func (f *frameViews) addBuffers(report *PassReport, index int, pane view.Passes) {
	pass := &f.plan.Passes[index]
	program := f.plan.Programs[pass.Program]
	add := func(b BufferReport, binding plan.Binding) {
		read := engine.BufferRead{Binding: binding, At: index}
		if b.Written {
			read.At++
		}
		f.addTable(&report.Buffers, b, read, pane.FirstRow)
		f.frame.Optional = f.frame.Optional || pass.Optional
	}
	for i, r := range program.Resources {
		if r.Kind != shaders.StorageBuffer {
			continue
		}
		for _, table := range program.BufferTables(r) {
			add(BufferReport{Name: r.Name, Written: r.Writes, Table: table}, pass.Bindings[i])
		}
	}
	if draw, ok := pass.Work.(*plan.Draw); ok {
		for _, b := range draw.VertexBuffers {
			add(BufferReport{Name: f.plan.Buffers[b.Buffer].Key.Name, Table: b.Layout.Table()}, b.Binding)
		}
	}
}

// addTable appends a table to a list, and asks for its rows from one on. A shorter table shows its last rows.
func (f *frameViews) addTable(list *[]BufferReport, b BufferReport, read engine.BufferRead, first int) {
	t := &b.Table
	room := (f.plan.Buffers[read.Buffer].Size - t.Offset) / t.Stride
	if t.Rows == 0 || t.Rows > room {
		t.Rows = room
	}
	if t.Rows < 1 || t.Stride%4 != 0 {
		return
	}
	shown := min(t.Rows, view.TableRows)
	b.First = min(max(first, 0), t.Rows-shown)
	read.Offset = t.Offset + b.First*t.Stride
	read.Size = min(shown*t.Stride, maxTableBytes)

	index := len(*list)
	*list = append(*list, b)
	i := len(f.frame.Buffers)
	f.frame.Buffers = append(f.frame.Buffers, read)
	f.receivers = append(f.receivers, func(r *engine.Result) { (*list)[index].Data = r.Buffers[i] })
}
