package check

import (
	"fmt"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
)

// namedTypes holds the predeclared types. A vector or matrix that still needs its scalar, such as
// vec3, is here in its abstract form. An f16 is computed as an f32.
var namedTypes = func() map[string]*ir.Type {
	types := map[string]*ir.Type{
		"bool": ir.ScalarOf(ir.Bool), "i32": ir.ScalarOf(ir.I32), "u32": ir.ScalarOf(ir.U32),
		"f32": ir.ScalarOf(ir.F32), "f16": ir.ScalarOf(ir.F32),
		"sampler":            {Kind: ir.Sampler, Name: "sampler", Bindable: true},
		"sampler_comparison": {Kind: ir.Sampler, Name: "sampler_comparison", Bindable: true},
	}
	suffixes := map[string]ir.Kind{"": ir.AbstractInt, "i": ir.I32, "u": ir.U32, "f": ir.F32, "h": ir.F32}
	for suffix, kind := range suffixes {
		for rows := 2; rows <= 4; rows++ {
			types[fmt.Sprint("vec", rows, suffix)] = ir.VectorOf(kind, rows)
			for columns := 2; columns <= 4 && suffix != "i" && suffix != "u"; columns++ {
				name := fmt.Sprint("mat", columns, "x", rows, suffix)
				types[name] = ir.MatrixOf(max(kind, ir.AbstractFloat), columns, rows)
			}
		}
	}
	return types
}()

// typ resolves an expression that must be a complete type.
func (c *checker) typ(e *wgsl.Expr) *ir.Type {
	if e.Kind != wgsl.Ident {
		c.fail(e.Start(), "expected a type")
	}
	if s := c.lookup(e); s != nil {
		if s.typ == nil {
			c.fail(e.Pos, "%q is not a type", e.Text)
		}
		return s.typ
	}
	if t := namedTypes[e.Text]; t != nil {
		return c.instantiate(t, e)
	}
	switch {
	case e.Text == "array":
		c.templateArgs(e, 1, 2)
		elem := c.storable(e.Args[0])
		count := 0
		if len(e.Args) == 2 {
			count = c.integer(e.Args[1], 1)
		}
		return c.limitType(ir.ArrayOf(elem, count), e.Pos)
	case e.Text == "ptr":
		c.templateArgs(e, 2, 3)
		space, writable := c.space(e.Args[0], e.Args[2:])
		return ir.PointerTo(c.storable(e.Args[1]), space, writable)
	case e.Text == "atomic":
		c.templateArgs(e, 1, 1)
		elem := c.typ(e.Args[0])
		if !elem.Kind.IsInt() {
			c.fail(e.Pos, "an atomic holds an i32 or a u32")
		}
		return &ir.Type{Kind: ir.Atomic, Elem: elem, Name: "atomic<" + elem.Name + ">", Size: 4, Align: 4}
	case strings.HasPrefix(e.Text, "texture_"):
		return c.texture(e)
	}
	c.undefined(e)
	return nil
}

func (c *checker) templateArgs(e *wgsl.Expr, least, most int) {
	if len(e.Args) < least || len(e.Args) > most {
		c.fail(e.Pos, "%s takes %s in angle brackets, not %d", e.Text, arguments(least, most), len(e.Args))
	}
}

