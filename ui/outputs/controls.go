package outputs

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/runtime/stage"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// shapeControls change the slice or the mask that is selected.
type shapeControls struct {
	modeButtons                      [len(modes)]widget.Button
	pattern, shapes                  widget.Dropdown
	addShape, dropShape, raise       widget.Button
	fit, fill, turn, mirror, flatten widget.Button
	point, cells, origin, extent     [2]widget.Slider
	sideEdges, endEdges              [2]widget.Slider
	gamma, feather                   [1]widget.Slider
	curved, inverted                 widget.Checkbox

	resampled stage.Mesh // as it was when its number of cells began to change
}

var (
	percent   = widget.Scale{Max: 100, Unit: " %"}
	anyPixels = widget.Scale{Min: -1e5, Max: 1e5, Step: 1, Loose: true, Unit: " px"}
)

func (f *form) modeBar(bar image.Rectangle) {
	c := f.c
	v := &f.canvas
	for m := range mode(len(modes)) {
		face := widget.Face{Label: modes[m].label, Tip: modes[m].tip, Look: widget.Toggle(v.mode == m)}
		if !f.modeButtons[m].Left(c, &bar, face) {
			continue
		}
		if (m == maskMode) != (v.mode == maskMode) {
			v.selection.shape = 0
		}
		v.mode = m
		v.selection.point = 0
	}
	c.Left(&bar, theme.Gap)
	place := c.Right(&bar, 132)
	c.Name(place, "Test pattern")
	names := append([]string{"No test pattern"}, stage.PatternNames[1:]...)
	if i, ok := f.pattern.Pick(c, place, names, int(f.status.Pattern)); ok {
		f.host.SetPattern(f.chosen, stage.Pattern(i))
	}
}

func (f *form) shapeRows() {
	f.shapeList()
	s, exists := f.canvas.selected(f.mapping())
	if !exists {
		f.paragraph("A mask blacks out a part of the output, such as a doorway.", theme.Caption)
		return
	}
	f.pointRow(s)
	switch f.canvas.mode {
	case cornerMode:
		f.cornerRows(s.shape)
	case meshMode:
		f.meshRows(s.shape)
	case sourceMode:
		f.sourceRows(s.shape)
	case maskMode:
		f.maskRows(s.shape)
	}
}

// shapeNoun names the kind of shape that the canvas shows.
func (f *form) shapeNoun() (word, title string) {
	if f.canvas.mode == maskMode {
		return "mask", "Mask"
	}
	return "slice", "Slice"
}

func (f *form) shapeList() {
	c := f.c
	v := &f.canvas
	m := f.mapping()
	s, exists := v.selected(m)
	noun, title := f.shapeNoun()
	r := f.labelled(title)
	if exists && f.dropShape.Right(c, &r, widget.Face{Icon: assets.DeleteIcon, Tip: "Remove this " + noun}) {
		f.removeShape(m)
		return
	}
	covered := v.mode != maskMode && s.shape < len(m.Slices)-1
	if covered && f.raise.Right(c, &r, widget.Face{Icon: assets.UpIcon, Tip: "Draw this slice over the next"}) {
		m.Slices[s.shape], m.Slices[s.shape+1] = m.Slices[s.shape+1], m.Slices[s.shape]
		f.editMapping("Raise a slice", m, widget.Began)
		v.selection.shape++
		return
	}
	if f.addShape.Right(c, &r, widget.Face{Icon: assets.AddIcon, Tip: "Add a " + noun}) {
		f.appendShape(m)
		return
	}
	c.Right(&r, theme.Gap)
	var names []string
	for i := range v.mode.count(m) {
		names = append(names, fmt.Sprintf("%s %d", title, i+1))
	}
	if !exists {
		c.Text(r, "None", theme.Label)
	} else if i, ok := f.shapes.Pick(c, r, names, s.shape); ok {
		v.selection = selection{shape: i}
	}
}

func (f *form) appendShape(m *stage.Mapping) {
	middle := stage.Rect{X: 0.3, Y: 0.3, Width: 0.4, Height: 0.4}.Corners()
	if f.canvas.mode == maskMode {
		m.Masks = append(m.Masks, stage.Mask{Points: middle[:]})
	} else {
		m.Slices = append(m.Slices, stage.Slice{Source: stage.Whole, Corners: middle})
	}
	noun, _ := f.shapeNoun()
	f.editMapping("Add a "+noun, m, widget.Began)
	f.canvas.selection = selection{shape: f.canvas.mode.count(m) - 1}
}

// removeShape removes the selected shape. An output that loses its last slice fits the whole picture again.
func (f *form) removeShape(m *stage.Mapping) {
	i := f.canvas.selection.shape
	if f.canvas.mode == maskMode {
		m.Masks = slices.Delete(m.Masks, i, i+1)
	} else {
		m.Slices = slices.Delete(m.Slices, i, i+1)
	}
	noun, _ := f.shapeNoun()
	f.editMapping("Remove a "+noun, m, widget.Began)
}

// pointRow gives the selected point's place in pixels.
func (f *form) pointRow(s selection) {
	if s.point == 0 {
		f.c.Text(f.labelled("Point"), "Click one, then drag it or use the arrow keys", theme.Caption)
		return
	}
	m := f.mapping()
	size := pointOf(f.editedSize())
	from := f.canvas.mode.points(m, s.shape)[s.point-1]
	to := from
	phase := f.numbers("Point", f.point[:],
		number{"x", &to.X, size.X, anyPixels}, number{"y", &to.Y, size.Y, anyPixels})
	if phase != widget.Unchanged {
		f.move(m, to.Sub(from), phase)
	}
}

