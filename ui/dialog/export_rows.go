package dialog

import (
	"image"
	"slices"
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/export"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// exportWidgets holds the gesture state of the export dialog's controls.
type exportWidgets struct {
	format, size, extent       widget.Dropdown
	width, height              widget.Slider
	first, last                widget.Slider
	fps, samples, quality      widget.Slider
	shutter                    widget.Slider
	seamless                   widget.Checkbox
	alpha, depth, sound, embed widget.Checkbox
}

// field cuts a labelled row off the top of r, and returns the space for its controls.
func field(c *widget.Context, r *image.Rectangle, label string) image.Rectangle {
	row := c.Top(r, theme.Row)
	c.Top(r, theme.Pad)
	c.Text(c.Left(&row, 104), label, theme.Label)
	return row
}

// numberField lays out a slider at the left of r.
func numberField(
	c *widget.Context, r *image.Rectangle, slider *widget.Slider, name string, v float64, scale widget.Scale,
) float64 {
	place := c.Left(r, 88)
	c.Left(r, theme.Gap)
	c.Name(place, name)
	if next, phase := slider.Layout(c, place, v, scale); phase != widget.Unchanged {
		c.Redraw()
		return next
	}
	return v
}

// listField lays out a dropdown at the left of r.
func listField(
	c *widget.Context, r *image.Rectangle, dropdown *widget.Dropdown, name, shown string, items []widget.Item,
) (int, bool) {
	place := c.Left(r, 172)
	c.Left(r, theme.Gap)
	c.Name(place, name)
	for i := range items {
		items[i].Checked = items[i].Label == shown
	}
	picked, ok := dropdown.Layout(c, place, widget.Item{Label: shown}, func() []widget.Item { return items })
	if ok {
		c.Redraw()
	}
	return picked, ok
}

func (d *Export) pictureRows(c *widget.Context, r *image.Rectangle) {
	var items []widget.Item
	formats := export.Formats()
	for i, f := range formats {
		item := widget.Item{Label: f.Title, Detail: f.Extensions[0], Divided: i > 0 && f.Video != formats[i-1].Video}
		items = append(items, item)
	}
	formatRow := field(c, r, "Format")
	if i, ok := listField(c, &formatRow, &d.widgets.format, "Export format", d.format.Title, items); ok {
		d.choose(formats[i])
	}

	row := field(c, r, "Size")
	shown := "Other"
	sizes := append([]ui.NamedSize{{Name: "As the project", Size: d.docSize}}, ui.Sizes...)
	items = nil
	for _, s := range sizes {
		items = append(items, widget.Item{Label: s.Name, Detail: s.String()})
		if s.Size == d.size && shown == "Other" {
			shown = s.Name
		}
	}
	if i, ok := listField(c, &row, &d.widgets.size, "Export size", shown, items); ok {
		d.size = sizes[i].Size
	}
	d.size.X = int(numberField(c, &row, &d.widgets.width, "Export width", float64(d.size.X), ui.SizeScale))
	d.size.Y = int(numberField(c, &row, &d.widgets.height, "Export height", float64(d.size.Y), ui.SizeScale))
}

func (d *Export) timeRows(c *widget.Context, r *image.Rectangle) {
	extents := []widget.Item{
		workRange:  {Label: workRangeName(d.Doc)},
		shownFrame: {Label: "This frame", Disabled: d.format.Video},
		someFrames: {Label: "A range"},
	}
	row := field(c, r, "Frames")
	frames := d.frames()
	if i, ok := listField(c, &row, &d.widgets.extent, "Export frames", extents[d.extent].Label, extents); ok {
		d.extent = i
		d.first = float64(frames.First)
		d.last = float64(frames.Last)
	}
	if d.extent == someFrames {
		scale := widget.Scale{Max: export.Endless - 1, Whole: true, Loose: true}
		d.first = numberField(c, &row, &d.widgets.first, "First frame", d.first, scale)
		d.last = max(numberField(c, &row, &d.widgets.last, "Last frame", d.last, scale), d.first)
	} else if !d.format.Video && d.extent == workRange {
		c.Text(c.Inset(row, theme.Gap, 0), "as numbered files", theme.Caption)
	}
	fpsScale := widget.Scale{Min: 1, Max: 1000, Step: 1, Loose: true, Unit: " fps"}
	d.fps = numberField(c, new(field(c, r, "Frame rate")), &d.widgets.fps, "Export frame rate", d.fps, fpsScale)
	row = field(c, r, "Samples")
	samplesScale := widget.Scale{Min: 1, Max: engine.MaxSamples, Whole: true, Loose: true}
	d.samples = numberField(c, &row, &d.widgets.samples, "Export samples", d.samples, samplesScale)
	c.Text(c.Inset(row, theme.Gap, 0), "Above 1, edges are smoother", theme.Caption)
	d.motionRows(c, r)
}

// workRangeName returns what the user knows a document's work range as.
func workRangeName(doc *graph.Document) string {
	switch {
	case doc.Timeline.Work != graph.Interval{}:
		return "The work range"
	case doc.Timeline.Duration != 0:
		return "The whole project"
	}
	return "One loop"
}

func (d *Export) motionRows(c *widget.Context, r *image.Rectangle) {
	row := field(c, r, "Motion blur")
	scale := widget.Scale{Max: export.MaxShutter, Whole: true, Unit: "°"}
	shutter := numberField(c, &row, &d.widgets.shutter, "Export shutter", d.shutter, scale)
	if shutter > d.shutter && d.samples == 1 {
		d.samples = export.ShutterSamples
	}
	d.shutter = shutter
	hint := "The shutter's angle; film has 180°"
	if shutter > 0 && d.samples == 1 {
		hint = "It needs more than 1 sample"
	}
	c.Text(c.Inset(row, theme.Gap, 0), hint, theme.Caption)

	row = field(c, r, "Seamless")
	d.seamless = d.seamless != d.widgets.seamless.Layout(c, row, d.seamless)
	c.Left(&row, theme.Row+2)
	c.Text(row, "Run simulations in, and fade the end into the start", theme.Body)
}

func (d *Export) encodingRows(c *widget.Context, r *image.Rectangle) {
	f := d.format
	row := field(c, r, "Quality")
	if f.Quality > 0 {
		scale := widget.Scale{Min: 1, Max: 100, Whole: true}
		d.quality = numberField(c, &row, &d.widgets.quality, "Export quality", d.quality, scale)
	} else {
		c.Text(row, f.Title+" has no such setting", theme.Label.In(theme.Faint))
	}
	// toggle lays out a checkbox. If the choice is not possible, it shows the reason instead.
	toggle := func(box *widget.Checkbox, label, text string, on, possible bool, whyNot string) (flipped bool) {
		row := field(c, r, label)
		if !possible {
			c.Text(row, whyNot, theme.Label.In(theme.Faint))
			return false
		}
		flipped = box.Layout(c, row, on)
		c.Left(&row, theme.Row+2)
		c.Text(row, text, theme.Body)
		return flipped
	}
	const noAlpha = "None: the picture is laid over black"
	d.opaque = d.opaque != toggle(&d.widgets.alpha, "Alpha", "Keep transparency", !d.opaque, f.Alpha, noAlpha)
	bits := strconv.Itoa(slices.Max(append([]int{0}, f.Depths...))) + " bits a channel"
	d.deep = d.deep != toggle(&d.widgets.depth, "Depth", bits, d.deep, f.Depths != nil, "Fixed by the format")
	whyNot := f.Title + " has none"
	if f.Audio {
		whyNot = "The project has no audio file"
	}
	isVideo := func(file graph.FileRef) bool { return effects.VideoMedia.Has(file.Path) }
	hasSound := f.Audio && (d.Doc.Audio != "" || slices.ContainsFunc(d.Doc.Files(), isVideo))
	d.silent = d.silent != toggle(&d.widgets.sound, "Sound", "Include the project's audio", !d.silent, hasSound, whyNot)
	const embedding = "Embed it, so that Weft can open the picture"
	const notPNG = "Only a PNG can carry it"
	d.embed = d.embed != toggle(&d.widgets.embed, "Project", embedding, d.embed, f.CanEmbed(), notPNG)
}
