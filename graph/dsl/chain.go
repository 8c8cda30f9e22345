package dsl

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
)

// pendingNode is a node that has not been linked. Its inputs cannot be wires yet, because a later statement may write
// the surfaces that they read.
type pendingNode struct {
	*graph.Node
	at          position
	def         *effects.Definition  // nil for a relay or a missing effect
	inputs      map[string]reference // by port
	geometry    *reference           // the geometry of a read3d that comes just before the node, or nil
	group       *pendingGroup
	self        *reference   // what selfTex means in the node's statement, or nil
	wantedID    graph.NodeID // the ID that the node's @id gives, or ""
	fork        string       // the label of the node's @fork, or ""
	duplicateOf *pendingNode // the node that this one only repeats and has been merged with, or nil
}

// pendingGroup is a group that has not been added to the document.
type pendingGroup struct {
	id   graph.GroupID // if the program gives none, this is "" until the linker chooses one
	name string
}

// chainState describes the part of a statement or an inline chain that has been read so far.
type chainState struct {
	last     *pendingNode  // nil before the first node
	picture  reference     // the main input of the next node
	geometry *reference    // the geometry of a read3d, until the next node takes it
	begun    bool          // the chain has had a step
	group    *pendingGroup // the group of the subchain that is open, or nil
	nodes    []*pendingNode
	signals  signalState
}

func isRead(c *call) bool  { return c.namespace == "" && (c.name == "read" || c.name == "read3d") }
func isWrite(c *call) bool { return c.name == "write" || c.name == "write3d" }

func (im *importer) statement(calls []*call) {
	var ch chainState
	im.selfSurface = im.finalSurface(calls)
	for _, c := range calls {
		if !isWrite(c) {
			im.step(&ch, c)
			continue
		}
		if !ch.begun {
			im.errorf(c.at, codeChain, "put it after a chain", "there is nothing to write")
		}
		ch.begun = true
		im.write(&ch, c)
		im.annotate(&ch, c)
	}
	endsInValues := ch.last != nil && drawsNothing(ch.last.def)
	if last := calls[len(calls)-1]; !isWrite(last) && !endsInValues {
		code := codeNoWrite
		if isRead(calls[0]) {
			code = codeUnknown
		}
		im.errorf(last.at, code, "end it with .write(o0)", "this chain is never written")
	}
	im.checkUnreadTextures(&ch)
}

// finalSurface returns the surface of the write() that ends a statement, or "" if there is none. The statement's
// effects read that surface as selfTex.
func (im *importer) finalSurface(calls []*call) string {
	if last := calls[len(calls)-1]; last.name == "write" && len(last.args) > 0 {
		if target := im.resolve(last.args[0].value); target.kind == surfaceExpr {
			return target.text
		}
	}
	return ""
}

// inline reads a chain that is an argument, and returns its result.
func (im *importer) inline(e *expression) reference {
	var ch chainState
	im.depth++
	if im.depth > maxDepth {
		im.errorf(e.at, codeLimit, "", "this is nested more than %d deep, or is defined by itself", maxDepth)
		im.overLimit = true
	}
	for _, c := range e.calls {
		if isWrite(c) {
			const hint = "make it a statement of its own, and read the surface here"
			im.errorf(c.at, codeSyntax, hint, "a chain in an argument cannot write")
		} else if !im.overLimit {
			im.step(&ch, c)
		}
	}
	im.depth--
	return ch.picture
}

// countStep counts a step, and reports whether the program is still within its limits. The size of the text is no
// bound, because variables can expand to far more steps than the text has.
func (im *importer) countStep(at position) bool {
	im.stepCount++
	if im.stepCount > maxNodes && !im.overLimit {
		im.errorf(at, codeLimit, "", "the program has more than %d steps", maxNodes)
		im.overLimit = true
	}
	return !im.overLimit
}

// step adds a step other than a write to ch. written is the call as the text has it, so it may name a variable.
func (im *importer) step(ch *chainState, written *call) {
	if !im.countStep(written.at) {
		ch.begun = true
		return
	}
	c := im.expand(written)
	switch {
	case c == nil:
		ch.signals.unknown = true
	case isRead(c):
		if ch.begun {
			im.errorf(c.at, codeUnknown, newChainHint, "%s can only begin a chain", c.name)
		}
		im.read(ch, c)
	case c.name == "subchain":
		im.subchain(ch, c)
	case c.name == relayAnnotation:
		im.appendNode(ch, im.newNode(graph.Relay, c.at))
	case c.name[0] == '@':
		im.annotateStep(ch, c)
	default:
		im.effect(ch, c)
	}
	ch.begun = true
	im.annotate(ch, written)
}

const newChainHint = "begin a new chain with it, or pass it to a mixer"

func (im *importer) subchain(ch *chainState, c *call) {
	if !ch.begun || ch.group != nil {
		im.errorf(c.at, codeSyntax, "", "a subchain cannot begin a chain or stand in another subchain")
	}
	ch.begun = true
	ch.group = im.group(c)
	for _, step := range c.body {
		if isWrite(step) {
			im.errorf(step.at, codeSyntax, "move it after the closing brace", "a subchain cannot write")
		} else {
			im.step(ch, step)
		}
	}
	ch.group = nil
}

// group reads the arguments of a subchain or @group.
func (im *importer) group(c *call) *pendingGroup {
	args := im.bindLenient(c, "name", "id")
	g := &pendingGroup{name: im.stringArgument(args["name"]), id: graph.GroupID(im.stringArgument(args["id"]))}
	im.groups = append(im.groups, g)
	return g
}

func (im *importer) newNode(effect effects.ID, at position) *pendingNode {
	n := &pendingNode{Node: &graph.Node{Effect: effect, Span: im.span(at)}, at: at}
	im.pending = append(im.pending, n)
	return n
}

// appendNode makes n the last node of ch.
func (im *importer) appendNode(ch *chainState, n *pendingNode) {
	if ch.begun {
		nilmap.Put(&n.inputs, effects.MainPort, ch.picture)
	}
	n.geometry = ch.geometry
	n.group = ch.group
	ch.last = n
	ch.picture = reference{node: n, continues: true}
	ch.geometry = nil
	ch.nodes = append(ch.nodes, n)
}

func (im *importer) effect(ch *chainState, c *call) {
	if id, ok := im.missingEffect(c); ok {
		n := im.newNode(id, c.at)
		im.setRaw(n, c.args)
		im.appendNode(ch, n)
		ch.signals.unknown = true
		return
	}
	def := im.definition(c)
	if def == nil {
		ch.signals.unknown = true
		return
	}
	switch starter := def.IsStarter(); {
	case starter && ch.begun:
		im.errorf(c.at, codeChain, newChainHint, "%s takes no input, so it can only begin a chain", c.name)
	case !starter && !ch.begun:
		const hint = "put a generator or read() before it"
		im.errorf(c.at, codeChain, hint, "%s needs an input, so it cannot begin a chain", c.name)
		ch.signals.unknown = true
	}
	n := im.newNode(def.ID, c.at)
	n.def = def
	im.setArguments(n, c)
	if chain.SignatureOf(def).ReadsSelf && im.selfSurface != "" {
		n.self = new(im.surface(im.selfSurface))
	}
	im.checkSignals(ch, n)
	im.appendNode(ch, n)
}
