// Package outputs is the pane in which the outputs are set up, and their slices and masks are dragged into place.
package outputs

import (
	"image"
	"slices"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/stage"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Host owns the set-up, which is no part of the document. Each method takes effect at once.
type Host interface {
	Setup() *stage.Setup
	Status(stage.Output) stage.Status
	Displays() []stage.Display
	// Edit replaces the set-up, unless the new one is faulty. If continues is set, it is undone with the edit before.
	Edit(label string, next *stage.Setup, continues bool)
	// Steps names the steps that Undo and Redo would take. A name is "" if there is no such step.
	Steps() (undo, redo string)
	Undo()
	Redo()
	Switch(id stage.OutputID, on bool)
	SetPattern(id stage.OutputID, p stage.Pattern)
	// Import and Export ask for a file to read the set-up from, or to write it to.
	Import()
	Export()
}

// PreviewID is the ID under which the pane expects its picture in the player's status.
const PreviewID stage.OutputID = ""

// Preview is the picture that the pane needs.
type Preview struct {
	Output stage.Output
	Size   image.Point
}

// Pane shows one output at a time.
type Pane struct {
	chosen  stage.OutputID
	preview Preview
	canvas  canvas
	scroll  widget.Scroll

	list                                widget.Dropdown
	add, remove, undo, redo, open, save widget.Button
	power                               widget.Button
	destinationControls
	shapeControls
}

// form is a Pane during one call of Layout.
type form struct {
	*Pane
	c      *widget.Context
	st     *ui.State
	host   Host
	output stage.Output // as of the last edit
	status stage.Status
	rest   *image.Rectangle
}

// Preview returns the picture that the last Layout needed. Its size is empty if that needed none.
func (p *Pane) Preview() Preview { return p.preview }

// Layout draws the pane over r. st must be at the top level of the project.
func (p *Pane) Layout(c *widget.Context, r image.Rectangle, st *ui.State, host Host) {
	c.Fill(r, theme.Panel)
	f := &form{Pane: p, c: c, st: st, host: host}
	f.toolbar(c.Toolbar(c.Top(&r, theme.Bar), theme.Panel))
	p.preview = Preview{}
	if !f.choose(p.chosen) {
		c.TextCenter(r, "Add an output to show the picture on a projector.", theme.Label)
		return
	}
	const controlsWidth, leastCanvasWidth = 300, 420
	var area image.Rectangle
	if r.Dx() > c.Dp(controlsWidth+leastCanvasWidth) {
		area = widget.CutLeft(&r, r.Dx()-c.Dp(controlsWidth))
	} else {
		height := r.Dx()*f.status.Size.Y/f.status.Size.X + c.Dp(theme.Bar)
		area = widget.CutTop(&r, min(height, r.Dy()*11/20))
	}
	f.modeBar(c.Toolbar(c.Top(&area, theme.Bar), theme.Panel))
	f.layoutCanvas(area)
	p.scroll.Layout(c, r, func(rest *image.Rectangle) {
		f.rest = rest
		c.Top(rest, theme.Pad)
		f.shapeRows()
		f.destinationRows()
		c.Top(rest, theme.Margin)
	})
}

// choose shows an output, or the first if there is no such output. It reports false if there is none at all.
func (f *form) choose(id stage.OutputID) bool {
	setup := f.host.Setup()
	if len(setup.Outputs) == 0 {
		return false
	}
	o, ok := setup.Output(id)
	if !ok {
		o = setup.Outputs[0]
	}
	if o.ID != f.chosen {
		f.chosen = o.ID
		f.canvas.selection = selection{}
	}
	f.output = o
	f.status = f.host.Status(o)
	return true
}

// edit replaces the output that is shown.
func (f *form) edit(label string, o stage.Output, phase widget.Phase) {
	f.host.Edit(label, f.host.Setup().With(o), phase == widget.Continued)
	f.choose(o.ID)
}

func (f *form) toolbar(bar image.Rectangle) {
	c := f.c
	host := f.host
	if f.save.Right(c, &bar, widget.Face{Icon: assets.SaveIcon, Tip: "Save a copy of the set-up"}) {
		host.Export()
	}
	if f.open.Right(c, &bar, widget.Face{Icon: assets.FolderIcon, Tip: "Load a set-up"}) {
		host.Import()
	}
	undo, redo := host.Steps()
	if f.redo.Right(c, &bar, stepFace(assets.RedoIcon, "Redo", redo)) {
		host.Redo()
	}
	if f.undo.Right(c, &bar, stepFace(assets.UndoIcon, "Undo", undo)) {
		host.Undo()
	}
	if f.add.Left(c, &bar, widget.Face{Icon: assets.AddIcon, Tip: "Add an output"}) {
		o := host.Setup().NewOutput()
		f.edit("Add an output", o, widget.Began)
	}
	if !f.choose(f.chosen) {
		return
	}
	if f.remove.Left(c, &bar, widget.Face{Icon: assets.DeleteIcon, Tip: "Remove this output"}) {
		host.Edit("Remove an output", host.Setup().Without(f.chosen), false)
		return
	}
	c.Left(&bar, theme.Gap)
	bar.Max.X = min(bar.Max.X, bar.Min.X+c.Dp(260))
	power := widget.Face{Icon: assets.WindowIcon, Label: "Off", Tip: "Switch this output on", Look: widget.Plain}
	if f.status.On {
		power = widget.Face{Icon: assets.WindowIcon, Label: "On", Tip: "Switch this output off", Look: widget.Active}
	}
	if f.power.Layout(c, c.Inset(c.Right(&bar, 72), theme.Gap, 0), power) {
		host.Switch(f.chosen, !f.status.On)
	}
	f.outputList(bar)
}

func (f *form) outputList(r image.Rectangle) {
	outputs := f.host.Setup().Outputs
	f.c.Name(r, "Outputs list")
	i, ok := f.list.Layout(f.c, r, widget.Item{Label: f.output.Title()}, func() (items []widget.Item) {
		for _, o := range outputs {
			doing := f.host.Status(o).Text
			items = append(items, widget.Item{Label: o.Title(), Detail: doing, Checked: o.ID == f.chosen})
		}
		return items
	})
	if ok {
		f.choose(outputs[i].ID)
	}
}

func stepFace(icon assets.Icon, verb, step string) widget.Face {
	if step == "" {
		return widget.Face{Icon: icon, Tip: verb + " in the set-up", Look: widget.Off}
	}
	return widget.Face{Icon: icon, Tip: verb + ": " + step}
}

// shownNode returns the node that the output shows.
func (f *form) shownNode() graph.NodeID {
	if f.st.Doc.Nodes[f.output.Node] != nil {
		return f.output.Node
	}
	return f.st.Doc.Output
}

// pictureSize returns the size of the picture that the output shows.
func (f *form) pictureSize() image.Point {
	if size := f.st.Status.Layouts[f.shownNode()].Size; size.X > 0 && size.Y > 0 {
		return size
	}
	return image.Pt(f.st.Doc.Width, f.st.Doc.Height)
}

// mapping returns a copy of the output's mapping to change, which has at least one slice.
func (f *form) mapping() *stage.Mapping {
	return f.output.Mapping.Explicit(f.pictureSize(), f.status.Size)
}

// editMapping replaces the output's mapping. While its only slice is the fitted one, none is stored, so that the
// picture goes on fitting when the display or the project changes shape.
func (f *form) editMapping(label string, m *stage.Mapping, phase widget.Phase) {
	fitted := stage.Fitted(f.pictureSize(), f.status.Size)
	if len(m.Slices) == 1 && sameSlice(m.Slices[0], fitted) {
		m = &stage.Mapping{Masks: m.Masks}
	}
	o := f.output
	o.Mapping = m
	if len(m.Slices)+len(m.Masks) == 0 {
		o.Mapping = nil
	}
	f.edit(label, o, phase)
}

func sameSlice(a, b stage.Slice) bool {
	return a.Source == b.Source && a.Corners == b.Corners && a.Edges == b.Edges &&
		slices.Equal(a.Mesh.Points, b.Mesh.Points)
}

const labelWidth = 88

func (f *form) row() image.Rectangle {
	defer f.c.Top(f.rest, theme.Gap)
	return f.c.Inset(f.c.Top(f.rest, theme.Row), theme.Margin, 0)
}

func (f *form) labelled(label string) image.Rectangle {
	r := f.row()
	f.c.Text(f.c.Left(&r, labelWidth), label, theme.Label)
	f.c.Name(r, label)
	return r
}

func (f *form) paragraph(text string, style theme.Style) {
	if text != "" {
		widget.CutTop(f.rest, f.c.Paragraph(f.c.Inset(*f.rest, theme.Margin, 0), text, style)+f.c.Dp(theme.Pad))
	}
}

// number is a value for a slider to change. The slider shows it multiplied by factor.
type number struct {
	name   string
	value  *float64
	factor float64
	scale  widget.Scale
}

// numbers lays out a row of sliders, and returns the phase of any change.
func (f *form) numbers(label string, sliders []widget.Slider, numbers ...number) (phase widget.Phase) {
	r := f.labelled(label)
	gap := f.c.Dp(theme.Gap)
	for i, n := range numbers {
		place := widget.CutLeft(&r, (r.Dx()+gap)/(len(numbers)-i)-gap)
		widget.CutLeft(&r, gap)
		f.c.Name(place, label+" "+n.name)
		shown := roundTo(*n.value*n.factor, 100)
		if v, changed := sliders[i].Layout(f.c, place, shown, n.scale); changed != widget.Unchanged {
			*n.value = v / n.factor
			phase = changed
		}
	}
	return phase
}
