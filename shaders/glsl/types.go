package glsl

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/shaders/glsl/preprocess"
	"github.com/weft/weft/shaders/ir"
)

var (
	boolType  = ir.ScalarOf(ir.Bool)
	intType   = ir.ScalarOf(ir.I32)
	uintType  = ir.ScalarOf(ir.U32)
	floatType = ir.ScalarOf(ir.F32)
	vec2Type  = ir.VectorOf(ir.F32, 2)
	vec4Type  = ir.VectorOf(ir.F32, 4)

	// voidType is that of a call without a result. No operation accepts it, and it never reaches the IR.
	voidType = &ir.Type{Kind: ir.Atomic, Name: "void"}

	// A GLSL sampler is a texture and a sampler in the IR. Its type here is that of the texture, and the pointer tells
	// the kinds of sampler apart.
	sampler1D     = textureType(2)
	sampler2D     = textureType(2)
	sampler2DRect = textureType(2)
	samplerCube   = textureType(2)
	sampler3D     = textureType(3)
	samplerState  = &ir.Type{Kind: ir.Sampler, Name: "sampler", Bindable: true}

	samplerNames = map[*ir.Type]string{
		sampler1D: "sampler1D", sampler2D: "sampler2D", sampler2DRect: "sampler2DRect", samplerCube: "samplerCube",
		sampler3D: "sampler3D",
	}
)

func textureType(dimensions int) *ir.Type {
	name := fmt.Sprintf("texture_%dd<f32>", dimensions)
	return &ir.Type{Kind: ir.Texture, Name: name, Count: dimensions, Elem: vec4Type, Bindable: true}
}

// namedTypes holds the predeclared types. A double is computed as a float.
var namedTypes = func() map[string]*ir.Type {
	types := map[string]*ir.Type{"void": voidType, "double": floatType, "samplerExternalOES": sampler2D}
	for t, name := range samplerNames {
		types[name] = t
	}
	for rows := 1; rows <= 4; rows++ {
		for _, kind := range []ir.Kind{ir.Bool, ir.I32, ir.U32, ir.F32} {
			types[TypeName(ir.VectorOf(kind, rows))] = ir.VectorOf(kind, rows)
		}
	}
	for rows := 2; rows <= 4; rows++ {
		types[fmt.Sprint("dvec", rows)] = ir.VectorOf(ir.F32, rows)
		for _, prefix := range []string{"mat", "dmat"} {
			types[fmt.Sprint(prefix, rows)] = ir.MatrixOf(ir.F32, rows, rows)
			for columns := 2; columns <= 4; columns++ {
				types[fmt.Sprint(prefix, columns, "x", rows)] = ir.MatrixOf(ir.F32, columns, rows)
			}
		}
	}
	return types
}()

// TypeName returns a type as GLSL spells it.
func TypeName(t *ir.Type) string {
	scalars := [...]string{ir.Bool: "bool", ir.I32: "int", ir.U32: "uint", ir.F32: "float"}
	switch {
	case t.IsScalar():
		return scalars[t.Kind]
	case t.Kind == ir.Vector:
		return strings.TrimPrefix(scalars[t.Leaf()][:1], "f") + "vec" + strconv.Itoa(t.Count)
	case t.Kind == ir.Matrix && t.Count == t.Elem.Count:
		return fmt.Sprint("mat", t.Count)
	case t.Kind == ir.Matrix:
		return fmt.Sprint("mat", t.Count, "x", t.Elem.Count)
	case t.Kind == ir.Array:
		inner := TypeName(t.Elem)
		elem, _, _ := strings.Cut(inner, "[")
		return fmt.Sprintf("%s[%d]%s", elem, t.Count, inner[len(elem):])
	case t.Kind == ir.Texture:
		return samplerNames[t]
	}
	return t.Name
}

func typeList(args []*ir.Expr) string {
	names := make([]string, len(args))
	for i, arg := range args {
		names[i] = TypeName(arg.Type)
	}
	return "(" + strings.Join(names, ", ") + ")"
}

func sameType(t, u *ir.Type) bool { return t == u || t.Kind == ir.Array && t.Equal(u) }

func isNumeric(t *ir.Type) bool { return t.Kind <= ir.Matrix && t.Leaf() != ir.Bool }

// converts reports whether GLSL converts one type to another implicitly: int to uint, and either to float.
func converts(from, to *ir.Type) bool {
	return sameType(from, to) || from.Width() > 0 && from.Width() == to.Width() &&
		from.Leaf() != ir.Bool && from.Leaf() < to.Leaf()
}

// typeNamed returns the type that a word stands for here, or nil.
func (p *parser) typeNamed(name string) *ir.Type {
	s := p.lookup(name)
	switch {
	case s == nil:
		return namedTypes[name]
	case s.value == nil:
		return s.typ
	}
	return nil
}

// opaqueType matches the names of GLSL's samplers, images and atomic counters.
var opaqueType = regexp.MustCompile(`^([iu]?(sampler|image)|atomic_uint$)`)

