package editor

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"

	"github.com/weft/weft/app/cli"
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

// asProgram, in the environment, makes the test binary be Weft. With the value asFed, its output
// window is fed as it is outside X11.
const asProgram, asFed = "WEFT_TEST_AS_PROGRAM", "fed"

// patience is how long a condition may take to come true on a loaded machine.
const patience = 90 * time.Second

const chain = "search user\npaint().turn().write(o0)\nrender(o0)\n"

var windowSize = image.Pt(1280, 720)

func TestMain(m *testing.M) {
	host.ServeIfChild()
	if os.Getenv(asProgram) != "" {
		drawDirectly = os.Getenv(asProgram) != asFed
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

// stage stands in for the player.
type stage struct {
	scene  player.Scene
	status player.Status
	resets int
	morph  float64 // the seconds of the last
	hub    *live.Hub
}

func (s *stage) Show(scene player.Scene)                  { s.scene = scene; s.hub.Follow(scene.Doc, false) }
func (s *stage) Live() *live.Hub                          { return s.hub }
func (s *stage) Morph(_ *graph.Document, seconds float64) { s.morph = seconds }
func (s *stage) Status() player.Status                    { return s.status }
func (s *stage) Play(on bool)                             { s.status.Playing = on }
func (s *stage) Seek(frame int)                           { s.status.Frame = frame }
func (s *stage) Step(frames int)                          { s.status.Frame, s.status.Playing = s.status.Frame+frames, false }
func (s *stage) Reset()                                   { s.resets++ }
func (s *stage) Pulse(graph.NodeID, string)               {}

// studio stands in for the maker of previews.
type studio struct {
	wanted []preview.Wish
	result preview.Result // of every wish
}

func (s *studio) Want(wishes []preview.Wish)         { s.wanted = slices.Clone(wishes) }
func (s *studio) Result(preview.Wish) preview.Result { return s.result }

// cloth stands in for the output window.
type cloth struct{ direct, full, closed bool }

func (c *cloth) ToggleFullScreen() { c.full = !c.full }
func (c *cloth) FullScreen() bool  { return c.full }
func (c *cloth) Close()            { c.closed = true }

// session is an editor with no window, on a private folder.
type session struct {
	*uitest.Driver
	e       *editor
	stage   *stage
	studio  *studio
	screens []*cloth
	devices *livetest.Devices
	tb      testing.TB
	dir     string
	looking time.Duration // the CPU time that spot has taken
}

// workspace returns a folder with private settings, the test effects and start.dsl.
func workspace(tb testing.TB, program string) string {
	dir := tb.TempDir()
	tb.Setenv("HOME", dir)
	tb.Setenv("XDG_CONFIG_HOME", filepath.Join(dir, ".config"))
	if err := os.CopyFS(filepath.Join(dir, "effects"), os.DirFS("testdata/effects")); err != nil {
		tb.Fatal(err)
	}
	write(tb, filepath.Join(dir, "start.dsl"), program)
	return dir
}

func start(tb testing.TB) *session { return openIn(tb, workspace(tb, chain)) }

func openIn(tb testing.TB, dir string) *session {
	return open(tb, dir, "start.dsl", filepath.Join(dir, "effects"))
}

func open(tb testing.TB, dir, name string, libraries ...string) *session {
	return openOn(tb, nil, dir, name, libraries...)
}

// play opens a file with a real player, which is paused.
func play(tb testing.TB, dir, name string) *session {
	engine := player.NewWith(livetest.New().Drivers(), func() {})
	tb.Cleanup(engine.Close)
	engine.Play(false)
	return openOn(tb, engine, dir, name)
}

// openOn uses the session's stage if engine is nil.
func openOn(tb testing.TB, engine playback, dir, name string, libraries ...string) *session {
	p, err := project.Open(filepath.Join(dir, name), graph.Chosen(libraries...))
	if err != nil {
		tb.Fatal(err)
	}
	s := &session{stage: new(stage), studio: new(studio), tb: tb, dir: dir}
	s.devices = livetest.New()
	s.stage.hub = live.NewHub(s.devices.Drivers(), func() {})
	tb.Cleanup(s.stage.hub.Close)
	if engine == nil {
		engine = s.stage
	}
	s.e = newEditor(p, engine, s.studio, loadArrangement(), func() {})
	s.e.audience.open = func(direct, full bool) screen {
		s.screens = append(s.screens, &cloth{direct: direct, full: full})
		return s.screens[len(s.screens)-1]
	}
	tb.Cleanup(func() {
		if err := s.e.close(); err != nil {
			tb.Error(err)
		}
	})
	s.Driver = uitest.New(tb, windowSize, s.e.frame)
	s.sync()
	return s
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
func (s *session) until(what string, holds func() bool) {
	s.tb.Helper()
	eventually(s.tb, what, func() bool {
		s.Settle()
		return holds()
	})
}

func (s *session) await(text string) {
	s.tb.Helper()
	s.until("the text "+text, func() bool { return s.Has(text) })
}

// sync waits until the DSL pane shows the document.
func (s *session) sync() {
	s.until("the DSL text", func() bool { return !s.e.showing(dslTab) || s.e.program.doc == s.e.Doc && !s.e.program.exporting })
}

func (s *session) press(label string) { s.tb.Helper(); s.Click(s.Find(label)) }

func (s *session) enter(text string) {
	s.Type(text)
	s.Key(key.NameReturn, 0)
}

// saveAs answers the dialog that Ctrl+S brings up.
func (s *session) saveAs(name string) {
	s.Key("S", ctrl)
	s.enter(name)
	s.await("Saved " + name + project.ProjectExt)
}

func (s *session) path(name string) string { return filepath.Join(s.dir, name) }

func (s *session) wantNodes(want string) {
	s.tb.Helper()
	if got := outline(s.e.Doc); got != want {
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

func write(tb testing.TB, path, text string) {
	tb.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		tb.Fatal(err)
	}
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
