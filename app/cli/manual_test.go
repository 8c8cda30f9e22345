package cli

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/library"
)

var codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")

// follow does what a page of the manual shows, in an empty folder and with empty settings. A block of shell is
// run. Any other is saved under the name in its first line: a program here, and an effect's file in the user's folder.
func follow(t *testing.T, page string) {
	t.Helper()
	text, err := os.ReadFile("../../docs/" + page)
	if err != nil {
		t.Fatal(err)
	}
	inEmptyHome(t)
	own, err := library.UserDir()
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range codeBlock.FindAllStringSubmatch(string(text), -1) {
		language, code := block[1], block[2]
		name, _, _ := strings.Cut(strings.TrimPrefix(code, "// "), "\n")
		switch language {
		case "sh":
			for line := range strings.Lines(code) {
				runSmall(t, strings.TrimPrefix(line, "weft "))
			}
		case "dsl":
			err = os.WriteFile(name, []byte(code), 0o644)
		default:
			err = os.WriteFile(filepath.Join(own, name), []byte(code), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

// inEmptyHome moves to a folder that holds only the examples, as a checkout does, and to empty settings.
func inEmptyHome(t *testing.T) {
	t.Helper()
	work := t.TempDir()
	if err := os.CopyFS(filepath.Join(work, "assets/examples"), os.DirFS("../../assets/examples")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(work)
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
}

// runSmall runs a command, with few pixels and frames if it renders, and checks that it wrote its output.
func runSmall(t *testing.T, line string) {
	t.Helper()
	if strings.HasPrefix(line, "render ") {
		line += " --size 64x36 --fps 1"
	}
	succeed(t, line)
	words := strings.Fields(line)
	if i := slices.Index(words, "-o"); i >= 0 {
		if info, err := os.Stat(words[i+1]); err != nil || info.Size() == 0 {
			t.Errorf("weft %s wrote nothing (%v)", line, err)
		}
	}
}

func TestCommandLinePage(t *testing.T) {
	follow(t, "guide/cli.md")
	if got := readPNG(t, "still.png").Bounds().Dx(); got != 64 {
		t.Errorf("the still is %d wide, want 64", got)
	}
}

func TestSharingPage(t *testing.T) {
	script := strings.Join(codeBlocks(t, "docs/guide/sharing.md", "sh"), "")
	inReadersFolder(t)
	for line := range strings.Lines(script) {
		runSmall(t, strings.TrimPrefix(line, "weft "))
	}
	succeed(t, "check show-collected/show.weft")
	if !reflect.DeepEqual(readPNG(t, "again.png"), readPNG(t, "still.png")) {
		t.Error("the PNG's project does not draw the same frame again")
	}
}

func TestTutorial(t *testing.T) {
	follow(t, "guide/tutorial.md")
	runSmall(t, "convert poster.png -o poster.weft")
	runSmall(t, "render rings.dsl -o flat.png --set pond1.depth=0")
	runSmall(t, "check pond.zip")
	rings, flat := readPNG(t, "rings.png"), readPNG(t, "flat.png")
	for x := range rings.Bounds().Dx() {
		if rings.At(x, 4) != flat.At(x, 4) {
			return
		}
	}
	t.Error("the effect does not change the picture")
}
