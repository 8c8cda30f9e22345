package ir

import (
	"fmt"
)

// Kind is the outermost form of a Type.
type Kind uint8

// The kinds of type. The scalars come first.
const (
	Bool Kind = iota
	AbstractInt
	AbstractFloat
	I32
	U32
	F32
	Vector
	Matrix
	Array
	Struct
	Atomic
	Pointer
	Texture
	Sampler
)

// Type is a type with its memory layout. It is never modified once made.
type Type struct {
	Kind     Kind
	Elem     *Type    // a component, column, element, pointee or texel
	Count    int      // components, columns, elements (0 if set at run time) or a texture's dimensions
	Name     string   // the spelling of any type but an array or pointer
	Members  []Member // of a Struct
	Pos      Pos      // of a Struct's declaration
	Space    Space    // of a Pointer
	Writable bool     // a Pointer that can be stored through
	Format   string   // a storage Texture's texel format
	// Bindable is set on the textures and samplers that the engine can supply.
	Bindable bool
	// Constructible is set on the types whose values can be copied.
	Constructible bool

	Size, Align int // in bytes
	Scalars     int // how many Numbers a constant of this type has
	Depth       int // levels of arrays and structs
}

// Member is one member of a struct.
type Member struct {
	Name        string
	Pos         Pos
	Type        *Type
	Align, Size int // from @align and @size; 0 takes the type's own
	IO          IO
	Comment     string // the line comment that follows it

	Offset int // in bytes; set by StructOf
	First  int // the index of its first Number in a constant; set by StructOf
}

// Space is an address space.
type Space string

// The address spaces.
const (
	Function  Space = "function"
	Private   Space = "private"
	Workgroup Space = "workgroup"
	Uniform   Space = "uniform"
	Storage   Space = "storage"
	Handle    Space = "handle" // textures and samplers
)

// shapes holds each scalar, vector and matrix type once, by scalar kind, columns and rows.
var shapes = func() (table [F32 + 1][5][5]*Type) {
	for kind, name := range [...]string{"bool", "integer", "float", "i32", "u32", "f32"} {
		scalar := &Type{Kind: Kind(kind), Name: name, Size: 4, Align: 4, Scalars: 1, Constructible: true}
		table[kind][1][1] = scalar
		suffix := "<" + name + ">"
		if scalar.Kind >= I32 {
			suffix = name[:1]
		}
		for rows := 2; rows <= 4; rows++ {
			column := &Type{Kind: Vector, Elem: scalar, Count: rows, Name: fmt.Sprint("vec", rows, suffix),
				Size: 4 * rows, Align: RoundUp(4*rows, 8), Scalars: rows, Constructible: true}
			table[kind][1][rows] = column
			for columns := 2; columns <= 4; columns++ {
				table[kind][columns][rows] = &Type{Kind: Matrix, Elem: column, Count: columns,
					Name: fmt.Sprint("mat", columns, "x", rows, suffix),
					Size: columns * column.Align, Align: column.Align, Scalars: columns * rows, Constructible: true}
			}
		}
	}
	return table
}()

// RoundUp returns the least multiple of step that is at least n.
func RoundUp(n, step int) int { return (n + step - 1) / step * step }

// ScalarOf returns the scalar type of that kind.
func ScalarOf(kind Kind) *Type { return shapes[kind][1][1] }

// VectorOf returns the vector of n components, or the scalar if n is 1.
func VectorOf(kind Kind, n int) *Type { return shapes[kind][1][n] }

// MatrixOf returns a matrix type.
func MatrixOf(kind Kind, columns, rows int) *Type { return shapes[kind][columns][rows] }

// ArrayOf returns an array type. A count of 0 leaves the length to the bound buffer.
func ArrayOf(elem *Type, count int) *Type {
	t := &Type{Kind: Array, Elem: elem, Count: count, Align: elem.Align, Scalars: count * elem.Scalars,
		Depth: elem.Depth + 1, Constructible: elem.Constructible && count > 0}
	t.Size = max(count, 1) * t.Stride()
	return t
}

