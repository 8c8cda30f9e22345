package dsl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// Import reads a program, the contents of file, and lays its nodes out. It reports all that is wrong
// or doubtful in it, and returns no document if any of that is an error.
// A node's ID is its effect's name and a count in source order, and its Span is its call.
// The paths of its files start from file's folder.
func Import(file, text string, cat *effects.Catalog) (*graph.Document, diag.List) {
	return ImportOver(graph.New(), file, text, cat)
}

// ImportOver is Import for a program that is to replace a document. Where the text names no size, loop
// or tone, the result has that document's.
func ImportOver(old *graph.Document, file, text string, cat *effects.Catalog) (*graph.Document, diag.List) {
	im := newImporter(file, cat)
	im.doc.Width, im.doc.Height, im.doc.Loop, im.doc.Tone = old.Width, old.Height, old.Loop, old.Tone
	if len(text) > maxBytes {
		im.errorf(place{}, codeLimit, "", "the program is larger than %d MiB", maxBytes>>20)
		return nil, im.diags
	}
	prog := newParser(im.reporter, text).program()
	im.search(prog.search)
	im.define(prog.lets)
	for _, a := range prog.annotations {
		im.annotateDocument(a)
	}
	for _, calls := range prog.chains {
		if !im.exhausted() {
			im.statement(calls)
		}
	}
	im.reportUnused()
	var doc *graph.Document
	if !im.failed {
		doc = im.link(prog.render)
	}
	im.diags.Sort()
	return doc, im.diags
}

// importer turns a program into a document.
type importer struct {
	*reporter
	cat          *effects.Catalog
	folder       graph.Folder
	namespaces   []string // searched, in order
	variables    map[string][]*variable
	depth, calls int
	full         bool // a limit is passed

	doc       *graph.Document
	drafts    []*draft
	groups    []*draftGroup
	surfaces  map[string]feed // what each holds so far in the frame
	own       string          // see ownSurface
	lastWrite *expression     // the picture surface that other hosts see written last
}

func newImporter(file string, cat *effects.Catalog) *importer {
	return &importer{
		reporter: &reporter{file: file}, cat: cat, folder: graph.FolderOf(file),
		variables: map[string][]*variable{}, doc: graph.New(), surfaces: map[string]feed{},
	}
}

// knownNamespaces lists the standard namespaces, then the catalog's others.
func knownNamespaces(cat *effects.Catalog) []string {
	all := slices.Clone(namespaces)
	ids := cat.Faulty()
	for _, def := range cat.All() {
		ids = append(ids, def.ID)
	}
	for _, id := range ids {
		if namespace := id.Namespace(); !slices.Contains(all, namespace) {
			all = append(all, namespace)
		}
	}
	return all
}

const libraryHint = "add the folder that holds it with --library"

func (im *importer) search(names []*expression) {
	known := knownNamespaces(im.cat)
	complete := len(names) > 0
	for _, name := range names {
		if !slices.Contains(known, name.text) && !im.exhausted() {
			im.errorf(name.at, codeSyntax, cmp.Or(diag.Closest(name.text, known), libraryHint), "there is no namespace %s", name)
			complete = false
		} else if !slices.Contains(im.namespaces, name.text) && !im.exhausted() {
			im.namespaces = append(im.namespaces, name.text)
		}
	}
	if !complete {
		im.namespaces = append(im.namespaces, known...) // so that one slip is one error
	}
}

// find returns the ID that a name has in the first of the namespaces that holds it, loadable or not.
func find(cat *effects.Catalog, searched []string, name string) (effects.ID, bool) {
	for _, namespace := range searched {
		id := effects.NewID(namespace, name)
		if _, ok := cat.Lookup(id); ok || cat.Faults(id) != nil {
			return id, true
		}
	}
	return "", false
}

// lookup returns the ID of the effect that c calls.
func (im *importer) lookup(c *call) (effects.ID, bool) {
	if c.namespace != "" {
		return find(im.cat, []string{c.namespace}, c.name)
	}
	return find(im.cat, im.namespaces, c.name)
}

// definition returns the effect that c calls, or reports why there is none.
func (im *importer) definition(c *call) *effects.Definition {
	id, _ := im.lookup(c)
	def, ok := im.cat.Lookup(id)
	switch faults := im.cat.Faults(id); {
	case ok && def.Hidden && def.DeprecatedBy != "":
		im.warnf(c.at, codeOldEffect, "use "+def.DeprecatedBy, "%s is deprecated", c.name)
	case ok:
	case faults != nil:
		for _, fault := range faults {
			im.add(fault)
		}
	case !im.exhausted():
		im.errorf(c.at, codeUnknown, im.effectHint(c), "unknown effect %q", c.name)
	}
	return def
}

func (im *importer) effectHint(c *call) string {
	var names, homes []string
	for _, def := range im.cat.All() {
		if names = append(names, def.ID.Func()); def.ID.Func() == c.name {
			homes = append(homes, def.ID.Namespace())
		}
	}
	switch closest := diag.Closest(c.name, names); {
	case len(homes) > 0 && c.namespace != "":
		return "it is in " + strings.Join(homes, " and ") + ", not in " + c.namespace
	case len(homes) > 0:
		return "add " + strings.Join(homes, " or ") + " to the search line"
	case len(im.cat.Faulty()) > 0 && closest == "":
		fault := im.cat.Faults(im.cat.Faulty()[0])[0]
		return "it may be an effect that cannot be loaded (" + fault.Span.String() + ": " + fault.Message + "). If not, " + libraryHint
	case closest != "":
		return closest + " If not, " + libraryHint
	}
	return libraryHint
}
