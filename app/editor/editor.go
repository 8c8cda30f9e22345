// Package editor is Weft's main window. It is a thin shell, which joins an editing session, the panes of package ui
// and the player.
//
// A pane reads a ui.State and asks for changes with a ui.Action, which editor.do hands to the part that owns the
// subject. At the end of each frame, editor.updatePlayer tells the player what the panes need to show.
//
// Only the frame loop touches an editor. Whatever may wait for a disk or for the engine runs through a task.Queue.
package editor

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/weft/weft/app/editor/dialogs"
	"github.com/weft/weft/app/editor/effectcode"
	"github.com/weft/weft/app/editor/exporter"
	"github.com/weft/weft/app/editor/output"
	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/control"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// playback is what the editor needs of a player.Player.
type playback interface {
	control.Player
	Update(player.Request)
	Play(bool)
	Seek(frame int)
	Step(frames int)
	Reset()
	Restart()
	Redraw()
	Cache(on bool)
}

// previewer is what the editor needs of a preview.Renderer.
type previewer interface {
	SetQueue([]preview.Request)
	Result(preview.Request) preview.Result
}

// environment is what an editor needs from outside. Tests pass fakes.
type environment struct {
	tasks       *task.Queue
	player      playback
	previews    previewer
	system      output.System
	arrangement arrangement
}

// editor creates the parts of the window and connects them. It holds little state of its own.
type editor struct {
	c       *widget.Context
	state   ui.State
	tasks   *task.Queue
	player  playback
	session *session.Session
	dialogs *dialogs.Queue

	// Each of these controllers owns the state of one job.
	output     outputsEditor
	exporter   *exporter.Controller
	code       *effectcode.Controller
	program    programEditor
	files      fileActions
	media      mediaChooser
	scope      scope
	nodes      nodeActions
	components componentActions
	search     effectSearch
	clipboard  nodeClipboard
	presets    presetActions
	live       liveControl
	devices    deviceChooser
	previews   previewQueue

	// These draw the window and take its input.
	panes    panes
	problems problemList
	status   statusLine
	commands commandSet
	popup    popupMenu
	bar      menuBar
	keyboard keyboard

	opened  int           // how many projects have been opened
	gesture graph.Gesture // of the last edit from a pane
	quit    bool          // The user has agreed to quit.
}

// newEditor starts to edit p.
func newEditor(p *project.Project, env environment) *editor {
	e := &editor{c: widget.NewContext(), tasks: env.tasks, player: env.player}
	e.previews = previewQueue{source: env.previews}
	e.state = ui.State{Do: e.do, Preview: e.previews.request}
	e.createSession()
	e.createControllers(env)
	e.createWindowParts(env.arrangement)
	e.session.Start(p)
	e.code.StartDrafts()
	e.offerExamples(p)
	return e
}

func (e *editor) createSession() {
	e.dialogs = &dialogs.Queue{
		Context: e.c,
		Tasks:   e.tasks,
		Files:   func() (string, []string) { return e.session.File.Path(), e.session.Recent.Paths() },
	}
	e.session = session.New(session.Config{
		Tasks:          e.tasks,
		User:           e.dialogs,
		Program:        &e.program,
		ChooseSavePath: e.files.chooseSavePath,
		OpenFailed:     e.files.openFailed,
		Opened:         e.projectOpened,
		Edited:         e.documentChanged,
		CatalogChanged: e.catalogChanged,
		Saving:         e.live.keepKnobs,
	})
}

func (e *editor) createControllers(env environment) {
	st := &e.state
	s := e.session
	canvas := &e.panes.canvas
	e.scope = scope{state: st, session: s, canvas: canvas}
	scope := &e.scope
	e.createOutputs(env.system)
	e.exporter = &exporter.Controller{State: st, File: &s.File, Dialogs: e.dialogs, Tasks: e.tasks}
	e.code = effectcode.New(effectcode.Config{
		State:    st,
		Session:  s,
		Dialogs:  e.dialogs,
		Tasks:    e.tasks,
		ShowPane: func() { e.panes.tabs.open(codeTab) },
		AddNode:  func(def *effects.Definition) { e.search.addWhereSeen(def) },
	})
	e.program = programEditor{c: e.c, session: s, user: e.dialogs, tasks: e.tasks, canvas: canvas, tabs: &e.panes.tabs}
	e.files = fileActions{state: st, session: s, dialogs: e.dialogs}
	e.media = mediaChooser{state: st, dialogs: e.dialogs, tasks: e.tasks, search: &e.search, code: e.code}
	e.nodes = nodeActions{
		state: st, session: s, scope: scope, canvas: canvas, timeline: &e.panes.timeline, popup: &e.popup,
	}
	e.components = componentActions{
		state: st, session: s, scope: scope, dialogs: e.dialogs, canvas: canvas, popup: &e.popup,
	}
	e.search = effectSearch{c: e.c, state: st, scope: scope, canvas: canvas}
	e.search.picks = pickStore{writes: task.Serial{Queue: e.tasks}, user: e.dialogs}
	e.search.picks.load()
	e.clipboard = nodeClipboard{
		c: e.c, state: st, session: s, scope: scope, user: e.dialogs, canvas: canvas,
		media: &e.media, code: e.code, timeline: &e.panes.timeline,
	}
	e.presets = presetActions{
		state:   st,
		dialogs: e.dialogs,
		tasks:   e.tasks,
		popup:   &e.popup,
		modal:   e.modal,
		random:  rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
	}
	e.live = liveControl{state: st, session: s, scope: scope, user: e.dialogs, player: e.player, tabs: &e.panes.tabs}
	e.live.connect()
	e.devices = deviceChooser{state: st, user: e.dialogs, tasks: e.tasks, player: e.player, popup: &e.popup}
}

