package viewer

import (
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

var penFaces = [...]widget.Face{
	selectMode:    {Label: "Select", Tip: "Select and move points and shapes"},
	drawMode:      {Label: "Pen", Tip: "Draw a shape, or insert points in one"},
	rectangleMode: {Label: "Rectangle", Tip: "Drag a rectangle"},
	ellipseMode:   {Label: "Ellipse", Tip: "Drag an ellipse"},
}

var operations = []bezier.Operation{bezier.Add, bezier.Subtract, bezier.Intersect, bezier.Exclude}

// penBar holds the pen's controls above the picture, and its menu.
type penBar struct {
	modes            [len(penFaces)]widget.Button
	more             widget.Button
	operation, param widget.Dropdown
	menu             widget.Menu
}

// toolbar lays out the pen's controls over r, unless that is empty. Those that do not fit are still in the menu.
func (t *penTool) toolbar(c *widget.Context, r image.Rectangle, st *ui.State) {
	if r.Empty() {
		return
	}
	c.Fill(r, theme.Panel)
	r = c.Inset(r, theme.Pad, theme.Gap)
	for mode, face := range penFaces {
		face.Look = widget.Toggle(t.mode == penMode(mode))
		if t.bar.modes[mode].Left(c, &r, face) {
			t.setMode(penMode(mode))
		}
	}
	more := widget.Face{Label: "Edit…", Tip: "What can be done with the selected points"}
	place := widget.CutRight(&r, more.Width(c))
	if t.bar.more.Layout(c, place, more) {
		t.bar.menu.Open(place, -1)
	}
	const dropdownWidth = 96
	if len(t.params) > 1 {
		current := st.Keys(t.target).Param
		label := func(p *effects.Param) string { return ui.SentenceCase(p.UI.Label) }
		p := choose(c, c.Right(&r, dropdownWidth), &t.bar.param, "Edited path", t.params, current, label)
		if p != current {
			t.edit(st, graph.NodeTarget{Node: t.target.Node, Target: graph.Whole(p.Name)})
		}
	}
	if shapes := t.selectedShapes(); len(shapes) > 0 && shapes[0] < len(t.path) && r.Dx() >= c.Dp(dropdownWidth) {
		current := t.path[shapes[0]].Operation
		place := c.Inset(c.Right(&r, dropdownWidth), theme.Gap, 0)
		if o := choose(c, place, &t.bar.operation, "Combine", operations, current, operationName); o != current {
			t.setOperation(st, o)
		}
	}
	t.layOutMenu(c, st)
}

func operationName(o bezier.Operation) string { return ui.SentenceCase(o.String()) }

func (t *penTool) setOperation(st *ui.State, o bezier.Operation) {
	t.changeShapes(st, "Combine shapes", func(s *bezier.Shape) { s.Operation = o })
}

// openMenu opens the menu at the pointer. It first selects what lies there, unless that is selected.
func (t *penTool) openMenu(h penHit, at image.Point) {
	t.drawing = false
	switch {
	case t.selected[h.id]:
	case h.part == anchorPart:
		t.selectOnly(h.id)
	case h.part == outlinePart:
		t.selectShapes(h.id.shape)
	}
	t.bar.menu.Open(image.Rectangle{Min: at, Max: at}, -1)
}

func (t *penTool) layOutMenu(c *widget.Context, st *ui.State) {
	if !t.bar.menu.IsOpen() {
		return
	}
	var items []widget.Item
	var actions []func()
	shapes := t.selectedShapes()
	add := func(item widget.Item, action func()) {
		item.Disabled = len(shapes) == 0
		items = append(items, item)
		actions = append(actions, action)
	}
	all := func(test func(bezier.Shape) bool) bool {
		return len(shapes) > 0 && !slices.ContainsFunc(shapes, func(i int) bool { return !test(t.path[i]) })
	}
	add(widget.Item{Label: "Select all", Detail: "Ctrl+A"}, t.selectAll)
	items[0].Disabled = len(t.path) == 0
	add(widget.Item{Label: "Smooth points", Divided: true}, func() { t.setSmooth(st, true) })
	add(widget.Item{Label: "Corner points"}, func() { t.setSmooth(st, false) })
	add(widget.Item{Label: "Delete points", Detail: "Del"}, func() { t.deleteSelected(st) })
	closed := all(func(s bezier.Shape) bool { return s.Closed })
	add(widget.Item{Label: "Closed", Checked: closed, Divided: true}, func() {
		t.changeShapes(st, "Open or close shapes", func(s *bezier.Shape) { s.Closed = !closed })
	})
	add(widget.Item{Label: "Reverse direction"}, func() {
		t.changeShapes(st, "Reverse shapes", (*bezier.Shape).Reverse)
		t.selectShapes(shapes...)
	})
	add(widget.Item{Label: "Duplicate shapes"}, func() { t.putLast(st, "Duplicate shapes", true) })
	add(widget.Item{Label: "Bring to front"}, func() { t.putLast(st, "Bring shapes to front", false) })
	for _, o := range operations {
		item := widget.Item{Label: operationName(o), Divided: o == bezier.Add}
		item.Checked = all(func(s bezier.Shape) bool { return s.Operation == o })
		add(item, func() { t.setOperation(st, o) })
	}
	if picked, ok := t.bar.menu.Layout(c, items); ok {
		actions[picked]()
		c.Redraw()
	}
}
