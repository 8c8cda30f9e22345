package graph

import (
	"strings"

	"github.com/weft/weft/graph/expr"
)

// ExposedAs returns the parameter of a use that a parameter of a node inside it follows unchanged, through any depth
// of components. It reports false if there is none. The document must come from Expand.
func (d *Document) ExposedAs(n *Node, param string, use NodeID) (string, bool) {
	for n.ID != use {
		control, follows := n.FollowedControl(param)
		if n.Scope == "" || !follows {
			return "", false
		}
		param = control
		n = d.Nodes[n.Scope]
	}
	return param, true
}

// FollowedControl returns the control that a parameter follows unchanged. It reports false if there is none.
func (n *Node) FollowedControl(param string) (string, bool) {
	formula, _ := n.Drivers[Whole(param)].(expr.Formula)
	references := expr.References(formula)
	if len(references) != 1 || len(n.driversExcept(param)) != len(n.Drivers)-1 {
		return "", false
	}
	name := references[0].Name
	return name, strings.TrimSpace(formula.Text) == expr.Spell(string(ControlsID), name)
}
