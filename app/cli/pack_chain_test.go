package cli

import (
	"strings"
	"testing"
)

func TestPackingNamesWhatAnEarlierNodeTakesOver(t *testing.T) {
	const library = `
-- tiled.js --
globals: { side: { type: "int", default: 4, min: 1, max: 8, uniform: "side" } },
textures: { tile: { width: { param: "side" }, height: { param: "side" } } },
passes: [
  { program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "tile" } },
  { program: "main", inputs: { inputTex: "tile" }, outputs: { color: "outputTex" } },
],
-- tiled/main.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
return textureLoad(inputTex, vec2i(0), 0);
`
	inWorkspace(t, library, "fill().tiled(side: 2).gain().tiled().gain().tiled().write(o0)")
	status, _, stderr := weft("pack a.dsl -o out --library fx")
	const warning = "has textures that in Noisemaker take their size from side of "
	if status != exitOK || strings.Count(stderr, warning) != 2 ||
		!strings.Contains(stderr, "tiled1 "+warning+"tiled2") || !strings.Contains(stderr, "tiled1 "+warning+"tiled3") {
		t.Errorf("status %d:\n%s", status, stderr)
	}
}
