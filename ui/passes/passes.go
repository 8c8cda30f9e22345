// Package passes is the pane that shows the textures, buffers, uniforms and GPU time of each pass of a node.
package passes

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"gioui.org/unit"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const (
	smallPicture unit.Dp = 136 // the width of a texture's picture
	largePicture unit.Dp = 480
	uniformWidth unit.Dp = 230
	lineHeight   unit.Dp = 18
	// maxNumbers is how many elements of an array are shown.
	maxNumbers = 16
)

// The colours in which player.TextureReport marks NaN and infinite values.
var (
	nanColor      = color.NRGBA{R: 255, B: 255, A: 255}
	infinityColor = color.NRGBA{G: 255, B: 255, A: 255}
)

// State is what a Pane shows.
type State struct {
	Title  string              // the title of the inspected node; "" for none
	Passes []player.PassReport // the node's passes, from player.Status.Inspected
}

// Pane lists a node's passes in the order that they run.
type Pane struct {
	scroll  widget.Scroll
	large   bool
	enlarge widget.Button
	rows    []*row
	picture image.Point
	probe   probe

	node graph.NodeID // the last that was asked for

	enlarged     view.PassTexture
	enlargedSize image.Point // zero while no texture is enlarged
	back         widget.Button

	firstRow  int // of every table
	rowSlider widget.Slider
}

// row is the state of one pass's part of the list.
type row struct {
	header widget.Area
	folded bool
}

// Request returns the pictures of a node's passes that the pane needs from the player, as of its last layout.
func (p *Pane) Request(node graph.NodeID) view.Passes {
	if node != p.node {
		p.node = node
		p.enlargedSize = image.Point{}
		p.firstRow = 0
	}
	return view.Passes{
		Node: node, Size: p.picture, Probe: p.probe.at,
		Enlarged: p.enlarged, EnlargedSize: p.enlargedSize, FirstRow: p.firstRow,
	}
}

// Layout draws the pane over r.
func (p *Pane) Layout(c *widget.Context, r image.Rectangle, st State) {
	c.Fill(r, theme.Canvas)
	p.probe.update(c)
	width := c.Dp(smallPicture)
	if p.large {
		width = max(min(c.Dp(largePicture), r.Dx()-c.Dp(2*theme.Margin)), width)
	}
	p.picture = image.Pt(width, width*9/16)
	if st.Title == "" {
		c.TextCenter(r, "Select a node to see its passes", theme.Label)
		return
	}
	var total time.Duration
	for _, pass := range st.Passes {
		total += pass.Time
	}
	p.toolbar(c, c.Top(&r, theme.Bar), st, total)
	if len(st.Passes) == 0 {
		c.TextCenter(r, "This node runs no pass", theme.Label)
		return
	}
	if p.layoutEnlarged(c, r, st.Passes) {
		return
	}
	p.chooseRows(c, &r, st.Passes)
	for len(p.rows) < len(st.Passes) {
		p.rows = append(p.rows, new(row))
	}
	p.scroll.Layout(c, r, func(rest *image.Rectangle) {
		for i, pass := range st.Passes {
			name := fmt.Sprintf("%d  %s", i+1, pass.Name)
			p.rows[i].heading(c, c.Top(rest, theme.Row+theme.Gap), name, pass.Time, total)
			if !p.rows[i].folded {
				p.details(c, rest, r, st.Passes, i)
			}
		}
	})
}

func (p *Pane) toolbar(c *widget.Context, r image.Rectangle, st State, total time.Duration) {
	r = c.Toolbar(r, theme.Panel)
	enlarge := widget.Face{Icon: assets.FrameIcon, Tip: "Large pictures", Look: widget.Toggle(p.large)}
	if p.enlarge.Right(c, &r, enlarge) {
		p.large = !p.large
	}
	for _, key := range []struct {
		name string
		col  color.NRGBA
	}{{"Infinite", infinityColor}, {"NaN", nanColor}} {
		c.Right(&r, theme.Pad)
		widget.CutRight(&r, c.TextRight(r, key.name, theme.Caption))
		c.Fill(widget.Centered(c.Right(&r, theme.Icon), c.Size(theme.Pad, theme.Pad)), key.col)
	}
	widget.CutLeft(&r, c.Text(r, st.Title, theme.Strong)+c.Dp(theme.Pad))
	c.Text(r, strings.TrimSuffix(diag.Count(len(st.Passes), "pass")+", "+milliseconds(total), ", "), theme.Caption)
}

