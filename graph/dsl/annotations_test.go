package dsl_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft/graph/dsl"
)

func TestBadAnnotationsAreLocated(t *testing.T) {
	for annotation, want := range map[string]string{
		`@set(scale: keys())`:                  "at least one keyframe",
		`@set(scale: keys(0, 1))`:              "a place, a value and an easing",
		`@set(scale: keys(2, 1, "hold"))`:      "from 0 to 1",
		`@set(scale: knob(channel: 0))`:        "channels 1 to 16",
		`@set(scale: oscAddress("fader"))`:     "must begin with /",
		`@set(scale: keys(0, "5", "hold"))`:    "expected a finite number, found a string",
		`@tone("soft", 1/0)`:                   "expected a finite number",
		`@size(640.5, 480)`:                    "expected a whole number",
		`@stored()`:                            "needs a scene",
		`@scene(id: "scene1", morph: 1000000)`: "from 0 to 3600",
	} {
		doc, diags := dsl.Import("a.dsl", "search synth\nnoise() //weft: "+annotation+"\n.write(o0)\nrender(o0)", cat)
		if doc != nil || len(diags) != 1 || diags[0].Span.Line != 2 || !strings.Contains(diags[0].Message, want) {
			t.Errorf("%s gives %v, want %q", annotation, diags, want)
		}
	}
}

func TestKeyframeTimesAreShortAndExact(t *testing.T) {
	const keys = `keys(0, 1, "hold", 1/600, 2, "hold", 0.0625, 3, "hold", 137/600, 4, "hold", ` +
		`2/3, 5, "hold", 0.7853981633974483, 6, "hold", 1, 7, "hold")`
	doc := mustImport(t, "search synth\nnoise() //weft: @set(scale: "+keys+")\n.write(o0)")
	if text, _ := dsl.Export(doc, cat); !strings.Contains(text, keys) {
		t.Errorf("got\n%s\nwant %s", text, keys)
	}
}

func TestThousandsOfKeyframesComeBack(t *testing.T) {
	keys := "keys(0, 0, \"hold\""
	for i := 1; i < 3000; i += 2 {
		keys += fmt.Sprintf(`, %v, %d, "hold"`, float64(i)/5000, i%7)
	}
	text, _ := dsl.Export(mustImport(t, "search synth\nnoise() //weft: @set(scale: "+keys+"))\n.write(o0)"), cat)
	again, _ := dsl.Export(mustImport(t, text), cat)
	if count := strings.Count(text, `"hold"`); again != text || count != 1501 {
		t.Errorf("1501 keyframes become %d, and then %d", count, strings.Count(again, `"hold"`))
	}
}
