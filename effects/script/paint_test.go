package script

import (
	"context"
	"errors"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/weft/weft/effects"
)

// paint runs body, which starts on line 4, on a canvas of 20x10 and returns the uploads by texture.
func paint(ctx context.Context, t *testing.T, body string, log func(string)) (map[string][]*image.NRGBA, error) {
	t.Helper()
	def := withHooks(t, `onInit() { this.state.ink = 'red' }, `+
		`async asyncInit({ updateTexture, width, height, params, isCancelled }) { `+
		`const canvas = document.createElement('canvas'); canvas.width = width; canvas.height = height; `+
		`const c = canvas.getContext('2d')`+"\n"+body+"\n}")
	uploads := map[string][]*image.NRGBA{}
	err := Paint(ctx, def, 20, 10, values{"x": effects.Number(4)}, log, func(texture string, pixels *image.NRGBA) {
		uploads[texture] = append(uploads[texture], pixels)
	})
	return uploads, err
}

func TestCanvas(t *testing.T) {
	red := color.NRGBA{255, 0, 0, 255}
	for _, tt := range []struct {
		name, body  string
		inked, bare image.Point
	}{
		{"rectangle", "c.fillRect(params.x, 0, 2, 2)", image.Pt(4, 0), image.Pt(4, 9)},
		{"line", "c.lineWidth = 2; c.moveTo(2, 5); c.lineTo(10, 5); c.stroke()", image.Pt(9, 4), image.Pt(10, 4)},
		{"dot", "c.lineWidth = 6; c.lineCap = 'round'; c.moveTo(5, 5); c.lineTo(5.01, 5); c.stroke()",
			image.Pt(3, 4), image.Pt(9, 5)},
		{"tiny steps", "c.lineWidth = 2; for (let x = 0; x < 9; x += 0.05) c.lineTo(x, 5); c.stroke()",
			image.Pt(6, 4), image.Pt(12, 4)},
		{"new path", "c.rect(0, 0, 5, 5); c.beginPath(); c.rect(10, 0, 5, 5); c.fill()",
			image.Pt(12, 2), image.Pt(2, 2)},
		{"even-odd", "c.rect(0, 0, 9, 9); c.rect(3, 3, 3, 3); c.fill('evenodd')", image.Pt(1, 1), image.Pt(4, 4)},
		{"closed path", "c.lineWidth = 2; c.moveTo(2, 2); c.lineTo(18, 2); c.lineTo(2, 9); " +
			"c.closePath(); c.stroke()", image.Pt(1, 5), image.Pt(18, 8)},
		{"outline", "c.lineWidth = 2; c.strokeRect(2, 2, 12, 6)", image.Pt(8, 1), image.Pt(8, 5)},
		{"mitre", "c.lineWidth = 6; c.strokeRect(4, 4, 30, 30)", image.Pt(1, 1), image.Pt(0, 0)},
		{"mitre to the other side", "c.lineWidth = 6; c.moveTo(20, 4); c.lineTo(4, 4); c.lineTo(4, 20); c.stroke()",
			image.Pt(1, 1), image.Pt(0, 0)},
		{"too sharp to mitre", "c.lineWidth = 4; c.moveTo(40, 4); c.lineTo(8, 5); c.lineTo(40, 6); c.stroke()",
			image.Pt(9, 5), image.Pt(6, 5)},
		{"bevel", "c.lineWidth = 6; c.lineJoin = 'bevel'; c.strokeRect(4, 4, 30, 30)", image.Pt(3, 3), image.Pt(1, 1)},
		{"arc", "c.arc(10, 5, 5, 0, Math.PI); c.fill()", image.Pt(10, 7), image.Pt(10, 2)},
		{"arc backwards", "c.arc(10, 5, 5, 0, Math.PI, true); c.fill()", image.Pt(10, 2), image.Pt(10, 7)},
		{"ellipse", "c.ellipse(10, 5, 2, 9, Math.PI / 2, 0, 7); c.fill()", image.Pt(4, 4), image.Pt(10, 1)},
		{"quadratic", "c.moveTo(0, 0); c.quadraticCurveTo(10, 16, 20, 0); c.fill()", image.Pt(10, 6), image.Pt(1, 6)},
		{"cubic", "c.moveTo(0, 0); c.bezierCurveTo(0, 12, 20, 12, 20, 0); c.fill()", image.Pt(10, 7), image.Pt(0, 8)},
		{"transform", "c.translate(10, 0); c.rotate(Math.PI / 2); c.scale(2, 2); c.fillRect(0, 0, 2, 1)",
			image.Pt(8, 3), image.Pt(10, 0)},
		{"restore", "c.save(); c.fillStyle = 'blue'; c.setTransform(1, 0, 0, 1, 9, 0); " +
			"c.restore(); c.fillRect(0, 0, 1, 1)", image.Pt(0, 0), image.Pt(9, 0)},
		{"clear", "c.fillRect(0, 0, 20, 10); c.clearRect(5, 5, 2, 2)", image.Pt(4, 5), image.Pt(6, 6)},
		{"nonsense", "c.fillStyle = 'no'; c.fillRect(NaN, 0, 9, 9); c.fillRect(-1e300, 0, 2e300, 1)",
			image.Pt(7, 0), image.Pt(1, 1)},
		{"pixels", "c.fillRect(0, 0, 1, 1); const d = c.getImageData(0, 0, 2, 2); " +
			"c.clearRect(0, 0, 9, 9); c.putImageData(d, 3, 3)", image.Pt(3, 3), image.Pt(0, 0)},
		{"new pixels", "const d = c.createImageData(2, 1); d.data.set([300, 0, 0, 255], 4); c.putImageData(d, 0, 0)",
			image.Pt(1, 0), image.Pt(0, 0)},
	} {
		t.Run(tt.name, func(t *testing.T) {
			body := "c.fillStyle = c.strokeStyle = this.state.ink\n" + tt.body + "\nupdateTexture('a', canvas)"
			uploads, err := paint(t.Context(), t, body, nil)
			if err != nil || len(uploads["a"]) != 1 {
				t.Fatal(err, uploads)
			}
			picture := uploads["a"][0]
			inked, bare := picture.NRGBAAt(tt.inked.X, tt.inked.Y), picture.NRGBAAt(tt.bare.X, tt.bare.Y)
			if picture.Rect.Max != image.Pt(20, 10) || inked != red || bare.A != 0 {
				t.Errorf("%v is %v and %v is %v, in %v", tt.inked, inked, tt.bare, bare, picture.Rect)
			}
		})
	}
}

