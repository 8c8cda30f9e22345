package engine_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

// measure shows its own size and its input's width, as red, green and blue.
const measure = `
-- measure.js --
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- measure/main.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
@group(0) @binding(1) var<uniform> resolution: vec2f;
return vec4f(vec3f(resolution, f32(textureDimensions(inputTex).x)) / 255.0, 1.0);
`

// writeStripes writes a picture of 8x4 pixels whose columns have the reds 20, 40 and so on, and returns its path.
func writeStripes(t *testing.T) string {
	t.Helper()
	picture := image.NewNRGBA(image.Rect(0, 0, 8, 4))
	for i := range 8 * 4 {
		picture.SetNRGBA(i%8, i/8, color.NRGBA{R: uint8(20 + 20*(i%8)), G: uint8(50 * (i / 8)), A: 255})
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "stripes.png")
	if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return filepath.ToSlash(path)
}

// sizedDocument returns a document of 4x4 pixels. In its chain, "@(…)" stands for a resolution.
func sizedDocument(t *testing.T, r *enginetest.Rig, chain string) *graph.Document {
	t.Helper()
	chain = strings.NewReplacer("@(", "//weft: @resolution(", " .", "\n.").Replace(chain + " .write(o0)")
	return enginetest.Import(t, r.Catalog, "search filter, synth, user\n"+chain, 4, 4)
}

func TestSizes(t *testing.T) {
	r := newRig(t, measure)
	stripes := fmt.Sprintf("image(file: %q, fit: fill)", writeStripes(t))
	layer := stripes + ` @("file")`
	t.Run("sizes", func(t *testing.T) { testNodeSizes(t, r, layer) })
	t.Run("pictures", func(t *testing.T) { testPlacedPictures(t, r, stripes, layer) })
	t.Run("drags", func(t *testing.T) { testDraggingALayer(t, r, layer) })
}

func testNodeSizes(t *testing.T, r *enginetest.Rig, layer string) {
	defer func() { r.Options.Draft = 0 }()
	for _, tt := range []struct {
		chain string
		draft int
		want  [3]uint8
	}{
		{"fill() .measure() @(10, 20)", 0, [3]uint8{10, 20, 10}},
		{"fill() .measure() @(0.5)", 0, [3]uint8{2, 2, 2}},
		{"fill() @(10, 20) .measure()", 0, [3]uint8{4, 4, 4}},
		{`fill() @(10, 20) .measure() @("input")`, 0, [3]uint8{10, 20, 10}},
		{layer + ` .negative() .measure() @("input")`, 0, [3]uint8{8, 4, 8}},
		{layer + ` .negative() @("project") .measure() @("input")`, 0, [3]uint8{4, 4, 4}},
		{"fill() .measure()", 2, [3]uint8{2, 2, 2}},
		{"fill() .measure() @(12, 20)", 4, [3]uint8{3, 5, 3}},
	} {
		r.Options.Draft = tt.draft
		doc := sizedDocument(t, r, tt.chain)
		if got := r.Play(doc, 0); [3]uint8(got.Pix) != tt.want || got.Rect.Dx() != 4/max(tt.draft, 1) {
			t.Errorf("%s at a draft of %d gives %v", tt.chain, tt.draft, got.Pix[:3])
		}
		text, _ := dsl.Export(doc, r.Catalog)
		again := enginetest.Import(t, r.Catalog, text, 4, 4)
		for id, n := range doc.Nodes {
			if again.Nodes[id].Resolution != n.Resolution {
				t.Errorf("%s loses its resolution in\n%s", id, text)
			}
		}
	}
}

func testPlacedPictures(t *testing.T, r *enginetest.Rig, stripes, layer string) {
	defer func() { r.Options.Tune = nil }()
	const pinAway = ".cornerPin(topLeft: [1, 1], topRight: [3, 1], bottomLeft: [1, -1], bottomRight: [3, -1])"
	const joined = ` @("input")`
	for _, tt := range []struct {
		chain string
		want  []uint8 // the reds of the second row
	}{
		{stripes, []uint8{60, 80, 100, 120}},
		{layer, []uint8{60, 80, 100, 120}},
		// What lies outside the frame is lost unless a resolution says otherwise.
		{stripes + " .transform(moveX: 50)", []uint8{0, 0, 60, 80}},
		{stripes + " .transform(moveX: 50)" + joined, []uint8{20, 40, 60, 80}},
		{layer + " .transform(moveX: 50)", []uint8{20, 40, 60, 80}},
		{layer + " .transform(zoom: 0.5)", []uint8{30, 70, 110, 150}},
		{layer + " .negative() .transform(moveX: -50)", []uint8{155, 135, 115, 95}},
		{layer + " .gain() .transform(moveX: 50)", []uint8{0, 0, 60, 80}},
		{layer + " .transform(moveX: 100, edges: mirror) .transform()", []uint8{40, 20, 20, 40}},
		// Successive transforms lose nothing.
		{layer + " .transform(zoom: 0.25, angle: 30) .transform(zoom: 4, angle: -30)", []uint8{60, 80, 100, 120}},
		{"ramp() .transform(zoom: 0.25) .transform(zoom: 4)" + joined, []uint8{0, 85, 170, 255}},
		{"ramp() .transform(moveX: 75) " + pinAway + joined + " .transform(moveX: -175)", []uint8{0, 85, 170, 255}},
		{"ramp() @(256, 256) .transform()", []uint8{31, 95, 159, 223}},
		// Every input is brought to the node's own frame.
		{"ramp() @(8, 4) .transform(moveX: 50)", []uint8{0, 36, 73, 109}},
		{layer + " .write(o1) fill(color: [0, 0, 0, 1]) .add(tex: read(o1))", []uint8{60, 80, 100, 120}},
		{layer + " .add(tex: ramp())" + joined, []uint8{60, 165, 255, 255}},
	} {
		for _, tuning := range []*plan.Tuning{nil, {}} {
			r.Options.Tune = tuning
			picture := r.Play(sizedDocument(t, r, tt.chain), 0)
			var got []uint8
			for x := range 4 {
				got = append(got, picture.NRGBAAt(x, 1).R)
			}
			near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }
			if !slices.EqualFunc(got, tt.want, near) {
				t.Errorf("%s (tuned: %t) gives %v, want %v", tt.chain, tuning != nil, got, tt.want)
			}
		}
	}
	r.Options.Tune = nil
	want := r.Play(sizedDocument(t, r, stripes), 0).Pix
	if got := r.Play(sizedDocument(t, r, layer+" .transform()"), 0).Pix; !slices.Equal(got, want) {
		t.Errorf("a layer is drawn as %v, want %v", got, want)
	}
}

func testDraggingALayer(t *testing.T, r *enginetest.Rig, layer string) {
	doc := sizedDocument(t, r, layer+" .transform() .transform()")
	r.Load(doc)
	if passes := r.Plan.PassCount(); passes != 1 {
		t.Errorf("a file and two transforms take %d passes", passes)
	}
	dragged := doc
	for _, id := range []graph.NodeID{"image1", "transform1"} {
		dragged = edit(t, dragged, graph.SetValue{Node: id, Param: "moveX", Value: effects.Number(25)})
	}
	changes, ok := r.Plan.Changes(doc, dragged)
	if got := r.Draw(engine.Frame{Changes: changes}).Pix[0]; !ok || got != 20 {
		t.Errorf("without a new plan (%t), the first pixel is %d", ok, got)
	}
	resized := edit(t, doc, graph.SetResolution{Node: "image1"})
	if _, ok := r.Plan.Changes(doc, resized); ok {
		t.Error("another resolution takes no new plan")
	}
}
