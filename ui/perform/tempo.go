package perform

import (
	"image"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/control"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

var (
	bpmScale  = widget.Scale{Min: graph.MinBPM, Max: graph.MaxBPM, Step: 0.1, Loose: true, Unit: " BPM"}
	loopScale = widget.Scale{Min: 1, Max: 1024, Whole: true, Loose: true}
)

// tempoWidgets holds the controls of the tempo.
type tempoWidgets struct {
	bpm, loop                    widget.Slider
	tap, downbeat, later, sooner widget.Button
	clock, sound                 widget.Checkbox
}

// tempoBar lays out the beat and the controls that a performer needs at any moment.
func (f form) tempoBar(bar image.Rectangle) {
	c := f.c
	st := f.st
	w := &f.tempoWidgets
	if w.sooner.Right(c, &bar, widget.Face{Icon: assets.StepIcon, Tip: "Nudge the picture ahead"}) {
		st.Do(ui.Nudge{Beats: control.NudgeBeats})
	}
	if w.later.Right(c, &bar, widget.Face{Icon: assets.StepBackIcon, Tip: "Nudge the picture back"}) {
		st.Do(ui.Nudge{Beats: -control.NudgeBeats})
	}
	downbeat := widget.Face{Label: "Downbeat", Tip: "Press on the first beat of a bar (Shift+T)", Look: widget.Plain}
	if w.downbeat.Right(c, &bar, downbeat) {
		st.Do(ui.Downbeat{})
	}
	c.Right(&bar, theme.Gap)
	if w.tap.Right(c, &bar, widget.Face{Label: "Tap", Tip: "Tap on each beat (T)", Look: widget.Plain}) {
		st.Do(ui.Tap{})
	}
	c.Right(&bar, theme.Gap)
	place := c.Right(&bar, 84)
	c.Name(place, "BPM")
	if bpm, phase := w.bpm.Layout(c, place, st.Doc.Timeline.Tempo.Rate(), bpmScale); phase != widget.Unchanged {
		st.Do(ui.SetBPM{BPM: bpm, Continues: phase == widget.Continued})
	}
	c.Right(&bar, theme.Gap)
	f.beats(c.Inset(bar, theme.Gap, theme.Gap))
}

// beats draws a lamp for each beat of the bar. The present one fades as its beat passes.
func (f form) beats(r image.Rectangle) {
	count := f.st.Doc.Timeline.Tempo.Bar()
	beat, fraction := control.BeatInBar(f.st.Doc, f.st.Status.Frame)
	width := min(r.Dx()/count, f.c.Dp(theme.Row))
	for i := range count {
		colour := theme.Control
		if i == beat {
			lit := theme.Accent
			if i == 0 {
				lit = theme.Output
			}
			colour = theme.Mix(lit, colour, float32(fraction)/2)
		}
		lamp := widget.CutLeft(&r, width)
		lamp.Max.X -= width / 6
		f.c.Box(lamp, colour)
	}
}

func (f form) tempo() {
	c := f.c
	w := &f.tempoWidgets
	f.heading("Tempo")
	rate := f.st.Doc.Timeline.Tempo.Rate()
	beats, phase := w.loop.Layout(c, f.labelled("Beats a loop"), f.st.Doc.Loop*rate/60, loopScale)
	if phase != widget.Unchanged {
		f.st.Do(ui.Edit{Edit: graph.SetLoop{Seconds: beats * 60 / rate}, Continues: phase == widget.Continued})
	}
	c.Text(f.toggle("MIDI clock", &w.clock, &f.settings.FollowClock), "Follow its tempo and position", theme.Caption)
	c.Text(f.toggle("Detect", &w.sound, &f.settings.FollowSound), "Follow the beat of the sound", theme.Caption)
	if f.settings.FollowSound && !f.settings.Listen && f.st.Doc.Audio == "" {
		f.warning("There is no sound yet. Choose an audio file or the live input below.")
	}
}
