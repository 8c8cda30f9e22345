package dsl

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
)

// draft is a node whose inputs cannot be wires yet, since a later statement may write what they read.
type draft struct {
	*graph.Node
	at       place
	def      *effects.Definition // nil for a relay or a missing effect
	inputs   map[string]feed
	geometry *feed // from a read3d before it
	group    *draftGroup
	self     *feed  // what selfTex means in its statement
	fork     string // the label of its @fork
	twin     *draft // the node that it only repeats
}

type draftGroup struct {
	id   graph.GroupID // "" until link gives it one
	name string
}

// chainDraft is the state of a statement or an inline chain, part of the way through.
type chainDraft struct {
	last     *draft // nil before the first node
	picture  feed   // the main input of the next node
	geometry *feed  // from read3d, until a node takes it
	begun    bool
	group    *draftGroup
	nodes    []*draft
	stages   stages
}

func isRead(c *call) bool  { return c.namespace == "" && (c.name == "read" || c.name == "read3d") }
func isWrite(c *call) bool { return c.name == "write" || c.name == "write3d" }

func (im *importer) statement(calls []*call) {
	var ch chainDraft
	im.own = im.ownSurface(calls)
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
	if last := calls[len(calls)-1]; !isWrite(last) {
		code := codeNoWrite
		if isRead(calls[0]) {
			code = codeUnknown
		}
		im.errorf(last.at, code, "end it with .write(o0)", "this chain is never written")
	}
	im.checkShared(&ch)
}

// ownSurface returns the picture surface that a statement ends by writing, which is what its effects
// read as selfTex; "" if there is none.
func (im *importer) ownSurface(calls []*call) string {
	if last := calls[len(calls)-1]; last.name == "write" && len(last.args) > 0 {
		if target := im.resolve(last.args[0].value); target.kind == surfaceExpr {
			return target.text
		}
	}
	return ""
}

// inline reads a chain that is an argument, and returns its result.
func (im *importer) inline(e *expression) feed {
	var ch chainDraft
	if im.depth++; im.depth > maxDepth {
		im.errorf(e.at, codeLimit, "", "this is nested more than %d deep, or is defined by itself", maxDepth)
		im.full = true
	}
	for _, c := range e.calls {
		if isWrite(c) {
			im.errorf(c.at, codeSyntax, "make it a statement of its own, and read the surface here", "a chain in an argument cannot write")
		} else if !im.full {
			im.step(&ch, c)
		}
	}
	im.depth--
	return ch.picture
}

// room reports whether another step may be read. Variables can make far more steps than the text has.
func (im *importer) room(at place) bool {
	if im.calls++; im.calls > maxNodes && !im.full {
		im.errorf(at, codeLimit, "", "the program has more than %d steps", maxNodes)
		im.full = true
	}
	return !im.full
}

func (im *importer) step(ch *chainDraft, written *call) {
	if !im.room(written.at) {
		ch.begun = true
		return
	}
	c := im.expand(written)
	switch {
	case c == nil:
		ch.stages.unknown = true
	case isRead(c):
		if ch.begun {
			im.errorf(c.at, codeUnknown, "begin a new chain with it, or pass it to a mixer", "%s can only begin a chain", c.name)
		}
		im.read(ch, c)
	case c.name == "subchain":
		im.subchain(ch, c)
	case c.name == relayAnnotation:
		im.append(ch, im.newDraft(graph.Relay, c.at))
	case c.name[0] == '@':
		im.annotateStep(ch, c)
	default:
		im.effect(ch, c)
	}
	ch.begun = true
	im.annotate(ch, written)
}

