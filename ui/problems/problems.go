// Package problems lists diagnostics.
package problems

import (
	"image"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// maxShown bounds the cost of a list. Further diagnostics are only counted.
const maxShown = 100

// List is a scrolling list of diagnostics.
type List struct {
	scroll widget.Scroll
	rows   [maxShown]widget.Area
}

// Height returns the height that a list of that width needs to show its diagnostics without scrolling.
func Height(c *widget.Context, all diag.List, width int) (height int) {
	for _, d := range all[:min(len(all), maxShown)] {
		height += rowHeight(c, d, width)
	}
	return height
}

// Layout draws the list over r and returns the diagnostic clicked.
func (l *List) Layout(c *widget.Context, r image.Rectangle, all diag.List) (clicked diag.Diagnostic, ok bool) {
	l.scroll.Layout(c, r, func(rest *image.Rectangle) {
		for i, d := range all[:min(len(all), maxShown)] {
			row := widget.CutTop(rest, rowHeight(c, d, r.Dx()))
			if !row.Overlaps(r) {
				continue
			}
			if l.rows[i].Clicked(c, row) {
				clicked, ok = d, true
			}
			if l.rows[i].Hovered {
				c.Fill(row, theme.Control)
			}
			l.rows[i].Tip(c, row, d.Span.String())
			draw(c, row, d)
		}
		if more := len(all) - maxShown; more > 0 {
			c.TextCenter(c.Top(rest, theme.Row), "and "+diag.Count(more, "other"), theme.Label)
		}
	})
	return clicked, ok
}

// textRect returns the part of a row that its text takes.
func textRect(c *widget.Context, row image.Rectangle) image.Rectangle {
	row.Min = row.Min.Add(c.Size(theme.Bar, theme.Gap+1))
	row.Max.X = max(row.Max.X-c.Dp(theme.Margin), row.Min.X+1)
	return row
}

func rowHeight(c *widget.Context, d diag.Diagnostic, width int) int {
	textWidth := textRect(c, image.Rect(0, 0, width, 0)).Dx()
	return c.ParagraphSize(describe(d), theme.Body, textWidth).Y + excerptHeight(c, d) + 2*c.Dp(theme.Gap+1)
}

func excerptHeight(c *widget.Context, d diag.Diagnostic) int {
	if d.Excerpt.Text == "" {
		return 0
	}
	return c.Dp(theme.Row)
}

// DrawExcerpt draws the line that d points to over r, with the word at its column underlined and in view.
func DrawExcerpt(c *widget.Context, r image.Rectangle, d diag.Diagnostic, style theme.Style) {
	c.Box(r, theme.Sunken)
	r = c.Inset(r, theme.Gap+2, 0)
	text := []rune(d.Excerpt.Text)
	start := min(max(d.Excerpt.Col-1, 0), len(text))
	end := start
	inWord := func(char rune) bool { return char == '_' || unicode.IsLetter(char) || unicode.IsDigit(char) }
	for end < len(text) && (end == start || inWord(text[end])) {
		end++
	}
	cell := float64(max(c.TextWidth("0000000000000000", style), 1)) / 16
	if hidden := min(end+4-int(float64(r.Dx())/cell), start); hidden > 0 {
		text = append([]rune{'…'}, text[hidden:]...)
		start = start - hidden + 1
		end = end - hidden + 1
	}
	c.Text(r, string(text), style)
	if d.Excerpt.Col > 0 {
		_, col := theme.Severity(d.Severity)
		x := func(i int) int {
			cells := 0
			for _, char := range text[:i] {
				cells += diag.Cells(char)
			}
			return r.Min.X + int(float64(cells)*cell)
		}
		y := widget.Middle(r).Y + c.Sp(style.Size*0.6)
		c.Fill(image.Rect(x(start), y, max(x(end), x(start)+int(cell)), y+c.Dp(1.5)).Intersect(r), col)
	}
}

func draw(c *widget.Context, row image.Rectangle, d diag.Diagnostic) {
	text := textRect(c, row)
	widget.CutTop(&text, c.Paragraph(text, describe(d), theme.Body)+c.Dp(2))
	if d.Excerpt.Text != "" {
		DrawExcerpt(c, c.Top(&text, theme.Row-2), d, theme.Code)
	}
	icon, col := theme.Severity(d.Severity)
	c.Icon(widget.At(row.Min.Add(c.Size(theme.Gap, 0)), c.Size(theme.Bar-theme.Gap, theme.Row+2)), icon, col)
}

const libraryFlag = "--library"

// NeedsLibrary reports whether adding a library might fix a fault.
func NeedsLibrary(d diag.Diagnostic) bool { return strings.Contains(d.Hint, libraryFlag) }

// describe returns the node, the location and the message of d. It gives only the file's name, since the tooltip has
// the whole path. In a hint, the command line's flag for libraries is replaced by the menu command.
func describe(d diag.Diagnostic) string {
	var parts []string
	if d.Node != "" && !strings.Contains(d.Message, d.Node) {
		parts = append(parts, d.Node)
	}
	span := d.Span
	switch {
	case span.File != "":
		span.File = filepath.Base(span.File)
		parts = append(parts, span.String())
	case span.Line > 0:
		parts = append(parts, "Line "+strings.TrimPrefix(span.String(), ":"))
	}
	parts = append(parts, d.Message)
	if d.Hint != "" {
		parts[len(parts)-1] += "; " + strings.ReplaceAll(d.Hint, libraryFlag, "File > Add a library")
	}
	return strings.Join(parts, "  ·  ")
}
