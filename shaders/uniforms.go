package shaders

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// mergeUniforms replaces the shader's uniform variables with the members of one block, and lists the fields of it
// that the shader reads. assigned holds the values that assignments name, by variable.
func (b *builder) mergeUniforms(assigned map[string][]Packed) {
	shader := b.shader
	uniforms := slices.DeleteFunc(resources(&shader.Module), func(v *ir.Var) bool { return !b.merges(v) })
	if len(uniforms) == 0 {
		return
	}
	block := blockVariable(uniforms)
	b.limitUniforms(block)
	b.checkLayout(block.Type, block.Pos)
	if b.diags.HasErrors() {
		return
	}
	shader.Uniforms = block
	shader.Globals = slices.Insert(slices.DeleteFunc(shader.Globals, b.merges), 0, block)

	member := make(map[*ir.Var]int, len(uniforms))
	for i, v := range uniforms {
		member[v] = i
	}
	list := fieldList{named: map[string]bool{}}
	for _, f := range shader.Funcs {
		ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
			if e.Op == ir.Field {
				list.named[e.Args[0].Type.Members[e.Member].Name] = true
			}
			if e.Op != ir.Ref || !b.merges(e.Var) {
				return true
			}
			*e = *ir.NewField(ir.RefTo(block, e.Pos), member[e.Var])
			return false
		})
	}
	for i, v := range uniforms {
		list.variable(v, block.Type.Members[i].Offset, b.opts.Layout, assigned[v.Name])
	}
	read := shader.UniformWordsRead()
	b.program.Uniforms.Fields = slices.DeleteFunc(list.fields, func(f Field) bool { return !f.Overlaps(read) })
}

// merges reports whether v is a uniform that belongs in the block.
func (b *builder) merges(v *ir.Var) bool {
	return v.Space == ir.Uniform && !slices.Contains(b.opts.Buffers, v.Name)
}

// blockVariable returns a uniform with a member for each of the others. It takes the binding of the first.
func blockVariable(uniforms []*ir.Var) *ir.Var {
	members := make([]ir.Member, len(uniforms))
	for i, v := range uniforms {
		members[i] = ir.Member{Name: v.Name, Pos: v.Pos, Type: v.Type}
		if v.Type.IsAggregate() {
			members[i].Align = 16
			members[i].Size = ir.RoundUp(v.Type.Size, 16)
		}
	}
	return ir.NewUniformBlock(members, uniforms[0].Binding, uniforms[0].Pos)
}

// checkLayout reports the first place where t breaks the rules of the uniform address space.
// It does nothing after an error.
func (b *builder) checkLayout(t *ir.Type, at ir.Pos) {
	switch {
	case b.diags.HasErrors():
	case t.Kind == ir.Struct:
		free := 0 // the first offset after a nested struct, whose padding reaches to a multiple of 16
		for _, m := range t.Members {
			if m.Offset < free || m.Type.IsAggregate() && m.Offset%16 != 0 {
				b.errorf(m.Pos, ir.CodeInterface, "in a uniform, %q must start at a multiple of 16 bytes", m.Name)
				b.hint("add @align(16)")
				return
			}
			b.checkLayout(m.Type, m.Pos)
			if m.Type.Kind == ir.Struct {
				free = m.Offset + ir.RoundUp(m.Type.Size, 16)
			}
		}
	case t.Kind == ir.Array && t.Stride()%16 != 0:
		const message = "in a uniform, an array's elements must take a multiple of 16 bytes, which %s does not"
		b.errorf(at, ir.CodeInterface, message, t.Elem)
		b.hint("use an array of vec4")
	case t.Kind == ir.Array && t.Count > 0:
		b.checkLayout(t.Elem, at)
	case !t.Constructible || t.Leaf() == ir.Bool:
		b.errorf(at, ir.CodeInterface, "a uniform cannot hold %s", t)
	}
}
