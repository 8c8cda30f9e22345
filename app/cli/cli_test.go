package cli

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/host"
)

// commandVariable makes the test program weft itself, for other programs to run.
const commandVariable = "WEFT_TEST_COMMAND"

func TestMain(m *testing.M) {
	host.ServeIfChild()
	if os.Getenv(commandVariable) != "" {
		os.Exit(Run(os.Args[1:], Env{Stdout: os.Stdout, Stderr: os.Stderr}))
	}
	os.Exit(enginetest.Main(m))
}

// inWorkspace moves to a folder that holds a library "fx" with the test effects and those of an archive,
// and a program "a.dsl" with those chains from its second line.
func inWorkspace(t *testing.T, archive, chains string) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.Rename(enginetest.Library(t, archive), "fx"); err != nil {
		t.Fatal(err)
	}
	enginetest.Write(t, ".", "-- a.dsl --\nsearch user\n"+chains)
}

func weft(line string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	status = Run(strings.Fields(line), Env{Stdout: &out, Stderr: &errs})
	return status, out.String(), errs.String()
}

// succeed runs a command that must say nothing on standard error.
func succeed(t *testing.T, line string) string {
	t.Helper()
	status, stdout, stderr := weft(line)
	if status != exitOK || stderr != "" {
		t.Fatalf("weft %s: status %d\n%s", line, status, stderr)
	}
	return stdout
}

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestRender(t *testing.T) {
	for _, tt := range []struct {
		name, chains, flags string
		want                color.NRGBA
	}{
		{"keeps alpha", "fill(color: [0.2, 0, 0, 0.2])", "", color.NRGBA{255, 0, 0, 51}},
		{"or lays the picture over black", "fill(color: [0.2, 0, 0, 0.2])", "--opaque", color.NRGBA{51, 0, 0, 255}},
		{"a frame at a rate", "clock()", "--fps 12/3 --frame 8", color.NRGBA{51, 51, 8, 255}},
		{"plays up to a frame with state", "counter()", "--frame 70", color.NRGBA{71, 0, 0, 255}},
		{"and jumps to it without", "fill()", "--frame 2000000000", color.NRGBA{255, 0, 0, 255}},
		{"sets values by ID or effect", "fill().gain()", "--set gain1.amount=0.2 --set fill.color=#00ff00", color.NRGBA{0, 51, 0, 255}},
		{"a value replaces a driver", "fill().gain(amount: osc())", "--set gain1.amount=0.4 --no-optimize", color.NRGBA{102, 0, 0, 255}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			inWorkspace(t, "", tt.chains+".write(o0)")
			succeed(t, "render a.dsl --library fx --size 5x3 -o 100%.png "+tt.flags)
			picture := readPNG(t, "100%.png")
			if got := color.NRGBAModel.Convert(picture.At(4, 2)); got != tt.want || picture.Bounds().Size() != image.Pt(5, 3) {
				t.Errorf("got %v at %v, want %v at 5x3", got, picture.Bounds().Size(), tt.want)
			}
		})
	}
}

func TestRenderSequence(t *testing.T) {
	inWorkspace(t, "", "counter().write(o0)")
	succeed(t, "render a.dsl --library fx --size 2x2 --frames 9-11 -o f%03d.png")
	succeed(t, "render a.dsl --library fx --size 2x2 --fps 0.5 -o loop%d.png")
	files, _ := filepath.Glob("*.png")
	if want := strings.Fields("f009.png f010.png f011.png loop0.png loop1.png loop2.png loop3.png loop4.png"); !slices.Equal(files, want) {
		t.Fatalf("wrote %v, want %v", files, want)
	}
	for i, file := range files[:3] {
		if red, _, _, _ := readPNG(t, file).At(0, 0).RGBA(); int(red>>8) != 10+i {
			t.Errorf("%s counted %d, want %d", file, red>>8, 10+i)
		}
	}
}

const faulty = `
-- badScript.js --
passes: [{ program: "main", outputs: { color: "outputTex" } ],
-- badShader.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- badShader/main.wgsl --
let x = 1.0;
return vec4f(x, x x, x);
-- badType.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- badType/main.wgsl --
let x = vec3f(1.0);
let y = vec2f(1.0);
return vec4f(cross(x, y), 1.0);
`

