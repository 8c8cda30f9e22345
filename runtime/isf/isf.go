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
	catalog  *effects.Catalog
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
	x := exporter{catalog: doc.Catalog(cat), inputs: newInputList(), current: map[textureLevel]*picture{}}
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
	compile := func(doc *graph.Document) (*planned, diag.List) {
		p, findings := planner.Compile(doc, cat, plan.Options{ShaderSwitches: true})
		if p == nil {
			return nil, findings
		}
		first := plan.NewValues(p)
		first.Advance(plan.Clock{FPS: doc.Timeline.Rate()})
		return &planned{p, first}, findings
	}
	var findings diag.List
	x.plan, findings = compile(x.doc)
	x.findings.Add(findings...)
	if x.plan == nil || x.findings.HasErrors() {
		return false
	}
	resized := *x.doc
	resized.Width = trialSize.X
	resized.Height = trialSize.Y
	trial, _ := compile(&resized)
	samePass := func(a, b plan.Pass) bool { return a.Node == b.Node && a.Name == b.Name }
	if trial != nil && slices.EqualFunc(x.plan.Passes, trial.Passes, samePass) {
		x.trial = trial
	}
	return true
}

// refuse reports, once for each node, why it cannot go into the file.
func (x *exporter) refuse(index plan.NodeIndex, reason string) {
	path := x.plan.Nodes[index].Path.Original()
	id := path.Canvas()
	isKnown := func(d diag.Diagnostic) bool { return d.Code == codeNotISF && d.Node == string(id) }
	if slices.ContainsFunc(x.findings, isKnown) {
		return
	}
	d := diag.Errorf(diag.Span{}, codeNotISF, "%s cannot go into an ISF file, because %s", path, reason)
	d.Node = string(id)
	if n := x.doc.Nodes[id]; n != nil {
		d.Span = n.Span
	}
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
