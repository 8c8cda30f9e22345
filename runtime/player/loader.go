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

// loader keeps the engine's plan in step with a scene, and keeps what fails out of it.
//
// A node whose effect fails runs the last version of that effect that worked. If there is none, or
// that fails too, the node is bypassed. Either lasts until the effect or the node is edited.
type loader struct {
	planner plan.Planner

	// What the engine has; plan is nil when it needs a new one.
	plan     *plan.Plan
	doc      *graph.Document
	catalog  *effects.Catalog
	watched  map[graph.NodeID]bool
	findings diag.List

	tried    Scene                              // the scene last planned
	used     map[effects.ID]*effects.Definition // the versions in that plan
	good     map[effects.ID]*effects.Definition // the last version of each that loaded
	failures map[graph.NodeID]failure
}

// failure is a node that could not run.
type failure struct {
	node   *graph.Node
	def    *effects.Definition // its effect in the catalog at the time
	faults diag.List
	aside  bool // bypassed, and not running an older version
}

// unload notes that the engine has lost its plan.
func (l *loader) unload() { l.plan = nil }

// sync gives the engine a new plan if the scene needs one. Otherwise it returns the values to send.
func (l *loader) sync(engine *host.Process, scene Scene) (changes []plan.Change, loaded bool, err error) {
	l.forgive(scene)
	if l.plan != nil && scene.Catalog == l.catalog && l.watches(scene) {
		if changes, ok := l.plan.Changes(l.doc, scene.Doc); ok {
			l.doc = scene.Doc
			return changes, false, nil
		}
	}
	l.plan, l.tried = nil, scene
	watch := watchList(scene)
	p, findings := l.planner.Compile(scene.Doc, l.versions(scene), plan.Options{Watch: watch, Aside: l.aside()})
	l.findings = findings
	if p == nil {
		return nil, false, findings
	}
	if broken := l.regressions(findings); len(broken) > 0 {
		return nil, false, broken
	}
	reply, err := engine.Load(p)
	if err != nil {
		return nil, false, err
	}
	l.findings.Add(reply.Findings...)
	l.plan, l.doc, l.catalog, l.watched = p, scene.Doc, scene.Catalog, map[graph.NodeID]bool{}
	for _, id := range watch {
		l.watched[id] = true
	}
	l.remember(p)
	return nil, true, nil
}

// wholeGraph is the size up to which every node is watched, so that panning never replans.
const wholeGraph = 64

func watchList(scene Scene) []graph.NodeID {
	if len(scene.Doc.Nodes) <= wholeGraph {
		return scene.Doc.IDs()
	}
	return append([]graph.NodeID{scene.View}, scene.Thumbnails...)
}

// watches reports whether the plan has a tap on every node that the scene shows.
func (l *loader) watches(scene Scene) bool {
	missing := func(id graph.NodeID) bool { return !l.watched[id] && scene.Doc.Nodes[id] != nil }
	return !missing(scene.View) && !slices.ContainsFunc(scene.Thumbnails, missing)
}

// forgive gives another try to failed nodes whose effect has changed, or that have been edited while set aside.
func (l *loader) forgive(scene Scene) {
	maps.DeleteFunc(l.failures, func(id graph.NodeID, f failure) bool {
		n := scene.Doc.Nodes[id]
		if n != nil && n.Effect == f.node.Effect {
			def, _ := scene.Catalog.Lookup(n.Effect)
			edited := !maps.EqualFunc(n.Values, f.node.Values, effects.Value.Equal) || !maps.Equal(n.Inputs, f.node.Inputs)
			if def == f.def && !n.Bypass && (!f.aside || !edited) {
				return false
			}
		}
		l.plan = nil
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

// reject keeps the nodes that faults name out of the next plan. It reports false if that changes nothing.
func (l *loader) reject(faults diag.List) bool {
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
		l.failures[id], l.plan, changed = f, nil, true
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
