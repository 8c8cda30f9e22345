package cli

import (
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/runtime/export"
	"github.com/weft/weft/runtime/plan"
)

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
		{
			"a missing folder", "fill()", render + "-o nope/out.png",
			`^weft: error: cannot write nope/out.png: there is no folder nope`,
		},
		{"an unknown effect", "fill()", "render a.dsl -o out.png", `^a.dsl:2:1: error: .*--library`},
		{"DSL syntax", "fill(speed: )", render, `^a.dsl:2:13: error: `},
		{"JavaScript syntax", "badScript()", render, `^fx/badScript/definition.js:2:61: error: `},
		{"WGSL syntax", "badShader().add(tex: badShader())", render, `^fx/badShader/wgsl/main.wgsl:2:19: error: `},
		{"WGSL types", "badType()", render, `^fx/badType/wgsl/main.wgsl:3:\d+: error: `},
		{
			"an unknown node", "fill()", render + "--set fil1.speed=1",
			`^--set fil1.speed: error: .*did you mean "fill1"`,
		},
		{
			"an unknown parameter", "fill()", render + "--set fill1.zzz=1",
			`^--set fill1.zzz: error: .*the parameters are color, speed`,
		},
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
		"convert a.dsl -o a.png":                       ".weft, .dsl or .fs",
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

func TestListedExamplesPlan(t *testing.T) {
	var listed []listedEffect
	if err := json.Unmarshal([]byte(succeed(t, "list --json")), &listed); err != nil || len(listed) < 10 {
		t.Fatalf("%d effects, %v", len(listed), err)
	}
	lib, err := project.OpenLibrary(nil)
	must(t, err)
	var planner plan.Planner
	for _, e := range listed {
		doc, findings := dsl.Import("e.dsl", e.Example, lib.Catalog())
		must(t, findings.Err())
		_, findings = export.Compile(&planner, doc, lib.Catalog(), "e.dsl", plan.Options{})
		if findings.HasErrors() || doc.Nodes[graph.NodeID(e.Func+"1")] == nil || len(e.Tags) == 0 {
			t.Errorf("%s has tags %v, and its example gives %v:\n%s", e.Func, e.Tags, findings, e.Example)
		}
	}
	if found := succeed(t, "list gauss blur"); !strings.HasPrefix(found, "filter.gaussianBlur") {
		t.Errorf("a search gave:\n%s", found)
	}
}

func TestBench(t *testing.T) {
	inWorkspace(t, "", "counter(times: 3).gain().write(o0)")
	// The counter needs a pair of textures, and each node needs one for its picture.
	// In the tuned plan, the last two passes are fused into one.
	for flag, want := range map[string]benchResult{
		"--no-optimize": {Passes: 5, TextureMiB: 4},
		"":              {Passes: 4, TextureMiB: 3},
	} {
		var got benchResult
		report := succeed(t, "bench a.dsl --library fx --size 512x256 --frames 3 --json "+flag)
		must(t, json.Unmarshal([]byte(report), &got))
		incomplete := got.FrameMs <= 0 || got.FirstFrameMs <= 0 || got.Adapter == ""
		if got.Passes != want.Passes || got.TextureMiB != want.TextureMiB || incomplete {
			t.Errorf("%s: got %+v, want %d passes and %v MiB", flag, got, want.Passes, want.TextureMiB)
		}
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
	summary := succeed(t, "check fx/ramp fx/gain/wgsl/main.wgsl a.dsl --library fx")
	if summary != "checked 2 effects and 1 graph: 0 errors, 0 warnings\n" {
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
	want := []string{"fx/badScript/definition.js", "fx/badShader/wgsl/main.wgsl", "fx/badType/wgsl/main.wgsl"}
	if !slices.Equal(files, want) {
		t.Errorf("errors in %v, want %v", files, want)
	}
}
