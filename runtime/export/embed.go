package export

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/filetree"
	"github.com/weft/weft/runtime/plan"
)

// embeddedProject returns the project file to embed in a PNG. It holds only what is needed to draw the picture,
// and none of its paths reveals anything about this computer.
func (r *resolvedJob) embeddedProject() ([]byte, error) {
	doc, err := r.Doc.Pruned(r.Catalog)
	if err != nil {
		return nil, err
	}
	doc.Libraries = usedLibraries(doc, r.Catalog)
	used := plan.FontFiles(doc, r.Catalog)
	isUnused := func(font string) bool { return !slices.Contains(used, font) }
	doc.Fonts = slices.DeleteFunc(slices.Clone(doc.Fonts), isUnused)
	if doc.Audio != "" && !readsAudio(doc, r.Catalog) {
		doc.Audio = ""
	}
	picture := r.path(r.frames.First)
	if doc, err = WithShareablePaths(doc, picture); err != nil {
		return nil, err
	}
	return store.Marshal(picture, doc)
}

// usedLibraries returns those of a document's libraries that hold an effect of one of its nodes.
func usedLibraries(doc *graph.Document, cat *effects.Catalog) graph.Libraries {
	definitions := map[string]bool{}
	for id := range doc.UsedEffects(cat) {
		if def, ok := cat.Lookup(id); ok && !def.Builtin && def.Interface == nil {
			definitions[def.Span.File] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(doc.Libraries), func(l graph.Library) bool {
		for file := range definitions {
			if filetree.Within(filetree.Real(file), filetree.Real(l.Dir)) {
				return false
			}
		}
		return true
	})
}

// readsAudio reports whether sound can change a document's picture, through a driver or a shader.
func readsAudio(doc *graph.Document, cat *effects.Catalog) bool {
	if doc.Reads().Has(expr.OnSound) {
		return true
	}
	compiled, _ := new(plan.Planner).Compile(doc, cat, plan.Options{})
	return compiled == nil || compiled.ReadsSound()
}
