package dialog

import (
	"image"
	"slices"

	"gioui.org/io/key"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui/problems"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Answer is one of a Prompt's buttons.
type Answer struct {
	Label string
	Then  func() // may be nil
}

// Prompt asks a question or shows a message. Enter gives the last answer, or the one that Tab and the
// arrow keys have moved to. Escape gives the first answer.
type Prompt struct {
	Title, Text string
	Notes       diag.List
	Answers     []Answer

	fromLast int // the answer that Enter gives, counted backwards from the last one
	list     problems.List
	buttons  []widget.Button
}

// Layout implements Dialog.
func (p *Prompt) Layout(c *widget.Context) (then func(), done bool) {
	if p.buttons == nil {
		p.buttons = make([]widget.Button, len(p.Answers))
	}
	c.Blur()
	width := c.Dp(460)
	if len(p.Notes) > 0 {
		width = c.Dp(640)
	}
	inner := width - 2*c.Dp(margin)
	text := c.ParagraphSize(p.Text, theme.Label, inner).Y + c.Dp(theme.Margin)
	notes := min(problems.Height(c, p.Notes, inner), c.Dp(280))
	height := text + c.Dp(2*margin+2*theme.Row+theme.Margin)
	if notes > 0 {
		height += notes + c.Dp(theme.Pad)
	}
	r := card(c, p, image.Pt(width, height), p.Title)
	bar := c.Bottom(&r, theme.Row+theme.Gap)
	c.Paragraph(widget.CutTop(&r, text), p.Text, theme.Label)
	list := widget.CutTop(&r, notes)
	if notes > 0 {
		c.Box(list, theme.Panel)
		p.list.Layout(c, list, p.Notes)
	}

	answer := -1
	count := len(p.Answers)
	steps := c.Pressed(key.NameLeftArrow) - c.Pressed(key.NameRightArrow) - c.Pressed(key.NameTab)
	p.fromLast = ((p.fromLast+steps)%count + count) % count
	for i, a := range slices.Backward(p.Answers) {
		look := widget.Plain
		if i == count-1-p.fromLast {
			look = widget.Primary
		}
		if button(c, &p.buttons[i], &bar, a.Label, look) {
			answer = i
		}
	}
	if c.Pressed(key.NameEscape) > 0 {
		answer = 0
	}
	if c.Entered() {
		answer = count - 1 - p.fromLast
	}
	if answer < 0 {
		return nil, false
	}
	return p.Answers[answer].Then, true
}
