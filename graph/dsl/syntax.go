package dsl

// program is a parsed text, without the statements that had syntax errors.
type program struct {
	search      []*expression // the names on the search line
	lets        []let
	chains      [][]*call
	annotations []*call
	components  []componentBlock
	calls       []*call     // in the body of a component, every call at any depth
	render      *expression // the surface to render, or nil if there is no render statement
}

type let struct {
	name  string
	at    position
	value *expression // nil after a syntax error
}

// call is one step of a chain, or an annotation.
type call struct {
	name        string
	namespace   string // the namespace that from() gives, or ""
	at          position
	scope       int  // see expression.scope
	marked      bool // the call follows the marker, so other hosts do not see it
	args        []argument
	body        []*call // the steps of a subchain
	annotations []*call
}

type argument struct {
	key   string
	keyed bool // it is a keyword argument, and not a positional one
	at    position
	value *expression
}

type exprKind uint8

const (
	numberExpr exprKind = iota
	boolExpr
	stringExpr
	colorExpr
	surfaceExpr
	nameExpr // text may be a dotted path
	arrayExpr
	chainExpr // one call, or a chain of calls
	badExpr   // an error that has already been reported
)

type expression struct {
	kind  exprKind
	at    position
	scope int // the index of the let that holds the expression, or inChain if none does
	text  string
	num   float64
	items []*expression
	calls []*call
}

// inChain is the scope of an expression outside any let. It sees the last definition of every variable.
const inChain = -1

// single returns the call if e is exactly one call, and otherwise nil.
func (e *expression) single() *call {
	if e.kind == chainExpr && len(e.calls) == 1 {
		return e.calls[0]
	}
	return nil
}

// String says what e is, for a message.
func (e *expression) String() string {
	switch e.kind {
	case surfaceExpr:
		return "the surface " + e.text
	case nameExpr:
		return `"` + e.text + `"`
	case chainExpr:
		return e.calls[0].name + "()"
	}
	return kindNames[e.kind]
}

// kindNames describes the kinds of expression whose text a message does not quote.
var kindNames = [...]string{
	numberExpr: "a number",
	boolExpr:   "a boolean",
	stringExpr: "a string",
	colorExpr:  "a colour",
	arrayExpr:  "an array",
	badExpr:    "that",
}
