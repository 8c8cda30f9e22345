package dsl_test

import (
	"strings"
	"testing"

	"github.com/weft/weft/graph/dsl"
)

func TestBadLiveAnnotationsAreLocated(t *testing.T) {
	for annotation, want := range map[string]string{
		`@set(scale: keys())`:                  "at least one keyframe",
		`@set(scale: keys(0, 1))`:              "a place, a value and an easing",
		`@set(scale: keys(2, 1, "hold"))`:      "from 0 to 1",
		`@set(scale: knob(channel: 0))`:        "channels 1 to 16",
		`@set(scale: oscAddress("fader"))`:     "must begin with /",
		`@stored()`:                            "needs a scene",
		`@scene(id: "scene1", morph: 1000000)`: "from 0 to 3600",
	} {
		doc, diags := dsl.Import("a.dsl", "search synth\nnoise() //weft: "+annotation+"\n.write(o0)\nrender(o0)", cat)
		if doc != nil || len(diags) != 1 || diags[0].Span.Line != 2 || !strings.Contains(diags[0].Message, want) {
			t.Errorf("%s gives %v, want %q", annotation, diags, want)
		}
	}
}
