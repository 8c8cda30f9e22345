package shaders

import (
	"encoding/binary"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
)

// SourceMap maps a position in a program's code back to the author's file.
type SourceMap struct {
	Entry diag.Span // the fragment or compute entry point, to which generated code is also mapped
	Files []string
	// Steps holds four signed varints for each mark, each the change since the mark before:
	// the offset in the code, the index in Files, the line and the column.
	Steps []byte
}

func newSourceMap(marks []ir.Mark, entry ir.Pos) SourceMap {
	m := SourceMap{Entry: entry.Span(), Steps: make([]byte, 0, 4*len(marks)+16)}
	var last [4]int
	for _, mark := range marks {
		at := mark.Pos.Span()
		if at.File == ir.GeneratedFile || at.Line == 0 {
			at = m.Entry
		}
		file := slices.Index(m.Files, at.File)
		if file < 0 {
			file = len(m.Files)
			m.Files = append(m.Files, at.File)
		}
		for i, n := range [4]int{mark.Offset, file, at.Line, at.Col} {
			m.Steps = binary.AppendVarint(m.Steps, int64(n-last[i]))
			last[i] = n
		}
	}
	return m
}

// Span returns where the author wrote the code at that byte offset.
func (m *SourceMap) Span(offset int) diag.Span {
	at := m.Entry
	var mark [4]int
	for steps := m.Steps; len(steps) > 0; {
		for i := range mark {
			change, size := binary.Varint(steps)
			mark[i] += int(change)
			steps = steps[size:]
		}
		if mark[0] > offset {
			break
		}
		at = diag.Span{File: m.Files[mark[1]], Line: mark[2], Col: mark[3]}
	}
	return at
}
