// Package session is an editing session without a window: the document and its history, its file, the drafts that
// outlive a crash, and the libraries that its effects come from.
//
// A session never drops the only copy of some work without asking. That holds for the open document, and for a
// version that another program has put on the disk.
//
// Only the frame loop may call a session. Slow work runs in the background through a task.Queue.
package session

import (
	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
)

// Config connects a session to the rest of the editor. Every field must be set.
type Config struct {
	Tasks   *task.Queue
	User    prompt.User
	Program ProgramText

	// ChooseSavePath asks where to save the project, and whether to replace a file that is there.
	ChooseSavePath func(suggestedName string, then func(path string))
	// OpenFailed reports a file that did not open. retry tries it again with one more library.
	OpenFailed func(name string, err error, retry func(library string))

	// Opened is called when the session has moved to another project.
	Opened func(*project.Project)
	// Edited is called when an edit, an undo or a redo has changed the document.
	Edited func()
	// CatalogChanged is called when the effects have been loaded or reloaded.
	CatalogChanged func()
	// Saving is called just before the document is saved, and may edit it.
	Saving func()
}

// ProgramText is the DSL pane, whose text is unsaved work until it is applied to the document.
type ProgramText interface {
	// Unapplied returns what was typed and not applied, or "".
	Unapplied() string
	// Apply tries to apply that text.
	Apply()
	// Restore brings back text that Unapplied once returned.
	Restore(text string)
}

// Session is one project being edited.
type Session struct {
	File      File
	Libraries Libraries
	Media     Media
	Recent    Recent

	config   Config
	history  *graph.History
	drafts   *Drafts
	drafted  draftState
	writes   task.Serial
	opened   project.Project // as it was when it was opened
	projects int             // counts the projects that have been opened
	activity string          // what the user is waiting for

	collector  task.Watcher
	collecting string // the name of the folder that Collect is filling
}

// New returns a session that has no project until Start is called.
func New(config Config) *Session {
	s := &Session{config: config, writes: task.Serial{Queue: config.Tasks}}
	s.File = File{tasks: config.Tasks, changed: s.UpdateDraft}
	s.Libraries = Libraries{tasks: config.Tasks, user: config.User, changed: s.catalogChanged}
	s.Media = Media{tasks: config.Tasks, user: config.User}
	s.Recent = Recent{updates: task.Serial{Queue: config.Tasks}, user: config.User}
	return s
}

// Start begins to edit p, and offers back any project that a crash left unsaved.
func (s *Session) Start(p *project.Project) {
	s.drafts = startDrafts(s.config.Tasks, s.config.User, draftFolder, s.offerProject)
	s.adopt(p, graph.NewHistory(p.Doc))
	if p.Refused != "" {
		s.Open(p.Refused) // This fails again, and so shows the reasons and the remedies.
	}
}

// Close ends the session after ConfirmLeave, and so removes its draft.
func (s *Session) Close() error {
	s.stopWatching()
	return s.drafts.Close()
}

// Abandon ends the session when the user cannot be asked. Unsaved work stays in a draft.
func (s *Session) Abandon() error {
	s.File.check()
	s.stopWatching()
	s.UpdateDraft()
	return s.drafts.Release()
}

func (s *Session) stopWatching() {
	s.File.watcher.Stop()
	s.Libraries.watcher.Stop()
	s.Media.watcher.Stop()
	s.collector.Stop()
}

// Doc returns the document as it is now.
func (s *Session) Doc() *graph.Document { return s.history.Document() }

// Unsaved reports whether the disk lacks the document, because of an edit or because of what another program did.
func (s *Session) Unsaved() bool { return !s.File.holds(s.Doc()) }

// Title names the project, with a dot while it is unsaved.
func (s *Session) Title() string {
	if s.Unsaved() {
		return s.File.Name() + " •"
	}
	return s.File.Name()
}

// Activity says what slow work the user is waiting for, or returns "".
func (s *Session) Activity() string {
	switch {
	case s.activity != "":
		return s.activity
	case s.Libraries.loading > 0:
		return "Loading effects…"
	case s.Collecting():
		return "Collecting into " + s.collecting + "…"
	}
	return ""
}

// Edit makes one undo step. If the edit is refused, it tells the user why and returns false.
func (s *Session) Edit(edit graph.Edit) bool { return s.EditDuring(graph.NoGesture, edit) }

// NewGesture starts a run of edits that undo as one step.
func (s *Session) NewGesture() graph.Gesture { return s.history.NewGesture() }

// EditDuring is Edit for one of the edits of a gesture.
func (s *Session) EditDuring(gesture graph.Gesture, edit graph.Edit) bool {
	before := s.Doc()
	if err := s.history.Do(edit, gesture); err != nil {
		s.config.User.Warn(err)
		return false
	}
	if s.Doc() != before {
		s.edited()
	}
	return true
}

// Undo takes back the last step, if there is one.
func (s *Session) Undo() {
	if s.history.Undo() {
		s.edited()
	}
}

// Redo makes the last undone step again, if there is one.
func (s *Session) Redo() {
	if s.history.Redo() {
		s.edited()
	}
}

// UndoLabel names the step that Undo would take back, or returns "".
func (s *Session) UndoLabel() string { return s.history.UndoLabel() }

// RedoLabel names the step that Redo would make, or returns "".
func (s *Session) RedoLabel() string { return s.history.RedoLabel() }

func (s *Session) edited() {
	s.config.Edited()
	s.Libraries.follow(s.Doc())
	s.UpdateDraft()
}

func (s *Session) catalogChanged() {
	s.Edit(replacement{"Follow renamed parameters", s.Libraries.reconcile(s.Doc())})
	s.config.CatalogChanged()
}

// replacement is an edit whose result is already known.
type replacement struct {
	label string
	doc   *graph.Document
}

func (r replacement) Label() string { return r.label }

func (r replacement) Apply(*graph.Document) (*graph.Document, error) { return r.doc, nil }
