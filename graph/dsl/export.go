package dsl

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// Export returns doc as a program. Import reads that program back as the same graph, except for node IDs, positions
// and libraries. The order of the text depends only on the wires, and not on how the document was built.
//
// The list has a Note for what another host would ignore or would need, and a Warning wherever that host may draw
// another picture. An Error is for a loop of wires with no delay, or for components that cannot be expanded.
// Files are named by absolute paths, so the text works in any folder of this computer.
func Export(doc *graph.Document, cat *effects.Catalog) (string, diag.List) {
	return ExportTo("", doc, cat)
}

// ExportTo is like Export, for a program that will be saved at path. It names files relative to that path.
func ExportTo(path string, doc *graph.Document, cat *effects.Catalog) (string, diag.List) {
	if doc.NeedsFlattening(cat) {
		return exportBothForms(graph.FolderOf(path), doc, cat)
	}
	return exportGraph(graph.FolderOf(path), doc, cat)
}

// exportGraph returns the program of a document's nodes. It writes a use of a component as a call.
func exportGraph(folder graph.Folder, doc *graph.Document, cat *effects.Catalog) (string, diag.List) {
	ex := exporter{doc: withOutputRelays(doc), cat: doc.Catalog(cat), folder: folder}
	return ex.run()
}

func (ex *exporter) run() (string, diag.List) {
	ex.summaries = map[summary][]string{}
	if err := ex.analyse(); err != nil {
		return "", diag.List{diag.Errorf(diag.Span{}, codeCycle, "%v", err)}
	}
	ex.schedule()
	ex.repeatChains()
	ex.allocate()
	text := ex.print()
	ex.reportSummaries()
	return text, ex.diags
}

// ExportFile is like ExportTo, for text that will be stored or passed on. It imports the text again as a check. If
// the text passes one of the limits on a program, it returns an error and no text.
func ExportFile(path string, doc *graph.Document, cat *effects.Catalog) (string, diag.List) {
	text, findings := ExportTo(path, doc, cat)
	_, refusals := Import(path, text, cat)
	for _, d := range refusals {
		if d.Code == codeLimit && d.Severity == diag.Error {
			const message = "this graph cannot be written as DSL that Weft can read: %s"
			fault := diag.Errorf(diag.Span{}, codeLimit, message, d.Message)
			return "", diag.List{fault.WithHint("keep it as a .weft project")}
		}
	}
	return text, findings
}

// exporter turns a document into a program.
type exporter struct {
	doc    *graph.Document
	cat    *effects.Catalog
	folder graph.Folder

	nodes      []*nodeInfo // in the order of Document.OrderAll, so those that the output needs come first
	byID       map[graph.NodeID]*nodeInfo
	statements []*statement
	copied     []*surface // the surfaces that are copied at the end of each frame, for the next frame to read
	output     *surface

	diags     diag.List
	summaries map[summary][]string // the subjects of each summary
}
