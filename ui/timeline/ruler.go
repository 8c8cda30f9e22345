package timeline

import (
	"image"
	"math"
	"strings"

	"gioui.org/io/pointer"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// workHeight is the height of the ruler's top strip, which shows the work range.
const workHeight = 9

var unitNames = []string{ui.InSeconds: "Seconds", ui.InFrames: "Frames", ui.InBeats: "Beats"}

// ruler is the row with the times, the work range and the cached frames.
type ruler struct {
	ticks []tick // those of the last layout

	playhead ui.PlayheadField
	unit     widget.Dropdown
	scrub    dragArea
	work     dragArea
}

// tick is a labelled line of the ruler.
type tick struct {
	x     int
	label string
}

func (u *ruler) layout(p pane, row image.Rectangle) {
	c := p.c
	r := p.viewport.across(row)
	controls := c.Inset(c.Left(&row, nameWidth), theme.Pad, 2)
	field := c.Left(&controls, 84)
	c.Name(field, "Playhead")
	u.playhead.Layout(c, field, p.st, p.unit)
	c.Left(&controls, theme.Gap)
	c.Name(controls, "Unit of time")
	if i, ok := u.unit.Pick(c, controls, unitNames, int(p.unit)); ok {
		p.unit = ui.TimeUnit(i)
	}

	strip := c.Top(&r, workHeight)
	c.Name(r, "Ruler")
	u.scrub.layout(c, c.Inset(r, -theme.Pad, 0), p.pressRuler)
	u.layoutWorkRange(p, strip)
	u.ticks = p.appendTicks(u.ticks[:0])
	for _, tick := range u.ticks {
		c.Fill(image.Rect(tick.x, r.Min.Y+c.Dp(theme.Gap), tick.x+1, r.Max.Y), theme.Border)
		label := image.Rect(tick.x+c.Dp(theme.Gap+2), r.Min.Y, r.Max.X+c.Dp(theme.Icon), r.Max.Y)
		if c.TextWidth(tick.label, theme.Caption) <= label.Dx() {
			c.Text(label, tick.label, theme.Caption)
		}
	}
	p.drawCached(c.Bottom(&r, 2))
}

// pressRuler scrubs, or opens the menu of markers and the work range.
func (p pane) pressRuler(e press) gesture {
	if e.secondary {
		p.menu.open(e.at, p.rulerCommands(p.snap(p.viewport.at(e.at.X))))
		return gesture{}
	}
	p.st.SeekTo(p.snapToGrid(p.viewport.at(e.at.X)))
	return gesture{drag: func(d drag) { p.st.SeekTo(p.snapToGrid(p.viewport.at(d.to.X))) }}
}

// drawCached marks the frames whose pictures are cached.
func (p pane) drawCached(r image.Rectangle) {
	for _, frames := range p.st.Status.Cached {
		part := p.viewport.between(r, p.timing().Seconds(frames.First), p.timing().Seconds(frames.End))
		if !part.Empty() {
			p.c.Fill(part, theme.Output)
			p.c.Name(part, "Cached frames")
		}
	}
}

// niceStep returns the least of 1, 2 and 5 times a power of ten that is not below a number.
func niceStep(least float64) float64 {
	step := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range [...]float64{2, 2.5, 2} {
		if step < least {
			step *= factor
		}
	}
	return step
}

// beatStep returns the least number of beats, not below a number, that is one beat or a power of two of bars.
func beatStep(least float64, tempo graph.Tempo) float64 {
	if least <= 1 {
		return 1
	}
	bar := float64(tempo.Bar())
	return bar * math.Exp2(max(math.Ceil(math.Log2(least/bar)), 0))
}

// appendTicks adds the ticks that are in view, as far apart as their labels need.
func (p pane) appendTicks(ticks []tick) []tick {
	v := &p.viewport
	t := p.timing()
	least := float64(p.c.Dp(56)) * v.perPixel()
	var origin, step float64
	switch {
	case p.unit == ui.InFrames:
		step = niceStep(max(least*t.Rate(), 1)) / t.Rate()
	case p.unit == ui.InBeats:
		origin = t.Tempo.Offset
		step = beatStep(least*t.Tempo.Rate()/60, t.Tempo) * 60 / t.Tempo.Rate()
	case least > 30:
		step = niceStep(max(least/60, 1)) * 60
	case least > 10:
		step = 30
	default:
		step = niceStep(least)
	}
	for i := math.Ceil((v.from-origin)/step - sameTime); origin+i*step <= v.from+v.length+sameTime; i++ {
		seconds := origin + i*step
		label := strings.TrimSuffix(p.unit.Format(seconds, t), ".00")
		if p.unit == ui.InSeconds && seconds < 60 {
			label = widget.FormatNumber(roundTo(seconds, 0.001)) + " s"
		}
		ticks = append(ticks, tick{v.x(seconds), label})
	}
	return ticks
}

// workRange returns the start and the end of the work range, in seconds.
func (p pane) workRange() (start, end float64) {
	first, last := p.st.Project.WorkFrames()
	return p.timing().Seconds(first), p.timing().Seconds(last)
}

func (u *ruler) layoutWorkRange(p pane, r image.Rectangle) {
	c := p.c
	u.work.layout(c, c.Inset(r, -theme.Pad, 0), p.pressWorkRange)
	start, end := p.workRange()
	colour := theme.Mix(theme.Selected, theme.Accent, 0.2)
	if p.timing().Work == (graph.Interval{}) {
		colour = theme.Control
	}
	bar := p.viewport.between(r, start, end)
	c.Name(bar, "Work range")
	c.Fill(c.Inset(bar, 0, 2), colour)
	for i, seconds := range [...]float64{start, end} {
		if p.viewport.shows(seconds) {
			handle := widget.Around(image.Pt(p.viewport.x(seconds), widget.Middle(r).Y), r.Dy()/2)
			c.Round(c.Inset(handle, 1, 0), c.Dp(2), theme.Muted)
			c.Name(handle, [...]string{"Start of the work range", "End of the work range"}[i])
			showCursor(c, handle, pointer.CursorColResize)
		}
	}
}

// pressWorkRange drags an end of the work range, or all of it. A double click makes it the whole project.
func (p pane) pressWorkRange(e press) gesture {
	start, end := p.workRange()
	toStart, toEnd := abs(e.at.X-p.viewport.x(start)), abs(e.at.X-p.viewport.x(end))
	duration := p.st.Project.Duration()
	frame := p.timing().Seconds(1)
	set := func(start, end float64, d drag) {
		p.editProject(graph.SetWorkRange{Range: openEnded(start, end, duration)}, d.phase)
	}
	switch seconds := p.viewport.at(e.at.X); {
	case e.secondary:
	case e.double:
		p.editProject(graph.SetWorkRange{}, widget.Began)
		return gesture{}
	case toEnd <= min(toStart, p.c.Dp(theme.Pad)):
		return gesture{drag: func(d drag) { set(start, max(p.dragged(end, d), start+frame), d) }}
	case toStart <= p.c.Dp(theme.Pad):
		return gesture{drag: func(d drag) { set(max(min(p.dragged(start, d), end-frame), 0), end, d) }}
	case seconds > start && seconds < end && p.timing().Work != graph.Interval{}:
		return gesture{drag: func(d drag) {
			to := max(min(p.dragged(start, d), duration-(end-start)), 0)
			set(to, onFrame(to+end-start, p.timing()), d)
		}}
	}
	return p.pressRuler(e)
}

// openEnded returns an interval that has no end if it reaches the end of the project, so that it grows with that.
func openEnded(start, end, duration float64) graph.Interval {
	if end >= duration-sameTime {
		end = 0
	}
	return graph.Interval{Start: start, End: end}
}

// startingAt returns an interval with another start. It loses its end if that would not lie after the start.
func startingAt(i graph.Interval, seconds float64) graph.Interval {
	if i.End <= seconds {
		i.End = 0
	}
	return graph.Interval{Start: max(seconds, 0), End: i.End}
}

// endingAt returns an interval with another end. It loses its start if that would not lie before the end.
func endingAt(i graph.Interval, seconds float64) graph.Interval {
	if i.Start >= seconds {
		i.Start = 0
	}
	return graph.Interval{Start: i.Start, End: max(seconds, 0)}
}

// StartWorkRange makes the frame under the playhead the first of the work range.
func StartWorkRange(st *ui.State) {
	st.Do(ui.Edit{Edit: graph.SetWorkRange{Range: startingAt(st.Project.Timeline.Work, st.Seconds())}, Project: true})
}

// EndWorkRange makes the frame under the playhead the last of the work range.
func EndWorkRange(st *ui.State) {
	t := st.Project.Timeline
	st.Do(ui.Edit{Edit: graph.SetWorkRange{Range: endingAt(t.Work, t.Seconds(st.Frame()+1))}, Project: true})
}
