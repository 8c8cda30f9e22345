package cli

import (
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/weft/weft/runtime/engine/enginetest"
)

const shaderFiles = `
-- looks/Fade.glsl --
uniform float gain; // = 1.0
// uniform sampler2D mask;
vec4 transition(vec2 uv) { return vec4(gain * mix(getFromColor(uv), getToColor(uv), progress).rgb, 1.0); }
-- looks/Broken.fs --
/*{}*/
void main() { oops(); }
-- looks/old/Fade.glsl --
void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }
`

func TestAShaderIsAFile(t *testing.T) {
	inWorkspace(t, "", "")
	enginetest.Write(t, ".", shaderFiles)
	writeSolidPNG(t, "red.png", "#ff0000")
	writeSolidPNG(t, "blue.png", "#0000ff")
	expectColour := func(line string, want color.NRGBA) {
		t.Helper()
		succeed(t, "render -o out.png "+line)
		if got := color.NRGBAModel.Convert(readPNG(t, "out.png").At(0, 0)); got != want {
			t.Errorf("%s draws %v, want %v", line, got, want)
		}
	}
	expectColour("looks/Fade.glsl --set from=red.png --set to=blue.png --set progress=0.2",
		color.NRGBA{204, 0, 51, 255})
	if got, want := readPNG(t, "out.png").Bounds(), readPNG(t, "red.png").Bounds(); got != want {
		t.Errorf("the picture is %v, want the size of its input, %v", got, want)
	}
	expectColour("looks/Fade.glsl --size 9x2 --set from=red.png --set progress=0.8", color.NRGBA{51, 0, 0, 255})
	status, _, said := weft("plan looks/Fade.glsl --set mask=red.png")
	if status != 0 || !strings.Contains(said, "warn") {
		t.Errorf("a picture that is not read gives status %d and %q", status, said)
	}
	expectFailure(t, "plan looks/Fade.glsl --set gian=2", `--set gian: error: .*"gain"`)
	expectFailure(t, "plan looks/Broken.fs", `Broken.fs:2:15: error`)

	// A shader that shares its name with another keeps its picture in a collected project.
	succeed(t, "convert looks/old/Fade.glsl --library looks -o green.weft")
	succeed(t, "collect green.weft -o shared")
	must(t, os.RemoveAll("looks"))
	expectColour("shared/green.weft --size 4x4", color.NRGBA{0, 255, 0, 255})

	if made := succeed(t, "new ./pond --kind isf"); !strings.Contains(made, "isf.pond") {
		t.Errorf("weft new says %q", made)
	}
	succeed(t, "new ./lake --from pond/pond.fs")
	succeed(t, "new ./rings --kind shadertoy")
	checked := succeed(t, "check lake/lake.fs rings")
	if !strings.Contains(checked, "2 effects and 0 graphs: 0 errors, 0 warn") {
		t.Errorf("weft check says %q", checked)
	}
}