func TestFaultsGiveOneLocatedLine(t *testing.T) {
	const render = "render a.dsl --library fx -o out.png "
	for _, tt := range []struct{ name, chain, line, want string }{
		{"a missing file", "fill()", "render nope.dsl -o out.png", `^nope.dsl: error: cannot read it: no such file`},
		{"a missing project", "fill()", "render nope.weft -o out.png", `^nope.weft: error: .*no such file`},
		{"a missing library", "fill()", render + "--library nope", `error: .*nope`},
		{"a missing folder", "fill()", render + "-o nope/out.png", `^weft: error: cannot write nope/out.png: there is no folder nope`},
		{"an unknown effect", "fill()", "render a.dsl -o out.png", `^a.dsl:2:1: error: .*--library`},
		{"DSL syntax", "fill(speed: )", render, `^a.dsl:2:13: error: `},
		{"JavaScript syntax", "badScript()", render, `^fx/badScript/definition.js:2:61: error: `},
		{"WGSL syntax", "badShader().add(tex: badShader())", render, `^fx/badShader/wgsl/main.wgsl:2:19: error: `},
		{"WGSL types", "badType()", render, `^fx/badType/wgsl/main.wgsl:3:\d+: error: `},
		{"an unknown node", "fill()", render + "--set fil1.speed=1", `^--set fil1.speed: error: .*did you mean "fill1"`},
		{"an unknown parameter", "fill()", render + "--set fill1.zzz=1", `^--set fill1.zzz: error: .*the parameters are color, speed`},
	} {
		t.Run(tt.name, func(t *testing.T) {
			inWorkspace(t, faulty, tt.chain+".write(o0)")
			expectFault(t, tt.line, tt.want)
		})
	}
}

func TestNoAdapter(t *testing.T) {
	inWorkspace(t, "", "fill().write(o0)")
	t.Setenv("VK_DRIVER_FILES", os.DevNull)
	t.Setenv("VK_ICD_FILENAMES", os.DevNull)
	for _, line := range []string{"render a.dsl --library fx -o out.png", "bench a.dsl --library fx", "doctor"} {
		expectFault(t, line, `^weft: error: no graphics adapter found; .*mesa-vulkan-drivers`)
	}
}

func TestDoctorSaysWhatIsMissing(t *testing.T) {
	inWorkspace(t, faulty, "")
	t.Setenv("PATH", t.TempDir())
	for _, step := range []struct{ install, want string }{
		{"", "apt install ffmpeg"}, {"ffmpeg", "without ffprobe"}, {"ffprobe", "cannot write H.264 MP4 or HAP\n"}, {"", "set aside     user.badScript"},
	} {
		if step.install != "" {
			script := "#!/bin/sh\nfor e in gif libvpx-vp9 prores_ks; do echo V..... $e; done"
			if err := os.WriteFile(filepath.Join(os.Getenv("PATH"), step.install), []byte(script), 0o777); err != nil {
				t.Fatal(err)
			}
		}
		if said := succeed(t, "doctor --library fx"); !strings.Contains(said, step.want) {
			t.Errorf("want %q in:\n%s", step.want, said)
		}
	}
}

func expectFault(t *testing.T, line, pattern string) {
	t.Helper()
	status, _, stderr := weft(line)
	if status != exitFault || strings.Count(stderr, "\n") != 1 || !regexp.MustCompile(pattern).MatchString(stderr) {
		t.Errorf("weft %s: status %d, want 1 and one line matching %s:\n%s", line, status, pattern, stderr)
	}
	if _, err := os.Stat("out.png"); err == nil {
		t.Error("it wrote a picture all the same")
	}
}

func TestUsage(t *testing.T) {
	for line, want := range map[string]string{
		"render a.dsl":                         "say what to write with -o (see weft render --help)",
		"render -o a.png":                      "name a project",
		"check":                                "name what to check",
		"new":                                  "a name",
		"pack":                                 "name the effect",
		"completion":                           "name the shell",
		"render a.dsl -o a.png --fps 1/0":      "at most",
		"render a.dsl -o a.xyz":                "must end in .png, .jpg",
		"render a.dsl -o a.png --size 12":      "such as 1920x1080",
		"render a.dsl -o a.png --size 1x99999": "from 1 to 16384",
		"render a.dsl -o a.png --frames 0-9":   "frame%04d.png",
		"render a.dsl -o a.png --frame 1 --frames 1-1": "can't be used together",
		"render a.dsl -o a.png --fps 0":                "above 0",
		"render a.dsl -o a.png --set amount":           "glow1.radius=20",
		"convert a.dsl -o a.png":                       ".weft or .dsl",
		"bench a.dsl --frames 0":                       "at least 1",
		"lsit":                                         `did you mean "list"`,
		"--frobnicate":                                 "unknown flag",
	} {
		if status, _, stderr := weft(line); status != exitUsage || !strings.Contains(stderr, want) {
			t.Errorf("weft %s: status %d, want 2 and %q:\n%s", line, status, want, stderr)
		}
	}
	if help := succeed(t, "help render"); !strings.Contains(help, "--size=WxH") {
		t.Errorf("help is:\n%s", help)
	}
}

