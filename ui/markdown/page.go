package markdown

import (
	"image"
	"slices"
	"strings"

	"gioui.org/unit"

	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const lineHeight, indent = 18, 16

// Page is a parsed Markdown text. A frame draws only the lines that are in view.
type Page struct {
	blocks []block

	width     int // the width for which the text was laid out
	metric    unit.Metric
	fragments []fragment // from the top down
	height    int
}

// fragment is text of one style on one line. Its rectangle is relative to the page's top left corner.
type fragment struct {
	span
	rect image.Rectangle
	code bool
}

// New parses a text. A title at its start is left out.
func New(source string) *Page { return &Page{blocks: parse(source)} }

// Layout draws the page in a space that it cuts from the top of rest.
func (p *Page) Layout(c *widget.Context, rest *image.Rectangle) {
	if p.width != rest.Dx() || p.metric != c.Metric {
		p.width = rest.Dx()
		p.metric = c.Metric
		p.fragments = nil
		p.height = 0
		for _, b := range p.blocks {
			p.addBlock(c, b)
		}
	}
	origin := widget.CutTop(rest, p.height).Min
	byBottom := func(it fragment, y int) int { return it.rect.Max.Y - y }
	first, _ := slices.BinarySearchFunc(p.fragments, -origin.Y, byBottom)
	for _, it := range p.fragments[first:] {
		r := it.rect.Add(origin)
		if r.Min.Y > c.Window.Max.Y {
			break
		}
		if it.code {
			c.Fill(image.Rect(origin.X, r.Min.Y, origin.X+p.width, r.Max.Y), theme.Canvas)
		}
		c.Text(r, it.text, it.style)
	}
}

// addBlock breaks a block into lines, and adds them at the end of the page.
func (p *Page) addBlock(c *widget.Context, b block) {
	if !b.tight && p.height > 0 {
		p.height += c.Dp(theme.Pad - 2)
	}
	left := min(b.depth*c.Dp(indent), p.width/2)
	if b.code {
		left += c.Dp(theme.Gap)
	}
	line := func(x int) image.Rectangle { return image.Rect(x, p.height, p.width, p.height+c.Dp(lineHeight)) }
	if b.marker != "" {
		p.fragments = append(p.fragments, fragment{span: span{b.marker, theme.Label}, rect: line(left - c.Dp(indent))})
	}
	x := left
	for _, s := range b.spans {
		for text := s.text; ; {
			fits := fittingPrefix(c, text, s.style, p.width-x, x == left)
			if fits != "" || b.code {
				p.fragments = append(p.fragments, fragment{span{fits, s.style}, line(x), b.code})
			}
			// Gio leaves the spaces at the end of a text out of its width.
			x += c.TextWidth(fits+"|", s.style) - c.TextWidth("|", s.style)
			text = strings.TrimLeft(text[len(fits):], " ")
			if text == "" {
				break
			}
			x = left
			p.height += c.Dp(lineHeight)
		}
	}
	p.height += c.Dp(lineHeight)
}

// fittingPrefix returns the words at the start of text that fit a width. If the width is that of a whole line, it
// always returns some text, even if a word must be broken.
func fittingPrefix(c *widget.Context, text string, style theme.Style, width int, wholeLine bool) string {
	end := 0
	for end < len(text) {
		next := len(text)
		if at := strings.IndexAny(text[end:], " /"); at >= 0 {
			next = end + at + 1
		}
		if c.TextWidth(strings.TrimRight(text[:next], " "), style) > width {
			break
		}
		end = next
	}
	if end > 0 || !wholeLine {
		return text[:end]
	}
	for at := range text {
		if end > 0 && c.TextWidth(text[:at], style) > width {
			return text[:end]
		}
		end = at
	}
	return text
}