func (im *importer) subchain(ch *chainDraft, c *call) {
	if !ch.begun || ch.group != nil {
		im.errorf(c.at, codeSyntax, "", "a subchain cannot begin a chain or stand in another subchain")
	}
	ch.begun, ch.group = true, im.group(c)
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
func (im *importer) group(c *call) *draftGroup {
	args := im.bindLoosely(c, "name", "id")
	g := &draftGroup{name: im.text(args["name"]), id: graph.GroupID(im.text(args["id"]))}
	im.groups = append(im.groups, g)
	return g
}

// text returns an argument that must be a string; "" if it is absent.
func (im *importer) text(arg argument) string {
	if arg.value == nil {
		return ""
	}
	e := im.resolve(arg.value)
	if e.kind != stringExpr && e.kind != badExpr {
		im.errorf(arg.value.at, codeSyntax, "put it in quotes", "expected a string, found %s", e)
	}
	return e.text
}

func (im *importer) newDraft(effect effects.ID, at place) *draft {
	n := &draft{Node: &graph.Node{Effect: effect, Span: im.span(at)}, at: at}
	im.drafts = append(im.drafts, n)
	return n
}

// append makes n the last node of ch.
func (im *importer) append(ch *chainDraft, n *draft) {
	if ch.begun {
		nilmap.Put(&n.inputs, effects.MainPort, ch.picture)
	}
	n.geometry, n.group = ch.geometry, ch.group
	ch.last, ch.picture, ch.geometry = n, feed{node: n, continues: true}, nil
	ch.nodes = append(ch.nodes, n)
}

func (im *importer) effect(ch *chainDraft, c *call) {
	if id, ok := im.missing(c); ok {
		n := im.newDraft(id, c.at)
		im.setRaw(n, c.args)
		im.append(ch, n)
		ch.stages.unknown = true
		return
	}
	def := im.definition(c)
	if def == nil {
		ch.stages.unknown = true
		return
	}
	switch starter := def.IsStarter(); {
	case starter && ch.begun:
		im.errorf(c.at, codeChain, "begin a new chain with it, or pass it to a mixer", "%s takes no input, so it can only begin a chain", c.name)
	case !starter && !ch.begun:
		im.errorf(c.at, codeChain, "put a generator or read() before it", "%s needs an input, so it cannot begin a chain", c.name)
		ch.stages.unknown = true
	}
	n := im.newDraft(def.ID, c.at)
	n.def = def
	im.setArguments(n, c)
	if chain.SignatureOf(def).ReadsSelf && im.own != "" {
		n.self = new(im.surface(im.own))
	}
	im.checkStage(ch, n)
	im.append(ch, n)
}

const skipKeyword = "_skip"

func (im *importer) setArguments(n *draft, c *call) {
	var args map[string]argument
	if len(c.args) > 0 {
		names := n.def.ParamNames()
		args = im.bind(c, names, func(arg argument) string {
			if arg.key == skipKeyword {
				return skipKeyword
			}
			if name := n.def.Aliases[arg.key]; slices.Contains(names, name) {
				im.warnf(arg.at, codeOldKeyword, "use "+name, "%q is an old name", arg.key)
				return name
			}
			if !im.exhausted() {
				im.errorf(arg.at, codeUnknown, suggest(arg.key, names), "%s has no parameter %q", c.name, arg.key)
			}
			return ""
		})
	}
	for i := range n.def.Params {
		p := &n.def.Params[i]
		if arg, given := args[p.Name]; p.IsPort() {
			im.setPort(n, p, arg.value)
		} else if given {
			n.set(p.Name, im.setting(p, arg.value))
		}
	}
	if arg, ok := args[skipKeyword]; ok {
		if n.Bypass = im.skips(arg); n.Bypass && n.def.IsStarter() {
			im.warnf(arg.at, codeIgnored, "", "%s has no input to pass on, so skipping it leaves a blank picture", c.name)
		}
	}
}

func (im *importer) skips(arg argument) bool {
	if kind := arg.value.kind; kind != boolExpr && kind != badExpr {
		im.warnf(arg.value.at, codeIgnored, "write true or false", "%s takes only a literal, so this step is not skipped", skipKeyword)
		return false
	}
	return arg.value.num != 0
}

func (n *draft) set(name string, s setting) {
	if s.value.IsSet() {
		nilmap.Put(&n.Values, name, s.value)
	}
	if s.driver != nil {
		nilmap.Put(&n.Drivers, graph.ParseTarget(name), s.driver)
	}
}
