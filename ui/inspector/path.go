package inspector

import (
	"image"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// pathField says what a path holds, since it is edited in the viewer. Its button shows the path's data as text, so
// that a path can be copied to another node or pasted from a drawing program.
func (f form) pathField(r image.Rectangle, k *control, v effects.Value) (effects.Value, widget.Phase) {
	c := f.c
	face := widget.Face{Icon: assets.CodeIcon, Tip: "Edit as SVG path data", Look: widget.Toggle(k.asText)}
	if k.button.Layout(c, c.Right(&r, theme.Row), face) {
		k.asText = !k.asText
	}
	if !k.asText {
		c.Text(r, describePath(v), theme.Label)
		return v, widget.Unchanged
	}
	text, ok := k.text.Layout(c, r, v.Path().String(), theme.Body)
	if !ok {
		return v, widget.Unchanged
	}
	typed, err := effects.ParsePath(text)
	if err != nil {
		f.st.Do(ui.Refuse{Reason: err})
		return v, widget.Unchanged
	}
	return typed, widget.Began
}

func describePath(v effects.Value) string {
	path := v.Path()
	if len(path) == 0 {
		return "Draw it in the viewer"
	}
	return diag.Count(len(path), "shape") + ", " + diag.Count(path.AnchorCount(), "point")
}
