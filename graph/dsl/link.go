package dsl

import (
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
)

// linker adds the pending nodes to the document, and turns their references into wires. It runs after all the
// statements have been read, because it must know what each surface holds at the end of a frame.
type linker struct {
	*importer
	relays map[string]*pendingNode // by the surface that each stands for
	namer  graph.Namer
}

// edge is a wire that comes from a pending node. The zero edge means that there is no wire.
type edge struct {
	from            *pendingNode
	delay, newChain bool
}

// link completes the document and lays it out. render is the surface of the render statement, or nil.
func (im *importer) link(render *expression) *graph.Document {
	l := linker{importer: im, relays: map[string]*pendingNode{}, namer: graph.Namer{}}
	l.mergeForks()
	l.nameGroups()
	l.addNamedNodes()
	for _, n := range im.pending {
		if n.duplicateOf == nil && n.ID == "" {
			l.addNode(n)
		}
	}
	l.resolveFormulas()
	im.doc.Output = l.output(render)
	for i := 0; i < len(im.pending); i++ { //nolint:intrange // wiring adds relays, which need wiring too
		if n := im.pending[i]; n.duplicateOf == nil {
			l.wire(n)
		}
	}
	l.wireSelfInputs()
	doc, err := graph.Tidy{Catalog: im.cat}.Apply(im.doc)
	if err != nil {
		im.errorf(position{}, codeCycle, "", "%v", err)
	}
	return doc
}

// addNode gives n an ID, unless it has one, and puts it in the document.
func (l *linker) addNode(n *pendingNode) {
	if n.ID == "" {
		n.ID = l.namer.Node(l.doc, n.Effect)
	}
	l.doc.Nodes[n.ID] = n.Node
	if g := n.group; g != nil {
		n.Group = g.id
		if l.doc.Groups[g.id].Name == "" {
			nilmap.Put(&l.doc.Groups, g.id, graph.Group{Name: g.name})
		}
	}
}

// nameGroups gives an unused ID to each group that has none.
func (l *linker) nameGroups() {
	taken := graph.New()
	for _, g := range l.groups {
		nilmap.Put(&taken.Groups, g.id, graph.Group{})
	}
	for _, g := range l.groups {
		if g.id == "" {
			g.id = l.namer.Group(taken)
		}
	}
}

// relay returns a relay node that gives what a surface holds at the end of the frame. A wire needs such a node when
// the surface is blank or holds the last frame of another surface, because no effect's node gives that picture.
func (l *linker) relay(surface string, at position) *pendingNode {
	n, ok := l.relays[surface]
	if !ok {
		n = l.newNode(graph.Relay, at)
		nilmap.Put(&n.inputs, effects.MainPort, l.surfaces[surface])
		l.relays[surface] = n
		l.addNode(n)
	}
	return n
}

// original returns the node that n has been merged with, or n itself if it is not a duplicate.
func (n *pendingNode) original() *pendingNode {
	for n.duplicateOf != nil {
		n = n.duplicateOf
	}
	return n
}

// edgeFor resolves a reference. If that needs a new relay, the relay gets the position at.
func (l *linker) edgeFor(ref reference, at position) edge {
	if ref.node != nil {
		return edge{from: ref.node.original(), newChain: !ref.continues}
	}
	last, written := l.surfaces[ref.lastFrameOf]
	switch {
	case last.node != nil:
		return edge{from: last.node.original(), delay: true}
	case last.lastFrameOf != "":
		return edge{from: l.relay(ref.lastFrameOf, at), delay: true}
	case !written && ref.at != position{}:
		l.notef(ref.at, codeSurface, "", "nothing writes %s, so it is blank", ref.lastFrameOf)
	}
	return edge{}
}

func (e edge) wire(port string) graph.Wire {
	return graph.Wire{From: e.from.ID, Delay: e.delay, NewChain: e.newChain && port == effects.MainPort}
}

// wire turns the references of n into wires.
func (l *linker) wire(n *pendingNode) {
	var main edge
	for _, port := range slices.Sorted(maps.Keys(n.inputs)) {
		ref := n.inputs[port]
		e := l.edgeFor(ref, n.at)
		if e.from == nil {
			e = l.blankInput(n, port, ref)
		}
		if e.from != nil {
			nilmap.Put(&n.Inputs, port, e.wire(port))
		}
		if port == effects.MainPort {
			main = e
		}
	}
	if _, set := n.Inputs[effects.InputGeo]; n.geometry != nil && !set {
		e := l.edgeFor(*n.geometry, n.at)
		if e.from != nil && (e.from != main.from || e.delay != main.delay) {
			nilmap.Put(&n.Inputs, effects.InputGeo, e.wire(effects.InputGeo))
		}
	}
}

// blankInput handles a port that is given none or a blank surface. Usually the port stays unwired, but for two kinds
// of port that would mean something else. A port with a ColorModeUniform tells its shader whether it is wired, so a
// blank surface becomes a wire from an empty relay. A port whose default is the main input gets the value none.
func (l *linker) blankInput(n *pendingNode, port string, ref reference) edge {
	if n.def == nil {
		return edge{}
	}
	switch p, ok := n.def.Param(port); {
	case !ok:
	case p.ColorModeUniform != "" && !ref.optional:
		return edge{from: l.relay("", n.at)}
	case p.Default.Text == effects.InputTex && !n.Values[port].IsSet():
		nilmap.Put(&n.Values, port, effects.Text(none))
	}
	return edge{}
}

// output returns the node that the program renders. Without a render statement, that is the last one written.
func (l *linker) output(render *expression) graph.NodeID {
	if render == nil {
		render = l.lastWrite
	}
	if render == nil {
		l.warnf(position{1, 1}, codeSurface, "end a chain with .write(o0)", "the program renders nothing")
		return ""
	}
	l.checkIndex(render)
	ref, written := l.surfaces[render.text]
	if !written {
		const hint = "render a surface that a chain writes"
		l.warnf(render.at, codeSurface, hint, "nothing writes %s, so the picture is blank", render.text)
	}
	if ref.node == nil {
		return l.relay(render.text, render.at).ID
	}
	return ref.node.original().ID
}

// wireSelfInputs adds the wires that selfTex needs. In a document, an unwired selfTex is the last frame of the end of
// the node's chain. A node needs a wire if its statement means another picture.
//
// A new wire can make the output depend on more nodes, and so move the end of another chain. The search is therefore
// repeated until nothing changes.
func (l *linker) wireSelfInputs() {
	readers := slices.DeleteFunc(slices.Clone(l.pending), func(n *pendingNode) bool {
		return n.self == nil || n.duplicateOf != nil
	})
	// After this many rounds every reader gets a wire. That may be needless, but it is never wrong.
	const rounds = 8
	changed := len(readers) > 0
	for round := 0; changed; round++ {
		changed = false
		order, _ := l.doc.Order(l.doc.Output)
		ends := graph.ChainEnds(order)
		wired := len(l.pending)
		for _, n := range readers {
			end, reachable := ends[n.ID]
			if _, set := n.Inputs[effects.SelfTex]; set || !reachable && round < rounds {
				continue
			}
			if e := l.edgeFor(*n.self, n.at); e.from != nil && (e.from.ID != end || !e.delay || round >= rounds) {
				nilmap.Put(&n.Inputs, effects.SelfTex, e.wire(effects.SelfTex))
				changed = true
			}
		}
		for ; wired < len(l.pending); wired++ {
			l.wire(l.pending[wired])
		}
	}
}
