package graph

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/graph/expr"
)

// SetFormula gives a target a formula, after checking it as CheckFormula does. A fault in the text is an *expr.Error.
// Keyframes or another driver that the target has stay under the formula, which can read them as "value".
// An empty Text removes the formula, and leaves what is under it.
type SetFormula struct {
	Catalog *effects.Catalog
	Node    NodeID
	Target  Target
	Text    string
}

// Label implements Edit.
func (e SetFormula) Label() string { return "Set formula of " + e.Target.String() }

// Apply implements Edit.
func (e SetFormula) Apply(doc *Document) (*Document, error) {
	if err := doc.has(e.Node); err != nil {
		return nil, err
	}
	driver := expr.Base(doc.Nodes[e.Node].Drivers[e.Target])
	if strings.TrimSpace(e.Text) != "" {
		if fault := doc.CheckFormula(e.Catalog, NodeTarget{e.Node, e.Target}, e.Text); fault != nil {
			return nil, fault
		}
		driver = doc.WithIDs(expr.Formula{Text: e.Text, Over: driver})
	}
	return SetDriver{Node: e.Node, Target: e.Target, Driver: driver}.Apply(doc)
}

// Link makes a target follow a parameter, one of its components, or an output of a value node.
//
// An output that runs from 0 to 1 is spread over the target's range, and any other source is read in its own units.
// If the target has keyframes or a mapping, the source is added to them. If it has a formula, the source replaces
// that, unless Add is set.
type Link struct {
	Catalog  *effects.Catalog
	From, To NodeTarget
	Add      bool // The source is added to whatever the target is now.
}

// Label implements Edit.
func (e Link) Label() string { return "Link " + e.To.Target.String() }

// Apply implements Edit.
func (e Link) Apply(doc *Document) (*Document, error) {
	if err := doc.has(e.From.Node, e.To.Node); err != nil {
		return nil, err
	}
	n := doc.Nodes[e.To.Node]
	p, ok := doc.paramOf(e.Catalog, n, e.To.Param)
	if !ok {
		return nil, fmt.Errorf("%s has no parameter %q", n.ID, e.To.Param)
	}
	described := e.To.Describe(p)
	driver := n.Drivers[e.To.Target]
	adds := (e.Add || expr.Base(driver) != nil) && (described.Default.IsScalar() || described.Type.Components() > 0)
	text := e.sourceText(doc, p, adds)
	if adds {
		under := expr.OwnValue
		if formula, ok := driver.(expr.Formula); ok && e.Add {
			under = formula.Text
		}
		if mayBindLoosely(under) {
			under = "(" + under + ")"
		}
		if described.Type == effects.TypeBoolean {
			text = under + " || " + text
		} else {
			text = under + " + " + text
		}
	}
	return SetFormula{Catalog: e.Catalog, Node: n.ID, Target: e.To.Target, Text: text}.Apply(doc)
}

// mayBindLoosely reports whether a formula may have an operator that binds less tightly than a sum.
func mayBindLoosely(text string) bool {
	isLogic := func(word string) bool { return word == "and" || word == "or" || word == "not" }
	words := strings.FieldsFunc(text, func(r rune) bool { return !expr.IsNameRune(r) })
	return strings.ContainsAny(text, "?<>=&|!;") || slices.ContainsFunc(words, isLogic)
}

// sourceText returns the part of a formula that reads the source, in the form that suits the parameter p.
func (e Link) sourceText(doc *Document, p *effects.Param, adds bool) string {
	text := expr.Spell(string(e.From.Node), e.From.Param)
	if i, ok := e.From.Index(); ok {
		text += fmt.Sprintf("[%d]", i)
	}
	to := e.To.Describe(p)
	source := doc.Sampler(e.Catalog).TargetValue(e.From, 0)
	isFraction := valuenode.IsFraction(doc.Nodes[e.From.Node].Effect, e.From.Param)
	if source.Kind == effects.VectorKind && to.Default.IsScalar() {
		isFraction = len(source.Vec) > 2
		if !isFraction {
			return text + ".x"
		}
		text = "luma(" + text + ")"
	}
	low, high := spreadOf(e.To.Target, p)
	literal := func(n float64) string { return strings.Trim(expr.Literal(effects.Number(n), false), "()") }
	switch {
	case to.Type == effects.TypeBoolean && source.Kind != effects.BoolKind:
		return text + " >= 0.5"
	case !isFraction || to.Type == effects.TypeBoolean || low == 0 && high == 1 && !adds:
		return text
	case adds:
		return text + " * " + literal((high-low)/2)
	}
	return "mix(" + literal(low) + ", " + literal(high) + ", " + text + ")"
}

// spreadOf returns the values that a target has when a source that is a fraction is 0 and 1.
func spreadOf(t Target, p *effects.Param) (low, high float64) {
	if _, isComponent := t.Index(); !isComponent && p.Default.Kind == effects.VectorKind {
		t = Component(p.Name, 0)
	}
	if len(p.Choices) == 0 {
		r := t.Range(p)
		return r.Lo, r.Hi
	}
	low, high = math.Inf(1), math.Inf(-1)
	for _, choice := range p.Choices {
		low = min(low, choice.Value.Or(low))
		high = max(high, choice.Value.Or(high))
	}
	return low, high
}

func (d *Document) paramOf(cat *effects.Catalog, n *Node, name string) (*effects.Param, bool) {
	def, ok := d.Catalog(cat).Lookup(n.Effect)
	if !ok {
		return nil, false
	}
	return def.Param(name)
}

// Unlink takes one source out of a target's formula. If the formula has other sources, this one's value at a time takes
// its place. Otherwise the formula goes, and leaves the keyframes or the value under it.
type Unlink struct {
	Catalog *effects.Catalog
	From    NodeTarget // If its Param is "", all that is read from the node is taken out.
	To      NodeTarget
	Seconds float64
}

// Label implements Edit.
func (e Unlink) Label() string { return "Unlink " + e.To.Target.String() }

// Apply implements Edit.
func (e Unlink) Apply(doc *Document) (*Document, error) {
	if err := doc.has(e.To.Node); err != nil {
		return nil, err
	}
	gone := func(r expr.Reference) bool {
		return NodeID(r.Node) == e.From.Node && r.Name == cmp.Or(e.From.Param, r.Name)
	}
	stays := func(r expr.Reference) bool { return !gone(r) }
	references := expr.References(doc.Nodes[e.To.Node].Drivers[e.To.Target])
	switch {
	case !slices.ContainsFunc(references, gone):
		return doc, nil
	case !slices.ContainsFunc(references, stays):
		return SetFormula{Node: e.To.Node, Target: e.To.Target}.Apply(doc)
	}
	f := freezer{doc: doc, sampler: doc.Sampler(e.Catalog), seconds: e.Seconds, gone: gone}
	return doc.change(func(n *Node) bool { return f.freeze(n, e.To.Target) }, e.To.Node)
}
