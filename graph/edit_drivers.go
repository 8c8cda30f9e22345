package graph

import "github.com/weft/weft/graph/expr"

// SetDriver makes an expression drive a target. A nil Driver removes the driver, so that the value is used again.
// A formula that would depend on itself is refused with a *LinkCycleError. SetFormula also checks names and types.
type SetDriver struct {
	Node   NodeID
	Target Target
	Driver expr.Expr
}

// Label implements Edit.
func (e SetDriver) Label() string {
	if e.Driver == nil {
		return "Stop animating " + e.Target.String()
	}
	return "Animate " + e.Target.String()
}

// Apply implements Edit.
func (e SetDriver) Apply(doc *Document) (*Document, error) {
	if e.Driver != nil {
		if err := e.Driver.Check(); err != nil {
			return nil, err
		}
	}
	next, err := doc.change(func(n *Node) bool {
		switch {
		case n.Drivers[e.Target] == e.Driver:
			return false
		case e.Driver != nil:
			n.Drivers = with(n.Drivers, e.Target, e.Driver)
		default:
			n.Drivers = without(n.Drivers, e.Target)
		}
		return true
	}, e.Node)
	if err != nil {
		return nil, err
	}
	if cycle := next.linkCycleThrough(NodeTarget{e.Node, e.Target}); cycle != nil {
		return nil, cycle
	}
	return next, nil
}

// SetBaseDriver is like SetDriver, but leaves a formula in place and changes the driver under it.
type SetBaseDriver SetDriver

// Label implements Edit.
func (e SetBaseDriver) Label() string { return SetDriver(e).Label() }

// Apply implements Edit.
func (e SetBaseDriver) Apply(doc *Document) (*Document, error) {
	if err := doc.has(e.Node); err != nil {
		return nil, err
	}
	e.Driver = expr.WithBase(doc.Nodes[e.Node].Drivers[e.Target], e.Driver)
	return SetDriver(e).Apply(doc)
}

// SetKeyframe adds a keyframe to a target, or replaces the one at the same time in the loop.
// If the target has another kind of driver, the keyframes replace it. A formula stays on top of them.
type SetKeyframe struct {
	Node   NodeID
	Target Target
	Key    expr.Keyframe
}

// Label implements Edit.
func (e SetKeyframe) Label() string { return "Set keyframe of " + e.Target.String() }

// Apply implements Edit.
func (e SetKeyframe) Apply(doc *Document) (*Document, error) {
	if err := doc.has(e.Node); err != nil {
		return nil, err
	}
	keys := doc.Nodes[e.Node].Keyframes(e.Target).With(e.Key)
	return SetBaseDriver{Node: e.Node, Target: e.Target, Driver: keys}.Apply(doc)
}

// DeleteKeyframe removes the keyframe at a time in the loop. Removing the last keyframe removes the driver.
type DeleteKeyframe struct {
	Node   NodeID
	Target Target
	At     float64
}

// Label implements Edit.
func (e DeleteKeyframe) Label() string { return "Delete keyframe of " + e.Target.String() }

// Apply implements Edit.
func (e DeleteKeyframe) Apply(doc *Document) (*Document, error) {
	if err := doc.has(e.Node); err != nil {
		return nil, err
	}
	keys := doc.Nodes[e.Node].Keyframes(e.Target)
	if keys.Len() == 0 {
		return doc, nil
	}
	return SetBaseDriver{Node: e.Node, Target: e.Target, Driver: keys.Without(e.At).OrNil()}.Apply(doc)
}
