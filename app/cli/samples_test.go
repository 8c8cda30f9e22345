package cli

import (
	"image/color"
	"strings"
	"testing"
)

func TestSamplesAndTone(t *testing.T) {
	inWorkspace(t, `
-- edge.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- edge/main.wgsl --
return vec4f(f32(at.x < 0.75), 0, 0, 1);
`, "//weft: @tone(\"reinhard\", 0)\nedge().write(o0)")
	succeed(t, "convert a.dsl --library fx -o a.weft")
	for flags, want := range map[string]uint8{"": 188, "--samples 8": 141} {
		succeed(t, "render a.weft --size 2x2 -o a.png "+flags)
		if got := color.NRGBAModel.Convert(readPNG(t, "a.png").At(0, 0)); got != (color.NRGBA{want, 0, 0, 255}) {
			t.Errorf("with %q the edge is %v, want a red of %d", flags, got, want)
		}
	}
	status, _, stderr := weft("render a.weft -o a.png --samples 0")
	if status != exitUsage || !strings.Contains(stderr, "from 1 to 1024") {
		t.Errorf("no samples gives status %d and %q", status, stderr)
	}
}
