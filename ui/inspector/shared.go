package inspector

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
)

// This file lets one page edit several nodes.

// companion is a selected node other than the one whose values the page shows.
type companion struct {
	id  graph.NodeID
	def *effects.Definition
}

// companionsOf lists the selected nodes, apart from the active one, whose effects are known.
func companionsOf(st *ui.State) (all []companion) {
	for _, id := range st.Selection.Without(st.Selection.Active()) {
		if n := st.Doc.Nodes[id]; n != nil {
			if def, ok := st.Catalog.Lookup(n.Effect); ok {
				all = append(all, companion{id, def})
			}
		}
	}
	return all
}

// sharedBy reports whether every companion has a parameter that the control of p can edit too.
func sharedBy(companions []companion, p *effects.Param) bool {
	sameChoice := func(a, b effects.Choice) bool { return a.Name == b.Name && a.Value.Equal(b.Value) }
	return !slices.ContainsFunc(companions, func(other companion) bool {
		q, ok := other.def.Param(p.Name)
		return !ok || q.Type != p.Type || p.Type == effects.TypeFile || q.UI.Control == effects.NoControl ||
			q != p && !slices.EqualFunc(p.Choices, q.Choices, sameChoice)
	})
}

// forms returns a form for each node that the page edits, starting with f itself.
func (f form) forms() []form {
	all := append(make([]form, 0, 1+len(f.companions)), f)
	for _, other := range f.companions {
		if n := f.st.Doc.Nodes[other.id]; n != nil {
			all = append(all, form{nodeView{f.page, f.st, n, other.def}, f.c})
		}
	}
	return all
}

// own returns a control like k, for the parameter of that name in the form's own effect.
func (f nodeView) own(k *control) *control {
	p, ok := f.def.Param(k.target.Param)
	if !ok || p == k.whole {
		return k
	}
	if _, isComponent := k.target.Index(); isComponent {
		return &control{param: k.target.Describe(p), whole: p, target: k.target}
	}
	return newControl(p)
}

// mixed reports whether the nodes have different values or drivers for a control.
func (f form) mixed(k *control) bool {
	if len(f.companions) == 0 {
		return false
	}
	shown := k.partOf(f.storedValue(k.whole))
	return slices.ContainsFunc(f.forms(), func(other form) bool {
		p, _ := other.def.Param(k.target.Param)
		return other.driver(k) != f.driver(k) || f.driver(k) == nil && !k.partOf(other.storedValue(p)).Equal(shown)
	})
}

// unify gives every node the value and the driver that the page shows for a control.
func (f form) unify(k *control) {
	f = f.asOneStep()
	shown := f.storedValue(k.whole)
	f.setAll(k, func(p *effects.Param) effects.Value {
		if shown.Kind == effects.NumberKind && len(p.Choices) == 0 {
			return effects.Number(p.Limited(0, shown.Num))
		}
		return shown
	})
	f.drive(k, once(true), func(form, expr.Expr) expr.Expr { return f.driver(k) })
}
