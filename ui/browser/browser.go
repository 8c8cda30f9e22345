// Package browser is the grid of effects, with its search, from which nodes are added.
package browser

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"gioui.org/io/key"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// The sizes of the popup and its parts.
const (
	sidebarWidth   = 160
	categoryHeight = 20
	footerHeight   = 44
	popupWidth     = sidebarWidth + 8*tileWidth + 2*theme.Pad
	popupHeight    = 372 // the least that is wanted; a tall window gives it more
)

// Offer is what a Browser lists.
type Offer struct {
	Prompt string
	// Search returns the effects that match a query, best first. An empty query gives all of them.
	Search func(query string) []*effects.Definition
	// Misfit returns the best match for a query among the effects that Search leaves out, or nil. It may be nil.
	Misfit func(query string) *effects.Definition
	// Joiner returns the effect through which a source would join the graph, or nil if it is wired directly. Such
	// sources are listed last. It may be nil.
	Joiner func(*effects.Definition) *effects.Definition
	// InProject reports whether an effect is one of the project's own.
	InProject func(*effects.Definition) bool
	// Picks returns the user's favourite and recent effects.
	Picks func() Picks
	// ToggleFavourite marks an effect as a favourite, or takes the mark away.
	ToggleFavourite func(effects.ID)
}

// Browser is the popup that lists effects.
type Browser struct {
	offer   Offer
	popup   widget.Popup
	search  *widget.SearchBox
	sidebar widget.List
	grid    grid
	star    widget.Area

	query       string
	kinds       map[effects.ID]category
	listing     *listing
	examples    map[*effects.Definition]*graph.Document // for the previews of the project's components
	categories  []category                              // those in the sidebar
	shown       category
	navigated   bool // The user has typed or moved in the grid.
	highlighted *effects.Definition
}

// Open shows the popup.
func (b *Browser) Open(offer Offer) {
	*b = Browser{offer: offer, search: widget.NewSearchBox(offer.Prompt), kinds: map[effects.ID]category{}}
	b.examples = map[*effects.Definition]*graph.Document{}
	b.popup.Open = true
	everything := offer.Search("")
	for _, def := range everything {
		b.kinds[def.ID] = kindOf(def)
		if offer.InProject(def) {
			b.kinds[def.ID] = components
		}
	}
	b.list(everything)
	for c := range categoryCount {
		if c <= recent || len(b.listing.byCategory[c]) > 0 {
			b.categories = append(b.categories, c)
		}
	}
	b.showCategory(all)
}

// IsOpen reports whether the popup shows.
func (b *Browser) IsOpen() bool { return b.popup.Open }

// Highlighted returns the effect that the pointer or the keyboard is on, or nil. It returns nil until the effect's
// preview is ready, since the preview proves that the effect is safe to run.
func (b *Browser) Highlighted() *effects.Definition {
	if !b.popup.Open {
		return nil
	}
	return b.highlighted
}

func (b *Browser) list(found []*effects.Definition) {
	b.listing = newListing(found, strings.TrimSpace(b.query) != "", b.offer.Picks(), b.kinds)
}

func (b *Browser) showCategory(c category) {
	b.shown = c
	b.sidebar.Show(slices.Index(b.categories, c))
	var direct, joined []section
	for _, s := range b.listing.sections(c) {
		if slices.ContainsFunc(s.effects, func(def *effects.Definition) bool { return b.joiner(def) == nil }) {
			direct = append(direct, s)
		} else {
			joined = append(joined, s)
		}
	}
	b.grid.show(slices.Concat(direct, joined))
}

func (b *Browser) joiner(def *effects.Definition) *effects.Definition {
	if b.offer.Joiner == nil {
		return nil
	}
	return b.offer.Joiner(def)
}

// Layout draws the popup, if it is open, and returns the effect picked, if one was. The popup lies at the foot of the
// window, so that the viewer can be seen above it.
func (b *Browser) Layout(c *widget.Context, st *ui.State) (picked *effects.Definition) {
	bounds := c.Inset(c.Window, theme.Pad, theme.Gap)
	foot := widget.CutBottom(&bounds, max(c.Dp(popupHeight), bounds.Dy()/2))
	r := widget.Centered(foot, image.Pt(min(c.Dp(popupWidth), foot.Dx()), foot.Dy()))
	b.popup.Layout(c, r, func() {
		if b.content(c, r, st) && len(b.grid.tiles) > 0 {
			picked = b.grid.tiles[b.grid.current]
			b.popup.Close(c)
		}
	})
	return picked
}

