package session

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/host"
)

func TestMain(m *testing.M) {
	host.ServeIfChild()
	// No test may pass because a poll happened to come in time. The one that is about polling sets its own interval.
	pollInterval = time.Hour
	autosaveInterval = 0
	os.Exit(enginetest.Main(m))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folder holds a user's settings and projects. A test tells versions of a project apart by the length of their loop.
type folder struct {
	t   *testing.T
	dir string
}

// newFolder returns a folder whose a.weft is version 1.
func newFolder(t *testing.T) folder {
	f := folder{t, t.TempDir()}
	for _, name := range []string{"XDG_CONFIG_HOME", "AppData", "HOME"} {
		t.Setenv(name, f.dir)
	}
	f.put("a.weft", 1)
	return f
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

// put writes a version as another program would. It keeps the file's date, so that only the contents tell.
func (f folder) put(name string, version int) {
	f.t.Helper()
	doc := graph.New()
	doc.Loop = float64(version)
	must(f.t, store.Save(f.path(name), doc))
	date := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	must(f.t, os.Chtimes(f.path(name), date, date))
}

// version returns the version in a file, or 0 if it has none.
func (f folder) version(name string) int {
	doc, _ := store.Load(f.path(name))
	if doc == nil {
		return 0
	}
	return int(doc.Loop)
}

func (f folder) wantVersion(name string, want int) {
	f.t.Helper()
	if got := f.version(name); got != want {
		f.t.Errorf("%s holds version %d, want %d", name, got, want)
	}
}

func (f folder) draftFiles() []string {
	config, err := os.UserConfigDir()
	must(f.t, err)
	files, err := filepath.Glob(filepath.Join(config, "weft", draftFolder, "*.draft"))
	must(f.t, err)
	return files
}

// window is a session, together with a fake of everything around it.
type window struct {
	*Session
	folder
	tasks *task.Queue
	woken chan struct{}

	questions []prompt.Question
	saveAs    func(path string) // answers the file dialog, if one is open
	program   string            // in the DSL pane
	left      bool              // ConfirmLeave has agreed.
}

// open starts a session on a file. If that finds drafts, the first question is about one.
func (f folder) open(name string) *window {
	f.t.Helper()
	p, err := project.Open(f.path(name), nil)
	must(f.t, err)
	return f.start(p)
}

func (f folder) start(p *project.Project) *window {
	w := &window{folder: f, woken: make(chan struct{}, 1)}
	w.tasks = task.NewQueue(func() {
		select {
		case w.woken <- struct{}{}:
		default:
		}
	})
	nothing := func() {}
	w.Session = New(Config{
		Tasks:          w.tasks,
		User:           w,
		Program:        w,
		ChooseSavePath: func(_ string, then func(string)) { w.saveAs = then },
		OpenFailed: func(name string, err error, _ func(string)) {
			w.Ask(prompt.Failure("Cannot open "+name, err))
		},
		Opened:         func(*project.Project) { w.program = "" },
		Edited:         nothing,
		CatalogChanged: nothing,
		Saving:         nothing,
	})
	w.Start(p)
	f.t.Cleanup(w.crash)
	w.settle()
	return w
}

func (w *window) Ask(q prompt.Question) { w.questions = append(w.questions, q) }
func (w *window) Inform(string)         {}
func (w *window) Warn(error)            {}
func (w *window) Unapplied() string     { return w.program }
func (w *window) Apply()                { w.program = "" }
func (w *window) Restore(text string)   { w.program = text }

// crash ends the session, and leaves the disk as a crash would after the last draft was written.
func (w *window) crash() {
	w.stopWatching()
	must(w.t, w.drafts.Release())
	w.tasks.Wait()
}

// until runs the frame loop until a condition holds.
func (w *window) until(what string, holds func() bool) {
	w.t.Helper()
	deadline := time.After(time.Minute)
	for w.tasks.RunPosted(); !holds(); w.tasks.RunPosted() {
		select {
		case <-w.woken:
		case <-deadline:
			w.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// settle waits for all background work but the watches.
func (w *window) settle() {
	w.t.Helper()
	w.until("the background work", w.tasks.Idle)
}

func (w *window) edit(version int) { w.Edit(graph.SetLoop{Seconds: float64(version)}) }

func (w *window) shown() int { return int(w.Doc().Loop) }

func (w *window) save() {
	w.Save(func() {})
	w.settle()
}

func (w *window) quit() {
	w.ConfirmLeave(func() { w.left = true })
	w.settle()
}

// answer answers the oldest question, whose title must start with title.
func (w *window) answer(title, label string) {
	w.t.Helper()
	if len(w.questions) == 0 || !strings.HasPrefix(w.questions[0].Title, title) {
		w.t.Fatalf("the questions are %+v, want %q", w.questions, title)
	}
	answers := w.questions[0].Answers
	w.questions = w.questions[1:]
	i := slices.IndexFunc(answers, func(a prompt.Answer) bool { return a.Label == label })
	if then := answers[i].Then; then != nil {
		then()
	}
	w.settle()
}

func (w *window) chooseFile(name string) {
	w.t.Helper()
	then := w.saveAs
	w.saveAs = nil
	then(w.path(name))
	w.settle()
}

func (w *window) wantNoQuestion() {
	w.t.Helper()
	if len(w.questions) > 0 {
		w.t.Fatalf("it asks %+v", w.questions[0])
	}
}