func (e *editor) createWindowParts(arranged arrangement) {
	c := e.c
	st := &e.state
	e.commands = commandSet{c: c, menus: e.menus()}
	e.popup = popupMenu{c: c, commands: &e.commands, canvas: &e.panes.canvas}
	e.bar = menuBar{c: c, commands: &e.commands, popup: &e.popup, session: e.session, extras: e.menuExtras}
	e.problems = problemList{state: st, session: e.session, scope: &e.scope}
	e.panes = panes{c: c, state: st, problems: &e.problems, notice: changeNotice{session: e.session}}
	e.panes.breadcrumb = breadcrumb{scope: &e.scope, commands: &e.commands}
	e.panes.toast = &e.dialogs.Toast
	e.panes.tabs = tabbedPane{
		c:         c,
		state:     st,
		scope:     &e.scope,
		libraries: &e.session.Libraries,
		commands:  &e.commands,
		program:   &e.program,
		code:      e.code,
		outputs:   &e.output,
	}
	e.panes.store = arrangementStore{writes: task.Serial{Queue: e.tasks}, user: e.dialogs, saved: arranged}
	e.panes.layoutID = arranged.Layout
	e.panes.layouts = arranged.Layouts
	e.panes.examplesOffered = arranged.ExamplesOffered
	e.panes.arrange(arranged.paneLayout)
	e.status = statusLine{
		state:    st,
		session:  e.session,
		commands: &e.commands,
		problems: &e.problems,
		tabs:     &e.panes.tabs,
		media:    &e.media,
		exporter: e.exporter,
		output:   e.output.Controller,
	}
	e.keyboard = keyboard{
		c:         c,
		state:     st,
		commands:  &e.commands,
		canvas:    &e.panes.canvas,
		clipboard: &e.clipboard,
		live:      &e.live,
		modal:     e.modal,
	}
	e.keyboard.bind()
}

// projectOpened resets whatever belonged to the project before p.
func (e *editor) projectOpened(p *project.Project) {
	st := &e.state
	e.scope.reset()
	st.Viewed = ""
	st.Compared = ""
	e.panes.projectOpened()
	e.panes.canvas.ShowNote = p.Path == "" // An example teaches through its note.
	e.program.projectOpened()
	e.media.projectOpened()
	e.live.projectOpened()
	e.exporter.ProjectOpened()
	e.nodes.selectNodes(p.Doc.Output)
	e.opened++
	e.updatePlayer() // The orders that follow are meant for the new project.
	e.do(ui.Reset{})
	if p.Frame != nil { // The project came from a picture, which the viewer should show.
		e.player.Play(false)
		e.player.Seek(p.Doc.Timeline.Frame(p.Frame.Seconds()))
	}
}

func (e *editor) documentChanged() {
	e.scope.update()
	e.exporter.DocumentChanged()
}

func (e *editor) catalogChanged() {
	e.scope.update()
	e.code.CatalogChanged()
}

// outputChanged has the player draw for the outputs at once, even while it is paused.
func (e *editor) outputChanged() {
	e.updatePlayer()
	e.player.Redraw()
}

// askQuit quits once nothing would be lost. It answers the window's close button too, and so cancels any dialog.
func (e *editor) askQuit() {
	e.dialogs.CancelAll()
	e.exporter.ConfirmQuit(e.confirmQuit)
}

func (e *editor) confirmQuit() {
	e.code.ConfirmQuit(func() {
		givenUp := e.code.Unsaved()
		e.session.ConfirmLeave(func() {
			if slices.Equal(e.code.Unsaved(), givenUp) {
				e.quit = true
			} else { // The user typed more code while the project was being saved.
				e.confirmQuit()
			}
		})
	})
}

// close ends the editor. If the user has not agreed to quit, any unsaved work stays in drafts.
func (e *editor) close() (err error) {
	e.exporter.Cancel()
	defer func() {
		e.tasks.Wait()
		err = errors.Join(err, e.output.close())
	}()
	if e.quit {
		return errors.Join(e.session.Close(), e.code.Close())
	}
	return errors.Join(e.session.Abandon(), e.code.Abandon())
}
