package viewer

import (
	"fmt"
	"image"

	"gioui.org/io/pointer"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

type transport struct {
	reset, back, play, step widget.Button
	scrub                   widget.Area
	loop                    widget.Slider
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
	if r.Dx() > c.Dp(160) {
		loop := c.Right(&r, 52)
		c.Name(loop, "Loop length")
		if seconds, phase := t.loop.Layout(c, loop, st.Doc.Loop, ui.LoopScale); phase != widget.Unchanged {
			st.Do(ui.Edit{Edit: graph.SetLoop{Seconds: seconds}, Continues: phase == widget.Continued})
		}
		c.TextCenter(c.Right(&r, theme.Icon), "/", theme.Label.In(theme.Faint))
	}
	seconds := float64(st.Status.Frame%st.LoopFrames()) / player.FPS
	clock := widget.CutRight(&r, c.TextWidth(fmt.Sprintf("%.2f", st.Doc.Loop), theme.Label))
	c.TextRight(clock, fmt.Sprintf("%.2f", seconds), theme.Label)
	t.timeline(c, c.Inset(r, theme.Margin, 0), st)
}

func (t *transport) timeline(c *widget.Context, r image.Rectangle, st *ui.State) {
	c.Name(r, "Timeline")
	frames := st.LoopFrames()
	for e := range t.scrub.Events(c, c.Inset(r, -theme.Pad, 0), pointer.CursorPointer) {
		if t.scrub.Held {
			frame := (e.Position.Round().X - r.Min.X) * frames / max(r.Dx(), 1)
			st.Do(ui.Seek{Frame: min(max(frame, 0), frames-1)})
		}
	}
	track := widget.Centered(r, image.Pt(r.Dx(), c.Dp(4)))
	c.Box(track, theme.Control)
	played := widget.CutLeft(&track, int(st.LoopPosition()*float64(r.Dx())))
	c.Fill(played, theme.Accent)
	c.Disc(image.Pt(played.Max.X, widget.Middle(track).Y), c.Dp(6), theme.Ink)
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
