package canvas

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const (
	plotSamples = 80
	plotSeconds = 5 // the longest time that a plot shows
	plotScale   = 2 // pixels of a plot's picture for each sample
)

// plotter keeps the plots of the value nodes that are in view.
type plotter struct {
	sampler ui.SamplerCache
	plots   map[graph.NodeID]*plot
	drawn   map[graph.NodeID]*plot // those that this frame has drawn
}

// plot shows the first value of a value node. One that depends only on time is sampled over a few seconds around the
// playhead. One that depends on live input shows the values that the player has reported last.
type plot struct {
	sampler *graph.Sampler // from which samples came
	start   float64        // the time of the first sample, in seconds
	frame   int            // of the last sample of a live plot
	samples []effects.Value
	picture *image.RGBA
}

// begin starts a frame, and drops the plots that the last frame did not draw.
func (p *plotter) begin() {
	p.plots, p.drawn = p.drawn, p.plots
	clear(p.drawn)
}

// plotOf returns the plot of a node, which is empty if it is new.
func (p *plotter) plotOf(id graph.NodeID) *plot {
	if p.drawn == nil {
		p.drawn = map[graph.NodeID]*plot{}
	}
	p.drawn[id] = p.plots[id]
	if p.drawn[id] == nil {
		p.drawn[id] = new(plot)
	}
	return p.drawn[id]
}

// drawPlot draws the plot of a value node over r, with its present value.
func (f frame) drawPlot(n *node, r image.Rectangle) {
	st := f.st
	path := graph.PathID(st.Scope, n.ID)
	name := n.shape.Values[0]
	p := f.plotter.plotOf(path)
	sampler := f.plotter.sampler.Get(st)
	reads := sampler.Reads(path, name)
	var now effects.Value
	playhead := -1.0
	if reads.Has(expr.OnInputs) {
		now = st.Status.Moving[player.Param{Node: n.ID, Name: name}]
		p.record(now, st.Status.Frame)
	} else {
		length := min(st.Project.Timeline.Seconds(st.Project.Frames()), plotSeconds)
		start := math.Floor(st.Seconds()/length) * length
		p.sample(sampler, path, name, start, length)
		playhead = (st.Seconds() - start) / length
		now = sampler.Value(path, name, st.Seconds())
	}
	f.c.Image(r, p.picture)
	if reads != 0 && playhead >= 0 {
		x := r.Min.X + int(playhead*float64(r.Dx()))
		f.c.Fill(image.Rect(x, r.Min.Y, x+f.c.Dp(1), r.Max.Y), theme.Ink)
	}
	if f.view.zoom >= labelZoom && now.IsSet() && !isColour(now) {
		f.drawTag(r, readout(now), f.zoomed(theme.Caption).In(theme.Ink))
	}
}

// sample takes the samples of a span of time, unless the plot has them.
func (p *plot) sample(sampler *graph.Sampler, node graph.NodeID, name string, start, length float64) {
	if p.sampler == sampler && p.start == start {
		return
	}
	samples := make([]effects.Value, plotSamples)
	for i := range samples {
		samples[i] = sampler.Value(node, name, start+length*(float64(i)+0.5)/plotSamples)
	}
	if !slices.EqualFunc(samples, p.samples, effects.Value.Equal) { // Most edits leave most plots as they are.
		p.picture = render(samples)
	}
	p.sampler = sampler
	p.start = start
	p.samples = samples
}

// record adds the value of a frame at the end of the plot.
func (p *plot) record(v effects.Value, frame int) {
	if p.sampler != nil || p.samples == nil {
		*p = plot{samples: slices.Repeat([]effects.Value{v}, plotSamples)}
	} else if frame == p.frame && v.Equal(p.samples[plotSamples-1]) {
		return
	}
	p.frame = frame
	p.samples = append(p.samples[1:], v)
	p.picture = render(p.samples)
}

func isColour(v effects.Value) bool { return len(v.Vec) > 2 }

// level returns the number that a plot shows for a value that is not a colour.
func level(v effects.Value) float64 {
	if len(v.Vec) > 0 {
		return v.Vec[0]
	}
	return v.Num
}

// readout spells a number, or the numbers of a point.
func readout(v effects.Value) string {
	numbers := v.Vec
	if len(numbers) == 0 {
		numbers = []float64{v.Num}
	}
	var parts []string
	for _, x := range numbers {
		parts = append(parts, strconv.FormatFloat(x, 'f', 2, 64))
	}
	return strings.Join(parts, ", ")
}

// render draws samples from left to right: colours as bands, and numbers as a line. The line's scale reaches at least
// from 0 to 1.
func render(samples []effects.Value) *image.RGBA {
	const height, margin = graph.PlotHeight, 3
	picture := image.NewRGBA(image.Rect(0, 0, len(samples)*plotScale, height))
	fill := func(column, top, bottom int, col color.NRGBA) {
		for y := max(top, 0); y < min(bottom, height); y++ {
			picture.SetRGBA(column, y, color.RGBA(col)) // The colour is opaque.
		}
	}
	low, high := 0.0, 1.0
	for _, v := range samples {
		low, high = min(low, level(v)), max(high, level(v))
	}
	y := func(v effects.Value) int { return margin + int((high-level(v))/(high-low)*(height-2*margin)) }
	before := y(samples[0])
	for i := range picture.Rect.Dx() {
		v := samples[i/plotScale]
		if isColour(v) {
			channel := func(c int) uint8 { return uint8(min(max(v.Vec[c], 0), 1)*255 + 0.5) }
			fill(i, 0, height, color.NRGBA{R: channel(0), G: channel(1), B: channel(2), A: 0xff})
			continue
		}
		next := samples[min(i/plotScale+1, len(samples)-1)]
		top := y(v) + (y(next)-y(v))*(i%plotScale)/plotScale
		fill(i, 0, height, theme.Sunken)
		fill(i, top, height, theme.Mix(theme.Sunken, theme.Driven, 0.2))
		fill(i, min(top, before)-1, max(top, before)+1, theme.Driven)
		before = top
	}
	return picture
}

// drawTag writes a short text in the bottom right corner of r.
func (f frame) drawTag(r image.Rectangle, text string, style theme.Style) {
	tag := widget.CutBottom(&r, f.c.Sp(style.Size)*3/2)
	tag = widget.CutRight(&tag, f.c.TextWidth(text, style)+f.view.px(10))
	f.c.Fill(tag, theme.Raised)
	f.c.TextCenter(tag, text, style)
}
