// Package viewer is the pane with the live picture, the tools for looking at it, and the transport.
package viewer

import (
	"cmp"
	"fmt"
	"image"

	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Viewer is the pane. The zero Viewer fits the whole picture.
type Viewer struct {
	Scope     effects.ID // scopes.Histogram or scopes.Waveform; "" for none
	scopeSize image.Point

	channel engine.Channel
	lens    lens
	signal  effects.Signal // asked for in place of what the node chiefly makes
	probe   *image.Point   // the pixel under the pointer

	wipe      float64 // where the two pictures meet, as a fraction of the width from the middle
	handle    widget.Area
	tools     tools
	transport transport
}

// Zoom shows the picture at that many screen pixels to one of its own; 0 fits it.
func (v *Viewer) Zoom(scale float64) { v.lens.set(scale) }

// NextChannel goes round the colour picture and its channels.
func (v *Viewer) NextChannel() { v.channel = (v.channel + 1) % (engine.Alpha + 1) }

// Direct fills in how a scene is to be looked at, as of the last frame.
func (v *Viewer) Direct(scene *player.Scene) {
	scene.ViewSize, scene.Signal = v.lens.shown().Size(), v.signal
	scene.Scope, scene.ScopeSize = v.Scope, v.scopeSize
	scene.Look = engine.Look{Region: v.lens.region(), Channel: v.channel}
	if scene.Probing = v.probe != nil; scene.Probing {
		size := v.lens.picture
		scene.Probe = [2]float64{(float64(v.probe.X) + 0.5) / float64(size.X), (float64(v.probe.Y) + 0.5) / float64(size.Y)}
	}
}

// Layout draws the pane over r.
func (v *Viewer) Layout(c *widget.Context, r image.Rectangle, st *ui.State) {
	bar := c.Top(&r, theme.Row+theme.Pad)
	foot := c.Bottom(&r, theme.Bar)
	v.lens.area, v.lens.picture = r, image.Pt(st.Doc.Width, st.Doc.Height)
	v.picture(c, r, st)
	v.toolbar(c, bar, st)
	v.transport.layout(c, foot, st)
}

func (v *Viewer) picture(c *widget.Context, r image.Rectangle, st *ui.State) {
	defer c.Clip(r).Pop()
	c.Fill(r, theme.Well)
	v.lens.input(c)
	shown := v.lens.shown()
	c.Name(shown, "Viewer")
	v.probe = nil
	switch {
	case st.Status.Err != nil:
		message(c, r, st.Status.Err.Error(), theme.Body.In(theme.Danger))
	case len(st.Doc.Nodes) == 0 && st.Trial == nil:
		message(c, r, "The picture shows here once the graph has a node", theme.Label)
	case st.Doc.Output == "" && st.Viewed == "" && st.Trial == nil:
		message(c, r, "Select a node and press O to make it the output", theme.Label)
	case st.Status.Picture == nil:
		message(c, r, "Starting…", theme.Label)
	default:
		c.Image(shown, st.Status.Picture)
		covered := v.compare(c, shown, st)
		if pixel, ok := v.lens.pointed(); ok && !v.lens.pointer.In(covered) && v.showing(st) == effects.Picture {
			v.probe = &pixel
		}
		v.drawScope(c, r, st.Status.Scope)
	}
}

// compare lays the compared node over the left of the picture, and returns the part that it covers.
func (v *Viewer) compare(c *widget.Context, shown image.Rectangle, st *ui.State) image.Rectangle {
	other := st.Doc.Nodes[st.Compared]
	if other == nil || st.Status.Compared == nil || shown.Empty() {
		return image.Rectangle{}
	}
	line := func() image.Rectangle {
		x := shown.Min.X + int((v.wipe+0.5)*float64(shown.Dx()))
		return image.Rect(x-c.Dp(1), shown.Min.Y, x+c.Dp(1), shown.Max.Y)
	}
	for e := range v.handle.Events(c, c.Inset(line(), -theme.Pad, 0), pointer.CursorColResize) {
		if v.handle.Held {
			v.wipe = min(max(float64(int(e.Position.X)-shown.Min.X)/float64(shown.Dx()), 0), 1) - 0.5
			c.Redraw()
		}
	}
	v.wipe = min(max(v.wipe+float64(v.handle.Stepped(c, line()))/20, -0.5), 0.5)
	left, right := shown, shown
	left.Max.X, right.Min.X = line().Min.X, line().Max.X
	inside := c.Clip(left)
	c.Image(shown, st.Status.Compared)
	inside.Pop()
	c.Fill(line(), theme.Ink)
	c.Disc(widget.Middle(line()), c.Dp(7), theme.Ink)
	c.Name(line(), "Wipe")
	caption(c, left, st.Title(other))
	caption(c, right, title(st))
	return left
}

// caption names one side of the wipe, if there is room.
func caption(c *widget.Context, side image.Rectangle, text string) {
	r := c.Inset(c.Top(&side, theme.Row+theme.Gap), theme.Pad-2, 0)
	if r.Dx() > c.TextWidth(text, theme.Caption)+c.Dp(theme.Margin) {
		c.Badge(&r, text, theme.Panel, theme.Ink)
	}
}

// title names what the viewer shows.
func title(st *ui.State) string {
	if st.Trial != nil {
		return cmp.Or(st.Trial.Name, st.Trial.ID.Func())
	}
	if n := st.Doc.Nodes[cmp.Or(st.Viewed, st.Doc.Output)]; n != nil {
		return st.Title(n)
	}
	return ""
}

// readout shows the values of a pixel, and its place if there is room.
func readout(c *widget.Context, r image.Rectangle, at image.Point, rgba [4]float32) {
	const cell, place = 62, 68
	if c.Left(&r, theme.Gap); r.Dx() >= c.Dp(4*cell+place) {
		c.Text(c.Left(&r, place), fmt.Sprintf("%d, %d", at.X, at.Y), theme.Caption)
	}
	width := min(c.Dp(cell), r.Dx()/4)
	for i, value := range rgba {
		part := widget.CutLeft(&r, width)
		c.Text(c.Left(&part, theme.Margin), "RGBA"[i:i+1], theme.Caption.In(theme.Channels[i]))
		c.Text(part, formatChannel(value), theme.Caption.In(theme.Ink))
	}
}

func formatChannel(v float32) string {
	if size := max(v, -v); size != 0 && (size < 0.001 || size >= 1e4) {
		return fmt.Sprintf("%.3g", v)
	}
	return fmt.Sprintf("%.4f", v)
}

func message(c *widget.Context, r image.Rectangle, text string, style theme.Style) {
	width := c.Inset(r, 2*theme.Margin, 0).Dx()
	at := widget.Centered(r, c.ParagraphSize(text, style, width)).Min
	c.Paragraph(widget.At(at, image.Pt(width, 0)), text, style)
}
