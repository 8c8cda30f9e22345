package editor

import (
	"gioui.org/layout"

	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui/theme"
)

// frame takes in what has happened since the last frame, draws the window while it handles the pending input, and then
// passes the results on.
func (e *editor) frame(gtx layout.Context) {
	c := e.c
	c.Begin(gtx)
	e.takeNews()
	e.state.Shown = e.scope.viewed(e.state.Viewed)
	c.Dirty = false
	c.Interrupted = e.dialogs.Open()

	r := c.Window
	c.Fill(r, theme.Panel)
	c.Ring.Pane(barPane)
	e.bar.layout(c.Top(&r, theme.Bar))
	e.status.layout(c, c.Bottom(&r, theme.Row+2))
	e.panes.layout(r)
	c.Ring.Inert(true) // What opens from here on has keys of its own.
	e.layoutOverlays()
	c.Dragged.Draw(c)

	e.search.followSelection()
	e.search.updateTrial()
	e.updatePlayer()
	e.previews.flush()
	e.panes.saveArrangement()
	e.program.update()
	e.session.Media.Follow(e.state.Project)
	e.session.UpdateDraft()
	e.code.UpdateDraft()
	if c.Dirty {
		c.Redraw()
	}
}

// takeNews takes in the results of background work, of the player and of the devices.
func (e *editor) takeNews() {
	e.tasks.RunPosted()
	e.state.Status = e.scope.localStatus(e.player.Status())
	e.state.Missing = e.session.Media.Missing()
	e.live.update()
	e.problems.update()
	e.output.FollowFaults(e.state.Status.WindowFaults)
}

// layoutOverlays runs the shortcuts, and then lays out what lies above the panes. Whatever a key opens is laid out in
// the same frame, and the shortcuts listen again as soon as it closes, so that a slow frame loses no key.
func (e *editor) layoutOverlays() {
	hadMenu := e.popup.isOpen()
	e.keyboard.update()
	if !hadMenu {
		e.bar.layoutPopup()
	}
	e.panes.canvas.LayoutInlineEdit(e.c, &e.state)
	wasModal := e.modal()
	e.search.layout()
	e.dialogs.Layout()
	if wasModal && !e.modal() {
		e.keyboard.update()
	}
}

// modal reports whether something other than the shortcuts owns the keyboard.
func (e *editor) modal() bool {
	return e.dialogs.Open() || e.search.isOpen() || e.popup.isOpen() || e.c.PopupOpen() || e.panes.canvas.AwaitsFocus()
}

// updatePlayer gives the player the document, and the pictures of it that the panes and the outputs need.
func (e *editor) updatePlayer() {
	st := &e.state
	request := player.Request{
		Project:     e.opened,
		Doc:         st.Project,
		FileChanges: e.session.Media.Changes(),
		Viewer:      e.panes.viewer.Request(st),
		Passes:      e.panes.tabs.passesRequest(),
		Thumbnails:  e.panes.thumbnails(),
		Pointer:     e.panes.viewer.Pointer(),
		Outputs:     e.output.requests(),
	}
	if doc := e.search.trialDocument(); doc != nil {
		request.Doc = doc
		request.Viewer.Node = trialNode
	}
	e.player.Update(e.scope.projectRequest(request))
}

// previewQueue gathers the previews that the panes ask for during one frame.
type previewQueue struct {
	source previewer
	wanted []preview.Request
}

// request returns what there is of a preview so far.
func (q *previewQueue) request(w preview.Request) preview.Result {
	q.wanted = append(q.wanted, w)
	return q.source.Result(w)
}

// flush makes this frame's requests the ones to work on, in place of any earlier ones.
func (q *previewQueue) flush() {
	q.source.SetQueue(q.wanted)
	q.wanted = q.wanted[:0]
}
