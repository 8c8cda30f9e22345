package engine_test

import (
	"image/color"
	"os"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/weft/weft/graph"
)

// TestPassFields runs the cases in the comment of testdata/passes.txtar on the effects below it.
func TestPassFields(t *testing.T) {
	text, err := os.ReadFile("testdata/passes.txtar")
	if err != nil {
		t.Fatal(err)
	}
	r := newRig(t, string(text[strings.Index(string(text), "\n-- "):]))
	cases := 0
	for line := range strings.Lines(string(txtar.Parse(text).Comment)) {
		columns := strings.Split(line, "|")
		if len(columns) != 4 || strings.HasPrefix(line, "#") {
			continue
		}
		cases++
		t.Run(strings.TrimSpace(columns[0]), func(t *testing.T) {
			var n []int
			for word := range strings.FieldsSeq(columns[2] + columns[3]) {
				i, err := strconv.Atoi(word)
				if err != nil {
					t.Fatal(err)
				}
				n = append(n, i)
			}
			for mode := range r.Modes() {
				t.Run(mode, func(t *testing.T) {
					picture := r.Play(document(t, r, columns[1]+".write(o0)"), n[0])
					expect(t, picture, n[1], n[2], color.NRGBA{uint8(n[3]), uint8(n[4]), uint8(n[5]), uint8(n[6])})
				})
			}
		})
	}
	if cases == 0 {
		t.Fatal("no cases")
	}
}

func TestOnlyPersistentTexturesSurviveAResize(t *testing.T) {
	const effect = `
-- NAME.js --
textures: { total: { persistent: FLAG } },
passes: [
  { program: "sum", inputs: { tex0: "total" }, outputs: { color: "total" } },
  { program: "show", inputs: { tex0: "total" }, outputs: { color: "outputTex" } },
],
-- NAME/sum.wgsl --
@group(0) @binding(0) var tex0: texture_2d<f32>;
return textureLoad(tex0, vec2i(at.xy), 0) + vec4f(0.2, 0.0, 0.0, 1.0);
-- NAME/show.wgsl --
@group(0) @binding(0) var tex0: texture_2d<f32>;
return textureLoad(tex0, vec2i(at.xy), 0);
`
	lasting := strings.NewReplacer("NAME", "lasting", "FLAG", "true").Replace(effect)
	fleeting := strings.NewReplacer("NAME", "fleeting", "FLAG", "false").Replace(effect)
	r := newRig(t, lasting+fleeting)
	for name, want := range map[string]uint8{"lasting": 153, "fleeting": 51} {
		doc := document(t, r, name+"().write(o0)")
		r.Play(doc, 1)
		r.Load(edit(t, doc, graph.SetSize{Width: 2 * side, Height: 3 * side}))
		expect(t, r.Frame(2), 2*side-1, 3*side-1, rgb(want, 0, 0))
	}
}
