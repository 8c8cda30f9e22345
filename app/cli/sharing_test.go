package cli

import (
	"fmt"
	"image/color"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gosmallcaps"

	"github.com/weft/weft/runtime/engine/enginetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expectFailure is expectFault for a command that may print more than one line.
func expectFailure(t *testing.T, line, pattern string) {
	t.Helper()
	if status, _, said := weft(line); status != exitFault || !regexp.MustCompile(pattern).MatchString(said) {
		t.Errorf("weft %s: status %d, want 1 and a line matching %s:\n%s", line, status, pattern, said)
	}
}

// filesBelow lists the files in a folder, at any depth.
func filesBelow(t *testing.T, dir string) []string {
	t.Helper()
	var found []string
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			found = append(found, name)
		}
		return err
	}))
	return found
}

// paint writes a small picture of one colour.
func paint(t *testing.T, path, hex string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	program := filepath.Join(t.TempDir(), "paint.dsl")
	must(t, os.WriteFile(program, []byte("search synth\nflatColor(color: "+hex+").write(o0)"), 0o666))
	succeed(t, "render "+program+" --size 4x4 -o "+path)
}

const privateProject = `
-- secret-library/other.txt --
-- a.weft --
{"weft": 1, "width": 4, "height": 4, "output": "gain2", "audio": "secret-sound.wav", "secretField": 1,
 "fonts": ["secret-font.ttf"],
 "libraries": ["secret-library", "fx"],
 "notes": {"note1": {"text": "secret note"}}, "groups": {"group1": {"name": "secret group"}},
 "scenes": {"scene1": {"name": "secret scene"}},
 "nodes": {
  "clock1": {"effect": "user.clock", "name": "secret name", "group": "group1", "secretField": 2},
  "image1": {"effect": "synth.image", "values": {"file": {"file": "secret-client/a.png"}}},
  "image2": {"effect": "synth.image", "values": {"file": {"file": "secret-client/a.png"}}},
  "blend1": {"effect": "mixer.blend", "bypass": true,
    "inputs": {"in": {"from": "clock1"}, "tex": {"from": "image2"}}},
  "gain2": {"effect": "user.gain", "inputs": {"in": {"from": "blend1"}}, "values": {"amount": 0.5},
    "scenes": {"scene1": {"amount": 0.125}}}}}
`

func TestAPictureCarriesOnlyWhatDrawsItAndOnlyWhenAsked(t *testing.T) {
	inWorkspace(t, "", "")
	enginetest.Write(t, ".", privateProject)
	paint(t, "secret-client/a.png", "#ff0000")
	must(t, os.WriteFile("secret-sound.wav", silentWAV(), 0o666))

	succeed(t, "render a.weft -o plain.png")
	if strings.Contains(read(t, "plain.png"), "Weft") {
		t.Errorf("a PNG carries something by default: %q", read(t, "plain.png"))
	}
	expectFault(t, "render plain.png -o out.png", `^plain.png: error: this picture carries no project.*--embed`)

	succeed(t, "render a.weft -o a.png --embed --fps 4 --frame 8")
	if carried := read(t, "a.png"); strings.Contains(carried, "secret") || strings.Contains(carried, "0.125") {
		t.Errorf("the PNG carries more than draws it: %q", carried)
	}
	succeed(t, "render a.png -o b.png --embed")
	if read(t, "a.png") != read(t, "b.png") {
		t.Errorf("the PNG renders another:\n%q\n%q", read(t, "a.png"), read(t, "b.png"))
	}
	succeed(t, "render a.png -o first.png --frame 0")
	if first := readPNG(t, "first.png").At(0, 0); first == readPNG(t, "a.png").At(0, 0) {
		t.Errorf("frames 0 and 8 are both %v", first)
	}
	if status, _, said := weft("render a.weft -o a.jpg --embed"); status != exitUsage || !strings.Contains(said, "only a PNG") {
		t.Errorf("embedding in a JPEG gives status %d and %q", status, said)
	}
}

// silentWAV returns a sound file of four samples.
func silentWAV() []byte {
	return []byte("RIFF\x2c\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00" +
		"\x02\x00\x10\x00data\x08\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00")
}

func TestEachFrameOfASequenceKnowsItsNumber(t *testing.T) {
	inWorkspace(t, "", "clock().write(o0)")
	succeed(t, "render a.dsl --library fx --size 2x2 --fps 4 --frames 7-8 --embed -o f%d.png")
	for _, name := range []string{"f7.png", "f8.png"} {
		succeed(t, "render "+name+" --embed -o again.png")
		if read(t, name) != read(t, "again.png") {
			t.Errorf("%s renders another frame", name)
		}
	}
}