// PointerTo returns a pointer type.
func PointerTo(elem *Type, space Space, writable bool) *Type {
	return &Type{Kind: Pointer, Elem: elem, Space: space, Writable: writable}
}

// StructOf lays out members, which it keeps, and returns their struct.
func StructOf(name string, pos Pos, members []Member) *Type {
	t := &Type{Kind: Struct, Name: name, Pos: pos, Members: members, Align: 1, Constructible: true}
	for i := range members {
		m := &members[i]
		align := max(m.Align, m.Type.Align)
		m.Offset = RoundUp(t.Size, align)
		m.First = t.Scalars
		t.Size = m.Offset + max(m.Size, m.Type.Size)
		t.Align = max(t.Align, align)
		t.Scalars += m.Type.Scalars
		t.Depth = max(t.Depth, m.Type.Depth+1)
		t.Constructible = t.Constructible && m.Type.Constructible
	}
	t.Size = RoundUp(t.Size, t.Align)
	return t
}

// Stride is the distance in bytes between the elements of a vector, matrix or array.
func (t *Type) Stride() int { return RoundUp(t.Elem.Size, t.Elem.Align) }

// IsScalar reports whether t is a number or a bool.
func (t *Type) IsScalar() bool { return t.Kind <= F32 }

// IsSequence reports whether t can be indexed.
func (t *Type) IsSequence() bool { return t.Kind == Vector || t.Kind == Matrix || t.Kind == Array }

// IsAggregate reports whether t is an array or a struct.
func (t *Type) IsAggregate() bool { return t.Kind == Array || t.Kind == Struct }

// Width is 1 for a scalar, the count of a vector, and otherwise 0.
func (t *Type) Width() int {
	if t.Kind <= Vector {
		return t.Scalars
	}
	return 0
}

// Leaf returns the kind of t's innermost elements, such as F32 for an array of matrices.
func (t *Type) Leaf() Kind {
	for t.IsSequence() {
		t = t.Elem
	}
	return t.Kind
}

// WithLeaf returns the type of t's shape that is made of another scalar.
func (t *Type) WithLeaf(kind Kind) *Type {
	switch {
	case t.Leaf() == kind:
		return t
	case t.Kind == Array:
		return ArrayOf(t.Elem.WithLeaf(kind), t.Count)
	case t.Kind == Matrix:
		return MatrixOf(kind, t.Count, t.Elem.Count)
	}
	return VectorOf(kind, t.Scalars)
}

// Equal reports whether t and u are the same type.
func (t *Type) Equal(u *Type) bool {
	if t == u || t.Kind != u.Kind {
		return t == u
	}
	switch t.Kind {
	case Array, Pointer:
		return t.Count == u.Count && t.Space == u.Space && t.Elem.Equal(u.Elem)
	case Atomic, Texture, Sampler:
		return t.Name == u.Name
	}
	return false
}

func (t *Type) String() string { return t.spell(func(s *Type) string { return s.Name }) }

func (t *Type) spell(structName func(*Type) string) string {
	switch {
	case t.Kind == Struct:
		return structName(t)
	case t.Kind == Pointer:
		return fmt.Sprintf("ptr<%s, %s>", t.Space, t.Elem.spell(structName))
	case t.Kind != Array:
		return t.Name
	case t.Count == 0:
		return fmt.Sprintf("array<%s>", t.Elem.spell(structName))
	}
	return fmt.Sprintf("array<%s, %d>", t.Elem.spell(structName), t.Count)
}

// IsFloat reports whether k is a floating-point scalar.
func (k Kind) IsFloat() bool { return k == F32 || k == AbstractFloat }

// IsInt reports whether k is an integer scalar.
func (k Kind) IsInt() bool { return k == I32 || k == U32 || k == AbstractInt }

// IsAbstract reports whether k is the type of a literal without a suffix.
func (k Kind) IsAbstract() bool { return k == AbstractInt || k == AbstractFloat }
