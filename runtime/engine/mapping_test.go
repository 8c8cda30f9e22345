package engine_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/stage"
)

// places draws each texel's place from the top left as red and green, in a picture of 64 pixels a side.
const places = `
-- places.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- places/main.wgsl --
return vec4f(at.x / 64.0, 1.0 - at.y / 64.0, 1.0, 1.0);
`

const mappedSide = 64

func drawMapped(t *testing.T, r *enginetest.Rig, m *stage.Mapping, pattern stage.Pattern) *image.NRGBA {
	t.Helper()
	view := engine.View{Watchpoint: r.Plan.MainOutput().Picture, Size: image.Pt(mappedSide, mappedSide)}
	view.Backdrop, view.Mapping, view.Pattern = engine.Black, m, pattern
	result, err := r.Engine.Draw(engine.Frame{Clock: plan.Clock{FPS: 1}, Views: []engine.View{view}})
	if err != nil {
		t.Fatal(err)
	}
	return result.Pictures[0].NRGBA()
}

func TestMapping(t *testing.T) {
	r := newRig(t, places)
	doc := document(t, r, "places().write(o0)")
	doc.Width, doc.Height = mappedSide, mappedSide
	r.Load(doc)
	whole := stage.Slice{Source: stage.Whole, Corners: stage.Whole.Corners()}
	draw := func(s stage.Slice, masks ...stage.Mask) *image.NRGBA {
		return drawMapped(t, r, &stage.Mapping{Slices: []stage.Slice{s}, Masks: masks}, stage.NoPattern)
	}
	// shows checks which place of the picture is drawn at a place of the output.
	shows := func(what string, picture *image.NRGBA, at, want stage.Point) {
		t.Helper()
		c := picture.NRGBAAt(int(at.X*mappedSide), int(at.Y*mappedSide))
		if got := (stage.Point{X: float64(c.R) / 255, Y: float64(c.G) / 255}); got.Sub(want).Length() > 0.04 {
			t.Errorf("%s: %v shows the place %v, want %v", what, at, got, want)
		}
	}
	has := func(picture *image.NRGBA, x, y int, want color.NRGBA) {
		t.Helper()
		expect(t, picture, x, mappedSide-1-y, want)
	}

	plain := drawMapped(t, r, nil, stage.NoPattern)
	for i, got := range draw(whole).Pix {
		if math.Abs(float64(got)-float64(plain.Pix[i])) > 1 {
			t.Fatalf("a whole slice changes byte %d from %d to %d", i, plain.Pix[i], got)
		}
	}

	// In perspective, the picture's middle lies where the diagonals cross. A bilinear warp would put it at y = 0.5.
	keystone := whole
	keystone.Corners = [4]stage.Point{{X: 0.25}, {X: 0.75}, {X: 1, Y: 1}, {Y: 1}}
	picture := draw(keystone)
	shows("keystone", picture, stage.Point{X: 0.5, Y: 1. / 3}, stage.Point{X: 0.5, Y: 0.5})
	has(picture, 1, 1, rgb(0, 0, 0))

	part := whole
	part.Source = stage.Rect{X: 0.5, Width: 0.5, Height: 0.5}
	shows("source", draw(part), stage.Point{X: 0.5, Y: 0.5}, stage.Point{X: 0.75, Y: 0.25})

	bent := whole
	bent.Mesh = stage.Mesh{}.Resampled(2, 2)
	bent.Mesh.Points[4] = stage.Point{X: 0.7, Y: 0.35}
	shows("mesh", draw(bent), bent.Mesh.Points[4], stage.Point{X: 0.5, Y: 0.5})

	topLeft := stage.Mask{Points: []stage.Point{{}, {X: 1}, {Y: 1}}}
	has(draw(whole, topLeft), 10, 10, rgb(0, 0, 0))
	has(draw(whole, topLeft), 50, 50, plain.NRGBAAt(50, 50))
	topLeft.Invert = true
	corner := stage.Mask{Points: []stage.Point{{X: 1, Y: 1}, {X: 1, Y: 0.7}, {X: 0.7, Y: 1}}, Invert: true}
	picture = draw(whole, topLeft, corner)
	has(picture, 10, 10, plain.NRGBAAt(10, 10))
	has(picture, 60, 60, plain.NRGBAAt(60, 60))
	has(picture, 40, 40, rgb(0, 0, 0))

	// Two projectors whose soft edges overlap must give the light of one, at every pixel of the overlap.
	const gamma, overlap = 2.4, mappedSide / 2
	left, right := whole, whole
	left.Edges = stage.SoftEdges{Right: 0.5, Gamma: gamma}
	right.Edges = stage.SoftEdges{Left: 0.5, Gamma: gamma}
	a, b := draw(left), draw(right)
	light := func(p *image.NRGBA, x int) float64 { return math.Pow(float64(p.NRGBAAt(x, 9).B)/255, gamma) }
	for x := range overlap {
		if sum := light(a, overlap+x) + light(b, x); math.Abs(sum-1) > 0.01 {
			t.Errorf("the light at column %d of the overlap is %.3f", x, sum)
		}
	}

	bars := drawMapped(t, r, nil, stage.ColourBars)
	has(bars, 12, 30, rgb(191, 191, 0))
	has(bars, 52, 30, rgb(0, 0, 191))
}
