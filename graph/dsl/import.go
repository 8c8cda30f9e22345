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
func Import(file, text string, cat *effects.Catalog) (*graph.Document, diag.List) {
	im := newImporter(file, cat)
	if len(text) > maxBytes {
		im.errorf(place{}, codeLimit, "", "the program is larger than %d MiB", maxBytes>>20)
		return nil, im.diags
	}
	prog := newParser(im.reporter, text).program()
	unknown := im.search(prog.search)
	im.define(prog.lets)
	for _, a := range prog.annotations {
		im.annotateDocument(a)
	}
	for _, calls := range prog.chains {
		if !im.exhausted() {
			im.statement(calls)
		}
	}
	im.reportNamespaces(unknown)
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
	traits       traitCache
	namespaces   []string        // searched, in order
	faulty       map[string]bool // the namespaces of the effects that were called and cannot be loaded
	variables    map[string][]*variable
	depth, calls int
	full         bool // a limit is passed

	doc       *graph.Document
	drafts    []*draft
	groups    []*draftGroup
	surfaces  map[string]feed // what each holds so far in the frame
	own       string          // see ownSurface
	lastWrite *expr           // the picture surface that other hosts see written last
}

func newImporter(file string, cat *effects.Catalog) *importer {
	return &importer{
		reporter: &reporter{file: file}, cat: cat, traits: traitCache{},
		variables: map[string][]*variable{}, doc: graph.New(), surfaces: map[string]feed{},
	}
}

// knownNamespaces lists the standard namespaces, then the catalog's others.
func knownNamespaces(cat *effects.Catalog) []string {
	all := slices.Clone(namespaces)
	for _, def := range cat.All() {
		if namespace := def.ID.Namespace(); !slices.Contains(all, namespace) {
			all = append(all, namespace)
		}
	}
	return all
}

const libraryHint = "add the folder that holds it with --library"

// search sets the namespaces to look in, and returns those of names that the catalog lacks.
func (im *importer) search(names []*expr) (unknown []*expr) {
	known := knownNamespaces(im.cat)
	for _, name := range names {
		if slices.Contains(im.namespaces, name.text) || len(unknown) > maxFindings {
			continue
		}
		if im.namespaces = append(im.namespaces, name.text); !slices.Contains(known, name.text) {
			unknown = append(unknown, name)
		}
	}
	if len(names) == 0 || len(unknown) > 0 {
		im.namespaces = append(im.namespaces, known...) // so that one slip is one error
	}
	return unknown
}

// reportNamespaces reports unknown namespaces, but not one whose effects have only failed to load.
func (im *importer) reportNamespaces(unknown []*expr) {
	for _, name := range unknown {
		if !im.faulty[name.text] {
			im.errorf(name.at, codeSyntax, cmp.Or(diag.Closest(name.text, knownNamespaces(im.cat)), libraryHint), "there is no namespace %s", name)
		}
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
		put(&im.faulty, id.Namespace(), true)
		im.errorf(c.at, codeUnknown, "", "the effect %s cannot be loaded", id)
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
	case closest != "":
		return closest + " If not, " + libraryHint
	}
	return libraryHint
}
