package ui

import (
	"image"
	"path/filepath"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// FileButton shows which file something uses, and asks for another when clicked.
type FileButton struct{ area widget.Area }

// Layout draws the button over r.
func (b *FileButton) Layout(c *widget.Context, r image.Rectangle, st *State, ref graph.FileRef) {
	if b.area.Clicked(c, r) {
		st.Do(PickFile{File: ref})
	}
	ground, icon, name, tip, style := theme.Control, assets.FolderIcon, filepath.Base(ref.Path), ref.Path, theme.Body
	if b.area.Hovered {
		ground = theme.Hover
	}
	switch {
	case ref.Path == "":
		name, style = "Choose a file…", theme.Label
	case st.Missing[ref.Path]:
		icon, name, tip, style = assets.WarningIcon, "Relink "+name, ref.Path+" is missing", style.In(theme.Danger)
	}
	c.Box(r, ground)
	b.area.Tip(c, r, tip)
	c.Icon(c.Left(&r, theme.Row+theme.Gap), icon, style.Color)
	c.Right(&r, theme.Gap)
	c.Text(r, name, style)
}
