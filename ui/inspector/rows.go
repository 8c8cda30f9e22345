package inspector

import (
	"image"

	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// keyGutter is the room at the left of a label, which holds the button for keyframes.
const keyGutter = theme.Row

func paragraph(c *widget.Context, rest *image.Rectangle, text string, style theme.Style) {
	if text != "" {
		widget.CutTop(rest, c.Paragraph(c.Inset(*rest, theme.Margin, 0), text, style)+c.Dp(theme.Margin))
	}
}

func rule(c *widget.Context, rest *image.Rectangle) { c.Fill(c.Top(rest, 1), theme.Raised) }

// section draws a category's header and reports whether it was clicked.
func section(c *widget.Context, rest *image.Rectangle, area *widget.Area, name string, open bool) bool {
	rule(c, rest)
	r := c.Top(rest, theme.Row+theme.Pad-2)
	clicked := area.Clicked(c, c.Inset(r, theme.Gap, 2))
	c.Name(r, name)
	style := theme.Strong.In(theme.Muted)
	if open || area.Hovered {
		style = theme.Strong
	}
	r = c.Inset(r, theme.Pad, 0)
	c.Icon(c.Left(&r, theme.Icon+theme.Gap), disclosure(open), theme.Muted)
	c.Text(r, ui.SentenceCase(name), style)
	return clicked
}

// row cuts the space for a control of that many lines, and for its label.
func row(c *widget.Context, rest *image.Rectangle, rowCount int) (label, field image.Rectangle) {
	r := widget.CutTop(rest, rowCount*c.Dp(theme.Row+theme.Gap))
	c.Left(&r, keyGutter)
	c.Right(&r, theme.Row+theme.Gap) // for the reset button
	c.Bottom(&r, theme.Gap)
	label = widget.CutLeft(&r, min(r.Dx()*2/5, c.Dp(150)))
	c.Right(&label, theme.Gap)
	return c.Top(&label, theme.Row), r
}

// besideField returns the place of the button at the right of a row's field.
func besideField(c *widget.Context, field image.Rectangle) image.Rectangle {
	return widget.At(image.Pt(field.Max.X+c.Dp(2), field.Min.Y), c.Size(theme.Row-2, theme.Row))
}
