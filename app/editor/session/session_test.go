package session

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/assets/examples"
	"github.com/weft/weft/graph"
)

const (
	replace     = "Replace a."
	saveChanges = "Save the changes"
	recoverWork = "Recover unsaved work"
)

func TestSavingAnUnchangedFileAsksNothing(t *testing.T) {
	f := newFolder(t)
	w := f.open("a.weft")
	w.edit(2)
	f.put("a.weft", 1) // The same contents again, as after a checkout.
	w.Save(func() {})
	w.edit(3)
	w.save()
	w.quit()
	w.wantNoQuestion()
	f.wantVersion("a.weft", 3)
	must(t, w.Close())
	if !w.left || len(f.draftFiles()) > 0 {
		t.Errorf("left is %v, with the drafts %v", w.left, f.draftFiles())
	}
}

func TestEveryWayOfSavingComparesWithTheDisk(t *testing.T) {
	saveAs := func(name string) func(*window) {
		return func(w *window) {
			w.SaveAs(func() {})
			w.chooseFile(name)
		}
	}
	for name, save := range map[string]func(*window){
		"Save":                      (*window).save,
		"Save as, by the same name": saveAs("a.weft"),
		"Save as, by a link to it":  saveAs("link.weft"),
		"Save when quitting": func(w *window) {
			w.quit()
			w.answer(saveChanges, "Save")
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			must(t, os.Symlink("a.weft", f.path("link.weft")))
			w := f.open("a.weft")
			w.edit(2)
			f.put("a.weft", 3)
			save(w)
			f.wantVersion("a.weft", 3)

			f.put("a.weft", 4) // The user has not seen this version, so their answer is not about it.
			w.answer(replace, "Replace")
			f.wantVersion("a.weft", 4)
			w.answer(replace, "Replace")
			f.wantVersion("a.weft", 2)
			if w.Unsaved() || w.File.Notice() != Unchanged {
				t.Error("the saved project counts as unsaved, or as changed on disk")
			}
		})
	}
}

func TestAConflictCanKeepBothVersions(t *testing.T) {
	f := newFolder(t)
	w := f.open("a.weft")
	f.put("a.weft", 2)
	w.quit()
	w.answer(saveChanges, "Save")
	w.answer(replace, "Save as…")
	w.chooseFile("b.weft")
	f.wantVersion("a.weft", 2)
	f.wantVersion("b.weft", 1)
	if !w.left {
		t.Error("it did not go on to quit")
	}
}

func TestExportingOverTheOpenProgram(t *testing.T) {
	f := newFolder(t)
	const mine, theirs = "search synth\nflatColor().write(o0)\n", "// theirs"
	path := f.path("a.dsl")
	must(t, os.WriteFile(path, []byte(mine), 0o666))
	w := f.open("a.dsl")
	w.edit(2)
	must(t, os.WriteFile(path, []byte(theirs), 0o666))
	w.ExportProgram(path)
	w.settle()
	if text, _ := os.ReadFile(path); string(text) != theirs {
		t.Fatalf("the other version became %q", text)
	}
	w.answer(replace, "Replace")
	if text, _ := os.ReadFile(path); !strings.Contains(string(text), "flatColor(") || w.File.Notice() != Unchanged {
		t.Errorf("the file holds %q, and the notice is %v", text, w.File.Notice())
	}
	w.Undo()
	if !w.Unsaved() {
		t.Error("the version that was opened counts as saved, though the export has replaced it")
	}
}

