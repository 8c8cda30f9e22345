// Package problems lists diagnostics.
package problems

import (
	"image"
	"path/filepath"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// maxShown bounds the cost of a list. The rest are counted.
const maxShown = 100

// List is a scrolling list of diagnostics.
type List struct {
	scroll widget.Scroll
	rows   [maxShown]widget.Area
}

// Height returns the room that a list of that width needs so as not to scroll.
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
	return c.ParagraphSize(describe(d), theme.Body, textRect(c, image.Rect(0, 0, width, 0)).Dx()).Y + 2*c.Dp(theme.Gap+1)
}

func draw(c *widget.Context, row image.Rectangle, d diag.Diagnostic) {
	c.Paragraph(textRect(c, row), describe(d), theme.Body)
	icon, col := theme.Severity(d.Severity)
	c.Icon(widget.At(row.Min.Add(c.Size(theme.Gap, 0)), c.Size(theme.Bar-theme.Gap, theme.Row+2)), icon, col)
}

// describe gives the node, the place and the message. A file goes by its last element; the tooltip has the rest.
// A hint that names the command line's flag for libraries names the menu instead.
func describe(d diag.Diagnostic) string {
	var parts []string
	if d.Node != "" && !strings.Contains(d.Message, d.Node) {
		parts = append(parts, d.Node)
	}
	switch span := d.Span; {
	case span.File != "":
		span.File = filepath.Base(span.File)
		parts = append(parts, span.String())
	case span.Line > 0:
		parts = append(parts, "Line "+strings.TrimPrefix(span.String(), ":"))
	}
	if parts = append(parts, d.Message); d.Hint != "" {
		parts[len(parts)-1] += "; " + strings.ReplaceAll(d.Hint, "--library", "File > Add a library")
	}
	return strings.Join(parts, "  ·  ")
}
