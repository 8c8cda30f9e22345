package graph

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/nilmap"
)

// This file keeps formulas and scenes working when nodes move into a component.

// referencesOf lists what the formulas on one parameter of n read, or those on all its parameters if param is "".
func (n *Node) referencesOf(param string) (references []expr.Reference) {
	for _, target := range n.Targets() {
		if param == "" || target.Param == param {
			references = append(references, expr.References(n.Drivers[target])...)
		}
	}
	return references
}

// followControls returns a graph in which the formulas that read a use's controls have their new names. A control
// that is gone is replaced by the value that it had.
func (d *Document) followControls(isUse func(NodeID) bool, before []effects.Param, controls renames) *Document {
	next := d.clone()
	for id, n := range d.Nodes {
		next.Nodes[id] = n.RewriteFormulas(func(r expr.Reference) string {
			name, changed := controls[r.Name]
			switch {
			case !changed || !isUse(NodeID(r.Node)):
				return ""
			case name != "":
				return expr.Spell(r.Node, name)
			}
			p := &before[slices.IndexFunc(before, func(p effects.Param) bool { return p.Name == r.Name })]
			return expr.Literal(d.Nodes[NodeID(r.Node)].Value(p), p.Type == effects.TypeColor)
		})
	}
	return next
}

// addControls exposes what must still be reached from outside the new component.
func (b *componentBuilder) addControls() error {
	b.exposed = map[expr.Reference]string{}
	for _, id := range b.body.IDs() {
		b.exposeMoving(b.body.Nodes[id])
	}
	for _, id := range b.outer.IDs() {
		b.outer.Nodes[id] = b.outer.Nodes[id].RewriteFormulas(func(r expr.Reference) string {
			if !b.selected[NodeID(r.Node)] {
				return ""
			}
			name, ok := b.expose(b.body.Nodes[NodeID(r.Node)], r.Name)
			if !ok {
				const message = "%s reads %s.%s, which is worked out from the selected nodes; select both or neither"
				b.err = cmp.Or(b.err, fmt.Errorf(message, id, r.Node, r.Name))
			}
			return expr.Spell(string(b.use.ID), name)
		})
	}
	for _, id := range b.body.IDs() {
		b.importValues(b.body.Nodes[id])
		b.body.Nodes[id].Scenes = nil
	}
	return b.err
}

// exposeMoving exposes the parameters of a node that a scene changes, or whose formulas read only nodes outside.
func (b *componentBuilder) exposeMoving(n *Node) {
	def, ok := b.cat.Lookup(n.Effect)
	if !ok {
		return
	}
	for _, p := range n.Params(def) {
		if !n.variesByScene(p) && len(n.referencesOf(p.Name)) == 0 {
			continue
		}
		if _, exposed := b.expose(n, p.Name); !exposed && n.showsScenes(p) {
			const message = "a scene changes %s.%s, whose formula reads a selected node; leave it out of the scenes"
			b.err = cmp.Or(b.err, fmt.Errorf(message, n.ID, p.Name))
		}
	}
}

// showsScenes reports whether some scene sets another value for a parameter, and no formula hides that value.
func (n *Node) showsScenes(p *effects.Param) bool {
	formula, isFormula := n.Drivers[Whole(p.Name)].(expr.Formula)
	recalled := *n
	recalled.Scenes = maps.Clone(n.Scenes)
	isLeftOut := func(id SceneID, _ map[string]effects.Value) bool { return !n.Recalls(id, p.Name) }
	maps.DeleteFunc(recalled.Scenes, isLeftOut)
	return recalled.variesByScene(p) && !p.IsPort() && (!isFormula || formula.ReadsOwnValue())
}

// variesByScene reports whether recalling some scene would change a parameter.
func (n *Node) variesByScene(p *effects.Param) bool {
	for _, values := range n.Scenes {
		if stored := (&Node{Values: values}).Value(p); p.Type != effects.TypeFile && !stored.Equal(n.Value(p)) {
			return true
		}
	}
	return false
}

// expose moves a parameter of an inner node to a control, unless that has been done, and returns the control's name.
// It reports false if there is no such parameter, or if its formula reads another inner node.
func (b *componentBuilder) expose(n *Node, param string) (string, bool) {
	key := expr.Reference{Node: string(n.ID), Name: param}
	if name, done := b.exposed[key]; done {
		return name, true
	}
	p, ok := b.doc.paramOf(b.cat, n, param)
	readsInside := func(r expr.Reference) bool { return b.selected[NodeID(r.Node)] }
	if !ok || p.IsPort() || slices.ContainsFunc(n.referencesOf(param), readsInside) {
		return "", false
	}
	control := b.addControl(p, param, n.usableValue(p))
	b.use.takeParam(control, n, p)
	n.follow(param, control.Name)
	b.exposed[key] = control.Name
	return control.Name, true
}

