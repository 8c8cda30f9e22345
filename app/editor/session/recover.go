package session

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/checksum"
	"github.com/weft/weft/internal/diag"
)

// draftState is what the project's draft holds. It is zero when there is nothing to keep.
type draftState struct {
	doc     *graph.Document
	path    string
	base    checksum.Sum
	program string
}

// UpdateDraft brings the project's draft up to date. The session does this itself after each change that it knows of,
// so only typing in the DSL pane needs a call. It costs next to nothing if nothing has changed.
func (s *Session) UpdateDraft() {
	var now draftState
	if program := s.config.Program.Unapplied(); s.Unsaved() || program != "" {
		now = draftState{s.Doc(), s.File.path, s.File.base, program}
	}
	if now == s.drafted {
		return
	}
	s.drafted = now
	if now.doc == nil {
		s.drafts.Clear()
	} else {
		doc := now.doc.WithLibraryCopies(s.Libraries.Catalog())
		s.drafts.Update(store.UnsavedWork{Doc: doc, Path: now.path, Base: now.base, Program: now.program})
	}
}

// StartDrafts keeps the drafts of another kind of work, in a folder of their own, and offers back those that are there.
func (s *Session) StartDrafts(folder string, describe Describe) *Drafts {
	if s.drafts.own == nil { // The user has been told already that nothing is backed up.
		return &Drafts{user: s.config.User}
	}
	return startDrafts(s.config.Tasks, s.config.User, filepath.Join(draftFolder, folder), describe)
}

func (s *Session) offerProject(draft *store.Draft) (Offer, bool) {
	if draft.Doc == nil {
		return Offer{}, false
	}
	name := filepath.Base(cmp.Or(draft.Path, "an untitled project"))
	text := fmt.Sprintf("Weft ended before the changes to %s were saved. They were kept at %s, with %s.",
		name, draft.Saved.Format(DraftTime), diag.Count(len(draft.Doc.Nodes), "node"))
	if draft.Program != "" {
		text += " So was the text that you typed in the DSL pane."
	}
	return Offer{Title: "Recover unsaved work?", Text: text, Recover: func() { s.recover(draft, name) }}, true
}

// recover opens a draft as unsaved work. The draft says which version of the file it started from, so a change made
// since the crash is noticed like any other.
func (s *Session) recover(draft *store.Draft, name string) {
	read := func() (*project.Project, error) {
		lib, err := openLibrary(draft.Doc.Libraries)
		return &project.Project{Path: draft.Path, Doc: draft.Doc, Library: lib}, err
	}
	adopt := func(p *project.Project) {
		s.adopt(p, graph.NewHistory(p.Doc))
		s.File.set(draft.Path, draft.Base, nil)
		s.drafts.KeepRecovered(draft)
		if draft.Program != "" {
			s.config.Program.Restore(draft.Program)
		}
		s.UpdateDraft()
	}
	failed := func(err error) { s.config.User.Ask(prompt.Failure("Cannot open "+name, err)) }
	s.confirmLeave(consent{}, func(given consent) { s.load(name, read, given, adopt, failed) })
}
