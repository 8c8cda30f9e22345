package browser

import (
	"image"
	"slices"
	"sort"

	"gioui.org/io/event"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// The sizes of the parts of the grid.
const (
	previewWidth, previewHeight = 112, 63
	tileWidth                   = previewWidth + 2*theme.Gap
	tileHeight                  = previewHeight + 2*theme.Gap + 17
	headingHeight               = 22
)

// noTile is the index of no tile.
const noTile = -1

// grid is a scrolling grid of effects in sections. A frame lays out only the rows that are in view.
type grid struct {
	sections []section
	tiles    []*effects.Definition
	current  int // the tile that the keyboard is on
	hovered  int // the tile under the pointer, or noTile

	rows    []gridRow
	columns int
	tile    image.Point // the size of a tile in pixels
	scroll  widget.Scroll
	reveal  bool // The current tile is to be scrolled into view.
}

// gridRow is a row of tiles, with the heading above it if it begins a section.
type gridRow struct {
	heading      string
	first, count int // its tiles
	top, bottom  int // in pixels from the top of the grid, including the heading
}

// show replaces the contents, and goes to the first tile.
func (g *grid) show(sections []section) {
	*g = grid{sections: sections, hovered: noTile}
	for _, s := range sections {
		g.tiles = append(g.tiles, s.effects...)
	}
}

// arrange breaks the sections into rows, if they have changed or no longer fit the width.
func (g *grid) arrange(c *widget.Context, width int) {
	tile := c.Size(tileWidth, tileHeight)
	columns := max(width/tile.X, 1)
	if columns == g.columns && tile == g.tile {
		return
	}
	g.columns = columns
	g.tile = tile
	g.rows = nil
	var last gridRow
	for _, s := range g.sections {
		heading := s.title
		for chunk := range slices.Chunk(s.effects, columns) {
			row := gridRow{heading: heading, first: last.first + last.count, count: len(chunk), top: last.bottom}
			row.bottom = row.top + tile.Y
			if heading != "" {
				row.bottom += c.Dp(headingHeight)
			}
			g.rows = append(g.rows, row)
			last = row
			heading = ""
		}
	}
}

func (g *grid) rowOf(tile int) int {
	return sort.Search(len(g.rows), func(i int) bool { return tile < g.rows[i].first+g.rows[i].count })
}

// rowAt returns the first row that reaches below y.
func (g *grid) rowAt(y int) int {
	return sort.Search(len(g.rows), func(i int) bool { return y < g.rows[i].bottom })
}

// move takes the keyboard across by some tiles and down by some rows. In a grid of one row, down is to the right.
func (g *grid) move(across, down int) {
	if across == 0 && down == 0 || len(g.rows) == 0 {
		return
	}
	if len(g.rows) == 1 {
		across += down
	}
	from := g.rowOf(g.current)
	to := g.rows[min(max(from+down, 0), len(g.rows)-1)]
	column := min(g.current-g.rows[from].first, to.count-1)
	g.current = min(max(to.first+column+across, 0), len(g.tiles)-1)
	g.hovered = noTile
	g.reveal = true
}

// tileAt returns the tile at a point that is measured from the grid's top left corner, or noTile.
func (g *grid) tileAt(p image.Point) int {
	i := g.rowAt(p.Y)
	if i == len(g.rows) || p.X < 0 || p.X >= g.rows[i].count*g.tile.X || p.Y < g.rows[i].bottom-g.tile.Y {
		return noTile
	}
	return g.rows[i].first + p.X/g.tile.X
}

// layout calls draw for each tile in view, and reports whether one was pressed. That tile is then the current one.
func (g *grid) layout(c *widget.Context, r image.Rectangle, draw func(tile int, r image.Rectangle)) (pressed bool) {
	g.scroll.Layout(c, r, func(rest *image.Rectangle) {
		page := widget.CutTop(rest, g.rows[len(g.rows)-1].bottom)
		offset := r.Min.Y - page.Min.Y
		if g.reveal {
			row := g.rows[g.rowOf(g.current)]
			g.scroll.By(min(max(offset, row.bottom-r.Dy()), row.top) - offset)
			g.reveal = false
			c.Redraw()
		}
		pressed = g.handlePointer(c, page)
		for _, row := range g.rows[g.rowAt(offset):min(g.rowAt(offset+r.Dy())+1, len(g.rows))] {
			line := image.Rect(page.Min.X, page.Min.Y+row.top, page.Max.X, page.Min.Y+row.bottom)
			if row.heading != "" {
				c.Text(c.Inset(c.Top(&line, headingHeight), theme.Gap, 0), row.heading, theme.Strong.In(theme.Muted))
			}
			for i := range row.count {
				draw(row.first+i, widget.CutLeft(&line, g.tile.X))
			}
		}
	})
	return pressed
}

func (g *grid) handlePointer(c *widget.Context, page image.Rectangle) (pressed bool) {
	area := c.Clip(page)
	event.Op(c.Ops, g)
	area.Pop()
	before := g.hovered
	for e := range c.Events(pointer.Filter{Target: g, Kinds: pointer.Move | pointer.Leave | widget.Click}) {
		e := e.(pointer.Event)
		if e.Kind == pointer.Leave {
			// The pointer also leaves the grid for the star of a tile, which then stays the hovered one.
			if g.tileAt(e.Position.Round().Sub(page.Min)) != g.hovered {
				g.hovered = noTile
			}
			continue
		}
		g.hovered = g.tileAt(e.Position.Round().Sub(page.Min))
		if e.Kind == pointer.Press && e.Buttons == pointer.ButtonPrimary && g.hovered != noTile {
			g.current = g.hovered
			pressed = true
		}
	}
	if g.hovered != before {
		c.Redraw()
	}
	return pressed
}
