package expr

import (
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/weft/weft/effects"
)

// These are the limits on one formula.
const (
	MaxLength = 4096 // characters
	MaxDepth  = 200  // operations, one inside another
)

// nodeFunction names a node whose ID is not a plain name, as in node("my node").scale.
const nodeFunction = "node"

// syntax is one operation of a formula, with its operands.
type syntax struct {
	kind      syntaxKind
	at        Span
	name      string        // of the variable, the member, the function or the operator
	literal   effects.Value // a vector is a colour
	operands  []*syntax
	reference *Reference // what a member reads, if its operand is a node
}

type syntaxKind uint8

const (
	literalSyntax syntaxKind = iota
	nameSyntax
	memberSyntax // The operand is the node or the vector.
	callSyntax   // This is also an operator.
	letSyntax    // The operands are the variable's value, and the expression that uses it.
)

// These operators have no single token of their own.
const (
	negateOperator = "(-)"
	selectOperator = "?"
	indexOperator  = "[i]"
	listOperator   = "[…]"
)

// parsedFormula is all that can be known from a formula's text alone. It is never modified.
type parsedFormula struct {
	root       *syntax
	references []Reference
	reads      Dependencies
	readsOwn   bool
	err        *Error
}

// parsed remembers formulas by their text, because every edit of a value compiles the document's formulas again.
var parsed struct {
	sync.Mutex
	byText map[string]*parsedFormula
}

func parse(text string) *parsedFormula {
	const capacity = 1 << 15
	parsed.Lock()
	defer parsed.Unlock()
	f, ok := parsed.byText[text]
	if ok {
		return f
	}
	if utf8.RuneCountInString(text) > MaxLength {
		excess := Span{MaxLength, MaxLength + 1}
		return &parsedFormula{err: errorAt(excess, "a formula has at most %d characters", MaxLength)}
	}
	if parsed.byText == nil || len(parsed.byText) == capacity {
		parsed.byText = map[string]*parsedFormula{}
	}
	f = parseText(text)
	parsed.byText[text] = f
	return f
}

func parseText(text string) *parsedFormula {
	c := converter{text: []rune(text)}
	if strings.TrimSpace(text) == "" {
		return &parsedFormula{err: errorAt(Span{}, "the formula is empty")}
	}
	tree, err := parser.Parse(disguiseColours(text))
	if err != nil {
		return &parsedFormula{err: c.syntaxError(err)}
	}
	c.root = c.convert(tree.Node)
	if c.err != nil {
		return &parsedFormula{err: c.err}
	}
	for _, reference := range c.found {
		c.references = append(c.references, *reference)
	}
	slices.SortFunc(c.references, func(a, b Reference) int { return a.Start - b.Start })
	c.references = slices.Compact(c.references)
	return &c.parsedFormula
}

// disguiseColours replaces each # outside quotes with $. The parser has no colours, but then reads one as a name.
func disguiseColours(text string) string {
	var quote rune
	escaped := false
	return strings.Map(func(r rune) rune {
		switch {
		case escaped:
			escaped = false
		case quote != 0 && r == '\\':
			escaped = true
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote == 0 && r == '#':
			return '$'
		}
		return r
	}, text)
}

// converter turns the parser's tree into syntax, and refuses all that formulas do not have.
type converter struct {
	parsedFormula
	text      []rune
	variables []string // those of the enclosing lets
	found     []*Reference
	depth     int
	count     int
}

func (c *converter) syntaxError(err error) *Error {
	fault, ok := errors.AsType[*file.Error](err)
	if !ok {
		return errorAt(Span{}, "%v", err)
	}
	at := Span{min(fault.From, len(c.text)), min(max(fault.To, fault.From+1), len(c.text))}
	switch {
	case strings.HasSuffix(fault.Message, "EOF"):
		return errorAt(Span{len(c.text), len(c.text)}, "the formula ends too soon")
	case strings.HasPrefix(fault.Message, "unexpected token"):
		return errorAt(at, "%q is not expected here", string(c.text[at.Start:at.End]))
	}
	return errorAt(at, "%s", fault.Message)
}

func (c *converter) fail(at Span, format string, args ...any) *syntax {
	if c.err == nil {
		c.err = errorAt(at, format, args...)
	}
	return &syntax{}
}

