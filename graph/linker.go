package graph

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
)

// Timing returns the settings with which the document's drivers see time.
func (d *Document) Timing() expr.Timing {
	tempo := d.Timeline.Tempo
	return expr.Timing{
		FPS:         d.Timeline.Rate(),
		LoopSeconds: d.Loop,
		Tempo:       expr.Tempo{BPM: tempo.Rate(), Offset: tempo.Offset, BeatsPerBar: tempo.Bar()},
	}
}

// linker resolves the names in a document's formulas, and compiles each parameter and each output at most once.
type linker struct {
	doc     *Document
	cat     *effects.Catalog
	builder *expr.Builder

	done   map[NodeTarget]expr.Value
	active map[NodeTarget]int // the index in path of each driver or output that is being compiled
	path   []NodeTarget
	faults []linkFault
}

// linkFault is a driver that cannot be used. Its target has the value that it would have without that driver.
type linkFault struct {
	NodeTarget
	err error
}

func newLinker(doc *Document, cat *effects.Catalog) *linker {
	return &linker{
		doc:     doc,
		cat:     doc.Catalog(cat),
		builder: expr.NewBuilder(doc.Timing()),
		done:    map[NodeTarget]expr.Value{},
		active:  map[NodeTarget]int{},
	}
}

// once returns the value of a target, and compiles it if that has not been done. It fails if the target is being
// compiled already, since it then depends on itself.
func (l *linker) once(key NodeTarget, compile func() expr.Value) (expr.Value, error) {
	if v, ok := l.done[key]; ok {
		return v, nil
	}
	if start, ok := l.active[key]; ok {
		steps := l.path[start:min(len(l.path), start+shownSteps+1)] // To copy a long path for each fault would be slow.
		return expr.Value{}, &LinkCycleError{Path: append(slices.Clone(steps), key)}
	}
	l.active[key] = len(l.path)
	l.path = append(l.path, key)
	v := compile()
	l.path = l.path[:len(l.path)-1]
	delete(l.active, key)
	l.done[key] = v
	return v, nil
}

// read returns a parameter or an output of a node. If component is not negative, only that one has its own driver.
func (l *linker) read(n *Node, name string, component int) (expr.Value, error) {
	def, ok := l.cat.Lookup(n.Effect)
	if !ok {
		return expr.Value{}, fmt.Errorf("the effect %s of %s is missing", n.Effect, n.ID)
	}
	if output, ok := valuenode.Output(def, name); ok {
		return l.once(NodeTarget{n.ID, Whole(name)}, func() expr.Value { return l.output(n, def, output) })
	}
	p, ok := def.Param(name)
	if !ok {
		p, ok = def.Param(def.Aliases[name])
	}
	if !ok || p.IsPort() {
		hint := diag.Closest(name, readableNames(n, def))
		return expr.Value{}, &expr.Error{Message: fmt.Sprintf("%s has no value called %q", n.ID, name), Hint: hint}
	}
	return l.param(n, p, component)
}

// readableNames lists all that a formula can read from a node, given its effect.
func readableNames(n *Node, def *effects.Definition) (names []string) {
	for _, output := range def.Values {
		names = append(names, output.Name)
	}
	for _, p := range n.Params(def) {
		if !p.IsPort() {
			names = append(names, p.Name)
		}
	}
	return names
}

// param is like read, for a parameter.
func (l *linker) param(n *Node, p *effects.Param, component int) (expr.Value, error) {
	whole, err := l.once(NodeTarget{n.ID, Whole(p.Name)}, func() expr.Value {
		return l.drive(n, p, Whole(p.Name), l.builder.Constant(p, n.usableValue(p)))
	})
	v := whole
	for i := 0; err == nil && i < whole.Components(); i++ {
		target := Component(p.Name, i)
		if n.Drivers[target] == nil || component >= 0 && component != i {
			continue
		}
		compile := func() expr.Value { return l.drive(n, p, target, whole.Component(i)) }
		var part expr.Value
		part, err = l.once(NodeTarget{n.ID, target}, compile)
		if err == nil {
			v = v.WithComponent(i, part)
		}
	}
	return v, err
}

// holdsOnlyValues reports whether a node is the controls, the use of a component or a value node. Only formulas read
// its parameters, so its drivers need not act as they do in Noisemaker.
func (l *linker) holdsOnlyValues(n *Node) bool {
	def, ok := l.cat.Lookup(n.Effect)
	return ok && def.Interface != nil
}