// addControl adds a control like a parameter to the body. If that fails, it records the error.
func (b *componentBuilder) addControl(p *effects.Param, name string, value effects.Value) *effects.Param {
	control, err := b.body.addControl(p, b.body.freshParamName(name), value)
	b.err = cmp.Or(b.err, err)
	return control
}

// importValues makes the formulas of an inner node read any value from outside through a new control.
func (b *componentBuilder) importValues(n *Node) {
	for _, target := range n.Targets() {
		_, isNewLink := b.exposed[expr.Reference{Node: string(n.ID), Name: target.Param}]
		if formula, ok := n.Drivers[target].(expr.Formula); ok && !isNewLink {
			n.setDriver(target, formula.Rewrite(b.importValue))
		}
	}
}

// importValue returns the text that replaces a reference in an inner formula, or "" if the reference stays inside.
func (b *componentBuilder) importValue(r expr.Reference) string {
	source := b.doc.Nodes[NodeID(r.Node)]
	if source == nil || b.selected[source.ID] {
		return ""
	}
	key := expr.Reference{Node: r.Node, Name: r.Name}
	if _, done := b.exposed[key]; !done {
		p, ok := b.doc.paramOf(b.cat, source, r.Name)
		if !ok {
			p = b.valueParam(source.ID, r.Name)
		}
		control := b.addControl(p, r.Name, p.Default)
		b.use.setDriver(Whole(control.Name), expr.Formula{Text: expr.Spell(r.Node, r.Name)})
		b.exposed[key] = control.Name
	}
	return expr.Spell(string(ControlsID), b.exposed[key])
}

// valueParam describes an output of a value node as a parameter.
func (b *componentBuilder) valueParam(node NodeID, output string) *effects.Param {
	sampler := b.doc.Sampler(b.cat)
	switch v := sampler.Value(node, output, 0); {
	case v.Kind == effects.BoolKind:
		return &effects.Param{Type: effects.TypeBoolean}
	case strings.HasPrefix(sampler.literal(node, output, 0), "rgb"):
		return &effects.Param{Type: effects.TypeColor}
	case len(v.Vec) > 1:
		return &effects.Param{Type: effects.Type("vec" + strconv.Itoa(len(v.Vec)))}
	}
	return &effects.Param{Type: effects.TypeFloat}
}

// takeParam gives the parameter to of n the value, the drivers and the scene values that the parameter p has in
// another node. A scene that leaves out the one leaves out the other. n must not be shared yet.
func (n *Node) takeParam(to *effects.Param, from *Node, p *effects.Param) {
	set := func(values map[string]effects.Value, v effects.Value) map[string]effects.Value {
		if v.Equal(to.Default) {
			return without(values, to.Name)
		}
		return with(values, to.Name, v)
	}
	for scene, values := range from.Scenes {
		stored, ok := n.Scenes[scene]
		if !ok {
			stored = maps.Clone(n.Values)
			maps.DeleteFunc(stored, func(_ string, v effects.Value) bool { return v.Kind == effects.FileKind })
		}
		if p.Type != effects.TypeFile {
			stored = set(stored, (&Node{Values: values}).Value(p))
			n.Scenes = with(n.Scenes, scene, withRecalled(stored, to.Name, from.Recalls(scene, p.Name)))
		}
	}
	n.Values = set(n.Values, from.Value(p))
	drivers := n.driversExcept(to.Name)
	for target, driver := range from.Drivers {
		if target.Param == p.Name {
			target.Param = to.Name
			nilmap.Put(&drivers, target, driver)
		}
	}
	n.Drivers = drivers
}

// driversExcept returns a new map of the node's drivers, without those of one parameter.
func (n *Node) driversExcept(param string) (drivers map[Target]expr.Expr) {
	for target, driver := range n.Drivers {
		if target.Param != param {
			nilmap.Put(&drivers, target, driver)
		}
	}
	return drivers
}

// follow makes a parameter of n, which must not be shared yet, follow a control and nothing else.
func (n *Node) follow(param, control string) {
	n.Drivers = n.driversExcept(param)
	n.Values = without(n.Values, param)
	n.setDriver(Whole(param), expr.Formula{Text: expr.Spell(string(ControlsID), control)})
}

// setDriver replaces the map of drivers of n, which must not be shared yet, with one that has that driver.
func (n *Node) setDriver(target Target, driver expr.Expr) {
	n.Drivers = with(n.Drivers, target, driver)
}
