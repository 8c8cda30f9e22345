package canvas

import (
	"image"
	"math"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// drag is a gesture that began with a press. It changes the document only when it is released.
type drag interface {
	// move updates the drag for the present position of the pointer.
	move(f frame)
	release(f frame)
	// draw paints the drag's feedback over the nodes.
	draw(f frame)
}

// spaceBar is the state of the space bar. It pans while it is held, and plays or pauses if it is only tapped.
type spaceBar struct {
	held, used bool
	lifted     bool // The key was released in this frame. A key that repeats is pressed again at once.
}

func (f frame) handleInput() {
	event.Op(f.c.Ops, f.Canvas)
	all := pointer.ScrollRange{Min: math.MinInt32, Max: math.MaxInt32}
	const kinds = pointer.Enter | pointer.Leave | pointer.Move |
		pointer.Press | pointer.Drag | pointer.Release | pointer.Scroll | pointer.Cancel
	mouse := pointer.Filter{Target: f.Canvas, Kinds: kinds, ScrollX: all, ScrollY: all}
	for e := range f.c.Events(mouse, key.Filter{Focus: widget.Home, Name: key.NameSpace}) {
		switch e := e.(type) {
		case pointer.Event:
			f.handlePointer(e)
		case key.Event:
			f.space.held = e.State == key.Press
			f.space.lifted = e.State == key.Release
		}
	}
	if f.space.lifted {
		if !f.space.used {
			f.do(ui.TogglePlay{})
		}
		f.space = spaceBar{}
	}
}

func (f frame) handlePointer(e pointer.Event) {
	switch e.Kind {
	case pointer.Cancel:
		f.drag = nil
		f.space = spaceBar{}
		return
	case pointer.Leave:
		f.hovered = false
		return
	}
	f.pointer = e.Position.Round()
	f.hovered = f.pointer.In(f.view.area)
	f.shifted = e.Modifiers.Contain(key.ModShift)
	switch {
	case e.Kind == pointer.Scroll:
		f.view.pan.X -= int(e.Scroll.X * 3 * f.view.density)
		f.view.zoomAbout(f.pointer, float32(widget.WheelZoom(e)))
	case e.Kind == pointer.Press && f.drag == nil:
		f.c.ClearFocus()
		f.endInlineEdit()
		f.drag = f.press(e)
	case e.Kind == pointer.Drag && f.drag != nil:
		f.drag.move(f)
	case e.Kind == pointer.Release && f.drag != nil:
		ending := f.drag
		ending.move(f)
		f.drag = nil
		ending.release(f)
	}
}

// press returns the gesture that a press begins, if any.
func (f frame) press(e pointer.Event) drag {
	switch {
	case e.Buttons == pointer.ButtonSecondary && e.Modifiers.Contain(key.ModCtrl):
		return &wireCut{trail: []image.Point{f.pointer}, wires: map[*wire]bool{}}
	case e.Buttons != pointer.ButtonPrimary || f.space.held:
		f.space.used = f.space.held
		return &panDrag{from: f.pointer, last: f.pointer, menu: e.Buttons == pointer.ButtonSecondary}
	case f.pointer.In(f.minimap.rect):
		minimapDrag{}.move(f)
		return minimapDrag{}
	}
	h := f.hitTest(f.pointer)
	double := f.clicks.Double(f.c, e)
	extend := e.Modifiers&(key.ModShift|key.ModShortcut) != 0
	switch {
	case h.port.node != nil && h.port.isValue():
		return f.startValueDrag(h.port)
	case h.port.node != nil:
		return f.startWireDrag(h.port)
	case h.node != nil && double && !extend && f.doubleClick(h.node):
		return nil
	case h.node != nil:
		return f.pressNode(h.node, extend)
	case h.note != "" && double:
		f.EditNote(h.note, graph.Point{})
		return nil
	case h.note != "":
		f.do(ui.SelectNote{Note: h.note})
		return &noteDrag{note: h.note, screen: f.pointer}
	case h.group != nil && double:
		f.RenameGroup(h.group.id)
		return nil
	case h.group != nil:
		f.selectGroup(h.group)
		return f.startNodeDrag("")
	case double:
		f.do(ui.Search{Place: f.Place()})
		return nil
	}
	b := &boxSelect{from: f.view.toCanvas(f.pointer)}
	if extend {
		b.kept = f.st.Selection.IDs()
	}
	b.move(f)
	return b
}

// doubleClick renames a node if it is on the header, and otherwise opens what the node stands for.
// It reports whether there was anything to do.
func (f frame) doubleClick(n *node) bool {
	switch {
	case n.ID == graph.ControlsID:
		f.st.Do(ui.ShowControls{})
	case f.view.toCanvas(f.pointer).Y < n.rect.Min.Y+headerHeight:
		f.Rename(n.ID)
	case n.isUse:
		f.do(ui.Enter{Node: n.ID})
	default:
		return false
	}
	return true
}

func (f frame) selectGroup(g *group) {
	var members []graph.NodeID
	for _, n := range g.members {
		members = append(members, n.ID)
	}
	f.do(ui.Select{Nodes: members})
}

// pressNode updates the selection for a press on a node, and begins to move the selected nodes.
func (f frame) pressNode(n *node, extend bool) drag {
	id := n.ID
	selection := f.st.Selection
	switch {
	case extend && selection.Has(id):
		f.do(ui.Select{Nodes: selection.Without(id)})
		return nil
	case extend:
		f.do(ui.Select{Nodes: append(selection.IDs(), id)})
		return f.startNodeDrag("")
	case selection.Has(id):
		f.do(ui.Select{Nodes: append(selection.Without(id), id)})
	default:
		f.do(ui.Select{Nodes: []graph.NodeID{id}})
	}
	return f.startNodeDrag(id)
}
