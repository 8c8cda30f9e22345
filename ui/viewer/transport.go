package viewer

import (
	"image"

	"gioui.org/io/pointer"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

type transport struct {
	reset, back, play, step widget.Button
	scrub                   widget.Area
	playhead                ui.PlayheadField
	length                  widget.Slider
	size                    widget.Dropdown
}

func (t *transport) layout(c *widget.Context, r image.Rectangle, st *ui.State) {
	c.Fill(r, theme.Panel)
	r = c.Inset(r, theme.Pad, (theme.Bar-theme.Row)/2)
	button := func(b *widget.Button, face widget.Face, action ui.Action) {
		if b.Left(c, &r, face) {
			st.Do(action)
		}
	}
	play := widget.Face{Icon: assets.PlayIcon, Tip: "Play (Space)", Look: widget.Plain}
	if st.Status.Playing {
		play.Icon = assets.PauseIcon
		play.Tip = "Pause (Space)"
	}
	button(&t.reset, widget.Face{Icon: assets.ResetIcon, Tip: "Restart, and clear simulations (R)"}, ui.Reset{})
	button(&t.back, widget.Face{Icon: assets.StepBackIcon, Tip: "Previous frame (Left)"}, ui.Step{Frames: -1})
	button(&t.play, play, ui.TogglePlay{})
	button(&t.step, widget.Face{Icon: assets.StepIcon, Tip: "Next frame (Right)"}, ui.Step{Frames: 1})

	// A narrow pane leaves these settings to the inspector's project page.
	if r.Dx() > c.Dp(300) {
		t.renderSize(c, c.Right(&r, 116), st)
		c.Right(&r, theme.Gap)
	}
	if r.Dx() > c.Dp(200) {
		t.layoutLength(c, &r, st)
		c.TextCenter(c.Right(&r, theme.Icon), "/", theme.Label.In(theme.Faint))
	}
	longest := ui.InSeconds.Format(st.Project.Duration(), st.Project.Timeline)
	clock := widget.CutRight(&r, c.TextWidth(longest, theme.Body)+c.Dp(2*theme.Pad))
	c.Name(clock, "Time")
	t.playhead.Layout(c, clock, st, ui.InSeconds)
	t.timeline(c, c.Inset(r, theme.Margin, 0), st)
}

// layoutLength cuts a field for the project's length from the right of r. That is the length of the loop, unless the
// project has a duration of its own.
func (t *transport) layoutLength(c *widget.Context, r *image.Rectangle, st *ui.State) {
	setting, name := ui.LoopSetting, "Loop length"
	if st.Project.Timeline.Duration != 0 {
		setting, name = ui.DurationSetting, "Project length"
	}
	seconds := setting.Value(st.Project)
	width := c.TextWidth(widget.FormatNumber(seconds)+setting.Scale.Unit, theme.Body) + c.Dp(2*theme.Pad)
	field := widget.CutRight(r, max(width, c.Dp(64)))
	c.Name(field, name)
	if v, phase := t.length.Layout(c, field, seconds, setting.Scale); phase != widget.Unchanged {
		st.Do(ui.Edit{Edit: setting.Edit(st.Project, v), Project: true, Continues: phase == widget.Continued})
	}
}

// timeline lays out the slider of the playhead. It also shows the work range and the frames that are cached.
func (t *transport) timeline(c *widget.Context, r image.Rectangle, st *ui.State) {
	c.Name(r, "Timeline")
	frames := st.Project.Frames()
	for e := range t.scrub.Events(c, c.Inset(r, -theme.Pad, 0), pointer.CursorPointer) {
		if t.scrub.Held {
			frame := (e.Position.Round().X - r.Min.X) * frames / max(r.Dx(), 1)
			st.Do(ui.Seek{Frame: min(max(frame, 0), frames-1)})
		}
	}
	track := widget.Centered(r, image.Pt(r.Dx(), c.Dp(4)))
	between := func(first, end int) image.Rectangle {
		return image.Rect(r.Min.X+first*r.Dx()/frames, track.Min.Y, r.Min.X+end*r.Dx()/frames, track.Max.Y)
	}
	first, end := st.Project.WorkFrames()
	c.Box(track, theme.Sunken)
	c.Box(between(first, end), theme.Control)
	c.Fill(between(first, min(max(st.Frame(), first), end)), theme.Accent)
	for _, cached := range st.Status.Cached {
		mark := between(cached.First, min(cached.End, frames)).Add(image.Pt(0, c.Dp(6)))
		c.Fill(c.Top(&mark, 2), theme.Output)
	}
	c.Disc(image.Pt(between(0, st.Frame()).Max.X, widget.Middle(track).Y), c.Dp(6), theme.Ink)
}

func (t *transport) renderSize(c *widget.Context, r image.Rectangle, st *ui.State) {
	current := ui.NamedSize{Size: image.Pt(st.Doc.Width, st.Doc.Height)}.String()
	c.Name(r, "Render size")
	picked, ok := t.size.Layout(c, r, widget.Item{Label: current}, func() (items []widget.Item) {
		for _, s := range ui.Sizes {
			items = append(items, widget.Item{Label: s.String(), Detail: s.Name, Checked: s.String() == current})
		}
		return append(items, widget.Item{Label: "Other…", Divided: true})
	})
	switch {
	case !ok:
	case picked == len(ui.Sizes):
		st.Do(ui.Select{}) // With nothing selected, the inspector shows the project's settings.
	default:
		st.Edit(graph.SetSize{Width: ui.Sizes[picked].Size.X, Height: ui.Sizes[picked].Size.Y})
	}
}
