//go:build linux

// Package e2e has the end-to-end tests. They use Weft from the outside as an author does: they start with files
// on the disk, run real processes, and check pixels and exit statuses.
package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/weft/weft/app"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/library"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/player"
)

// commandVariable is an environment variable that makes the test binary act as weft.
const commandVariable = "WEFT_TEST_COMMAND"

// waitLimit bounds every wait. Only a test that fails waits this long.
const waitLimit = time.Minute

func TestMain(m *testing.M) {
	host.ServeIfChild()
	if os.Getenv(commandVariable) != "" {
		app.Main()
	}
	os.Exit(enginetest.Main(m))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t testing.TB, holds func() bool, failure func() string) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > waitLimit {
			t.Fatal(failure())
		}
	}
}

// parallelTests runs subtests all at once, because they spend most of their time waiting for a time limit to pass.
type parallelTests struct {
	*testing.T
	group sync.WaitGroup
}

func (t *parallelTests) run(name string, test func(t *testing.T)) {
	t.group.Go(func() { t.Run(name, test) })
}

const basics = `
-- red.js --
globals: { level: { type: "float", default: 1 } },
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- red/main.wgsl --
@group(0) @binding(0) var<uniform> level: f32;
return vec4f(level, 0.0, 0.0, 1.0);
`

// filterPass is the passes field of an effect that has an input and the one program "main".
const filterPass = `passes: [{ program: "main", inputs: { inputTex: "inputTex" }, ` +
	`outputs: { color: "outputTex" } }],` + "\n"

// workspace is a folder with a library "fx" and a program "a.dsl".
type workspace struct {
	testing.TB
	dir string
	env []string // more environment variables for its commands
}

// newWorkspace makes a library of the generator red and the effects in an archive, which has the form that
// enginetest.Write reads.
func newWorkspace(t testing.TB, archive, chain string) *workspace {
	w := &workspace{TB: t, dir: t.TempDir()}
	w.save(basics + archive)
	w.write("a.dsl", program(chain))
	return w
}

func program(chain string) string { return "search user\n" + chain + ".write(o0)\n" }

func (w *workspace) path(file string) string { return filepath.Join(w.dir, file) }

func (w *workspace) save(archive string) { enginetest.Write(w, w.path("fx"), archive) }

func (w *workspace) write(file, text string) {
	w.Helper()
	must(w, os.MkdirAll(filepath.Dir(w.path(file)), 0o755))
	must(w, os.WriteFile(w.path(file), []byte(text), 0o644))
}

func (w *workspace) read(file string) string {
	w.Helper()
	text, err := os.ReadFile(w.path(file))
	must(w, err)
	return string(text)
}

// pixel returns the first pixel of out.png, or the zero colour if there is no such file yet.
func (w *workspace) pixel() color.NRGBA {
	data, err := os.ReadFile(w.path("out.png"))
	if err != nil {
		return color.NRGBA{}
	}
	picture, err := png.Decode(bytes.NewReader(data))
	must(w, err)
	return color.NRGBAModel.Convert(picture.At(0, 0)).(color.NRGBA)
}

// command is a run of the program.
type command struct {
	*exec.Cmd
	w      *workspace
	mu     sync.Mutex
	output bytes.Buffer // what it has printed on standard error
}

func (c *command) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.output.Write(p)
}

func (c *command) stderr() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.output.String()
}

func (w *workspace) start(line string) *command {
	w.Helper()
	c := &command{Cmd: exec.CommandContext(w.Context(), "/proc/self/exe", strings.Fields(line)...), w: w}
	c.Dir = w.dir
	c.Stderr = c
	c.Env = slices.Concat(os.Environ(), []string{commandVariable + "=1"}, w.env)
	must(w, c.Start())
	w.Cleanup(func() { _ = c.Wait() }) // If the command had not ended, the context has killed it by now.
	return c
}

// awaitStderr waits until the command has printed text on standard error that many times.
func (c *command) awaitStderr(text string, times int) {
	c.w.Helper()
	eventually(c.w, func() bool { return strings.Count(c.stderr(), text) >= times },
		func() string { return fmt.Sprintf("never saw %q %d times in:\n%s", text, times, c.stderr()) })
}

func (c *command) succeeds() {
	c.w.Helper()
	if err := c.Wait(); err != nil || c.stderr() != "" {
		c.w.Fatalf("%v: %v\n%s", c.Args[1:], err, c.stderr())
	}
}