func TestAnEmbeddedProjectKeepsTheSoundThatDrivesIt(t *testing.T) {
	inWorkspace(t, "", `//weft: @audio("a.wav")`+"\nfill().gain(amount: audio(band: audioBand.low)).write(o0)")
	must(t, os.WriteFile("a.wav", silentWAV(), 0o666))
	succeed(t, "render a.dsl --library fx --size 2x2 --embed -o a.png")
	if !strings.Contains(read(t, "a.png"), `"audio": "a.wav"`) {
		t.Errorf("the sound is not named in %q", read(t, "a.png"))
	}
}

// giftEffect imports a file by a path that the test fills in.
const giftEffect = `
-- %[1]s/definition.js --
import data from '%[2]s'
export default { name: 'Gift', namespace: 'user', func: 'gift', passes: [{ program: 'main', outputs: { color: 'outputTex' } }],
  globals: { red: { type: 'float', default: data.red, min: 0, max: 1, uniform: 'red' } } }
-- %[1]s/main.wgsl --
@group(0) @binding(0) var<uniform> red: f32;
return vec4f(red, 0, 0, 1);
`

const giftProject = `
-- %s --
{"weft": 1, "width": 2, "height": 2, "libraries": [%q], "output": "gift1", "nodes": {"gift1": {"effect": "user.gift"}}}
`

func TestAProjectCannotWidenWhatItsEffectsRead(t *testing.T) {
	for _, tt := range []struct {
		name, project, library, effect, imported string
		allowed                                  bool
	}{
		{"the folder above", "home/gift/a.weft", "..", "home/gift/fx", "../../private.json", false},
		{"an effect beside the project's folder", "home/gift/shows/a.weft", "../..", "home/gift/fx", "../../private.json", false},
		{"a link as the library", "home/gift/a.weft", "up", "home/gift/fx", "../../private.json", false},
		{"a link to the file", "home/gift/a.weft", "..", "home/gift/fx", "../up/private.json", false},
		{"its own data", "home/gift/a.weft", "..", "home/gift/fx", "../own.json", true},
		{"a project kept inside a library", "home/gift/a.weft", "..", "home/fx", "../private.json", true},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			enginetest.Write(t, ".", "-- home/private.json --\n{\"red\": 0.2}\n-- home/gift/own.json --\n{\"red\": 0.2}\n"+
				fmt.Sprintf(giftEffect, tt.effect, tt.imported)+fmt.Sprintf(giftProject, tt.project, tt.library))
			must(t, os.Symlink("..", "home/gift/up"))
			flags := ""
			if !tt.allowed {
				const refusal = `private.json is outside .*gift, the folder that this effect came in with the project`
				expectFailure(t, "render "+tt.project+" -o out.png", refusal)
				weft("convert " + tt.project + " -o moved.weft")
				expectFailure(t, "render moved.weft -o out.png", refusal)
				flags = " --library home"
			}
			succeed(t, "render "+tt.project+" -o out.png"+flags)
			if got := color.NRGBAModel.Convert(readPNG(t, "out.png").At(0, 0)); got != (color.NRGBA{51, 0, 0, 255}) {
				t.Errorf("the picture is %v", got)
			}
		})
	}
}

func TestALibraryThatReplacesABuiltInSaysSo(t *testing.T) {
	inWorkspace(t, `
-- mine/definition.js --
export default { name: 'Mine', namespace: 'synth', func: 'plasma', passes: [{ program: 'main', outputs: { color: 'outputTex' } }] }
-- mine/main.wgsl --
return vec4f(1);
`, "")
	must(t, os.WriteFile("a.dsl", []byte("search synth\nplasma().write(o0)"), 0o666))
	for _, line := range []string{"render a.dsl --size 2x2 -o a.png", "check a.dsl", "check fx/mine"} {
		status, _, said := weft(line + " --library fx")
		if status != exitOK || !strings.Contains(said, "synth.plasma replaces the built-in effect") {
			t.Errorf("weft %s gives status %d and %q", line, status, said)
		}
	}
}

