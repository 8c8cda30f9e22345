package validate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
)

func withHandle(spec string) string {
	return "globals: { a: { type: 'float' }, b: { type: 'float' }, v: { type: 'vec2' } }, handles: [{ " + spec + " }]"
}

func TestHandleFields(t *testing.T) {
	def := wantValid(t, load(withHandle(`kind: 'line', at: 'v', space: 'pixels', angle: 'a', size: 'b', scale: 2`)))
	same(t, def.Handles, []effects.Handle{{
		Kind: effects.LineHandle, At: effects.Position{X: "v", Space: effects.PixelSpace},
		Angle: "a", Size: "b", Scale: 2, Measure: effects.ShorterSide,
	}})
}

func TestAFaultyHandleIsLeftOut(t *testing.T) {
	for spec, want := range map[string]string{
		`kind: 'pointe', at: 'v'`:               `"point"`,
		`at: 'v'`:                               "kind",
		`kind: 'point', at: 'a'`:                "the name of a vec2",
		`kind: 'point', at: ['a', 'c']`:         `there is no parameter "c"`,
		`kind: 'point', at: ['a', null]`:        "nameOfAParameter",
		`kind: 'radius', size: 'v'`:             "a number",
		`kind: 'radius', size: 'a', scale: 0`:   "above 0",
		`kind: 'orbit', angle: 'a'`:             "tilt",
		`kind: 'point', at: 'v', space: 'edge'`: `"edges"`,
	} {
		loaded := load(withHandle(spec))
		if loaded.Definition == nil || loaded.Definition.Handles != nil {
			t.Errorf("{ %s } gives the definition %v", spec, loaded.Definition)
		}
		if got := fmt.Sprint(loaded.Diagnostics); !strings.Contains(got, want) {
			t.Errorf("{ %s } gives %q, which lacks %q", spec, got, want)
		}
	}
}