func TestColors(t *testing.T) {
	for css, want := range map[string]color.NRGBA{
		"#F80": {255, 136, 0, 255}, "#01020304": {1, 2, 3, 4}, " Teal ": {0, 128, 128, 255}, "transparent": {},
		"rgba(1, 2, 300, 0.5)": {1, 2, 255, 128}, "rgb(100% 0 0 / 20%)": {255, 0, 0, 51}, "rgba(0, 0, 0, 1e-7)": {},
		"hsl(120, 100%, 25%)": {0, 128, 0, 255}, "hsla(-30deg 100% 50% / 1)": {255, 0, 128, 255},
	} {
		if got, ok := effects.CSSColor(css); !ok || got != want {
			t.Errorf("%s gives %v, %v", css, got, ok)
		}
	}
	for _, css := range []string{"", "#12", "rgb(1, 2)", "rgb(1, 2, 3, 4, 5)", "rgb(NaN, 0, 0)", "lab(1 2 3)"} {
		if _, ok := effects.CSSColor(css); ok {
			t.Errorf("%q is accepted", css)
		}
	}
}

func TestUploadsShowTheCanvasAsItWas(t *testing.T) {
	uploads, err := paint(t.Context(), t, `
		for (let i = 0; i < 1000; i++) { await new Promise((r) => setTimeout(r, 60000)); updateTexture('a', canvas) }
		c.globalAlpha = 0.5; c.fillStyle = 'lime'; c.fillRect(0, 0, 1, 1); updateTexture('a', canvas)
		c.globalAlpha = 1; c.fillStyle = 'blue'; c.fillRect(0, 0, 1, 1); updateTexture('b', canvas)
		c.clearRect(0, 0, 1, 1)`, nil)
	if err != nil || len(uploads["a"]) == 0 || len(uploads["a"]) > 500 || len(uploads["b"]) != 1 {
		t.Fatal(err, len(uploads["a"]), len(uploads["b"]))
	}
	a, b := uploads["a"][len(uploads["a"])-1].NRGBAAt(0, 0), uploads["b"][0].NRGBAAt(0, 0)
	if a != (color.NRGBA{0, 255, 0, 128}) || b != (color.NRGBA{0, 0, 255, 255}) {
		t.Errorf("a is %v and b is %v", a, b)
	}
}

func TestTimersFireInOrder(t *testing.T) {
	var lines []string
	_, err := paint(t.Context(), t, `
		setTimeout(console.log, 20, 'last')
		setTimeout(() => setTimeout(console.log, 5, 'second'), 5)
		clearTimeout(setTimeout(console.log, 1, 'never'))
		setTimeout(console.log, 5, 'first')`, func(line string) { lines = append(lines, line) })
	if err != nil || !slices.Equal(lines, []string{"first", "second", "last"}) {
		t.Errorf("got %q, %v", lines, err)
	}
}

func TestPaintFaults(t *testing.T) {
	for _, tt := range []struct{ body, want string }{
		{"await new Promise((r) => setTimeout(r)); c.fillText('a', 0, 0)",
			"definition.js:4:44: error: asyncInit threw TypeError: Object has no member 'fillText'"},
		{"updateTexture('z', canvas)",
			`definition.js:4:1: error: asyncInit threw TypeError: the effect declares no texture "z"`},
		{"updateTexture('a', {})", "needs a canvas"},
		{"new OffscreenCanvas(1e6, 1)", "limit of 16384"},
		{"document.createElement('img')", "only a canvas"},
		{"await new Promise(() => {})", "waits for something that never happens"},
	} {
		_, err := paint(t.Context(), t, tt.body, nil)
		wantError(t, err, tt.want)
	}
}

func TestPaintCanBeCancelled(t *testing.T) {
	for _, endless := range []string{
		"while (!isCancelled()) {}", "for (let i = 0; ; i++) {}", "for (;;) await new Promise((r) => setTimeout(r))",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := paint(ctx, t, "console.log(); "+endless, func(string) { cancel() })
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", endless, err)
		}
	}
}
