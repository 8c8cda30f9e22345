package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
)

func (c *checker) global(s *symbol) {
	d := s.decl
	switch d.Kind {
	case wgsl.Const:
		s.value = c.constant(c.initialiser(d))
	case wgsl.Override:
		s.value = c.override(d)
	case wgsl.Var:
		s.variable = c.globalVar(d)
		c.module.Globals = append(c.module.Globals, s.variable)
	case wgsl.Alias:
		s.typ = c.typ(d.Type)
	case wgsl.Struct:
		s.typ = c.structure(d)
	case wgsl.Func:
		s.fn = c.function(d)
		c.module.Funcs = append(c.module.Funcs, s.fn)
	default:
		c.assertion(d)
	}
}

// initialiser returns d's value, as d's type if it names one.
func (c *checker) initialiser(d *wgsl.Decl) *ir.Expr {
	if d.Type == nil {
		return c.expr(d.Value)
	}
	t := c.typ(d.Type)
	return c.convert(c.expr(d.Value), t)
}

func (c *checker) constant(e *ir.Expr) *ir.Expr {
	if e.Op != ir.Const {
		c.fail(e.Pos, "this must be a constant expression")
	}
	return e
}

// integer evaluates a constant that must be a whole number, no less than least.
func (c *checker) integer(e *wgsl.Expr, least int64) int {
	n := c.constant(c.expr(e))
	if !n.Type.Kind.IsInt() || n.Values[0].I < least {
		c.fail(n.Pos, "this must be an integer, %d or more", least)
	}
	if n.Values[0].I > ir.MaxTypeSize {
		c.stopf(n.Pos, ir.CodeLimit, "this number is past the limit of %d", ir.MaxTypeSize)
	}
	return int(n.Values[0].I)
}

func (c *checker) override(d *wgsl.Decl) *ir.Expr {
	c.attrs(d.Attrs, "id")
	var value *ir.Expr
	var t *ir.Type
	if d.Value != nil {
		value = c.concrete(c.constant(c.initialiser(d)))
		t = value.Type
	} else {
		t = c.typ(d.Type)
	}
	if !t.IsScalar() {
		c.fail(d.Name.Pos, "an override must be a scalar, not %s", t)
	}
	if define := c.defines[d.Name.Text]; define != nil {
		return c.fold(ir.Expr{Op: ir.Construct, Type: t, Pos: d.Name.Pos, Args: []*ir.Expr{define}})
	}
	return value
}

func (c *checker) assertion(d *wgsl.Decl) {
	if c.constant(c.condition(d.Value)).Values[0].I == 0 {
		c.fail(d.Name.Pos, "this const_assert is false")
	}
}

// variable returns a var or let, and its first value if it has one.
func (c *checker) variable(d *wgsl.Decl) (*ir.Var, *ir.Expr) {
	v := &ir.Var{Name: d.Name.Text, Pos: d.Name.Pos}
	if d.Value == nil {
		v.Type = c.typ(d.Type)
		return v, nil
	}
	value := c.concrete(c.initialiser(d))
	v.Type = value.Type
	return v, value
}

func (c *checker) globalVar(d *wgsl.Decl) *ir.Var {
	v, value := c.variable(d)
	isHandle := v.Type.Kind == ir.Texture || v.Type.Kind == ir.Sampler
	switch {
	case isHandle && len(d.Template) == 0:
		v.Space = ir.Handle
	case isHandle:
		c.fail(v.Pos, "a texture or sampler takes no address space")
	case len(d.Template) == 0:
		c.fail(v.Pos, "a var outside a function needs an address space, as in var<private>")
	default:
		v.Space, v.Writable = c.space(d.Template[0], d.Template[1:])
	}
	switch v.Space {
	case ir.Function:
		c.fail(v.Pos, "a var outside a function cannot be in the function address space")
	case ir.Private:
		c.copyable(v.Type, v.Pos)
	case ir.Workgroup:
		c.limitSize(v.Type, v.Pos)
	}
	if value != nil {
		v.Init = c.constant(value)
		if v.Space != ir.Private {
			c.fail(value.Pos, "a %s variable cannot have an initial value", v.Space)
		}
	}
	if !v.IsResource() {
		c.attrs(d.Attrs)
		return v
	}
	attrs := c.attrs(d.Attrs, "group", "binding")
	v.Group = c.intAttr(attrs, "group")
	v.Binding = c.intAttr(attrs, "binding")
	if v.Group < 0 || v.Binding < 0 {
		c.stopf(v.Pos, ir.CodeInterface, "%q needs both @group and @binding", v.Name)
	}
	return v
}

// space reads an address space and the access mode that may follow it.
func (c *checker) space(name *wgsl.Expr, mode []*wgsl.Expr) (space ir.Space, writable bool) {
	space = ir.Space(c.word(name, "function", "private", "workgroup", "uniform", "storage"))
	if len(mode) > 0 {
		return space, c.word(mode[0], "read", "read_write") == "read_write" && space != ir.Uniform
	}
	return space, space != ir.Uniform && space != ir.Storage
}

// word returns the text of e, which must be one of the choices.
func (c *checker) word(e *wgsl.Expr, choices ...string) string {
	if e.Kind != wgsl.Ident || !slices.Contains(choices, e.Text) {
		c.fail(e.Start(), "expected one of %s", strings.Join(choices, ", "))
	}
	return e.Text
}

