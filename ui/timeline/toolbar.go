package timeline

import (
	"image"
	"image/color"
	"math"
	"sync"

	"gioui.org/unit"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// easings are the eases that the toolbar offers, in its order.
var easings = []struct {
	name string
	ease expr.Ease
}{
	{"Smooth", expr.Ease{Easing: expr.Smooth}},
	{"Auto", expr.Ease{Easing: expr.Auto}},
	{"Linear", expr.Ease{Easing: expr.Linear}},
	{"Ease in", expr.Ease{Easing: expr.EaseIn}},
	{"Ease out", expr.Ease{Easing: expr.EaseOut}},
	{"Hold", expr.Ease{Easing: expr.Hold}},
	{"Overshoot", expr.Ease{Easing: expr.Overshoot}},
	{"Anticipate", expr.Ease{Easing: expr.Anticipate}},
	{"Bounce", expr.Ease{Easing: expr.Bounce}},
	{"Elastic", expr.Ease{Easing: expr.Elastic}},
	{"Steps", expr.Ease{Easing: expr.Steps, Steps: 4}},
	{"Bézier", expr.Ease{Easing: expr.Bezier, Out: expr.Handle{X: 0.6}, In: expr.Handle{X: 0.2, Y: 1}}},
}

var endsNames = []string{
	expr.HoldEnds:  "Hold the ends",
	expr.Cycle:     "Cycle",
	expr.PingPong:  "Back and forth",
	expr.CloseLoop: "Close the loop",
}

// toolbar has the pane's switches, and the controls of the selected keyframes.
type toolbar struct {
	curves, remove, marker, cache, whole, close widget.Button
	snapping, easing, ends                      widget.Dropdown
	time, length, steps                         widget.Slider
	value                                       valueEditor
	settings                                    settings
}

func (b *toolbar) layout(p pane, r image.Rectangle) (closed bool) {
	c := p.c
	wide := r.Dx() > c.Dp(620)
	closed = b.close.Right(c, &r, widget.Face{Icon: assets.CloseIcon, Tip: "Hide the timeline (K)", Look: widget.Quiet})
	b.settings.layout(p, c.Right(&r, theme.Row+theme.Gap))
	caching := p.st.Status.Caching
	cache := widget.Face{Label: "Cache", Tip: "Keep drawn frames, to play them at full rate"}
	cache.Look = widget.Toggle(caching)
	if (wide || !p.HasSelection(p.st)) && b.cache.Right(c, &r, cache) {
		p.st.Do(ui.Cache{On: !caching})
	}
	if wide && b.marker.Right(c, &r, widget.Face{Icon: assets.PresetIcon, Tip: "Add a marker (Shift+M)"}) {
		AddMarker(p.st)
	}
	if p.viewport.zoomed && b.whole.Right(c, &r, widget.Face{Icon: assets.FrameIcon, Tip: "Show the whole project"}) {
		p.viewport.zoomed = false
	}
	curves := widget.Face{Icon: assets.DriverIcon, Tip: "Curve editor (Shift+K)", Look: widget.Toggle(p.showCurves)}
	if b.curves.Left(c, &r, curves) {
		p.ToggleCurves()
	}
	c.Left(&r, theme.Gap)
	l, index, selected := p.activeKey()
	if wide || !selected {
		at := c.Left(&r, nameWidth-theme.Row-3*theme.Pad)
		c.Left(&r, theme.Pad)
		c.Name(at, "Snapping")
		if i, ok := b.snapping.Pick(c, at, snappingNames, int(p.snapping)); ok {
			p.snapping = snapping(i)
		}
	}
	if selected {
		b.layoutKeyControls(p, r, l, index)
	} else {
		c.Text(r, p.hint(), theme.Caption)
	}
	return closed
}

func (p pane) hint() string {
	switch left := p.st.Status.Simulating; {
	case left > 0:
		return "Simulating up to the playhead: " + diag.Count(left, "frame") + " to go"
	case p.showCurves:
		return "Click a name to show its curve  ·  Select a keyframe to see its handles"
	}
	return "Double-click a lane to add a keyframe  ·  Drag a box to select  ·  The wheel zooms"
}

// layoutKeyControls shows the active keyframe. A change of value applies to the selected keyframes in its lane, and
// any other change to the whole selection. The controls that do not fit are left out.
func (b *toolbar) layoutKeyControls(p pane, r image.Rectangle, l *lane, index int) {
	c := p.c
	place := func(name string, width unit.Dp) (at image.Rectangle, fits bool) {
		if r.Dx() < c.Dp(width) {
			return at, false
		}
		at = c.Left(&r, width)
		c.Left(&r, theme.Gap)
		c.Name(at, name)
		return at, true
	}
	if b.remove.Right(c, &r, widget.Face{Icon: assets.DeleteIcon, Tip: "Delete the selected keyframes"}) {
		p.Delete(p.st)
		return
	}
	key := l.term.Curve.Key(index)
	count := p.keys.selected.count()
	if at, ok := place("Keyframe time", 68); ok {
		b.layoutTime(p, at, key.Time)
	}
	if at, ok := place("Keyframe value", valueWidth(l, key.Value)); ok {
		b.value.layout(p, at, l, key.Value)
	}
	if l.term.Blend != expr.BlendNone || count > 1 {
		if at, ok := place("Easing", 96); ok {
			b.layoutEasing(p, at, key.Ease)
		}
	}
	if key.Ease.Easing == expr.Steps {
		if at, ok := place("Number of steps", 64); ok {
			scale := widget.Scale{Min: 1, Max: expr.MaxSteps, Whole: true, Loose: true, Unit: " steps"}
			if n, phase := b.steps.Layout(c, at, float64(key.Ease.Steps), scale); phase != widget.Unchanged {
				p.setEase(p.st, expr.Ease{Easing: expr.Steps, Steps: int(n)}, phase)
			}
		}
	}
	if first, last := p.keys.selected.extent(); last > first {
		if at, ok := place("Length of the selection", 84); ok {
			b.layoutLength(p, at, last-first)
		}
	}
	if at, ok := place("Outside the keyframes", 120); ok {
		if i, ok := b.ends.Pick(c, at, endsNames, int(l.Curve.Ends())); ok {
			setEnds(p.st, expr.Extrapolation(i), p.selectedLanes())
		}
	}
	if label := diag.Count(count, "keyframe"); count > 1 && c.TextWidth(label, theme.Caption) <= r.Dx() {
		c.Text(r, label, theme.Caption)
	}
}

// layoutTime edits the time of the active keyframe, in frames if the ruler shows those.
func (b *toolbar) layoutTime(p pane, r image.Rectangle, seconds float64) {
	scale := widget.Scale{Min: -expr.MaxKeyTime, Max: expr.MaxKeyTime, Loose: true, Unit: " s"}
	perSecond := 1.0
	if p.unit == ui.InFrames {
		perSecond = p.timing().Rate()
		reach := expr.MaxKeyTime * perSecond
		scale = widget.Scale{Min: -reach, Max: reach, Loose: true, Whole: true, Unit: " f"}
	}
	if v, phase := b.time.Layout(p.c, r, roundTo(seconds*perSecond, 0.001), scale); phase != widget.Unchanged {
		p.moveKeys(p.st, p.timing().Snap(v/perSecond), phase, nil)
	}
}

// layoutLength edits the time from the first selected keyframe to the last, which stretches all those between.
func (b *toolbar) layoutLength(p pane, r image.Rectangle, length float64) {
	scale := widget.Scale{Min: p.timing().Seconds(1), Max: expr.MaxKeyTime, Loose: true, Unit: " s long"}
	v, phase := b.length.Layout(p.c, r, roundTo(length, 0.001), scale)
	if phase == widget.Unchanged {
		return
	}
	p.keys.begin(&p.outline, phase)
	first, last := p.keys.before.extent()
	p.scaleKeys(p.st, "Scale keyframes", first, p.timing().Snap(v)/(last-first), phase)
}

func (b *toolbar) layoutEasing(p pane, r image.Rectangle, current expr.Ease) {
	var shown widget.Item
	for _, e := range easings {
		if e.ease.Easing == current.Easing {
			shown.Label = e.name
		}
	}
	i, ok := b.easing.Layout(p.c, r, shown, func() (items []widget.Item) {
		for i, e := range easings {
			item := widget.Item{Label: e.name, Checked: e.name == shown.Label, Swatch: easingPictures()[i]}
			items = append(items, item)
		}
		return items
	})
	if ok {
		p.setEase(p.st, easings[i].ease, widget.Began)
	}
}

// easingPictures returns a small graph of each of the easings, for their menu.
var easingPictures = sync.OnceValue(func() (pictures []*image.RGBA) {
	const width, height, margin = 72, 16, 2
	for _, e := range easings {
		picture := image.NewRGBA(image.Rect(0, 0, width, height))
		y := func(x int) int {
			progress := 1.0
			if x < width-1 {
				progress = e.ease.Progress(float64(x) / (width - 1))
			}
			return height - 1 - margin - int(math.Round(progress*(height-1-2*margin)))
		}
		for x := range width {
			from, to := y(max(x-1, 0)), y(x)
			for row := min(from, to); row <= max(from, to); row++ {
				picture.SetRGBA(x, row, color.RGBA(theme.Driven))
			}
		}
		pictures = append(pictures, picture)
	}
	return pictures
})
