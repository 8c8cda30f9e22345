package dsl

import (
	"slices"
	"strings"
)

// program is a parsed text, without the statements that had syntax errors.
type program struct {
	search      []*expression // names
	lets        []let
	chains      [][]*call
	annotations []*call
	render      *expression // a surface, or nil
}

type let struct {
	name  string
	at    place
	value *expression // nil after a syntax error
}

// call is one step of a chain, or an annotation.
type call struct {
	name        string
	namespace   string // from from()
	at          place
	scope       int  // as in expression
	marked      bool // follows the marker, so that other hosts do not see it
	args        []argument
	body        []*call // of a subchain
	annotations []*call
}

type argument struct {
	key   string
	keyed bool
	at    place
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
	chainExpr // one call or more
	badExpr   // already reported
)

type expression struct {
	kind  exprKind
	at    place
	scope int // how many lets come before the one that holds it; inChain outside any
	text  string
	num   float64
	items []*expression
	calls []*call
}

// inChain is the scope of what stands in a chain, which sees the last definition of every variable.
const inChain = -1

// single returns the call that e consists of, or nil.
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
	return [...]string{numberExpr: "a number", boolExpr: "a boolean", stringExpr: "a string", colorExpr: "a colour", arrayExpr: "an array", badExpr: "that"}[e.kind]
}

var (
	namespaces   = []string{"synth", "filter", "mixer", "synth3d", "filter3d", "points", "render", "classicNoisedeck", "user", "io"}
	surfaceKinds = []string{"o", "s", "vol", "geo", "xyz", "vel", "rgba", "mesh"}
	controlWords = []string{"if", "elif", "else", "break", "continue", "return"}
	// reservedWords cannot name anything. Noisemaker also trips over the members of every JavaScript object.
	reservedWords = append([]string{"let", "render", "write", "write3d", "true", "false", "search", "subchain"}, controlWords...)
	objectMembers = []string{"constructor", "toString", "toLocaleString", "valueOf", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable"}
	// stateNames are values that Noisemaker parses, ahead of any choice, and never evaluates.
	stateNames = []string{"time", "frame", "mouse", "resolution", "seed", "a", "u1", "u2", "u3", "u4", "b1", "b2", "a1", "a2", "deltaTime"}
)

// splitSurface parts a name such as "vol3" into its kind and its index. ok is false for any other name.
func splitSurface(name string) (kind, index string, ok bool) {
	kind = strings.TrimRightFunc(name, isDigit)
	return kind, name[len(kind):], kind != name && slices.Contains(surfaceKinds, kind)
}

// isName reports whether text is one name token.
func isName(text string) bool {
	return text != "" && !isDigit(rune(text[0])) && strings.TrimLeftFunc(text, isNamePart) == ""
}

// isPlainName reports whether every host reads name as one ordinary name.
func isPlainName(name string) bool {
	if !isName(name) {
		return false
	}
	if i := strings.IndexFunc(name, isDigit); i > 0 && slices.Contains(surfaceKinds, name[:i]) {
		return false
	}
	return !slices.Contains(reservedWords, name) && !slices.Contains(objectMembers, name)
}
