package dialog

import (
	"fmt"
	"image"
	"math"
	"slices"

	"gioui.org/io/key"
	"gioui.org/unit"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/export"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// formPane is the focus ring's pane number for a dialog. It keeps the ring away from the panes under the dialog.
const formPane = math.MaxInt

// The choices of which frames to export.
const (
	workRange = iota
	shownFrame
	someFrames
)

// Export asks how to render a document. It keeps its settings from one showing to the next.
type Export struct {
	Doc     *graph.Document
	Seconds float64          // the time of the frame that the viewer shows
	Remark  string           // shown under the controls
	Lacking map[string]error // why a format cannot be written, by its name
	// Then is called with a job whose catalog and output are not set yet. If sequence is true, the output must name
	// a numbered sequence.
	Then func(job export.Job, format export.Format, sequence bool)

	format                             export.Format
	docSize, size                      image.Point
	extent                             int
	fps, first, last, quality, samples float64
	shutter                            float64
	docFPS                             float64 // the default frame rate, as of the last frame
	seamless                           bool
	opaque, deep, silent, embed        bool

	widgets         exportWidgets
	cancel, confirm widget.Button
}

// Layout implements Dialog.
func (d *Export) Layout(c *widget.Context) (then func(), done bool) {
	d.start()
	c.Interrupted = false
	c.Ring.Inert(false)
	c.Ring.Pane(formPane)
	rows := unit.Dp(12)
	look := widget.Primary
	unavailable := d.Lacking[d.format.Name]
	remark := d.Remark
	ink := theme.Caution
	if unavailable != nil {
		look = widget.Off
		remark = unavailable.Error()
		ink = theme.Danger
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
	confirmed := button(c, &d.confirm, &bar, "Export…", look)
	cancelled := button(c, &d.cancel, &bar, "Cancel", widget.Plain)
	frames := d.frames()
	count := diag.Count(frames.Last-frames.First+1, "frame")
	c.Text(bar, fmt.Sprintf("%s of %d × %d", count, d.size.X, d.size.Y), theme.Label)
	c.Ring.Inert(true)
	if !c.PopupOpen() {
		c.Ring.Confine(c, formPane)
		confirmed = confirmed || c.Entered()
		cancelled = cancelled || c.Pressed(key.NameEscape) > 0
	}
	if confirmed && unavailable == nil {
		return func() { d.Then(d.job(), d.format, !d.format.Video && d.extent != shownFrame) }, true
	}
	return nil, cancelled
}

// Forget drops the size and the range of frames, which suit only the project that they were chosen for.
// It also turns embedding off, because agreeing to share one project says nothing about the next.
func (d *Export) Forget() {
	d.docSize = image.Point{}
	d.seamless = false
	d.embed = false
	if d.extent == someFrames {
		d.extent = shownFrame
		if d.format.Video {
			d.extent = workRange
		}
	}
}

// start picks the first video format that can be written, if none is chosen yet. It also follows the document's size,
// and its frame rate unless the user has set another.
func (d *Export) start() {
	if d.format.Name == "" {
		all := export.Formats()
		writableVideo := func(f export.Format) bool { return f.Video && d.Lacking[f.Name] == nil }
		d.choose(all[max(slices.IndexFunc(all, writableVideo), 0)])
		d.samples = 1
	}
	if size := image.Pt(d.Doc.Width, d.Doc.Height); size != d.docSize {
		d.docSize = size
		d.size = size
	}
	if fps := d.format.Rate(d.Doc); fps != d.docFPS {
		if d.fps == d.docFPS {
			d.fps = fps
		}
		d.docFPS = fps
	}
}

// choose switches to a format and its defaults.
func (d *Export) choose(f export.Format) {
	if f.Video != d.format.Video && d.extent != someFrames {
		d.extent = shownFrame
		if f.Video {
			d.extent = workRange
		}
	}
	d.format = f
	d.quality = float64(f.Quality)
}

func (d *Export) frames() export.Range {
	switch d.extent {
	case shownFrame:
		frame := int(math.Round(d.Seconds * d.fps))
		return export.Range{First: frame, Last: frame}
	case someFrames:
		return export.Range{First: int(d.first), Last: int(d.last)}
	}
	return export.WorkRange(d.Doc, d.fps)
}

func (d *Export) job() export.Job {
	job := export.Job{Doc: d.Doc, Format: d.format.Name, Size: d.size, FPS: d.fps, Frames: new(d.frames()),
		Samples: int(d.samples), Opaque: d.opaque, Mute: d.silent, Quality: int(d.quality),
		Embed: d.embed && d.format.CanEmbed(), Seamless: d.seamless}
	if job.Samples > 1 {
		job.Shutter = d.shutter
	}
	if d.deep && d.format.Depths != nil {
		job.Depth = slices.Max(d.format.Depths)
	}
	return job
}