// fails expects status 1, one line that holds each of the parts, and nothing new in the workspace.
func (c *command) fails(parts ...string) {
	c.w.Helper()
	_ = c.Wait() // The exit status is checked below.
	stderr := c.stderr()
	if c.ProcessState.ExitCode() != 1 || strings.Count(stderr, "\n") != 1 || !containsAll(stderr, parts) {
		c.w.Errorf("%v: %v, want status 1 and one line with %q:\n%s", c.Args[1:], c.ProcessState, parts, stderr)
	}
	if entries, _ := os.ReadDir(c.w.dir); len(entries) != 2 {
		c.w.Errorf("%v left %v", c.Args[1:], entries)
	}
}

func containsAll(text string, parts []string) bool {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			return false
		}
	}
	return true
}

// children lists the processes that the command has started.
func (c *command) children() (pids []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", c.Process.Pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list) // The thread may have ended.
		for field := range strings.FieldsSeq(string(text)) {
			pid, err := strconv.Atoi(field)
			must(c.w, err)
			pids = append(pids, pid)
		}
	}
	return pids
}

// liveSession plays a workspace as the editor does: it watches the library, and passes each change to a player.
type liveSession struct {
	*workspace
	*player.Player
	library *library.Library
	updates chan struct{} // receives a value when the player's status has changed

	mu       sync.Mutex
	request  player.Request
	catalogs int // how many new catalogs the library has announced
}

func (w *workspace) play(size image.Point, playing bool) *liveSession {
	w.Helper()
	l := &liveSession{workspace: w, updates: make(chan struct{}, 1)}
	evaluator := new(host.Evaluator)
	w.Cleanup(evaluator.Close)
	var err error
	l.library, err = library.Open(library.Locations(w.path("fx")), evaluator.Evaluate)
	must(w, err)
	l.Player = player.New(func() {
		select {
		case l.updates <- struct{}{}:
		default:
		}
	})
	w.Cleanup(l.Close)
	l.Play(playing)
	l.change(func(s *player.Request) {
		s.Catalog = l.library.Catalog()
		s.Viewer.Size = size
		s.Doc = enginetest.Import(w, s.Catalog, w.read("a.dsl"), size.X, size.Y)
	})
	stop, err := l.library.Watch(func(cat *effects.Catalog) {
		l.change(func(s *player.Request) {
			s.Catalog = cat
			l.catalogs++
		})
	})
	must(w, err)
	w.Cleanup(stop)
	return l
}

var small = image.Pt(4, 4)

func (l *liveSession) change(edit func(*player.Request)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	edit(&l.request)
	l.Update(l.request)
}

func (l *liveSession) edit(e graph.Edit) {
	l.change(func(s *player.Request) {
		var err error
		s.Doc, err = e.Apply(s.Doc)
		must(l, err)
	})
}

func (l *liveSession) await(what string, holds func(player.Status) bool) player.Status {
	l.Helper()
	deadline := time.After(waitLimit)
	for {
		s := l.Status()
		if s.Picture != nil && holds(s) {
			return s
		}
		select {
		case <-l.updates:
		case <-deadline:
			l.Fatalf("never saw %s; at frame %d the problems are %q, the error %v and the first pixel %v",
				what, s.Frame, s.Problems, s.Err, firstPixel(s.Picture))
		}
	}
}

func firstPixel(picture *image.RGBA) []uint8 {
	if picture == nil {
		return nil
	}
	return picture.Pix[:4]
}

// awaitColor waits for a picture with that red and green, and that many problems.
func (l *liveSession) awaitColor(red, green uint8, problems int) player.Status {
	l.Helper()
	what := fmt.Sprintf("red %d and green %d with %d problems", red, green, problems)
	return l.await(what, func(s player.Status) bool {
		return s.Picture.Pix[0] == red && s.Picture.Pix[1] == green && len(s.Problems) == problems
	})
}

// awaitMotion waits for another frame.
func (l *liveSession) awaitMotion() {
	l.Helper()
	frame := l.Status().Frame
	l.await("the picture moving", func(s player.Status) bool { return s.Frame != frame })
}

// greenShader returns the whole shader of a filter that sets the green channel to a level from 0 to 255.
func greenShader(green int) string {
	return fmt.Sprintf(`@group(0) @binding(0) var inputTex: texture_2d<f32>;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return vec4f(textureLoad(inputTex, vec2i(at.xy), 0).r, %d.0 / 255.0, 0.0, 1.0);
}
`, green)
}

// filter returns the archive of a filter that sets green to 51. The extra fields start on line 3 of its definition.
func filter(name, fields string) string {
	return fmt.Sprintf("-- %s.js --\n%s%s\n-- %[1]s/main.wgsl --\n%[4]s", name, filterPass, fields, greenShader(51))
}