func TestTheOnlyCopyIsProtected(t *testing.T) {
	changes := map[string]func(folder){
		"replaced": func(f folder) { f.put("a.weft", 2) },
		"deleted":  func(f folder) { must(f.t, os.Remove(f.path("a.weft"))) },
		"emptied":  func(f folder) { must(f.t, os.Truncate(f.path("a.weft"), 0)) },
	}
	ways := map[string]func(*window){
		"quit":    (*window).quit,
		"new":     (*window).NewProject,
		"open":    func(w *window) { w.Open(w.path("b.weft")) },
		"example": func(w *window) { w.OpenExample(examples.All()[0]) },
	}
	for changeName, change := range changes {
		t.Run(changeName, func(t *testing.T) {
			f := newFolder(t)
			f.put("b.weft", 9)
			w := f.open("a.weft")
			for name, leave := range ways {
				f.put("a.weft", 1)
				w.File.check()
				if w.Unsaved() {
					t.Fatal("the project is unsaved although its file is back")
				}
				change(f)
				for range 2 { // The second time is after Keep mine.
					leave(w)
					w.settle()
					w.answer(saveChanges, "Cancel")
					w.File.DismissNotice()
				}
				if w.left || w.shown() != 1 || !strings.HasSuffix(w.Title(), "•") {
					t.Errorf("after %s, left is %v, and %s shows version %d", name, w.left, w.Title(), w.shown())
				}
			}
			w.crash()
			next := f.open("b.weft")
			next.answer(recoverWork, "Recover")
			if next.shown() != 1 {
				t.Errorf("the draft has version %d", next.shown())
			}
		})
	}
}

func TestPollingNoticesEachChange(t *testing.T) {
	defer func(interval time.Duration) { pollInterval = interval }(pollInterval)
	pollInterval = time.Millisecond
	f := newFolder(t)
	w := f.open("a.weft")
	defer w.crash()
	awaitNotice := func(want Change) {
		t.Helper()
		w.until("the notice", func() bool { return w.File.Notice() == want })
	}
	f.put("a.weft", 2)
	awaitNotice(Modified)
	w.File.DismissNotice()
	if w.File.Notice() != Unchanged || !w.Unsaved() || w.drafted.doc != w.Doc() {
		t.Error("after Keep mine, the notice stays or the project is not kept in a draft")
	}
	f.put("a.weft", 3)
	awaitNotice(Modified)
	must(t, os.Remove(f.path("a.weft")))
	awaitNotice(Removed)
	w.save()
	w.wantNoQuestion()
	f.wantVersion("a.weft", 1)
}

func TestAChangeWhileTheProjectIsOpeningIsNoticed(t *testing.T) {
	f := newFolder(t)
	p, err := project.Open(f.path("a.weft"), nil)
	must(t, err)
	f.put("a.weft", 2)
	w := f.start(p)
	w.save()
	w.answer(replace, "Cancel")
}

func TestRecoveredWorkRemembersItsBase(t *testing.T) {
	for _, changed := range []bool{false, true} {
		f := newFolder(t)
		w := f.open("a.weft")
		w.edit(2)
		for range 2 { // The base must also last through a crash of the session that recovered it.
			w.crash()
			if changed {
				f.put("a.weft", 3)
			}
			w = f.open("a.weft")
			w.answer(recoverWork, "Recover")
		}
		w.save()
		if changed {
			f.wantVersion("a.weft", 3)
			w.answer(replace, "Replace")
		}
		w.wantNoQuestion()
		f.wantVersion("a.weft", 2)
	}
}

func TestADraftOfTheFirstReleaseAsksBeforeSaving(t *testing.T) {
	f := newFolder(t)
	config, err := os.UserConfigDir()
	must(t, err)
	drafts := filepath.Join(config, "weft", draftFolder)
	must(t, os.MkdirAll(drafts, 0o700))
	draft := `{"path":"` + filepath.ToSlash(f.path("a.weft")) + `","program":"typed(",` +
		`"project":{"weft":1,"width":1280,"height":720,"loop":2,"nodes":{}}}`
	must(t, os.WriteFile(filepath.Join(drafts, "OLD.draft"), []byte(draft), 0o600))

	w := f.open("a.weft")
	w.answer(recoverWork, "Recover")
	w.File.check()
	if w.shown() != 2 || w.program != "typed(" || w.File.Notice() != Unchanged {
		t.Errorf("version %d came back with %q, and the notice %v", w.shown(), w.program, w.File.Notice())
	}
	w.save()
	f.wantVersion("a.weft", 1)
	w.answer(replace, "Replace")
	f.wantVersion("a.weft", 2)
}

func TestReloadIsAnUndoStep(t *testing.T) {
	f := newFolder(t)
	w := f.open("a.weft")
	f.put("a.weft", 2)
	w.Reload()
	w.settle()
	w.wantNoQuestion()
	if w.shown() != 2 || w.Unsaved() {
		t.Errorf("version %d shows; unsaved: %v", w.shown(), w.Unsaved())
	}
	w.Undo()
	if w.shown() != 1 || !w.Unsaved() {
		t.Errorf("after an undo, version %d shows; unsaved: %v", w.shown(), w.Unsaved())
	}
	w.Reload()
	w.answer(saveChanges, "Cancel")
}

