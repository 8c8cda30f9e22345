package dsl

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// Export returns doc as a program that Import reads back as the same graph, node IDs, positions and
// libraries aside. The text follows from the wires alone, not from how the document was built.
//
// The list has a Note for what another host would ignore or would need, and a Warning wherever it may
// draw another picture. Its only Error is a loop with no delay, for which there is no text.
// Files are named in full, so the text is good anywhere on this computer.
func Export(doc *graph.Document, cat *effects.Catalog) (string, diag.List) {
	return ExportTo("", doc, cat)
}

// ExportTo is Export for a program that will be kept at path, from which it names its files.
func ExportTo(path string, doc *graph.Document, cat *effects.Catalog) (string, diag.List) {
	ex := exporter{doc: doc, cat: cat, folder: graph.FolderOf(path), remarks: map[remark][]string{}}
	if err := ex.survey(); err != nil {
		return "", diag.List{diag.Errorf(diag.Span{}, codeCycle, "%v", err)}
	}
	ex.schedule()
	ex.repeatChains()
	ex.allocate()
	text := ex.print()
	ex.summarize()
	return text, ex.diags
}

// ExportFile is ExportTo for text that will be stored or handed on. It reads the text back, and gives an
// error and no text if that is past one of the limits on a program.
func ExportFile(path string, doc *graph.Document, cat *effects.Catalog) (string, diag.List) {
	text, findings := ExportTo(path, doc, cat)
	_, refusals := Import(path, text, cat)
	for _, d := range refusals {
		if d.Code == codeLimit && d.Severity == diag.Error {
			fault := diag.Errorf(diag.Span{}, codeLimit, "this graph cannot be written as DSL that Weft can read: %s", d.Message)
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

	items      []*item // in the order of Document.Order, those that the output needs first
	byID       map[graph.NodeID]*item
	statements []*statement
	copies     []*surface // made at the end of the frame, for the next one
	output     *surface

	diags   diag.List
	remarks map[remark][]string
}

// differs warns that another host may not draw n as Weft does.
func (ex *exporter) differs(n *item, format string, args ...any) {
	if n.live {
		ex.report(n, diag.Warning, codeDiffers, format, args...)
	}
}

func (ex *exporter) report(n *item, severity diag.Severity, code, format string, args ...any) {
	ex.diags.Add(diag.Diagnostic{Span: n.Span, Severity: severity, Code: code, Node: string(n.ID), Message: fmt.Sprintf(format, args...)})
}

// remark is a note that is made once, with a list of all that it is true of.
type remark struct{ code, text string }

var (
	unconnectedRemark = remark{codeWeftOnly, "other hosts ignore nodes that do not lead to the output"}
	labelRemark       = remark{codeWeftOnly, "other hosts ignore the names or groups of"}
	valueRemark       = remark{codeWeftOnly, "other hosts ignore settings that have no effect now"}
	extraRemark       = remark{codeWeftOnly, "other hosts ignore the fields"}
	fileRemark        = remark{codeWeftOnly, "other hosts must be given the files of"}
	settingRemark     = remark{codeWeftOnly, "other hosts ignore the project's"}
	builtinRemark     = remark{codeNeeds, "another host needs Weft's built-in effects"}
	missingRemark     = remark{codeNeeds, "another host needs the effects that are missing here"}
	libraryRemark     = remark{codeNeeds, "the text does not name its libraries, which must be given with --library"}
	surfaceRemark     = remark{codeNeeds, "another host needs more than the standard eight surfaces"}
)

func (ex *exporter) remark(r remark, subject string) { ex.remarks[r] = append(ex.remarks[r], subject) }

func (ex *exporter) summarize() {
	const most = 12
	for _, dir := range ex.doc.Libraries.Dirs() {
		ex.remark(libraryRemark, dir)
	}
	for _, r := range slices.SortedFunc(maps.Keys(ex.remarks), func(a, b remark) int { return strings.Compare(a.text, b.text) }) {
		subjects := slices.Compact(slices.Sorted(slices.Values(ex.remarks[r])))
		if more := len(subjects) - most; more > 0 && r.code != codeNeeds {
			subjects = append(subjects[:most], fmt.Sprintf("and %d more", more))
		}
		ex.diags.Add(diag.Diagnostic{Severity: diag.Note, Code: r.code, Message: r.text + ": " + strings.Join(subjects, ", ")})
	}
}
