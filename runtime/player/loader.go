package player

import (
	"slices"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

// loader keeps the engine's plan in step with a scene, and keeps what fails out of it: see failure.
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
		_ = engine.Prepare(0, p) // a crash shows in the next call as well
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
