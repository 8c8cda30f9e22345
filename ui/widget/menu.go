package widget

import (
	"image"
	"slices"
	"strings"

	"gioui.org/io/key"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
)

const (
	menuRow  = theme.Row + 2
	menuRows = 20 // a longer menu scrolls
)

// Item is one row of a menu.
type Item struct {
	Label    string
	Detail   string // at the right, such as a shortcut
	Heading  bool
	Disabled bool
	Checked  bool
	Divided  bool // starts a section
}

func (it Item) pickable() bool { return !it.Heading && !it.Disabled }

// Menu is a list of items in a popup. The arrow keys, and a letter, move in it.
type Menu struct {
	popup  Popup
	list   List
	anchor image.Rectangle
}

// Open shows the menu beside anchor, with the keyboard on row current, or on none if that is -1.
func (m *Menu) Open(anchor image.Rectangle, current int) {
	m.popup.Open, m.anchor, m.list = true, anchor, List{}
	m.list.Show(current)
}

// Close hides the menu.
func (m *Menu) Close(c *Context) { m.popup.Close(c) }

// IsOpen reports whether the menu shows.
func (m *Menu) IsOpen() bool { return m.popup.Open }

// Layout draws the menu, if it is open, and returns the index of the item picked.
func (m *Menu) Layout(c *Context, items []Item) (picked int, ok bool) {
	if !m.popup.Open {
		return 0, false
	}
	r := c.Beside(m.anchor, m.size(c, items))
	m.popup.Layout(c, r, func() {
		ok = m.keys(c, items)
		picked = m.list.Current
		choice, clicked := m.list.Layout(c, c.Inset(r, theme.Gap, theme.Gap), len(items), menuRow, func(i int, row image.Rectangle, hovered bool) {
			drawItem(c, row, items[i], i == m.list.Current, hovered)
		})
		if clicked {
			picked, ok = choice.Row, true
		}
	})
	if ok = ok && picked >= 0 && picked < len(items) && items[picked].pickable(); ok {
		m.popup.Close(c)
	}
	return picked, ok
}

func (m *Menu) size(c *Context, items []Item) image.Point {
	width := 0
	for _, it := range items {
		width = max(width, c.TextWidth(it.Label, theme.Body)+c.TextWidth(it.Detail, theme.Caption))
	}
	width = min(max(width+c.Dp(72), m.anchor.Dx()), c.Dp(520))
	return image.Pt(width, min(len(items), menuRows)*c.Dp(menuRow)+2*c.Dp(theme.Gap))
}

// keys moves in the menu, and reports whether Enter was pressed.
func (m *Menu) keys(c *Context, items []Item) bool {
	for e := range c.Events(key.Filter{}) {
		press := e.(key.Event)
		switch {
		case press.State != key.Press:
		case press.Name == key.NameDownArrow:
			m.seek(items, 1, "")
		case press.Name == key.NameUpArrow:
			m.list.Current = max(m.list.Current, 0)
			m.seek(items, len(items)-1, "")
		case press.Name == key.NameReturn || press.Name == key.NameEnter:
			return true
		default:
			m.seek(items, 1, string(press.Name))
		}
	}
	return false
}

// seek goes round the menu in strides to the next item that starts with prefix.
func (m *Menu) seek(items []Item, stride int, prefix string) {
	for n := range items {
		i := (m.list.Current + (n+1)*stride) % len(items)
		if items[i].pickable() && strings.HasPrefix(strings.ToUpper(items[i].Label), prefix) {
			m.list.Show(i)
			return
		}
	}
}

func drawItem(c *Context, row image.Rectangle, it Item, current, hovered bool) {
	c.Highlight(row, current && it.pickable(), hovered && it.pickable())
	if it.Divided {
		c.Fill(At(row.Min, image.Pt(row.Dx(), c.Dp(1))), theme.Border)
	}
	style, detail := theme.Body, theme.Caption
	switch {
	case it.Heading:
		c.Text(c.Inset(row, theme.Pad, 0), it.Label, theme.Caption)
		return
	case it.Disabled:
		style.Color, detail.Color = theme.Faint, theme.Faint
	}
	if mark := c.Left(&row, theme.Row+2); it.Checked {
		c.Icon(mark, assets.CheckIcon, theme.Accent)
	}
	c.Right(&row, theme.Pad)
	CutLeft(&row, c.Text(row, it.Label, style)+c.Dp(theme.Pad))
	c.TextRight(row, it.Detail, detail)
}

// Dropdown picks one of a list.
type Dropdown struct {
	area Area
	menu Menu
}

// Layout shows label over r and returns the index of the item picked. items is called only while
// the list is open.
func (d *Dropdown) Layout(c *Context, r image.Rectangle, label string, items func() []Item) (picked int, ok bool) {
	if d.area.Clicked(c, r) {
		d.menu.Open(r, slices.IndexFunc(items(), func(it Item) bool { return it.Checked }))
	}
	c.Box(r, d.area.ground())
	c.Icon(c.Right(&r, theme.Row), assets.ExpandedIcon, theme.Muted)
	c.Left(&r, theme.Pad)
	c.Text(r, label, theme.Body)
	if !d.menu.IsOpen() {
		return 0, false
	}
	return d.menu.Layout(c, items())
}
