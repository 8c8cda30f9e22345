package dialog

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"gioui.org/io/key"
	"gioui.org/unit"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/export"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// formPane sets a dialog's controls apart, for the keyboard, from those of the panes under it.
const formPane = math.MaxInt

// The choices of frames.
const (
	wholeLoop = iota
	shownFrame
	someFrames
)

// Export asks how to render a document. It keeps its settings from one showing to the next.
type Export struct {
	Doc     *graph.Document
	Seconds float64          // where the viewer stands
	Remark  string           // shown under the controls
	Lacking map[string]error // why a format cannot be written, by its name
	// Then gets a job that lacks its catalog and its output, and whether that must name a sequence.
	Then func(job export.Job, format export.Format, sequence bool)

	format                             export.Format
	docSize, size                      image.Point
	extent                             int
	fps, first, last, quality, samples float64
	opaque, deep, silent, embed        bool

	lists           [3]widget.Dropdown
	sliders         [7]widget.Slider
	boxes           [4]widget.Checkbox
	cancel, confirm widget.Button
}

// Layout implements Dialog.
func (d *Export) Layout(c *widget.Context) (then func(), done bool) {
	d.start()
	c.Interrupted = false
	c.Ring.Inert(false)
	c.Ring.Pane(formPane)
	rows, look, lack := unit.Dp(10), widget.Primary, d.Lacking[d.format.Name]
	remark, ink := d.Remark, theme.Caution
	if lack != nil {
		look, remark, ink = widget.Off, lack.Error(), theme.Danger
	}
	if remark != "" {
		rows++
	}
	r := card(c, d, c.Size(500, 2*margin+(rows+2)*(theme.Row+theme.Pad)), "Export")
	bar := c.Bottom(&r, theme.Row+theme.Gap)
	d.pictureRows(c, &r)
	d.timeRows(c, &r)
	d.encodingRows(c, &r)

	c.Paragraph(r, remark, theme.Caption.In(ink))
	confirmed, cancelled := button(c, &d.confirm, &bar, "Export…", look), button(c, &d.cancel, &bar, "Cancel", widget.Plain)
	frames := d.frames()
	c.Text(bar, fmt.Sprintf("%s of %d × %d", diag.Count(frames.Last-frames.First+1, "frame"), d.size.X, d.size.Y), theme.Label)
	if c.Ring.Inert(true); !c.PopupOpen() {
		c.Ring.Confine(c, formPane)
		confirmed, cancelled = confirmed || c.Entered(), cancelled || c.Pressed(key.NameEscape) > 0
	}
	if confirmed && lack == nil {
		return func() { d.Then(d.job(), d.format, !d.format.Video && d.extent != shownFrame) }, true
	}
	return nil, cancelled
}

// Forget drops the size and the range of frames, which suit only the project that they were chosen for.
// It also turns embedding off, because agreeing to share one project says nothing about the next.
func (d *Export) Forget() {
	d.docSize = image.Point{}
	d.embed = false
	if d.extent == someFrames {
		d.extent = shownFrame
		if d.format.Video {
			d.extent = wholeLoop
		}
	}
}

// start picks the first video format that can be written, and follows the document's size.
func (d *Export) start() {
	if all := export.Formats(); d.format.Name == "" {
		d.choose(all[max(slices.IndexFunc(all, func(f export.Format) bool { return f.Video && d.Lacking[f.Name] == nil }), 0)])
		d.samples = 1
	}
	if size := image.Pt(d.Doc.Width, d.Doc.Height); size != d.docSize {
		d.docSize, d.size = size, size
	}
}

// choose keeps a frame rate that the user has set.
func (d *Export) choose(f export.Format) {
	if d.fps == d.format.FPS {
		d.fps = f.FPS
	}
	if f.Video != d.format.Video && d.extent != someFrames {
		if d.extent = shownFrame; f.Video {
			d.extent = wholeLoop
		}
	}
	d.format, d.quality = f, float64(f.Quality)
}

func (d *Export) frames() export.Range {
	switch d.extent {
	case shownFrame:
		frame := int(math.Round(d.Seconds * d.fps))
		return export.Range{First: frame, Last: frame}
	case someFrames:
		return export.Range{First: int(d.first), Last: int(d.last)}
	}
	return export.Range{Last: max(int(math.Round(d.Doc.Loop*d.fps)), 1) - 1}
}

func (d *Export) job() export.Job {
	job := export.Job{Doc: d.Doc, Format: d.format.Name, Size: d.size, FPS: d.fps, Frames: new(d.frames()),
		Samples: int(d.samples), Opaque: d.opaque, Mute: d.silent, Quality: int(d.quality),
		Embed: d.embed && d.format.CanEmbed()}
	if d.deep && d.format.Depths != nil {
		job.Depth = slices.Max(d.format.Depths)
	}
	return job
}

// field cuts a labelled row off the top of r, and returns the room for its controls.
func field(c *widget.Context, r *image.Rectangle, label string) image.Rectangle {
	row := c.Top(r, theme.Row)
	c.Top(r, theme.Pad)
	c.Text(c.Left(&row, 104), label, theme.Label)
	return row
}

