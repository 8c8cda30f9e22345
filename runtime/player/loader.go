package player

import (
	"maps"
	"slices"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

// loader keeps the engine's plan in step with a scene, and keeps what fails out of it.
//
// A node whose effect fails runs the last version of that effect that worked. If there is none, or
// that fails too, the node is bypassed. Either lasts until the effect, the node or a file is edited.
type loader struct {
	planner plan.Planner

	// What the engine has; plan is nil if it has none that may be drawn.
	plan    *plan.Plan
	doc     *graph.Document
	catalog *effects.Catalog
	planned *effects.Catalog // with the versions that run
	options plan.Options
	taps    map[graph.NodeID][]plan.Tap
	stale   bool // a new plan is needed even if the scene is the same

	edited graph.NodeID // the one node whose values are new in this frame, if there is just one

	next     *candidate // a plan whose shaders are being compiled
	findings diag.List

	tried    Scene                              // the scene last planned
	used     map[effects.ID]*effects.Definition // the versions in that plan
	good     map[effects.ID]*effects.Definition // the last version of each that loaded
	failures map[graph.NodeID]failure
}

// candidate is the plan for the scene last tried.
type candidate struct {
	plan    *plan.Plan
	catalog *effects.Catalog
	options plan.Options
	ready   chan struct{} // closed once loading it will not hold up the picture
}

// failure is a node that could not run.
type failure struct {
	node   *graph.Node
	def    *effects.Definition // its effect in the catalog at the time
	faults diag.List
	aside  bool // bypassed, and not running an older version
}

// unload notes that the engine has lost its plan.
func (l *loader) unload() { l.plan, l.next = nil, nil }

// prepared returns a channel that fires when a plan is waiting to be loaded.
func (l *loader) prepared() <-chan struct{} {
	if l.next == nil {
		return nil
	}
	return l.next.ready
}

// sync brings the engine towards a scene. It returns the values to send with the next frame, and
// whether the engine has a new plan, to which earlier changes do not apply.
//
// While playing, a new plan is compiled beside the frames, which go on with the old one.
func (l *loader) sync(engine *host.Process, scene Scene, playing bool) (changes []plan.Change, loaded bool, err error) {
	for {
		if l.next != nil {
			if playing && l.plan != nil {
				select {
				case <-l.next.ready:
				default:
					return nil, loaded, nil
				}
			}
			if err := l.load(engine); err != nil {
				return nil, loaded, err
			}
			loaded = true
		}
		l.forgive(scene)
		if l.plan != nil && !l.stale && scene.Catalog == l.catalog && l.watches(scene) {
			if changes, ok := l.plan.Changes(l.doc, scene.Doc); ok {
				if l.edited = ""; len(changes) > 0 {
					l.edited = onlyEdited(l.doc, scene.Doc)
				}
				l.doc, l.tried.Doc = scene.Doc, scene.Doc
				return changes, loaded, nil
			}
		}
		if err := l.replan(engine, scene, playing && l.plan != nil); err != nil {
			return nil, loaded, err
		}
	}
}

// onlyEdited returns the one node that differs between two versions of a document, or "".
func onlyEdited(before, after *graph.Document) (only graph.NodeID) {
	for id, n := range after.Nodes {
		if n != before.Nodes[id] && only != "" {
			return ""
		} else if n != before.Nodes[id] {
			only = id
		}
	}
	return only
}

func (l *loader) replan(engine *host.Process, scene Scene, background bool) error {
	l.tried, l.stale, l.edited = scene, true, ""
	if l.plan == nil {
		opened, err := engine.Open()
		if l.options.Traits = opened.Traits; err != nil {
			return err
		}
	}
	next := &candidate{
		catalog: l.versions(scene), options: plan.Options{Watch: watchList(scene), Aside: l.aside(), Traits: l.options.Traits},
		ready: make(chan struct{}),
	}
	p, findings := l.planner.Compile(scene.Doc, next.catalog, next.options)
	if l.findings = findings; p == nil {
		return findings
	}
	if broken := l.regressions(findings); len(broken) > 0 {
		return broken
	}
	if next.plan, l.next = p, next; !background {
		return nil
	}
	go func() {
		defer close(next.ready)
		_, _ = engine.Prepare(p) // a crash shows in the next call as well
	}()
	// Most edits compile nothing. Waiting a moment for those spares a frame of the old plan.
	select {
	case <-next.ready:
	case <-time.After(period / 2):
	}
	return nil
}

func (l *loader) load(engine *host.Process) error {
	next, p := l.next, l.next.plan
	l.next = nil
	reply, err := engine.Load(p)
	if err != nil {
		return err
	}
	l.findings.Add(reply.Findings...)
	l.plan, l.doc, l.catalog, l.stale = p, l.tried.Doc, l.tried.Catalog, false
	l.planned, l.options, l.taps = next.catalog, next.options, tapsByNode(p)
	l.remember(p)
	return nil
}

func tapsByNode(p *plan.Plan) map[graph.NodeID][]plan.Tap {
	taps := map[graph.NodeID][]plan.Tap{}
	for _, tap := range p.Taps {
		taps[tap.Node] = append(taps[tap.Node], tap)
	}
	return taps
}

// wholeGraph is the size up to which every node is watched, so that panning never replans.
const wholeGraph = 64

func watchList(scene Scene) []graph.NodeID {
	if len(scene.Doc.Nodes) <= wholeGraph {
		return scene.Doc.IDs()
	}
	return scene.shown()
}

// shown lists the nodes that the scene looks at. Some may be "", or gone.
func (s Scene) shown() []graph.NodeID {
	return append([]graph.NodeID{s.View, s.Compare, s.Inspect}, s.Thumbnails...)
}

// watches reports whether the plan has a tap on every node that the scene shows.
func (l *loader) watches(scene Scene) bool {
	return !slices.ContainsFunc(scene.shown(), func(id graph.NodeID) bool { return l.taps[id] == nil && scene.Doc.Nodes[id] != nil })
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
