package widget_test

import (
	"image"
	"testing"

	"gioui.org/io/key"
	"gioui.org/layout"

	"github.com/weft/weft/ui/uitest"
	"github.com/weft/weft/ui/widget"
)

func TestASearchFollowsAListThatShrinks(t *testing.T) {
	items := []widget.Item{{Label: "Drums"}, {Label: "Keys"}, {Label: "Pads"}}
	var menu widget.Menu
	menu.Search(image.Rect(0, 0, 100, 20), -1, "Find a device")
	picked := ""
	c := widget.NewContext()
	d := uitest.New(t, image.Pt(400, 400), func(gtx layout.Context) {
		c.Begin(gtx)
		if i, ok := menu.Layout(c, items); ok {
			picked = items[i].Label
		}
	})
	d.Type("pad")
	items = items[1:]
	d.Settle()
	d.Key(key.NameReturn, 0)
	if picked != "Pads" {
		t.Errorf("picked %q, want Pads", picked)
	}
}
