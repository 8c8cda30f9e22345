package workshop

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/library"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/ui/code"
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

func TestFromABuiltInToASavedCopy(t *testing.T) {
	lib, err := project.OpenLibrary(nil) // before the user has any folder
	must(t, err)
	news := make(chan struct{}, 1000)
	stop, err := lib.Watch(func(*effects.Catalog) { news <- struct{}{} })
	must(t, err)
	defer stop()
	follower := Follower{Changed: func() { news <- struct{}{} }}
	defer follower.Close()
	definition := func(id effects.ID, holding string) library.File {
		t.Helper()
		for {
			files := follower.Files(lib, id)
			if i := slices.IndexFunc(files, func(f library.File) bool {
				return filepath.Base(f.Name) == effects.DefinitionFile && strings.Contains(f.Text, holding)
			}); i >= 0 {
				return files[i]
			}
			select {
			case <-news:
			case <-time.After(time.Minute):
				t.Fatalf("never saw %q in the definition of %s", holding, id)
			}
		}
	}
	if file := definition("filter.levels", "'levels'"); file.Disk != "" {
		t.Errorf("a built-in is at %s", file.Disk)
	}
	for _, want := range []effects.ID{"user.levelsCopy", "user.levelsCopy2"} {
		if id, err := Do(lib, code.Copy{Effect: "filter.levels"}); id != want {
			t.Fatalf("the copy is %q, %v", id, err)
		}
	}
	file := definition("user.levelsCopy", "'levelsCopy'")
	must(t, os.WriteFile(file.Disk, []byte("\ufeff"+strings.ReplaceAll(file.Text+"// outside\n", "\n", "\r\n")), 0o644))
	file = definition("user.levelsCopy", "// outside\n")
	_, err = Do(lib, code.Save{Disk: file.Disk, Text: file.Text + "// inside\n"})
	must(t, err)
	definition("user.levelsCopy", "// inside\n")
	if saved, _ := os.ReadFile(file.Disk); !strings.HasPrefix(string(saved), "\ufeffimport") || !strings.HasSuffix(string(saved), "// outside\r\n// inside\r\n") {
		t.Errorf("the file lost its style: %q", saved)
	}

	id, err := Do(lib, code.Create{Name: "soft ripple", Kind: "mixer"})
	must(t, err)
	definition(id, "'Soft Ripple'")
}

func TestOpeningTheUsersEditor(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a shader.wgsl")
	t.Setenv(editorVariable, "touch -m")
	if _, err := Do(nil, code.OpenOutside{Disk: path}); err != nil {
		t.Error(err)
	} else if _, err := os.Stat(path); err != nil {
		t.Error("the command was not given the file")
	}
	t.Setenv(editorVariable, "no-such-editor")
	if _, err := Do(nil, code.OpenOutside{Disk: path}); err == nil || !strings.Contains(err.Error(), editorVariable) {
		t.Errorf("got %v", err)
	}
}
