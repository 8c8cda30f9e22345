package shaders

import (
	"slices"
	"strings"
	"unicode"

	"github.com/weft/weft/shaders/ir"
)

// fieldList names the values in uniform variables.
type fieldList struct {
	fields []Field
	named  map[string]bool // the members that the code accesses by name
}

// variable adds the values in v, which starts at offset. The definition's layout, if there is one,
// names those of a struct; otherwise its members do, and so do the assignments that unpack it.
func (l *fieldList) variable(v *ir.Var, offset int, layout, assigned []Packed) {
	if v.Type.Kind != ir.Struct {
		l.value(Field{Name: v.Name, Offset: offset, Columns: 1}, v.Type)
		return
	}
	if len(layout) == 0 {
		l.value(Field{Offset: offset, Columns: 1}, v.Type)
		layout = assigned
		if len(assigned) > 0 {
			isPackedArray := func(f Field) bool { return f.Name == packedMember && f.Offset >= offset }
			l.fields = slices.DeleteFunc(l.fields, isPackedArray)
		}
	}
	for _, p := range layout {
		if at := 16*p.Slot + 4*p.First; at >= 0 && p.Size > 0 && at+4*p.Size <= v.Type.Size {
			field := Field{Name: p.Name, Offset: offset + at, Type: F32, Rows: p.Size, Columns: 1, Stride: 16}
			l.fields = append(l.fields, field)
		}
	}
}

// value adds a value of type t. f gives its name and offset, and has several columns if the value is in an array.
func (l *fieldList) value(f Field, t *ir.Type) {
	switch t.Kind {
	case ir.Struct:
		for _, m := range t.Members {
			inner := f
			inner.Name = m.Name
			inner.Offset += m.Offset
			if names := commentNames(m); names != nil {
				l.components(inner, m.Type, names)
			} else if !isPadding(m.Name) || l.named[m.Name] && m.Name[0] != '_' {
				l.value(inner, m.Type)
			}
		}
	case ir.Array, ir.Matrix:
		if f.Columns > 1 && f.Stride != t.Size {
			return // its columns are not evenly spaced, so no Field can describe it
		}
		f.Matrix = t.Kind == ir.Matrix && f.Columns == 1
		f.Columns *= t.Count
		f.Stride = t.Stride()
		l.value(f, t.Elem)
	default:
		f.Type = Scalar(slices.Index(scalarKinds[:], t.Leaf()))
		f.Rows = t.Width()
		if f.Columns == 1 {
			f.Stride = 16
		}
		l.fields = append(l.fields, f)
	}
}

// components adds each component of a vector under its own name.
func (l *fieldList) components(f Field, vector *ir.Type, names []string) {
	for _, f.Name = range names[:min(len(names), vector.Count)] {
		if !isPadding(f.Name) && !strings.HasPrefix(strings.ToLower(f.Name), "unused") {
			l.value(f, vector.Elem)
		}
		f.Offset += 4
	}
}

func isPadding(name string) bool {
	return strings.HasPrefix(name, "_") || len(name) >= 3 && strings.EqualFold(name[:3], "pad")
}

// commentNames returns the names in a comment such as (a, b, c, d) that follows a vec4 member.
func commentNames(m ir.Member) []string {
	list, opens := strings.CutPrefix(m.Comment, "(")
	list, _, closes := strings.Cut(list, ")")
	if !opens || !closes || m.Type.Width() != 4 || !strings.Contains(list, ",") {
		return nil
	}
	notInName := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	names := strings.Split(list, ",")
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
		if names[i] == "" || strings.ContainsFunc(names[i], notInName) {
			return nil
		}
	}
	return names
}

// packedMember is the array of vec4 whose parts are named by assignment.
const packedMember = "data"

// assignedNames finds, for each uniform, the statements such as "let speed = uniforms.data[1].x".
// It looks at all the code, so that a value's name does not depend on the defines.
func assignedNames(m *ir.Module) map[string][]Packed {
	type naming struct {
		uniform *ir.Var
		Packed
	}
	names := map[string][]Packed{}
	seen := map[naming]bool{}
	for _, f := range m.Funcs {
		ir.Walk(f.Body, func(s *ir.Stmt) {
			name, value := assignment(s)
			if name == "" {
				return
			}
			v, p := packedRead(value)
			p.Name = name
			if v != nil && !seen[naming{v, p}] {
				seen[naming{v, p}] = true
				names[v.Name] = append(names[v.Name], p)
			}
		})
	}
	return names
}

// assignment returns the variable or member to which s gives a value, if it does.
func assignment(s *ir.Stmt) (name string, value *ir.Expr) {
	switch {
	case s.Kind == ir.Declare && s.X != nil:
		return s.Var.Name, s.X
	case s.Kind != ir.Assign || s.Op != "":
	case s.X.Op == ir.Ref:
		return s.X.Var.Name, s.Y
	case s.X.Op == ir.Field:
		return s.X.Args[0].Type.Members[s.X.Member].Name, s.Y
	}
	return "", nil
}

// packedRead returns the part of a data array that e starts with, seen through conversions and max(n, ...).
func packedRead(e *ir.Expr) (*ir.Var, Packed) {
	switch {
	case e.Op == ir.Binary, e.Op == ir.Construct && len(e.Args) == 1 && e.Args[0].Type.Width() == e.Type.Width():
		return packedRead(e.Args[0])
	case e.Op == ir.Builtin && e.Name == "max":
		return packedRead(e.Args[1])
	}
	p := Packed{Size: 4}
	if e.Op == ir.Swizzle {
		p.First = ir.Component(e.Name[0])
		p.Size = min(len(e.Name), 4-p.First)
		e = e.Args[0]
	}
	root := e.Root()
	if e.Op != ir.Index || e.Type != ir.VectorOf(ir.F32, 4) || root.Op != ir.Ref || root.Var.Space != ir.Uniform {
		return nil, p
	}
	array := e.Args[0]
	offset, _, exact := e.Bytes()
	if !exact || array.Op != ir.Field || array.Args[0].Type.Members[array.Member].Name != packedMember {
		return nil, p
	}
	p.Slot = offset / 16
	return root.Var, p
}
