// Package browser is the search through which effects are added.
package browser

import (
	"cmp"
	"image"
	"strings"

	"gioui.org/io/key"
	"golang.org/x/image/draw"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// The sizes of an effect's preview: beside the list, and in its row.
const (
	largeWidth, largeHeight = 256, 144
	smallWidth, smallHeight = 64, 36
)

// Browser is the search popup.
type Browser struct {
	popup  widget.Popup
	query  *widget.SearchBox
	list   widget.List
	at     image.Point
	search func(query string) []*effects.Definition
	found  []*effects.Definition

	navigated   bool // The user has typed or moved in the list.
	highlighted *effects.Definition
	small       map[*image.RGBA]*image.RGBA // each preview at the size of a row
}

// Open shows the popup at a point, listing what search returns for the text typed.
func (b *Browser) Open(at image.Point, prompt string, search func(query string) []*effects.Definition) {
	*b = Browser{
		at:     at,
		query:  widget.NewSearchBox(prompt),
		search: search,
		found:  search(""),
		small:  map[*image.RGBA]*image.RGBA{},
	}
	b.popup.Open = true
}

// IsOpen reports whether the popup shows.
func (b *Browser) IsOpen() bool { return b.popup.Open }

// Highlighted returns the effect that the pointer or the keyboard is on, or nil. It returns nil until the effect's
// preview is ready, since the preview proves that the effect is safe to run.
func (b *Browser) Highlighted() *effects.Definition {
	if !b.popup.Open {
		return nil
	}
	return b.highlighted
}

// Layout draws the popup, if it is open, and returns the effect picked, if one was.
func (b *Browser) Layout(c *widget.Context, st *ui.State) (picked *effects.Definition) {
	bounds := c.Inset(c.Window, theme.Pad, theme.Row+theme.Gap+2)
	r := widget.Within(widget.At(b.at.Sub(c.Size(40, 18)), c.Size(660, 310)), bounds)
	b.popup.Layout(c, r, func() {
		if b.content(c, r, st) && len(b.found) > 0 {
			picked = b.found[b.list.Current]
			b.popup.Close(c)
		}
	})
	return picked
}

// content lays out the inside of the popup, and reports whether the current row was chosen.
func (b *Browser) content(c *widget.Context, r image.Rectangle, st *ui.State) bool {
	rows := c.Arrows() + c.Pressed(key.NameTab)
	top := r
	b.list.Move(rows, len(b.found))
	query, typing := b.query.Layout(c, &r)
	if typing.Changed {
		b.found = b.search(query)
		b.list.Show(0)
	}
	b.navigated = b.navigated || rows != 0 || typing.Changed
	b.highlighted = nil
	count := diag.Count(len(b.found), "effect")
	c.TextRight(c.Inset(c.Top(&top, theme.Bar), theme.Margin, 0), count, theme.Caption.In(theme.Dim))
	if len(b.found) == 0 {
		c.TextCenter(r, "No effect matches", theme.Label)
		return false
	}

	picture := func(def *effects.Definition) preview.Result {
		return st.Preview(preview.Request{Catalog: st.Catalog, Effect: def.ID, Size: c.Size(largeWidth, largeHeight)})
	}
	hover, hovered := b.list.Hovered()
	described := b.found[b.list.Current]
	if hovered && hover < len(b.found) {
		described = b.found[hover]
	}
	result := picture(described)
	if (b.navigated || hovered) && result.Picture != nil {
		b.highlighted = described
	}
	drawDetails(c, c.Right(&r, largeWidth+2*theme.Margin), described, result)
	drawRow := func(i int, row image.Rectangle, hovered bool) {
		c.Highlight(row, i == b.list.Current, hovered)
		drawEntry(c, row, b.found[i], b.shrink(picture(b.found[i])))
	}
	choice, clicked := b.list.Layout(c, c.Inset(r, theme.Gap, theme.Gap), len(b.found), smallHeight+theme.Pad, drawRow)
	if now, _ := b.list.Hovered(); now != hover {
		c.Redraw()
	}
	if clicked {
		b.list.Current = choice.Row
	}
	return clicked || typing.Submitted
}

// shrink averages a preview down to the size of a row.
func (b *Browser) shrink(result preview.Result) preview.Result {
	large := result.Picture
	if large != nil && b.small[large] == nil {
		b.small[large] = image.NewRGBA(image.Rectangle{Max: large.Rect.Size().Div(largeWidth / smallWidth)})
		draw.BiLinear.Scale(b.small[large], b.small[large].Rect, large, large.Rect, draw.Src, nil)
	}
	result.Picture = b.small[large]
	return result
}

func name(def *effects.Definition) string { return cmp.Or(def.Name, def.ID.Func()) }

func drawEntry(c *widget.Context, row image.Rectangle, def *effects.Definition, picture preview.Result) {
	c.Name(row, string(def.ID))
	row = c.Inset(row, theme.Gap, theme.Gap)
	ui.DrawPreview(c, c.Left(&row, smallWidth), picture)
	c.Left(&row, theme.Pad+2)
	c.Text(c.Top(&row, smallHeight/2), name(def), theme.Strong)
	c.Badge(&row, def.ID.Namespace(), theme.Panel, theme.Mix(theme.Muted, theme.Signal(def.Gives()), 0.7))
	c.Text(row, strings.Join(def.Tags, "  ·  "), theme.Caption.In(theme.Mix(theme.Dim, theme.Muted, 0.4)))
}

// drawDetails draws an effect's large preview and its description at the side of the popup.
func drawDetails(c *widget.Context, r image.Rectangle, def *effects.Definition, picture preview.Result) {
	c.Fill(c.Left(&r, 1), theme.Border)
	r = c.Inset(r, theme.Margin, theme.Margin)
	r.Min.X = r.Max.X - c.Dp(largeWidth)
	defer c.Clip(r).Pop()
	ui.DrawPreview(c, c.Top(&r, largeHeight), picture)
	c.Top(&r, theme.Pad)
	c.Text(c.Top(&r, 20), name(def), theme.Title)
	flow := "makes " + def.Gives().String()
	if ports := def.Ports(); len(ports) > 0 {
		flow = ports[0].Signal.String() + " in, " + def.Gives().String() + " out"
	}
	c.Text(c.Top(&r, 18), def.ID.Func()+"()  ·  "+flow, theme.Caption.In(theme.Dim))
	c.Top(&r, theme.Gap)
	if picture.Err != nil {
		c.Paragraph(r, "No preview: "+picture.Err.Error(), theme.Caption.In(theme.Caution))
		return
	}
	c.Paragraph(r, def.Description, theme.Label)
}
