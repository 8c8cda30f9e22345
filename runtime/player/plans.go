package player

import (
	"slices"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

// watchAllLimit is the number of nodes up to which a plan can show every node, so that panning never replans.
const watchAllLimit = 64

// watchedPlan is a plan with its watchpoints listed by node.
type watchedPlan struct {
	plan        *plan.Plan
	watchpoints map[graph.NodeID][]plan.Watchpoint
}

func newWatchedPlan(p *plan.Plan) watchedPlan {
	watchpoints := map[graph.NodeID][]plan.Watchpoint{}
	for _, watchpoint := range p.Watchpoints {
		id := watchpoint.Node.Canvas()
		watchpoints[id] = append(watchpoints[id], watchpoint)
	}
	return watchedPlan{p, watchpoints}
}

// watchpoint returns where to look at a node: at its volume or geometry if that is asked for and it has one, and
// otherwise at its main signal.
func (p watchedPlan) watchpoint(id graph.NodeID, signal effects.Signal) (plan.Watchpoint, bool) {
	watchpoints := p.watchpoints[id]
	if len(watchpoints) == 0 {
		return plan.Watchpoint{}, false
	}
	isWanted := func(w plan.Watchpoint) bool { return w.Signal == signal && signal != effects.Picture }
	i := slices.IndexFunc(watchpoints, isWanted)
	if i < 0 {
		i = max(slices.IndexFunc(watchpoints, func(w plan.Watchpoint) bool { return w.Primary }), 0)
	}
	watchpoint := watchpoints[i]
	texture := p.plan.Textures[watchpoint.Texture]
	if watchpoint.Signal == effects.Geometry && texture.Height == texture.Width*texture.Width {
		// The normals of a volume are laid out in slices like the volume itself, so they are shown as one.
		watchpoint.Signal = effects.Volume
	}
	return watchpoint, true
}

// generalPlan is a plan in which any value can change, with what it was made from.
type generalPlan struct {
	watchedPlan
	request Request
	catalog *effects.Catalog // the versions that run, some of which may be older than the request's
	options plan.Options
}

// nextPlan is a general plan on its way to the engine.
type nextPlan struct {
	generalPlan
	id  host.PlanID
	job *job // compiles its shaders
	// lastDoc is the document as of the last turn. Values that change after it go to the old plan.
	lastDoc *graph.Document
	// interruptAt is when the engine is killed if it is still compiling. It is zero for never.
	interruptAt time.Time
}

// job is work on another goroutine.
type job struct {
	done bool  // set by the turn that hears of its end
	err  error // valid once the job is done
}

// startJob runs work on another goroutine. Its end comes to the loop as input, like everything else that happens.
func (m *machine) startJob(work func() error) *job {
	j := &job{}
	go func() {
		j.err = work()
		m.send(func(in *input) { in.finished = append(in.finished, j) })
	}()
	return j
}

func (m *machine) newPlanID() host.PlanID {
	m.lastPlanID++
	return m.lastPlanID
}

// makePlan plans the request, with effects that have failed disabled or replaced by their last good versions.
func (m *machine) makePlan() (*nextPlan, error) {
	if m.loaded != nil {
		m.loaded.outdated = true
	}
	next := &nextPlan{lastDoc: m.request.Doc}
	next.request = m.request
	next.catalog = m.failures.chooseVersions(m.request)
	next.options = plan.Options{Watch: nodesToWatch(m.request), Disabled: m.failures.disabledNodes(), Traits: m.traits}
	next.options.Pins = m.pins.values
	next.options.Draft = m.request.Viewer.Draft
	p, findings := m.planner.Compile(m.request.Doc, next.catalog, next.options)
	m.findings = findings
	if p == nil {
		return nil, findings
	}
	if broken := m.failures.regressions(findings); len(broken) > 0 {
		return nil, broken
	}
	next.watchedPlan = newWatchedPlan(p)
	return next, nil
}

func nodesToWatch(r Request) []graph.NodeID {
	if len(r.Doc.Nodes) <= watchAllLimit {
		return r.Doc.IDs()
	}
	return r.viewedNodes()
}

// prepareInBackground sends a plan to the engine, which compiles it between frames and keeps it until it is loaded.
func (m *machine) prepareInBackground(next *nextPlan) {
	process := m.process
	next.id = m.newPlanID()
	next.job = m.startJob(func() error { return process.Prepare(next.id, next.plan) })
}

// interruptStaleCompile kills the engine of a paused player if it is still compiling an effect staleWorkTimeout
// after a newer version was saved. While playing, that would stop a picture that is moving well.
func (m *machine) interruptStaleCompile() {
	next := m.next
	now := m.clock.Now()
	switch {
	case m.playing || !m.request.revises(next.request):
		next.interruptAt = time.Time{}
	case next.interruptAt.IsZero():
		next.interruptAt = now.Add(staleWorkTimeout)
	case !now.Before(next.interruptAt):
		next.interruptAt = time.Time{}
		m.engine.interrupt()
	}
}

// useLoaded takes the engine's answer to loading a plan. If that is no error, it leads to running.
func (m *machine) useLoaded(next *nextPlan, reply host.Reply, err error) error {
	if err != nil {
		return err
	}
	m.findings.Add(reply.Findings...)
	m.failures.markGood(next.plan)
	m.thumbnails.outdate()
	m.recovery.edited = nil
	m.loaded = &loadedPlan{generalPlan: next.generalPlan, doc: next.request.Doc}
	m.state = running
	// The plan holds the values from when it was made. Its first frame must have the latest.
	m.applyDocument(m.loaded.withValueEdits(next.request.Doc, m.request.Doc))
	return nil
}

// unload leads to empty, whether or not the engine still holds a plan.
func (m *machine) unload() {
	m.loaded = nil
	m.next = nil
	m.state = empty
}