// milliseconds formats a GPU time. It returns "" for zero, which is what an adapter that cannot time passes reports.
func milliseconds(d time.Duration) string {
	if d == 0 {
		return ""
	}
	return fmt.Sprintf("%.3f ms", d.Seconds()*1000)
}

// heading draws a pass's name and time, over a bar that shows its share of the node's time.
func (w *row) heading(c *widget.Context, r image.Rectangle, name string, took, total time.Duration) {
	if w.header.Clicked(c, r) {
		w.folded = !w.folded
	}
	c.Fill(r, theme.Raised)
	if total > 0 {
		bar := r
		share := widget.CutLeft(&bar, int(int64(r.Dx())*int64(took)/int64(total)))
		c.Fill(share, theme.Mix(theme.Raised, theme.Selected, 0.5))
	}
	icon := assets.ExpandedIcon
	if w.folded {
		icon = assets.CollapsedIcon
	}
	c.Icon(c.Left(&r, theme.Row+theme.Gap), icon, theme.Muted)
	c.Right(&r, theme.Margin)
	widget.CutRight(&r, c.TextRight(r, milliseconds(took), theme.Code))
	c.Text(r, name, theme.Strong)
}

// grid cuts rows for count cells off the top of rest, and calls draw for each that lies in view.
func grid(
	c *widget.Context, rest *image.Rectangle, visible image.Rectangle, count int, cell image.Point,
	draw func(i int, r image.Rectangle),
) {
	left := rest.Min.X + c.Dp(theme.Margin)
	gap := c.Dp(theme.Pad)
	room := rest.Dx() - 2*c.Dp(theme.Margin)
	cell.X = max(min(cell.X, room), 1)
	columns := max((room+gap)/(cell.X+gap), 1)
	top := widget.CutTop(rest, (count+columns-1)/columns*cell.Y).Min.Y
	for i := range count {
		if r := widget.At(image.Pt(left+i%columns*(cell.X+gap), top+i/columns*cell.Y), cell); r.Overlaps(visible) {
			draw(i, r)
		}
	}
}

// details cuts the textures, the buffers and the uniforms of one of the passes off the top of rest.
func (p *Pane) details(
	c *widget.Context, rest *image.Rectangle, visible image.Rectangle, passes []player.PassReport, index int,
) {
	pass := &passes[index]
	c.Top(rest, theme.Pad)
	cell := p.picture.Add(c.Size(0, captionHeight))
	grid(c, rest, visible, len(pass.Inputs)+len(pass.Outputs), cell, func(i int, r image.Rectangle) {
		at := view.PassTexture{Pass: index, Index: i}
		if i >= len(pass.Inputs) {
			at.Written = true
			at.Index -= len(pass.Inputs)
		}
		if p.texture(c, r, textureAt(passes, at), at.Written) {
			p.enlarged = at
			p.enlargedSize = visible.Size()
			c.Redraw()
		}
	})
	for i := range pass.Buffers {
		table(c, rest, visible, &pass.Buffers[i])
	}
	grid(c, rest, visible, len(pass.Uniforms), c.Size(uniformWidth, lineHeight), func(i int, r image.Rectangle) {
		text, ink := describe(pass.Uniforms[i].Value)
		c.Text(widget.CutLeft(&r, r.Dx()*2/5), pass.Uniforms[i].Name, theme.Code.In(theme.Muted))
		c.Text(r, text, theme.Code.In(ink))
	})
	c.Top(rest, theme.Pad)
}

// describe returns a value as text, with a colour that warns if the value is missing, NaN or infinite.
func describe(v effects.Value) (string, color.NRGBA) {
	numbers := v.Vec
	switch v.Kind {
	case effects.Absent:
		return "not supplied", theme.Caution
	case effects.TextKind:
		return strconv.Quote(v.Text), theme.Ink
	case effects.BoolKind:
		return strconv.FormatBool(v.Num != 0), theme.Ink
	case effects.NumberKind:
		numbers = []float64{v.Num}
	}
	var words []string
	for _, n := range numbers[:min(len(numbers), maxNumbers)] {
		digits := 4
		if n == math.Trunc(n) {
			digits = 10
		}
		words = append(words, strconv.FormatFloat(n, 'g', digits, 64))
	}
	if slices.ContainsFunc(numbers, func(n float64) bool { return math.IsNaN(n) || math.IsInf(n, 0) }) {
		return strings.Join(words, ", "), theme.Danger
	}
	return strings.Join(words, ", "), theme.Ink
}
