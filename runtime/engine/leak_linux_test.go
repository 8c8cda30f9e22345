package engine_test

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/plan"
)

// branchOnTime is a large shader, most of which a uniform switches off. The driver leaks only for such a shader.
var branchOnTime = `
-- blink.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- blink/main.wgsl --
@group(0) @binding(0) var<uniform> time: f32;
var c = at;
` + strings.Repeat(`if time > 2.0 { for (var i = 0; i < i32(at.x); i++) { c = sin(c.yzwx * time) + cos(c); } }
c += at;
`, 12) + "return c;\n"

func residentMiB(t *testing.T) int {
	debug.FreeOSMemory()
	statm, err := os.ReadFile("/proc/self/statm")
	var size, pages int
	if err == nil {
		_, err = fmt.Sscan(string(statm), &size, &pages)
	}
	if err != nil {
		t.Fatal(err)
	}
	return pages * os.Getpagesize() >> 20
}

// Mesa 22.3's CPU driver leaks a copy of such a shader at every draw, unless package gpu indexes its uniforms.
func TestABranchOnAUniformLeaksNothing(t *testing.T) {
	r := newRig(t, branchOnTime)
	r.Load(document(t, r, "blink().write(o0)"))
	play := func(frames int) int {
		for frame := range frames {
			if _, err := r.Engine.Draw(engine.Frame{Clock: plan.Clock{Frame: frame, FPS: 60}}); err != nil {
				t.Fatal(err)
			}
		}
		r.Engine.Wait()
		return residentMiB(t)
	}
	before := play(40)
	if grown := play(300) - before; grown > 16 {
		t.Errorf("300 frames took another %d MiB", grown)
	}
}