// usableValue returns what the node holds for p, or the default if that is of the wrong type.
func (n *Node) usableValue(p *effects.Param) effects.Value {
	if v := n.Value(p); ValueFits(p, v) || p.Type == effects.TypeFile {
		return v
	}
	return p.Default
}

// drive returns the value of a target with its driver, given its value without.
func (l *linker) drive(n *Node, p *effects.Param, target Target, own expr.Value) expr.Value {
	driver := n.Drivers[target]
	if base := expr.Base(driver); base != nil {
		within := target.Range(p)
		if len(p.Choices) > 0 && l.holdsOnlyValues(n) {
			within.Lo, within.Hi = spreadOf(target, p)
		}
		var err error
		if own, err = l.builder.Driven(base, target.Describe(p), within, own); err != nil {
			l.faults = append(l.faults, linkFault{NodeTarget{n.ID, target}, err})
		}
	}
	formula, ok := driver.(expr.Formula)
	if !ok {
		return own
	}
	key := NodeTarget{n.ID, target}
	v, err := l.builder.Formula(formula.Text, key.String(), &formulaScope{l, n, own}, target.Describe(p))
	if err != nil {
		l.faults = append(l.faults, linkFault{key, err})
		return own
	}
	return v
}

// output compiles an output of a value node. If that fails or the node is bypassed, the output is 0, or the input of
// a node that has one.
func (l *linker) output(n *Node, def *effects.Definition, output *effects.ValueOutput) expr.Value {
	key := NodeTarget{n.ID, Whole(output.Name)}
	scope := &outputScope{linker: l, node: n, def: def}
	text := output.Formula
	if _, hasInput := def.Param(valuenode.Input); n.Bypass && hasInput {
		text = valuenode.Input
	}
	v, fault := l.builder.Formula(text, key.String(), scope, nil)
	switch {
	case scope.err != nil:
		l.faults = append(l.faults, linkFault{key, scope.err})
	case fault != nil:
		l.faults = append(l.faults, linkFault{key, errors.New(fault.Message)})
	case n.Bypass && text != valuenode.Input:
		return l.builder.Zero(v)
	default:
		return v
	}
	return l.builder.Zero(expr.Value{})
}

// formulaScope holds the names of a formula that drives a parameter.
type formulaScope struct {
	linker *linker
	node   *Node
	own    expr.Value
}

// Name implements expr.Scope.
func (s *formulaScope) Name(name string) (expr.Value, bool) { return s.own, name == expr.OwnValue }

// Read implements expr.Scope.
func (s *formulaScope) Read(r expr.Reference) (expr.Value, error) {
	source := s.linker.doc.Nodes[s.node.Resolve(NodeID(r.Node))]
	if source != nil {
		return s.linker.read(source, r.Name, r.Component)
	}
	fault := &expr.Error{Message: fmt.Sprintf("there is no node %q", r.Node)}
	const maxHints = 20 // Each hint takes a search through all the nodes.
	if len(s.linker.faults) < maxHints {
		var names []string
		for _, id := range s.linker.doc.IDs() {
			if s.linker.doc.Nodes[id].Scope == s.node.Scope {
				names = append(names, strings.TrimPrefix(string(id), string(s.node.Scope)+PathSeparator))
			}
		}
		fault.Hint = diag.Closest(r.Node, names)
	}
	return expr.Value{}, fault
}

// outputScope holds the names of a formula that is an output of a value node.
type outputScope struct {
	linker *linker
	node   *Node
	def    *effects.Definition
	err    error // a parameter depends on the output
}

// Name implements expr.Scope.
func (s *outputScope) Name(name string) (expr.Value, bool) {
	if name == valuenode.Sample && valuenode.ReadsPicture(s.def) {
		position, _ := s.Name(valuenode.Position)
		return s.linker.builder.Sample(string(s.node.ID), position), true
	}
	p, ok := s.def.Param(name)
	if !ok {
		return expr.Value{}, false
	}
	v, err := s.linker.param(s.node, p, -1)
	if err != nil {
		s.err = err
		v = s.linker.builder.Constant(p, p.Default)
	}
	return v, true
}

// Read implements expr.Scope.
func (s *outputScope) Read(r expr.Reference) (expr.Value, error) {
	return expr.Value{}, fmt.Errorf("%s has no parameter %q", s.def.ID, r.Node)
}
