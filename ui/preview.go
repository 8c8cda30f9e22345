package ui

import (
	"image"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// DrawPreview fills r with a preview, or with a placeholder that says why there is none.
func DrawPreview(c *widget.Context, r image.Rectangle, result preview.Result) {
	if result.Picture != nil {
		c.Image(r, result.Picture)
		return
	}
	c.Fill(r, theme.Mix(theme.Control, theme.Selected, 0.35))
	if result.Err != nil {
		c.Icon(r, assets.WarningIcon, theme.Muted)
	} else {
		c.Icon(r, assets.PendingIcon, theme.Dim)
	}
}
