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

// newShaper loads the embedded fonts. The system's fonts are used for scripts that the embedded ones lack.
func newShaper() *text.Shaper {
	var faces []font.FontFace
	files := [...][]byte{
		theme.Regular: assets.RegularFont,
		theme.Medium:  assets.MediumFont,
		theme.Mono:    assets.MonoFont,
	}
	for i, file := range files {
		face, err := opentype.Parse(file)
		if err != nil {
			panic(err) // The fonts are compiled in, so this is a fault in Weft.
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

func (l label) paint(ops *op.Ops, at image.Point, style theme.Style) {
	defer op.Offset(at).Push(ops).Pop()
	paint.ColorOp{Color: style.Color}.Add(ops)
	l.call.Add(ops)
}

// typesetter shapes text, and keeps the result for later frames.
type typesetter struct {
	shaper *text.Shaper
	labels Cache[labelKey, label]
}

func (t *typesetter) shape(gtx layout.Context, s string, style theme.Style, width, lines int) label {
	return t.labels.Get(labelKey{s, style.Face, gtx.Sp(style.Size), width, lines}, func() label {
		own := withConstraints(gtx, layout.Constraints{Max: image.Pt(width, unbounded)})
		own.Ops = new(op.Ops)
		macro := op.Record(own.Ops)
		l := giowidget.Label{MaxLines: lines, LineHeightScale: lineHeight}
		if lines == 1 {
			l.WrapPolicy = text.WrapGraphemes
		}
		dims := l.Layout(own, t.shaper, fonts[style.Face], style.Size, s, op.CallOp{})
		return label{macro.Stop(), dims.Size}
	})
}

// line shapes one line, cut short with an ellipsis if it is wider than width.
func (t *typesetter) line(gtx layout.Context, s string, style theme.Style, width int) label {
	if l := t.shape(gtx, s, style, unbounded, 1); l.size.X <= width {
		return l
	}
	return t.shape(gtx, s, style, width, 1)
}

// alignedText draws one line and returns its width. With halves of 0, 1 or 2 it is at the left, centre or right of r.
func (c *Context) alignedText(r image.Rectangle, s string, style theme.Style, halves int) int {
	if s == "" || r.Dx() <= 0 {
		return 0
	}
	l := c.text.line(c.Context, s, style, r.Dx())
	l.paint(c.Ops, r.Min.Add(image.Pt((r.Dx()-l.size.X)*halves/2, (r.Dy()-l.size.Y+1)/2)), style)
	return l.size.X
}

// Text draws one line at the left of r, centred in height, and returns its width.
func (c *Context) Text(r image.Rectangle, s string, style theme.Style) int {
	return c.alignedText(r, s, style, 0)
}

// TextCenter draws one line in the middle of r.
func (c *Context) TextCenter(r image.Rectangle, s string, style theme.Style) {
	c.alignedText(r, s, style, 1)
}

// TextRight draws one line at the right of r and returns its width.
func (c *Context) TextRight(r image.Rectangle, s string, style theme.Style) int {
	return c.alignedText(r, s, style, 2)
}

// TextWidth measures one line.
func (c *Context) TextWidth(s string, style theme.Style) int {
	return c.text.shape(c.Context, s, style, unbounded, 1).size.X
}

// Paragraph draws wrapped text from the top left of r and returns its height.
func (c *Context) Paragraph(r image.Rectangle, s string, style theme.Style) int {
	l := c.text.shape(c.Context, s, style, r.Dx(), maxLines)
	l.paint(c.Ops, r.Min, style)
	return l.size.Y
}

// ParagraphSize measures wrapped text.
func (c *Context) ParagraphSize(s string, style theme.Style, width int) image.Point {
	return c.text.shape(c.Context, s, style, width, maxLines).size
}

// FullParagraph draws wrapped text as Paragraph does, but with no limit on the number of lines.
func (c *Context) FullParagraph(r image.Rectangle, s string, style theme.Style) {
	c.text.shape(c.Context, s, style, r.Dx(), 0).paint(c.Ops, r.Min, style)
}

// FullParagraphHeight measures what FullParagraph draws.
func (c *Context) FullParagraphHeight(s string, style theme.Style, width int) int {
	return c.text.shape(c.Context, s, style, width, 0).size.Y
}
