package dsl

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
)

// These annotations describe components. Each comment begins with the arguments.
const (
	// componentAnnotation takes (id, name, description, tags, gives, linked), and then the program of a body in braces.
	componentAnnotation = "@component"
	// outputAnnotation takes (name). It is a step that picks that output of the component before it.
	outputAnnotation = "@output"
	// flatAnnotation takes (sum). It begins the lines of the structuredMarker, and identifies the text without them.
	flatAnnotation = "@flat"
)

// structuredMarker begins each line of the form of a program that has its components. See exportBothForms.
const structuredMarker = "//weft|"

// outputKey is the value in which a relay holds the name of the output that it stands for.
const outputKey = outputAnnotation

// componentBlock is the syntax of a component's definition.
type componentBlock struct {
	header *call
	body   *program
}

// component reads the definition of a component.
func (p *parser) component() {
	defer p.nest()()
	block := componentBlock{header: p.annotation()}
	if p.inComponent {
		p.abort(block.header.at, codeSyntax, "move it to the top level", "a component cannot be defined inside another")
	}
	p.expect("{")
	if p.panicMode {
		return
	}
	outer := p.prog
	p.prog = program{}
	p.inComponent = true
	block.body = new(*p.program())
	p.inComponent = false
	p.prog = outer
	p.expect("}")
	p.prog.components = append(p.prog.components, block)
}

// atEnd reports whether the program that is being read, which may be the body of a component, has no more tokens.
func (p *parser) atEnd() bool { return p.tok.kind == endToken || p.inComponent && p.tok.is("}") }

// forms is a text that may hold a program in two forms.
type forms struct {
	sum string // identifies the tokens of the flat form
	// structured is the text of the lines of the structuredMarker. Empty lines before them keep their numbers.
	structured string
	wantedSum  string   // the argument of the flatAnnotation
	at         position // of that annotation
}

func splitForms(text string) forms {
	var f forms
	var structured strings.Builder
	lines := 1
	l := newLexer(&reporter{}, text)
	l.onStructured = func(at position, line string) {
		line = strings.TrimPrefix(line[len(structuredMarker):], " ")
		if rest, ok := strings.CutPrefix(line, flatAnnotation); ok && f.at == (position{}) {
			f.wantedSum = strings.Trim(rest, `(") `)
			f.at = at
			return
		}
		structured.WriteString(strings.Repeat("\n", int(at.line)-lines) + line)
		lines = int(at.line)
	}
	sum := sha256.New()
	for t := l.next(); t.kind != endToken; t = l.next() {
		fmt.Fprintf(sum, "%d %d %s", t.kind, len(t.text), t.text)
	}
	f.sum = fmt.Sprintf("%x", sum.Sum(nil)[:6])
	f.structured = structured.String()
	return f
}

// chooseForm returns the text that is to be read. That is the form with the components, if the text has one, and if
// the flat form is still as it was exported.
func (im *importer) chooseForm(text string) string {
	if !strings.Contains(text, structuredMarker) {
		return text
	}
	f := splitForms(text)
	switch {
	case f.at == position{}:
		return text
	case f.sum != f.wantedSum:
		im.warnf(f.at, codeAnnotation, "to keep them, undo that edit and make it in the lines of "+structuredMarker,
			"the flat program has been edited, so it is used, without components, layers or masks")
		return text
	}
	im.indent = len(structuredMarker) + 1
	return f.structured
}

// componentImporter reads the definitions of components, each after those that it uses.
type componentImporter struct {
	*importer
	blocks map[effects.ID]componentBlock // those that have not been read yet
	all    *effects.Catalog              // has an entry for every effect that a body may call
	path   []effects.ID                  // the components whose parts are being read, the outermost first
}

// defineComponents adds the components that a program defines to the document, and to the catalog.
func (im *importer) defineComponents(blocks []componentBlock) {
	if len(blocks) == 0 {
		return
	}
	if len(blocks) > graph.MaxComponents {
		im.errorf(blocks[0].header.at, codeLimit, "", "the program has more than %d components", graph.MaxComponents)
		return
	}
	ci := componentImporter{importer: im, blocks: map[effects.ID]componentBlock{}}
	im.doc.Components = maps.Clone(im.doc.Components)
	for _, block := range blocks {
		id, c := im.componentHeader(block.header)
		if _, twice := ci.blocks[id]; twice {
			im.errorf(block.header.at, codeAnnotation, "", "the component %s is defined twice", id)
		}
		ci.blocks[id] = block
		nilmap.Put(&im.doc.Components, id, c)
	}
	ci.all = im.doc.Catalog(im.cat)
	for _, id := range slices.Sorted(maps.Keys(ci.blocks)) {
		ci.read(id)
	}
	im.cat = im.doc.Catalog(im.cat)
}

