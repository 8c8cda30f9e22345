package timeline

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"gioui.org/io/pointer"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// layoutNames lays out the column of names for the rows that are in view, and cuts the height of all rows from rest.
func (p pane) layoutNames(rest *image.Rectangle, view image.Rectangle) {
	column := p.c.Left(&view, nameWidth-theme.Pad)
	for row, r := range p.outline.rowsIn(p.c, column, rest.Min.Y) {
		if row.lane == nil {
			p.layoutGroupName(row.group, r)
		} else {
			p.layoutLaneName(row.lane, r)
		}
	}
	p.revealSelected(column, rest.Min.Y)
	widget.CutTop(rest, len(p.outline.rows)*p.c.Dp(rowHeight))
}

// revealSelected scrolls to a node that has just been selected, unless one of its rows is in view. When the selected
// node gains a lane, it scrolls to show all its rows.
func (p pane) revealSelected(view image.Rectangle, top int) {
	id := p.outline.source.selected
	lanes := 0
	if g := p.outline.groups[id]; g != nil && !g.collapsed {
		lanes = len(g.lanes)
	}
	changed := id != p.revealed
	grown := !changed && lanes > p.revealedLanes && p.outline.updates > 1
	p.revealed = id
	p.revealedLanes = lanes
	if !changed && !grown {
		return
	}
	i := slices.IndexFunc(p.outline.rows, func(r row) bool { return r.group.node.ID == id })
	above := view.Min.Y - (top + i*p.c.Dp(rowHeight))
	below := top + (i+1+lanes)*p.c.Dp(rowHeight) - view.Max.Y
	hidden := max(above, below) >= (1+lanes)*p.c.Dp(rowHeight)-p.c.Dp(theme.Gap)
	if i >= 0 && (hidden || grown) {
		p.scroll.By(min(max(below, 0), -above))
		p.c.Redraw()
	}
}

func (p pane) layoutGroupName(g *group, r image.Rectangle) {
	c := p.c
	id := g.node.ID
	if p.st.Selection.Has(id) {
		c.Fill(r, theme.Raised)
	}
	for e := range g.area.Events(c, r, pointer.CursorDefault) {
		if e.Kind == pointer.Press {
			p.pressName(e, row{group: g}, g.lanes)
		}
	}
	toggle := c.Left(&r, theme.Row)
	face := widget.Face{Icon: assets.ExpandedIcon, Tip: "Hide the lanes of " + string(id)}
	if g.collapsed {
		face = widget.Face{Icon: assets.CollapsedIcon, Tip: "Show the lanes of " + string(id)}
	}
	if len(g.lanes) > 0 && g.toggle.Layout(c, toggle, face) {
		p.outline.setCollapsed(!g.collapsed, g)
	}
	c.Right(&r, theme.Gap)
	widget.CutLeft(&r, c.Text(r, p.st.Title(g.node), theme.Strong)+c.Dp(theme.Pad))
	if c.TextWidth(string(id), theme.Caption) <= r.Dx() {
		c.TextRight(r, string(id), theme.Caption.In(theme.Faint))
	}
}

func (p pane) layoutLaneName(l *lane, r image.Rectangle) {
	c := p.c
	if p.keys.selected.active.NodeTarget == l.NodeTarget {
		c.Fill(r, theme.Mix(theme.Panel, theme.Selected, 0.5))
	}
	for e := range l.area.Events(c, r, pointer.CursorDefault) {
		if e.Kind == pointer.Press {
			p.pressName(e, row{p.outline.groups[l.Node], l}, []*lane{l})
		}
	}
	value := l.term.At(p.st.Seconds(), p.st.Project.Loop, nil)
	_, onKey := l.Find(p.st.Seconds(), p.timing())
	tip := "Add a keyframe to "
	if onKey {
		tip = "Remove this keyframe from "
	}
	button := c.Right(&r, rowHeight)
	if l.key.Layout(c, button, widget.Face{Tip: tip + l.name()}) {
		p.st.ToggleKey(l.NodeTarget, rounded(value))
	}
	c.Diamond(widget.Middle(button), c.Dp(5), theme.Driven)
	if !onKey {
		c.Diamond(widget.Middle(button), c.Dp(3), theme.Panel)
	}
	c.Left(&r, theme.Row)
	style := theme.Label
	if p.showCurves && p.curves.plots(l) {
		style = theme.Body
		c.Disc(image.Pt(r.Min.X-c.Dp(10), widget.Middle(r).Y), c.Dp(3), p.curves.colour(l, 0))
	}
	if l.term.Blend == expr.BlendColours {
		c.Box(c.Inset(c.Right(&r, 28), 2, theme.Gap), widget.Opaque(value.Vec))
	} else {
		room := r
		room = widget.CutRight(&room, max(r.Dx()-c.TextWidth(l.label, style)-c.Dp(theme.Gap), c.Dp(44)))
		widget.CutRight(&r, c.TextRight(room, formatValue(l.Param, value), theme.Caption.In(theme.Driven)))
	}
	c.Text(r, l.label, style)
}

