// Package effectcode is the controller of the code pane, in which the user edits the files of an effect. It follows
// those files on disk, saves them, keeps drafts of what is typed, and creates, copies and packs effects.
package effectcode

import (
	"image"
	"slices"

	"github.com/weft/weft/app/editor/dialogs"
	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/code"
	"github.com/weft/weft/ui/widget"
)

// Config connects a Controller to the rest of the editor.
type Config struct {
	State   *ui.State
	Session *session.Session
	Dialogs *dialogs.Queue
	Tasks   *task.Queue
	// ShowPane brings the code pane into view.
	ShowPane func()
	// AddNode puts a node for a new effect in the graph.
	AddNode func(*effects.Definition)
}

// Controller owns the code pane and what is typed in it. That outlasts the project, as effects do.
// Its methods belong to the frame loop.
type Controller struct {
	config  Config
	pane    code.EffectPane
	watcher fileWatcher
	checker checker
	writes  task.Serial

	shown    effects.ID // the effect that the pane shows
	followed selected   // the selection that last chose it
	// expected holds what to do with each new effect once the library has loaded it.
	expected    map[effects.ID]func(*effects.Definition)
	shownFaulty map[effects.ID]bool // the expected effects that did not load, and whose code has been shown

	drafts  *session.Drafts
	drafted []store.UnsavedFile
}

// selected is a node together with the effect that it had when it was selected.
type selected struct {
	node   graph.NodeID
	effect effects.ID
}

// New returns a controller that keeps no drafts until StartDrafts is called.
func New(config Config) *Controller {
	return &Controller{
		config:      config,
		watcher:     fileWatcher{changed: config.Tasks.Wake},
		writes:      task.Serial{Queue: config.Tasks},
		expected:    map[effects.ID]func(*effects.Definition){},
		shownFaulty: map[effects.ID]bool{},
	}
}

// Close ends after ConfirmQuit, and so removes the draft.
func (c *Controller) Close() error {
	c.watcher.close()
	return c.drafts.Close()
}

// Abandon ends when the user cannot be asked. Unsaved code stays in a draft.
func (c *Controller) Abandon() error {
	c.watcher.close()
	return c.drafts.Release()
}

// Shown returns the effect that the pane shows. That follows the selection. With no selection it stays as it was, so
// that a click on the canvas takes no code away.
func (c *Controller) Shown() effects.ID {
	st := c.config.State
	if n := st.Doc.Nodes[st.Selection.Active()]; n != nil && c.followed != (selected{n.ID, n.Effect}) {
		c.followed = selected{n.ID, n.Effect}
		c.shown = n.Effect
	}
	return c.shown
}

// show brings the pane into view with an effect, which stays until the selection next changes.
func (c *Controller) show(id effects.ID) {
	c.Shown()
	c.shown = id
	c.config.ShowPane()
}

// Layout draws the pane over r.
func (c *Controller) Layout(gtx *widget.Context, r image.Rectangle) {
	c.pane.Layout(gtx, r, c.effect(gtx, c.Shown()), c.do)
}

func (c *Controller) do(action code.Action) {
	switch a := action.(type) {
	case code.Save:
		c.save(a, func() {})
	case code.OpenOutside:
		c.openOutside(a.Disk)
	case code.Create:
		c.create(a.Name, a.Kind)
	case code.Copy:
		c.Copy(a.Effect)
	}
}

// ShowProblem goes to the line of a problem, if that lies in an effect.
func (c *Controller) ShowProblem(d diag.Diagnostic) {
	file := d.Span.File
	isProjectFile := file == c.config.Session.File.Path() && !project.IsShader(file)
	if file == "" || isProjectFile || project.Ext(file) == project.ProgramExt {
		return
	}
	if id, ok := effectAtFault(c.config.State, d); ok {
		c.show(id)
		c.pane.GoTo(d.Span)
	}
}

// effectAtFault returns the effect of a problem's node, or else the faulty effect that has that problem.
func effectAtFault(st *ui.State, d diag.Diagnostic) (effects.ID, bool) {
	if n := st.Doc.Nodes[graph.NodeID(d.Node)]; n != nil {
		return n.Effect, true
	}
	for _, id := range st.Catalog.Faulty() {
		if slices.ContainsFunc(st.Catalog.Faults(id), func(f diag.Diagnostic) bool { return f.Span == d.Span }) {
			return id, true
		}
	}
	return "", false
}
