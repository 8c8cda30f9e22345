package widget

import (
	"image"
	"slices"
	"strings"

	"gioui.org/io/key"
	"github.com/sahilm/fuzzy"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
)

const (
	menuRow    = theme.Row + 2
	menuRows   = 26 // a longer menu scrolls
	searchRows = 12
	swatchSize = 72
)

// Item is one row of a menu.
type Item struct {
	Label    string
	Detail   string      // text at the right, such as a shortcut
	Swatch   *image.RGBA // a strip of colours, also at the right
	Heading  bool
	Disabled bool
	Checked  bool
	Divided  bool // starts a section
}

func (it Item) pickable() bool { return !it.Heading && !it.Disabled }

// Menu is a list of items in a popup. The arrow keys move in it. A letter jumps to an item that starts with it or,
// in a menu with a search field, narrows the list.
type Menu struct {
	popup  Popup
	list   List
	anchor image.Rectangle
	width  int // measured once, so that a search does not change it

	search   *SearchBox // nil in a plain menu
	matches  []int      // the items that the search found, best first; nil while the query is empty
	searched int        // how many items there were when matches was found
	sideways int
}

// Open shows the menu beside anchor, with the keyboard on row current, or on none if that is -1.
func (m *Menu) Open(anchor image.Rectangle, current int) {
	*m = Menu{anchor: anchor}
	m.popup.Open = true
	m.list.Show(current)
}

// Search is Open with a field that narrows the list.
func (m *Menu) Search(anchor image.Rectangle, current int, prompt string) {
	m.Open(anchor, current)
	m.search = NewSearchBox(prompt)
}

// Close hides the menu.
func (m *Menu) Close(c *Context) { m.popup.Close(c) }

// IsOpen reports whether the menu shows.
func (m *Menu) IsOpen() bool { return m.popup.Open }

// Sideways returns the presses of the right arrow key minus those of the left one, in the last Layout.
func (m *Menu) Sideways() int { return m.sideways }

// Layout draws the menu, if it is open, and returns the index of the item picked.
func (m *Menu) Layout(c *Context, items []Item) (picked int, ok bool) {
	m.sideways = 0
	if !m.popup.Open {
		return 0, false
	}
	r := c.Beside(m.anchor, m.size(c, items))
	if m.matches != nil { // Only the bottom edge moves, so that the search field stays where it is.
		r.Max.Y = min(r.Max.Y, r.Min.Y+searchSize(c, len(m.matches)))
	}
	m.popup.Layout(c, r, func() {
		shown := items
		if m.search == nil {
			ok = m.keys(c, items)
		} else {
			shown, ok = m.filter(c, &r, items)
		}
		picked = m.list.Current
		drawRow := func(i int, row image.Rectangle, hovered bool) {
			drawItem(c, row, shown[i], i == m.list.Current, hovered)
		}
		choice, clicked := m.list.Layout(c, c.Inset(r, theme.Gap, theme.Gap), len(shown), menuRow, drawRow)
		if clicked {
			picked, ok = choice.Row, true
		}
		ok = ok && picked >= 0 && picked < len(shown) && shown[picked].pickable()
	})
	if !ok {
		return 0, false
	}
	m.popup.Close(c)
	if m.matches != nil {
		picked = m.matches[picked]
	}
	return picked, true
}

func (m *Menu) size(c *Context, items []Item) image.Point {
	if m.width == 0 {
		for _, it := range items[:min(len(items), 200)] {
			width := c.TextWidth(it.Label, theme.Body) + c.TextWidth(it.Detail, theme.Caption) + c.Dp(72)
			if it.Swatch != nil {
				width += c.Dp(swatchSize)
			}
			m.width = max(m.width, width)
		}
		m.width = min(max(m.width, m.anchor.Dx()), c.Dp(520))
	}
	if m.search != nil {
		return image.Pt(max(m.width, c.Dp(200)), searchSize(c, len(items)))
	}
	return image.Pt(m.width, min(len(items), menuRows)*c.Dp(menuRow)+2*c.Dp(theme.Gap))
}

func searchSize(c *Context, rows int) int {
	return min(max(rows, 1), searchRows)*c.Dp(menuRow) + c.Dp(2*theme.Gap+searchHeight)
}

