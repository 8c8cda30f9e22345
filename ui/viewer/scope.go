package viewer

import (
	"image"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/scopes"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

var (
	scopeNames = map[effects.ID]string{scopes.Histogram: "Histogram", scopes.Waveform: "Waveform"}
	nextScope  = map[effects.ID]effects.ID{"": scopes.Histogram, scopes.Histogram: scopes.Waveform}
)

func (v *Viewer) scopeButton(c *widget.Context, r image.Rectangle) {
	face := widget.Face{
		Icon: assets.ScopeIcon,
		Tip:  "Histogram (H), then waveform (Shift+H)",
		Look: widget.Toggle(v.request.Scope != ""),
	}
	if v.tools.scope.Layout(c, r, face) {
		v.request.Scope = nextScope[v.request.Scope]
		c.Redraw()
	}
}

// drawScope lays the scope over the bottom right corner of r, with a line at each quarter of the levels.
func (v *Viewer) drawScope(c *widget.Context, r image.Rectangle, picture *image.RGBA) {
	if v.request.Scope == "" {
		return
	}
	r = c.Inset(r, theme.Pad, theme.Pad)
	width := min(c.Dp(256), r.Dx()*2/5, r.Dy())
	size := image.Pt(width, width/2+c.Dp(theme.Icon)).Add(c.Size(2*theme.Gap, 2*theme.Gap))
	card := widget.At(r.Max.Sub(size), size)
	c.Bordered(card, c.Dp(theme.Radius), theme.Sunken, theme.Border)
	plot := c.Inset(card, theme.Gap, theme.Gap)
	c.Text(c.Inset(c.Top(&plot, theme.Icon), 2, 0), scopeNames[v.request.Scope], theme.Caption)
	v.request.ScopeSize = plot.Size()
	if picture != nil {
		c.Image(plot, picture)
	}
	faint := theme.Ink
	faint.A = 0x08
	for i := 1; i < 4; i++ {
		line := widget.At(plot.Min.Add(image.Pt(i*plot.Dx()/4, 0)), image.Pt(1, plot.Dy()))
		if v.request.Scope == scopes.Waveform {
			line = widget.At(plot.Min.Add(image.Pt(0, i*plot.Dy()/4)), image.Pt(plot.Dx(), 1))
		}
		c.Fill(line, faint)
	}
}
