package inspector

import (
	"fmt"
	"image"

	"gioui.org/io/pointer"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// layerList holds the rows of a node's layers, and the drag that reorders them.
type layerList struct {
	rows []*layerRow // from the lowest layer

	dragged  int // the number of the layer that the pointer holds, or 0
	from, at image.Point
	moving   bool
}

// layerRow holds the widgets of the heading of one layer.
type layerRow struct {
	area                  widget.Area
	open, visible, remove widget.Button
	raise, lower          widget.Button
	rect                  image.Rectangle // as it was last laid out
}

// layerRows lists the layers from the top one down, with the settings of the chosen layer under its heading.
func (f implicitForm) layerRows(rest *image.Rectangle) {
	list := &f.widgets.layers
	count := f.n.LayerCount()
	for len(list.rows) < count {
		list.rows = append(list.rows, new(layerRow))
	}
	list.rows = list.rows[:count]
	if list.dragged > count { // An undo has removed the layer during the drag.
		list.dragged = 0
	}
	if count == 0 {
		paragraph(f.c, rest, "Wire a picture to the node's spare port to add a layer.", theme.Label)
	}
	chosen := f.st.ChosenLayer(f.n)
	for layer := count; layer >= 1; layer-- {
		f.layerHeading(rest, layer, layer == chosen)
		if layer == chosen {
			f.paramRows(rest, effects.LayerParams(layer))
			f.layerOrder(rest, layer)
		}
	}
	if to := list.target(); list.moving && list.dragged != 0 && to != list.dragged {
		line := list.rows[to-1].rect
		if to > list.dragged {
			f.c.Fill(f.c.Top(&line, 2), theme.Accent)
		} else {
			f.c.Fill(f.c.Bottom(&line, 2), theme.Accent)
		}
	}
}

// target returns the number of the layer whose heading is nearest to the pointer.
func (l *layerList) target() (nearest int) {
	distance := func(layer int) int {
		r := l.rows[layer-1].rect
		return max(r.Min.Y-l.at.Y, l.at.Y-r.Max.Y)
	}
	for layer := 1; layer <= len(l.rows); layer++ {
		if nearest == 0 || distance(layer) < distance(nearest) {
			nearest = layer
		}
	}
	return nearest
}

func (f implicitForm) layerHeading(rest *image.Rectangle, layer int, chosen bool) {
	c := f.c
	list := &f.widgets.layers
	w := list.rows[layer-1]
	rule(c, rest)
	w.rect = c.Top(rest, theme.Row+theme.Pad)
	if chosen || list.moving && list.dragged == layer {
		c.Fill(w.rect, theme.Raised)
	}
	if chosen {
		c.Top(rest, theme.Pad-2)
	}
	r := c.Inset(w.rect, theme.Gap, theme.Pad/2)
	name := fmt.Sprint("layer ", layer)
	if w.open.Left(c, &r, widget.Face{Icon: disclosure(chosen), Tip: "Open " + name, Look: widget.Quiet}) {
		f.st.Do(ui.SelectLayer{Node: f.n.ID, Number: layer})
	}
	if w.remove.Right(c, &r, widget.Face{Icon: assets.DeleteIcon, Tip: "Delete " + name, Look: widget.Quiet}) {
		f.st.Edit(graph.DeleteLayer{Node: f.n.ID, Layer: layer})
	}
	visible := effects.LayerVisible.Of(layer)
	shown := f.value(visible).Num != 0
	eye := widget.Face{Icon: assets.ViewIcon, Tip: "Show or hide " + name, Look: widget.Toggle(shown)}
	if w.visible.Right(c, &r, eye) {
		f.st.Edit(graph.SetValue{Node: f.n.ID, Param: visible, Value: effects.Bool(!shown)})
	}
	f.dragLayer(r, layer)
	c.Name(r, name)
	c.Right(&r, theme.Gap)
	widget.CutRight(&r, c.TextRight(r, f.layerSummary(layer), theme.Caption)+c.Dp(theme.Gap))
	c.Text(r, fmt.Sprintf("%d  %s", layer, f.sourceName(f.n.Inputs[effects.LayerPicture.Of(layer)].From)), theme.Strong)
}

// layerSummary words a layer's blend mode and its opacity.
func (f implicitForm) layerSummary(layer int) string {
	mode, _ := f.def.Param(effects.LayerMode.Of(layer))
	text := fmt.Sprintf("%.0f%%", 100*f.value(effects.LayerOpacity.Of(layer)).Num)
	for _, choice := range mode.Choices {
		if choice.Value.Equal(f.value(mode.Name)) {
			text = ui.ChoiceLabel(choice) + "  " + text
		}
	}
	return text
}

// dragLayer handles the pointer over a layer's heading. A click chooses the layer, and a drag moves it.
func (f implicitForm) dragLayer(r image.Rectangle, layer int) {
	list := &f.widgets.layers
	for e := range list.rows[layer-1].area.Events(f.c, r, pointer.CursorGrab) {
		list.at = e.Position.Round()
		switch e.Kind {
		case pointer.Press:
			list.dragged = layer
			list.from = list.at
			list.moving = false
		case pointer.Drag:
			list.moving = list.moving || f.c.Moved(list.from, list.at)
		case pointer.Release:
			to := layer
			if list.moving {
				to = list.target()
			}
			f.moveLayer(layer, to)
			list.dragged = 0
		case pointer.Cancel:
			list.dragged = 0
		}
	}
}

// layerOrder lays out the buttons that reorder a layer without a drag.
func (f implicitForm) layerOrder(rest *image.Rectangle, layer int) {
	w := f.widgets.layers.rows[layer-1]
	label, bar := row(f.c, rest, 1)
	f.c.Text(label, "Order", theme.Label)
	if w.raise.Left(f.c, &bar, widget.Face{Label: "Raise", Look: widget.Plain}) {
		f.moveLayer(layer, min(layer+1, f.n.LayerCount()))
	}
	f.c.Left(&bar, theme.Gap)
	if w.lower.Left(f.c, &bar, widget.Face{Label: "Lower", Look: widget.Plain}) {
		f.moveLayer(layer, max(layer-1, 1))
	}
	f.c.Top(rest, theme.Pad-2)
}

// moveLayer gives a layer a number, and chooses it.
func (f implicitForm) moveLayer(from, to int) {
	if from != to {
		f.st.Edit(graph.MoveLayer{Node: f.n.ID, From: from, To: to})
	}
	f.st.Do(ui.SelectLayer{Node: f.n.ID, Number: to})
}
