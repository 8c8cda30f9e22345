package effectcode

import (
	"slices"

	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/library"
	"github.com/weft/weft/ui/code"
)

// StartDrafts begins to keep drafts of typed code, and offers back any that a crash left. They are separate from the
// project's draft, because code outlasts a project. The session must have been started.
func (c *Controller) StartDrafts() { c.drafts = c.config.Session.StartDrafts("code", c.offer) }

// UpdateDraft brings the draft up to date with what is typed. Call it for each frame.
func (c *Controller) UpdateDraft() {
	var unsaved []store.UnsavedFile
	for _, typed := range c.Unsaved() {
		unsaved = append(unsaved, store.UnsavedFile{
			Effect: typed.Effect,
			Name:   typed.File.Name,
			Disk:   typed.File.Disk,
			Before: typed.File.Text,
			After:  typed.Text,
			Base:   typed.Base,
		})
	}
	if slices.Equal(unsaved, c.drafted) {
		return
	}
	c.drafted = unsaved
	if len(unsaved) > 0 {
		c.drafts.Update(store.UnsavedWork{Code: unsaved})
		return
	}
	c.drafts.Clear()
	c.drafts.DropRecovered()
}

func (c *Controller) offer(draft *store.Draft) (session.Offer, bool) {
	text := "Weft ended before the code that you typed was saved. " +
		"It was kept at " + draft.Saved.Format(session.DraftTime) + "."
	for _, f := range draft.Code {
		text += "\n" + f.Disk
	}
	restore := func() {
		c.drafts.KeepRecovered(draft)
		for _, f := range draft.Code {
			file := library.File{Name: f.Name, Disk: f.Disk, Text: f.Before}
			c.pane.Restore(code.UnsavedFile{Effect: f.Effect, File: file, Text: f.After, Base: f.Base})
			c.show(f.Effect)
		}
	}
	return session.Offer{Title: "Recover unsaved code?", Text: text, Recover: restore}, len(draft.Code) > 0
}
