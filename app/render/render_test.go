package render

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/weft/weft/runtime/engine/enginetest"
)

// TestMain does not call host.ServeIfChild, because a program that only renders must work without it.
func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

func TestAnyFrameIsTheOneThatPlayingGives(t *testing.T) {
	path := filepath.Join(t.TempDir(), "count.dsl")
	if err := os.WriteFile(path, []byte("search user\ncounter().write(o0)"), 0o644); err != nil {
		t.Fatal(err)
	}
	p, err := Open(path, Options{Libraries: []string{enginetest.Library(t, "")}, Size: image.Pt(3, 2), Samples: 2})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	for _, frame := range []int{4, 5, 9, 2, 2} {
		picture, err := p.Frame(frame)
		if err != nil || picture.Rect.Dx() != 3 || int(picture.Pix[0]) != frame+1 {
			t.Fatalf("frame %d is %v, %v", frame, picture, err)
		}
	}
}

func TestAFormulaMovesADefine(t *testing.T) {
	const effect = `
-- bright.js --
globals: { lit: { type: "boolean", default: false, define: "LIT" } },
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- bright/main.wgsl --
return vec4f(f32(LIT), 0.0, 0.0, 1.0);
`
	const program = "search user\nbright() //weft: @set(lit: expr(\"frame % 4 >= 2\"))\n.write(o0)"
	path := filepath.Join(t.TempDir(), "blink.dsl")
	if err := os.WriteFile(path, []byte(program), 0o644); err != nil {
		t.Fatal(err)
	}
	p, err := Open(path, Options{Libraries: []string{enginetest.Library(t, effect)}, Size: image.Pt(2, 2)})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	for _, frame := range []int{3, 4, 5, 6, 1} {
		if picture, err := p.Frame(frame); err != nil || int(picture.Pix[0]) != frame%4/2*255 {
			t.Errorf("frame %d is %v, %v", frame, picture, err)
		}
	}
}
