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

// Switch draws the boolean as a sliding switch in the middle of r, and reports whether r was clicked.
func (k *Checkbox) Switch(c *Context, r image.Rectangle, on bool) bool {
	clicked := k.area.Clicked(c, r)
	track := Centered(r, c.Size(48, 26))
	side, background, thumb := CutLeft, theme.Sunken, theme.Mix(k.area.background(), theme.Muted, 0.6)
	if on {
		side, background, thumb = CutRight, theme.Accent, theme.Ink
	}
	c.Round(track, track.Dy()/2, background)
	c.Disc(Middle(side(&track, track.Dy())), c.Dp(10), thumb)
	return clicked
}
