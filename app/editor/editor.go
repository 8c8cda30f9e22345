// Package editor is Weft's window: the document being edited, its file and its effects, the commands,
// and the panes of package ui laid out together.
//
// Only the frame loop touches an editor. Whatever may wait for a disk or the engine runs as a task.
package editor

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/browser"
	"github.com/weft/weft/ui/canvas"
	"github.com/weft/weft/ui/code"
	"github.com/weft/weft/ui/dialog"
	"github.com/weft/weft/ui/inspector"
	"github.com/weft/weft/ui/timeline"
	"github.com/weft/weft/ui/viewer"
	"github.com/weft/weft/ui/widget"
)

// playback is what the editor needs of a player.Player.
type playback interface {
	Show(player.Scene)
	Status() player.Status
	Play(bool)
	Seek(frame int)
	Step(frames int)
	Reset()
	Pulse(node graph.NodeID, param string)
	Morph(doc *graph.Document, seconds float64)
	Live() *live.Hub
}

type editor struct {
	ui.State
	history *graph.History
	gesture graph.Gesture // of the last edit from a pane
	tempo   graph.Gesture // of the loop lengths that taps or a clock have set
	player  playback
	tasks   tasks
	random  *rand.Rand

	previews previews
	wishes   []preview.Wish // of this frame
	trial    trial
	audience audience

	file      file
	drafts    drafts
	effects   libraries
	program   program
	copied    copied
	lookout   lookout
	rendering rendering

	c         *widget.Context
	panes     panes
	canvas    canvas.Canvas
	viewer    viewer.Viewer
	inspector inspector.Inspector
	code      code.Pane
	desk      desk
	workshop  bench
	timeline  timeline.Timeline
	browser   browser.Browser
	place     ui.Place // that the browser was opened for
	bar       menuBar
	keyboard  keyboard
	report    report
	toast     toast
	dialogs   []dialog.Dialog

	stale bool // something changed after it was drawn
	quit  bool
}

// newEditor edits p. wake asks for a frame, and may be called from any goroutine.
func newEditor(p *project.Project, engine playback, studio previews, arranged arrangement, wake func()) *editor {
	e := &editor{player: engine, previews: studio, tasks: tasks{wake: wake}, c: widget.NewContext(), panes: panes{saved: arranged}}
	e.Do, e.Preview, e.bar.menus = e.do, e.preview, e.menus()
	e.random = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	e.workshop.follower.Changed, e.workshop.expected = wake, map[effects.ID]func(*effects.Definition){}
	e.arrange(arranged)
	e.keyboard = newKeyboard(e.bar.menus[:])
	e.startDrafts()
	if e.adopt(p); p.Refused != "" {
		e.open(p.Refused) // to fail again, with its reasons and remedies
	}
	return e
}

// adopt starts editing a project, with nothing to undo.
func (e *editor) adopt(p *project.Project) {
	e.history, e.Doc = graph.NewHistory(p.Doc), p.Doc
	e.Viewed, e.Compared = "", ""
	e.Scene, e.tempo, e.timeline = "", graph.NoGesture, timeline.Timeline{}
	e.panes.timeline = e.timeline.Wanted(p.Doc)
	e.file.mediaDir, e.rendering.outcome = "", ""
	e.rendering.form.Forget()
	e.learn(ui.Lesson{})
	e.viewer.Zoom(0)
	e.selectNodes(p.Doc.Output)
	e.canvas, e.code, e.program = canvas.Canvas{HideMap: e.canvas.HideMap}, code.Pane{}, program{}
	e.settle(p.Path, p.Doc)
	e.useLibrary(p.Library, p.Doc.Libraries)
	e.file.warnings = slices.DeleteFunc(slices.Clone(p.Warnings), func(d diag.Diagnostic) bool {
		return slices.ContainsFunc(e.effects.misfits, func(live diag.Diagnostic) bool { return live.Message == d.Message })
	})
	e.do(ui.Reset{})
}

// close ends in good order, once the user has saved their work or given it up.
func (e *editor) close() error {
	e.rendering.abandon()
	e.file.unwatch()
	e.effects.unwatch()
	e.lookout.unwatch()
	e.workshop.follower.Close()
	e.tasks.running.Wait()
	return errors.Join(e.drafts.close(), e.drafts.code.close())
}
