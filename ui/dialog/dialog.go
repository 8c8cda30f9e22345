// Package dialog holds the editor's modal dialogs. They are drawn inside the window, so they need no support from
// the desktop.
package dialog

import (
	"image"

	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const margin = 20

// Dialog is a card over the dimmed window.
type Dialog interface {
	// Layout draws the dialog. Once it is answered, it returns the function to call after the dialog is closed.
	Layout(c *widget.Context) (then func(), done bool)
}

// card dims the window, draws a card with a title, and returns the space inside it.
func card(c *widget.Context, tag Dialog, size image.Point, title string) image.Rectangle {
	c.Block(c.Window, tag)
	c.Fill(c.Window, theme.Scrim)
	r := widget.Within(widget.Centered(c.Window, size), c.Inset(c.Window, theme.Pad, theme.Pad))
	c.Card(r)
	r = c.Inset(r, margin, margin-theme.Gap)
	c.Text(c.Top(&r, theme.Row), title, theme.Title)
	c.Top(&r, theme.Pad)
	return r
}

// button lays out one of a dialog's buttons. They are placed from right to left.
func button(c *widget.Context, b *widget.Button, bar *image.Rectangle, label string, look widget.Look) bool {
	face := widget.Face{Label: label, Look: look}
	r := widget.CutRight(bar, max(face.Width(c)+c.Dp(theme.Pad), c.Dp(80)))
	c.Right(bar, theme.Pad)
	return b.Layout(c, r, face)
}
