package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/runtime/engine/enginetest"
)

func TestConvertedProjectFindsItsLibraryAfterAMove(t *testing.T) {
	inWorkspace(t, "", "fill().gain(amount: 0.4).write(o0)")
	succeed(t, "convert a.dsl --library fx -o a.weft")
	moved := filepath.Join(t.TempDir(), "Vidéos", "проект 100%")
	if err := os.CopyFS(moved, os.DirFS(".")); err != nil {
		t.Fatal(err)
	}
	if err := os.RemoveAll("fx"); err != nil {
		t.Fatal(err)
	}
	t.Chdir(moved)
	succeed(t, "render a.weft --size 1x1 -o a.png")
	if red, _, _, _ := readPNG(t, "a.png").At(0, 0).RGBA(); red>>8 != 102 {
		t.Errorf("red is %d, want 102", red>>8)
	}
	if _, text, _ := weft("convert a.weft -o -"); !strings.Contains(text, "gain(amount: 0.4)") {
		t.Errorf("printed:\n%s", text)
	}
}

func TestConvertedProgramNamesFilesFromItsFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	enginetest.Write(t, ".", "-- a.dsl --\nsearch render\nmesh(file: \"models/a.obj\").write(o0)\n-- out/b.dsl --\n")
	if status, _, stderr := weft("convert a.dsl -o out/b.dsl"); status != exitOK {
		t.Fatal(stderr)
	}
	if text, _ := os.ReadFile("out/b.dsl"); !strings.Contains(string(text), `"../models/a.obj"`) {
		t.Errorf("wrote:\n%s", text)
	}
	if _, text, _ := weft("convert a.dsl -o -"); !strings.Contains(text, `"models/a.obj"`) {
		t.Errorf("printed:\n%s", text)
	}
	expectFault(t, "convert a.dsl -o ./a.dsl", "it is the program being read")
}

func TestPrintedProgramDoesNotNameTheUser(t *testing.T) {
	t.Chdir(t.TempDir())
	home, _ := filepath.Abs("lovelace")
	t.Setenv("HOME", home)
	enginetest.Write(t, ".", "-- a.dsl --\nsearch render\nmesh(file: \""+filepath.ToSlash(home)+"/a.obj\").write(o0)")
	_, text, stderr := weft("convert a.dsl -o -")
	if !strings.Contains(text, `"a.obj"`) || !strings.Contains(stderr, "a.obj is printed without its folder") {
		t.Errorf("it printed:\n%s\nand said:\n%s", text, stderr)
	}
}

func TestConvertWritesNoProgramThatIsTooLargeToRead(t *testing.T) {
	t.Chdir(t.TempDir())
	project := fmt.Sprintf(`{"weft": 1, "notes": {"note1": {"text": "%s"}}}`, strings.Repeat("a", 17<<20))
	must(t, os.WriteFile("a.weft", []byte(project), 0o666))
	expectFault(t, "convert a.weft -o a.dsl", "cannot be written as DSL that Weft can read: .* larger than 16 MiB")
	if exists("a.dsl") {
		t.Error("the program was written")
	}
}
