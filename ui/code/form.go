package code

import (
	"image"
	"strings"

	"gioui.org/io/key"

	"github.com/weft/weft/library/author"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// newEffectForm asks for the name and the kind of a new effect.
type newEffectForm struct {
	open           bool // The form is shown even though there is an effect to show.
	name           widget.Input
	kind           string
	kinds          map[string]*widget.Button
	create, cancel widget.Button
}

func (f *newEffectForm) show() {
	f.open = true
	f.name.SelectAndFocus(f.name.Text())
}

func (f *newEffectForm) layout(c *widget.Context, r image.Rectangle, canCancel bool, do func(Action)) {
	if f.kinds == nil {
		f.kind = author.DefaultKind
		f.kinds = map[string]*widget.Button{}
		for _, kind := range author.Kinds() {
			f.kinds[kind] = new(widget.Button)
		}
	}
	defer c.Clip(r).Pop()
	r = widget.Within(widget.Centered(r, c.Size(560, 5*theme.Row+4*theme.Pad)), c.Inset(r, theme.Pad, 0))
	row := func() image.Rectangle {
		defer c.Top(&r, theme.Pad)
		return c.Top(&r, theme.Row)
	}
	c.Text(row(), "New effect", theme.Title)

	f.name.SingleLine = true
	f.name.Submit = true
	submitted := f.name.Update(c).Submitted
	cancelled := f.name.Focused(c) && c.Pressed(key.NameEscape) > 0
	field := row()
	c.Text(c.Left(&field, 48), "Name", theme.Label)
	c.Name(field, "Name of the effect")
	f.name.DrawBoxed(c, field, theme.Body)

	kinds := row()
	width := kinds.Dx() / len(f.kinds)
	for _, kind := range author.Kinds() {
		face := widget.Face{Label: ui.SentenceCase(kind), Look: widget.Toggle(kind == f.kind)}
		if kind == "isf" {
			face.Label = "ISF"
		}
		if f.kinds[kind].Layout(c, widget.CutLeft(&kinds, width), face) {
			f.kind = kind
			f.name.Focus()
		}
	}

	buttons := row()
	name := strings.TrimSpace(f.name.Text())
	creating := widget.Face{Label: "Create", Look: widget.Primary}
	if name == "" {
		creating.Look = widget.Off
	}
	if f.create.Right(c, &buttons, creating) || submitted && name != "" {
		f.open = false
		c.Blur()
		do(Create{Name: name, Kind: f.kind})
	}
	if !canCancel {
		c.Text(row(), "Or select a node to see its code.", theme.Caption)
	}
	c.Right(&buttons, theme.Gap)
	if canCancel && f.cancel.Right(c, &buttons, widget.Face{Label: "Cancel"}) || cancelled {
		f.open = false
		c.Blur()
	}
}
