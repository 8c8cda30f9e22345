package widget

import (
	"image"
	"image/color"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
)

// Look is how much a button stands out.
type Look uint8

// The looks.
const (
	Flat    Look = iota // has no background until it is hovered
	Quiet               // is like Flat, with faint text
	Plain               // is an ordinary button
	Primary             // is the button that Enter presses
	Active              // is a toggle that is on
	Off                 // cannot be pressed
)

// Toggle returns the look of a toggle.
func Toggle(on bool) Look {
	if on {
		return Active
	}
	return Flat
}

// Face is what a button shows: an icon, a label or both.
type Face struct {
	Icon  assets.Icon
	Label string
	Tip   string // also names a button that has no label
	Look  Look
}

// Width returns the width in pixels that the face needs.
func (f Face) Width(c *Context) int {
	if f.Label == "" {
		return c.Dp(theme.Row + theme.Gap)
	}
	width := c.TextWidth(f.Label, theme.Body) + c.Dp(2*theme.Pad+theme.Gap)
	if f.Icon != assets.NoIcon {
		width += c.Dp(theme.Icon + theme.Gap)
	}
	return width
}

// Button is something to click.
type Button struct{ area Area }

// Hovered reports whether the pointer is on the button.
func (b *Button) Hovered() bool { return b.area.Hovered }

// Layout draws the button over r and reports whether it was clicked.
func (b *Button) Layout(c *Context, r image.Rectangle, f Face) bool {
	clicked := b.area.Clicked(c, r) && f.Look != Off
	background, ink := b.colors(f.Look)
	if background.A != 0 {
		c.Box(r, background)
	}
	b.area.Tip(c, r, f.Tip)
	if f.Label == "" {
		c.Name(r, f.Tip)
		c.Icon(r, f.Icon, ink)
		return clicked
	}
	if f.Icon != assets.NoIcon {
		r = Centered(r, image.Pt(min(f.Width(c)-c.Dp(2*theme.Pad), r.Dx()), r.Dy()))
		c.Icon(c.Left(&r, theme.Icon), f.Icon, ink)
	}
	c.TextCenter(r, f.Label, theme.Body.In(ink))
	return clicked
}

// Left lays the button out at its own width, cut from the left of bar.
func (b *Button) Left(c *Context, bar *image.Rectangle, f Face) bool {
	return b.Layout(c, CutLeft(bar, f.Width(c)), f)
}

// Right lays the button out at its own width, cut from the right of bar.
func (b *Button) Right(c *Context, bar *image.Rectangle, f Face) bool {
	return b.Layout(c, CutRight(bar, f.Width(c)), f)
}

func (b *Button) colors(look Look) (background, ink color.NRGBA) {
	switch look {
	case Off:
		return color.NRGBA{}, theme.Faint
	case Flat, Quiet:
		if look == Quiet && !b.area.Hovered {
			return color.NRGBA{}, theme.Faint
		}
		if !b.area.Hovered {
			return color.NRGBA{}, theme.Mix(theme.Muted, theme.Ink, 0.4)
		}
		return theme.Control, theme.Ink
	case Plain:
		background, ink = theme.Control, theme.Ink
	case Primary:
		background, ink = theme.Mix(theme.Selected, theme.Accent, 0.3), theme.Ink
	case Active:
		background, ink = theme.Mix(theme.Panel, theme.Selected, 0.55), theme.Accent
	}
	if b.area.Hovered && !b.area.Held {
		background = theme.Mix(background, theme.Ink, 0.08)
	}
	return background, ink
}
