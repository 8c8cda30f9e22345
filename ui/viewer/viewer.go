// Package viewer is the pane with the live picture and the transport.
package viewer

import (
	"image"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Viewer is the pane.
type Viewer struct {
	picture   widget.Picture
	size      image.Point
	back      widget.Button
	transport transport
}

// Size returns the pixels that the picture had in the last frame.
func (v *Viewer) Size() image.Point { return v.size }

// Layout draws the pane over r.
func (v *Viewer) Layout(c *widget.Context, r image.Rectangle, st *ui.State) {
	v.transport.layout(c, c.Bottom(&r, theme.Bar), st)
	c.Fill(r, theme.Well)
	shown := widget.Fit(c.Inset(r, theme.Pad, theme.Pad), image.Pt(st.Doc.Width, st.Doc.Height))
	v.size = shown.Size()
	c.Name(shown, "Viewer")
	switch {
	case st.Status.Err != nil:
		message(c, r, st.Status.Err.Error(), theme.Body.In(theme.Danger))
	case len(st.Doc.Nodes) == 0:
		message(c, r, "The picture shows here once the graph has a node", theme.Label)
	case st.Doc.Output == "" && st.Viewed == "":
		message(c, r, "Select a node and press O to make it the output", theme.Label)
	case st.Status.Picture == nil:
		message(c, r, "Starting…", theme.Label)
	default:
		v.picture.Layout(c, shown, st.Status.Picture)
	}
	if n := st.Doc.Nodes[st.Viewed]; n != nil {
		r = c.Inset(r, theme.Margin, theme.Margin)
		corner := c.Top(&r, theme.Row)
		if v.back.Left(c, &corner, widget.Face{Icon: assets.CloseIcon, Label: "Viewing " + st.Title(n), Tip: "Back to the output", Look: widget.Active}) {
			st.Do(ui.View{})
		}
	}
}

func message(c *widget.Context, r image.Rectangle, text string, style theme.Style) {
	width := c.Inset(r, 2*theme.Margin, 0).Dx()
	at := widget.Centered(r, c.ParagraphSize(text, style, width)).Min
	c.Paragraph(widget.At(at, image.Pt(width, 0)), text, style)
}
