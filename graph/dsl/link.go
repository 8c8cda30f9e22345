package dsl

import (
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
)

// linker turns drafts into nodes, now that what each surface holds at the end of a frame is known.
type linker struct {
	*importer
	relays map[string]*draft // by the surface that each stands for
	namer  graph.Namer
}

// link is a wire between drafts. The zero link is no wire.
type link struct {
	from            *draft
	delay, newChain bool
}

func (im *importer) link(render *expression) *graph.Document {
	l := linker{importer: im, relays: map[string]*draft{}, namer: graph.Namer{}}
	l.mergeForks()
	l.nameGroups()
	for _, n := range im.drafts {
		if n.twin == nil {
			l.place(n)
		}
	}
	im.doc.Output = l.output(render)
	for i := 0; i < len(im.drafts); i++ { //nolint:intrange // wiring adds relays, which need wiring too
		if n := im.drafts[i]; n.twin == nil {
			l.wire(n)
		}
	}
	l.wireSelves()
	doc, err := graph.Tidy{Catalog: im.cat}.Apply(im.doc)
	if err != nil {
		im.errorf(place{}, codeCycle, "", "%v", err)
	}
	return doc
}

// place gives n its ID and puts it in the document.
func (l *linker) place(n *draft) {
	n.ID = l.namer.Node(l.doc, n.Effect)
	l.doc.Nodes[n.ID] = n.Node
	if g := n.group; g != nil {
		n.Group = g.id
		if l.doc.Groups[g.id].Name == "" {
			nilmap.Put(&l.doc.Groups, g.id, graph.Group{Name: g.name})
		}
	}
}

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

// relay returns a node that gives what a surface holds at the end of the frame, where no effect does.
func (l *linker) relay(surface string, at place) *draft {
	n, ok := l.relays[surface]
	if !ok {
		n = l.newDraft(graph.Relay, at)
		nilmap.Put(&n.inputs, effects.MainPort, l.surfaces[surface])
		l.relays[surface] = n
		l.place(n)
	}
	return n
}

func (n *draft) original() *draft {
	for n.twin != nil {
		n = n.twin
	}
	return n
}

// follow returns the wire that f comes to, for a node at that place.
func (l *linker) follow(f feed, at place) link {
	if f.node != nil {
		return link{from: f.node.original(), newChain: !f.continues}
	}
	switch last, written := l.surfaces[f.late]; {
	case last.node != nil:
		return link{from: last.node.original(), delay: true}
	case last.late != "":
		return link{from: l.relay(f.late, at), delay: true}
	case !written && f.at != place{}:
		l.notef(f.at, codeSurface, "", "nothing writes %s, so it is blank", f.late)
	}
	return link{}
}

func (k link) wire(port string) graph.Wire {
	return graph.Wire{From: k.from.ID, Delay: k.delay, NewChain: k.newChain && port == effects.MainPort}
}

func (l *linker) wire(n *draft) {
	var main link
	for _, port := range slices.Sorted(maps.Keys(n.inputs)) {
		f := n.inputs[port]
		k := l.follow(f, n.at)
		if k.from == nil {
			k = l.blank(n, port, f)
		}
		if k.from != nil {
			nilmap.Put(&n.Inputs, port, k.wire(port))
		}
		if port == effects.MainPort {
			main = k
		}
	}
	if _, set := n.Inputs[effects.InputGeo]; n.geometry != nil && !set {
		if k := l.follow(*n.geometry, n.at); k.from != nil && (k.from != main.from || k.delay != main.delay) {
			nilmap.Put(&n.Inputs, effects.InputGeo, k.wire(effects.InputGeo))
		}
	}
}

// blank deals with a port that is given nothing, or an empty surface, where that is not the same as
// leaving it unwired.
func (l *linker) blank(n *draft, port string, f feed) link {
	if n.def == nil {
		return link{}
	}
	switch p, ok := n.def.Param(port); {
	case !ok:
	case p.ColorModeUniform != "" && !f.optional:
		return link{from: l.relay("", n.at)}
	case p.Default.Text == effects.InputTex && !n.Values[port].IsSet():
		nilmap.Put(&n.Values, port, effects.Text(none))
	}
	return link{}
}

func (l *linker) output(render *expression) graph.NodeID {
	if render == nil {
		render = l.lastWrite
	}
	if render == nil {
		l.warnf(place{1, 1}, codeSurface, "end a chain with .write(o0)", "the program renders nothing")
		return ""
	}
	l.checkIndex(render)
	f, written := l.surfaces[render.text]
	if !written {
		l.warnf(render.at, codeSurface, "render a surface that a chain writes", "nothing writes %s, so the picture is blank", render.text)
	}
	if f.node == nil {
		return l.relay(render.text, render.at).ID
	}
	return f.node.original().ID
}

// wireSelves wires selfTex wherever the end of the node's chain is not what its statement means.
// A wire can bring more nodes into the picture, and so move the end of another chain.
func (l *linker) wireSelves() {
	readers := slices.DeleteFunc(slices.Clone(l.drafts), func(n *draft) bool { return n.self == nil || n.twin != nil })
	const rounds = 8 // after which every reader gets its wire, which is never wrong
	for round, changed := 0, len(readers) > 0; changed; round++ {
		changed = false
		order, _ := l.doc.Order(l.doc.Output)
		ends := graph.ChainEnds(order)
		wired := len(l.drafts)
		for _, n := range readers {
			end, live := ends[n.ID]
			if _, set := n.Inputs[effects.SelfTex]; set || !live && round < rounds {
				continue
			}
			if k := l.follow(*n.self, n.at); k.from != nil && (k.from.ID != end || !k.delay || round >= rounds) {
				nilmap.Put(&n.Inputs, effects.SelfTex, k.wire(effects.SelfTex))
				changed = true
			}
		}
		for ; wired < len(l.drafts); wired++ {
			l.wire(l.drafts[wired])
		}
	}
}
