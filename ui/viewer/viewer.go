// Package viewer is the pane with the live picture, the tools for looking at it, and the transport.
package viewer

import (
	"cmp"
	"fmt"
	"image"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Viewer shows the live picture. The zero Viewer fits the whole picture.
type Viewer struct {
	// request holds what the user has chosen here: the signal, the channel and the scope. Request adds the rest.
	request  view.Viewer
	viewport viewport
	probe    *image.Point // the pixel under the pointer

	shown, compared widget.Picture

	wipe      float64 // where the two pictures meet, as a fraction of the width from the middle
	wipeArea  widget.Area
	handles   handleTool
	pen       penTool
	dropper   eyedropper
	pointer   expr.Pointer
	tools     tools
	transport transport
}

// Zoom shows the picture with that many screen pixels for each of its own. A scale of 0 fits it in the pane.
func (v *Viewer) Zoom(scale float64) { v.viewport.setScale(scale) }

// NextChannel cycles through the colour picture and its single channels.
func (v *Viewer) NextChannel() { v.request.Channel = (v.request.Channel + 1) % (view.Alpha + 1) }

// ToggleHandles hides the handles of the selected node, or shows them again.
func (v *Viewer) ToggleHandles() { v.handles.hidden = !v.handles.hidden }

// HandlesShown reports whether handles are shown.
func (v *Viewer) HandlesShown() bool { return !v.handles.hidden }

// Scope returns the scope that shows: scopes.Histogram, scopes.Waveform, or "" for none.
func (v *Viewer) Scope() effects.ID { return v.request.Scope }

// ToggleScope shows a scope, or hides it if it is the one that shows.
func (v *Viewer) ToggleScope(scope effects.ID) {
	if v.request.Scope == scope {
		scope = ""
	}
	v.request.Scope = scope
}

// Request returns the pictures that the pane needs from the player, as of its last layout.
func (v *Viewer) Request(st *ui.State) view.Viewer {
	r := v.request
	r.Node = st.Viewed
	if source, ok := sampledNode(st); ok {
		r.Node = source
	}
	r.Compare = st.Compared
	r.Size = v.viewport.visibleRect().Size()
	if v.viewport.smooths() {
		r.Size = v.viewport.picture
	}
	r.Region = v.viewport.region()
	if v.probe != nil {
		r.Probe = ui.ProbeAt(*v.probe, v.viewport.picture)
	}
	return r
}

// Layout draws the pane over r.
func (v *Viewer) Layout(c *widget.Context, r image.Rectangle, st *ui.State) {
	bar := c.Top(&r, theme.Row+theme.Pad)
	foot := c.Bottom(&r, theme.Bar)
	var penBar image.Rectangle
	if v.pen.choose(st, v.HandlesShown()) {
		penBar = c.Top(&r, theme.Row+theme.Pad)
	}
	v.viewport.area = r
	v.viewport.picture = image.Pt(st.Project.Width, st.Project.Height)
	v.picture(c, r, st)
	v.toolbar(c, bar, st)
	v.pen.toolbar(c, penBar, st)
	v.transport.layout(c, foot, st)
	v.handles.drawGrips(c, st)
}

func (v *Viewer) picture(c *widget.Context, r image.Rectangle, st *ui.State) {
	defer c.Clip(r).Pop()
	c.Fill(r, theme.Sunken)
	v.viewport.input(c, func(e pointer.Event) bool { return v.toolEvent(c, st, e) })
	shown := v.viewport.visibleRect()
	c.Name(shown, "Viewer")
	v.probe = nil
	switch {
	case st.Status.Err != nil:
		message(c, r, st.Status.Err.Error(), theme.Body.In(theme.Danger))
	case len(st.Project.Nodes) == 0 && st.Trial == nil:
		message(c, r, "The picture shows here once the graph has a node", theme.Label)
	case st.Project.Output == "" && st.Shown == "" && st.Trial == nil:
		message(c, r, "Select a node and press O to make it the output", theme.Label)
	case st.Status.Picture == nil:
		message(c, r, "Starting…", theme.Label)
	default:
		v.shown.Smooth = v.viewport.smooths()
		v.shown.Layout(c, shown, st.Status.Picture)
		covered := v.compare(c, shown, st)
		pixel, ok := v.viewport.hoveredPixel()
		if ok && !v.viewport.pointer.In(covered) && v.shownSignal(st) == effects.Picture {
			v.probe = &pixel
		}
		if v.dropper.clicked != nil {
			v.probe = v.dropper.clicked
		}
		v.drawScope(c, r, st.Status.Scope)
		v.drawTools(c, st)
		return
	}
	v.handles.node = nil
	v.pen.shown = false
}

// toolEvent offers an event of the pointer to the tools, and reports whether one has taken it.
func (v *Viewer) toolEvent(c *widget.Context, st *ui.State, e pointer.Event) bool {
	onGrip := e.Kind == pointer.Press && v.handles.gripAt(c, e.Position.Round()) != nil
	if v.dropper.event(st, &v.viewport, e) || v.pen.event(c, st, e, onGrip) || v.handles.event(c, st, e) {
		return true
	}
	v.trackPointer(e)
	// A drag with the primary button pans, unless the picture itself follows the pointer.
	return v.pointer.Down && e.Kind == pointer.Drag && st.Status.ReadsPointer
}

// drawTools draws the eyedropper, or the handles and the pen, and chooses the cursor.
func (v *Viewer) drawTools(c *widget.Context, st *ui.State) {
	if v.handles.drag != nil && c.Pressed(key.NameEscape) > 0 {
		v.handles.cancel(st)
	}
	v.handles.update(c, st, &v.viewport)
	var hovered *handles.Grip
	if v.viewport.hovered {
		hovered = v.handles.gripAt(c, v.viewport.pointer)
	}
	v.handles.draw(c, hovered)
	cursor := v.pen.layout(c, st, &v.viewport)
	v.dropper.layout(c, st, &v.viewport, v.Request(st))

	switch {
	case st.Eyedropper != nil:
		cursor = pointer.CursorCrosshair
	case v.handles.drag != nil:
		cursor = pointer.CursorGrabbing
	case cursor == pointer.CursorDefault && hovered != nil && hovered.Look != handles.Body:
		cursor = pointer.CursorGrab
	}
	if cursor != v.viewport.cursor {
		v.viewport.cursor = cursor
		c.Redraw()
	}
}

// compare lays the compared node over the left of the picture, and returns the part that it covers.
func (v *Viewer) compare(c *widget.Context, shown image.Rectangle, st *ui.State) image.Rectangle {
	other := st.Doc.Nodes[st.Compared]
	if other == nil || st.Status.Compared == nil || shown.Empty() {
		return image.Rectangle{}
	}
	line := func() image.Rectangle {
		x := shown.Min.X + int((v.wipe+0.5)*float64(shown.Dx()))
		return image.Rect(x-c.Dp(1), shown.Min.Y, x+c.Dp(1), shown.Max.Y)
	}
	for e := range v.wipeArea.Events(c, c.Inset(line(), -theme.Pad, 0), pointer.CursorColResize) {
		if v.wipeArea.Held {
			v.wipe = min(max(float64(int(e.Position.X)-shown.Min.X)/float64(shown.Dx()), 0), 1) - 0.5
			c.Redraw()
		}
	}
	v.wipe = min(max(v.wipe+float64(v.wipeArea.Stepped(c, line()))/20, -0.5), 0.5)
	left, right := shown, shown
	left.Max.X = line().Min.X
	right.Min.X = line().Max.X
	inside := c.Clip(left)
	v.compared.Smooth = v.shown.Smooth
	v.compared.Layout(c, shown, st.Status.Compared)
	inside.Pop()
	c.Fill(line(), theme.Ink)
	c.Disc(widget.Middle(line()), c.Dp(7), theme.Ink)
	c.Name(line(), "Wipe")
	caption(c, left, st.Title(other))
	caption(c, right, title(st))
	return left
}

// caption names one side of the wipe, if there is room.
func caption(c *widget.Context, side image.Rectangle, text string) {
	r := c.Inset(c.Top(&side, theme.Row+theme.Gap), theme.Pad-2, 0)
	if r.Dx() > c.TextWidth(text, theme.Caption)+c.Dp(theme.Margin) {
		c.Badge(&r, text, theme.Panel, theme.Ink)
	}
}

// title names what the viewer shows.
func title(st *ui.State) string {
	if st.Trial != nil {
		return cmp.Or(st.Trial.Name, st.Trial.ID.Func())
	}
	if n := shownNode(st); n != nil {
		return st.Title(n)
	}
	return ""
}

// shownNode returns the node whose picture the viewer shows, which may lie outside the open component, or nil.
func shownNode(st *ui.State) *graph.Node {
	path, id, _ := st.Project.SplitID(st.Catalog, cmp.Or(st.Shown, st.Project.Output))
	body := st.Project
	if component, ok := st.Project.ComponentAt(st.Catalog, path); ok {
		c, _ := st.Project.Component(st.Catalog, component)
		body = c.Body
	}
	return body.Nodes[id]
}

// readout shows the values of a pixel, and its place if there is room.
func readout(c *widget.Context, r image.Rectangle, at image.Point, rgba [4]float32) {
	const valuesWidth, placeWidth = 4 * 62, 68
	c.Left(&r, theme.Gap)
	if r.Dx() >= c.Dp(valuesWidth+placeWidth) {
		c.Text(c.Left(&r, placeWidth), fmt.Sprintf("%d, %d", at.X, at.Y), theme.Caption)
	}
	widget.Readout{Rows: 1}.Layout(c, c.Left(&r, valuesWidth), rgba)
}

func message(c *widget.Context, r image.Rectangle, text string, style theme.Style) {
	width := c.Inset(r, 2*theme.Margin, 0).Dx()
	at := widget.Centered(r, c.ParagraphSize(text, style, width)).Min
	c.Paragraph(widget.At(at, image.Pt(width, 0)), text, style)
}