func (f *form) cornerRows(shape int) {
	c := f.c
	m := f.mapping()
	s := &m.Slices[shape]
	before := s.Corners
	r := f.labelled("Place")
	if f.fit.Left(c, &r, widget.Face{Label: "Fit", Tip: "Show the source as large as its shape allows"}) {
		picture := pointOf(f.pictureSize())
		source := image.Pt(max(int(picture.X*s.Source.Width+0.5), 1), max(int(picture.Y*s.Source.Height+0.5), 1))
		s.Corners = stage.Fitted(source, f.status.Size).Corners
	}
	if f.fill.Left(c, &r, widget.Face{Label: "Fill", Tip: "Stretch the source over the whole output"}) {
		s.Corners = stage.Whole.Corners()
	}
	if f.turn.Left(c, &r, widget.Face{Label: "Turn", Tip: "Turn the picture by a quarter"}) {
		s.Corners = [4]stage.Point{before[1], before[2], before[3], before[0]}
	}
	if f.mirror.Left(c, &r, widget.Face{Label: "Mirror", Tip: "Mirror the picture, for rear projection"}) {
		s.Corners = [4]stage.Point{before[1], before[0], before[3], before[2]}
	}
	if s.Corners != before {
		f.editMapping("Place a slice", m, widget.Began)
		return
	}
	e := &s.Edges
	gamma := cmp.Or(e.Gamma, stage.DefaultGamma)
	phase := max(
		f.numbers("Soft left, right", f.sideEdges[:],
			number{"left", &e.Left, 100, percent}, number{"right", &e.Right, 100, percent}),
		f.numbers("Top, bottom", f.endEdges[:],
			number{"top", &e.Top, 100, percent}, number{"bottom", &e.Bottom, 100, percent}),
		f.numbers("Gamma", f.gamma[:],
			number{"value", &gamma, 1, widget.Scale{Min: stage.MinGamma, Max: stage.MaxGamma, Step: 0.05}}),
	)
	if phase != widget.Unchanged {
		e.Gamma = gamma
		f.editMapping("Change a soft edge", m, phase)
	}
}

func (f *form) meshRows(shape int) {
	c := f.c
	m := f.mapping()
	s := &m.Slices[shape]
	mesh := meshOf(*s)
	columns, rows := float64(mesh.Columns), float64(mesh.Rows)
	cells := widget.Scale{Min: 1, Max: stage.MaxMeshCells, Whole: true}
	phase := f.numbers("Cells", f.cells[:], number{"across", &columns, 1, cells}, number{"down", &rows, 1, cells})
	if phase == widget.Began {
		f.resampled = mesh
	}
	if phase != widget.Unchanged {
		// Each step of a drag starts from the same mesh, so that passing through a small number loses no detail.
		mesh = f.resampled.Resampled(int(columns), int(rows))
		f.canvas.selection.point = 0
	}
	r := f.labelled("Curved")
	flatten := widget.Face{Label: "Flatten", Tip: "Remove the mesh", Look: widget.Plain}
	if !s.Mesh.IsZero() && f.flatten.Right(c, &r, flatten) {
		mesh, phase = stage.Mesh{}, widget.Began
	}
	if f.curved.Layout(c, c.Left(&r, theme.Row), !mesh.Straight) {
		mesh.Straight, phase = !mesh.Straight, widget.Began
	}
	if phase != widget.Unchanged {
		s.Mesh = mesh
		f.editMapping("Change a mesh", m, phase)
	}
}

func (f *form) sourceRows(shape int) {
	m := f.mapping()
	r := &m.Slices[shape].Source
	size := pointOf(f.pictureSize())
	upTo := func(least, most float64) widget.Scale {
		return widget.Scale{Min: least, Max: most, Step: 1, Unit: " px"}
	}
	moved := f.numbers("Left, top", f.origin[:],
		number{"x", &r.X, size.X, upTo(0, size.X-1)}, number{"y", &r.Y, size.Y, upTo(0, size.Y-1)})
	r.Width, r.Height = min(r.Width, 1-r.X), min(r.Height, 1-r.Y)
	resized := f.numbers("Width, height", f.extent[:],
		number{"width", &r.Width, size.X, upTo(1, size.X)}, number{"height", &r.Height, size.Y, upTo(1, size.Y)})
	r.X, r.Y = min(r.X, 1-r.Width), min(r.Y, 1-r.Height)
	if phase := max(moved, resized); phase != widget.Unchanged {
		f.editMapping(modes[sourceMode].edit, m, phase)
	}
}

func (f *form) maskRows(shape int) {
	m := f.mapping()
	mask := &m.Masks[shape]
	phase := f.numbers("Feather", f.feather[:], number{"width", &mask.Feather, 100, percent})
	r := f.labelled("Invert")
	if f.inverted.Layout(f.c, f.c.Left(&r, theme.Row+theme.Gap), mask.Invert) {
		mask.Invert, phase = !mask.Invert, widget.Began
	}
	f.c.Text(r, "Show only the inside", theme.Caption)
	f.paragraph("Double-click to add a point. Delete removes the selected one.", theme.Caption)
	if phase != widget.Unchanged {
		f.editMapping(modes[maskMode].edit, m, phase)
	}
}
