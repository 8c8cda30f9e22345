package shaders

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// maxUniformSize is the largest uniform binding that every WebGPU device allows.
const maxUniformSize = 64 << 10

const blockName = ir.Generated + "uniforms"

// mergeUniforms replaces m's uniform variables with members of one, and describes it.
func (b *builder) mergeUniforms(m *ir.Module) {
	var uniforms []*ir.Var
	m.Globals = slices.DeleteFunc(m.Globals, func(v *ir.Var) bool {
		if b.merges(v) {
			uniforms = append(uniforms, v)
		}
		return b.merges(v)
	})
	if len(uniforms) == 0 {
		return
	}
	slices.SortStableFunc(uniforms, func(v, w *ir.Var) int { return v.Binding - w.Binding })
	block := b.blockVariable(uniforms)
	if b.diags.HasErrors() {
		return
	}
	m.Globals = slices.Insert(m.Globals, 0, block)
	size := ir.RoundUp(block.Type.Size, 16)
	read := make(words, size/4)
	member := make(map[*ir.Var]int32, len(uniforms))
	for i, v := range uniforms {
		member[v] = int32(i)
	}
	list := fieldList{named: map[string]bool{}}
	for _, f := range m.Funcs {
		ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
			if e.Op == ir.Field {
				list.named[e.Args[0].Type.Members[e.Member].Name] = true
			}
			if e.Op != ir.Ref || !b.merges(e.Var) {
				return true
			}
			*e = ir.Expr{Op: ir.Field, Type: e.Type, Pos: e.Pos, Member: member[e.Var], Args: []*ir.Expr{ir.RefTo(block, e.Pos)}}
			return false
		})
		ir.WalkExprs(f.Body, read.visit)
	}
	for i, v := range uniforms {
		list.variable(v, block.Type.Members[i].Offset, b.opts.Layout, b.packed[v])
	}
	b.program.Uniforms = Block{Binding: block.Binding, Size: size,
		Fields: slices.DeleteFunc(list.fields, func(f Field) bool { return !read.overlap(f) })}
}

// merges reports whether v is a uniform that belongs in the block.
func (b *builder) merges(v *ir.Var) bool {
	return v.Space == ir.Uniform && !slices.Contains(b.opts.Buffers, v.Name)
}

func (b *builder) blockVariable(uniforms []*ir.Var) *ir.Var {
	members := make([]ir.Member, len(uniforms))
	for i, v := range uniforms {
		members[i] = ir.Member{Name: v.Name, Pos: v.Pos, Type: v.Type}
		if v.Type.IsAggregate() {
			members[i].Align, members[i].Size = 16, ir.RoundUp(v.Type.Size, 16)
		}
	}
	first := uniforms[0]
	t := ir.StructOf(ir.Generated+"Uniforms", first.Pos, members)
	if t.Size > maxUniformSize {
		b.errorf(first.Pos, ir.CodeLimit, "the uniforms take %d bytes, past the limit of %d KiB", t.Size, maxUniformSize>>10)
	} else {
		b.checkLayout(t, first.Pos)
	}
	return &ir.Var{Name: blockName, Pos: first.Pos, Type: t, Space: ir.Uniform, Binding: first.Binding}
}

// checkLayout reports the first place where t breaks the rules of the uniform address space.
func (b *builder) checkLayout(t *ir.Type, at ir.Pos) {
	switch {
	case b.diags.HasErrors():
	case t.Kind == ir.Struct:
		free := 0 // a struct's padding reaches to a multiple of 16
		for _, m := range t.Members {
			if m.Offset < free || m.Type.IsAggregate() && m.Offset%16 != 0 {
				b.errorf(m.Pos, ir.CodeInterface, "in a uniform, %q must start at a multiple of 16 bytes", m.Name)
				b.hint("add @align(16)")
				return
			}
			if b.checkLayout(m.Type, m.Pos); m.Type.Kind == ir.Struct {
				free = m.Offset + ir.RoundUp(m.Type.Size, 16)
			}
		}
	case t.Kind == ir.Array && t.Stride()%16 != 0:
		b.errorf(at, ir.CodeInterface, "in a uniform, an array's elements must take a multiple of 16 bytes, which %s does not", t.Elem)
		b.hint("use an array of vec4")
	case t.Kind == ir.Array && t.Count > 0:
		b.checkLayout(t.Elem, at)
	case !t.Constructible || t.Leaf() == ir.Bool:
		b.errorf(at, ir.CodeInterface, "a uniform cannot hold %s", t)
	}
}

// words marks the four-byte words of the uniform block that the program reads.
type words []bool

func (w words) visit(e *ir.Expr) bool {
	if root := e.Root(); root.Op != ir.Ref || root.Var.Space != ir.Uniform || root.Var.Name != blockName {
		return true
	}
	if offset, _, exact := locate(e.Args[0]); exact && e.Op == ir.Swizzle {
		for _, letter := range []byte(e.Name) {
			w[offset/4+ir.Lane(letter)] = true
		}
	} else {
		offset, size, _ := locate(e)
		for i := range size / 4 {
			w[offset/4+i] = true
		}
	}
	for ; e.IsAccess(); e = e.Args[0] {
		if e.Op == ir.Index {
			e.Args[1].Walk(w.visit)
		}
	}
	return false
}

// locate returns the bytes of its variable within which e lies, and whether e is exactly those.
func locate(e *ir.Expr) (offset, size int, exact bool) {
	if !e.IsAccess() {
		return 0, e.Type.Size, true
	}
	base := e.Args[0]
	switch offset, size, exact = locate(base); {
	case exact && e.Op == ir.Field:
		return offset + base.Type.Members[e.Member].Offset, e.Type.Size, true
	case exact && e.Op == ir.Index && e.Args[1].Op == ir.Const:
		return offset + int(e.Args[1].Values[0].I)*base.Type.Stride(), e.Type.Size, true
	}
	return offset, size, false
}

func (w words) overlap(f Field) bool {
	for column := range f.Columns {
		if first := (f.Offset + column*f.Stride) / 4; slices.Contains(w[first:first+f.Rows], true) {
			return true
		}
	}
	return false
}