// pressName handles a press on the name of a row. The dope sheet selects the keyframes of its lanes, and the curve
// editor shows those lanes.
func (p pane) pressName(e pointer.Event, at row, lanes []*lane) {
	extend := extends(e.Modifiers)
	next := selection{}
	if extend {
		next = p.keys.selected
	} else {
		p.curves.chosen = map[graph.NodeTarget]bool{}
	}
	for _, l := range lanes {
		if p.showCurves {
			p.curves.choose(l)
		} else if at.lane != nil {
			next = next.with(l.NodeTarget, timesBetween(l.Curve, math.Inf(-1), math.Inf(1)))
		}
	}
	next.active = keyRef{NodeTarget: graph.NodeTarget{Node: at.group.node.ID}}
	if at.lane != nil {
		next.active = keyRef{NodeTarget: at.lane.NodeTarget, seconds: at.lane.Curve.Time(0)}
	}
	p.keys.choose(p.st, next)
	if e.Buttons == pointer.ButtonSecondary {
		p.menu.open(e.Position.Round(), p.rowCommands(at))
	}
	p.c.Redraw()
}

// formatValue spells a value briefly.
func formatValue(p *effects.Param, v effects.Value) string {
	if i := choiceIndex(p, v); i >= 0 {
		return ui.ChoiceLabel(p.Choices[i])
	}
	switch v.Kind {
	case effects.BoolKind:
		return [...]string{"Off", "On"}[int(v.Num)]
	case effects.NumberKind:
		return formatNumber(v.Num)
	case effects.VectorKind:
		parts := make([]string, len(v.Vec))
		for i, n := range v.Vec {
			parts[i] = formatNumber(n)
		}
		return strings.Join(parts, ", ")
	case effects.TextKind:
		line, _, _ := strings.Cut(v.Text, "\n")
		return fmt.Sprintf("%.60s", line)
	case effects.PathKind:
		return diag.Count(v.Path().AnchorCount(), "point")
	}
	return diag.Count(v.StopCount(), "stop")
}

func formatNumber(n float64) string { return widget.FormatNumber(roundTo(n, 0.01)) }

// roundTo rounds n to a multiple of step, which is a power of ten, and leaves no error in the decimal digits.
func roundTo(n, step float64) float64 {
	if step >= 1 {
		return math.Round(n/step)*step + 0 // Adding 0 turns -0 into 0.
	}
	return math.Round(n/step)/math.Round(1/step) + 0
}

// rounded returns an interpolated value with no more digits than a slider shows.
func rounded(v effects.Value) effects.Value {
	if v.Kind == effects.PathKind { // No slider shows a path.
		return v
	}
	v.Num = widget.RoundAsShown(v.Num)
	v.Vec = slices.Clone(v.Vec)
	for i, n := range v.Vec {
		v.Vec[i] = widget.RoundAsShown(n)
	}
	return v
}

// choiceIndex returns the index of the parameter's choice that has a value, or -1.
func choiceIndex(p *effects.Param, v effects.Value) int {
	return slices.IndexFunc(p.Choices, func(c effects.Choice) bool { return c.Value.IsSet() && c.Value.Equal(v) })
}
