package dialog

import (
	"image"
	"slices"

	"gioui.org/io/key"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const sheetRowHeight, sheetColumnWidth = 20, 292

// Section is a heading and the rows under it. Each row has an action and the way to do it, such as its shortcut.
type Section struct {
	Title string
	Rows  [][2]string
}

// ReferenceCard is a reference card, such as the list of shortcuts. It shows sections in columns.
type ReferenceCard struct {
	Title    string
	Sections []Section

	scroll widget.Scroll
	close  widget.Button
}

// Layout implements Dialog.
func (s *ReferenceCard) Layout(c *widget.Context) (then func(), done bool) {
	c.Blur()
	columns, rows := s.arrange(min(max((c.Window.Dx()-c.Dp(2*margin))/c.Dp(sheetColumnWidth), 1), 4))
	width := len(columns)*c.Dp(sheetColumnWidth) + c.Dp(margin)
	size := image.Pt(width, rows*c.Dp(sheetRowHeight)+c.Dp(2*margin+theme.Pad))
	r := card(c, s, size, s.Title)
	origin := image.Pt(r.Max.X-c.Dp(theme.Row), r.Min.Y-c.Dp(theme.Row+theme.Pad))
	corner := widget.At(origin, c.Size(theme.Row+theme.Gap, theme.Row))
	done = s.close.Layout(c, corner, widget.Face{Icon: assets.CloseIcon, Tip: "Close"})
	s.scroll.By(c.Arrows() * c.Dp(3*sheetRowHeight))
	s.scroll.Layout(c, c.Inset(r, -theme.Margin, 0), func(rest *image.Rectangle) {
		page := c.Inset(widget.CutTop(rest, (rows-1)*c.Dp(sheetRowHeight)), theme.Margin, 0)
		for _, sections := range columns {
			column := c.Left(&page, sheetColumnWidth-margin)
			c.Left(&page, margin)
			for _, section := range sections {
				section.draw(c, &column)
			}
		}
	})
	return nil, done || c.Entered() || c.Pressed(key.NameEscape)+c.Pressed(key.NameF1) > 0
}

// arrange puts each section into the column that is shortest so far. It also returns the rows of the longest column.
func (s *ReferenceCard) arrange(count int) (columns [][]Section, rows int) {
	columns = make([][]Section, count)
	heights := make([]int, count)
	for _, section := range s.Sections {
		i := slices.Index(heights, slices.Min(heights))
		columns[i] = append(columns[i], section)
		heights[i] = heights[i] + len(section.Rows) + 2
	}
	return columns, slices.Max(heights)
}

func (s Section) draw(c *widget.Context, column *image.Rectangle) {
	c.Text(c.Top(column, sheetRowHeight), s.Title, theme.Strong.In(theme.Accent))
	for _, row := range s.Rows {
		r := c.Top(column, sheetRowHeight)
		widget.CutLeft(&r, c.Text(r, row[0], theme.Body)+c.Dp(theme.Pad))
		c.TextRight(r, row[1], theme.Caption)
	}
	c.Top(column, sheetRowHeight)
}
