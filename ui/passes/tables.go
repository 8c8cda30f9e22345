package passes

import (
	"cmp"
	"fmt"
	"image"
	"strconv"

	"gioui.org/unit"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const (
	numberWidth    unit.Dp = 78 // of one component in a table
	rowNumberWidth unit.Dp = 56
	rowSliderWidth unit.Dp = 160
)

// chooseRows cuts a bar from the top of r, with the control that chooses the rows that all the tables show.
// There is no bar if they all show every row.
func (p *Pane) chooseRows(c *widget.Context, r *image.Rectangle, passes []player.PassReport) {
	last := 0
	for i := range passes {
		for j := range passes[i].Buffers {
			last = max(last, passes[i].Buffers[j].Table.Rows-view.TableRows)
		}
	}
	if last == 0 {
		return
	}
	bar := c.Toolbar(c.Top(r, theme.Bar), theme.Panel)
	widget.CutLeft(&bar, c.Text(bar, "Buffers from row", theme.Label)+c.Dp(theme.Pad))
	scale := widget.Scale{Max: float64(last), Step: 1, Whole: true}
	slider := c.Left(&bar, rowSliderWidth)
	c.Name(slider, "First row")
	first, _ := p.rowSlider.Layout(c, slider, float64(min(p.firstRow, last)), scale)
	p.firstRow = int(first)
}

// table cuts a buffer's table off the top of rest. Columns that do not fit beside each other continue below.
func table(c *widget.Context, rest *image.Rectangle, visible image.Rectangle, b *player.BufferReport) {
	name := b.Name
	if b.Table.Member != "" {
		name += "." + b.Table.Member
	}
	title := c.Inset(c.Top(rest, lineHeight+2), theme.Margin, 0)
	caption(c, &title, name, b.Written)
	c.Text(title, fmt.Sprintf("%d × %s, %d bytes each", b.Table.Rows, b.Table.Type, b.Table.Stride), theme.Caption)

	for columns := b.Table.Columns; len(columns) > 0; {
		band := c.Inset(widget.CutTop(rest, (1+b.RowsRead())*c.Dp(lineHeight)), theme.Margin, 0)
		c.Top(rest, theme.Gap)
		shown := band.Overlaps(visible)
		numbers := c.Left(&band, rowNumberWidth)
		if shown {
			rowNumbers(c, numbers, band, b)
		}
		for first := true; len(columns) > 0 && (first || columnWidth(c, columns[0]) <= band.Dx()); first = false {
			if r := widget.CutLeft(&band, columnWidth(c, columns[0])); shown {
				column(c, r, b, columns[0])
			}
			columns = columns[1:]
		}
	}
}

func heading(column shaders.Column) string {
	return cmp.Or(column.Name, "value") + ": " + column.TypeName()
}

func columnWidth(c *widget.Context, column shaders.Column) int {
	return max(column.Width*c.Dp(numberWidth), c.TextWidth(heading(column), theme.Caption)+c.Dp(theme.Pad))
}

// rowNumbers draws the background of some columns, and the numbers of their rows in r.
func rowNumbers(c *widget.Context, r, columns image.Rectangle, b *player.BufferReport) {
	whole := r.Union(columns)
	c.Fill(whole, theme.Sunken)
	c.Fill(c.Top(&whole, lineHeight), theme.Panel)
	r = c.Inset(r, theme.Gap, 0)
	c.Top(&r, lineHeight)
	for row := range b.RowsRead() {
		c.Text(c.Top(&r, lineHeight), strconv.Itoa(b.First+row), theme.Code.In(theme.Muted))
	}
}

func column(c *widget.Context, r image.Rectangle, b *player.BufferReport, column shaders.Column) {
	c.Text(c.Top(&r, lineHeight), heading(column), theme.Caption)
	width := r.Dx() / column.Width
	for row := range b.RowsRead() {
		line := c.Top(&r, lineHeight)
		for component := range column.Width {
			text, ink := describe(effects.Number(b.Value(row, column, component)))
			c.Text(widget.CutLeft(&line, width), text, theme.Code.In(ink))
		}
	}
}
