package engine_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
)

func newPNGineRig(t *testing.T) *enginetest.Rig {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/pngine.txtar")
	if err != nil {
		t.Fatal(err)
	}
	photo := image.NewNRGBA(image.Rect(0, 0, 1, 2))
	photo.SetNRGBA(0, 0, rgb(200, 0, 0))
	photo.SetNRGBA(0, 1, color.NRGBA{0, 100, 0, 51})
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, photo); err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{"photo.png": encoded.Bytes()}
	for _, f := range archive.Files[1:] {
		files[f.Name] = append(bytes.Clone(archive.Files[0].Data), f.Data...)
	}
	library := t.TempDir()
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(library, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return enginetest.New(t, enginetest.Catalog(t, library), engine.Options{})
}

func TestPNGineFiles(t *testing.T) {
	const top = side - 1
	r := newPNGineRig(t)
	for _, tt := range []struct {
		name, chain string
		frame, x, y int
		want        color.NRGBA
	}{
		{"an init runs once, and a pool takes turns", "pingPong()", 2, 0, 0, rgb(23, 0, 0)},
		{"the scene picks a frame, whose canvas starts empty", "pingPong(scene: paused)", 1, 0, 0, rgb(0, 0, 0)},
		{"a pool that nothing steps through keeps still", "stillPool()", 2, 0, 0, rgb(12, 0, 0)},
		{"a pool of textures takes turns", "texturePool()", 2, 0, 0, rgb(153, 0, 0)},
		{"a control is set before an init reads it", "seeded(start: 17)", 0, 0, 0, rgb(17, 0, 0)},
		{"two modules share names and read the seconds and the size", "inputs()", 8, 0, 0, rgb(51, side, 0)},
		{"row 0 is the top, and a control starts from the data", "inputs()", 0, 0, top, rgb(51, 102, 153)},
		{"a colour with alpha fits a vec3f", "inputs(tintColor: #ff000080)", 0, 0, top, rgb(255, 0, 0)},
		{"a bundle draws the front of a shape", "solid()", 0, 2, 2, rgb(0, 0, 255)},
		{"samples give a premultiplied canvas its alpha", "solid()", 0, 1, 2, color.NRGBA{0, 0, 255, 128}},
		{"a graph feeds back, computes and has a last step", "graph()", 1, 5, 0, rgb(0, 255, 102)},
		{"a picture is the right way up", "photo()", 0, 0, top, rgb(200, 0, 0)},
		{"and has straight alpha", "photo()", 0, 0, 0, rgb(0, 100, 0)},
	} {
		t.Run(tt.name, func(t *testing.T) {
			doc := enginetest.Import(t, r.Catalog, "search pngine\n"+tt.chain+".write(o0)", side, side)
			for range r.Modes() {
				expect(t, r.Play(doc, tt.frame), tt.x, tt.y, tt.want)
			}
		})
	}
}

func TestAPNGineFileThatOnlyReadsTheTimeKeepsNoState(t *testing.T) {
	r := newPNGineRig(t)
	for chain, want := range map[string]bool{"inputs()": false, "solid()": false, "photo()": false, "graph()": true} {
		p := r.Compile(enginetest.Import(t, r.Catalog, "search pngine\n"+chain+".write(o0)", side, side))
		if p.Stateful != want {
			t.Errorf("%s: Stateful is %t, want %t", chain, p.Stateful, want)
		}
	}
}