func (c *converter) convert(node ast.Node) *syntax {
	at := Span{node.Location().From, node.Location().To}
	// The parser's tree shares the middle of a < b < c, so walking it could take far longer than reading the text.
	c.count++
	if c.err != nil || c.depth == MaxDepth || c.count > 2*MaxLength {
		return c.fail(at, "the formula is nested too deeply; the limit is %d operations", MaxDepth)
	}
	c.depth++
	defer func() { c.depth-- }()
	switch n := node.(type) {
	case *ast.IntegerNode:
		return &syntax{at: at, literal: effects.Number(float64(n.Value))}
	case *ast.FloatNode:
		return &syntax{at: at, literal: effects.Number(n.Value)}
	case *ast.BoolNode:
		return &syntax{at: at, literal: effects.Bool(n.Value)}
	case *ast.StringNode:
		return &syntax{at: at, literal: effects.Text(n.Value)}
	case *ast.IdentifierNode:
		return c.name(at, n.Value)
	case *ast.MemberNode:
		return c.member(at, n)
	case *ast.UnaryNode:
		return c.unary(at, n)
	case *ast.BinaryNode:
		return c.call(at, n.Operator, n.Left, n.Right)
	case *ast.ConditionalNode:
		s := c.call(at, selectOperator, n.Cond, n.Exp1, n.Exp2)
		s.at = s.operands[0].at
		return s
	case *ast.ArrayNode:
		return c.call(at, listOperator, n.Nodes...)
	case *ast.BuiltinNode:
		return c.call(at, n.Name, n.Arguments...)
	case *ast.CallNode:
		if callee, ok := n.Callee.(*ast.IdentifierNode); ok {
			return c.call(at, callee.Value, n.Arguments...)
		}
	case *ast.VariableDeclaratorNode:
		return c.let(at, n)
	}
	return c.fail(at, "a formula cannot have this")
}

func (c *converter) name(at Span, name string) *syntax {
	if digits, isColour := strings.CutPrefix(name, "$"); isColour {
		components, ok := effects.HexColor("#" + digits)
		if !ok {
			return c.fail(at, "this is not a colour such as #ff8000")
		}
		return &syntax{at: at, literal: effects.Vector(components...)}
	}
	if !slices.Contains(c.variables, name) {
		c.reads |= variables[name].reads
		c.readsOwn = c.readsOwn || name == OwnValue
	}
	return &syntax{kind: nameSyntax, at: at, name: name}
}

func (c *converter) unary(at Span, n *ast.UnaryNode) *syntax {
	switch n.Operator {
	case "+":
		return c.convert(n.Node)
	case "-":
		return c.call(at, negateOperator, n.Node)
	}
	return c.call(at, "!", n.Node)
}

func (c *converter) call(at Span, name string, operands ...ast.Node) *syntax {
	s := &syntax{kind: callSyntax, at: at, name: name}
	for _, operand := range operands {
		s.operands = append(s.operands, c.convert(operand))
	}
	c.reads |= functions[name].reads
	return s
}

func (c *converter) let(at Span, n *ast.VariableDeclaratorNode) *syntax {
	value := c.convert(n.Value)
	c.variables = append(c.variables, n.Name)
	body := c.convert(n.Expr)
	c.variables = c.variables[:len(c.variables)-1]
	return &syntax{kind: letSyntax, at: at, name: n.Name, operands: []*syntax{value, body}}
}

func (c *converter) member(at Span, n *ast.MemberNode) *syntax {
	property, named := n.Property.(*ast.StringNode)
	if !named {
		s := c.call(at, indexOperator, n.Node, n.Property)
		if vector, index := s.operands[0], s.operands[1].literal; vector.reference != nil && index.IsScalar() {
			vector.reference.Component = int(min(index.Num, math.MaxInt32))
		}
		return s
	}
	owner := c.convert(n.Node)
	if owner.reference != nil && len(property.Value) == 1 {
		owner.reference.Component = componentNamed(rune(property.Value[0]))
	}
	s := &syntax{kind: memberSyntax, name: property.Value, operands: []*syntax{owner}}
	s.at = Span{property.Location().From, property.Location().To}
	if node, ok := nodeNamedBy(owner); ok && (owner.kind != nameSyntax || !slices.Contains(c.variables, node)) {
		s.at = c.balanced(Span{owner.at.Start, s.at.End})
		s.reference = &Reference{Node: node, Name: s.name, Component: -1, Span: s.at}
		c.found = append(c.found, s.reference)
	}
	return s
}

// balanced widens the span of a reference to take in both of each pair of brackets, as in (a).b and a["b"].
func (c *converter) balanced(at Span) Span {
	var unopened, unclosed int
	var quote rune
	for _, r := range c.text[at.Start:at.End] {
		switch {
		case r == quote:
			quote = 0
		case quote != 0:
		case r == '"' || r == '\'':
			quote = r
		case r == '(' || r == '[':
			unclosed++
		case r == ')' && unclosed == 0:
			unopened++
		case r == ')':
			unclosed--
		}
	}
	for ; unopened > 0 && at.Start > 0; at.Start-- {
		if c.text[at.Start-1] == '(' {
			unopened--
		}
	}
	for ; unclosed > 0 && at.End < len(c.text); at.End++ {
		if r := c.text[at.End]; r == ']' || r == ')' {
			unclosed--
		}
	}
	return at
}

// nodeNamedBy returns the ID of the node that the part before a dot names. It reports false if that part is a value.
func nodeNamedBy(s *syntax) (string, bool) {
	if s.kind == callSyntax && s.name == nodeFunction && len(s.operands) == 1 {
		id := s.operands[0].literal
		return id.Text, id.Kind == effects.TextKind
	}
	_, isVariable := variables[s.name]
	return s.name, s.kind == nameSyntax && !isVariable && s.name != OwnValue
}

// componentNamed returns the index of the component that a letter stands for, or -1.
func componentNamed(letter rune) int {
	return max(strings.IndexRune("xyzw", letter), strings.IndexRune("rgba", letter))
}
