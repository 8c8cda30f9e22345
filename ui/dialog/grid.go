package dialog

import (
	"image"

	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/unit"
	"golang.org/x/image/draw"

	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Tile is one picture of a Grid.
type Tile struct {
	Name    string
	Preview preview.Request // The grid sets its size.
	Still   *preview.Result // If it is not nil, it is shown in place of the preview.
}

// Grid lets the user pick one of several pictures: by a double click, or by a click or the arrow keys and then Enter.
type Grid struct {
	State       *ui.State
	Title, Verb string
	Tiles       []Tile
	Current     int
	Shape       image.Point // the pictures' proportions
	Columns     int
	Captions    bool // Each tile's name is shown under it.
	// Tools fills the space beside the buttons. It may be nil.
	Tools func(c *widget.Context, bar image.Rectangle)
	Then  func(picked int)

	areas           []widget.Area
	scaled          []*image.RGBA // the tiles' stills, at the size at which they were last shown
	clicks          widget.Clicks
	scroll          widget.Scroll
	reveal          bool
	cancel, confirm widget.Button
}

// Layout implements Dialog.
func (g *Grid) Layout(c *widget.Context) (then func(), done bool) {
	const gap, captionHeight = theme.Margin, 20
	if len(g.areas) != len(g.Tiles) {
		g.areas = make([]widget.Area, len(g.Tiles))
		g.scaled = make([]*image.RGBA, len(g.Tiles))
	}
	width := min(c.Dp(unit.Dp(252*g.Columns)), c.Window.Dx()-c.Dp(2*margin+2*theme.Pad)) / g.Columns
	picture := image.Pt(max(width-c.Dp(gap), 1), max((width-c.Dp(gap))*9/16, 1))
	cell := image.Pt(width, picture.Y+c.Dp(gap))
	if g.Captions {
		cell.Y += c.Dp(captionHeight)
	}
	rows := (len(g.Tiles) + g.Columns - 1) / g.Columns
	size := image.Pt(g.Columns*width+c.Dp(2*margin-gap), rows*cell.Y+c.Dp(2*margin+2*theme.Row+theme.Margin))
	r := card(c, g, size, g.Title)
	bar := c.Bottom(&r, theme.Row+theme.Gap)
	c.Bottom(&r, theme.Pad)
	picked := button(c, &g.confirm, &bar, g.Verb, widget.Primary)
	cancelled := button(c, &g.cancel, &bar, "Cancel", widget.Plain)
	if g.Tools != nil {
		g.Tools(c, bar)
	}
	if !c.Typing() {
		g.keys(c)
		picked = picked || c.Entered()
		cancelled = cancelled || c.Pressed(key.NameEscape) > 0
	}
	r = c.Inset(r, -gap/2, 0)
	g.scroll.Layout(c, r, func(rest *image.Rectangle) {
		corner := widget.CutTop(rest, rows*cell.Y).Min
		for i := range g.Tiles {
			at := widget.At(corner.Add(image.Pt(i%g.Columns*cell.X, i/g.Columns*cell.Y)), cell)
			if i == g.Current && g.reveal {
				g.reveal = false
				g.scroll.By(max(at.Max.Y-r.Max.Y, 0) + min(at.Min.Y-r.Min.Y, 0))
			}
			picked = at.Overlaps(r) && g.tile(c, c.Inset(at, gap/2, gap/2), picture.Y, i) || picked
		}
	})
	if picked {
		return func() { g.Then(g.Current) }, true
	}
	return nil, cancelled
}

func (g *Grid) keys(c *widget.Context) {
	by := c.Pressed(key.NameRightArrow) + c.Pressed(key.NameTab) - c.Pressed(key.NameLeftArrow) + g.Columns*c.Arrows()
	if to := g.Current + by; by != 0 && to >= 0 && to < len(g.Tiles) {
		g.Current = to
		g.reveal = true
	}
}

// tile draws a picture of that height from the top of r, and reports a double click on it.
func (g *Grid) tile(c *widget.Context, r image.Rectangle, height, i int) (picked bool) {
	for e := range g.areas[i].Events(c, r, pointer.CursorPointer) {
		if e.Kind == pointer.Press {
			g.Current = i
			picked = g.clicks.Double(c, e)
			c.Redraw()
		}
	}
	t := g.Tiles[i]
	slot := widget.CutTop(&r, height)
	c.Name(slot, t.Name)
	if i == g.Current {
		c.Round(slot.Inset(-c.Dp(3)), c.Dp(theme.Radius), theme.Accent)
	} else if g.areas[i].Hovered {
		c.Round(slot.Inset(-c.Dp(2)), c.Dp(theme.Radius), theme.Faint)
	}
	c.Fill(slot, theme.Sunken)
	shown := widget.Fit(slot, g.Shape)
	if t.Still != nil {
		ui.DrawPreview(c, shown, g.scaledStill(i, shown.Size()))
	} else {
		t.Preview.Size = shown.Size()
		ui.DrawPreview(c, shown, g.State.Preview(t.Preview))
	}
	if g.Captions {
		c.Top(&r, theme.Gap)
		c.Text(c.Top(&r, 20), t.Name, theme.Strong)
	} else if i == 0 {
		corner := c.Inset(c.Top(&slot, theme.Row+theme.Gap), theme.Pad-2, 0)
		c.Badge(&corner, t.Name, theme.Panel, theme.Ink)
	}
	return picked
}

// scaledStill returns the still of a tile at a size. The window's own scaling would break up thin lines.
func (g *Grid) scaledStill(i int, size image.Point) preview.Result {
	still := *g.Tiles[i].Still
	if still.Picture == nil {
		return still
	}
	if g.scaled[i] == nil || g.scaled[i].Rect.Size() != size {
		g.scaled[i] = image.NewRGBA(image.Rectangle{Max: size})
		draw.CatmullRom.Scale(g.scaled[i], g.scaled[i].Rect, still.Picture, still.Picture.Rect, draw.Src, nil)
	}
	return preview.Result{Picture: g.scaled[i]}
}
