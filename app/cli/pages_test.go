package cli

import (
	"image/color"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// codeBlocks returns the blocks of code in one language on a page, given by its path from the root of the project.
func codeBlocks(t *testing.T, page, language string) (blocks []string) {
	t.Helper()
	for _, block := range codeBlock.FindAllStringSubmatch(read(t, "../../"+page), -1) {
		if block[1] == language {
			blocks = append(blocks, block[2])
		}
	}
	if blocks == nil {
		t.Fatalf("%s shows no %s", page, language)
	}
	return blocks
}

func TestEffectsOfTheReferencePages(t *testing.T) {
	definition := codeBlocks(t, "docs/authors/effects.md", "js")[0]
	for _, tt := range []struct {
		page           string
		centre, corner uint8
	}{{"docs/authors/effects.md", 204, 4}, {"docs/authors/shaders.md", 51, 51}} {
		t.Run(tt.page, func(t *testing.T) {
			shader := codeBlocks(t, tt.page, "wgsl")[0]
			inWorkspace(t, "-- vignette/definition.js --\n"+definition+"-- vignette/main.wgsl --\n"+shader,
				"fill(color: [0.8, 0.8, 0.8, 1]).vignette(amount: 1).write(o0)")
			succeed(t, "check fx/vignette")
			succeed(t, "render a.dsl --library fx --size 999x999 -o a.png")
			picture := readPNG(t, "a.png")
			red := func(at int) uint8 { return color.NRGBAModel.Convert(picture.At(at, at)).(color.NRGBA).R }
			if got := red(499); got != tt.centre {
				t.Errorf("grey becomes %d at the centre, want %d", got, tt.centre)
			}
			if got := red(0); got != tt.corner {
				t.Errorf("grey becomes %d in a corner, want %d", got, tt.corner)
			}
		})
	}
}

// ownCommand matches a line of shell that is one of Weft's commands, with nothing piped and no window.
var ownCommand = regexp.MustCompile(`(?m)^(?:\./)?weft ((?:render|new|pack|bench) [^#|\n]*)(?:#.*)?$`)

func TestCommandsOfOtherPages(t *testing.T) {
	pages := []string{
		"README.md",
		"docs/authors/authoring.md",
		"docs/contributing/performance.md",
		"docs/guide/export.md",
		"docs/guide/noisemaker.md",
	}
	// These replacements make each command quick, with one output file and no argument that holds a space.
	simplify := strings.NewReplacer(`"Coral Reef"`, "Coral", "1920x1080", "64x36", "%04d", "one")
	for _, page := range pages {
		t.Run(page, func(t *testing.T) {
			commands := ownCommand.FindAllStringSubmatch(strings.Join(codeBlocks(t, page, "sh"), ""), -1)
			if commands == nil {
				t.Fatal("it shows no command")
			}
			inReadersFolder(t)
			for _, command := range commands {
				runSmall(t, simplify.Replace(command[1]))
			}
		})
	}
}

// inReadersFolder moves to a folder with the files that the pages assume a reader has, and gives it empty settings.
func inReadersFolder(t *testing.T) {
	t.Helper()
	inEmptyHome(t)
	for _, folder := range []string{"noisemaker", "frames"} {
		if err := os.Mkdir(folder, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	succeed(t, "convert assets/examples/welcome.dsl -o show.weft")
	for _, name := range []string{"program.dsl", "PROGRAM.dsl"} {
		if err := os.WriteFile(name, []byte(read(t, "assets/examples/welcome.dsl")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if out, err := exec.Command("ffmpeg", "-f", "lavfi", "-i", "sine=d=1", "track.wav").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}
