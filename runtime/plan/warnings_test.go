package plan_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/media/text"
	"github.com/weft/weft/runtime/plan"
)

const warningEffects = `
-- stepped.js --
globals: { mode: { type: "int", default: 0, min: 0, max: 4, define: "MODE" },
  times: { type: "int", default: 1, min: 1, max: 4, uniform: "times" } },
passes: [{ program: "main", repeat: "times", outputs: { color: "outputTex" } }],
-- stepped/main.wgsl --
return vec4f(f32(MODE));
-- drawn.js --
globals: { density: { type: "float", default: 1, min: 0, max: 1 },
  fade: { type: "float", default: 1, min: 0, max: 1 } },
textures: { marks: {} },
async asyncInit() {},
passes: [{ program: "main", inputs: { marks: "marks" }, outputs: { color: "outputTex" } }],
-- drawn/main.wgsl --
@group(0) @binding(0) var marks: texture_2d<f32>;
@group(0) @binding(1) var<uniform> fade: f32;
return fade * textureLoad(marks, vec2i(0), 0);
-- stamp.js --
globals: { file: { type: "file", accept: "picture" }, on: { type: "int", default: 0, min: 0, max: 1 } },
passes: [{ program: "main", inputs: { picture: "inputTex" }, outputs: { color: "outputTex" } },
  { program: "main", inputs: { picture: "file" }, outputs: { color: "outputTex" },
    conditions: { runIf: [{ uniform: "on", equals: 1 }] } }],
-- stamp/main.wgsl --
@group(0) @binding(0) var picture: texture_2d<f32>;
return textureLoad(picture, vec2i(0), 0);
-- foreign.js --
externalTexture: "imageTex",
passes: [{ program: "main", inputs: { picture: "imageTex" }, outputs: { color: "outputTex" } }],
-- foreign/main.wgsl --
@group(0) @binding(0) var picture: texture_2d<f32>;
return textureLoad(picture, vec2i(0), 0);
-- cover.js --
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- cover/main.wgsl --
return vec4f(1.0);
`

// warningDocument returns the document for a chain, which may use the built-in effects too.
func warningDocument(t *testing.T, cat *effects.Catalog, chain string) *graph.Document {
	t.Helper()
	return enginetest.Import(t, cat, "search user, synth, filter, render\n"+chain+"\n.write(o0)", 64, 32)
}

// summary gives the node, the severity and the code of each finding, all of which must be located.
func summary(t *testing.T, findings diag.List) string {
	t.Helper()
	var parts []string
	for _, d := range findings {
		if d.Span.File != "test.dsl" || d.Span.Line == 0 {
			t.Errorf("%v is not located", d)
		}
		parts = append(parts, fmt.Sprint(d.Node, " ", d.Severity, " ", d.Code))
	}
	return strings.Join(parts, "; ")
}

