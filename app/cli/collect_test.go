package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gosmallcaps"

	"github.com/weft/weft/runtime/engine/enginetest"
)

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
 "blend1": {"effect": "mixer.blend", "values": {"mode": 1},
   "inputs": {"in": {"from": "gift1"}, "tex": {"from": "pond1"}}},
 "blend2": {"effect": "mixer.blend", "values": {"mode": 1},
   "inputs": {"in": {"from": "blend1"}, "tex": {"from": "image1"}}},
 "blend3": {"effect": "mixer.blend", "values": {"mode": 1},
   "inputs": {"in": {"from": "blend2"}, "tex": {"from": "image2"}}},
 "blend4": {"effect": "mixer.blend", "values": {"mode": 1},
   "inputs": {"in": {"from": "blend3"}, "tex": {"from": "video1"}}}}}
`

func inScatteredWorkspace(t *testing.T) {
	t.Helper()
	inWorkspace(t, "", "")
	enginetest.Write(t, ".", scatteredProject+fmt.Sprintf(giftEffect, "lib/gift", "../common/red.json"))
	for path, hex := range map[string]string{
		"one/a.png": "#102000", "two/A.png": "#001020", "one/f01.png": "#080808", "one/f02.png": "#181818",
		"show/own:1.png": "#ffffff",
	} {
		writeSolidPNG(t, path, hex)
	}
	must(t, os.Symlink("../two", "show/linked"))
}

func TestCheckListsWhatIsReadFromOutside(t *testing.T) {
	inScatteredWorkspace(t)
	status, _, stderr := weft("check show/show.weft")
	here, err := filepath.EvalSymlinks(".")
	must(t, err)
	here, _ = filepath.Abs(here)
	for _, format := range []string{
		"effects in %s/lib,",
		"image1 reads %s/one/a.png,",
		"image2 reads %s/two/A.png,",
		"video1 reads %s/one/f%%02d.png,",
	} {
		if want := fmt.Sprintf(format, here); !strings.Contains(stderr, want) {
			t.Errorf("there is no %q in:\n%s", want, stderr)
		}
	}
	if status != exitOK || strings.Count(stderr, "[outside]") != 6 {
		t.Errorf("status %d, want 0 and six notes:\n%s", status, stderr)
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

func TestCollectBringsWhatAModelNames(t *testing.T) {
	inWorkspace(t, "", "")
	enginetest.Write(t, ".", `
-- show/a.dsl --
search synth3d
model3d(file: "../art/source/flag.obj").write(o0)
-- show/lost.dsl --
search synth3d
model3d(file: "lost.gltf").write(o0)
-- show/lost.gltf --
{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "type": "VEC3", "count": 3}], "bufferViews": [{}], "buffers": [{"uri": "lost.bin"}]}
-- art/source/flag.obj --
mtllib flag.mtl
usemtl cloth
v 0 0 0
v 2 0 0
v 1 2 0
f 1 2 3
-- art/source/flag.mtl --
newmtl cloth
map_Kd ../maps/cloth.png
`)
	writeSolidPNG(t, "art/maps/cloth.png", "#ff0000")
	const render = " --size 8x8 --frames 0-0 -o -"
	before := succeed(t, "render show/a.dsl"+render)
	expectFault(t, "render show/a.dsl -o art/maps/cloth.png", "which the graph reads")
	expectFault(t, "collect show/lost.dsl -o out", `the file "lost.bin" is missing`)
	succeed(t, "collect show/a.dsl -o out")
	want := strings.Fields("a.weft media/flag/maps/cloth.png media/flag/source/flag.mtl media/flag/source/flag.obj")
	if got := filesBelow(t, "out"); !slices.Equal(got, want) {
		t.Errorf("collected %v, want %v", got, want)
	}
	must(t, os.RemoveAll("art"))
	if after := succeed(t, "render out/a.weft"+render); after != before {
		t.Errorf("the collected project draws %v, and the original %v", []byte(after), []byte(before))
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
		stderr, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("weft %s: %v\n%s", line, err, stderr)
		}
		return string(stderr)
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
	status, _, stderr := weft("collect show/show.weft -o spare")
	warned := strings.Contains(stderr, "warning: ") && strings.Contains(stderr, "own:1.png cannot be collected")
	if status != exitOK || !warned {
		t.Errorf("a missing file of an unused node gives status %d and %q", status, stderr)
	}
	must(t, os.Remove("one/a.png"))
	expectFailure(t, "collect show/show.weft -o out", `show.weft:4:\d+: error: .*a.png cannot be collected`)
	if exists("out") {
		t.Error("a failed collection leaves its folder")
	}
}