func (c *checker) structure(d *wgsl.Decl) *ir.Type {
	members := make([]ir.Member, len(d.Fields))
	seen := make(map[string]ir.Pos, len(d.Fields))
	for i, f := range d.Fields {
		if first, ok := seen[f.Name.Text]; ok {
			c.redeclared(f.Name, first)
		}
		seen[f.Name.Text] = f.Name.Pos
		attrs := c.attrs(f.Attrs, "align", "size", "builtin", "location", "interpolate", "invariant")
		m := ir.Member{Name: f.Name.Text, Pos: f.Name.Pos, Type: c.storable(f.Type), Comment: f.Comment,
			Align: max(c.intAttr(attrs, "align"), 0), Size: max(c.intAttr(attrs, "size"), 0), IO: c.io(attrs)}
		if m.Align&(m.Align-1) != 0 || m.Align != 0 && m.Align < m.Type.Align {
			c.fail(m.Pos, "@align must be a power of two, and at least %d for %s", m.Type.Align, m.Type)
		}
		if m.Size != 0 && m.Size < m.Type.Size {
			c.fail(m.Pos, "@size must be at least %d for %s", m.Type.Size, m.Type)
		}
		members[i] = m
	}
	return c.limitType(ir.StructOf(d.Name.Text, d.Name.Pos, members), d.Name.Pos)
}

func (c *checker) function(d *wgsl.Decl) *ir.Func {
	f := &ir.Func{Name: d.Name.Text, Pos: d.Name.Pos, Params: make([]*ir.Var, len(d.Fields))}
	c.stage(f, c.attrs(d.Attrs, "vertex", "fragment", "compute", "workgroup_size", "must_use", "diagnostic"))
	for i, p := range d.Fields {
		v := &ir.Var{Name: p.Name.Text, Pos: p.Name.Pos, Type: c.typ(p.Type), IO: c.io(c.attrs(p.Attrs, ioAttrs...))}
		if v.Type.Kind < ir.Pointer {
			c.copyable(v.Type, v.Pos)
		}
		f.Params[i] = v
	}
	if d.Type != nil {
		f.Result = c.copyable(c.typ(d.Type), d.Type.Pos)
		f.ResultIO = c.io(c.attrs(d.ResultAttrs, ioAttrs...))
	}
	c.fn = &function{Func: f, locals: map[string]*symbol{}, scope: 1}
	for i, p := range d.Fields {
		c.bind(&symbol{decl: p, state: resolved, variable: f.Params[i]})
	}
	f.Body = c.statements(nil, d.Body)
	if f.Result != nil && !c.fn.faulty && ir.ExitsOf(f.Body...)&ir.ByEnd != 0 {
		c.report(diag.Errorf(f.Pos.Span(), ir.CodeType, "%q can reach its end without returning a value", f.Name))
	}
	return f
}

func (c *checker) stage(f *ir.Func, attrs attributes) {
	for _, stage := range []ir.Stage{ir.Vertex, ir.Fragment, ir.Compute} {
		if attrs.find(string(stage)) != nil {
			f.Stage = cmp.Or(f.Stage, stage)
		}
	}
	if f.Stage != ir.Compute {
		return
	}
	size := attrs.find("workgroup_size")
	if size == nil || len(size.Args) == 0 || len(size.Args) > 3 {
		c.stopf(f.Pos, ir.CodeInterface, "a compute entry point needs @workgroup_size with one to three sizes")
		return
	}
	f.Workgroup = [3]int{1, 1, 1}
	for i, arg := range size.Args {
		f.Workgroup[i] = c.integer(arg, 1)
	}
}

type attributes []wgsl.Attr

var ioAttrs = []string{"builtin", "location", "interpolate", "invariant"}

// attrs checks that only the allowed attributes are in list.
func (c *checker) attrs(list []wgsl.Attr, allowed ...string) attributes {
	for _, a := range list {
		if !slices.Contains(allowed, a.Text) {
			c.unknownName(diag.Errorf(a.Pos.Span(), ir.CodeType, "@%s is not allowed here", a.Text), a.Text, allowed)
		}
	}
	return list
}

func (list attributes) find(name string) *wgsl.Attr {
	for i := range list {
		if list[i].Text == name {
			return &list[i]
		}
	}
	return nil
}

// attrArg returns the first argument of an attribute, or nil if list lacks the attribute.
func (c *checker) attrArg(list attributes, name string) *wgsl.Expr {
	a := list.find(name)
	if a == nil {
		return nil
	}
	if len(a.Args) == 0 {
		c.fail(a.Pos, "@%s needs an argument", name)
	}
	return a.Args[0]
}

// intAttr returns the integer argument of an attribute, or -1 if list lacks the attribute.
func (c *checker) intAttr(list attributes, name string) int {
	if arg := c.attrArg(list, name); arg != nil {
		return c.integer(arg, 0)
	}
	return -1
}

func (c *checker) io(list attributes) ir.IO {
	io := ir.IO{Invariant: list.find("invariant") != nil}
	if n := c.intAttr(list, "location"); n >= 0 {
		io.Located = true
		io.Location = n
	}
	if arg := c.attrArg(list, "builtin"); arg != nil {
		io.Builtin = c.word(arg, "position", "vertex_index", "instance_index", "front_facing", "frag_depth",
			"sample_index", "sample_mask", "global_invocation_id", "local_invocation_id", "local_invocation_index",
			"workgroup_id", "num_workgroups")
	}
	if arg := c.attrArg(list, "interpolate"); arg != nil {
		io.Interpolate = c.interpolation(list.find("interpolate").Args)
	}
	return io
}

// interpolation returns the arguments of @interpolate without their defaults, or "" if both are the default.
// The bundled compiler takes a flat value from the first vertex, and accepts no second argument for it.
func (c *checker) interpolation(args []*wgsl.Expr) string {
	kind := c.word(args[0], "perspective", "linear", "flat")
	if len(args) > 1 && kind != "flat" {
		if sampling := c.word(args[1], "center", "centroid", "sample"); sampling != "center" {
			return kind + ", " + sampling
		}
	}
	if kind == "perspective" {
		return ""
	}
	return kind
}
