package editor

import (
	"image"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/assets/examples"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui/dialog"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// galleryColumns lets all the examples show at once in a window of the default size.
const galleryColumns = 6

// showExamples shows the gallery, and opens the example that the user picks.
func (a *fileActions) showExamples() {
	all := examples.All()
	grid := &dialog.Grid{
		State:    a.state,
		Title:    "Examples",
		Verb:     "Open",
		Shape:    image.Pt(16, 9),
		Columns:  galleryColumns,
		Captions: true,
		Then:     func(i int) { a.session.OpenExample(all[i]) },
	}
	grid.Tools = func(c *widget.Context, bar image.Rectangle) {
		current := all[grid.Current]
		c.Text(bar, current.Field+": "+current.Shows, theme.Body.In(theme.Muted))
	}
	for _, example := range all {
		picture, err := example.Picture()
		still := &preview.Result{Picture: picture, Err: err}
		grid.Tiles = append(grid.Tiles, dialog.Tile{Name: example.Title, Still: still})
	}
	a.dialogs.Show(grid)
}

// offerExamples shows the gallery the first time that the editor starts without a file.
func (e *editor) offerExamples(p *project.Project) {
	if e.panes.examplesOffered || p.Path != "" || p.Refused != "" {
		return
	}
	e.panes.examplesOffered = true
	e.files.showExamples()
}
