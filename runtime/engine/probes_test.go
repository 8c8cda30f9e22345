package engine_test

import (
	"image/color"
	"strings"
	"testing"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

const probeEffects = `
-- bars.js --
globals: { level: { type: "float", default: 1, uniform: "level" } },
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- bars/main.wgsl --
@group(0) @binding(0) var<uniform> level: f32;
return vec4f(f32(i32(at.x) % 4 == 0) * level, f32(at.y < 1.0), 0.0, 1.0);
-- flood.js --
globals: { color: { type: "color", default: [0, 0, 0], uniform: "color" } },
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- flood/main.wgsl --
@group(0) @binding(0) var<uniform> color: vec3f;
return vec4f(color, 1.0);
`

func TestPicturesAreMeasuredInTheSameFrame(t *testing.T) {
	rig := enginetest.New(t, enginetest.Catalog(t, enginetest.Library(t, probeEffects)), engine.Options{})
	const program = `search synth, user
		bars() //weft: @set(level: expr("1 - frame / 10"))
		  .write(o1)
		//weft: read(o1).from(value, pictureMean())
		//weft: read(o1).from(value, pictureSample()) @set(position: expr("[0, frame > 0 ? 0.9 : 0]"))
		flood() //weft: @set(color: expr("[pictureMean1.value.r * 4, pictureSample1.value.gr]"))
		  .write(o0)
		render(o0)`
	for mode := range rig.Modes() {
		rig.Load(enginetest.Import(t, rig.Catalog, program, 200, 8))
		for frame, want := range map[int]color.NRGBA{0: {255, 255, 255, 255}, 8: {51, 0, 51, 255}} {
			if got := rig.Frame(frame).NRGBAAt(0, 0); got != want || rig.Plan.Stateful {
				t.Errorf("%s: frame %d is %v, want %v", mode, frame, got, want)
			}
		}
	}

	cyclic := strings.Replace(program, "1 - frame / 10", "pictureMean1.luma", 1)
	doc := enginetest.Import(t, rig.Catalog, cyclic, 8, 8)
	_, faults := new(plan.Planner).Compile(doc, rig.Catalog, plan.Options{})
	if !strings.Contains(faults.Error(), "bars1.level > pictureMean1.luma > the picture of bars1 > bars1.level") {
		t.Errorf("a picture that depends on its own mean gives %v", faults)
	}
}
