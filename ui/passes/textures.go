package passes

import (
	"fmt"
	"image"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// captionHeight is the room under a texture's picture.
const captionHeight = 2*lineHeight + theme.Gap

// caption cuts the name of a texture or a buffer from the left of r, with what the pass does to it.
func caption(c *widget.Context, r *image.Rectangle, name string, written bool) {
	role := "reads"
	ink := theme.Muted
	if written {
		role = "writes"
		ink = theme.Output
	}
	widget.CutLeft(r, c.Text(*r, role, theme.Caption.In(ink))+c.Dp(theme.Gap))
	widget.CutLeft(r, c.Text(*r, name, theme.Caption.In(theme.Ink))+c.Dp(theme.Pad))
}

// texture draws a texture's picture and its caption over r. It reports whether the picture was clicked.
func (p *Pane) texture(c *widget.Context, r image.Rectangle, t *player.TextureReport, written bool) (clicked bool) {
	frame := widget.CutTop(&r, r.Dy()-c.Dp(captionHeight))
	c.Fill(frame, theme.Sunken)
	if t.Picture == nil {
		c.TextCenter(frame, "No picture", theme.Caption)
	} else {
		shown := widget.Fit(frame, t.Picture.Rect.Size())
		c.Image(shown, t.Picture)
		clicked = p.probe.addPicture(c, shown)
	}
	if t.Texel != nil {
		widget.Readout{Rows: 2, Brief: true}.Layout(c, c.Top(&r, 2*lineHeight), *t.Texel)
		return clicked
	}
	line := c.Top(&r, lineHeight+2)
	caption(c, &line, t.Name, written)
	c.Text(c.Top(&r, lineHeight-theme.Gap), fmt.Sprintf("%d×%d %s", t.Width, t.Height, t.Format), theme.Caption)
	return clicked
}

// textureAt returns the report of a texture, or nil if the passes have no such texture.
func textureAt(passes []player.PassReport, at view.PassTexture) *player.TextureReport {
	if at.Pass >= len(passes) {
		return nil
	}
	list := passes[at.Pass].Inputs
	if at.Written {
		list = passes[at.Pass].Outputs
	}
	if at.Index >= len(list) {
		return nil
	}
	return &list[at.Index]
}

// layoutEnlarged fills r with the enlarged texture, and reports whether there is one.
func (p *Pane) layoutEnlarged(c *widget.Context, r image.Rectangle, passes []player.PassReport) bool {
	t := textureAt(passes, p.enlarged)
	if t == nil || p.enlargedSize == (image.Point{}) {
		p.enlargedSize = image.Point{}
		return false
	}
	bar := c.Toolbar(c.Top(&r, theme.Bar), theme.Raised)
	closed := p.back.Left(c, &bar, widget.Face{Icon: assets.BackIcon, Tip: "Back to the passes"})
	c.Left(&bar, theme.Gap)
	c.Text(bar, fmt.Sprintf("%d  %s", p.enlarged.Pass+1, passes[p.enlarged.Pass].Name), theme.Strong)

	r = c.Inset(r, theme.Margin, theme.Pad)
	p.enlargedSize = image.Pt(max(r.Dx(), 1), max(r.Dy()-c.Dp(captionHeight), 1))
	if clicked := p.texture(c, r, t, p.enlarged.Written); clicked || closed {
		p.enlargedSize = image.Point{}
		c.Redraw()
	}
	return true
}
