package graph

import (
	"fmt"
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// dissolver removes uses whose bodies have been laid flat, and which now only hold values that formulas read.
// It modifies doc, which must not be shared yet.
type dissolver struct {
	doc     *Document
	cat     *effects.Catalog
	readers map[NodeID]map[NodeID]bool // for each node, those whose formulas may read it
	changed map[NodeID]bool            // the nodes whose formulas have been rewritten
	// keepsLinks makes the readers of a constant control follow the parameter that takes its place, if there is one.
	keepsLinks bool
}

func newDissolver(doc *Document, cat *effects.Catalog) *dissolver {
	s := &dissolver{doc: doc, cat: cat, readers: map[NodeID]map[NodeID]bool{}, changed: map[NodeID]bool{}}
	for _, n := range doc.Nodes {
		s.store(n)
	}
	return s
}

func (s *dissolver) store(n *Node) {
	s.doc.Nodes[n.ID] = n
	for _, r := range n.referencesOf("") {
		if s.readers[NodeID(r.Node)] == nil {
			s.readers[NodeID(r.Node)] = map[NodeID]bool{}
		}
		s.readers[NodeID(r.Node)][n.ID] = true
	}
}

// readersOf lists, in order, the other nodes whose formulas may read a node.
func (s *dissolver) readersOf(id NodeID) (nodes []*Node) {
	for _, reader := range slices.Sorted(maps.Keys(s.readers[id])) {
		if n := s.doc.Nodes[reader]; n != nil && reader != id {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// dissolve removes a use, and makes the formulas that read it do without it.
func (s *dissolver) dissolve(id NodeID) error {
	use := s.doc.Nodes[id]
	def, _ := s.cat.Lookup(use.Effect)
	replacements := map[string]string{}
	// Moving a control's formula to another node may make that node a reader of other controls.
	for count := -1; count != len(replacements); {
		count = len(replacements)
		for _, p := range s.paramsOf(use, def) {
			if _, done := replacements[p.Name]; done || p.IsPort() || !s.isRead(id, p.Name) {
				continue
			}
			text, err := s.relocate(use, p)
			if err != nil {
				return err
			}
			replacements[p.Name] = text
		}
	}
	for _, n := range s.readersOf(id) {
		s.changed[n.ID] = true
		s.store(n.RewriteFormulas(func(r expr.Reference) string {
			if NodeID(r.Node) == id {
				return replacements[r.Name]
			}
			return ""
		}))
	}
	delete(s.doc.Nodes, id)
	return nil
}

// paramsOf lists the parameters of a use. After expansion a use has no wires, so a layer that has only default values
// is known only from the formulas that read it.
func (s *dissolver) paramsOf(use *Node, def *effects.Definition) []*effects.Param {
	params := use.Params(def)
	for _, reader := range s.readersOf(use.ID) {
		for _, r := range reader.referencesOf("") {
			isListed := slices.ContainsFunc(params, func(p *effects.Param) bool { return p.Name == r.Name })
			if p, ok := def.Param(r.Name); ok && !isListed && NodeID(r.Node) == use.ID {
				params = append(params, p)
			}
		}
	}
	return params
}

// foldConstants replaces with its value each rewritten formula that is left with nothing to read.
func (s *dissolver) foldConstants() {
	linked := s.doc.Link(s.cat).Doc
	for id := range s.changed {
		if s.doc.Nodes[id] == nil {
			continue
		}
		n := *s.doc.Nodes[id]
		for _, target := range n.Targets() {
			formula, ok := n.Drivers[target].(expr.Formula)
			value, folded := linked.Nodes[id].Values[target.Param]
			if ok && folded && target == Whole(target.Param) && linked.Nodes[id].Drivers[target] == nil &&
				n.referencesOf(target.Param) == nil && !formula.ReadsOwnValue() && n.Scenes == nil {
				n.Values = with(n.Values, target.Param, value)
				n.Drivers = n.driversExcept(target.Param)
			}
		}
		s.doc.Nodes[id] = &n
	}
}

func (s *dissolver) isRead(id NodeID, param string) bool {
	isWanted := func(r expr.Reference) bool { return NodeID(r.Node) == id && r.Name == param }
	reads := func(n *Node) bool { return slices.ContainsFunc(n.referencesOf(""), isWanted) }
	return slices.ContainsFunc(s.readersOf(id), reads)
}

// relocate finds a new home for one control of a use, and returns the text with which formulas are to read it.
//
// A parameter that only followed the control takes its place. Otherwise a control that never changes becomes a literal,
// and any other becomes one of the document's own controls.
func (s *dissolver) relocate(use *Node, p *effects.Param) (string, error) {
	driven := len(use.driversExcept(p.Name)) < len(use.Drivers)
	constant := !driven && !use.variesByScene(p)
	literal := expr.Literal(use.Value(p), p.Type == effects.TypeColor)
	replacement := ""
	for _, reader := range s.readersOf(use.ID) {
		for _, target := range reader.Targets() {
			to, ok := s.doc.paramOf(s.cat, reader, target.Param)
			follows := reader.Drivers[target] == expr.Formula{Text: expr.Spell(string(use.ID), p.Name)}
			if !ok || !follows || target != Whole(to.Name) || !canStandFor(to, p, constant) {
				continue
			}
			n := *s.doc.Nodes[reader.ID]
			n.takeParam(to, use, p)
			s.store(&n)
			replacement = expr.Spell(string(n.ID), to.Name)
			if !constant {
				return replacement, nil
			}
		}
	}
	switch {
	case replacement != "" && (s.keepsLinks || literal == ""):
		return replacement, nil
	case constant && literal != "":
		return literal, nil
	}
	if text, ok := inlined(use, p); ok {
		return text, nil
	}
	if s.doc.Within != "" && use.referencesOf(p.Name) != nil { // The controls of a body cannot follow formulas.
		return "", fmt.Errorf("the formula on %s of %s would have no place; remove it, and then unpack", p.Name, use.ID)
	}
	control, err := s.doc.addControl(p, s.doc.freshParamName(p.Name), p.Default)
	if err != nil {
		return "", err
	}
	s.doc.Nodes[ControlsID].takeParam(control, use, p)
	s.store(s.doc.Nodes[ControlsID])
	return expr.Spell(string(ControlsID), control.Name), nil
}

// canStandFor reports whether a parameter would have the same values as a control, if it had the control's value and
// drivers.
func canStandFor(p, control *effects.Param, constant bool) bool {
	sameRange := p.Min.Equal(control.Min) && p.Max.Equal(control.Max)
	sameLimits := p.LimitMin.Equal(control.LimitMin) && p.LimitMax.Equal(control.LimitMax)
	like, _ := AsControl(*p)
	return like.Type == control.Type && sameLimits && (constant || sameRange)
}

// inlined returns the text of the formula on a use's control, if that text can stand for the control by itself.
func inlined(use *Node, p *effects.Param) (string, bool) {
	formula, ok := use.Drivers[Whole(p.Name)].(expr.Formula)
	readsUse := func(r expr.Reference) bool { return NodeID(r.Node) == use.ID }
	if !ok || formula.ReadsOwnValue() || slices.ContainsFunc(expr.References(formula), readsUse) ||
		len(use.driversExcept(p.Name)) < len(use.Drivers)-1 || len(formula.Text) > maxInlined {
		return "", false
	}
	references := expr.References(formula)
	if len(references) == 1 && formula.Text == expr.Spell(references[0].Node, references[0].Name) {
		return formula.Text, p.Type != effects.TypeInt || len(p.Choices) > 0
	}
	return "(" + formula.Text + ")", p.Type == effects.TypeFloat && !p.LimitMin.IsSet() && !p.LimitMax.IsSet()
}

// maxInlined is the length of the longest formula that is copied into others. Without a limit, each level of nesting
// could double the text.
const maxInlined = 200