// scatteredProject takes two pictures of one name, a sequence and two libraries from outside its folder.
const scatteredProject = `
-- lib/LICENSE --
Free to use.
-- lib/private.json --
{}
-- lib/common/red.json --
{"red": 0.2}
-- synth/pond/definition.js --
export default { name: 'Pond', passes: [{ program: 'main', outputs: { color: 'outputTex' } }] }
-- synth/pond/main.wgsl --
return vec4f(0, 0, 0.1, 1);
-- show/show.weft --
{"weft": 1, "width": 4, "height": 4, "libraries": ["../lib", "../synth/pond", "../fx"], "output": "blend4", "nodes": {
 "gift1": {"effect": "user.gift"},
 "pond1": {"effect": "synth.pond"},
 "image1": {"effect": "synth.image", "values": {"file": {"file": "../one/a.png"}}},
 "image2": {"effect": "synth.image", "values": {"file": {"file": "linked/A.png"}}},
 "image3": {"effect": "synth.image", "values": {"file": {"file": "own:1.png"}}},
 "video1": {"effect": "synth.video", "values": {"file": {"file": "../one/f%02d.png"}}},
 "blend1": {"effect": "mixer.blend", "values": {"mode": 1}, "inputs": {"in": {"from": "gift1"}, "tex": {"from": "pond1"}}},
 "blend2": {"effect": "mixer.blend", "values": {"mode": 1}, "inputs": {"in": {"from": "blend1"}, "tex": {"from": "image1"}}},
 "blend3": {"effect": "mixer.blend", "values": {"mode": 1}, "inputs": {"in": {"from": "blend2"}, "tex": {"from": "image2"}}},
 "blend4": {"effect": "mixer.blend", "values": {"mode": 1}, "inputs": {"in": {"from": "blend3"}, "tex": {"from": "video1"}}}}}
`

func inScatteredWorkspace(t *testing.T) {
	t.Helper()
	inWorkspace(t, "", "")
	enginetest.Write(t, ".", scatteredProject+fmt.Sprintf(giftEffect, "lib/gift", "../common/red.json"))
	for path, hex := range map[string]string{
		"one/a.png": "#102000", "two/A.png": "#001020", "one/f01.png": "#080808", "one/f02.png": "#181818",
		"show/own:1.png": "#ffffff",
	} {
		paint(t, path, hex)
	}
	must(t, os.Symlink("../two", "show/linked"))
}

func TestCheckListsWhatIsReadFromOutside(t *testing.T) {
	inScatteredWorkspace(t)
	status, _, said := weft("check show/show.weft")
	here, err := filepath.EvalSymlinks(".")
	must(t, err)
	here, _ = filepath.Abs(here)
	for _, want := range []string{"effects in %s/lib,", "image1 reads %s/one/a.png,", "image2 reads %s/two/A.png,", "video1 reads %s/one/f%%02d.png,"} {
		if want = fmt.Sprintf(want, here); !strings.Contains(said, want) {
			t.Errorf("there is no %q in:\n%s", want, said)
		}
	}
	if status != exitOK || strings.Count(said, "[outside]") != 6 {
		t.Errorf("status %d, want 0 and six notes:\n%s", status, said)
	}
}

func TestCollectedProjectOpensAlone(t *testing.T) {
	inScatteredWorkspace(t)
	const render = " --fps 24 --frames 0-1 -o -"
	before := succeed(t, "render show/show.weft"+render)
	succeed(t, "collect show/show.weft -o out")
	want := strings.Fields(`effects/lib/LICENSE effects/lib/common/red.json effects/lib/gift/definition.js
		effects/lib/gift/wgsl/main.wgsl effects/pond/synth/pond/definition.js effects/pond/synth/pond/wgsl/main.wgsl
		media/A-2.png media/a.png media/own_1.png media/sequence/f01.png media/sequence/f02.png show.weft`)
	if got := filesBelow(t, "out"); !slices.Equal(got, want) {
		t.Errorf("collected %v, want %v", got, want)
	}
	expectFault(t, "collect show/show.weft -o out", "it is not empty")

	moved := filepath.Join(t.TempDir(), "moved")
	must(t, os.Rename("out", moved))
	for _, dir := range strings.Fields("lib synth fx one two show") {
		must(t, os.RemoveAll(dir))
	}
	succeed(t, "check "+moved+"/show.weft")
	if after := succeed(t, "render "+moved+"/show.weft"+render); after != before {
		t.Errorf("the collected project draws %v, and the original %v", []byte(after[:4]), []byte(before[:4]))
	}
}