func TestSilentFaultsAreReported(t *testing.T) {
	cat := enginetest.Catalog(t, enginetest.Library(t, warningEffects))
	const fixed = " warning fixed-parameter"
	tooLong := strings.Repeat("\u200b", text.MaxLength+1)
	for _, tt := range []struct{ name, chain, want, says string }{
		{"a define", "stepped(mode: osc())", "stepped1" + fixed, "stepped1.mode, because it is built into the shader"},
		{"keyframes", `stepped() //weft: @set(mode: keys(0, 1, "hold", 0.5, 2, "hold"))`, "stepped1" + fixed, ""},
		{"sound", "stepped(mode: audio(band: low))", "stepped1" + fixed, ""},
		{"MIDI", "stepped(mode: midi(channel: 1))", "stepped1" + fixed, ""},
		{"a texture's size", "fill().emit(stateSize: osc())", "emit1" + fixed, "the size of a texture"},
		{"a value that only asyncInit reads", "drawn(density: osc())", "drawn1" + fixed, "paints with it only once"},
		{"a value that a shader reads too", "drawn(fade: osc())", "", ""},
		{"a repeat count, which does move", "stepped(times: osc())", "", ""},

		{"ordinary text", "lettering()", "", ""},
		{"a missing font", `lettering(font: "No Such Font")`, "lettering1 warning missing-font", `"No Such Font"`},
		{"a missing glyph", "lettering(text: \"a\U000e1000\")", "lettering1 warning missing-glyph", "U+E1000"},
		{"too much text", `lettering(text: "` + tooLong + `")`, "lettering1 warning cut-text", "20000"},
		{"text over the edge", "lettering(posX: 1)", "lettering1 note text-overflow", ""},
		{"text that rolls by", "lettering(posX: 1, posY: osc())", "", ""},

		{"a camera", "camera().gain()", "camera1 error placeholder", "is a camera"},
		{"an image with no file", "fill().add(tex: image())", "image1 error placeholder", "has no file"},
		{"a video with no file", "video()", "video1 error placeholder", ""},
		{"a file that is gone", `image(file: "gone.png")`, "image1 error media", ""},
		{"an image with a file", `image(file: "weft:green-screen.jpg")`, "", ""},
		{"a mesh with no file", "mesh().meshSurface()", "mesh1 warning placeholder", "octahedron"},
		{"a LUT with no file", "fill().cubeLut()", "cubeLut1 warning placeholder", "changes nothing"},
		{"a placeholder that is drawn over", "camera().cover()", "", ""},
		{"a placeholder that is not wired", "image().write(o1)\nfill()", "", ""},
		{"a placeholder in a pass that is off", "fill().stamp()", "", ""},
		{"a placeholder in a pass that is on", "fill().stamp(on: 1)", "stamp1 error placeholder", ""},
		{"a placeholder in a pass that is driven", "fill().stamp(on: osc())", "stamp1 error placeholder", ""},
		{"an external texture, which is empty", "foreign()", "", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			doc := warningDocument(t, cat, tt.chain)
			for _, opts := range []plan.Options{{NoOptimize: true}, {Tune: &plan.Tuning{}}, {Watch: doc.IDs()}} {
				opts.Export = true
				_, findings := compile(doc, cat, opts)
				if summary(t, findings) != tt.want || !strings.Contains(findings.Error(), tt.says) {
					t.Fatalf("with %+v the findings are %q, want %q saying %q", opts, findings, tt.want, tt.says)
				}
			}
		})
	}
	live := warningDocument(t, cat, "camera()")
	if _, findings := compile(live, cat, plan.Options{}); findings != nil {
		t.Errorf("outside an export, a camera gets %v", findings)
	}
}

func TestOnlyEditsThatChangeWarningsNeedAPlan(t *testing.T) {
	cat := enginetest.Catalog(t, enginetest.Library(t, warningEffects))
	const missing = "lettering(text: \"\U000e1000\")"
	for _, tt := range []struct {
		before, after string
		direct        bool
	}{
		{"lettering()", `lettering(text: "Warp", weight: 500, posX: 0.4)`, true},
		{"lettering()", missing, false},
		{missing, "lettering()", false},
		{missing, "lettering(text: \"a\U000e1000\")", true},
		{"lettering()", `lettering(font: "No Such Font")`, false},
		{"stepped()", "stepped(mode: osc())", false},
		{"stepped(mode: osc())", "stepped()", false},
		{"stepped()", "stepped(times: osc())", true},
	} {
		before := warningDocument(t, cat, tt.before)
		p, _ := compile(before, cat, plan.Options{})
		if _, direct := p.Changes(before, warningDocument(t, cat, tt.after)); direct != tt.direct {
			t.Errorf("going from %s to %s without a plan is %v", tt.before, tt.after, direct)
		}
	}
}

func TestProjectFonts(t *testing.T) {
	cat := catalog(t)
	dir := t.TempDir()
	mono := filepath.Join(dir, "mono.ttf")
	gone := filepath.Join(dir, "gone.ttf")
	if err := os.WriteFile(mono, assets.MonoFont, 0o666); err != nil {
		t.Fatal(err)
	}
	before := warningDocument(t, cat, `lettering(font: "Go Mono")`)
	doc := *before
	doc.Fonts = []string{gone, mono}
	p, findings := compile(&doc, cat, plan.Options{})
	if summary(t, findings) != "lettering1 warning font-file" || !strings.Contains(findings.Error(), gone) {
		t.Errorf("the findings are %v", findings)
	}
	if _, findings := compile(&doc, cat, plan.Options{Export: true}); findings.HasErrors() {
		t.Errorf("an export is refused for a font that it does not use: %v", findings)
	}
	lost := *warningDocument(t, cat, `lettering(font: "The Lost Family")`)
	lost.Fonts = doc.Fonts
	for _, export := range []bool{false, true} {
		if _, findings := compile(&lost, cat, plan.Options{Export: export}); findings.HasErrors() != export {
			t.Errorf("with a lost font and Export %v, the findings are %v", export, findings)
		}
	}
	if _, direct := p.Changes(&doc, before); direct {
		t.Error("other fonts need no new plan")
	}
	bypassed := altered(&doc, "lettering1", func(n *graph.Node) { n.Bypass = true })
	if got := plan.FontFiles(bypassed, cat); !slices.Equal(got, []string{mono}) {
		t.Errorf("the text uses %q", got)
	}
}
