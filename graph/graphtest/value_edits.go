package graphtest

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

// settings lists the parameters of a node that take a value, and not a wire.
func (c chooser) settings(n *graph.Node) []*effects.Param {
	if n.IsPort() {
		return nil
	}
	return slices.DeleteFunc(n.Params(c.definition(n.ID)), (*effects.Param).IsPort)
}

// target returns a parameter of a node. Each type is as likely as any other, so that the rare ones take part.
// The parameter is nil if no node has one.
func (c chooser) target() (graph.NodeTarget, *effects.Param) {
	id := c.nodeWhere(func(n *graph.Node) bool { return len(c.settings(n)) > 0 })
	params := c.settings(c.doc.Nodes[id])
	if len(params) == 0 {
		return graph.NodeTarget{Node: id}, nil
	}
	var types []effects.Type
	for _, p := range params {
		types = append(types, p.Type)
	}
	slices.Sort(types)
	chosen := oneOf(c.r, slices.Compact(types)...)
	p := oneOf(c.r, slices.DeleteFunc(params, func(p *effects.Param) bool { return p.Type != chosen })...)
	return graph.NodeTarget{Node: id, Target: graph.Whole(p.Name)}, p
}

// value returns a value that suits a parameter.
func (c chooser) value(p *effects.Param) effects.Value {
	isHeading := func(choice effects.Choice) bool { return !choice.Value.IsSet() }
	choices := slices.DeleteFunc(slices.Clone(p.Choices), isHeading)
	v := p.Default
	switch {
	case len(choices) > 0:
		return oneOf(c.r, choices...).Value
	case p.Type == effects.TypeBoolean:
		return effects.Bool(c.chance(2))
	case p.Type == effects.TypeString:
		return effects.Text(c.word())
	case p.Type == effects.TypeFile:
		return effects.File(c.file())
	case p.Type == effects.TypeCurve:
		return effects.FromStops(effects.CurveKind, effects.StepStops, effects.Point(0, c.fraction()))
	case p.Type == effects.TypeGradient:
		return effects.DefaultStops(effects.GradientKind)
	case p.Type == effects.TypePath:
		shape := oneOf(c.r, bezier.Ellipse, bezier.Rectangle)(bezier.Point{}, bezier.Point{X: c.fraction(), Y: 0.5})
		return effects.FromPath(bezier.Path{shape})
	case v.Kind == effects.VectorKind:
		v.Vec = slices.Clone(v.Vec)
		v.Vec[c.r.IntN(len(v.Vec))] = c.fraction()
	case v.Kind == effects.NumberKind:
		v.Num = p.Limited(0, oneOf(c.r, p.Min.Or(0), p.Min.Or(0)+1, v.Num+1))
	}
	return v
}

func (c chooser) valueEdit() graph.Edit {
	at, p := c.target()
	if p == nil {
		return c.addition()
	}
	curve := expr.NewCurve(expr.Extrapolation(c.r.IntN(4)),
		expr.Key{Time: c.fraction(), Value: c.value(p)}, expr.Key{Time: 2, Value: c.value(p)})
	mapping := expr.Full(oneOf[expr.Modulator](c.r, expr.Oscillator{Speed: 1, Seed: 1}, expr.Knob{Channel: 1}))
	set := graph.SetValue{Node: at.Node, Param: p.Name, Value: c.value(p)}
	edits := []graph.Edit{set, set,
		graph.SetValue{Node: at.Node, Param: p.Name},
		graph.SetDriver{Node: at.Node, Target: at.Target},
	}
	if graph.DriverFits(p, curve) {
		edits = append(edits, graph.SetBaseDriver{Node: at.Node, Target: at.Target, Driver: curve})
	}
	if p.Type == effects.TypeFloat {
		keyed := c.nodeWhere(func(n *graph.Node) bool { return len(n.Drivers) > 0 })
		edits = append(edits,
			graph.SetDriver{Node: at.Node, Target: at.Target, Driver: mapping},
			graph.SetKeyframe{Node: at.Node, Target: at.Target, Key: expr.Keyframe{At: 0.5, Value: c.value(p).Num}},
			graph.DeleteKeyframe{Node: keyed, Target: oneOrZero(c.r, c.doc.Nodes[keyed].Targets()), At: 0.5})
	}
	return oneOf(c.r, edits...)
}

// source returns a parameter, or an output of a value node.
func (c chooser) source() graph.NodeTarget {
	at, _ := c.target()
	if outputs := c.definition(at.Node).Values; len(outputs) > 0 {
		at.Target = graph.Whole(oneOf(c.r, outputs...).Name)
	}
	return at
}

func (c chooser) linkEdit() graph.Edit {
	to, p := c.target()
	if p == nil {
		return c.addition()
	}
	if p.Default.Kind == effects.VectorKind && c.chance(2) {
		to.Target = graph.Component(p.Name, c.r.IntN(len(p.Default.Vec)))
	}
	reader := c.doc.Nodes[c.nodeWhere(func(n *graph.Node) bool { return len(n.LinkSources()) > 0 })]
	text := formula(c.r, []graph.NodeTarget{c.source(), c.source()}, 2)
	return oneOf[graph.Edit](c.r,
		graph.SetFormula{Catalog: c.cat, Node: to.Node, Target: to.Target, Text: text},
		graph.SetFormula{Catalog: c.cat, Node: to.Node, Target: to.Target, Text: oneOf(c.r, "", "value")},
		graph.Link{Catalog: c.cat, From: c.source(), To: to, Add: c.chance(2)},
		graph.Unlink{
			Catalog: c.cat,
			From:    graph.NodeTarget{Node: oneOrZero(c.r, reader.LinkSources())},
			To:      graph.NodeTarget{Node: reader.ID, Target: oneOrZero(c.r, reader.Targets())},
		},
	)
}

func (c chooser) controlEdit() graph.Edit {
	at, p := c.target()
	if p == nil {
		return c.addition()
	}
	name := oneOrZero(c.r, c.doc.Controls).Name
	like := *p
	like.Name = oneOf(c.r, name, c.word())
	like.UI.EnabledBy = effects.Condition{}
	return oneOf[graph.Edit](c.r,
		graph.Expose{Catalog: c.cat, Node: at.Node, Param: at.Param},
		graph.Expose{Catalog: c.cat, Node: at.Node, Param: at.Param, Name: like.Name},
		graph.SetControl{Control: like},
		graph.RenameControl{From: name, To: c.word()},
		graph.MoveControl{Name: name, To: c.r.IntN(3)},
		graph.DeleteControl{Catalog: c.cat, Name: name, Seconds: c.fraction()},
	)
}
