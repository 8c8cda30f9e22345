package dialog

import (
	"image"
	"slices"

	"gioui.org/io/key"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const sheetRow, sheetColumn = 20, 292

// Section is a heading and the rows under it: what is done, and how.
type Section struct {
	Title string
	Rows  [][2]string
}

// Sheet shows sections in columns.
type Sheet struct {
	Title    string
	Sections []Section

	scroll widget.Scroll
	close  widget.Button
}

// Layout implements Dialog.
func (s *Sheet) Layout(c *widget.Context) (then func(), done bool) {
	c.Blur()
	columns, rows := s.arrange(min(max((c.Window.Dx()-c.Dp(2*margin))/c.Dp(sheetColumn), 1), 4))
	r := card(c, s, image.Pt(len(columns)*c.Dp(sheetColumn)+c.Dp(margin), rows*c.Dp(sheetRow)+c.Dp(2*margin+theme.Pad)), s.Title)
	corner := widget.At(image.Pt(r.Max.X-c.Dp(theme.Row), r.Min.Y-c.Dp(theme.Row+theme.Pad)), c.Size(theme.Row+theme.Gap, theme.Row))
	done = s.close.Layout(c, corner, widget.Face{Icon: assets.CloseIcon, Tip: "Close"})
	s.scroll.By(c.Arrows() * c.Dp(3*sheetRow))
	s.scroll.Layout(c, c.Inset(r, -theme.Margin, 0), func(rest *image.Rectangle) {
		page := c.Inset(widget.CutTop(rest, (rows-1)*c.Dp(sheetRow)), theme.Margin, 0)
		for _, sections := range columns {
			column := c.Left(&page, sheetColumn-margin)
			c.Left(&page, margin)
			for _, section := range sections {
				section.draw(c, &column)
			}
		}
	})
	return nil, done || c.Entered() || c.Pressed(key.NameEscape)+c.Pressed(key.NameF1) > 0
}

// arrange deals each section to the shortest column, and returns the rows of the longest.
func (s *Sheet) arrange(count int) (columns [][]Section, rows int) {
	columns, heights := make([][]Section, count), make([]int, count)
	for _, section := range s.Sections {
		i := slices.Index(heights, slices.Min(heights))
		columns[i], heights[i] = append(columns[i], section), heights[i]+len(section.Rows)+2
	}
	return columns, slices.Max(heights)
}

func (s Section) draw(c *widget.Context, column *image.Rectangle) {
	c.Text(c.Top(column, sheetRow), s.Title, theme.Strong.In(theme.Accent))
	for _, row := range s.Rows {
		r := c.Top(column, sheetRow)
		widget.CutLeft(&r, c.Text(r, row[0], theme.Body)+c.Dp(theme.Pad))
		c.TextRight(r, row[1], theme.Caption)
	}
	c.Top(column, sheetRow)
}
