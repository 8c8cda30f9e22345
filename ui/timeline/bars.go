package timeline

import (
	"image"
	"image/color"
	"math"
	"strings"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// barOf returns the start and the end of a node's bar, in seconds. The bar is its span, which a clip also has.
func (p pane) barOf(g *group) (start, end float64) {
	span := g.node.Active
	return span.Start, span.EndOr(max(p.st.Project.Duration(), span.Start+p.timing().Seconds(1)))
}

// hasBar reports whether a node's bar can be moved. That of a node which is always active can only be trimmed.
func (g *group) hasBar() bool { return g.isClip || g.node.Active != graph.Interval{} }

func (p pane) drawBar(g *group, r image.Rectangle) {
	c := p.c
	v := &p.viewport
	start, end := p.barOf(g)
	r = c.Inset(r, 0, 3)
	bar := v.between(r, start, end)
	colour := theme.Panel
	switch {
	case g.isClip:
		colour = theme.Mix(theme.Canvas, theme.Signal(effects.Picture), 0.4)
	case g.hasBar():
		colour = theme.Mix(theme.Canvas, theme.Accent, 0.3)
	}
	if p.st.Selection.Has(g.node.ID) {
		colour = theme.Mix(colour, theme.Ink, 0.08)
	}
	name := string(g.node.ID) + " bar"
	c.Fill(bar, colour)
	c.Name(bar, name)
	if g.isClip && !bar.Empty() {
		p.drawClip(g, bar, colour)
	}
	for i, seconds := range [...]float64{start, end} {
		if !v.shows(seconds) {
			continue
		}
		x := v.x(seconds)
		grip := image.Rect(x-i*c.Dp(3), r.Min.Y, x+(1-i)*c.Dp(3), r.Max.Y)
		c.Fill(grip, theme.Mix(colour, theme.Ink, 0.35))
		c.Name(grip, name+[...]string{" start", " end"}[i])
		showCursor(c, c.Inset(grip, -theme.Gap, 0), pointer.CursorColResize)
	}
}

// drawClip marks where each pass through the file begins, shades the time in which the clip only holds a frame,
// and says how it plays.
func (p pane) drawClip(g *group, bar image.Rectangle, colour color.NRGBA) {
	c := p.c
	v := &p.viewport
	clip := g.clip
	start, length := clip.Passes(p.st.Status.ClipLengths[g.node.ID])
	switch {
	case length > 0 && !clip.Repeat:
		held := theme.Mix(colour, theme.Canvas, 0.55)
		c.Fill(v.between(bar, math.Inf(-1), start), held)
		c.Fill(v.between(bar, start+length, math.Inf(1)), held)
	case length > float64(c.Dp(theme.Pad))*v.perPixel():
		for pass := math.Ceil((v.at(bar.Min.X+1) - start) / length); v.x(start+pass*length) < bar.Max.X; pass++ {
			x := v.x(start + pass*length)
			c.Fill(image.Rect(x, bar.Min.Y, x+1, bar.Max.Y), theme.Canvas)
		}
	}
	notes := []string{p.st.Title(g.node)}
	if clip.Even && clip.Rate != 1 {
		notes = append(notes, "× "+widget.FormatNumber(clip.Rate))
	}
	if clip.Reverse {
		notes = append(notes, "reversed")
	}
	if clip.Bounce {
		notes = append(notes, "bouncing")
	}
	c.Text(c.Inset(bar, theme.Pad, 0), strings.Join(notes, "  ·  "), theme.Caption.In(theme.Ink))
}

// pressBar trims a bar at an end, or moves it. It reports false if the press is beside the bar.
func (p pane) pressBar(current *group, e press) (gesture, bool) {
	// Each step of the drag starts from this copy, which the edits do not change.
	g := &group{node: current.node, lanes: current.lanes, clip: current.clip, isClip: current.isClip}
	start, end := p.barOf(g)
	toStart, toEnd := abs(e.at.X-p.viewport.x(start)), abs(e.at.X-p.viewport.x(end))
	frame := p.timing().Seconds(1)
	var edit func(drag) graph.Edit
	switch seconds := p.viewport.at(e.at.X); {
	case toEnd <= min(toStart, p.c.Dp(6)):
		edit = func(d drag) graph.Edit {
			return g.trim(openEnded(start, max(p.dragged(end, d), start+frame), p.st.Project.Duration()))
		}
	case toStart <= p.c.Dp(6):
		edit = func(d drag) graph.Edit {
			return g.trim(graph.Interval{Start: max(min(p.dragged(start, d), end-frame), 0), End: g.node.Active.End})
		}
	case seconds > start && seconds < end && g.hasBar():
		edit = func(d drag) graph.Edit {
			by := max(p.dragged(start, d), frame-end+start) - start
			if !g.isClip {
				by = max(by, -start)
			}
			return g.move(by, !d.modifiers.Contain(key.ModAlt), p.timing())
		}
	default:
		return gesture{}, false
	}
	p.keys.choose(p.st, selection{active: keyRef{NodeTarget: graph.NodeTarget{Node: g.node.ID}}})
	return gesture{drag: func(d drag) {
		p.st.Do(ui.Edit{Edit: edit(d), Continues: d.phase == widget.Continued})
	}}, true
}

// trim returns the edit that gives the bar other ends.
func (g *group) trim(span graph.Interval) graph.Edit {
	if g.isClip {
		return g.clip.Trim(span)
	}
	return graph.SetSpan{Node: g.node.ID, Span: span}
}

// move returns the edit that moves the bar by some seconds. If withKeys is set, the node's keyframes move with it,
// except for those that follow the loop.
func (g *group) move(by float64, withKeys bool, t graph.Timeline) graph.Edit {
	span := g.node.Active
	span.Start = max(onFrame(span.Start+by, t), 0)
	if span.End != 0 {
		span.End = onFrame(span.End+by, t)
	}
	batch := graph.Batch{Name: "Move span", Edits: []graph.Edit{graph.SetSpan{Node: g.node.ID, Span: span}}}
	if g.isClip {
		batch = graph.Batch{Name: "Move clip", Edits: []graph.Edit{g.clip.Move(by)}}
	}
	for _, l := range g.lanes {
		keys := l.Curve.Keys()
		for i := range keys {
			if withKeys && !l.FollowLoop() {
				keys[i].Time = onFrame(keys[i].Time+by, t)
			}
		}
		batch.Edits = append(batch.Edits, l.Set(expr.NewCurve(l.Curve.Ends(), keys...)))
	}
	return batch
}

// barCommands returns the commands for a node's span and its clip.
func (p pane) barCommands(g *group) []command {
	span := g.node.Active
	trim := func(label string, to graph.Interval) command {
		return command{Item: widget.Item{Label: label, Disabled: to == span}, run: func() { p.st.Edit(g.trim(to)) }}
	}
	commands := []command{
		trim("Start at the playhead", startingAt(span, p.st.Seconds())),
		trim("End at the playhead", endingAt(span, p.timing().Seconds(p.st.Frame()+1))),
		trim("Always active", graph.Interval{}),
	}
	if !g.isClip {
		return commands
	}
	start, length := g.clip.Passes(p.st.Status.ClipLengths[g.node.ID])
	once := trim("Trim to one pass", graph.Interval{Start: max(start, 0), End: start + length})
	once.Disabled = once.Disabled || length == 0 || start+length <= 0
	toggle := func(label, uniform string, on bool) command {
		param := g.clip.Param(uniform)
		return command{Item: widget.Item{Label: label, Checked: on, Disabled: param == ""}, run: func() {
			p.st.Edit(graph.SetValue{Node: g.node.ID, Param: param, Value: effects.Bool(!on)})
		}}
	}
	reverse := toggle("Reverse", effects.ClipReverse, g.clip.Reverse)
	reverse.Divided = true
	bounce := toggle("Bounce", effects.ClipBounce, g.clip.Bounce)
	bounce.Disabled = bounce.Disabled || !g.clip.Repeat
	return append(commands, once, reverse, toggle("Loop", effects.ClipRepeat, g.clip.Repeat), bounce)
}