// content lays out the inside of the popup, and reports whether the current tile was chosen.
func (b *Browser) content(c *widget.Context, r image.Rectangle, st *ui.State) bool {
	b.handleKeys(c)
	top := r
	query, typing := b.search.Layout(c, &r)
	if typing.Changed {
		b.query = query
		b.navigated = true
		b.list(b.offer.Search(query))
		b.showCategory(all)
	}
	b.layoutSidebar(c, c.Left(&r, sidebarWidth))
	count := diag.Count(len(b.listing.byCategory[b.shown]), "effect")
	c.TextRight(c.Inset(c.Top(&top, theme.Bar), theme.Margin, 0), count, theme.Caption.In(theme.Dim))
	b.highlighted = nil
	if len(b.grid.tiles) == 0 {
		c.TextCenter(r, b.whyEmpty(), theme.Label)
		return false
	}

	described := b.described()
	result := b.preview(c, st, described)
	if (b.navigated || b.grid.hovered != noTile) && result.Picture != nil {
		b.highlighted = described
	}
	b.drawDetails(c, c.Bottom(&r, footerHeight), described, result)
	r = c.Inset(r, theme.Gap, 0)
	b.grid.arrange(c, r.Dx())
	favourites := b.offer.Picks().Favourites
	pressed := b.grid.layout(c, r, func(i int, tile image.Rectangle) {
		def := b.grid.tiles[i]
		c.Highlight(tile, i == b.grid.current, i == b.grid.hovered)
		corner := drawTile(c, tile, def, b.preview(c, st, def))
		b.layoutStar(c, corner, def, slices.Contains(favourites, def.ID), i == b.grid.hovered)
	})
	return pressed || typing.Submitted
}

// preview returns what there is of an effect's preview so far.
func (b *Browser) preview(c *widget.Context, st *ui.State, def *effects.Definition) preview.Result {
	if symbolOf(def) != assets.NoIcon {
		return preview.Result{}
	}
	request := preview.Request{Catalog: st.Catalog.Base(), Size: c.Size(previewWidth, previewHeight)}
	if st.Project.Components[def.ID] != nil && b.examples[def] == nil {
		b.examples[def] = dsl.ExampleProject(st.Project, st.Catalog, def.ID)
	}
	request.Doc = b.examples[def]
	if request.Doc == nil {
		request.Effect = def.ID
	}
	return st.Preview(request)
}

// described returns the effect under the pointer, or else the one that the keyboard is on. The grid must have one.
func (b *Browser) described() *effects.Definition {
	if b.grid.hovered != noTile {
		return b.grid.tiles[b.grid.hovered]
	}
	return b.grid.tiles[b.grid.current]
}

// handleKeys takes the keys that move in the grid and the sidebar, before the search field can take them.
func (b *Browser) handleKeys(c *widget.Context) {
	across := c.Pressed(key.NameRightArrow) + c.Pressed(key.NameTab) - c.Pressed(key.NameLeftArrow)
	down := c.Arrows()
	b.grid.move(across, down)
	b.navigated = b.navigated || across != 0 || down != 0
	if by := c.Pressed(key.NamePageDown) - c.Pressed(key.NamePageUp); by != 0 {
		b.sidebar.Move(by, len(b.categories))
		b.showCategory(b.categories[b.sidebar.Current])
	}
	for e := range c.Events(key.Filter{Name: "D", Required: key.ModShortcut}) {
		if e.(key.Event).State == key.Press && len(b.grid.tiles) > 0 {
			b.toggleFavourite(c, b.described())
		}
	}
}

// toggleFavourite leaves the grid as it is, so that no tile moves away from under the pointer.
func (b *Browser) toggleFavourite(c *widget.Context, def *effects.Definition) {
	b.offer.ToggleFavourite(def.ID)
	b.list(b.listing.byCategory[all])
	c.Redraw()
}

func (b *Browser) whyEmpty() string {
	switch {
	case b.shown == favourites && !b.listing.ranked:
		return "To keep an effect here, point at it and click its star, or press Ctrl+D"
	case b.shown == recent && !b.listing.ranked:
		return "The effects that you add are listed here"
	}
	if len(b.listing.byCategory[all]) == 0 && b.offer.Misfit != nil {
		if def := b.offer.Misfit(b.query); def != nil {
			return def.Name + " matches, but it cannot be wired here"
		}
	}
	return "No effect matches"
}