// filter cuts the search field from r. It returns the items that match, and whether Enter was pressed.
func (m *Menu) filter(c *Context, r *image.Rectangle, items []Item) ([]Item, bool) {
	rows := c.Arrows() + c.Pressed(key.NameTab)
	query, typing := m.search.Layout(c, r)
	if typing.Changed || m.matches != nil && len(items) != m.searched {
		m.matches = match(items, query)
		m.searched = len(items)
		m.list.Show(-1)
		c.Redraw()
	}
	if m.matches != nil {
		all := items
		items = make([]Item, len(m.matches))
		for i, at := range m.matches {
			items[i] = all[at]
			items[i].Divided = false
		}
	}
	if m.list.Current < 0 {
		m.step(items, 1, "")
	}
	for range max(rows, -rows) {
		m.step(items, min(max(rows, -1), 1), "")
	}
	if len(items) == 0 {
		c.TextCenter(*r, "Nothing matches", theme.Label)
	}
	return items, typing.Submitted
}

// match ranks the items whose labels contain the query's letters. Labels that begin with the query come first, then
// those that contain it whole, then the rest. It returns nil for an empty query.
func match(items []Item, query string) []int {
	query = strings.ToLower(strings.TrimSpace(query))
	if query == "" {
		return nil
	}
	labels := make([]string, len(items))
	for i, it := range items {
		if !it.Heading {
			labels[i] = strings.ToLower(it.Label)
		}
	}
	var starts, holds, scattered []int
	for _, found := range fuzzy.Find(query, labels) {
		at := strings.Index(found.Str, query)
		switch {
		case at == 0:
			starts = append(starts, found.Index)
		case at > 0:
			holds = append(holds, found.Index)
		default:
			scattered = append(scattered, found.Index)
		}
	}
	return append([]int{}, slices.Concat(starts, holds, scattered)...)
}

// keys moves in the menu, and reports whether Enter was pressed.
func (m *Menu) keys(c *Context, items []Item) bool {
	for e := range c.Events(key.Filter{}) {
		press := e.(key.Event)
		switch {
		case press.State != key.Press:
		case press.Name == key.NameDownArrow:
			m.step(items, 1, "")
		case press.Name == key.NameUpArrow:
			m.step(items, -1, "")
		case press.Name == key.NameLeftArrow:
			m.sideways--
		case press.Name == key.NameRightArrow:
			m.sideways++
		case press.Name == formulaKey && c.formula.open:
			c.formula.asked = true
			m.Close(c)
			return false
		case press.Name == key.NameReturn || press.Name == key.NameEnter:
			return true
		default:
			m.step(items, 1, string(press.Name))
		}
	}
	return false
}

func (m *Menu) step(items []Item, direction int, prefix string) {
	if i, ok := seek(items, m.list.Current, direction, prefix); ok {
		m.list.Show(i)
	}
}

// seek returns the next pickable item that starts with prefix. It searches up or down from the row from, which may
// be -1, and wraps at the ends.
func seek(items []Item, from, direction int, prefix string) (int, bool) {
	if direction < 0 {
		from = max(from, 0) + len(items)
	}
	for n := range items {
		i := (from + (n+1)*direction) % len(items)
		if items[i].pickable() && strings.HasPrefix(strings.ToUpper(items[i].Label), prefix) {
			return i, true
		}
	}
	return 0, false
}

func drawItem(c *Context, row image.Rectangle, it Item, current, hovered bool) {
	c.Highlight(row, current && it.pickable(), hovered && it.pickable())
	if it.Divided {
		c.Fill(At(row.Min, image.Pt(row.Dx(), c.Dp(1))), theme.Border)
	}
	style := theme.Body
	detail := theme.Caption
	switch {
	case it.Heading:
		c.Text(c.Inset(row, theme.Pad, 0), it.Label, theme.Caption)
		return
	case it.Disabled:
		style.Color = theme.Faint
		detail.Color = theme.Faint
	}
	checkmark := c.Left(&row, theme.Row+2)
	if it.Checked {
		c.Icon(checkmark, assets.CheckIcon, theme.Accent)
	}
	c.Right(&row, theme.Pad)
	if it.Swatch != nil {
		c.Image(c.Inset(c.Right(&row, swatchSize), 0, theme.Gap+1), it.Swatch)
	}
	CutLeft(&row, c.Text(row, it.Label, style)+c.Dp(theme.Pad))
	c.TextRight(row, it.Detail, detail)
}
