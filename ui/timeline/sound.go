package timeline

import (
	"image"
	"image/color"
	"math"
	"path/filepath"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// soundRow is the row under the ruler, with the waveform, the beats and the markers. It shows only if there is a
// sound or a marker.
type soundRow struct {
	height   int // in the last layout
	drawn    waveformKey
	waveform *image.RGBA

	useTempo widget.Button
	area     dragArea
	markers  markerEditor
}

// waveformKey is all that the picture of a waveform depends on.
type waveformKey struct {
	waveform     *live.Waveform
	from, length float64
	size         image.Point
}

// layout cuts the row from the top of rest.
func (s *soundRow) layout(p pane, rest *image.Rectangle) {
	c := p.c
	project := p.st.Project
	s.height = 0
	if project.Audio == "" && len(project.Timeline.Markers) == 0 {
		return
	}
	s.height = c.Dp(soundHeight)
	row := c.Inset(c.Top(rest, soundHeight), 0, 1)
	r := p.viewport.across(row)
	s.layoutName(p, c.Inset(c.Left(&row, nameWidth), theme.Pad, 1))
	c.Name(r, "Sound and markers")
	s.area.layout(c, c.Inset(r, -theme.Pad, 0), func(e press) gesture { return s.markers.press(p, e) })
	c.Fill(r, theme.Sunken)
	if w := p.st.Live.Waveform; w != nil && project.Audio != "" && !r.Empty() {
		c.Image(r, s.picture(waveformKey{w, p.viewport.from, p.viewport.length, r.Size()}))
	}
	if project.Audio != "" || p.unit == ui.InBeats {
		p.drawBeats(r)
	}
	s.markers.layout(p, r)
}

// layoutName shows the name of the sound, and offers the tempo that was found in it until the project has one.
func (s *soundRow) layoutName(p pane, r image.Rectangle) {
	if p.st.Project.Audio == "" {
		p.c.Text(r, "Markers", theme.Label)
		return
	}
	if found, ok := p.foundTempo(); ok && p.timing().Tempo == (graph.Tempo{}) {
		face := widget.Face{
			Label: "Use " + widget.FormatNumber(found.BPM) + " BPM",
			Tip:   "Put the project's beats on those that were found in the sound",
			Look:  widget.Plain,
		}
		if s.useTempo.Right(p.c, &r, face) {
			p.editProject(graph.SetTempo{Tempo: found}, widget.Began)
		}
		p.c.Right(&r, theme.Gap)
	}
	p.c.Text(r, filepath.Base(p.st.Project.Audio), theme.Label)
}

// foundTempo returns the tempo that was found in the sound, and reports whether it differs from the project's.
func (p pane) foundTempo() (graph.Tempo, bool) {
	w := p.st.Live.Waveform
	if w == nil || w.Tempo.BPM == 0 {
		return graph.Tempo{}, false
	}
	now := p.timing().Tempo
	found := graph.Tempo{BPM: w.Tempo.BPM, Offset: w.Tempo.Offset, BeatsPerBar: now.BeatsPerBar}
	return found, found.Rate() != now.Rate() || found.Offset != now.Offset
}

// picture returns the waveform as a picture, which it draws again only after a pan or a zoom.
func (s *soundRow) picture(key waveformKey) *image.RGBA {
	if key == s.drawn {
		return s.waveform
	}
	s.drawn = key
	s.waveform = image.NewRGBA(image.Rectangle{Max: key.size})
	ink := color.RGBA(theme.Mix(theme.Sunken, theme.Output, 0.45))
	perPixel := key.length / float64(key.size.X)
	loudest := max(key.waveform.Peak(0, graph.MaxDuration), 0.05)
	for x := range key.size.X {
		from := key.from + float64(x)*perPixel
		height := int(math.Ceil(key.waveform.Peak(from, from+perPixel) / loudest * float64(key.size.Y)))
		for y := range height {
			s.waveform.SetRGBA(x, (key.size.Y-height)/2+y, ink)
		}
	}
	return s.waveform
}

// drawBeats paints a short line on each beat and a long one on each bar, or fewer where they would crowd.
func (p pane) drawBeats(r image.Rectangle) {
	v := &p.viewport
	tempo := p.timing().Tempo
	step := beatStep(float64(p.c.Dp(theme.Pad))*v.perPixel()*tempo.Rate()/60, tempo)
	for beat := math.Ceil(tempo.Beat(v.from)/step) * step; tempo.Seconds(beat) <= v.from+v.length; beat += step {
		x := v.x(tempo.Seconds(beat))
		line := image.Rect(x, r.Min.Y, x+1, r.Max.Y)
		if int(beat)%tempo.Bar() != 0 {
			line = p.c.Bottom(&line, theme.Pad)
		}
		p.c.Fill(line, theme.Muted)
	}
}
