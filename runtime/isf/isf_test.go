package isf_test

import (
	"encoding/json"
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/isf"
)

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

const (
	width  = 64
	height = 8
)

const testEffects = `
-- ramp.js --
globals: {
  level: { type: "float", default: 0.5, min: 0, max: 1 }, tint: { type: "color", default: [1, 1, 1] },
  mode: { type: "int", default: 0, min: 0, max: 1, define: "MODE" },
},
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- ramp/main.wgsl --
@group(0) @binding(0) var<uniform> level: f32;
@group(0) @binding(1) var<uniform> tint: vec3f;
@group(0) @binding(2) var<uniform> resolution: vec2f;
return vec4f(vec3f(at.xy / resolution, level + f32(MODE)) * tint, 1);
-- mirror.js --
textures: { half: { width: "50%", height: "50%" } },
passes: [
  { program: "main", inputs: { source: "inputTex" }, outputs: { color: "half" } },
  { program: "main", inputs: { source: "half" }, outputs: { color: "outputTex" } },
],
-- mirror/main.wgsl --
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var<uniform> resolution: vec2f;
let size = vec2f(textureDimensions(source));
return textureLoad(source, vec2i(size - at.xy * size / resolution - 0.1), 0);
-- negate.js --
passes: [{ program: "main", inputs: { source: "inputTex" }, outputs: { color: "outputTex" } }],
-- negate/main.wgsl --
@group(0) @binding(0) var source: texture_2d<f32>;
return vec4f(1 - textureLoad(source, vec2i(at.xy), 0).rgb, 1);
-- remember.js --
textures: { past: {} },
passes: [
  { program: "main", inputs: { source: "past" }, outputs: { color: "outputTex" } },
  { program: "main", inputs: { source: "inputTex" }, outputs: { color: "past" } },
],
-- remember/main.wgsl --
@group(0) @binding(0) var source: texture_2d<f32>;
return textureLoad(source, vec2i(at.xy), 0);
`

// graphOf returns a graph with some parameters of ramp1 exposed as controls.
func graphOf(t *testing.T, cat *effects.Catalog, chain string, exposed ...string) *graph.Document {
	t.Helper()
	doc := enginetest.Import(t, cat, "search user, mixer\n"+chain+".write(o0)", width, height)
	for _, param := range exposed {
		var err error
		doc, err = graph.Expose{Catalog: cat, Node: "ramp1", Param: param}.Apply(doc)
		if err != nil {
			t.Fatal(err)
		}
	}
	return doc
}

func export(t *testing.T, doc *graph.Document, cat *effects.Catalog) string {
	t.Helper()
	text, findings := isf.Export(doc, cat)
	if text == nil {
		t.Fatal(findings)
	}
	return string(text)
}

// effectNamed returns the call that runs a file of the library.
func effectNamed(t *testing.T, cat *effects.Catalog, name, arguments string) string {
	t.Helper()
	for _, def := range cat.All() {
		if def.ID.Func() == name {
			return "search " + def.ID.Namespace() + "\n" + name + "(" + arguments + ").write(o0)"
		}
	}
	t.Fatalf("the library has no %s", name)
	return ""
}

func requireAlike(t *testing.T, name string, got, want *image.NRGBA) {
	t.Helper()
	for i := range want.Pix {
		if d := int(got.Pix[i]) - int(want.Pix[i]); max(d, -d) > 1 {
			t.Fatalf("%s: byte %d is %d, want %d", name, i, got.Pix[i], want.Pix[i])
		}
	}
}

