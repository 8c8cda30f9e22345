package effectcode

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/app/editor/savefile"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/checksum"
	"github.com/weft/weft/library"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/host"
)

func TestMain(m *testing.M) {
	host.ServeIfChild()
	os.Exit(enginetest.Main(m))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sum(text string) checksum.Sum { return checksum.Of([]byte(text)) }

func TestFromABuiltInToASavedCopy(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	lib, err := project.OpenLibrary(nil) // The user has no folder of effects yet.
	must(t, err)
	news := make(chan struct{}, 1000)
	stop, err := lib.Watch(func(*effects.Catalog) { news <- struct{}{} })
	must(t, err)
	defer stop()
	watcher := fileWatcher{changed: func() { news <- struct{}{} }}
	defer watcher.close()
	awaitDefinition := func(id effects.ID, holding string) library.File {
		t.Helper()
		wanted := func(f library.File) bool {
			return filepath.Base(f.Name) == effects.DefinitionFile && strings.Contains(f.Text, holding)
		}
		for {
			files := watcher.files(lib, id)
			if i := slices.IndexFunc(files, wanted); i >= 0 {
				return files[i]
			}
			select {
			case <-news:
			case <-time.After(time.Minute):
				t.Fatalf("never saw %q in the definition of %s", holding, id)
			}
		}
	}
	if file := awaitDefinition("filter.levels", "'levels'"); file.Disk != "" {
		t.Errorf("a built-in is at %s", file.Disk)
	}
	dir, err := library.UserDir()
	must(t, err)
	for _, want := range []effects.ID{"user.levelsCopy", "user.levelsCopy2"} {
		if made, err := copyEffect(lib, "filter.levels", dir); made.ID != want {
			t.Fatalf("the copy is %q, %v", made.ID, err)
		}
	}

	file := awaitDefinition("user.levelsCopy", "'levelsCopy'")
	windowsStyle := "\ufeff" + strings.ReplaceAll(file.Text+"// outside\n", "\n", "\r\n")
	must(t, os.WriteFile(file.Disk, []byte(windowsStyle), 0o644))
	file = awaitDefinition("user.levelsCopy", "// outside\n")
	must(t, writeCode(file.Disk, file.Text+"// inside\n", sum(file.Text), checksum.Unknown))
	awaitDefinition("user.levelsCopy", "// inside\n")
	if saved, _ := os.ReadFile(file.Disk); string(saved) != windowsStyle+"// inside\r\n" {
		t.Errorf("the file lost its style: %q", saved)
	}
}

func TestCodeReplacesOnlyTheVersionThatWasSeen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "deleted/folder/main.wgsl")
	must(t, writeCode(path, "first", sum("gone"), checksum.Unknown))
	refused := func(base, approved checksum.Sum) checksum.Sum {
		t.Helper()
		changed, ok := errors.AsType[*savefile.ChangedError](writeCode(path, "mine", base, approved))
		if !ok {
			t.Fatalf("with the base %q and the approval %q, the file was replaced", base, approved)
		}
		return changed.Found
	}
	refused(checksum.Unknown, checksum.Unknown)
	approved := refused(sum("other"), checksum.Unknown)
	must(t, os.WriteFile(path, []byte("second"), 0o644))
	must(t, writeCode(path, "mine", sum("other"), refused(sum("other"), approved)))
	if saved, _ := os.ReadFile(path); string(saved) != "mine" {
		t.Errorf("the file holds %q", saved)
	}
}

func TestOpeningTheUsersEditor(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a shader.wgsl")
	t.Setenv(editorVariable, "touch -m")
	must(t, runEditor(path))
	if _, err := os.Stat(path); err != nil {
		t.Error("the command was not given the file")
	}
	t.Setenv(editorVariable, "no-such-editor")
	if err := runEditor(path); err == nil || !strings.Contains(err.Error(), editorVariable) {
		t.Errorf("got %v", err)
	}
}
