package widget

import (
	"image"
	"slices"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
)

// longList is how many items a dropdown may have before it gets a search field.
const longList = 12

// Dropdown picks one of a list.
type Dropdown struct {
	area Area
	menu Menu
}

// Layout shows the current item over r and returns the index of the one picked. items is called only
// when the list is needed.
func (d *Dropdown) Layout(c *Context, r image.Rectangle, current Item, items func() []Item) (picked int, ok bool) {
	checked := func(it Item) bool { return it.Checked }
	clicked, steps := d.Face(c, r, current)
	switch {
	case clicked && len(items()) > longList:
		d.menu.Search(r, slices.IndexFunc(items(), checked), "Type to search")
	case clicked:
		d.menu.Open(r, slices.IndexFunc(items(), checked))
	case steps != 0:
		all := items()
		picked, ok = seek(all, slices.IndexFunc(all, checked), min(max(steps, -1), 1), "")
	}
	if d.menu.IsOpen() {
		return d.menu.Layout(c, items())
	}
	return picked, ok
}

// Face lays out the closed dropdown alone, for a caller that has a list of its own. It returns whether it was clicked,
// and the steps that the arrow keys ask for.
func (d *Dropdown) Face(c *Context, r image.Rectangle, current Item) (clicked bool, steps int) {
	clicked = d.area.Clicked(c, r)
	c.Box(r, d.area.background())
	c.Icon(c.Right(&r, theme.Row-2), assets.ExpandedIcon, theme.Muted)
	c.Left(&r, theme.Pad)
	if current.Swatch != nil {
		c.Image(c.Inset(c.Left(&r, 36), 0, theme.Gap+1), current.Swatch)
		c.Left(&r, theme.Pad-2)
	}
	c.Text(r, current.Label, theme.Body)
	return clicked, d.area.steps
}

// Pick is Layout for a list of plain names.
func (d *Dropdown) Pick(c *Context, r image.Rectangle, names []string, current int) (picked int, ok bool) {
	var shown Item
	if current >= 0 && current < len(names) {
		shown.Label = names[current]
	}
	return d.Layout(c, r, shown, func() (items []Item) {
		for i, name := range names {
			items = append(items, Item{Label: name, Checked: i == current})
		}
		return items
	})
}
