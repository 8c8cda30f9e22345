package editor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gioui.org/io/key"

	"github.com/weft/weft/app/project"
)

// change deletes a node, which makes unsaved work.
func (s *harness) change() {
	s.press("turn1")
	s.Key(key.NameDeleteForward, 0)
}

func TestSavingAProgramAsksForAProjectName(t *testing.T) {
	s := start(t)
	s.change()
	s.Key("S", ctrl)
	s.Key(key.NameReturn, 0)
	s.await("Saved start.weft")
	if got := outline(load(t, s.path("start.weft"))); got != "paint1*" || s.e.session.Unsaved() ||
		read(s.path("start.dsl")) != chain {
		t.Errorf("saved %q; unsaved work: %v; the program holds %q",
			got, s.e.session.Unsaved(), read(s.path("start.dsl")))
	}
}

func TestSaveTakesInWhatIsBeingTyped(t *testing.T) {
	s := start(t)
	s.saveAs("a")
	s.press("turn1")
	s.press("gain")
	s.Type("0.3")
	s.Key("S", ctrl)
	s.until("the value to be saved", func() bool {
		return load(t, s.path("a.weft")).Nodes["turn1"].Values["gain"].Num == 0.3
	})
}

func TestFileDialog(t *testing.T) {
	s := start(t)
	check(t, os.Mkdir(s.path("Vidéos 100%"), 0o755))
	taken := s.path("Vidéos 100%/проект.weft")
	write(t, taken, "precious")
	s.Key("S", ctrl)
	s.enter("nowhere/a")
	s.await("there is no folder")
	s.await("Vidéos 100%")
	s.DoubleClick(s.Find("Vidéos 100%"))
	s.await("проект.weft")
	s.press("проект.weft")
	s.Key(key.NameReturn, 0)
	s.await("already exists")
	s.Key(key.NameEscape, 0)
	s.press("Save")
	s.await("already exists")
	if read(taken) != "precious" {
		t.Fatal("a file was replaced without asking")
	}
	s.press("Replace")
	s.await("Saved проект.weft")
	load(t, taken)

	s.Key("O", ctrl)
	s.enter("~/start.dsl")
	s.until("the program to open", func() bool {
		return s.e.session.File.Name() == "start.dsl" && len(s.e.session.Recent.Paths()) == 2
	})
	s.press("File")
	s.press("проект.weft")
	s.until("the recent file to open", func() bool { return s.e.session.File.Path() == taken })
}

func TestFailuresAreShown(t *testing.T) {
	s := start(t)
	write(t, s.path("bad.dsl"), "search user\n\npaint(.write(o0)")
	s.Key("O", ctrl)
	s.enter("bad.dsl")
	s.await("bad.dsl:3:")
	s.Key(key.NameReturn, 0)

	check(t, os.Mkdir(s.path("gone"), 0o755))
	s.Key("S", ctrl)
	s.enter("gone/a")
	s.await("Saved a.weft")
	s.change()
	check(t, os.RemoveAll(s.path("gone")))
	s.Key("Q", ctrl)
	s.press("Save")
	s.await("Cannot save a.weft")
	if s.e.quit || !s.e.session.Unsaved() {
		t.Error("a failed save counts as done")
	}
}

func TestUnsavedWorkIsAskedAbout(t *testing.T) {
	s := start(t)
	s.change()
	s.Key("N", ctrl)
	s.Key(key.NameEscape, 0)
	s.wantNodes("paint1*")
	s.Key("N", ctrl)
	s.press("Discard")
	s.wantNodes("")

	s.Key(key.NameTab, 0)
	s.enter("paint")
	s.Key("Q", ctrl)
	s.press("Save")
	s.enter("~/last")
	s.until("the editor to quit", func() bool { return s.e.quit })
	load(t, s.path("last.weft"))
}

