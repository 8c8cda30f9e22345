package effects

import (
	"fmt"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// bufferUse is the way in which one pass sees a buffer.
type bufferUse struct {
	buffer string
	pass   *Pass
	tables []shaders.Table
}

func (d *Definition) bufferUses(programs []*shaders.Program) (uses []bufferUse) {
	for i, program := range programs {
		pass := &d.Passes[i]
		for _, r := range program.Resources {
			if r.Kind == shaders.StorageBuffer && !pass.IsPixelBuffer(r.Name) {
				ref, _ := d.BufferFor(pass, r)
				uses = append(uses, bufferUse{ref.Buffer, pass, program.BufferTables(r)})
			}
		}
		if pass.VertexBuffers == nil {
			continue
		}
		layouts, _ := d.CheckPass(i, program) // Its faults are reported by whoever built the program.
		for j, layout := range layouts {
			uses = append(uses, bufferUse{pass.VertexBuffers[j].Buffer, pass, []shaders.Table{layout.Table()}})
		}
	}
	return uses
}

// layoutConflicts reports, once for each buffer, a use that does not agree with an earlier one.
func (d *Definition) layoutConflicts(programs []*shaders.Program) (found diag.List) {
	earlier := map[string][]bufferUse{}
	reported := map[string]bool{}
	for _, use := range d.bufferUses(programs) {
		for _, first := range earlier[use.buffer] {
			difference, certain := compareLayouts(first.tables, use.tables)
			if difference == "" || reported[use.buffer] {
				continue
			}
			reported[use.buffer] = true
			fault := diag.Errorf(use.pass.Span, "buffer-layout", "passes %s and %s give the buffer %q two layouts: %s",
				first.pass.Name, use.pass.Name, use.buffer, difference)
			// A transient buffer may be scratch space that serves two purposes in turn.
			if b, declared := d.Buffer(use.buffer); !certain || declared && b.Transient {
				fault.Severity = diag.Warning
			}
			found.Add(fault.WithHint("give both the same members, for example from one struct in an include"))
		}
		earlier[use.buffer] = append(earlier[use.buffer], use)
	}
	return found
}

// compareLayouts says how two views of a buffer disagree, or returns "". It is certain if they cannot both be meant.
func compareLayouts(first, second []shaders.Table) (difference string, certain bool) {
	for _, a := range first {
		for _, b := range second {
			sameMember := a.Member != "" && a.Member == b.Member
			sameShape := (a.Rows == 1) == (b.Rows == 1)
			bothHeads := a.Rows == 1 && b.Rows == 1 && a.Member == b.Member
			switch {
			case sameMember && a.Offset != b.Offset:
				return fmt.Sprintf("%s starts at byte %d and at byte %d", a.Member, a.Offset, b.Offset), true
			case sameMember || bothHeads || sameShape && len(first) == 1 && len(second) == 1:
				if difference, certain := compareRows(a, b); difference != "" {
					return difference, certain
				}
			}
		}
	}
	return "", false
}

func compareRows(a, b shaders.Table) (difference string, certain bool) {
	// A run of plain numbers may cut a record into equal parts, as a pass does that clears or copies the buffer.
	divides := func(part, whole shaders.Table) bool { return !part.Record && whole.Stride%part.Stride == 0 }
	if a.Rows != 1 && a.Stride != b.Stride && !divides(a, b) && !divides(b, a) {
		const message = "each %s takes %d bytes, and each %s takes %d"
		return fmt.Sprintf(message, a.Type, a.Stride, b.Type, b.Stride), a.Record && b.Record
	}
	for _, x := range a.Columns {
		i := slices.IndexFunc(b.Columns, func(y shaders.Column) bool { return y.Name == x.Name })
		if isMember := x.Name != "" && x.Name[0] != '@'; isMember && i >= 0 && b.Columns[i].Offset != x.Offset {
			return fmt.Sprintf("%s is at byte %d and at byte %d", x.Name, x.Offset, b.Columns[i].Offset), true
		}
	}
	if a.Stride != b.Stride && a.Record != b.Record {
		return "", false
	}
	for _, x := range a.Columns {
		for _, y := range b.Columns {
			at := max(x.Offset, y.Offset)
			overlap := at < min(x.Offset+4*x.Width, y.Offset+4*y.Width)
			if overlap && (x.Type == shaders.F32) != (y.Type == shaders.F32) {
				return fmt.Sprintf("byte %d is read as %s and as %s", at, x.TypeName(), y.TypeName()), false
			}
		}
	}
	return "", false
}
