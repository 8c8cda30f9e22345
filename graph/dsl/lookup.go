package dsl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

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

// search sets the namespaces in which effects are looked up, from the names on the search line.
func (im *importer) search(names []*expression) {
	known := knownNamespaces(im.cat)
	complete := len(names) > 0
	for _, name := range names {
		if !slices.Contains(known, name.text) && !im.gaveUp() {
			hint := cmp.Or(diag.Closest(name.text, known), libraryHint)
			im.errorf(name.at, codeSyntax, hint, "there is no namespace %s", name)
			complete = false
		} else if !slices.Contains(im.namespaces, name.text) && !im.gaveUp() {
			im.namespaces = append(im.namespaces, name.text)
		}
	}
	if !complete {
		// All namespaces are searched, so that one mistake on the search line does not cause an error at every call.
		im.namespaces = append(im.namespaces, known...)
	}
}

// findEffect returns the ID of the effect with that name in the first namespace that has one. An effect that could
// not be loaded counts too.
func findEffect(cat *effects.Catalog, searched []string, name string) (effects.ID, bool) {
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
		return findEffect(im.cat, []string{c.namespace}, c.name)
	}
	return findEffect(im.cat, im.namespaces, c.name)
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
	case !im.gaveUp():
		im.errorf(c.at, codeUnknown, im.effectHint(c), "unknown effect %q", c.name)
	}
	return def
}

// effectHint suggests what to do about a call of an unknown effect.
func (im *importer) effectHint(c *call) string {
	var names, foundIn []string
	for _, def := range im.cat.All() {
		names = append(names, def.ID.Func())
		if def.ID.Func() == c.name {
			foundIn = append(foundIn, def.ID.Namespace())
		}
	}
	closest := diag.Closest(c.name, names)
	switch {
	case len(foundIn) > 0 && c.namespace != "":
		return "it is in " + strings.Join(foundIn, " and ") + ", not in " + c.namespace
	case len(foundIn) > 0:
		return "add " + strings.Join(foundIn, " or ") + " to the search line"
	case len(im.cat.Faulty()) > 0 && closest == "":
		fault := im.cat.Faults(im.cat.Faulty()[0])[0]
		cause := fault.Span.String() + ": " + fault.Message
		return "it may be an effect that cannot be loaded (" + cause + "). If not, " + libraryHint
	case closest != "":
		return closest + " If not, " + libraryHint
	}
	return libraryHint
}
