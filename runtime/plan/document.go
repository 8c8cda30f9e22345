package plan

import (
	"cmp"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media/text"
)

// This file has the entry points that take a document. The rest of the package sees only the flat graph.

// Compile expands, links and lowers a document, and plans its flat graph. See CompileGraph.
func (pl *Planner) Compile(doc *graph.Document, cat *effects.Catalog, opts Options) (*Plan, diag.List) {
	r := &relinker{catalog: doc.Catalog(cat)}
	links, err := r.link(doc)
	if err != nil {
		return nil, diag.List{graph.DiagnosticOf(err)}
	}
	lowering := flat.Options{
		Watch: withSampled(opts, links.Program), Disabled: opts.Disabled, ShaderSwitches: opts.ShaderSwitches,
	}
	g, faults := flat.Lower(pinned(links, opts.Pins), cat, lowering)
	if g == nil {
		return nil, faults
	}
	probes := addProbes(g, links.Program)
	p, findings := pl.CompileGraph(g, opts)
	if links.Faults != nil {
		expanded, _ := r.expander.Expand(doc, r.catalog) // It has just been expanded.
		findings.Add(linkFindings(expanded, links.Faults)...)
	}
	if p == nil || links.Doc == doc {
		return p, findings
	}
	p.Linking = Linking{Links: links.Program, Probes: probes, relinker: r}
	if remembers(g) {
		p.Stateful = true
		p.Simulates = true
	}
	if links.Program != nil && showsValues(opts) {
		p.Readout = SlotID(len(p.Slots))
		p.Slots = append(p.Slots, Slot{
			Kind: ParamSlot, Name: "readout", Timebase: p.MainOutput().Timebase, Drivers: readoutDrivers(links.Program),
		})
	}
	return p, findings
}

// showsValues reports whether a plan is for an editor, which shows even the values that no picture needs.
func showsValues(opts Options) bool { return opts.Watch != nil && !opts.Export }

// remembers reports whether an output depends on a value that remembers its inputs from earlier frames.
func remembers(g *flat.Graph) bool {
	for _, n := range g.Nodes {
		for _, driver := range n.Drivers {
			if !n.Optional && driver.Reads().Has(expr.OnMemory) {
				return true
			}
		}
	}
	return false
}

// Changes returns the changes that turn p, which draws the document before, into a plan that draws after.
// It reports false if that takes a new plan. That is so for a wire, a define or a texture's size, and for an edit that
// changes what the planner warns of. It is for one goroutine at a time.
func (p *Plan) Changes(before, after *graph.Document) ([]Change, bool) {
	if before == after {
		return nil, true
	}
	before, after, changes, ok := p.linkBoth(before, after)
	if !ok {
		return nil, false
	}
	edits, ok := flat.ParamsChanges(before, after, p.Visited)
	if !ok {
		return nil, false
	}
	if before.Tone != after.Tone {
		changes = append(changes, Change{Slot: p.Tone, Value: toneValue(after.Tone)})
	}
	for i := range p.Nodes {
		n := &p.Nodes[i]
		edit, edited := edits[n.Path.Original()]
		if !edited {
			continue
		}
		for _, id := range n.Params {
			change, changed, ok := p.Slots[id].change(id, edit)
			if !ok {
				return nil, false
			}
			if changed {
				changes = append(changes, change)
			}
		}
		if !slices.Equal(p.valueWarnings(n, edit.Before), p.valueWarnings(n, edit.After)) {
			return nil, false
		}
	}
	return changes, true
}

// Set returns the change that gives one of a node's parameters the value that n holds for it. It does not follow links,
// as Changes does. It reports false if the plan has no such parameter.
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
	cat = doc.Catalog(cat)
	if expanded, err := doc.Expand(cat); err == nil {
		doc = expanded
	}
	versions := []*graph.Document{doc}
	for _, id := range doc.SceneIDs() {
		recalled, _ := graph.RecallScene{ID: id}.Apply(doc) // The scene exists.
		versions = append(versions, recalled)
	}
	for _, version := range versions {
		paths = append(paths, fontFilesOf(version, cat, fonts)...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// fontFilesOf lists the font files of an expanded document with its present values.
func fontFilesOf(doc *graph.Document, cat *effects.Catalog, fonts *text.FontFiles) (paths []string) {
	for id, n := range pinned(doc.Link(cat), nil).Nodes {
		def, ok := cat.Lookup(n.Effect)
		if !ok || !def.DrawsText() {
			continue
		}
		byUniform := map[string]effects.Value{}
		drivers := map[string]expr.Expr{}
		for _, p := range def.Params {
			byUniform[p.Uniform] = n.Value(&p)
			drivers[p.Uniform] = n.Drivers[graph.Whole(p.Name)]
			// Linking compiles keyframes, and their values can be read only from the original.
			if original := doc.Nodes[id]; original != nil && drivers[p.Uniform] != nil {
				drivers[p.Uniform] = cmp.Or(original.Drivers[graph.Whole(p.Name)], drivers[p.Uniform])
			}
		}
		value := func(uniform string) effects.Value { return byUniform[uniform] }
		block := textBlock(fonts, doc.Width, doc.Height, value)
		for _, variant := range textVariants(block, func(uniform string) expr.Expr { return drivers[uniform] }) {
			paths = append(paths, variant.UsedFiles()...)
		}
	}
	return paths
}