// typeSpecifier reads a type, which may be the definition of a struct, with any array sizes that follow it.
func (p *parser) typeSpecifier() *ir.Type {
	if p.at("struct") {
		return p.arraySizes(p.structDefinition())
	}
	if p.peek().Kind != preprocess.Word {
		p.unexpected("a type")
	}
	name := p.take()
	t := p.typeNamed(name.Text)
	if t == nil {
		if opaqueType.MatchString(name.Text) {
			p.failf(name.Pos, ir.CodeUnsupported, "Weft cannot bind a %s", name.Text)
		}
		p.undefined(name, "type", slices.AppendSeq(p.visibleNames(), maps.Keys(namedTypes)))
	}
	return p.arraySizes(t)
}

// arraySizes reads any sizes in square brackets. An array whose size is left to its initialiser has a Count of 0.
func (p *parser) arraySizes(elem *ir.Type) *ir.Type {
	if !p.at("[") {
		return elem
	}
	at := p.take().Pos
	defer p.descend(at)()
	count := 0
	if !p.at("]") {
		count = p.constantInteger(1)
	}
	p.expect("]")
	if elem.Kind > ir.Struct {
		p.failf(at, ir.CodeUnsupported, "there cannot be an array of %s", TypeName(elem))
	}
	return p.limitType(ir.ArrayOf(p.arraySizes(elem), count), at)
}

// constantInteger reads a constant expression that is at least some value.
func (p *parser) constantInteger(least int64) int {
	e, _ := p.isolated(p.conditional)
	switch {
	case e.Op != ir.Const || !e.Type.Kind.IsInt():
		p.fail(e.Pos, "this must be a constant integer")
	case e.Values[0].I < least:
		p.fail(e.Pos, "this must be at least %d", least)
	}
	return int(e.Values[0].I)
}

func (p *parser) limitType(t *ir.Type, at ir.Pos) *ir.Type {
	switch {
	case t.Depth > ir.MaxTypeDepth:
		p.failf(at, ir.CodeLimit, "this type is nested more deeply than the limit of %d", ir.MaxTypeDepth)
	case t.Size > ir.MaxTypeSize:
		p.failf(at, ir.CodeLimit, "this type is larger than the limit of %d GiB", ir.MaxTypeSize>>30)
	}
	return t
}

// requireValue reports a type that a variable, a parameter or a result cannot have.
func (p *parser) requireValue(t *ir.Type, at ir.Pos) {
	switch {
	case t.Kind == ir.Array && !t.Constructible:
		p.fail(at, "this array needs a size")
	case !t.Constructible:
		p.fail(at, "%s cannot be used here", TypeName(t))
	case t.Size > ir.MaxValueSize:
		p.failf(at, ir.CodeLimit, "a %s is larger than the limit of %d KiB", TypeName(t), ir.MaxValueSize>>10)
	}
	p.spend(t.Scalars, at)
}

func (p *parser) structDefinition() *ir.Type {
	name := p.expect("struct")
	named := !p.at("{")
	if named {
		name = p.name()
	}
	t := p.limitType(ir.StructOf(name.Text, name.Pos, p.members()), name.Pos)
	if named {
		p.bind(name, t, nil)
	}
	return t
}

// members reads the braces of a struct or a block.
func (p *parser) members() (members []ir.Member) {
	defer p.descend(p.expect("{").Pos)()
	taken := map[string]bool{}
	for members == nil || !p.accept("}") {
		q := p.qualifiers()
		base := p.typeSpecifier()
		for more := true; more; more = p.accept(",") {
			name := p.name()
			t := p.arraySizes(base)
			if !t.Constructible {
				p.failf(name.Pos, ir.CodeUnsupported, "a member cannot be a %s", TypeName(t))
			}
			if taken[name.Text] {
				p.failf(name.Pos, ir.CodeName, "there is already a member named %q", name.Text)
			}
			taken[name.Text] = true
			member := ir.Member{Name: name.Text, Pos: name.Pos, Type: t}
			p.memberInterpolation[name.Pos] = q.interpolation
			members = append(members, member)
		}
		p.expect(";")
	}
	return members
}

// partCount returns the number of members, elements, columns or components of a type.
func partCount(t *ir.Type) int { return t.Count + len(t.Members) }

// partType returns the type of one member, element, column or component.
func partType(t *ir.Type, i int) *ir.Type {
	if t.Kind == ir.Struct {
		return t.Members[i].Type
	}
	return t.Elem
}

// Literal returns a number as GLSL spells it.
func Literal(n ir.Number, kind ir.Kind) string {
	switch kind {
	case ir.Bool:
		return strconv.FormatBool(n.I != 0)
	case ir.I32:
		return strconv.FormatInt(n.I, 10)
	case ir.U32:
		return strconv.FormatInt(n.I, 10) + "u"
	}
	text := strconv.FormatFloat(n.F, 'g', -1, 32)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

// IsTypeName reports whether a word is the name of one of GLSL's own types.
func IsTypeName(word string) bool { return namedTypes[word] != nil }
