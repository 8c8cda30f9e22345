package engine_test

import (
	"testing"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
)

func TestABlendFindsWhatAFeedbackPassWrote(t *testing.T) {
	library := t.TempDir()
	enginetest.Write(t, library, `-- trail/definition.js --
export default { name: 'Trail', textures: { light: {} }, outputTex: 'light', passes: [
  { program: 'fade', inputs: { light: 'light' }, outputs: { color: 'light' } },
  { program: 'add', blend: true, outputs: { color: 'light' } },
] }
-- trail/fade.wgsl --
@group(0) @binding(0) var light: texture_2d<f32>;
return textureLoad(light, vec2i(0), 0) * vec4f(0.5, 0, 0, 0);
-- trail/add.wgsl --
return vec4f(64.0 / 255, 0, 0, 1);
`)
	r := enginetest.New(t, enginetest.Catalog(t, library), engine.Options{})
	for mode := range r.Modes() {
		if red := r.Render("search user\ntrail().write(o0)", 2, 2, 2).NRGBAAt(0, 0).R; red != 64+32+16 {
			t.Errorf("%s: three frames leave %d", mode, red)
		}
	}
}
