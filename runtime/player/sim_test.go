package player

import (
	"image"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/live/livetest"
)

// FPS is the frame rate of a test document that gives no other.
const FPS = graph.DefaultFPS

// sim is a player with a fake clock and a fake engine, for tests of its policy. Each method that changes something
// returns once the player has nothing more to do, so these tests need no GPU and never wait.
type sim struct {
	t       *testing.T
	player  *Player
	clock   *fakeClock
	engine  *fakeEngine
	request Request
	changes atomic.Int64 // counts the calls of the player's changed function
}

// simEffects has other versions of the effect fill, under other names: see sim.save.
const simEffects = `
-- green.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- green/main.wgsl --
return vec4f(0.0, 1.0, 0.0, 1.0);
-- bad.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- bad/main.wgsl --
let ` + refusedMark + ` = at; return ` + refusedMark + `;
`

// simCatalog is loaded once, because that takes longer than all of these tests do.
var simCatalog struct {
	sync.Once
	*effects.Catalog
}

func loadSimCatalog(t *testing.T) *effects.Catalog {
	simCatalog.Do(func() { simCatalog.Catalog = enginetest.Catalog(t, enginetest.Library(t, simEffects)) })
	return simCatalog.Catalog
}

// simulate runs a test on a paused player that has drawn the first frame of a program.
func simulate(t *testing.T, program string, test func(*sim)) {
	t.Helper()
	cat := loadSimCatalog(t)
	synctest.Test(t, func(t *testing.T) {
		s := &sim{t: t, clock: newFakeClock(), engine: newFakeEngine()}
		s.request = smallRequest(t, cat, program)
		s.player = newPlayer(s.clock, s.engine.start, livetest.New().Drivers(), func() { s.changes.Add(1) })
		defer func() {
			select {
			case <-s.player.closing:
			default:
				s.player.Close()
			}
		}()
		s.player.Play(false)
		synctest.Wait()
		s.update()
		s.expect(callStart, callLoad, callDraw)
		s.engine.takeFrames()
		test(s)
	})
}

// smallRequest asks for a program's picture at 4x4 pixels.
func smallRequest(t testing.TB, cat *effects.Catalog, program string) Request {
	t.Helper()
	r := Request{Catalog: cat, Doc: enginetest.Import(t, cat, "search user, mixer\n"+program, 4, 4)}
	r.Viewer.Size = image.Pt(4, 4)
	r.Thumbnails.Size = image.Pt(2, 2)
	return r
}

// applyEdits returns a document after some edits, which must succeed.
func applyEdits(t testing.TB, doc *graph.Document, edits ...graph.Edit) *graph.Document {
	t.Helper()
	doc, err := graph.Batch{Edits: edits}.Apply(doc)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

var amount = Param{"gain1", "amount"}

func setAmount(node graph.NodeID, value float64) graph.Edit {
	return graph.SetValue{Node: node, Param: "amount", Value: effects.Number(value)}
}

func bypass(node graph.NodeID) graph.Edit {
	return graph.SetBypass{Nodes: []graph.NodeID{node}, Bypass: true}
}

// do calls a method of the player.
func (s *sim) do(call func()) {
	call()
	synctest.Wait()
}

func (s *sim) update() { s.do(func() { s.player.Update(s.request) }) }

func (s *sim) step(frames int) { s.do(func() { s.player.Step(frames) }) }

func (s *sim) edit(edits ...graph.Edit) {
	s.t.Helper()
	s.request.Doc = applyEdits(s.t, s.request.Doc, edits...)
	s.update()
}

// save gives the effect fill a new version, which has the shaders of another effect.
func (s *sim) save(shadersOf effects.ID) {
	s.revise(shadersOf)
	s.update()
}

// revise is save without telling the player.
func (s *sim) revise(shadersOf effects.ID) {
	source, _ := simCatalog.Lookup(shadersOf)
	revised := *source
	revised.ID = "user.fill"
	defs := slices.Clone(simCatalog.All())
	defs[slices.IndexFunc(defs, func(d *effects.Definition) bool { return d.ID == revised.ID })] = &revised
	s.request.Catalog = effects.NewCatalog(defs, nil)
}

// play starts playing, and forgets the frame that this draws.
func (s *sim) play() {
	s.do(func() { s.player.Play(true) })
	s.forget()
}

// pass moves the clock on, and lets the player act at each time that it has asked for.
func (s *sim) pass(d time.Duration) {
	end := s.clock.Now().Add(d)
	for s.clock.fireNext(end) {
		synctest.Wait()
	}
	s.clock.jumpTo(end)
}

// unblock lets the engine's calls of a kind go on.
func (s *sim) unblock(call string) { s.do(func() { close(s.engine.stopBlocking(call)) }) }

// forget drops the record of the engine's calls and frames so far.
func (s *sim) forget() {
	s.engine.takeCalls()
	s.engine.takeFrames()
}

// expect checks the engine's calls since the last check.
func (s *sim) expect(want ...string) {
	s.t.Helper()
	if got := s.engine.takeCalls(); !slices.Equal(got, want) {
		s.t.Fatalf("the engine's calls are %q, want %q", got, want)
	}
}

// expectApartFromFrames is expect for the calls that draw nothing.
func (s *sim) expectApartFromFrames(want ...string) {
	s.t.Helper()
	draws := func(call string) bool { return call == callDraw || call == callDrawTuned }
	if got := slices.DeleteFunc(s.engine.takeCalls(), draws); !slices.Equal(got, want) {
		s.t.Fatalf("apart from frames, the engine's calls are %q, want %q", got, want)
	}
}

// frames returns the frames since they were last looked at, of which there must be some.
func (s *sim) frames() []fakeFrame {
	s.t.Helper()
	frames := s.engine.takeFrames()
	if len(frames) == 0 {
		s.t.Fatal("no frame was drawn")
	}
	return frames
}

func (s *sim) lastFrame() fakeFrame {
	s.t.Helper()
	frames := s.frames()
	return frames[len(frames)-1]
}

// expectProblems checks the status's problems, each given as its code, a colon and its node.
func (s *sim) expectProblems(want ...string) {
	s.t.Helper()
	var got []string
	for _, d := range s.player.Status().Problems {
		got = append(got, d.Code+":"+d.Node)
	}
	if !slices.Equal(got, want) {
		s.t.Fatalf("the problems are %q, want %q", got, want)
	}
}

// expectIdle checks that the player does nothing until it is told something.
func (s *sim) expectIdle() {
	s.t.Helper()
	s.expect()
	if n := s.clock.timersSet(); n > 0 {
		s.t.Fatalf("the player has set %d timers", n)
	}
}
