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
	headings  map[string]int // the top of each heading, by its anchor
}

// fragment is text of one style on one line. Its rectangle is relative to the page's top left corner.
type fragment struct {
	span
	rect image.Rectangle
	code bool
	area *widget.Area // nil unless it is a link
}

// New parses a text. A title at its start is left out.
func New(source string) *Page { return NewLinked(source, nil) }

// NewLinked is New for a page whose links can be clicked, if follows reports true for their addresses.
func NewLinked(source string, follows func(link string) bool) *Page {
	return &Page{blocks: parse(source, follows)}
}

// HeadingTop returns the distance in pixels from the top of the page to a heading, as of the last Layout.
func (p *Page) HeadingTop(anchor string) (top int, ok bool) {
	top, ok = p.headings[anchor]
	return top, ok
}

// Layout draws the page in a space that it cuts from the top of rest. It returns the address of a link that was
// clicked, or "".
func (p *Page) Layout(c *widget.Context, rest *image.Rectangle) (link string) {
	if p.width != rest.Dx() || p.metric != c.Metric {
		p.width = rest.Dx()
		p.metric = c.Metric
		p.fragments = nil
		p.height = 0
		p.headings = map[string]int{}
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
		width := c.Text(r, it.text, it.style)
		if it.area != nil && it.area.Clicked(c, widget.CutLeft(&r, width)) {
			link = it.link
		}
	}
	return link
}

// addBlock breaks a block into lines, and adds them at the end of the page.
func (p *Page) addBlock(c *widget.Context, b block) {
	if !b.tight && p.height > 0 {
		p.height += c.Dp(theme.Pad - 2)
	}
	if _, repeated := p.headings[b.anchor]; b.anchor != "" && !repeated {
		p.headings[b.anchor] = p.height
	}
	left := min(b.depth*c.Dp(indent), p.width/2)
	if b.code {
		left += c.Dp(theme.Gap)
	}
	line := func(x int) image.Rectangle { return image.Rect(x, p.height, p.width, p.height+c.Dp(lineHeight)) }
	if b.marker != "" {
		marker := span{text: b.marker, style: theme.Label}
		p.fragments = append(p.fragments, fragment{span: marker, rect: line(left - c.Dp(indent))})
	}
	x := left
	for _, s := range b.spans {
		for text := s.text; ; {
			fits := fittingPrefix(c, text, s.style, p.width-x, x == left)
			if fits != "" || b.code {
				it := fragment{span: span{fits, s.style, s.link}, rect: line(x), code: b.code}
				if s.link != "" {
					it.area = new(widget.Area)
				}
				p.fragments = append(p.fragments, it)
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
