package graph

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// SetControl adds a control after the others, or replaces the one that has its name. The control passes through
// AsControl. With the first control, the document gains the node ControlsID.
type SetControl struct{ Control effects.Param }

// Label implements Edit.
func (e SetControl) Label() string { return "Set control " + e.Control.Name }

// Apply implements Edit.
func (e SetControl) Apply(doc *Document) (*Document, error) {
	control, err := AsControl(e.Control)
	if err != nil {
		return nil, err
	}
	holder := doc.Nodes[ControlsID]
	i := doc.controlIndex(control.Name)
	switch {
	case holder != nil && holder.Effect != ControlsEffect:
		return nil, fmt.Errorf("another node has the ID %q", ControlsID)
	case i < 0 && len(doc.Controls) == MaxControls:
		return nil, fmt.Errorf("there can be at most %d controls", MaxControls)
	case i >= 0 && holder != nil && reflect.DeepEqual(doc.Controls[i], control):
		return doc, nil
	}
	next := doc.clone()
	next.Controls = slices.Clone(doc.Controls)
	if i < 0 {
		next.Controls = append(next.Controls, control)
	} else {
		next.Controls[i] = control
	}
	if holder == nil {
		next.Nodes[ControlsID] = &Node{ID: ControlsID, Effect: ControlsEffect}
		return next.PlaceNodes([]NodeID{ControlsID}), nil
	}
	if i >= 0 && !ValueFits(&control, doc.Controls[i].Default) {
		next.Nodes[ControlsID] = holder.withRenamed(nil, renames{control.Name: ""})
	}
	return next, nil
}

// RenameControl changes the name of a control, in the formulas and the conditions that read it too. A label that was
// the old name becomes the new one.
type RenameControl struct{ From, To string }

// Label implements Edit.
func (RenameControl) Label() string { return "Rename control" }

// Apply implements Edit.
func (e RenameControl) Apply(doc *Document) (*Document, error) {
	i, err := doc.findControl(e.From)
	if err != nil || e.From == e.To {
		return doc, err
	}
	if doc.controlIndex(e.To) >= 0 {
		return nil, fmt.Errorf("there is already a control called %q", e.To)
	}
	renamed := doc.Controls[i]
	renamed.Name = e.To
	if renamed.UI.Label == e.From {
		renamed.UI.Label = e.To
	}
	if renamed, err = AsControl(renamed); err != nil {
		return nil, err
	}
	next := doc.withControlRenamed(e.From, e.To)
	renamed.UI.EnabledBy = next.Controls[i].UI.EnabledBy
	next.Controls[i] = renamed
	for id, n := range next.Nodes {
		next.Nodes[id] = n.RewriteFormulas(func(r expr.Reference) string {
			if NodeID(r.Node) == ControlsID && r.Name == e.From {
				return expr.Spell(r.Node, e.To)
			}
			return ""
		})
	}
	return next, nil
}

// MoveControl gives a control another place in the list, counted from 0.
type MoveControl struct {
	Name string
	To   int
}

// Label implements Edit.
func (MoveControl) Label() string { return "Move control" }

// Apply implements Edit.
func (e MoveControl) Apply(doc *Document) (*Document, error) {
	from, err := doc.findControl(e.Name)
	to := min(max(e.To, 0), len(doc.Controls)-1)
	if err != nil || from == to {
		return doc, err
	}
	next := *doc
	next.Controls = slices.Insert(slices.Delete(slices.Clone(doc.Controls), from, from+1), to, doc.Controls[from])
	return &next, nil
}

// DeleteControl removes a control. What it drives keeps the value that it has at a time. With the last control, the
// node ControlsID goes too.
type DeleteControl struct {
	Catalog *effects.Catalog
	Name    string
	Seconds float64
}

// Label implements Edit.
func (e DeleteControl) Label() string { return "Delete control " + e.Name }

// Apply implements Edit.
func (e DeleteControl) Apply(doc *Document) (*Document, error) {
	i, err := doc.findControl(e.Name)
	if err != nil {
		return nil, err
	}
	gone := func(r expr.Reference) bool { return NodeID(r.Node) == ControlsID && r.Name == e.Name }
	next := doc.withoutReferences(e.Catalog, e.Seconds, gone, nil).withControlRenamed(e.Name, "")
	next.Controls = slices.Delete(next.Controls, i, i+1)
	if len(next.Controls) == 0 && next.Nodes[ControlsID] != nil {
		return DeleteNodes{Nodes: []NodeID{ControlsID}}.Apply(next)
	}
	return next, nil
}

func (d *Document) findControl(name string) (int, error) {
	i := d.controlIndex(name)
	if i < 0 {
		return 0, fmt.Errorf("there is no control %q", name)
	}
	return i, nil
}

// withControlRenamed returns a copy of d, whose Nodes and Controls may be modified, in which the values, the drivers
// and the conditions use another name for a control. If that name is "", they are dropped.
func (d *Document) withControlRenamed(from, to string) *Document {
	next := d.clone()
	next.Controls = slices.Clone(d.Controls)
	for i := range next.Controls {
		ui := &next.Controls[i].UI
		ui.EnabledBy, _ = renamedCondition(ui.EnabledBy, from, to)
	}
	if holder := d.Nodes[ControlsID]; holder != nil {
		next.Nodes[ControlsID] = holder.withRenamed(nil, renames{from: to})
	}
	return next
}

// renamedCondition returns a condition that tests a parameter under another name. If that name is "", a condition that
// tests the parameter anywhere becomes one that always holds, and the second result is false.
func renamedCondition(c effects.Condition, from, to string) (effects.Condition, bool) {
	kept := c.Param != from || to != ""
	if c.Param == from {
		c.Param = to
	}
	c.Terms = slices.Clone(c.Terms)
	for i := 0; kept && i < len(c.Terms); i++ {
		c.Terms[i], kept = renamedCondition(c.Terms[i], from, to)
	}
	if !kept {
		return effects.Condition{}, false
	}
	return c, true
}
