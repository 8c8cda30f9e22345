package ir

// The functions in this file build IR nodes for the stages that generate code. They do no type checking.
// Unless it is given a position, a node takes that of its first operand.

// RefTo returns an expression that names v.
func RefTo(v *Var, at Pos) *Expr { return &Expr{Op: Ref, Type: v.Type, Pos: at, Var: v} }

// Splat returns the constant of type t whose scalars are all n.
func Splat(t *Type, n Number, at Pos) *Expr {
	values := make([]Number, t.Scalars)
	for i := range values {
		values[i] = n
	}
	return &Expr{Op: Const, Type: t, Pos: at, Values: values}
}

// Zero returns the zero value of t. That of an array or struct is a constructor, which takes no memory for its scalars.
func Zero(t *Type, at Pos) *Expr {
	if t.IsAggregate() {
		return &Expr{Op: Construct, Type: t, Pos: at}
	}
	return Splat(t, Number{}, at)
}

// NewBinary returns a comparison, or an operation whose result has the type of its left operand.
func NewBinary(left *Expr, op string, right *Expr) *Expr {
	t := left.Type
	if IsComparison(op) {
		t = t.WithLeaf(Bool)
	}
	return &Expr{Op: Binary, Type: t, Pos: left.Pos, Name: op, Args: []*Expr{left, right}}
}

// NewConstruct returns a conversion to t, or a value of t that is made of parts.
func NewConstruct(t *Type, args ...*Expr) *Expr {
	return &Expr{Op: Construct, Type: t, Pos: args[0].Pos, Args: args}
}

// NewBuiltin returns a call to a built-in function whose result has the type of its first argument.
func NewBuiltin(name string, args ...*Expr) *Expr {
	return &Expr{Op: Builtin, Type: args[0].Type, Pos: args[0].Pos, Name: name, Args: args}
}

// NewCall returns a call to f.
func NewCall(f *Func, at Pos, args ...*Expr) *Expr {
	return &Expr{Op: Call, Type: f.Result, Pos: at, Func: f, Args: args}
}

// NewField returns the member of a struct that has that index.
func NewField(base *Expr, member int) *Expr {
	t := base.Type.Members[member].Type
	return &Expr{Op: Field, Type: t, Pos: base.Pos, Member: int32(member), Args: []*Expr{base}}
}

// NewIndex returns an element of a vector, matrix or array.
func NewIndex(base, index *Expr) *Expr {
	return &Expr{Op: Index, Type: base.Type.Elem, Pos: base.Pos, Args: []*Expr{base, index}}
}

// NewSwizzle returns the components of a vector that the letters x, y, z and w select.
func NewSwizzle(vector *Expr, letters string) *Expr {
	t := VectorOf(vector.Type.Leaf(), len(letters))
	return &Expr{Op: Swizzle, Type: t, Pos: vector.Pos, Name: letters, Args: []*Expr{vector}}
}

// NewDeclare returns the declaration of v with an initial value.
func NewDeclare(v *Var, value *Expr) *Stmt { return &Stmt{Kind: Declare, Pos: v.Pos, Var: v, X: value} }

// NewAssign returns a plain assignment.
func NewAssign(target, value *Expr) *Stmt {
	return &Stmt{Kind: Assign, Pos: target.Pos, X: target, Y: value}
}

// NewReturn returns a statement that returns a value.
func NewReturn(value *Expr) *Stmt { return &Stmt{Kind: Return, Pos: value.Pos, X: value} }
