package glsl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/glsl/preprocess"
	"github.com/weft/weft/shaders/ir"
)

// Uniform is a uniform as its author declares it.
type Uniform struct {
	Name    string
	Type    string    // as GLSL spells it; of an array, that of its elements
	Length  int       // of an array, and otherwise 0
	Default []float64 // the scalars of its initialiser, or nil
	Comment string    // the text of the comments that follow its name on the same line
	Span    diag.Span
}

// uniformKey identifies a uniform, which every declaration of that name and type shares, in either stage.
type uniformKey struct{ name, typ string }

// declareUniform declares a uniform. Its initialiser, which may be nil, is only reported: the host gives the value.
func (p *parser) declareUniform(name token, t *ir.Type, initial *ir.Expr) {
	p.bind(name, t, p.uniform(name, t))
	p.describe(name, t, initial)
}

// declareUniformBlock declares a block. Without the name of an instance, its members are global names.
func (p *parser) declareUniformBlock(name, instance token, t *ir.Type) {
	block := p.uniform(name, t)
	if instance.Text != "" {
		p.bind(instance, t, block)
	}
	for i, m := range t.Members {
		member := token{Text: m.Name, Pos: m.Pos}
		if instance.Text == "" {
			p.bind(member, m.Type, ir.NewField(block, i))
		}
		p.describe(member, m.Type, nil)
	}
}

// uniform returns a reference to the variable of a uniform, which it makes if this is its first declaration.
func (p *parser) uniform(name token, t *ir.Type) *ir.Expr {
	if t.Kind != ir.Texture && !t.Constructible {
		p.requireValue(t, name.Pos)
	}
	if t.Size > ir.MaxUniformSize {
		p.failf(name.Pos, ir.CodeLimit, "this uniform is larger than the limit of %d KiB", ir.MaxUniformSize>>10)
	}
	p.spend(t.Scalars, name.Pos)
	stored := storedType(t, name.Text)
	key := uniformKey{name.Text, TypeName(t)}
	if v := p.uniforms[key]; v != nil && sameLayout(v.Type, stored) {
		return ir.RefTo(v, name.Pos)
	}
	v := &ir.Var{Name: name.Text, Pos: name.Pos, Type: stored, Space: ir.Uniform}
	if t.Kind == ir.Texture {
		v.Space = ir.Handle
		s := sampler{state: &ir.Var{Name: name.Text, Pos: name.Pos, Type: samplerState, Space: ir.Handle}}
		if len(p.premultiplied) > 0 {
			s.premultiplied = ir.Splat(boolType, ir.Truth(slices.Contains(p.premultiplied, name.Text)), name.Pos)
		}
		p.samplers[v] = s
	}
	p.uniforms[key] = v
	return ir.RefTo(v, name.Pos)
}

// sameLayout reports whether two types are alike, even if each stage has declared its own copy of a struct.
func sameLayout(t, u *ir.Type) bool {
	if t.Kind == ir.Array && u.Kind == ir.Array {
		return t.Count == u.Count && sameLayout(t.Elem, u.Elem)
	}
	sameMember := func(m, n ir.Member) bool { return m.Name == n.Name && sameLayout(m.Type, n.Type) }
	return t == u || t.Kind == ir.Struct && slices.EqualFunc(t.Members, u.Members, sameMember)
}

// describe adds a uniform of the author's to those that Uniforms returns.
func (p *parser) describe(name token, t *ir.Type, initial *ir.Expr) {
	if !p.skipsBodies || preprocess.InHost(name.Pos) {
		return
	}
	u := Uniform{Name: name.Text, Type: TypeName(t), Span: name.Pos.Span()}
	if t.Kind == ir.Array {
		u.Type = TypeName(t.Elem)
		u.Length = t.Count
	}
	if initial != nil {
		for _, n := range initial.Values {
			u.Default = append(u.Default, n.F+float64(n.I))
		}
	}
	comments := p.source.File(name.Pos).Comments
	first, _ := slices.BinarySearchFunc(comments, name.Pos, func(c preprocess.Comment, at ir.Pos) int {
		return cmp.Or(cmp.Compare(c.Line, at.Line), cmp.Compare(c.Col, at.Col))
	})
	var texts []string
	for _, c := range comments[first:] {
		if c.Line != name.Pos.Line {
			break
		}
		p.spend(len(c.Text)+1, name.Pos)
		texts = append(texts, strings.TrimSpace(c.Text))
	}
	u.Comment = strings.Join(texts, " ")
	p.declared = append(p.declared, u)
}

// A uniform of the IR cannot hold a bool, and the elements of its arrays lie a multiple of 16 bytes apart. So a uniform
// has a stored type, and is converted where it is read. The parser reaches the part that is wanted first.

// storedType returns the type in which a uniform of that name holds a value of type t.
func storedType(t *ir.Type, name string) *ir.Type {
	switch {
	case t.Kind == ir.Struct:
		members := slices.Clone(t.Members)
		for i := range members {
			m := &members[i]
			m.Type = storedType(m.Type, m.Name)
			if m.Type.IsAggregate() {
				m.Align = 16
				m.Size = ir.RoundUp(m.Type.Size, 16)
			}
		}
		return ir.StructOf(t.Name, t.Pos, members)
	case t.Kind == ir.Array:
		elem := storedType(t.Elem, name)
		if ir.RoundUp(elem.Size, elem.Align)%16 != 0 {
			// A member has the name of the value that fills it.
			padded := ir.Member{Name: name, Type: elem, Size: ir.RoundUp(elem.Size, 16)}
			elem = ir.StructOf(paddedElement, ir.Pos{}, []ir.Member{padded})
		}
		return ir.ArrayOf(elem, t.Count)
	case t.Width() > 0 && t.Leaf() == ir.Bool:
		return t.WithLeaf(ir.I32)
	}
	return t
}

// paddedElement is the name of the struct that holds one element of a stored array.
const paddedElement = ir.Generated + "Element"

// unpadded returns the value in an element of a stored array.
func unpadded(e *ir.Expr) *ir.Expr {
	if e.Type.Name == paddedElement {
		return ir.NewField(e, 0)
	}
	return e
}

// storedAs records that e holds a value of type t, if it is in another form.
func (p *parser) storedAs(e *ir.Expr, t *ir.Type) *ir.Expr {
	if !sameType(e.Type, t) {
		p.storedTypes[e] = t
	}
	return e
}

// declaredType returns the type that the author knows e by.
func (p *parser) declaredType(e *ir.Expr) *ir.Type { return cmp.Or(p.storedTypes[e], e.Type) }

// partOf returns part, which is member i or any element of whole. If whole is in its stored form, so is the result.
func (p *parser) partOf(whole, part *ir.Expr, i int) *ir.Expr {
	if t := p.storedTypes[whole]; t != nil {
		return p.storedAs(unpadded(part), partType(t, i))
	}
	return part
}

// load returns the value of e, which may be in its stored form.
func (p *parser) load(e *ir.Expr) *ir.Expr {
	t := p.storedTypes[e]
	if t == nil {
		return e
	}
	p.requireValue(t, e.Pos)
	return fromStored(p.fixIndices(e), t)
}

func fromStored(e *ir.Expr, t *ir.Type) *ir.Expr {
	switch {
	case sameType(e.Type, t):
		return e
	case t.IsAggregate():
		return assemble(t, func(i int) *ir.Expr { return fromStored(unpadded(part(e, i)), partType(t, i)) })
	}
	return binaryExpr(e, "!=", ir.Zero(e.Type, e.Pos))
}
