package graph

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/weft/weft/effects"
)

// Expose makes a parameter follow a control. Inside a component, that control is a parameter of each use.
//
// If the document has no control of that name, Expose adds one like the parameter, which takes over its value, its
// keyframes and its values in scenes. So the picture does not change.
type Expose struct {
	Catalog *effects.Catalog
	Node    NodeID
	Param   string
	Name    string // of the control; "" for a new one that is named after the parameter
}

// Label implements Edit.
func (e Expose) Label() string { return "Expose " + e.Param }

// Apply implements Edit.
func (e Expose) Apply(doc *Document) (*Document, error) {
	if err := doc.has(e.Node); err != nil {
		return nil, err
	}
	n := *doc.Nodes[e.Node]
	name := cmp.Or(e.Name, doc.freshParamName(e.Param))
	p, ok := doc.paramOf(e.Catalog, &n, e.Param)
	switch {
	case !ok || e.Node == ControlsID || n.IsPort():
		return nil, fmt.Errorf("%s has no parameter %q that can be exposed", e.Node, e.Param)
	case p.IsPort():
		return nil, fmt.Errorf("%s of %s takes a wire, and not a value; wire it to an input instead", e.Param, e.Node)
	}
	next := doc.clone()
	if control, exists := doc.Control(name); exists {
		if !ValueFits(p, control.Default) {
			return nil, fmt.Errorf("%s is a %s, so it cannot follow the %s %s", e.Param, p.Type, control.Type, name)
		}
	} else {
		if doc.Within != "" && n.referencesOf(e.Param) != nil {
			return nil, fmt.Errorf("%s of %s follows a formula; remove that first", e.Param, e.Node)
		}
		model := *p
		if e.Name != "" && name != e.Param {
			model.UI.Label = name
		}
		value := n.usableValue(p)
		if value.Kind == effects.FileKind && doc.Within == "" {
			value = p.Default // The node of the controls holds the file, where it is found with the project's others.
		}
		control, err := next.addControl(&model, name, value)
		if err != nil {
			return nil, err
		}
		next.Nodes[ControlsID].takeParam(control, &n, p)
	}
	n.follow(e.Param, name)
	next.Nodes[e.Node] = &n
	if doc.Nodes[ControlsID] == nil {
		next.Nodes[ControlsID].Pos = doc.freePlaceBefore(&n)
	}
	return next, nil
}

// freshParamName returns a name that no control and no input of the document has. It is stem, with a number if need be.
func (d *Document) freshParamName(stem string) string {
	taken := map[string]bool{effects.MainPort: true}
	for _, p := range d.Controls {
		taken[p.Name] = true
	}
	for _, n := range d.portNodes(Input) {
		taken[n.PortName()] = true
	}
	return freshName(strings.TrimPrefix(stem, "_"), taken)
}

// addControl adds a control to d, which must not be shared yet. The control is like a parameter, with another name and
// another default. Afterwards the node ControlsID may be modified too.
func (d *Document) addControl(like *effects.Param, name string, value effects.Value) (*effects.Param, error) {
	control := *like
	control.Name = name
	control.Default = value
	control.UI.Category = ""
	control.UI.EnabledBy = effects.Condition{}
	next, err := SetControl{Control: control}.Apply(d)
	if err != nil {
		return &control, err
	}
	d.Controls = next.Controls
	d.Nodes[ControlsID] = new(*next.Nodes[ControlsID])
	return &d.Controls[len(d.Controls)-1], nil
}
