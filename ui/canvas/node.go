package canvas

import (
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/problems"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// drawNodes draws the nodes that have the given indexes, with the selected ones on top.
func (f frame) drawNodes(found []int, over hit) {
	var inView []graph.NodeID
	f.maxCost = 0
	for _, took := range f.st.Status.Costs {
		f.maxCost = max(f.maxCost, took)
	}
	for _, selected := range []bool{false, true} {
		for _, i := range found {
			if n := &f.layout.nodes[i]; f.st.Selection.Has(n.ID) == selected && f.drawNode(n, over) {
				inView = append(inView, n.ID)
			}
		}
	}
	slices.Sort(inView)
	if !slices.Equal(inView, f.inView) {
		f.inView = inView
	}
}

// drawNode draws n, and reports whether it shows a thumbnail or a plot.
func (f frame) drawNode(n *node, over hit) bool {
	r := f.view.rectToScreen(f.draggedRect(n))
	border, emphasised := f.border(n, over)
	if f.view.zoom < pictureZoom {
		f.c.Fill(r, theme.Mix(border, theme.Faint, 0.3))
		return false
	}
	edge := f.c.Dp(1)
	radius := f.view.px(6)
	if emphasised {
		edge = max(f.view.px(2), f.c.Dp(1.5))
	}
	f.c.Round(r.Inset(-edge), radius+edge, border)
	f.c.Round(r, radius, n.color())
	f.c.Name(r, string(n.ID))
	switch n.shape.Display {
	case graph.PictureHeight:
		f.drawThumbnail(n, r)
	case graph.PlotHeight:
		f.drawPlot(n, f.displayArea(r, graph.PlotHeight))
	}
	if f.view.zoom >= detailZoom {
		f.drawHeader(n, r)
		f.drawPorts(n, r, over)
		f.drawCost(n, r)
		f.drawErrorExcerpt(n, r)
	} else if f.view.zoom >= titleZoom {
		// The header is too small for the title, so the title goes in the gap above the node.
		style := theme.Caption
		style.Size -= 2
		above := widget.At(r.Min.Sub(f.c.Size(0, 12)), image.Pt(f.view.px(columnPitch-20), f.c.Dp(12)))
		f.c.Text(above, f.st.Title(n.Node), style)
	}
	return n.shape.Display > 0
}

// color returns the colour of a node's body, which tells a use, a port and a value node from an ordinary one.
func (n *node) color() color.NRGBA {
	switch {
	case n.isUse:
		return theme.Mix(theme.Raised, theme.Accent, 0.16)
	case n.IsPort():
		return theme.Mix(theme.Raised, theme.Output, 0.1)
	case n.shape.Display != graph.PictureHeight:
		return theme.Mix(theme.Raised, theme.Driven, 0.1)
	}
	return theme.Raised
}

// border returns the colour of a node's border, and whether it shows a state such as selection or an error.
func (f frame) border(n *node, over hit) (color.NRGBA, bool) {
	switch {
	case f.st.Selection.Has(n.ID):
		return theme.Accent, true
	case f.st.ByNode[n.ID].HasErrors():
		return theme.Danger, true
	case n.ID == f.st.Doc.Output:
		return theme.Mix(theme.Border, theme.Output, 0.6), true
	case n == over.node:
		return theme.Faint, false
	}
	return theme.Border, false
}

// thumbnailArea returns the space for the thumbnail of a node that is drawn at r.
func (k *Canvas) thumbnailArea(r image.Rectangle) image.Rectangle {
	return k.displayArea(r, graph.PictureHeight)
}

// displayArea returns the space under the header of a node that is drawn at r. The height is in canvas units.
func (k *Canvas) displayArea(r image.Rectangle, height int) image.Rectangle {
	margin := k.view.px(thumbMargin)
	corner := r.Min.Add(image.Pt(margin, k.view.px(headerHeight)))
	return widget.At(corner, image.Pt(r.Dx()-2*margin, k.view.px(height)))
}

func (k *Canvas) thumbnail(r image.Rectangle) image.Rectangle {
	slot := k.thumbnailArea(r)
	fit := widget.Fit(slot, image.Pt(k.layout.doc.Width, k.layout.doc.Height))
	if spare := slot.Size().Sub(fit.Size()); spare.X+spare.Y <= 2 { // So small a difference comes from rounding.
		return slot
	}
	return fit
}

func (f frame) drawThumbnail(n *node, r image.Rectangle) {
	slot := f.thumbnailArea(r)
	thumb := f.thumbnail(r)
	img := f.st.Status.Thumbnails[n.ID]
	if img == nil && !n.missing {
		f.c.Fill(slot, theme.Control)
	} else if n.missing || thumb != slot {
		f.c.Fill(slot, theme.Sunken)
	}
	if img != nil && !n.missing {
		f.c.Image(thumb, img)
	}
	switch {
	case n.missing:
		f.c.TextCenter(slot, "Effect missing", f.zoomed(theme.Body).In(theme.Danger))
	case n.Bypass:
		f.c.Fill(slot, color.NRGBA{A: 0xe4})
		f.c.TextCenter(slot, "Bypassed", f.zoomed(theme.Body))
	}
}

// drawErrorExcerpt shows the source line of a node's first error over its thumbnail. A click on it opens that line.
func (f frame) drawErrorExcerpt(n *node, r image.Rectangle) {
	diags := f.st.ByNode[n.ID]
	if !diags.HasErrors() || diags[0].Excerpt.Text == "" || n.shape.Display == 0 || f.view.zoom < labelZoom {
		return
	}
	d := diags[0]
	slot := f.thumbnailArea(r)
	card := widget.CutTop(&slot, f.view.px(40))
	if f.errorAreas == nil {
		f.errorAreas = map[graph.NodeID]*widget.Area{}
	}
	if f.errorAreas[n.ID] == nil {
		f.errorAreas[n.ID] = new(widget.Area)
	}
	if f.errorAreas[n.ID].Clicked(f.c, card) {
		f.do(ui.ShowProblem{Problem: d})
	}
	f.errorAreas[n.ID].Tip(f.c, card, d.Message)
	f.c.Fill(card, theme.Sunken)
	f.c.Name(card, string(n.ID)+" line at fault")
	place := diag.Span{File: filepath.Base(d.Span.File), Line: d.Span.Line}
	code := theme.Code
	code.Size -= 2
	heading := f.c.Inset(widget.CutTop(&card, f.view.px(19)), theme.Gap+2, 0)
	f.c.Text(heading, place.String(), f.zoomed(theme.Caption).In(theme.Danger))
	problems.DrawExcerpt(f.c, card, d, f.zoomed(code))
}

// slowNodeCost is half of a frame. The slowest node's GPU time is highlighted once it is this long.
const slowNodeCost = 8 * time.Millisecond

// drawCost shows a node's time on the GPU in a corner of its picture.
func (f frame) drawCost(n *node, r image.Rectangle) {
	took, ok := f.st.Status.Costs[n.ID]
	if !ok || n.Bypass || n.shape.Display != graph.PictureHeight || f.view.zoom < labelZoom {
		return
	}
	decimals := 2
	style := f.zoomed(theme.Caption)
	if took >= time.Millisecond {
		decimals = 1
	}
	if took >= slowNodeCost && took == f.maxCost {
		style.Color = theme.Caution
	}
	text := strconv.FormatFloat(took.Seconds()*1000, 'f', decimals, 64) + " ms"
	f.drawTag(f.thumbnailArea(r), text, style)
}

func (f frame) drawHeader(n *node, r image.Rectangle) {
	r = widget.CutTop(&r, f.view.px(headerHeight))
	widget.CutLeft(&r, f.view.px(8))
	widget.CutRight(&r, f.view.px(4))
	badge := func(icon assets.Icon, col color.NRGBA) image.Rectangle {
		size := f.c.Sp(f.zoomed(theme.Title).Size)
		at := widget.CutRight(&r, size+f.view.px(6))
		f.c.IconIn(widget.Centered(at, image.Pt(size, size)), icon, col)
		return at
	}
	if n.ID == f.st.Doc.Output {
		badge(assets.OutputIcon, theme.Output)
	}
	if n.ID == f.st.Viewed {
		badge(assets.ViewIcon, theme.Accent)
	}
	if diags := f.st.ByNode[n.ID]; len(diags) > 0 {
		at := badge(theme.Severity(diags[0].Severity))
		f.c.Name(at, string(n.ID)+" problem")
		if f.hovered && f.drag == nil && f.pointer.In(at) {
			f.c.Tooltip(at, diags[0].Message, theme.Body)
		}
	}
	if len(n.Drivers) > 0 {
		badge(assets.DriverIcon, theme.Driven)
	}
	if n.isUse {
		at := badge(assets.ComponentIcon, theme.Accent)
		if f.hovered && f.drag == nil && f.pointer.In(at) {
			f.c.Tooltip(at, "A component. Double-click its picture to go inside.", theme.Body)
		}
	}
	style := f.zoomed(theme.Strong)
	if n.Bypass {
		style.Color = theme.Faint
	}
	title := f.st.Title(n.Node)
	if n.IsPort() && n.Name == "" && n.PortName() != effects.MainPort {
		title += ": " + n.PortName()
	}
	f.c.Text(r, title, style)
}
