package graph

import (
	"maps"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// withMasksAsNodes returns a graph in which built-in effects do the work of the masks of some nodes.
func (d *Document) withMasksAsNodes(cat *effects.Catalog, ids ...NodeID) *Document {
	m := maskReplacer{doc: d.clone(), namer: Namer{}, ends: map[NodeID]NodeID{}, added: map[NodeID]NodeID{}}
	m.moved = map[expr.Reference]string{}
	for _, id := range ids {
		if def, ok := cat.Lookup(d.Nodes[id].Effect); ok && d.Nodes[id].holdsMask() && def.TakesMask() {
			m.replace(d.Nodes[id], def)
		}
	}
	if len(m.ends) == 0 {
		return d
	}
	for id, n := range m.doc.Nodes {
		n = n.rewired(func(port string, w Wire) Wire {
			followsOwnNode := port == effects.MainPort && m.added[id] == w.From
			if end := m.ends[w.From]; end != "" && w.Port == "" && !followsOwnNode {
				w.From = end
			}
			return w
		})
		m.doc.Nodes[id] = n.RewriteFormulas(func(r expr.Reference) string {
			return m.moved[expr.Reference{Node: r.Node, Name: r.Name}]
		})
	}
	if end := m.ends[d.Output]; end != "" {
		m.doc.Output = end
	}
	return m.doc
}

// maskReplacer holds the state of one call to withMasksAsNodes.
type maskReplacer struct {
	doc   *Document
	namer Namer
	ends  map[NodeID]NodeID         // for each node that had a mask, the node that now gives its result
	added map[NodeID]NodeID         // for each new node, the node whose mask it replaces
	moved map[expr.Reference]string // the text that now reads each parameter of a mask, by its Node and Name
}

// replace takes the mask off a node. It adds one node for a mask that is wired, and another for a mix.
func (m *maskReplacer) replace(n *Node, def *effects.Definition) {
	mix, _ := def.Param(effects.MixParam)
	channel, _ := def.Param(effects.MaskChannelParam)
	invert, _ := def.Param(effects.MaskInvertParam)
	removed := renames{}
	for i := range effects.MaskParams() {
		p := &effects.MaskParams()[i]
		removed[p.Name] = ""
		m.moved[expr.Reference{Node: string(n.ID), Name: p.Name}] = expr.Literal(n.Value(p), false)
	}
	m.doc.Nodes[n.ID] = n.withRenamed(removed, removed)
	m.ends[n.ID] = n.ID
	if mask, wired := n.Inputs[effects.MaskPort]; wired {
		node := m.add(n, mask)
		m.move(n, channel, node, "channel")
		m.move(n, invert, node, "invert")
	}
	if !n.holdsMix() {
		return
	}
	// A blank mask hides everything, so the node's amount is the share of the input.
	blank := &Node{ID: m.namer.Node(m.doc, Relay), Effect: Relay, Pos: n.Pos}
	m.doc.Nodes[blank.ID] = blank
	node := m.add(n, Wire{From: blank.ID})
	m.move(n, mix, node, "amount")
	amount := Whole("amount")
	switch driver := node.Drivers[amount].(type) {
	case expr.Formula:
		node.setDriver(amount, expr.Formula{Text: "1 - (" + driver.Text + ")", Over: driver.Over})
	default:
		node.setDriver(amount, expr.Formula{Text: "1 - " + expr.OwnValue, Over: driver})
	}
	if n.Drivers[Whole(mix.Name)] == nil && !n.variesByScene(mix) {
		node.Values = map[string]effects.Value{amount.Param: effects.Number(1 - n.Value(mix).Num)}
		node.Drivers = nil
		node.Scenes = nil
	}
	share := expr.Spell(string(node.ID), amount.Param)
	m.moved[expr.Reference{Node: string(n.ID), Name: mix.Name}] = "(1 - " + share + ")"
}

// add appends a node that shows the input of n wherever a mask hides what comes before it.
func (m *maskReplacer) add(n *Node, mask Wire) *Node {
	before := m.doc.Nodes[m.ends[n.ID]]
	node := &Node{
		ID:     m.namer.Node(m.doc, maskEffect),
		Effect: maskEffect,
		Pos:    Point{before.Pos.X + rowGap, before.Pos.Y + rowGap},
		Bypass: n.Bypass,
		Span:   n.Span,
		Inputs: map[string]Wire{effects.MainPort: {From: before.ID}, "tex": mask},
	}
	node.Resolution.Mode = InputSize
	original := n.Inputs[effects.MainPort]
	original.NewChain = false
	node.setWire("background", original)
	m.doc.Nodes[node.ID] = node
	m.added[node.ID] = n.ID
	m.ends[n.ID] = node.ID
	return node
}

// move gives a parameter of a new node all that a node holds for a parameter of its mask.
func (m *maskReplacer) move(from *Node, p *effects.Param, to *Node, toName string) {
	renamed := *p
	renamed.Name = toName
	to.takeParam(&renamed, from, p)
	m.moved[expr.Reference{Node: string(from.ID), Name: p.Name}] = expr.Spell(string(to.ID), toName)
}

// withAllMasksAsNodes is withMasksAsNodes for every node, including those in the bodies of the components in use.
func (d *Document) withAllMasksAsNodes(cat *effects.Catalog) *Document {
	cat = d.Catalog(cat)
	next := *d.withMasksAsNodes(cat, d.IDs()...)
	next.Components = maps.Clone(d.Components)
	for _, id := range d.UsedComponents(cat) {
		c, _ := d.Component(cat, id)
		if body := c.Body.withMasksAsNodes(cat, c.Body.IDs()...); body != c.Body {
			next.Components = with(next.Components, id, &Subgraph{Body: body, Gives: c.Gives})
		}
	}
	return &next
}
