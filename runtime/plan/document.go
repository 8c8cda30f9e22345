package plan

import (
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media/text"
)

// This file has the entry points that take a document. The rest of the package sees only the flat graph.

// Compile lowers a document and plans its flat graph. See CompileGraph.
func (pl *Planner) Compile(doc *graph.Document, cat *effects.Catalog, opts Options) (*Plan, diag.List) {
	g, faults := flat.Lower(doc, cat, flat.Options{Watch: opts.Watch, Disabled: opts.Disabled})
	if g == nil {
		return nil, faults
	}
	return pl.CompileGraph(g, opts)
}

// Changes returns the changes that turn p, which draws the document before, into a plan that draws after.
// It reports false if that takes a new plan. That is so for a wire, a define or a texture's size, and for an edit that
// changes what the planner warns of.
func (p *Plan) Changes(before, after *graph.Document) ([]Change, bool) {
	edits, ok := flat.ParamsChanges(before, after, p.Visited)
	if !ok {
		return nil, false
	}
	var changes []Change
	if before.Tone != after.Tone {
		changes = append(changes, Change{Slot: p.Tone, Value: toneValue(after.Tone)})
	}
	for i := range p.Nodes {
		n := &p.Nodes[i]
		edit, edited := edits[n.Path]
		if !edited {
			continue
		}
		for _, id := range n.Params {
			slot := &p.Slots[id]
			was := slot.Read(id, edit.Before)
			is := slot.Read(id, edit.After)
			if slot.Structural && !is.Value.Equal(was.Value) {
				return nil, false
			}
			if !is.Value.Equal(was.Value) || !slices.Equal(is.Drivers, was.Drivers) {
				changes = append(changes, is)
			}
		}
		if !slices.Equal(p.valueWarnings(n, edit.Before), p.valueWarnings(n, edit.After)) {
			return nil, false
		}
	}
	return changes, true
}

// Set returns the change that gives one of a node's parameters the value that n holds for it.
// It reports false if the plan has no such parameter.
func (p *Plan) Set(n *graph.Node, param string) (Change, bool) {
	path := flat.PathOf(n.ID)
	for i := range p.Nodes {
		for _, id := range p.Nodes[i].Params {
			if p.Nodes[i].Path == path && p.Slots[id].Name == param {
				return p.Slots[id].Read(id, flat.ParamsOf(n)), true
			}
		}
	}
	return Change{}, false
}

// FontFiles returns, in order, the paths of the font files that a document's text is drawn with: the chosen families,
// the fallbacks and the emoji. It includes nodes that are bypassed or unwired, the values of every scene, and every
// weight and style that a driver may reach. A computer with just these files draws the same text.
func FontFiles(doc *graph.Document, cat *effects.Catalog) []string {
	var paths []string
	fonts := text.NewFontFiles(doc.Fonts)
	for _, n := range doc.Nodes {
		def, ok := cat.Lookup(n.Effect)
		if !ok || def.ExternalTexture != effects.TextTexture {
			continue
		}
		for _, values := range append(slices.Collect(maps.Values(n.Scenes)), n.Values) {
			byUniform := map[string]effects.Value{}
			driven := map[string]bool{}
			for _, p := range def.Params {
				byUniform[p.Uniform] = flat.Params{Values: values}.Value(&p)
				driven[p.Uniform] = n.Drivers[graph.Whole(p.Name)] != nil
			}
			value := func(uniform string) effects.Value { return byUniform[uniform] }
			block := textBlock(fonts, doc.Width, doc.Height, value)
			for _, variant := range textVariants(block, driven["weight"], driven["italic"]) {
				paths = append(paths, variant.UsedFiles()...)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
