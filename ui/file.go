package ui

import (
	"image"
	"path/filepath"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// FileButton shows the file that a node or the project uses, and asks for another when it is clicked.
type FileButton struct{ area widget.Area }

// Layout draws the button over r.
func (b *FileButton) Layout(c *widget.Context, r image.Rectangle, st *State, ref graph.FileRef) {
	if b.area.Clicked(c, r) {
		st.Do(PickFile{File: ref})
	}
	background := theme.Control
	icon := assets.FolderIcon
	name := filepath.Base(ref.Path)
	tip := ref.Path
	style := theme.Body
	if b.area.Hovered {
		background = theme.Hover
	}
	switch {
	case ref.Path == "":
		name = "Choose a file…"
		style = theme.Label
	case st.Missing[ref.Path]:
		icon = assets.WarningIcon
		name = "Relink " + name
		tip = ref.Path + " is missing"
		style = style.In(theme.Danger)
	}
	c.Box(r, background)
	b.area.Tip(c, r, tip)
	c.Icon(c.Left(&r, theme.Row+theme.Gap), icon, style.Color)
	c.Right(&r, theme.Gap)
	c.Text(r, name, style)
}
