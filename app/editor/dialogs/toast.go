package dialogs

import (
	"image"
	"time"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Toast is a message that shows for a few seconds.
type Toast struct {
	Text    string
	Warning bool
	until   time.Time // zero until it has been shown
}

// Layout draws the message at the foot of r.
func (t *Toast) Layout(c *widget.Context, r image.Rectangle) {
	if t.until.IsZero() {
		t.until = c.Now.Add(2*time.Second + time.Duration(len(t.Text))*50*time.Millisecond)
	}
	if t.Text == "" || !c.Now.Before(t.until) {
		return
	}
	c.RedrawAt(t.until)
	icon, col := assets.CheckIcon, theme.Output
	if t.Warning {
		icon, col = assets.WarningIcon, theme.Caution
	}
	width := max(min(r.Dx()-c.Dp(96), c.Dp(560)), 1)
	size := c.ParagraphSize(t.Text, theme.Body, width).Add(c.Size(theme.Bar+theme.Margin, 2*theme.Pad))
	card := widget.Centered(widget.CutBottom(&r, size.Y+c.Dp(2*theme.Margin)), size)
	c.Card(card)
	c.Icon(c.Left(&card, theme.Bar), icon, col)
	c.Paragraph(widget.At(card.Min.Add(c.Size(0, theme.Pad)), image.Pt(width, 0)), t.Text, theme.Body)
}