func TestTextThatWasNotAppliedIsAskedAbout(t *testing.T) {
	s := start(t)
	s.press("DSL text")
	s.Type("(")
	s.Key("Q", ctrl)
	s.press("Apply")
	if s.e.quit || !s.e.program.edited() {
		t.Error("text that cannot be applied was lost")
	}
}

func TestRecovery(t *testing.T) {
	s := start(t)
	s.saveAs("a")
	s.change()
	folder := s.path(".config/weft/drafts")
	var drafts []string
	s.until("a draft", func() bool {
		drafts, _ = filepath.Glob(filepath.Join(folder, "*.draft"))
		return len(drafts) == 1
	})
	// A copy is what a crash leaves: a draft that no editor holds.
	crashed := filepath.Join(folder, "crashed.draft")
	write(t, crashed, read(drafts[0]))

	next := openIn(t, s.dir)
	next.await("changes to a.weft")
	next.press("Recover")
	next.until("the work to come back", func() bool { return next.e.session.File.Name() == "a.weft" })
	next.wantNodes("paint1*")
	if !next.e.session.Unsaved() || read(crashed) == "" {
		t.Error("recovered work counts as saved")
	}
	next.Key("S", ctrl)
	next.until("the draft to go", func() bool { return read(crashed) == "" })
}

func TestFileChangesOnDisk(t *testing.T) {
	s := start(t)
	s.saveAs("a")
	replaceIn(t, s.path("a.weft"), "turn1", "theirs1")
	s.await("has changed on disk")
	s.press("Keep mine")
	s.Key("Q", ctrl)
	if s.e.quit || !s.Has("the only copy") || !s.Has("Unsaved") || s.Has("has changed on disk") {
		t.Fatal("after Keep mine, the open version is not protected")
	}
	s.press("Save")
	s.await("Replace a.weft?")
	s.Key(key.NameEscape, 0)

	replaceIn(t, s.path("a.weft"), "theirs1", "theirs2")
	s.await("has changed on disk")
	s.press("Reload")
	s.until("the other version", func() bool { return s.e.state.Doc.Nodes["theirs2"] != nil })
	if s.Has("has changed on disk") {
		t.Error("the notice stays after reloading")
	}
	s.Key("Z", ctrl)
	s.wantNodes("paint1 turn1<paint1*")
}

func TestCollect(t *testing.T) {
	s := start(t)
	s.set("gain", "0.5")
	s.command("Collect")
	s.Key(key.NameReturn, 0)
	s.await("Collected into start collected")
	check(t, os.RemoveAll(s.path("effects")))
	collected, err := project.Open(s.path("start collected/start.weft"), nil)
	check(t, err)
	if gain := collected.Doc.Nodes["turn1"].Values["gain"]; gain.Num != 0.5 || len(collected.Warnings) > 0 {
		t.Errorf("the copy has a gain of %v, and the warnings %v", gain, collected.Warnings)
	}

	s.command("Collect")
	s.press("Collect")
	s.await("Cannot collect into start collected")
}

func TestExportShowsItsNotes(t *testing.T) {
	s := start(t)
	s.Move(emptyCanvas)
	s.Key(key.NameTab, 0)
	s.enter("paint")
	s.Key("E", ctrl)
	s.enter("out")
	s.await("another host")
	if got := read(s.path("out.dsl")); !strings.Contains(got, ".turn()") || !s.e.session.Unsaved() {
		t.Errorf("exported %q; the project is unsaved: %v", got, s.e.session.Unsaved())
	}
}

func TestAddLibrary(t *testing.T) {
	s := start(t)
	check(t, os.CopyFS(s.path("more/coat"), os.DirFS("testdata/effects/paint")))
	replaceIn(t, s.path("more/coat/definition.js"), "func: 'paint'", "func: 'coat'")
	s.press("File")
	s.press("Add a library…")
	s.Type("more")
	s.press("Add")
	s.until("the new effect", func() bool {
		_, ok := s.e.state.Catalog.Lookup("user.coat")
		return ok
	})
}
