package cli

import (
	"fmt"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/weft/weft/runtime/engine/enginetest"
)

// giftEffect is the archive of an effect that imports a file. Its arguments are its folder and the path to import.
const giftEffect = `
-- %[1]s/definition.js --
import data from '%[2]s'
export default { name: 'Gift', namespace: 'user', func: 'gift',
  passes: [{ program: 'main', outputs: { color: 'outputTex' } }],
  globals: { red: { type: 'float', default: data.red, min: 0, max: 1, uniform: 'red' } } }
-- %[1]s/main.wgsl --
@group(0) @binding(0) var<uniform> red: f32;
return vec4f(red, 0, 0, 1);
`

// giftProject is the archive of a project that uses giftEffect. Its arguments are its path and that of its library.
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
		{
			"an effect beside the project's folder",
			"home/gift/shows/a.weft", "../..", "home/gift/fx", "../../private.json", false,
		},
		{"a link as the library", "home/gift/a.weft", "up", "home/gift/fx", "../../private.json", false},
		{"a link to the file", "home/gift/a.weft", "..", "home/gift/fx", "../up/private.json", false},
		{"its own data", "home/gift/a.weft", "..", "home/gift/fx", "../own.json", true},
		{"a project kept inside a library", "home/gift/a.weft", "..", "home/fx", "../private.json", true},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			const data = "-- home/private.json --\n{\"red\": 0.2}\n-- home/gift/own.json --\n{\"red\": 0.2}\n"
			effect := fmt.Sprintf(giftEffect, tt.effect, tt.imported)
			enginetest.Write(t, ".", data+effect+fmt.Sprintf(giftProject, tt.project, tt.library))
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
export default { name: 'Mine', namespace: 'synth', func: 'plasma',
  passes: [{ program: 'main', outputs: { color: 'outputTex' } }] }
-- mine/main.wgsl --
return vec4f(1);
`, "")
	must(t, os.WriteFile("a.dsl", []byte("search synth\nplasma().write(o0)"), 0o666))
	for _, line := range []string{"render a.dsl --size 2x2 -o a.png", "check a.dsl", "check fx/mine"} {
		status, _, stderr := weft(line + " --library fx")
		if status != exitOK || !strings.Contains(stderr, "synth.plasma replaces the built-in effect") {
			t.Errorf("weft %s gives status %d and %q", line, status, stderr)
		}
	}
}
