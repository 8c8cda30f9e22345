package viewer

import (
	"cmp"
	"image"
	"math"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// eyedropper takes a colour from the picture while the state has a ui.Eyedropper.
type eyedropper struct {
	clicked *image.Point // the pixel that was clicked, until the player has read it
}

// sampledNode returns the node whose picture an eyedropper reads, and reports whether that is not the viewed one.
// It is the input of the selected node, because the colour that a keyer is to remove is gone from its own picture.
func sampledNode(st *ui.State) (graph.NodeID, bool) {
	n, _ := st.Active()
	if st.Eyedropper == nil || n == nil {
		return "", false
	}
	source := n.Inputs[effects.MainPort].From
	return source, source != ""
}

// event handles one event of the pointer, and reports whether it has taken it.
func (d *eyedropper) event(st *ui.State, port *viewport, e pointer.Event) bool {
	if st.Eyedropper == nil || e.Kind != pointer.Press || e.Buttons != pointer.ButtonPrimary {
		return false
	}
	if pixel, ok := port.hoveredPixel(); ok {
		d.clicked = &pixel
	}
	return true
}

// layout shows the colour under the pointer, and hands it over once the player has read the pixel that was clicked.
func (d *eyedropper) layout(c *widget.Context, st *ui.State, port *viewport, asked view.Viewer) {
	request := st.Eyedropper
	if request == nil {
		d.clicked = nil
		return
	}
	if c.Pressed(key.NameEscape) > 0 {
		st.Do(ui.PickColour{})
		return
	}
	area := c.Inset(port.area, theme.Pad, theme.Pad)
	r := c.Bottom(&area, theme.Row)
	c.Badge(&r, "Click the picture to take its colour, or press Esc", theme.Panel, theme.Ink)
	node := cmp.Or(graph.PathID(st.Scope, asked.Node), st.Shown)
	if !asked.Probe.On || st.Status.Probed != asked.Probe || st.Status.ProbedNode != node {
		return
	}
	colour := straightColour(st.Status.Pixel)
	if d.clicked != nil {
		d.clicked = nil
		st.Do(ui.PickColour{})
		request.Take(effects.Vector(colour...))
		c.Redraw()
		return
	}
	swatch := port.pointer.Add(c.Size(22, -22))
	c.Disc(swatch, c.Dp(14), shade)
	c.Disc(swatch, c.Dp(13), theme.Ink)
	c.Disc(swatch, c.Dp(11), widget.Opaque(colour))
}

// straightColour returns the red, green and blue of a premultiplied pixel, from 0 to 1.
func straightColour(pixel [4]float32) []float64 {
	colour := make([]float64, 3)
	for i := range colour {
		if alpha := max(pixel[3], pixel[0], pixel[1], pixel[2]); alpha > 0 && pixel[i] > 0 {
			colour[i] = math.Round(float64(min(pixel[i]/min(alpha, 1), 1))*1e4) / 1e4
		}
	}
	return colour
}
