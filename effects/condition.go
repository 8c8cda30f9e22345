package effects

import "slices"

// Operator is the test that a Condition makes.
type Operator string

// The operators. Always is the zero value.
const (
	Always Operator = ""
	Truthy Operator = "truthy"
	Eq     Operator = "eq"
	Neq    Operator = "neq"
	Gt     Operator = "gt"
	Gte    Operator = "gte"
	Lt     Operator = "lt"
	Lte    Operator = "lte"
	In     Operator = "in"
	NotIn  Operator = "notIn"
	And    Operator = "and"
	Or     Operator = "or"
	Not    Operator = "not"
)

// Condition is a test on parameter values. The zero Condition always holds.
type Condition struct {
	Op       Operator
	Param    string
	Operands []Value     // one, or any number for In and NotIn
	Terms    []Condition // for And and Or; one for Not
}

// Holds evaluates the condition. value gives a parameter's current value; for a port, that is the
// text "none" while nothing is wired.
func (c Condition) Holds(value func(param string) Value) bool {
	holds := func(term Condition) bool { return term.Holds(value) }
	switch c.Op {
	case Always:
		return true
	case And:
		return !slices.ContainsFunc(c.Terms, func(term Condition) bool { return !holds(term) })
	case Or:
		return slices.ContainsFunc(c.Terms, holds)
	case Not:
		return !holds(c.Terms[0])
	}
	v := value(c.Param)
	switch c.Op {
	case Truthy:
		if v.Kind.IsCompound() {
			return len(v.Vec) > 0
		}
		return v.Num != 0 || v.Text != "" || v.Kind == VectorKind
	case Eq, In:
		return slices.ContainsFunc(c.Operands, v.Equal)
	case Neq, NotIn:
		return !slices.ContainsFunc(c.Operands, v.Equal)
	}
	if v.Kind != NumberKind {
		return false
	}
	bound := c.Operands[0].Num
	switch c.Op {
	case Gt:
		return v.Num > bound
	case Gte:
		return v.Num >= bound
	case Lt:
		return v.Num < bound
	}
	return v.Num <= bound
}