func TestEditorGetsTheFileOrTheExample(t *testing.T) {
	inWorkspace(t, "", "fill().write(o0)")
	for line, least := range map[string]int{"": 6, "a.dsl --library fx": 1} {
		nodes := 0
		status := Run(strings.Fields(line), Env{Stderr: os.Stderr, Edit: func(p *project.Project) error {
			nodes = len(p.Doc.Nodes)
			return nil
		}})
		if status != exitOK || nodes < least {
			t.Errorf("weft %s: status %d with %d nodes", line, status, nodes)
		}
	}
}

func TestALauncherGetsAWindowForAFileThatDoesNotOpen(t *testing.T) {
	inWorkspace(t, "", "nothing().write(o0)")
	for line, want := range map[string]string{"--desktop a.dsl": "a.dsl", "a.dsl": ""} {
		refused := ""
		status := Run(strings.Fields(line), Env{Stderr: io.Discard, Edit: func(p *project.Project) error {
			refused = p.Refused
			return nil
		}})
		if refused != want || (status == exitOK) != (want != "") {
			t.Errorf("weft %s: status %d, and the editor is told of %q", line, status, refused)
		}
	}
}

func TestListedExamplesRun(t *testing.T) {
	t.Chdir(t.TempDir())
	var listed []listedEffect
	if err := json.Unmarshal([]byte(succeed(t, "list --json")), &listed); err != nil || len(listed) < 10 {
		t.Fatalf("%d effects, %v", len(listed), err)
	}
	for _, e := range listed {
		enginetest.Write(t, ".", "-- e.dsl --\n"+e.Example)
		if plan := succeed(t, "plan e.dsl"); !strings.Contains(plan, e.Func+"1") || len(e.Tags) == 0 {
			t.Errorf("%s has tags %v, and its example plans:\n%s", e.Func, e.Tags, plan)
		}
	}
	if found := succeed(t, "list gauss blur"); !strings.HasPrefix(found, "filter.gaussianBlur") {
		t.Errorf("a search gave:\n%s", found)
	}
}

func TestBench(t *testing.T) {
	inWorkspace(t, "", "counter(times: 3).gain().write(o0)")
	// A pair for the count, and a picture for each node; tuned, the last two passes are one.
	for flag, want := range map[string]benchResult{"--no-optimize": {Passes: 5, TextureMiB: 4}, "": {Passes: 4, TextureMiB: 3}} {
		var got benchResult
		if err := json.Unmarshal([]byte(succeed(t, "bench a.dsl --library fx --size 512x256 --frames 3 --json "+flag)), &got); err != nil {
			t.Fatal(err)
		}
		if got.Passes != want.Passes || got.TextureMiB != want.TextureMiB || got.FrameMs <= 0 || got.FirstFrameMs <= 0 || got.Adapter == "" {
			t.Errorf("%s: got %+v, want %d passes and %v MiB", flag, got, want.Passes, want.TextureMiB)
		}
	}
}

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
	if _, text, said := weft("convert a.dsl -o -"); !strings.Contains(text, `"a.obj"`) || !strings.Contains(said, "a.obj is printed without its folder") {
		t.Errorf("it printed:\n%s\nand said:\n%s", text, said)
	}
}

func TestPackPrefersTheUsersEffect(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	succeed(t, "new glow")
	succeed(t, "pack glow")
	succeed(t, "pack user.glow -o mine.zip")
	succeed(t, "pack filter.glow -o builtin.zip")
	if packed := read(t, "glow.zip"); packed != read(t, "mine.zip") || packed == read(t, "builtin.zip") {
		t.Error("it packed another")
	}
}

func TestCheck(t *testing.T) {
	inWorkspace(t, faulty, "fill().write(o0)")
	if summary := succeed(t, "check fx/ramp fx/gain/wgsl/main.wgsl a.dsl --library fx"); summary != "checked 2 effects and 1 graph: 0 errors, 0 warnings\n" {
		t.Errorf("got %q", summary)
	}
	status, stdout, _ := weft("check fx --json")
	var findings []struct {
		Severity string
		Span     struct{ File string }
	}
	if err := json.Unmarshal([]byte(stdout), &findings); err != nil || status != exitFault {
		t.Fatalf("status %d, %v", status, err)
	}
	var files []string
	for _, d := range findings {
		if d.Severity == "error" {
			files = append(files, d.Span.File)
		}
	}
	if want := []string{"fx/badScript/definition.js", "fx/badShader/wgsl/main.wgsl", "fx/badType/wgsl/main.wgsl"}; !slices.Equal(files, want) {
		t.Errorf("errors in %v, want %v", files, want)
	}
}