func arguments(least, most int) string {
	switch {
	case least < most:
		return fmt.Sprintf("%d or %d arguments", least, most)
	case most == 1:
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", most)
}

// instantiate completes one of namedTypes with the template argument of e, as f32 completes vec3<f32>.
func (c *checker) instantiate(t *ir.Type, e *wgsl.Expr) *ir.Type {
	if !t.Leaf().IsAbstract() {
		c.templateArgs(e, 0, 0)
		return t
	}
	c.templateArgs(e, 1, 1)
	elem := c.typ(e.Args[0])
	if !elem.IsScalar() || t.Kind == ir.Matrix && elem.Kind != ir.F32 {
		c.fail(e.Args[0].Pos, "%s cannot be made of %s", e.Text, elem)
	}
	return t.WithLeaf(elem.Kind)
}

func (c *checker) texture(e *wgsl.Expr) *ir.Type {
	t := &ir.Type{Kind: ir.Texture, Name: e.Text, Count: 2, Elem: ir.VectorOf(ir.F32, 4)}
	if strings.HasSuffix(e.Text, "3d") {
		t.Count = 3
	}
	switch e.Text {
	case "texture_2d", "texture_3d", "texture_2d_array", "texture_cube", "texture_cube_array",
		"texture_multisampled_2d":
		c.templateArgs(e, 1, 1)
		elem := c.typ(e.Args[0])
		t.Name = fmt.Sprintf("%s<%s>", e.Text, elem)
		if !elem.IsScalar() || elem.Kind == ir.Bool {
			c.fail(e.Args[0].Pos, "a texture holds f32, i32 or u32")
		}
		t.Elem = ir.VectorOf(elem.Kind, 4)
		t.Bindable = true
	case "texture_depth_2d", "texture_depth_2d_array", "texture_depth_cube", "texture_depth_cube_array",
		"texture_depth_multisampled_2d":
		c.templateArgs(e, 0, 0)
		t.Elem = ir.ScalarOf(ir.F32)
		t.Bindable = true
	case "texture_storage_2d", "texture_storage_3d", "texture_storage_2d_array":
		c.templateArgs(e, 2, 2)
		t.Format = c.word(e.Args[0], "rgba8unorm", "rgba8snorm", "rgba8uint", "rgba8sint", "rgba16uint", "rgba16sint",
			"rgba16float", "r32uint", "r32sint", "r32float", "rg32uint", "rg32sint", "rg32float",
			"rgba32uint", "rgba32sint", "rgba32float", "bgra8unorm")
		mode := c.word(e.Args[1], "write", "read", "read_write")
		t.Name = fmt.Sprintf("%s<%s, %s>", e.Text, t.Format, mode)
		t.Bindable = mode == "write"
		if strings.HasSuffix(t.Format, "uint") {
			t.Elem = ir.VectorOf(ir.U32, 4)
		} else if strings.HasSuffix(t.Format, "sint") {
			t.Elem = ir.VectorOf(ir.I32, 4)
		}
	case "texture_1d", "texture_external", "texture_storage_1d":
	default:
		c.undefined(e)
	}
	return t
}

// storable resolves the type of an element, a member or a pointee.
func (c *checker) storable(e *wgsl.Expr) *ir.Type {
	t := c.typ(e)
	if t.Kind >= ir.Pointer {
		c.fail(e.Pos, "%s cannot be stored", t)
	}
	return t
}

// limitType checks a new array or struct type against the limits.
func (c *checker) limitType(t *ir.Type, at ir.Pos) *ir.Type {
	if t.Depth > ir.MaxTypeDepth {
		c.stopf(at, ir.CodeLimit, "arrays and structs are nested past the limit of %d levels", ir.MaxTypeDepth)
	}
	if t.Size > ir.MaxTypeSize {
		c.stopf(at, ir.CodeLimit, "%s is larger than the limit of %d GiB", t, ir.MaxTypeSize>>30)
	}
	return t
}

// copyable checks that a value can have type t.
func (c *checker) copyable(t *ir.Type, at ir.Pos) *ir.Type {
	if !t.Constructible {
		c.fail(at, "%s cannot be held or copied as a value", t)
	}
	c.limitSize(t, at)
	return t
}

// limitSize checks the type of a value, or of a variable that is not bound from outside, against the limit.
func (c *checker) limitSize(t *ir.Type, at ir.Pos) {
	if t.Size > ir.MaxValueSize {
		const message = "%s takes %d bytes, past the limit of %d KiB for a value or variable"
		d := diag.Errorf(at.Span(), ir.CodeLimit, message, t, t.Size, ir.MaxValueSize>>10)
		c.stop(d.WithHint("keep it in a texture or a storage buffer"))
	}
}

// converts reports whether one kind of scalar is converted to another automatically.
func converts(from, to ir.Kind) bool {
	return from == to ||
		from == ir.AbstractInt && (to.IsInt() || to.IsFloat()) ||
		from == ir.AbstractFloat && to == ir.F32
}

// commonLeaf returns the scalar kind that all of args can become, if there is one.
func commonLeaf(args ...*ir.Expr) (ir.Kind, bool) {
	kind := args[0].Type.Leaf()
	for _, arg := range args[1:] {
		if leaf := arg.Type.Leaf(); converts(kind, leaf) {
			kind = leaf
		} else if !converts(leaf, kind) {
			return kind, false
		}
	}
	return kind, true
}

func concreteKind(kind ir.Kind) ir.Kind {
	switch kind {
	case ir.AbstractInt:
		return ir.I32
	case ir.AbstractFloat:
		return ir.F32
	}
	return kind
}

// convert returns e as type t, which it must already have unless it is abstract.
func (c *checker) convert(e *ir.Expr, t *ir.Type) *ir.Expr {
	if e.Type.Equal(t) {
		return e
	}
	from, to := e.Type.Leaf(), t.Leaf()
	if !converts(from, to) || !e.Type.WithLeaf(to).Equal(t) {
		d := diag.Errorf(e.Pos.Span(), ir.CodeType, "expected %s, found %s", t, e.Type)
		if t.Width() > 0 && (e.Type.Width() == t.Width() || e.Type.IsScalar()) {
			d.Hint = fmt.Sprintf("convert it with %s(...)", t)
		}
		c.stop(d)
	}
	values := make([]ir.Number, len(e.Values))
	for i, n := range e.Values {
		var fits bool
		values[i], fits = ir.Convert(n, from, to)
		if !fits {
			c.fail(e.Pos, "this value does not fit in %s", ir.ScalarOf(to))
		}
	}
	e.Type = t
	e.Values = values
	return e
}

// toLeaf converts e to the type that has the same shape, and is made of another kind of scalar.
func (c *checker) toLeaf(e *ir.Expr, kind ir.Kind) *ir.Expr {
	if leaf := e.Type.Leaf(); leaf != kind && (leaf > ir.F32 || kind > ir.F32) {
		c.fail(e.Pos, "%s cannot be used here", e.Type)
	}
	return c.convert(e, e.Type.WithLeaf(kind))
}

// concrete gives an abstract constant its default type.
func (c *checker) concrete(e *ir.Expr) *ir.Expr { return c.toLeaf(e, concreteKind(e.Type.Leaf())) }
