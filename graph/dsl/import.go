package dsl

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// Import reads a program, which is the contents of file, and lays its nodes out. It reports everything that is wrong
// or doubtful in the program, and returns no document if it finds an error.
//
// A node's ID is its effect's name followed by a count in source order, and its Span is the position of its call.
// Relative paths in the program start from the folder of file.
func Import(file, text string, cat *effects.Catalog) (*graph.Document, diag.List) {
	return ImportOver(graph.New(), file, text, cat)
}

// ImportOver is like Import, for a program that is to replace the document old. If the text does not set the size,
// the loop or the tone, the result keeps that setting of old. The text may call the components of old.
func ImportOver(old *graph.Document, file, text string, cat *effects.Catalog) (*graph.Document, diag.List) {
	im := newImporter(file, cat)
	im.doc.Width, im.doc.Height = old.Width, old.Height
	im.doc.Loop = old.Loop
	im.doc.Tone = old.Tone
	if len(text) > maxBytes {
		im.errorf(position{}, codeLimit, "", "the program is larger than %d MiB", maxBytes>>20)
		return nil, im.diags
	}
	im.doc.Components = old.Components
	im.doc.Within = old.Within
	im.cat = im.doc.Catalog(cat)
	prog := newParser(im.reporter, im.chooseForm(text)).program()
	im.defineComponents(prog.components)
	var doc *graph.Document
	if !im.overLimit {
		im.search(prog.search)
		doc = im.run(prog)
	}
	if doc != nil {
		if err := doc.CheckComponents(cat); err != nil {
			im.add(graph.DiagnosticOf(err))
			doc = nil
		}
	}
	im.diags.Sort()
	return doc, im.diags
}

// run turns a program, whose search line has been read, into a document. It returns nil if there has been an error.
func (im *importer) run(prog *program) *graph.Document {
	im.define(prog.lets)
	for _, a := range prog.annotations {
		im.annotateDocument(a)
	}
	for _, calls := range prog.chains {
		if !im.gaveUp() {
			im.statement(calls)
		}
	}
	im.reportUnused()
	if im.failed {
		return nil
	}
	doc := im.link(prog.render)
	if doc == nil {
		return nil
	}
	return im.withoutOutputRelays(doc)
}

// importer turns a program into a document.
type importer struct {
	*reporter
	cat        *effects.Catalog
	folder     graph.Folder
	namespaces []string               // the namespaces to search, in order
	variables  map[string][]*variable // all the definitions of each name, in source order
	depth      int                    // how many inline chains are being read, one inside another
	stepCount  int                    // how many steps have been read
	overLimit  bool                   // the program has too many steps, or is nested too deeply

	doc         *graph.Document
	pending     []*pendingNode
	groups      []*pendingGroup
	surfaces    map[string]reference // what each surface holds after the steps that have been read
	selfSurface string               // the surface that selfTex means in the current statement
	lastWrite   *expression          // the surface of the last write() that other hosts can see
}

func newImporter(file string, cat *effects.Catalog) *importer {
	return &importer{
		reporter:  &reporter{file: file},
		cat:       cat,
		folder:    graph.FolderOf(file),
		variables: map[string][]*variable{},
		doc:       graph.New(),
		surfaces:  map[string]reference{},
	}
}
