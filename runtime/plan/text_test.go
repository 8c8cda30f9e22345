package plan_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/plan"
)

func TestFontFilesIncludeThoseOfKeyframes(t *testing.T) {
	cat := catalog(t)
	mono := filepath.Join(t.TempDir(), "mono.ttf")
	if err := os.WriteFile(mono, assets.MonoFont, 0o666); err != nil {
		t.Fatal(err)
	}
	doc := *warningDocument(t, cat, "lettering()")
	doc.Fonts = []string{mono}
	if got := plan.FontFiles(&doc, cat); len(got) != 0 {
		t.Errorf("text in the built-in font uses %q", got)
	}
	fonts := expr.NewCurve(expr.HoldEnds,
		expr.Key{Value: effects.Text("Roboto")}, expr.Key{Time: 1, Value: effects.Text("Go Mono")})
	keyed, err := graph.SetDriver{Node: "lettering1", Target: graph.Whole("font"), Driver: fonts}.Apply(&doc)
	if err != nil {
		t.Fatal(err)
	}
	if got := plan.FontFiles(keyed, cat); !slices.Equal(got, doc.Fonts) {
		t.Errorf("text whose font is keyed uses %q", got)
	}
}
