package editor

import (
	"image"
	"time"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// toast is a passing message at the foot of the canvas.
type toast struct {
	text    string
	refusal bool
	until   time.Time // zero until it has been shown
}

func (t *toast) tell(text string) { *t = toast{text: text} }

func (t *toast) refuse(reason error) { *t = toast{text: reason.Error(), refusal: true} }

func (t *toast) layout(c *widget.Context, r image.Rectangle) {
	if t.until.IsZero() {
		t.until = c.Now.Add(2*time.Second + time.Duration(len(t.text))*50*time.Millisecond)
	}
	if t.text == "" || !c.Now.Before(t.until) {
		return
	}
	c.RedrawAt(t.until)
	icon, col := assets.CheckIcon, theme.Output
	if t.refusal {
		icon, col = assets.WarningIcon, theme.Caution
	}
	width := max(min(r.Dx()-c.Dp(96), c.Dp(560)), 1)
	size := c.ParagraphSize(t.text, theme.Body, width).Add(c.Size(theme.Bar+theme.Margin, 2*theme.Pad))
	card := widget.Centered(widget.CutBottom(&r, size.Y+c.Dp(2*theme.Margin)), size)
	c.Card(card)
	c.Icon(c.Left(&card, theme.Bar), icon, col)
	c.Paragraph(widget.At(card.Min.Add(c.Size(0, theme.Pad)), image.Pt(width, 0)), t.text, theme.Body)
}
