package player

import (
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

// failure is a node that could not run. It runs the last version of its effect that worked. If there is
// none, or that fails too, it is bypassed. Either lasts until the effect, the node or a file is edited.
type failure struct {
	node   *graph.Node
	def    *effects.Definition // its effect in the catalog at the time
	faults diag.List
	aside  bool // bypassed, and not running an older version
}

// forgive gives another try to failed nodes whose effect has changed, or that have been edited while set aside.
// When a file has changed, it does so to those that name one, and asks for a new plan.
func (l *loader) forgive(scene Scene) {
	if scene.FileChanges != l.tried.FileChanges {
		l.stale = true
		for _, ref := range scene.Doc.Files() {
			delete(l.failures, ref.Node)
		}
	}
	maps.DeleteFunc(l.failures, func(id graph.NodeID, f failure) bool {
		n := scene.Doc.Nodes[id]
		if n != nil && n.Effect == f.node.Effect {
			def, _ := scene.Catalog.Lookup(n.Effect)
			edited := !maps.EqualFunc(n.Values, f.node.Values, effects.Value.Equal) || !maps.Equal(n.Inputs, f.node.Inputs)
			if def == f.def && !n.Bypass && (!f.aside || !edited) {
				return false
			}
		}
		l.stale = true
		return true
	})
}

// versions returns the scene's catalog with each failed effect's last good version in its place.
func (l *loader) versions(scene Scene) *effects.Catalog {
	l.used = map[effects.ID]*effects.Definition{}
	faults := map[effects.ID]diag.List{}
	for _, n := range scene.Doc.Nodes {
		if def, ok := scene.Catalog.Lookup(n.Effect); ok {
			l.used[n.Effect] = def
		}
		faults[n.Effect] = scene.Catalog.Faults(n.Effect)
	}
	for _, f := range l.failures {
		if good := l.good[f.node.Effect]; good != nil && !f.aside {
			l.used[f.node.Effect] = good
		}
	}
	return effects.NewCatalog(slices.Collect(maps.Values(l.used)), faults)
}

func (l *loader) aside() map[graph.NodeID]bool {
	aside := map[graph.NodeID]bool{}
	for id, f := range l.failures {
		aside[id] = f.aside
	}
	return aside
}

// hasFallback reports whether the version of an effect that was just planned has an older one that worked.
func (l *loader) hasFallback(id effects.ID) bool {
	return l.good[id] != nil && l.used[id] != nil && l.good[id] != l.used[id]
}

// regressions returns the planner's errors on nodes that it bypassed although an older version would run.
func (l *loader) regressions(findings diag.List) diag.List {
	return slices.DeleteFunc(slices.Clone(findings), func(d diag.Diagnostic) bool {
		n := l.tried.Doc.Nodes[graph.NodeID(d.Node)]
		return n == nil || d.Severity != diag.Error || !l.hasFallback(n.Effect) ||
			slices.ContainsFunc(l.tried.Catalog.Faults(n.Effect), func(f diag.Diagnostic) bool { return f.Span == d.Span })
	})
}

// remember notes the versions that run in a plan that has loaded.
func (l *loader) remember(p *plan.Plan) {
	if l.good == nil {
		l.good = map[effects.ID]*effects.Definition{}
	}
	for _, pass := range p.Passes {
		if id := p.Nodes[pass.Node].Effect; l.used[id] != nil && p.Nodes[pass.Node].Span.File != "" {
			l.good[id] = l.used[id]
		}
	}
}

// blame returns a crash as a fault of each node that it concerns. An asyncInit names only its effect.
// A whole frame names none, and is laid to the node whose new value it was the first to draw.
func (l *loader) blame(crash *host.Crash) (faults diag.List) {
	edited, named := l.edited, *crash
	if l.edited = ""; edited != "" && crash.Activity.What != "" && crash.Activity.Span.File == "" {
		if def := l.used[l.tried.Doc.Nodes[edited].Effect]; def != nil {
			named.Activity.Node, named.Activity.Span = edited, def.Span
			named.Activity.What += " with a new value for " + string(def.ID)
		}
	}
	d := named.Diagnostic()
	if d.Node != "" {
		return diag.List{d}
	}
	for id, def := range l.used {
		for _, n := range l.tried.Doc.Nodes {
			if def.Span == d.Span && n.Effect == id {
				d.Node = string(n.ID)
				faults.Add(d)
			}
		}
	}
	return faults
}

// reject keeps the nodes that faults name out of the next plan. It reports false if that changes nothing.
func (l *loader) reject(faults diag.List) bool {
	faults.QuoteFiles()
	byNode := map[graph.NodeID]diag.List{}
	for _, d := range faults {
		id := graph.NodeID(d.Node)
		byNode[id] = append(byNode[id], d)
	}
	changed := false
	for id, faults := range byNode {
		n := l.tried.Doc.Nodes[id]
		earlier, again := l.failures[id]
		if n == nil || earlier.aside || faults[0].Code == plan.CycleCode {
			continue
		}
		f := failure{node: n, faults: faults, aside: again || !l.hasFallback(n.Effect)}
		f.def, _ = l.tried.Catalog.Lookup(n.Effect)
		if l.failures == nil {
			l.failures = map[graph.NodeID]failure{}
		}
		l.failures[id], l.stale, changed = f, true, true
	}
	return changed
}

// problems lists what is wrong with the scene.
func (l *loader) problems() diag.List {
	all := slices.Clone(l.findings)
	for _, id := range slices.Sorted(maps.Keys(l.failures)) {
		all.Add(l.failures[id].faults...)
	}
	return all
}
