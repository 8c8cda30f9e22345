package player

import (
	"os"
	"sync"
	"testing"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/live/livetest"
	"github.com/weft/weft/runtime/plan"
)

func TestMain(m *testing.M) {
	host.ServeIfChild()
	os.Exit(enginetest.Main(m))
}

// rig is a player with the real engine, which starts paused. Its clock is fake and moves from one frame to the next
// while a test awaits something, so that the speed of the computer makes no difference.
type rig struct {
	*Player
	t       *testing.T
	clock   *fakeClock
	library string
	request Request
	changed chan struct{}
	devices *livetest.Devices

	compileGate sync.RWMutex // locked to keep general plans from compiling
}

func newRig(t *testing.T, extraEffects, program string) *rig {
	t.Helper()
	r := &rig{
		t:       t,
		clock:   newFakeClock(),
		library: enginetest.Library(t, extraEffects),
		changed: make(chan struct{}, 1),
		devices: livetest.New(),
	}
	start := func(opts host.Options) (engineProcess, error) {
		process, err := startProcess(opts)
		return gatedProcess{process, &r.compileGate}, err
	}
	r.Player = newPlayer(r.clock, start, r.devices.Drivers(), func() { signal(r.changed) })
	t.Cleanup(r.Close)
	r.Play(false)
	r.request = smallRequest(t, enginetest.Catalog(t, r.library), program)
	r.Update(r.request)
	return r
}

// gatedProcess is an engine whose compiling of general plans can be delayed.
type gatedProcess struct {
	engineProcess
	gate *sync.RWMutex
}

func (p gatedProcess) Prepare(id host.PlanID, pl *plan.Plan) error {
	if !pl.Tuned {
		p.gate.RLock()
		defer p.gate.RUnlock()
	}
	return p.engineProcess.Prepare(id, pl)
}

// delayCompiling makes new general plans take until finish is called to compile.
func (r *rig) delayCompiling() (finish func()) {
	r.compileGate.Lock()
	return r.compileGate.Unlock
}

func (r *rig) edit(edits ...graph.Edit) {
	r.t.Helper()
	r.request.Doc = applyEdits(r.t, r.request.Doc, edits...)
	r.Update(r.request)
}

// save changes effect files, and gives the player the catalog that follows.
func (r *rig) save(archive string) {
	r.t.Helper()
	enginetest.Write(r.t, r.library, archive)
	r.request.Catalog = enginetest.Catalog(r.t, r.library)
	r.Update(r.request)
}

// await waits for a status with a picture, of which something holds.
func (r *rig) await(what string, holds func(Status) bool) Status {
	r.t.Helper()
	giveUp := time.After(time.Minute)
	for {
		s := r.Status()
		if s.Picture != nil && holds(s) {
			return s
		}
		// The limit keeps the clock from jumping to a timer that would kill the engine.
		r.clock.fireNext(r.clock.Now().Add(asyncInitPoll))
		select {
		case <-r.changed:
		case <-r.clock.armed:
		case <-giveUp:
			const format = "never saw %s; the picture is %v at frame %d, with problems %q and error %v"
			r.t.Fatalf(format, what, s.Picture, s.Frame, s.Problems, s.Err)
		}
	}
}

// awaitRed waits for a picture with that much red and that many problems.
func (r *rig) awaitRed(red uint8, problems int) Status {
	r.t.Helper()
	return r.await("the expected picture", func(s Status) bool {
		return s.Picture.Pix[0] == red && len(s.Problems) == problems
	})
}

func (r *rig) awaitNextFrame() Status {
	r.t.Helper()
	frame := r.Status().Frame
	return r.await("the next frame", func(s Status) bool { return s.Frame != frame })
}

// firstPasses counts the passes of the general plan. It must come before any edit, which may bring a tuned one.
func (r *rig) firstPasses() int {
	r.t.Helper()
	return r.await("a picture", func(Status) bool { return true }).Passes
}

// awaitTuned plays until the plan has fewer passes than the general one, and returns how many.
func (r *rig) awaitTuned(general int) int {
	r.t.Helper()
	r.Play(true)
	return r.await("a tuned plan", func(s Status) bool { return s.Passes < general }).Passes
}
