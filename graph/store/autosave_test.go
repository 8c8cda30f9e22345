package store_test

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/graph/store"
)

const editorVariable = "WEFT_TEST_EDITOR"

func TestMain(m *testing.M) {
	if dir := os.Getenv(editorVariable); dir != "" {
		edit(dir)
	}
	os.Exit(m.Run())
}

// edit acts as an editor that saves and autosaves as fast as it can, until it is killed or its test ends.
func edit(dir string) {
	go func() {
		_, _ = os.Stdin.Read(make([]byte, 1))
		os.Exit(1)
	}()
	path := filepath.Join(dir, "a.weft")
	a := must(store.StartAutosave(dir, 0, func(err error) { panic(err) }))
	for {
		doc := graphtest.Large(200)
		a.Update(store.UnsavedWork{Doc: doc, Path: path})
		if err := store.Save(path, doc); err != nil {
			panic(err)
		}
		if len(drafts(dir)) > 0 {
			fmt.Println("saved")
		}
	}
}

func drafts(dir string) []string { return must(filepath.Glob(filepath.Join(dir, "*.draft"))) }

func waitFor(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func TestAKilledEditorLosesNothing(t *testing.T) {
	want := graphtest.Large(200)
	for round := range 5 {
		dir := t.TempDir()
		editor := exec.Command(must(os.Executable()))
		editor.Env = append(os.Environ(), editorVariable+"="+dir)
		must(editor.StdinPipe())
		out := must(editor.StdoutPipe())
		check(t, editor.Start())
		must(bufio.NewReader(out).ReadString('\n'))
		if found := must(store.Recover(dir)); len(found) > 0 {
			t.Error("a running editor's draft was offered")
		}
		time.Sleep(time.Duration(round) * 700 * time.Microsecond)
		check(t, editor.Process.Kill())
		_ = editor.Wait()

		found := must(store.Recover(dir))
		if len(found) != 1 || found[0].Path != filepath.Join(dir, "a.weft") || len(must(store.Recover(dir))) > 0 {
			t.Fatalf("drafts = %v, want one, offered once", found)
		}
		got := []*graph.Document{found[0].Doc, load(t, found[0].Path)}
		if diff := cmp.Diff([]*graph.Document{want, want}, got, sameDocument); diff != "" {
			t.Fatal(diff)
		}
		check(t, found[0].Release())
		check(t, must(store.Recover(dir))[0].Discard())
		if len(drafts(dir)) > 0 {
			t.Error("the discarded draft is still there")
		}
	}
}

func TestSavedWorkLeavesNoDraft(t *testing.T) {
	dir := t.TempDir()
	a := must(store.StartAutosave(dir, time.Hour, func(err error) { t.Error(err) }))
	a.Update(store.UnsavedWork{Doc: graph.New()})
	waitFor(t, "the draft", func() bool { return len(drafts(dir)) == 1 })
	a.Clear()
	waitFor(t, "its removal", func() bool { return len(drafts(dir)) == 0 })
	check(t, a.Close())
	if left := must(os.ReadDir(dir)); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestReleaseKeepsTheLatestWork(t *testing.T) {
	dir := t.TempDir()
	a := must(store.StartAutosave(dir, time.Hour, func(err error) { t.Error(err) }))
	a.Update(store.UnsavedWork{Doc: graph.New()})
	waitFor(t, "the first draft", func() bool { return len(drafts(dir)) == 1 })
	a.Update(store.UnsavedWork{Doc: graph.New(), Program: "latest", Base: "1234"})
	check(t, a.Release())
	found := must(store.Recover(dir))
	if len(found) != 1 || found[0].Program != "latest" || found[0].Base != "1234" {
		t.Fatalf("the drafts are %+v", found)
	}
	check(t, found[0].Discard())
}

func TestDraftsAndRecentFilesKeepNamesThatAreNotUTF8(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "caf\xe9.weft")
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		t.Skipf("this file system takes only UTF-8 names: %v", err)
	}
	code := []store.UnsavedFile{{Name: "\xe9.wgsl", Disk: "/\xe9.wgsl", Before: "// \xe8", After: "// \xe9"}}
	a := must(store.StartAutosave(dir, time.Hour, func(err error) { t.Error(err) }))
	a.Update(store.UnsavedWork{Doc: graph.New(), Path: path, Code: code})
	check(t, a.Release())
	draft := must(store.Recover(dir))[0]
	if draft.Path != path || !slices.Equal(draft.Code, code) {
		t.Errorf("the draft is of %q, with %q", draft.Path, draft.Code)
	}
	check(t, draft.Discard())

	recent := store.Recent(filepath.Join(dir, "recent.json"))
	check(t, recent.Add(path))
	check(t, recent.Add(path))
	if got := recent.List(); !slices.Equal(got, []string{path}) {
		t.Errorf("the recent files are %q", got)
	}
}

func TestAutosaveReportsAFailureAndTriesAgain(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "drafts")
	failures := make(chan error, 1)
	a := must(store.StartAutosave(dir, time.Millisecond, func(err error) { failures <- err }))
	check(t, os.RemoveAll(dir))
	a.Update(store.UnsavedWork{Doc: graph.New()})
	if err := <-failures; !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the failure is %v", err)
	}
	check(t, os.Mkdir(dir, 0o777))
	waitFor(t, "the draft", func() bool { return len(drafts(dir)) == 1 })
	check(t, a.Close())
}

func TestAnUnreadableDraftIsKept(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "a.draft"), []byte(`{"project": {"weft": 9}}`), 0o666))
	if found, err := store.Recover(dir); len(found) > 0 || err == nil || len(drafts(dir)) != 1 {
		t.Errorf("Recover = %v, %v, leaving %v", found, err, drafts(dir))
	}
}

func TestRecent(t *testing.T) {
	dir := t.TempDir()
	recent := store.Recent(filepath.Join(dir, "state", "recent.json"))
	var paths []string
	var editors sync.WaitGroup
	for i := range 4 {
		path := filepath.Join(dir, fmt.Sprint(i))
		check(t, os.WriteFile(path, nil, 0o666))
		paths = append(paths, path)
		editors.Go(func() {
			if err := recent.Add(path); err != nil {
				t.Error(err)
			}
		})
	}
	editors.Wait()
	check(t, recent.Add(paths[2]))
	check(t, os.Remove(paths[3]))
	if got := recent.List(); !slices.Equal(slices.Sorted(slices.Values(got)), paths[:3]) || got[0] != paths[2] {
		t.Errorf("List = %v, want the first three with 2 first", got)
	}
}