// Each exported file is read back as an effect, and must draw what its graph does. The file is exported at one size
// and drawn at another.
func TestExportsDrawTheSame(t *testing.T) {
	meaning, err := os.ReadFile("../../shaders/testdata/meaning.glsl")
	if err != nil {
		t.Fatal(err)
	}
	library := enginetest.Library(t, testEffects+`-- meaning.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- meaning/glsl/main.glsl --
`+string(meaning))
	cat := enginetest.Catalog(t, library)
	const keys = `keys(0, 0, "smooth", 0.5, 1, "linear")`
	cases := []struct {
		name, chain string
		exposed     []string
		arguments   string // for the exported effect
		like        string // the chain that it must then match, if that is not its own
		passes      int
	}{
		{name: "shared", chain: "ramp(level: osc(type: oscKind.sine)).negate()"},
		{name: "buffered", chain: "ramp() //weft: @set(level: " + keys + ")\n.mirror()", passes: 3},
		{
			name: "controlled", chain: "ramp()", exposed: []string{"level", "tint"},
			arguments: "level: 0.9, tint: #ff8040", like: "ramp(level: 0.9, tint: #ff8040)",
		},
		{
			name: "switched", exposed: []string{"level"}, arguments: "level: 1",
			chain: `ramp().switcher(tex: ramp(0.2)) @set(index: expr("ramp1.level"))`, like: "ramp(0.2)",
		},
		{name: "printed", chain: "meaning()"},
	}
	for _, tt := range cases {
		doc := graphOf(t, cat, tt.chain, tt.exposed...)
		doc.Width = 200
		doc.Height = 100
		text := export(t, doc, cat)
		var header struct{ Passes []struct{} }
		if err := json.NewDecoder(strings.NewReader(text[2:])).Decode(&header); err != nil {
			t.Fatal(err)
		}
		if len(header.Passes) != tt.passes {
			t.Errorf("%s has %d passes, want %d", tt.name, len(header.Passes), tt.passes)
		}
		enginetest.Write(t, library, "-- "+tt.name+".fs --\n"+text)
	}
	cat = enginetest.Catalog(t, library)
	r := enginetest.New(t, cat, engine.Options{})
	const frame = 7
	for _, tt := range cases {
		if tt.like == "" {
			tt.like = tt.chain
		}
		want := r.Play(graphOf(t, cat, tt.like), frame)
		requireAlike(t, tt.name, r.Render(effectNamed(t, cat, tt.name, tt.arguments), width, height, frame), want)
	}

	// The same engine serves to check what GLSL means, in a general plan and in tuned ones.
	for mode := range r.Modes() {
		picture := r.Play(graphOf(t, cat, "meaning()"), 0)
		for x := range width {
			if picture.NRGBAAt(x, 0) != (color.NRGBA{G: 255, A: 255}) {
				t.Errorf("%s: check %d of meaning.glsl fails", mode, x)
			}
		}
	}
}

func TestRefusalsNameTheNode(t *testing.T) {
	cat := enginetest.Catalog(t, enginetest.Library(t, testEffects))
	for _, tt := range []struct{ chain, exposed, node, reason string }{
		{"ramp().remember().negate()", "level", "remember1", "earlier frames"},
		{"ramp(level: audio(band: audioBand.low)).negate()", "tint", "ramp1", "sound"},
		{"ramp().negate()", "mode", "ramp1", "mode"},
	} {
		text, findings := isf.Export(graphOf(t, cat, tt.chain, tt.exposed), cat)
		if text != nil || len(findings) != 1 || findings[0].Node != tt.node ||
			!strings.Contains(findings[0].Message, tt.reason) {
			t.Errorf("%s gives %v, want %s refused for %q", tt.chain, findings, tt.node, tt.reason)
		}
	}
}

func TestALabelStaysText(t *testing.T) {
	cat := enginetest.Catalog(t, enginetest.Library(t, testEffects))
	doc := graphOf(t, cat, "ramp()", "level")
	const label = `*/ void main() { "`
	doc.Controls[0].UI.Label = label
	comment, _, _ := strings.Cut(export(t, doc, cat)[2:], "*/")
	var header struct{ Inputs []struct{ Label string } }
	if err := json.Unmarshal([]byte(comment), &header); err != nil || header.Inputs[0].Label != label {
		t.Errorf("the header is %s: %v", comment, err)
	}
}