// componentHeader returns the ID that a componentAnnotation gives, and the component with an empty body.
func (im *importer) componentHeader(a *call) (effects.ID, *graph.Subgraph) {
	args := im.bindLenient(a, "id", "name", "description", "tags", "gives", "linked")
	id := effects.ID(im.stringArgument(args["id"]))
	if err := graph.CheckComponentID(id); err != nil {
		im.errorf(a.at, codeAnnotation, "", "%v", err)
	}
	c := &graph.Subgraph{
		Name:        im.stringArgument(args["name"]),
		Description: im.stringArgument(args["description"]),
		Body:        graph.New(),
	}
	if arg, ok := args["tags"]; ok {
		for _, tag := range arg.value.items {
			c.Tags = append(c.Tags, im.stringArgument(argument{value: tag}))
		}
	}
	if arg, ok := args["gives"]; ok {
		var known bool
		c.Gives, known = graph.ParseSignal(im.stringArgument(arg))
		if !known {
			im.errorf(arg.at, codeAnnotation, "", "%s", graph.SignalsHint)
		}
	}
	if arg, ok := args["linked"]; ok {
		c.Linked = arg.value.num != 0
	}
	return id, c
}

// read gives a component its body, unless that has been done.
func (ci *componentImporter) read(id effects.ID) {
	block, pending := ci.blocks[id]
	if !pending || ci.overLimit {
		return
	}
	if i := slices.Index(ci.path, id); i >= 0 {
		ci.errorf(block.header.at, graph.ComponentCode, "", "%s", graph.DescribeCycle(ci.path[i:]))
		ci.overLimit = true
		return
	}
	body := newImporter(ci.file, ci.all)
	body.reporter = ci.reporter
	body.folder = ci.folder
	body.doc.Within = id
	body.search(block.body.search)
	ci.path = append(ci.path, id)
	for _, c := range block.body.calls {
		if used, ok := body.lookup(c); ok && ci.doc.Components[used] != nil {
			ci.read(used)
			nilmap.Put(&body.doc.Components, used, ci.doc.Components[used])
		}
	}
	ci.path = ci.path[:len(ci.path)-1]
	delete(ci.blocks, id)
	if ci.overLimit {
		return
	}

	body.cat = body.doc.Catalog(ci.all)
	body.stepCount = ci.stepCount
	doc := body.run(block.body)
	ci.stepCount = body.stepCount
	ci.overLimit = body.overLimit
	if doc == nil {
		return
	}
	if err := doc.CheckPorts(); err != nil {
		ci.errorf(block.header.at, graph.ComponentCode, "", "%v", err)
	}
	c := *ci.doc.Components[id]
	c.Body = doc.AsBody()
	ci.doc.Components[id] = &c
}

// outputStep adds the relay that stands for an outputAnnotation to a chain.
func (im *importer) outputStep(ch *chainState, a *call) {
	n := im.newNode(graph.Relay, a.at)
	name := im.stringArgument(im.bindLenient(a, "name")["name"])
	n.set(outputKey, assignment{value: effects.Text(name)})
	im.appendNode(ch, n)
}

// withoutOutputRelays undoes withOutputRelays. A relay stays only if it is the document's output.
func (im *importer) withoutOutputRelays(doc *graph.Document) *graph.Document {
	var remove graph.DeleteNodes
	for _, id := range doc.IDs() {
		n := doc.Nodes[id]
		name, ok := n.Values[outputKey]
		if !ok || n.Effect != graph.Relay {
			continue
		}
		n.Values = nil
		if w, wired := n.Inputs[effects.MainPort]; wired {
			w.Port = name.Text
			n.Inputs[effects.MainPort] = w
			im.checkOutput(n, doc.Nodes[w.From], w.Port)
		}
		if id != doc.Output {
			remove.Nodes = append(remove.Nodes, id)
		}
	}
	if remove.Nodes == nil {
		return doc
	}
	doc, _ = graph.Batch{Edits: []graph.Edit{remove, graph.Tidy{Catalog: im.cat}}}.Apply(doc) // It has no cycle.
	return doc
}

// checkOutput warns if the source of a relay lacks the output that the relay stands for.
func (im *importer) checkOutput(relay, source *graph.Node, name string) {
	def, ok := im.cat.Lookup(source.Effect)
	if !ok {
		return
	}
	var names []string
	for _, port := range def.Outputs() {
		names = append(names, port.Name)
	}
	if !slices.Contains(names, name) {
		at := position{int32(relay.Span.Line), int32(relay.Span.Col - im.indent)} //nolint:gosec // It came from one.
		im.warnf(at, codeAnnotation, suggest(name, names), "%s has no output %q", def.ID.Func(), name)
	}
}
