// Package isf exports a document as one ISF file, which runs in other hosts. docs/guide/isf-export.md has the rules.
//
// It plans the document, and prints each pass's shader as a GLSL function. Passes that read each other only at the
// pixel's own place share one ISF pass. The others draw into buffers, whose sizes follow the host's.
package isf

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders/glsl/printer"
)

// Ext is the extension of an ISF file.
const Ext = ".fs"

const codeNotISF = "not-isf"

// trialSize is a second size at which the document is planned, to tell what follows the size from what is fixed.
var trialSize = image.Pt(2731, 1543)

// exporter is the state of one Export.
type exporter struct {
	doc      *graph.Document
	graph    *flat.Graph
	plan     *planned
	trial    *planned // at trialSize; nil if that has other passes
	findings diag.List

	file     *printer.File
	inputs   *inputList
	values   *valueWriter
	steps    []*step
	pictures []*picture
	current  map[textureLevel]*picture
}

// planned is a plan with the values of its first frame.
type planned struct {
	*plan.Plan
	first *plan.Values
}

// Export returns the text of an ISF file that draws a document, and has its controls as inputs. Each picture or video
// that the document loads becomes an image input. The text is nil if the findings hold an error, which names a node
// that ISF cannot express.
func Export(doc *graph.Document, cat *effects.Catalog) ([]byte, diag.List) {
	if doc.Nodes[doc.Output] == nil {
		const message = "no node is the output, so there is nothing to draw"
		return nil, diag.List{diag.Errorf(diag.Span{}, "no-output", message)}
	}
	x := exporter{inputs: newInputList(), current: map[textureLevel]*picture{}}
	x.doc, x.findings = x.inputs.addControls(doc)
	if !x.makePlans(cat) {
		return nil, x.findings
	}
	x.file = printer.NewFile(x.inputs.names()...)
	x.values = newValueWriter(&x)
	x.traceSteps()
	passes := x.writeSteps()
	if x.findings.HasErrors() {
		return nil, slices.DeleteFunc(x.findings, func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
	}
	return x.assemble(passes), x.findings
}

// makePlans plans the document at both sizes, and reports whether it can be drawn.
func (x *exporter) makePlans(cat *effects.Catalog) bool {
	var planner plan.Planner
	compile := func(doc *graph.Document) (*flat.Graph, *planned, diag.List) {
		g, findings := flat.Lower(doc, cat, flat.Options{})
		if g == nil {
			return nil, nil, findings
		}
		multiplyRates(g)
		p, findings := planner.CompileGraph(g, plan.Options{})
		if p == nil {
			return nil, nil, findings
		}
		first := plan.NewValues(p)
		first.Advance(plan.Clock{FPS: doc.Timeline.Rate()})
		return g, &planned{p, first}, findings
	}
	var findings diag.List
	x.graph, x.plan, findings = compile(x.doc)
	x.findings.Add(findings...)
	if x.findings.HasErrors() {
		return false
	}
	resized := *x.doc
	resized.Width = trialSize.X
	resized.Height = trialSize.Y
	_, trial, _ := compile(&resized)
	samePass := func(a, b plan.Pass) bool { return a.Node == b.Node && a.Name == b.Name }
	if trial != nil && slices.EqualFunc(x.plan.Passes, trial.Passes, samePass) {
		x.trial = trial
	}
	return true
}

// multiplyRates makes each speed multiply the time, unless only the time moves it. To integrate a speed that a control
// moves, a file would have to remember the control's earlier values.
func multiplyRates(g *flat.Graph) {
	for _, n := range g.Nodes {
		if n.Def == nil {
			continue
		}
		def := *n.Def
		def.Params = slices.Clone(def.Params)
		for i := range def.Params {
			p := &def.Params[i]
			driver := n.Drivers[graph.Whole(p.Name)]
			if p.RateOf != "" && (driver == nil || driver.Reads() != expr.OnTime) {
				p.RateOf = ""
				n.Def = &def
			}
		}
	}
}

// flatNode returns the node of the flat graph that a node of the plan was made from.
func (x *exporter) flatNode(index plan.NodeIndex) *flat.Node {
	path := x.plan.Nodes[index].Path
	return x.graph.Nodes[slices.IndexFunc(x.graph.Nodes, func(n *flat.Node) bool { return n.Path == path })]
}

// refuse reports, once for each node, why it cannot go into the file.
func (x *exporter) refuse(index plan.NodeIndex, reason string) {
	n := x.flatNode(index)
	id := string(n.Path.Canvas())
	if slices.ContainsFunc(x.findings, func(d diag.Diagnostic) bool { return d.Code == codeNotISF && d.Node == id }) {
		return
	}
	d := diag.Errorf(n.Span, codeNotISF, "%s cannot go into an ISF file, because %s", n.Path, reason)
	d.Node = id
	x.findings.Add(d)
}

// note tells the user of something that the file does in another way than the project.
func note(findings *diag.List, at diag.Span, format string, args ...any) {
	d := diag.Diagnostic{Severity: diag.Note, Span: at, Code: "isf", Message: fmt.Sprintf(format, args...)}
	if !slices.ContainsFunc(*findings, func(other diag.Diagnostic) bool { return other.Message == d.Message }) {
		findings.Add(d)
	}
}

func (x *exporter) label(index plan.NodeIndex) string {
	return cmp.Or(x.plan.Nodes[index].Path.String(), "output")
}
