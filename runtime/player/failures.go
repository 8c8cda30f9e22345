package player

import (
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

// failures keeps nodes that could not run out of new plans.
//
// Such a node runs the last version of its effect that worked. If there is none, or that fails too, the node is
// disabled, which means that it is planned as if it were bypassed. Either lasts until the effect, the node or a
// file is edited.
type failures struct {
	byNode  map[graph.NodeID]failure
	planned Request                            // the last request that was planned, which faults refer to
	chosen  map[effects.ID]*effects.Definition // the version of each effect in the plan for that request
	good    map[effects.ID]*effects.Definition // the last version of each effect that loaded
}

// failure is a node that could not run.
type failure struct {
	node     *graph.Node
	doc      *graph.Document     // the document that held it
	def      *effects.Definition // the version of its effect that the catalog had then
	faults   diag.List
	disabled bool // it is disabled, and does not run an older version
}

func newFailures() failures {
	return failures{
		byNode:  map[graph.NodeID]failure{},
		planned: Request{Doc: graph.New()},
		good:    map[effects.ID]*effects.Definition{},
	}
}

// clear gives every node another try.
func (fs *failures) clear() { clear(fs.byNode) }

// retryChanged gives another try to each failed node whose cause may have gone. It reports whether a new plan is
// needed, which is also so whenever a file has changed.
func (fs *failures) retryChanged(r Request) bool {
	before := len(fs.byNode)
	filesChanged := r.FileChanges != fs.planned.FileChanges
	if filesChanged {
		for _, ref := range r.Doc.Files() {
			delete(fs.byNode, ref.Node)
		}
	}
	maps.DeleteFunc(fs.byNode, func(_ graph.NodeID, f failure) bool { return !f.appliesTo(r) })
	return filesChanged || len(fs.byNode) < before
}

// appliesTo reports whether the node would fail in the same way in a request.
func (f failure) appliesTo(r Request) bool {
	n := r.Doc.Nodes[f.node.ID]
	if n == nil || n.Effect != f.node.Effect || n.Bypass {
		return false
	}
	def, _ := r.Catalog.Lookup(n.Effect)
	edited := !maps.EqualFunc(n.Values, f.node.Values, effects.Value.Equal) || !maps.Equal(n.Inputs, f.node.Inputs)
	for use := r.Doc.Nodes[n.Scope]; use != nil; use = r.Doc.Nodes[use.Scope] { // Their controls may drive the node.
		was := f.doc.Nodes[use.ID]
		edited = edited || was == nil || !maps.EqualFunc(use.Values, was.Values, effects.Value.Equal)
	}
	return def == f.def && (!f.disabled || !edited)
}

// chooseVersions returns the catalog to plan a request with. Each effect that has failed is at its last good version.
func (fs *failures) chooseVersions(r Request) *effects.Catalog {
	fs.planned = r
	fs.chosen = map[effects.ID]*effects.Definition{}
	faults := map[effects.ID]diag.List{}
	for id := range r.Doc.UsedEffects(r.Catalog) {
		if def, ok := r.Catalog.Lookup(id); ok {
			fs.chosen[id] = def
		}
		faults[id] = r.Catalog.Faults(id)
	}
	for _, f := range fs.byNode {
		if good := fs.good[f.node.Effect]; good != nil && !f.disabled {
			fs.chosen[f.node.Effect] = good
		}
	}
	return effects.NewCatalog(slices.Collect(maps.Values(fs.chosen)), faults)
}

// disabledNodes returns the nodes that have been disabled, which a plan must bypass.
func (fs *failures) disabledNodes() map[graph.NodeID]bool {
	disabled := map[graph.NodeID]bool{}
	for id, f := range fs.byNode {
		disabled[id] = f.disabled
	}
	return disabled
}

// hasFallback reports whether the chosen version of an effect has an older one that worked.
func (fs *failures) hasFallback(id effects.ID) bool {
	return fs.good[id] != nil && fs.chosen[id] != nil && fs.good[id] != fs.chosen[id]
}

// regressions returns the planner's errors on nodes that it bypassed although an older version would run.
func (fs *failures) regressions(findings diag.List) (found diag.List) {
	for _, d := range findings {
		n := fs.planned.Doc.Nodes[graph.NodeID(d.Node)]
		if n == nil || d.Severity != diag.Error || !fs.hasFallback(n.Effect) {
			continue
		}
		// For a fault that the library found, the catalog already holds an older version.
		sameSpan := func(f diag.Diagnostic) bool { return f.Span == d.Span }
		if !slices.ContainsFunc(fs.planned.Catalog.Faults(n.Effect), sameSpan) {
			found.Add(d)
		}
	}
	return found
}

// markGood records the versions that run in a plan that has loaded.
func (fs *failures) markGood(p *plan.Plan) {
	for i := range p.Passes {
		node := &p.Nodes[p.Passes[i].Node]
		if def := fs.chosen[node.Effect]; def != nil && node.Span.File != "" {
			fs.good[node.Effect] = def
		}
	}
}

// faultsOfCrash returns a crash as a fault of each node that it concerns.
//
// A crash in an asyncInit names only the effect, so it concerns all of that effect's nodes. A crash in drawing a
// whole frame names nothing. It concerns edited, the one node that had a new value in that frame, unless that is "".
func (fs *failures) faultsOfCrash(crash *host.Crash, edited graph.NodeID) (faults diag.List) {
	named := *crash
	wholeFrame := crash.Activity.What != "" && crash.Activity.Span.File == ""
	if n := fs.planned.Doc.Nodes[edited]; wholeFrame && n != nil && fs.chosen[n.Effect] != nil {
		named.Activity.Node = edited
		named.Activity.Span = fs.chosen[n.Effect].Span
		named.Activity.What += " with a new value for " + string(n.Effect)
	}
	d := named.Diagnostic()
	if d.Node != "" {
		return diag.List{d}
	}
	for _, n := range fs.planned.Doc.Nodes {
		if def := fs.chosen[n.Effect]; def != nil && def.Span == d.Span {
			d.Node = string(n.ID)
			faults.Add(d)
		}
	}
	return faults
}

// add records a failure for each node that faults name. It reports whether that changes the next plan.
func (fs *failures) add(faults diag.List) (changed bool) {
	faults.QuoteFiles()
	byNode := map[graph.NodeID]diag.List{}
	for _, d := range faults {
		id := graph.NodeID(d.Node)
		byNode[id] = append(byNode[id], d)
	}
	for id, faults := range byNode {
		n := fs.planned.Doc.Nodes[id]
		earlier, again := fs.byNode[id]
		if n == nil || earlier.disabled || faults[0].Code == flat.CycleCode || faults[0].Code == graph.ComponentCode {
			continue
		}
		def, _ := fs.planned.Catalog.Lookup(n.Effect)
		disabled := again || !fs.hasFallback(n.Effect)
		fs.byNode[id] = failure{node: n, doc: fs.planned.Doc, def: def, faults: faults, disabled: disabled}
		changed = true
	}
	return changed
}

// faults lists the faults of all failed nodes.
func (fs *failures) faults() (all diag.List) {
	for _, id := range slices.Sorted(maps.Keys(fs.byNode)) {
		all.Add(fs.byNode[id].faults...)
	}
	return all
}