// number lays out the i-th slider at the left of r.
func (d *Export) number(c *widget.Context, r *image.Rectangle, i int, name string, v float64, scale widget.Scale) float64 {
	place := c.Left(r, 88)
	c.Left(r, theme.Gap)
	c.Name(place, name)
	if next, phase := d.sliders[i].Layout(c, place, v, scale); phase != widget.Unchanged {
		c.Redraw()
		return next
	}
	return v
}

// list lays out the i-th dropdown at the left of r.
func (d *Export) list(c *widget.Context, r *image.Rectangle, i int, name, shown string, items []widget.Item) (int, bool) {
	place := c.Left(r, 172)
	c.Left(r, theme.Gap)
	c.Name(place, name)
	for i := range items {
		items[i].Checked = items[i].Label == shown
	}
	picked, ok := d.lists[i].Layout(c, place, widget.Item{Label: shown}, func() []widget.Item { return items })
	if ok {
		c.Redraw()
	}
	return picked, ok
}

func (d *Export) pictureRows(c *widget.Context, r *image.Rectangle) {
	var items []widget.Item
	formats := export.Formats()
	for i, f := range formats {
		items = append(items, widget.Item{Label: f.Title, Detail: f.Extensions[0], Divided: i > 0 && f.Video != formats[i-1].Video})
	}
	if i, ok := d.list(c, new(field(c, r, "Format")), 0, "Export format", d.format.Title, items); ok {
		d.choose(formats[i])
	}

	row, shown := field(c, r, "Size"), "Other"
	sizes := append([]ui.NamedSize{{Name: "As the project", Size: d.docSize}}, ui.Sizes...)
	items = nil
	for _, s := range sizes {
		if items = append(items, widget.Item{Label: s.Name, Detail: s.String()}); s.Size == d.size && shown == "Other" {
			shown = s.Name
		}
	}
	if i, ok := d.list(c, &row, 1, "Export size", shown, items); ok {
		d.size = sizes[i].Size
	}
	d.size.X = int(d.number(c, &row, 0, "Export width", float64(d.size.X), ui.SizeScale))
	d.size.Y = int(d.number(c, &row, 1, "Export height", float64(d.size.Y), ui.SizeScale))
}

func (d *Export) timeRows(c *widget.Context, r *image.Rectangle) {
	extents := []widget.Item{wholeLoop: {Label: "One loop"}, shownFrame: {Label: "This frame", Disabled: d.format.Video}, someFrames: {Label: "A range"}}
	row, frames := field(c, r, "Frames"), d.frames()
	if i, ok := d.list(c, &row, 2, "Export frames", extents[d.extent].Label, extents); ok {
		d.extent, d.first, d.last = i, float64(frames.First), float64(frames.Last)
	}
	if scale := (widget.Scale{Max: export.Endless - 1, Whole: true, Loose: true}); d.extent == someFrames {
		d.first = d.number(c, &row, 2, "First frame", d.first, scale)
		d.last = max(d.number(c, &row, 3, "Last frame", d.last, scale), d.first)
	} else if !d.format.Video && d.extent == wholeLoop {
		c.Text(c.Inset(row, theme.Gap, 0), "as numbered files", theme.Caption)
	}
	d.fps = d.number(c, new(field(c, r, "Frame rate")), 4, "Export frame rate", d.fps, widget.Scale{Min: 1, Max: 1000, Step: 1, Loose: true, Unit: " fps"})
	row = field(c, r, "Samples")
	d.samples = d.number(c, &row, 5, "Export samples", d.samples, widget.Scale{Min: 1, Max: engine.MaxSamples, Whole: true, Loose: true})
	c.Text(c.Inset(row, theme.Gap, 0), "Above 1, edges are smoother", theme.Caption)
}

func (d *Export) encodingRows(c *widget.Context, r *image.Rectangle) {
	f := d.format
	if row := field(c, r, "Quality"); f.Quality > 0 {
		d.quality = d.number(c, &row, 6, "Export quality", d.quality, widget.Scale{Min: 1, Max: 100, Whole: true})
	} else {
		c.Text(row, f.Title+" has no such setting", theme.Label.In(theme.Faint))
	}
	// toggle shows why not in place of a choice that cannot be made.
	toggle := func(i int, label, text string, on, possible bool, whyNot string) (flipped bool) {
		row := field(c, r, label)
		if !possible {
			c.Text(row, whyNot, theme.Label.In(theme.Faint))
			return false
		}
		flipped = d.boxes[i].Layout(c, row, on)
		c.Left(&row, theme.Row+2)
		c.Text(row, text, theme.Body)
		return flipped
	}
	d.opaque = d.opaque != toggle(0, "Alpha", "Keep transparency", !d.opaque, f.Alpha, "None: the picture is laid over black")
	d.deep = d.deep != toggle(1, "Depth", strconv.Itoa(slices.Max(append([]int{0}, f.Depths...)))+" bits a channel", d.deep, f.Depths != nil, "Fixed by the format")
	whyNot := f.Title + " has none"
	if f.Audio {
		whyNot = "The project has no audio file"
	}
	d.silent = d.silent != toggle(2, "Sound", "Include the project's audio", !d.silent, f.Audio && d.Doc.Audio != "", whyNot)
	const embedding = "Embed it, so that Weft can open the picture"
	d.embed = d.embed != toggle(3, "Project", embedding, d.embed, f.CanEmbed(), "Only a PNG can carry it")
}
