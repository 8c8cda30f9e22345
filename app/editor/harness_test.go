package editor

import (
	"cmp"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"

	"github.com/weft/weft/app/cli"
	"github.com/weft/weft/app/editor/settings"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/live/livetest"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui/uitest"
)

// asProgram, in the environment, makes the test binary be Weft. With the value asReadBack, its output window shows
// pictures that the player has read back, as it does outside X11 and Windows.
const (
	asProgram  = "WEFT_TEST_AS_PROGRAM"
	asReadBack = "read-back"
)

// patience is how long a condition may take to come true on a loaded machine.
const patience = 90 * time.Second

const chain = "search user\npaint().turn().write(o0)\nrender(o0)\n"

var windowSize = image.Pt(1280, 720)

func TestMain(m *testing.M) {
	host.ServeIfChild()
	if os.Getenv(asProgram) != "" {
		readBackOutput = os.Getenv(asProgram) == asReadBack
		os.Exit(cli.Run(os.Args[1:], cli.Env{Stdout: os.Stdout, Stderr: os.Stderr, Edit: Run}))
	}
	cache, err := os.MkdirTemp("", "weft-cache")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	os.Setenv("XDG_CACHE_HOME", cache)
	m.Run()
}

// fakePlayer records what the editor asks of the player, and shows whatever status a test gives it.
type fakePlayer struct {
	request          player.Request
	status           player.Status
	resets, restarts int
	morph            player.Morph // the last one
	nudged           float64      // in beats
	hub              *live.Hub
}

func (p *fakePlayer) Live() *live.Hub                         { return p.hub }
func (p *fakePlayer) Morph(_ *graph.Document, m player.Morph) { p.morph = m }
func (p *fakePlayer) Nudge(beats float64)                     { p.nudged += beats }
func (p *fakePlayer) Align(time.Time, float64)                {}
func (p *fakePlayer) Status() player.Status                   { return p.status }
func (p *fakePlayer) Play(on bool)                            { p.status.Playing = on }
func (p *fakePlayer) Seek(frame int)                          { p.status.Frame = frame }
func (p *fakePlayer) Reset()                                  { p.resets++ }
func (p *fakePlayer) Cache(bool)                              {}
func (p *fakePlayer) Redraw()                                 {}
func (p *fakePlayer) Restart()                                { p.restarts++ }
func (p *fakePlayer) Pulse(graph.NodeID, string)              {}

func (p *fakePlayer) Update(request player.Request) {
	p.request = request
	p.hub.Follow(request.Doc)
}

func (p *fakePlayer) Step(frames int) {
	p.status.Frame += frames
	p.status.Playing = false
}

// fakePreviews records which previews are wanted, and gives the same result for each.
type fakePreviews struct {
	wanted []preview.Request
	result preview.Result
}

func (p *fakePreviews) SetQueue(wanted []preview.Request)     { p.wanted = slices.Clone(wanted) }
func (p *fakePreviews) Result(preview.Request) preview.Result { return p.result }

// harness is an editor with no window, on a private folder.
type harness struct {
	*uitest.Driver
	e        *editor
	player   *fakePlayer
	previews *fakePreviews
	system   fakeSystem
	devices  *livetest.Devices
	tb       testing.TB
	dir      string
	looking  time.Duration // the CPU time that a benchmark has spent finding things on the screen
}

// workspace returns a folder with private settings, the test effects and start.dsl.
func workspace(tb testing.TB, program string) string {
	dir := tb.TempDir()
	tb.Setenv("HOME", dir)
	tb.Setenv("XDG_CONFIG_HOME", filepath.Join(dir, ".config"))
	check(tb, os.CopyFS(filepath.Join(dir, "effects"), os.DirFS("testdata/effects")))
	write(tb, filepath.Join(dir, "start.dsl"), program)
	// The tests work with the DSL pane open, and find things by their places in this layout.
	arranged := defaultArrangement()
	arranged.Inspector = 0.75
	arranged.Viewer = 0.52
	arranged.Narrow = 0.6
	arranged.Tabs = true
	check(tb, settings.Write(arrangementFile, arranged))
	return dir
}

func start(tb testing.TB) *harness { return openIn(tb, workspace(tb, chain)) }

