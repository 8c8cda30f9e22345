package widget

import (
	"image"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
)

// Checkbox edits a boolean.
type Checkbox struct{ area Area }

// Layout draws the box at the left of r, and reports whether it was clicked.
func (k *Checkbox) Layout(c *Context, r image.Rectangle, on bool) bool {
	clicked := k.area.Clicked(c, r)
	box := Centered(c.Left(&r, theme.Icon+2), c.Size(theme.Icon+2, theme.Icon+2))
	if on {
		c.Box(box, theme.Accent)
		c.Icon(box, assets.CheckIcon, theme.Sunken)
	} else {
		c.Bordered(box, c.Dp(theme.Radius), k.area.background(), theme.Faint)
	}
	return clicked
}
