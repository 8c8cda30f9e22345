package widget

import (
	"image"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
)

// searchHeight is the height of a SearchBox.
const searchHeight = theme.Bar + 1

// SearchBox is the field at the top of a popup. It keeps the keyboard focus.
type SearchBox struct {
	input        Input
	prompt, last string
}

// NewSearchBox returns a box that shows prompt while it is empty.
func NewSearchBox(prompt string) *SearchBox {
	b := &SearchBox{prompt: prompt}
	b.input.SingleLine = true
	b.input.Submit = true
	return b
}

// Layout cuts the box from the top of r, and returns its text.
func (b *SearchBox) Layout(c *Context, r *image.Rectangle) (string, Typing) {
	if !b.input.Focused(c) {
		b.input.Focus()
	}
	typing := b.input.Update(c)
	query := b.input.Text()
	typing.Changed = query != b.last
	b.last = query
	top := c.Top(r, theme.Bar)
	c.Icon(c.Left(&top, theme.Bar-2), assets.SearchIcon, theme.Muted)
	c.Name(top, "Search")
	if query == "" {
		c.Text(c.Inset(top, 2, 0), b.prompt, theme.Body.In(theme.Faint))
	}
	b.input.Draw(c, top, theme.Body)
	c.Fill(c.Top(r, 1), theme.Border)
	return query, typing
}
