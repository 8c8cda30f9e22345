package canvas

import (
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/problems"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// nodes draws those nodes of the scene, with the selected ones on top.
func (f frame) nodes(found []int, over hit) {
	var inView []graph.NodeID
	f.dearest = 0
	for _, took := range f.st.Status.Costs {
		f.dearest = max(f.dearest, took)
	}
	for _, selected := range []bool{false, true} {
		for _, i := range found {
			if n := &f.scene.nodes[i]; f.st.Selection.Has(n.ID) == selected && f.node(n, over) {
				inView = append(inView, n.ID)
			}
		}
	}
	if slices.Sort(inView); !slices.Equal(inView, f.inView) {
		f.inView = inView
	}
}

// node draws n, and reports whether it has room for a picture.
func (f frame) node(n *node, over hit) bool {
	r := f.view.rectToScreen(f.placed(n))
	border, marked := f.border(n, over)
	if f.view.zoom < pictureZoom {
		f.c.Fill(r, theme.Mix(border, theme.Faint, 0.3))
		return false
	}
	edge, radius := f.c.Dp(1), f.view.px(6)
	if marked {
		edge = max(f.view.px(2), f.c.Dp(1.5))
	}
	f.c.Round(r.Inset(-edge), radius+edge, border)
	f.c.Round(r, radius, theme.Raised)
	f.c.Name(r, string(n.ID))
	f.picture(n, r)
	if f.view.zoom >= detailZoom {
		f.header(n, r)
		f.ports(n, r, over)
		f.cost(n, r)
		f.fault(n, r)
	} else if f.view.zoom >= titleZoom {
		// The header is too small for it, but the gap above the node is not.
		style := theme.Caption
		style.Size -= 2
		f.c.Text(widget.At(r.Min.Sub(f.c.Size(0, 12)), image.Pt(f.view.px(columnPitch-20), f.c.Dp(12))), f.st.Title(n.Node), style)
	}
	return true
}

// border returns the colour round a node, and whether that says anything.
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

// slot returns the room for a picture in a node drawn at r.
func (k *Canvas) slot(r image.Rectangle) image.Rectangle {
	margin := k.view.px(thumbMargin)
	return widget.At(r.Min.Add(image.Pt(margin, k.view.px(headerHeight))), image.Pt(r.Dx()-2*margin, k.view.px(thumbHeight)))
}

func (k *Canvas) thumbnail(r image.Rectangle) image.Rectangle {
	slot := k.slot(r)
	fit := widget.Fit(slot, image.Pt(k.scene.doc.Width, k.scene.doc.Height))
	if spare := slot.Size().Sub(fit.Size()); spare.X+spare.Y <= 2 { // only rounding
		return slot
	}
	return fit
}

func (f frame) picture(n *node, r image.Rectangle) {
	slot, thumb, img := f.slot(r), f.thumbnail(r), f.st.Status.Thumbnails[n.ID]
	if img == nil || n.missing || thumb != slot {
		f.c.Fill(slot, theme.Well)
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

// fault quotes, over the top of a node's picture, the line that is wrong. A click goes there.
func (f frame) fault(n *node, r image.Rectangle) {
	faults := f.st.ByNode[n.ID]
	if !faults.HasErrors() || faults[0].Excerpt.Text == "" || f.view.zoom < labelZoom {
		return
	}
	d, slot := faults[0], f.slot(r)
	card := widget.CutTop(&slot, f.view.px(40))
	if f.quotes == nil {
		f.quotes = map[graph.NodeID]*widget.Area{}
	}
	if f.quotes[n.ID] == nil {
		f.quotes[n.ID] = new(widget.Area)
	}
	if f.quotes[n.ID].Clicked(f.c, card) {
		f.do(ui.ShowProblem{Problem: d})
	}
	f.quotes[n.ID].Tip(f.c, card, d.Message)
	f.c.Fill(card, theme.Well)
	f.c.Name(card, string(n.ID)+" line at fault")
	place, code := diag.Span{File: filepath.Base(d.Span.File), Line: d.Span.Line}, theme.Code
	code.Size -= 2
	f.c.Text(f.c.Inset(widget.CutTop(&card, f.view.px(19)), theme.Gap+2, 0), place.String(), f.zoomed(theme.Caption).In(theme.Danger))
	problems.DrawExcerpt(f.c, card, d, f.zoomed(code))
}

// costly is the time on the GPU, half of a frame, from which the dearest node's cost stands out.
const costly = 8 * time.Millisecond

// cost shows a node's time on the GPU in a corner of its picture.
func (f frame) cost(n *node, r image.Rectangle) {
	took, ok := f.st.Status.Costs[n.ID]
	if !ok || n.Bypass || f.view.zoom < labelZoom {
		return
	}
	decimals, style := 2, f.zoomed(theme.Caption)
	if took >= time.Millisecond {
		decimals = 1
	}
	if took >= costly && took == f.dearest {
		style.Color = theme.Caution
	}
	text, slot := strconv.FormatFloat(took.Seconds()*1000, 'f', decimals, 64)+" ms", f.slot(r)
	tag := widget.CutBottom(&slot, f.c.Sp(style.Size)*3/2)
	tag = widget.CutRight(&tag, f.c.TextWidth(text, style)+f.view.px(10))
	f.c.Fill(tag, theme.Raised)
	f.c.TextCenter(tag, text, style)
}

func (f frame) header(n *node, r image.Rectangle) {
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
	if faults := f.st.ByNode[n.ID]; len(faults) > 0 {
		at := badge(theme.Severity(faults[0].Severity))
		f.c.Name(at, string(n.ID)+" problem")
		if f.hovered && f.drag == nil && f.pointer.In(at) {
			f.c.Bubble(at, faults[0].Message, theme.Body)
		}
	}
	if len(n.Drivers) > 0 {
		badge(assets.DriverIcon, theme.Driven)
	}
	style := f.zoomed(theme.Strong)
	if n.Bypass {
		style.Color = theme.Faint
	}
	f.c.Text(r, f.st.Title(n.Node), style)
}

func (f frame) ports(n *node, r image.Rectangle, over hit) {
	style, margin, half := f.zoomed(theme.Caption), f.view.px(12), f.view.px(portPitch)/2
	line := func(p port) image.Rectangle {
		if f.view.zoom < labelZoom {
			return image.Rectangle{}
		}
		y := f.portOnScreen(p).Y
		return image.Rect(r.Min.X+margin, y-half, r.Max.X-margin, y+half)
	}
	for row, input := range n.ports {
		if p := (port{n, row}); input.Name != "" {
			f.c.Text(line(p), strings.ToLower(input.Label), style)
			_, wired := n.Inputs[input.Name]
			f.port(p, string(n.ID)+" "+input.Name, wired, over)
		}
	}
	out := port{n, outputRow}
	if n.ID == f.st.Doc.Output {
		f.c.TextRight(line(out), "output", style.In(theme.Output))
	} else {
		f.c.TextRight(line(out), n.gives.String(), style.In(theme.Faint))
	}
	f.port(out, string(n.ID)+" output", true, over)
}

// port draws a disc, or a ring for an input with no wire. While a wire is dragged, the ports that
// it can go to light up and the others fade.
func (f frame) port(p port, name string, filled bool, over hit) {
	at, col, radius := f.portOnScreen(p), theme.Signal(p.signal()), max(f.view.px(5), f.c.Dp(3))
	lit := p == over.port
	if w, ok := f.drag.(*wiring); ok && w.moving && p != w.fixed {
		if lit = w.fits(f, p); !lit {
			col = theme.Border
		}
	}
	if lit {
		f.c.Disc(at, 2*radius, theme.Mix(theme.Raised, col, 0.35))
	}
	f.c.Disc(at, radius, col)
	if !filled {
		f.c.Disc(at, radius*3/5, theme.Raised)
	}
	f.c.Name(around(at, radius), name)
}
