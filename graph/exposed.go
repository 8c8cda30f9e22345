package graph

import (
	"strings"

	"github.com/weft/weft/graph/expr"
)

// ExposedAs returns the parameter of a use that a parameter of a node inside it follows unchanged, through any depth
// of components. It reports false if there is none. The document must come from Expand.
func (d *Document) ExposedAs(n *Node, param string, use NodeID) (string, bool) {
	for n.ID != use {
		formula, _ := n.Drivers[Whole(param)].(expr.Formula)
		references := expr.References(formula)
		if n.Scope == "" || len(references) != 1 || len(n.driversExcept(param)) != len(n.Drivers)-1 ||
			strings.TrimSpace(formula.Text) != expr.Spell(string(ControlsID), references[0].Name) {
			return "", false
		}
		param = references[0].Name
		n = d.Nodes[n.Scope]
	}
	return param, true
}
