// Package browser is the search through which effects are added.
package browser

import (
	"cmp"
	"image"
	"strings"

	"gioui.org/io/key"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Browser is the search popup.
type Browser struct {
	popup  widget.Popup
	query  widget.Input
	list   widget.List
	at     image.Point
	prompt string
	search func(query string) []*effects.Definition
	sought string
	found  []*effects.Definition
}

// Open shows the popup at a point, listing what search returns for the text typed.
func (b *Browser) Open(at image.Point, prompt string, search func(query string) []*effects.Definition) {
	*b = Browser{at: at, prompt: prompt, search: search, found: search("")}
	b.popup.Open, b.query.SingleLine, b.query.Submit = true, true, true
	b.query.Focus()
}

// IsOpen reports whether the popup shows.
func (b *Browser) IsOpen() bool { return b.popup.Open }

// Layout draws the popup, if it is open, and returns the effect picked, if one was.
func (b *Browser) Layout(c *widget.Context) (picked *effects.Definition) {
	r := widget.Within(widget.At(b.at.Sub(c.Size(40, 20)), c.Size(400, 392)), c.Inset(c.Window, theme.Pad, theme.Pad))
	b.popup.Layout(c, r, func() {
		if b.content(c, r) && len(b.found) > 0 {
			picked = b.found[b.list.Current]
			b.popup.Close(c)
		}
	})
	return picked
}

// content reports whether the current row was chosen.
func (b *Browser) content(c *widget.Context, r image.Rectangle) bool {
	b.list.Move(c.Arrows()+c.Pressed(key.NameTab), len(b.found))
	if !b.query.Focused(c) {
		b.query.Focus()
	}
	typing := b.query.Update(c)
	if query := b.query.Text(); query != b.sought {
		b.sought, b.found = query, b.search(query)
		b.list.Show(0)
	}
	top := c.Top(&r, theme.Bar+theme.Gap)
	c.Icon(c.Left(&top, theme.Bar), assets.SearchIcon, theme.Muted)
	c.Name(top, "Search")
	if b.query.Len() == 0 {
		c.Text(c.Inset(top, 2, 0), b.prompt, theme.Body.In(theme.Faint))
	}
	b.query.Draw(c, top, theme.Body)
	c.Fill(c.Top(&r, 1), theme.Border)
	if len(b.found) == 0 {
		c.TextCenter(r, "No effect matches", theme.Label)
		return false
	}

	footer, described := c.Bottom(&r, 56), b.found[b.list.Current]
	choice, clicked := b.list.Layout(c, c.Inset(r, theme.Gap, theme.Gap), len(b.found), theme.Row+theme.Gap+2, func(i int, row image.Rectangle, hovered bool) {
		c.Highlight(row, i == b.list.Current, hovered)
		entry(c, row, b.found[i])
		if hovered {
			described = b.found[i]
		}
	})
	c.Fill(c.Top(&footer, 1), theme.Border)
	inside := c.Clip(footer.Inset(1))
	c.Paragraph(c.Inset(footer, theme.Margin, theme.Pad+2), described.Description, theme.Label)
	inside.Pop()
	if clicked {
		b.list.Current = choice.Row
	}
	return clicked || typing.Submitted
}

func entry(c *widget.Context, row image.Rectangle, def *effects.Definition) {
	c.Name(row, string(def.ID))
	row = c.Inset(row, theme.Pad, 0)
	c.Disc(widget.Middle(c.Left(&row, theme.Pad)), c.Dp(4), theme.Signal(def.Gives()))
	c.Left(&row, theme.Pad)
	widget.CutLeft(&row, c.Text(row, cmp.Or(def.Name, def.ID.Func()), theme.Body)+c.Dp(theme.Pad))
	badge := c.Inset(widget.CutLeft(&row, c.TextWidth(def.ID.Namespace(), theme.Caption)+c.Dp(theme.Margin)), 0, theme.Gap+2)
	c.Box(badge, theme.Panel)
	c.TextCenter(badge, def.ID.Namespace(), theme.Caption)
	c.TextRight(c.Inset(row, theme.Gap, 0), strings.Join(def.Tags, ", "), theme.Caption.In(theme.Mix(theme.Faint, theme.Muted, 0.4)))
}
