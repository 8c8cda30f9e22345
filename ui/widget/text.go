package widget

import (
	"image"

	"gioui.org/font"
	"gioui.org/font/opentype"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/paint"
	"gioui.org/text"
	giowidget "gioui.org/widget"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
)

const (
	unbounded = 1 << 20
	// maxLines bounds a paragraph, since a driver's message can run to thousands of lines.
	maxLines   = 12
	lineHeight = 1.35
)

var fonts = [...]font.Font{
	theme.Regular: {Typeface: "Roboto"},
	theme.Medium:  {Typeface: "Roboto", Weight: font.Medium},
	theme.Mono:    {Typeface: "Go Mono"},
}

// newShaper loads the embedded fonts. The system's fill in for scripts that they lack.
func newShaper() *text.Shaper {
	var faces []font.FontFace
	for i, file := range [...][]byte{theme.Regular: assets.RegularFont, theme.Medium: assets.MediumFont, theme.Mono: assets.MonoFont} {
		face, err := opentype.Parse(file)
		if err != nil {
			panic(err) // the fonts are compiled in
		}
		faces = append(faces, font.FontFace{Font: fonts[i], Face: face})
	}
	return text.NewShaper(text.WithCollection(faces))
}

type labelKey struct {
	text             string
	face             theme.Face
	px, width, lines int
}

// label is shaped text that paints in whatever colour is current.
type label struct {
	call op.CallOp
	size image.Point
}

func (c *Context) shape(s string, style theme.Style, width, lines int) label {
	return c.labels.Get(labelKey{s, style.Face, c.Sp(style.Size), width, lines}, func() label {
		gtx := c.sized(layout.Constraints{Max: image.Pt(width, unbounded)})
		gtx.Ops = new(op.Ops)
		macro := op.Record(gtx.Ops)
		l := giowidget.Label{MaxLines: lines, LineHeightScale: lineHeight}
		if lines == 1 {
			l.WrapPolicy = text.WrapGraphemes
		}
		dims := l.Layout(gtx, c.shaper, fonts[style.Face], style.Size, s, op.CallOp{})
		return label{macro.Stop(), dims.Size}
	})
}

// line shapes one line, cut short with an ellipsis if it is wider than width.
func (c *Context) line(s string, style theme.Style, width int) label {
	if l := c.shape(s, style, unbounded, 1); l.size.X <= width {
		return l
	}
	return c.shape(s, style, width, 1)
}

func (c *Context) paintLabel(at image.Point, l label, style theme.Style) {
	defer op.Offset(at).Push(c.Ops).Pop()
	paint.ColorOp{Color: style.Color}.Add(c.Ops)
	l.call.Add(c.Ops)
}

// aligned draws a line with that many halves of the spare width to its left.
func (c *Context) aligned(r image.Rectangle, s string, style theme.Style, halves int) int {
	if s == "" || r.Dx() <= 0 {
		return 0
	}
	l := c.line(s, style, r.Dx())
	c.paintLabel(r.Min.Add(image.Pt((r.Dx()-l.size.X)*halves/2, (r.Dy()-l.size.Y+1)/2)), l, style)
	return l.size.X
}

// Text draws one line at the left of r, centred in height, and returns its width.
func (c *Context) Text(r image.Rectangle, s string, style theme.Style) int {
	return c.aligned(r, s, style, 0)
}

// TextCenter draws one line in the middle of r.
func (c *Context) TextCenter(r image.Rectangle, s string, style theme.Style) {
	c.aligned(r, s, style, 1)
}

// TextRight draws one line at the right of r and returns its width.
func (c *Context) TextRight(r image.Rectangle, s string, style theme.Style) int {
	return c.aligned(r, s, style, 2)
}

// TextWidth measures one line.
func (c *Context) TextWidth(s string, style theme.Style) int {
	return c.shape(s, style, unbounded, 1).size.X
}

// Paragraph draws wrapped text from the top left of r and returns its height.
func (c *Context) Paragraph(r image.Rectangle, s string, style theme.Style) int {
	l := c.shape(s, style, r.Dx(), maxLines)
	c.paintLabel(r.Min, l, style)
	return l.size.Y
}

// ParagraphSize measures wrapped text.
func (c *Context) ParagraphSize(s string, style theme.Style, width int) image.Point {
	return c.shape(s, style, width, maxLines).size
}

// Prose is Paragraph for text that is never cut short.
func (c *Context) Prose(r image.Rectangle, s string, style theme.Style) {
	c.paintLabel(r.Min, c.shape(s, style, r.Dx(), 0), style)
}

// ProseHeight measures what Prose draws.
func (c *Context) ProseHeight(s string, style theme.Style, width int) int {
	return c.shape(s, style, width, 0).size.Y
}