func TestAnAnswerCoversOnlyTheWorkThatItWasAbout(t *testing.T) {
	for name, tt := range map[string]struct {
		meanwhile func(*window)
		question  string
	}{
		"an edit":          {func(w *window) { w.edit(2) }, saveChanges},
		"typing":           {func(w *window) { w.program = "typed(" }, "Apply the text"},
		"a change on disk": {func(w *window) { w.put("a.weft", 2) }, saveChanges},
	} {
		t.Run(name+" while another file opens", func(t *testing.T) {
			f := newFolder(t)
			f.put("b.weft", 9)
			w := f.open("a.weft")
			w.Open(f.path("b.weft"))
			tt.meanwhile(w)
			w.settle()
			w.answer(tt.question, "Discard")
			if w.shown() != 9 {
				t.Errorf("version %d shows", w.shown())
			}
		})
	}
	t.Run("a change on disk while typed text is asked about", func(t *testing.T) {
		f := newFolder(t)
		w := f.open("a.weft")
		w.program = "typed("
		w.quit()
		f.put("a.weft", 2)
		w.answer("Apply the text", "Discard")
		w.answer(saveChanges, "Cancel")
	})
}

func TestQuittingWaitsForASave(t *testing.T) {
	f := newFolder(t)
	w := f.open("a.weft")
	w.edit(2)
	w.Save(func() {})
	w.Undo() // This is the version on disk now, but it will not be once the save ends.
	w.quit()
	w.answer(saveChanges, "Cancel")
}

func TestALateAnswerWritesNoOtherProject(t *testing.T) {
	f := newFolder(t)
	w := f.open("a.weft")
	f.put("a.weft", 2)
	w.save()
	late := w.questions[0]
	w.questions = nil
	w.NewProject()
	w.answer(saveChanges, "Discard")
	w.Ask(late)
	w.answer(replace, "Replace")
	f.wantVersion("a.weft", 2)
}

func TestTwoWindowsOnOneFile(t *testing.T) {
	f := newFolder(t)
	first, second := f.open("a.weft"), f.open("a.weft")
	first.edit(2)
	second.edit(3)
	first.Save(func() {})
	second.Save(func() {})
	first.settle()
	second.settle()
	if len(first.questions) > 0 {
		first, second = second, first
	}
	first.wantNoQuestion()
	f.wantVersion("a.weft", first.shown())
	second.answer(replace, "Replace")
	first.quit()
	first.answer(saveChanges, "Cancel")
}

func TestALostWindowLeavesADraftOfTheOnlyCopy(t *testing.T) {
	f := newFolder(t)
	w := f.open("a.weft")
	f.put("a.weft", 2)
	must(t, w.Abandon())
	next := f.open("a.weft")
	next.answer(recoverWork, "Recover")
	if next.shown() != 1 {
		t.Errorf("the draft has version %d", next.shown())
	}
}

func TestEachDraftIsOfferedUntilItIsSettled(t *testing.T) {
	f := newFolder(t)
	first, second := f.open("a.weft"), f.open("a.weft")
	first.edit(2)
	second.edit(3)
	first.crash()
	second.crash()

	recovered := 0
	for range 2 { // The first window stays open, and must not keep the other draft from the second.
		w := f.open("a.weft")
		w.answer(recoverWork, "Recover")
		recovered += w.shown()
	}
	if recovered != 2+3 {
		t.Errorf("the recovered versions add up to %d", recovered)
	}
}

func TestAnUndoneLibraryGoesAway(t *testing.T) {
	f := newFolder(t)
	must(t, os.CopyFS(f.path("more"), os.DirFS("../testdata/effects")))
	w := f.open("a.weft")
	has := func() bool {
		w.settle()
		_, ok := w.Libraries.Catalog().Lookup("user.paint")
		return ok
	}
	w.Edit(graph.AddLibrary{Dir: f.path("more")})
	if !has() {
		t.Error("the library's effect is missing")
	}
	w.Undo()
	if has() {
		t.Error("the library's effect is still there")
	}
}
