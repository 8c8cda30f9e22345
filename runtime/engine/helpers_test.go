package engine_test

import (
	"errors"
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
)

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

const side = 6 // the width and height of every test picture

// newRig returns an engine with the standard test effects and those of an archive.
func newRig(t *testing.T, extra string) *enginetest.Rig {
	t.Helper()
	return enginetest.New(t, enginetest.Catalog(t, enginetest.Library(t, extra)), engine.Options{})
}

func document(t *testing.T, r *enginetest.Rig, chains string) *graph.Document {
	t.Helper()
	return enginetest.Import(t, r.Catalog, "search user\n"+chains, side, side)
}

func edit(t *testing.T, doc *graph.Document, e graph.Edit) *graph.Document {
	t.Helper()
	doc, err := e.Apply(doc)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func rgb(r, g, b uint8) color.NRGBA { return color.NRGBA{r, g, b, 255} }

// expect checks one pixel, allowing for half-float rounding. y counts from the bottom, as texture rows do.
func expect(t *testing.T, picture *image.NRGBA, x, y int, want color.NRGBA) {
	t.Helper()
	got := picture.NRGBAAt(x, picture.Rect.Dy()-1-y)
	for _, pair := range [][2]uint8{{got.R, want.R}, {got.G, want.G}, {got.B, want.B}, {got.A, want.A}} {
		if off := int(pair[0]) - int(pair[1]); off != 0 && (pair[1] < 32 || off < -1 || off > 1) {
			t.Errorf("pixel (%d, %d) = %v, want %v", x, y, got, want)
			return
		}
	}
}

func faultsOf(t *testing.T, err error) diag.List {
	t.Helper()
	var faults diag.List
	if !errors.As(err, &faults) {
		t.Fatalf("got %v, want diagnostics", err)
	}
	return faults
}
