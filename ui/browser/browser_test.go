package browser

import (
	"fmt"
	"image"
	"testing"

	"gioui.org/io/key"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/library"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/uitest"
	"github.com/weft/weft/ui/widget"
)

// fixture is a browser of 2,000 effects, of which only the last is built in.
type fixture struct {
	*uitest.Pane
	browser  Browser
	offer    Offer
	previews int // how many the last frame asked for
	picked   *effects.Definition
}

func open(tb testing.TB) *fixture {
	var defs []*effects.Definition
	for i := range 2000 {
		defs = append(defs, &effects.Definition{
			ID:          effects.NewID("many", fmt.Sprintf("effect%04d", i)),
			Name:        fmt.Sprintf("Effect %04d", i),
			Description: "Draws one of a great many patterns, which drift over the loop",
			Keywords:    []string{"pattern", "soft light"},
			Builtin:     i == 1999,
		})
	}
	cat := effects.NewCatalog(defs, nil)
	f := &fixture{offer: Offer{
		Search:    library.NewIndex(cat).Search,
		InProject: func(*effects.Definition) bool { return false },
		Picks:     func() Picks { return Picks{} },
	}}
	layout := func(c *widget.Context, _ image.Rectangle, st *ui.State) {
		f.previews = 0
		if def := f.browser.Layout(c, st); def != nil {
			f.picked = def
		}
	}
	f.Pane = uitest.NewPane(tb, image.Pt(1280, 720), graph.New(), cat, layout)
	f.Preview = func(preview.Request) preview.Result {
		f.previews++
		return preview.Result{}
	}
	f.browser.Open(f.offer)
	f.Settle()
	return f
}

func TestTheGridShowsBuiltInsFirstAndOnlyWhatIsInView(t *testing.T) {
	f := open(t)
	if f.Find("many.effect1999").Y >= f.Find("many.effect0000").Y {
		t.Error("the built-in effect is not above the others")
	}
	for range 10 {
		f.Key(key.NameDownArrow, 0)
	}
	f.Key(key.NameRightArrow, 0)
	if at := f.Find("many.effect0073"); at.Y > 720-footerHeight || f.previews > 5*8+1 {
		t.Errorf("the current effect is at %v, and %d previews are wanted", at, f.previews)
	}
	f.Key(key.NameReturn, 0)
	if f.picked == nil || f.picked.ID != "many.effect0073" {
		t.Errorf("Enter picks %v", f.picked)
	}
}

// BenchmarkBrowser measures, with 2,000 effects, the opening of the browser, a frame, and the search for one keystroke.
func BenchmarkBrowser(b *testing.B) {
	f := open(b)
	for _, step := range []struct {
		name string
		run  func()
	}{
		{"open", func() { f.browser.Open(f.offer) }},
		{"frame", func() { f.Driver.Frame() }},
		{"search", func() { f.browser.list(f.offer.Search("keystone")) }},
	} {
		b.Run(step.name, func(b *testing.B) {
			for b.Loop() {
				step.run()
			}
		})
	}
}
