package dialog

import (
	"strings"

	"gioui.org/io/key"

	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Name asks for a name.
type Name struct {
	Title string
	Verb  func(name string) string // labels the button
	Then  func(name string)

	input           widget.Input
	cancel, confirm widget.Button
}

// Layout implements Dialog.
func (d *Name) Layout(c *widget.Context) (then func(), done bool) {
	r := card(c, d, c.Size(400, 2*margin+3*theme.Row+2*theme.Margin+theme.Pad), d.Title)
	d.input.SingleLine = true
	d.input.Submit = true
	if !d.input.Focused(c) {
		d.input.Focus()
	}
	cancelled := c.Pressed(key.NameEscape) > 0
	confirmed := d.input.Update(c).Submitted
	field := c.Top(&r, theme.Row+theme.Gap)
	bar := c.Bottom(&r, theme.Row+theme.Gap)
	d.input.DrawBoxed(c, field, theme.Body)
	name := strings.TrimSpace(d.input.Text())
	look := widget.Primary
	if name == "" {
		look = widget.Off
	}
	if (button(c, &d.confirm, &bar, d.Verb(name), look) || confirmed) && name != "" {
		return func() { d.Then(name) }, true
	}
	return nil, button(c, &d.cancel, &bar, "Cancel", widget.Plain) || cancelled
}