func openIn(tb testing.TB, dir string) *harness {
	return open(tb, dir, "start.dsl", filepath.Join(dir, "effects"))
}

func open(tb testing.TB, dir, name string, libraries ...string) *harness {
	return openOn(tb, nil, dir, name, libraries...)
}

// play opens a file with a real player, which is paused.
func play(tb testing.TB, dir, name string) *harness {
	engine := player.NewWith(livetest.New().Drivers(), func() {})
	tb.Cleanup(engine.Close)
	engine.Play(false)
	return openOn(tb, engine, dir, name)
}

// openOn opens a file with a player, or with the harness's fake player if realPlayer is nil.
func openOn(tb testing.TB, realPlayer playback, dir, name string, libraries ...string) *harness {
	p, err := project.Open(filepath.Join(dir, name), graph.UserLibraries(libraries...))
	check(tb, err)
	return openProject(tb, realPlayer, dir, p)
}

func openProject(tb testing.TB, realPlayer playback, dir string, p *project.Project) *harness {
	s := &harness{player: new(fakePlayer), previews: new(fakePreviews), devices: livetest.New(), tb: tb, dir: dir}
	s.player.hub = live.NewHub(s.devices.Drivers(), func() {})
	tb.Cleanup(s.player.hub.Close)
	s.e = newEditor(p, environment{
		tasks:       task.NewQueue(func() {}),
		player:      cmp.Or[playback](realPlayer, s.player),
		previews:    s.previews,
		system:      &s.system,
		arrangement: loadArrangement(),
	})
	tb.Cleanup(s.crash)
	s.Driver = uitest.New(tb, windowSize, s.e.frame)
	s.sync()
	return s
}

// crash ends the editor without asking, which leaves on disk what a crash would.
func (s *harness) crash() {
	if err := s.e.close(); err != nil {
		s.tb.Error(err)
	}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s", what)
		}
	}
}

// until runs frames until a condition holds.
func (s *harness) until(what string, holds func() bool) {
	s.tb.Helper()
	eventually(s.tb, what, func() bool {
		s.Settle()
		return holds()
	})
}

func (s *harness) await(text string) {
	s.tb.Helper()
	s.until("the text "+text, func() bool { return s.Has(text) })
}

// sync waits until the DSL pane shows the document.
func (s *harness) sync() {
	p := &s.e.program
	s.until("the DSL text", func() bool {
		return !p.tabs.showing(dslTab) || p.source.doc == s.e.state.Project && !p.printing
	})
}

func (s *harness) press(label string) {
	s.tb.Helper()
	s.Click(s.Find(label))
}

func (s *harness) enter(text string) {
	s.Type(text)
	s.Key(key.NameReturn, 0)
}

// saveAs answers the dialog that Ctrl+S brings up.
func (s *harness) saveAs(name string) {
	s.Key("S", ctrl)
	s.enter(name)
	s.await("Saved " + name + project.ProjectExt)
}

func (s *harness) path(name string) string { return filepath.Join(s.dir, name) }

func (s *harness) wantNodes(want string) {
	s.tb.Helper()
	if got := outline(s.e.state.Doc); got != want {
		s.tb.Errorf("the graph is %q, want %q", got, want)
	}
}

// outline lists the nodes, each with its main source, and stars the output.
func outline(doc *graph.Document) string {
	var parts []string
	for _, id := range doc.IDs() {
		part := string(id)
		if from := doc.Nodes[id].Inputs["in"].From; from != "" {
			part += "<" + string(from)
		}
		if id == doc.Output {
			part += "*"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func load(tb testing.TB, path string) *graph.Document {
	tb.Helper()
	doc, faults := store.Load(path)
	if doc == nil {
		tb.Fatal(faults)
	}
	return doc
}

// write replaces a file in one step. Otherwise the editor could see it half written, and count two changes.
func write(tb testing.TB, path, text string) {
	tb.Helper()
	next := filepath.Join(filepath.Dir(path), ".next")
	check(tb, os.WriteFile(next, []byte(text), 0o644))
	check(tb, os.Rename(next, path))
}

func read(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func replaceIn(tb testing.TB, path, old, with string) {
	tb.Helper()
	if !strings.Contains(read(path), old) {
		tb.Fatalf("%s has no %q", path, old)
	}
	write(tb, path, strings.ReplaceAll(read(path), old, with))
}
