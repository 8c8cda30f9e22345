package editor

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui/dialog"
)

// autosaveInterval is the most work that a crash can cost.
const autosaveInterval = time.Second

const draftTime = "15:04 on 2 January"

// drafts is what the editor keeps in the user's settings folder: unsaved work, and the recent files.
type drafts struct {
	keeper        // of the project
	typed  string // the DSL pane's text in that draft
	code   codeDrafts
	recent store.Recent
}

// keeper holds the drafts of one kind of work.
type keeper struct {
	own       *store.Autosave // nil if it could not be started
	recovered *store.Draft    // kept until its work is saved or given up
}

// startDrafts begins to autosave, and offers back what a crash left.
func (e *editor) startDrafts() {
	failed := func(err error) { e.tasks.post(func() { e.fail("Unsaved work is not being backed up", err) }) }
	dir, err := settingPath("drafts")
	if err != nil {
		failed(err)
		return
	}
	e.drafts.recent = store.Recent(filepath.Join(filepath.Dir(dir), "recent.json"))
	e.drafts.own = e.keepDrafts(dir, failed, e.askRecoverProject)
	if e.drafts.own != nil {
		e.drafts.code.own = e.keepDrafts(filepath.Join(dir, "code"), failed, e.askRecoverCode)
	}
}

// recovery words the question about a draft, and says what recovering it does.
type recovery func(*store.Draft) (title, text string, accept func())

// keepDrafts autosaves to dir, and offers back the drafts that are there. It returns nil if it cannot.
func (e *editor) keepDrafts(dir string, failed func(error), question recovery) *store.Autosave {
	own, err := store.StartAutosave(dir, autosaveInterval, failed)
	if err != nil {
		failed(err)
		return nil
	}
	e.tasks.start(func() func() {
		found, err := store.Recover(dir)
		return func() {
			if err != nil {
				e.toast.refuse(err)
			}
			e.offer(found, question)
		}
	})
	return own
}

// offer asks about each draft in turn, until one is recovered. The rest wait for the next start.
func (e *editor) offer(found []*store.Draft, question recovery) {
	if len(found) == 0 {
		return
	}
	then := func(settle func() error) func() {
		return func() {
			if err := settle(); err != nil {
				e.toast.refuse(err)
			}
			e.offer(found[1:], question)
		}
	}
	title, text, accept := question(found[0])
	e.ask(&dialog.Prompt{Title: title, Text: text, Answers: []dialog.Answer{
		{Label: "Ask next time", Then: then(found[0].Release)},
		{Label: "Discard", Then: then(found[0].Discard)},
		{Label: "Recover", Then: accept},
	}})
}

func (e *editor) askRecoverProject(draft *store.Draft) (title, text string, accept func()) {
	if draft.Doc == nil {
		return e.askRecoverCode(draft)
	}
	name := filepath.Base(cmp.Or(draft.Path, "an untitled project"))
	text = fmt.Sprintf("Weft ended before the changes to %s were saved. They were kept at %s, with %s.",
		name, draft.Saved.Format(draftTime), diag.Count(len(draft.Doc.Nodes), "node"))
	if draft.Program != "" {
		text += " So was the text that you typed in the DSL pane."
	}
	return "Recover unsaved work?", text, func() { e.leave(func() { e.recover(draft, name) }) }
}

func (e *editor) recover(draft *store.Draft, name string) {
	e.load(name, func() (*project.Project, error) {
		lib, err := openLibrary(draft.Doc.Libraries)
		return &project.Project{Path: draft.Path, Doc: draft.Doc, Library: lib}, err
	}, func() {
		e.file.saved, e.drafts.recovered = nil, draft
		if draft.Program != "" {
			e.exportProgram()
			e.code.Restore(e.program.text, draft.Program)
			e.openTab(dslTab)
		}
		e.autosave()
	})
}

// followDrafts keeps the drafts in step with what is typed, which is no edit of the document.
func (e *editor) followDrafts() {
	if typed, _ := e.code.Draft(); typed != e.drafts.typed {
		e.autosave()
	}
	e.autosaveCode()
}

func (e *editor) autosave() {
	e.drafts.typed, _ = e.code.Draft()
	switch own := e.drafts.own; {
	case own == nil:
	case e.unsaved() || e.drafts.typed != "":
		own.Update(store.Work{Doc: e.Doc, Path: e.file.path, Program: e.drafts.typed})
	default:
		own.Clear()
	}
}

func (d *keeper) dropRecovered() error {
	if d.recovered == nil {
		return nil
	}
	draft := d.recovered
	d.recovered = nil
	return draft.Discard()
}

func (d *keeper) close() error {
	if d.own == nil {
		return nil
	}
	return errors.Join(d.dropRecovered(), d.own.Close())
}

// remember puts path, unless it is "", at the head of the recent files, and reads the list.
func (e *editor) remember(path string) {
	recent := e.drafts.recent
	if recent == "" {
		return
	}
	e.tasks.start(func() func() {
		var err error
		if path != "" {
			err = recent.Add(path)
		}
		list := recent.List()
		return func() {
			if e.file.recent = list; err != nil {
				e.toast.refuse(fmt.Errorf("cannot list it as a recent file: %w", err))
			}
		}
	})
}
