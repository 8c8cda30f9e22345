package text

import "github.com/weft/weft/internal/canvas"

// Outlines returns the outline of each glyph in pixels, with y upward. Fill each by the NonZero rule. A glyph that has
// colours of its own, such as an emoji, has no outline.
func (b Block) Outlines() (outlines []canvas.Path) {
	for g, m := range typesetterFor(b.Files, true).layout(b).placed(b, canvas.Identity().Scale(1, -1)) {
		if len(g.outline) > 0 {
			outlines = append(outlines, appendOutline(nil, g.outline, m))
		}
	}
	return outlines
}
