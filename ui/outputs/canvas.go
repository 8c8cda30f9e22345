package outputs

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gioui.org/f32"
	"gioui.org/io/key"

	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/runtime/stage"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// These distances are in device-independent pixels.
const (
	canvasMargin = 20 // around the picture, so that a point can be dragged a little outside it
	gripReach    = 10
	snapReach    = 5
)

// shade lies under every line and grip, so that they show on any picture.
var shade = color.NRGBA{A: 0xa0}

// canvas is the picture on which points are dragged.
type canvas struct {
	mode      mode
	selection selection
	input     widget.PointArea

	area, frame image.Rectangle // where the canvas and its picture are
	pressed     *stage.Mapping  // as it was at the press; nil if that hit nothing
	phase       widget.Phase    // of the next edit of the drag
}

func (v *canvas) toScreen() handles.Matrix {
	size := pointOf(v.frame.Size())
	return handles.Affine(stage.Point{X: size.X}, stage.Point{Y: size.Y}, pointOf(v.frame.Min))
}

func pointOf(p image.Point) stage.Point { return stage.Point{X: float64(p.X), Y: float64(p.Y)} }

// fraction converts an offset in pixels to fractions of a size.
func fraction(pixels f32.Point, size image.Point) stage.Point {
	return stage.Point{X: float64(pixels.X) / float64(size.X), Y: float64(pixels.Y) / float64(size.Y)}
}

// pixel returns where a point is drawn. It is bounded, because Gio's strokes fail on very large numbers.
func (v *canvas) pixel(p stage.Point) f32.Point {
	const farthest = 1 << 15
	at, _ := v.toScreen().Apply(p)
	return f32.Pt(float32(min(max(at.X, -farthest), farthest)), float32(min(max(at.Y, -farthest), farthest)))
}

// gripPixel returns where the grip of a point is. That of a point far outside the picture stays within reach.
func (v *canvas) gripPixel(c *widget.Context, p stage.Point) image.Point {
	at := v.pixel(p).Round()
	r := c.Inset(v.area, gripReach, gripReach)
	return image.Pt(min(max(at.X, r.Min.X), r.Max.X), min(max(at.Y, r.Min.Y), r.Max.Y))
}

// editedSize returns the size in pixels of what the canvas shows.
func (f *form) editedSize() image.Point {
	if f.canvas.mode == sourceMode {
		return f.pictureSize()
	}
	return f.status.Size
}

// selected returns the selection, after dropping from it whatever the mapping no longer has. It reports false if there
// is no shape at all.
func (v *canvas) selected(m *stage.Mapping) (selection, bool) {
	count := v.mode.count(m)
	if v.selection.shape >= count {
		v.selection = selection{shape: max(count-1, 0)}
	}
	if count > 0 && v.selection.point > len(v.mode.points(m, v.selection.shape)) {
		v.selection.point = 0
	}
	return v.selection, count > 0
}

func (f *form) layoutCanvas(r image.Rectangle) {
	c := f.c
	v := &f.canvas
	c.Fill(r, theme.Sunken)
	v.area = r
	v.frame = widget.Fit(c.Inset(r, canvasMargin, canvasMargin), f.editedSize())
	if v.frame.Empty() {
		return
	}
	c.Name(v.frame, "Mapping")
	for _, in := range v.input.Inputs(c, r) {
		f.handle(in)
	}
	defer c.Clip(r).Pop()
	f.preview = Preview{f.output, v.frame.Size()}
	if v.mode == sourceMode {
		f.preview.Output.Mapping = nil
	}
	c.Fill(v.frame, color.NRGBA{A: 0xff})
	if picture := f.st.Status.Outputs[PreviewID]; picture != nil {
		c.Image(v.frame, picture)
	}
	c.Outline(v.frame.Inset(-c.Dp(1)), c.Dp(1), theme.Border)
	v.draw(c, f.mapping())
}

func (f *form) handle(in widget.PointInput) {
	v := &f.canvas
	m := f.mapping()
	s, exists := v.selected(m)
	if !exists {
		return
	}
	switch in.Kind {
	case widget.PointPressed:
		v.press(f.c, m, in.At)
	case widget.PointDoubleClicked:
		f.doubleClick(m, in.At)
	case widget.PointDragged:
		f.drag(in)
	case widget.PointNudged:
		f.move(m, fraction(in.By, f.editedSize()), widget.Began)
	case widget.PointTabbed:
		count := len(v.mode.points(m, s.shape)) + 1
		v.selection.point = (s.point + count + int(in.By.X)) % count
	case widget.PointDeleted:
		f.deleteSelected(m)
	}
}

// placeOf returns the point of the picture that is under a pixel.
func (v *canvas) placeOf(pixel f32.Point) stage.Point {
	return fraction(pixel.Sub(f32.Pt(float32(v.frame.Min.X), float32(v.frame.Min.Y))), v.frame.Size())
}

// press selects the nearest grip of the selected shape, or else a shape that lies under the pointer.
func (v *canvas) press(c *widget.Context, m *stage.Mapping, at f32.Point) {
	v.pressed = m
	v.phase = widget.Began
	v.selection.point = 0
	nearest := float64(c.Dp(gripReach))
	for i, p := range v.mode.points(m, v.selection.shape) {
		if distance := pointOf(v.gripPixel(c, p).Sub(at.Round())).Length(); distance <= nearest {
			v.selection.point, nearest = i+1, distance
		}
	}
	if v.selection.point > 0 {
		return
	}
	// The search starts at the top. A shape that is wholly covered is chosen from the list.
	for shape := v.mode.count(m) - 1; shape >= 0; shape-- {
		if contains(v.mode.outline(m, shape), v.placeOf(at)) {
			v.selection.shape = shape
			return
		}
	}
	v.pressed = nil
}