func (b *Browser) layoutSidebar(c *widget.Context, r image.Rectangle) {
	c.Fill(c.Right(&r, 1), theme.Border)
	drawRow := func(i int, row image.Rectangle, hovered bool) {
		count := len(b.listing.byCategory[b.categories[i]])
		style := theme.Body
		if count == 0 {
			style.Color = theme.Faint
		}
		c.Highlight(row, b.categories[i] == b.shown, hovered)
		row = c.Inset(row, theme.Pad, 0)
		c.Text(row, b.categories[i].String(), style)
		c.TextRight(row, strconv.Itoa(count), theme.Caption.In(theme.Dim))
	}
	choice, clicked := b.sidebar.Layout(c, c.Inset(r, theme.Gap, theme.Gap), len(b.categories), categoryHeight, drawRow)
	if clicked {
		b.showCategory(b.categories[choice.Row])
	}
}

// layoutStar marks a favourite. On the tile under the pointer, the star is a button.
func (b *Browser) layoutStar(c *widget.Context, r image.Rectangle, def *effects.Definition, favourite, hovered bool) {
	if hovered {
		c.Name(r, "Favourite")
		b.star.Tip(c, r, "Favourite (Ctrl+D)")
		if b.star.Clicked(c, r) {
			b.toggleFavourite(c, def)
		}
	}
	if favourite || hovered {
		c.Disc(widget.Middle(r), r.Dx()/2-c.Dp(1), theme.Sunken)
	}
	if favourite {
		c.Icon(r, assets.StarIcon, theme.Caution)
	} else if hovered {
		c.Icon(r, assets.HollowStarIcon, theme.Ink)
	}
}

func name(def *effects.Definition) string { return cmp.Or(def.Name, def.ID.Func()) }

// symbolOf returns the icon that stands in for the preview of an effect that draws no picture, or else assets.NoIcon.
func symbolOf(def *effects.Definition) assets.Icon {
	switch {
	case len(def.Values) > 0:
		return assets.DriverIcon
	case def.ID == graph.Input || def.ID == graph.Output:
		return assets.ComponentIcon
	}
	return assets.NoIcon
}

// drawTile draws an effect's preview and its name, and returns the place for its star.
func drawTile(c *widget.Context, r image.Rectangle, def *effects.Definition, picture preview.Result) image.Rectangle {
	c.Name(r, string(def.ID))
	r = c.Inset(r, theme.Gap, theme.Gap)
	area := c.Top(&r, previewHeight)
	if symbol := symbolOf(def); symbol != assets.NoIcon {
		c.Fill(area, theme.Mix(theme.Raised, theme.Driven, 0.16))
		c.IconIn(widget.Centered(area, c.Size(28, 28)), symbol, theme.Driven)
	} else {
		ui.DrawPreview(c, area, picture)
	}
	r.Max.Y += c.Dp(theme.Gap) / 2
	c.TextCenter(r, name(def), theme.Caption.In(theme.Ink))
	corner := c.Right(&area, theme.Row)
	return c.Top(&corner, theme.Row)
}

// drawDetails describes an effect at the foot of the popup.
func (b *Browser) drawDetails(c *widget.Context, r image.Rectangle, def *effects.Definition, picture preview.Result) {
	c.Fill(c.Top(&r, 1), theme.Border)
	r = c.Inset(r, theme.Margin, theme.Gap)
	line := widget.CutTop(&r, r.Dy()/2)
	widget.CutLeft(&line, c.Text(line, name(def), theme.Strong)+c.Dp(theme.Pad))
	c.Badge(&line, def.ID.Namespace(), theme.Panel, theme.Mix(theme.Muted, theme.Signal(def.Gives()), 0.7))
	gives := def.Gives().String()
	if len(def.Values) > 0 {
		gives = "values"
	}
	flow := "makes " + gives
	if ports := def.Ports(); len(ports) > 0 {
		flow = ports[0].Signal.String() + " in, " + gives + " out"
	}
	if b.joiner(def) != nil {
		flow = "joins the chain as one more " + gives
	}
	facts := slices.Concat([]string{def.ID.Func() + "()", flow}, def.Tags)
	c.Text(line, strings.Join(facts, "  ·  "), theme.Caption.In(theme.Dim))
	if picture.Err != nil {
		c.Text(r, "No preview: "+picture.Err.Error(), theme.Caption.In(theme.Caution))
		return
	}
	c.Text(r, def.Description, theme.Label)
}