// Each command runs as a program of its own, because a process lists the computer's fonts only once.
func TestCollectBringsTheFonts(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the test installs a font in the way of Linux")
	}
	t.Chdir(t.TempDir())
	withFonts := func(data, line string) string {
		t.Helper()
		data, _ = filepath.Abs(data)
		command := exec.CommandContext(t.Context(), os.Args[0], strings.Fields(line)...)
		command.Env = append(os.Environ(), commandVariable+"=1", "XDG_DATA_HOME="+data)
		said, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("weft %s: %v\n%s", line, err, said)
		}
		return string(said)
	}
	must(t, os.MkdirAll("mine/fonts", 0o777))
	must(t, os.WriteFile("mine/fonts/smallcaps.ttf", gosmallcaps.TTF, 0o666))
	program := "search synth\nlettering(text: \"ab\", font: \"Go Smallcaps\", size: 0.5).write(o0)"
	must(t, os.WriteFile("a.dsl", []byte(program), 0o666))
	const render = " --size 32x32 --frame 0 -o -"
	want := withFonts("mine", "render a.dsl"+render)
	withFonts("mine", "collect a.dsl -o out")
	if got := filesBelow(t, "out"); !slices.Equal(got, []string{"a.weft", "fonts/smallcaps.ttf"}) {
		t.Errorf("collected %v", got)
	}
	if withFonts("theirs", "render out/a.weft"+render) != want || withFonts("theirs", "render a.dsl"+render) == want {
		t.Error("on a computer without the font, only the collected project should draw the same text")
	}
}

func TestCollectNeedsAllThatTheOutputDoes(t *testing.T) {
	inScatteredWorkspace(t)
	must(t, os.Remove("show/own:1.png"))
	status, _, said := weft("collect show/show.weft -o spare")
	if status != exitOK || !strings.Contains(said, "warning: ") || !strings.Contains(said, "own:1.png cannot be collected") {
		t.Errorf("a missing file of an unused node gives status %d and %q", status, said)
	}
	must(t, os.Remove("one/a.png"))
	expectFailure(t, "collect show/show.weft -o out", `show.weft:4:\d+: error: .*a.png cannot be collected`)
	if exists("out") {
		t.Error("a failed collection leaves its folder")
	}
}

func TestOutputsNeverReplaceTheirSource(t *testing.T) {
	inWorkspace(t, "", "clock().write(o0)")
	succeed(t, "render a.dsl --library fx --size 2x2 --frame 100 --embed -o still1.png")
	succeed(t, "pack user.clock --library fx -o clock.zip")
	must(t, os.Symlink("a.dsl", "link.png"))
	before := read(t, "still1.png") + read(t, "a.dsl")
	expectFault(t, "render still1.png -o ./still1.png", "would replace still1.png, which is being rendered")
	expectFault(t, "render still1.png --frames 0-3 -o still%d.png", "would replace still1.png")
	expectFault(t, "render a.dsl --library fx -o link.png", "would replace a.dsl")
	expectFault(t, "pack clock.zip", "the effect comes from that zip")
	if read(t, "still1.png")+read(t, "a.dsl") != before {
		t.Error("a source has changed")
	}
}

func TestPercentSignsInOutputNames(t *testing.T) {
	inWorkspace(t, "", "fill().write(o0)")
	for name, want := range map[string]string{
		"100%done.png":  "100%done.png",
		"100%%.png":     "100%.png",
		"50%%_%02d.png": "50%_00.png 50%_01.png",
	} {
		dir := t.TempDir()
		succeed(t, "render a.dsl --library fx --size 2x2 --fps 0.2 -o "+filepath.Join(dir, name))
		if got := strings.Join(filesBelow(t, dir), " "); got != want {
			t.Errorf("%s writes %s, want %s", name, got, want)
		}
	}
}

func TestNamesNeedNotBeUTF8(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems have no such names")
	}
	inWorkspace(t, "", "")
	paint(t, "caf\xe9/\xe9t\xe9.png", "#336699")
	must(t, os.Rename("fx", "f\xe9"))
	must(t, os.WriteFile("\xe9.dsl", []byte("search synth, user\nimage().gain(amount: 1).write(o0)"), 0o666))
	succeed(t, "render \xe9.dsl --library f\xe9 --size 4x4 --set image1.file=caf\xe9/\xe9t\xe9.png --embed -o \xe8.png")
	succeed(t, "convert \xe8.png -o \xe8.weft")
	weft("convert \xe8.weft -o \xe8.dsl")
	for _, source := range []string{"\xe8.weft", "\xe8.dsl --library f\xe9"} {
		if got := succeed(t, "render "+source+" -o - --frame 0"); got[:4] != "\x33\x66\x99\xff" {
			t.Errorf("%q draws %q", source, got[:4])
		}
	}
	for _, fault := range []string{"export default {", "throw new Error('no')"} {
		must(t, os.WriteFile("f\xe9/gain/definition.js", []byte("\n"+fault), 0o666))
		if _, _, said := weft("check f\xe9/gain"); !strings.HasPrefix(said, "f\xe9/gain/definition.js:2:") {
			t.Errorf("%s is reported as %q", fault, said)
		}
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