func (f *form) drag(in widget.PointInput) {
	v := &f.canvas
	if v.pressed == nil || v.selection.shape >= v.mode.count(v.pressed) {
		return
	}
	by := fraction(in.By, v.frame.Size())
	if in.Modifiers&(key.ModShift|key.ModShortcut) == 0 {
		by = v.snapped(f.c, by)
	}
	if f.move(v.pressed, by, v.phase) {
		v.phase = widget.Continued
	}
}

// snapped adjusts the offset of a drag, so that what moves meets a side of the picture or a point of another shape.
func (v *canvas) snapped(c *widget.Context, by stage.Point) stage.Point {
	s := v.selection
	moving := v.mode.points(v.pressed, s.shape)
	if s.point > len(moving) {
		return by
	}
	if s.point > 0 {
		moving = moving[s.point-1 : s.point]
	}
	targets := []stage.Point{{}, {X: 1, Y: 1}}
	for shape := range v.mode.count(v.pressed) {
		if shape != s.shape && v.mode != meshMode {
			targets = append(targets, v.mode.points(v.pressed, shape)...)
		}
	}
	reach := fraction(f32.Pt(1, 1).Mul(float32(c.Dp(snapReach))), v.frame.Size())
	snapped := by
	for _, p := range moving {
		for _, target := range targets {
			exact := target.Sub(p)
			if miss := math.Abs(exact.X - by.X); miss < reach.X {
				snapped.X, reach.X = exact.X, miss
			}
			if miss := math.Abs(exact.Y - by.Y); miss < reach.Y {
				snapped.Y, reach.Y = exact.Y, miss
			}
		}
	}
	return snapped
}

// move moves what is selected, from where it is in a mapping. It reports false, and leaves all as it is, if the
// result could not be drawn, as when a corner passes inside the other three.
func (f *form) move(from *stage.Mapping, by stage.Point, phase widget.Phase) bool {
	v := &f.canvas
	if v.selection.point > len(v.mode.points(from, v.selection.shape)) {
		return false
	}
	next := v.mode.moved(from, v.selection, by)
	if next.Check() != nil {
		return false
	}
	f.editMapping(modes[v.mode].edit, next, phase)
	return true
}

// doubleClick adds a point to the selected mask.
func (f *form) doubleClick(m *stage.Mapping, at f32.Point) {
	v := &f.canvas
	if v.mode != maskMode || v.selection.point > 0 {
		return
	}
	mask := &m.Masks[v.selection.shape]
	index := nearestSide(mask.Points, v.placeOf(at), v.toScreen()) + 1
	mask.Points = slices.Insert(slices.Clone(mask.Points), index, v.placeOf(at))
	f.editMapping("Add a point to a mask", m, widget.Began)
	v.selection.point = index + 1
	v.pressed = f.mapping()
	v.phase = widget.Continued
}

// deleteSelected removes the selected point of a mask, or else the selected shape if no point of it is selected.
func (f *form) deleteSelected(m *stage.Mapping) {
	v := &f.canvas
	s := v.selection
	v.pressed = nil
	switch {
	case s.point == 0:
		f.removeShape(m)
	case v.mode == maskMode:
		mask := &m.Masks[s.shape]
		mask.Points = slices.Delete(slices.Clone(mask.Points), s.point-1, s.point)
		f.editMapping("Remove a point of a mask", m, widget.Began)
		v.selection.point = max(s.point-1, 1)
	}
}

func (v *canvas) draw(c *widget.Context, m *stage.Mapping) {
	s, exists := v.selected(m)
	if !exists {
		return
	}
	for shape := range v.mode.count(m) {
		if shape != s.shape {
			v.strokeOutline(c, m, shape, theme.Muted)
		}
	}
	if v.mode == meshMode {
		v.drawMesh(c, m.Slices[s.shape])
	}
	v.strokeOutline(c, m, s.shape, theme.Accent)
	for i, p := range v.mode.points(m, s.shape) {
		at := v.gripPixel(c, p)
		ink := theme.Ink
		if i+1 == s.point {
			ink = theme.Caution
		}
		c.Disc(at, c.Dp(6), shade)
		c.Disc(at, c.Dp(4.5), ink)
		c.Name(widget.Around(at, c.Dp(4)), "Point "+strconv.Itoa(i+1))
	}
}

func (v *canvas) drawMesh(c *widget.Context, s stage.Slice) {
	mesh := meshOf(s)
	for column := 1; column < mesh.Columns; column++ {
		x := float64(column) / float64(mesh.Columns)
		v.stroke(c, lineOn(s, stage.Point{X: x}, stage.Point{X: x, Y: 1}), theme.Ink)
	}
	for row := 1; row < mesh.Rows; row++ {
		y := float64(row) / float64(mesh.Rows)
		v.stroke(c, lineOn(s, stage.Point{Y: y}, stage.Point{X: 1, Y: y}), theme.Ink)
	}
}

func (v *canvas) strokeOutline(c *widget.Context, m *stage.Mapping, shape int, ink color.NRGBA) {
	outline := v.mode.outline(m, shape)
	v.stroke(c, slices.Concat(outline, outline[:min(len(outline), 1)]), ink)
}

func (v *canvas) stroke(c *widget.Context, line []stage.Point, ink color.NRGBA) {
	if len(line) < 2 {
		return
	}
	pixels := make([]f32.Point, len(line))
	for i, p := range line {
		pixels[i] = v.pixel(p)
	}
	c.Polyline(pixels, 3, shade)
	c.Polyline(pixels, 1, ink)
}
