package graph

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
)

// FormulaCode is the code of the diagnostic for a formula or a curve that cannot be used.
const FormulaCode = "formula"

// Links is a document whose formulas and curves have been compiled.
type Links struct {
	// Doc has, in place of each of those drivers, a plain value if it does not move, and otherwise an expr.Linked on
	// the whole parameter. A value node holds each of its outputs in the same way, as if it were a parameter.
	// It is for lowering, and must not be edited or saved.
	Doc *Document
	// Program works out the expr.Linked drivers. It is nil if the document has nothing to link.
	Program *expr.Program
	// Faults has an error for each driver that cannot be used. Its target has the value that it has without it.
	Faults diag.List
}

// Link compiles the document's formulas, curves and value nodes. To include those inside components, call it on the
// result of Expand. Nodes with nothing to link keep their pointers, and if all do, Links.Doc is d.
func (d *Document) Link(cat *effects.Catalog) Links {
	l := newLinker(d, cat)
	var ids []NodeID
	for id, n := range d.Nodes {
		if l.needsLinking(n) {
			ids = append(ids, id)
		}
	}
	if ids == nil {
		return Links{Doc: d}
	}
	slices.Sort(ids)
	linked := d.clone()
	for _, id := range ids {
		linked.Nodes[id] = l.linkNode(d.Nodes[id])
	}
	l.orderSamples(linked, ids)
	return Links{Doc: linked, Program: l.builder.Program(), Faults: l.diagnostics()}
}

func (l *linker) needsLinking(n *Node) bool {
	for _, driver := range n.Drivers {
		if l.isLinkable(n, driver) {
			return true
		}
	}
	return n.Effect.Namespace() == valuenode.Namespace
}

// isLinkable reports whether one of a node's drivers is for the linker to compile, and not for the planner.
func (l *linker) isLinkable(n *Node, driver expr.Expr) bool {
	_, linked := driver.(expr.Linked)
	return expr.NeedsBuilder(driver) || !linked && l.holdsOnlyValues(n)
}

// DriverFits reports whether a driver is of a kind that can move a parameter, or a component as Describe gives it.
func DriverFits(p *effects.Param, driver expr.Expr) bool {
	return p.Default.IsScalar() || expr.NeedsBuilder(driver) && !p.IsPort()
}

// linkNode returns the node as Links.Doc has it.
func (l *linker) linkNode(n *Node) *Node {
	def, ok := l.cat.Lookup(n.Effect)
	if !ok {
		return n
	}
	linked := *n
	linked.Values = maps.Clone(n.Values)
	linked.Drivers = maps.Clone(n.Drivers)
	var names []string
	for target, driver := range n.Drivers {
		if p, ok := def.Param(target.Param); ok && !p.IsPort() && l.isLinkable(n, driver) {
			names = append(names, p.Name)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	maps.DeleteFunc(linked.Drivers, func(t Target, _ expr.Expr) bool { return slices.Contains(names, t.Param) })
	for _, output := range def.Values {
		names = append(names, output.Name)
	}
	for _, name := range names {
		v, _ := l.read(n, name, -1) // The name exists, and no cycle can close here.
		if folded, ok := l.builder.Folded(v); ok {
			nilmap.Put(&linked.Values, name, folded)
		} else {
			nilmap.Put(&linked.Drivers, Whole(name), expr.Expr(l.builder.Output(v)))
		}
	}
	return &linked
}

// samplePort begins the name of an input that no effect has. Its wire only puts a node after one that it samples.
const samplePort = "@sample:"

// orderSamples wires some nodes of a linked document, which must not be shared yet, to the value nodes whose measured
// pictures they depend on. So those pictures are drawn, and are drawn first.
func (l *linker) orderSamples(linked *Document, ids []NodeID) {
	var readers []*Node
	for _, id := range ids {
		n := linked.Nodes[id]
		var terms []expr.Linked
		for _, driver := range n.Drivers {
			if term, ok := driver.(expr.Linked); ok && term.Reads().Has(expr.OnPicture) {
				terms = append(terms, term)
			}
		}
		if terms == nil {
			continue
		}
		readers = append(readers, n)
		if w, wired := n.Inputs[effects.MainPort]; wired && n.Effect.Namespace() == valuenode.Namespace {
			w.NewChain = true // The node must not count as a branch of its source's chain.
			n.setWire(effects.MainPort, w)
		}
		for _, name := range l.builder.SamplesIn(terms) {
			if NodeID(name) != id || !n.hasOutput(valuenode.MainOutput) {
				n.setWire(samplePort+name, Wire{From: NodeID(name)})
			}
		}
	}
	if readers != nil && linked.Cycles() != nil {
		l.breakSampleCycles(readers)
	}
}

// breakSampleCycles reports each formula that changes a picture which it measures, and leaves its node unordered.
func (l *linker) breakSampleCycles(readers []*Node) {
	for _, n := range readers {
		for _, target := range l.doc.Nodes[n.ID].Targets() {
			at := NodeTarget{n.ID, target}
			if cycle := l.doc.linkCycleThrough(at); cycle != nil {
				const hint = "give the wire into the value node a delay of one frame"
				fault := &expr.Error{Span: cycle.Span, Message: cycle.Error(), Hint: hint}
				l.faults = append(l.faults, linkFault{at, fault})
			}
		}
		for port, w := range n.Inputs {
			if strings.HasPrefix(port, samplePort) {
				n.setWire(port, Wire{From: w.From, Delay: true})
			}
		}
	}
}

func (l *linker) diagnostics() (found diag.List) {
	for _, fault := range l.faults {
		d := diag.Errorf(l.doc.Nodes[fault.Node].Span, FormulaCode, "%s: %v", fault.NodeTarget, fault.err)
		if located, ok := errors.AsType[*expr.Error](fault.err); ok {
			d.Message = "the formula of " + fault.String() + ": " + located.Located()
			d.Hint = located.Hint
		}
		d.Node = string(fault.Node)
		found.Add(d)
	}
	return found
}

// WithIDs returns a formula that names each node by its ID. A user may instead write the name that a node shows, or
// that of its effect, if only one node has it. An ID never changes, so the link then survives a renaming.
func (d *Document) WithIDs(formula expr.Formula) expr.Formula {
	return formula.Rewrite(func(r expr.Reference) string {
		if d.Nodes[NodeID(r.Node)] != nil {
			return ""
		}
		var found []NodeID
		for id, n := range d.Nodes {
			if n.Name == r.Node || n.Effect.Func() == r.Node {
				found = append(found, id)
			}
		}
		if len(found) != 1 {
			return ""
		}
		return expr.Spell(string(found[0]), r.Name)
	})
}

// CheckFormula returns the first fault that a formula would have as the driver of a target, or nil if it has none.
// It checks the syntax, the names and the types, and looks for a cycle.
func (d *Document) CheckFormula(cat *effects.Catalog, at NodeTarget, text string) *expr.Error {
	formula := expr.Formula{Text: text}
	if resolved := d.WithIDs(formula); resolved != formula && d.CheckFormula(cat, at, resolved.Text) == nil {
		return nil
	}
	if fault, ok := errors.AsType[*expr.Error](formula.Check()); ok {
		return fault
	}
	n := d.Nodes[at.Node]
	if n == nil {
		return &expr.Error{Message: d.has(at.Node).Error()}
	}
	next := d.clone()
	next.Nodes[at.Node] = new(*n)
	next.Nodes[at.Node].Drivers = with(n.Drivers, at.Target, expr.Expr(formula))
	if cycle := next.linkCycleThrough(at); cycle != nil {
		return &expr.Error{Span: cycle.Span, Message: cycle.Error()}
	}
	l := newLinker(next, cat)
	if _, err := l.read(next.Nodes[at.Node], at.Param, -1); err != nil {
		return &expr.Error{Message: err.Error()}
	}
	for _, fault := range l.faults {
		if located, ok := errors.AsType[*expr.Error](fault.err); ok && fault.NodeTarget == at {
			return located
		}
	}
	return nil
}
