package session

import (
	"errors"
	"time"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/settings"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/graph/store"
)

// draftFolder, within the settings folder, holds the drafts of projects.
const draftFolder = "drafts"

// autosaveInterval is the most work that a crash can cost.
var autosaveInterval = time.Second

// DraftTime is the layout in which a question gives the time of a draft.
const DraftTime = "15:04 on 2 January"

// Offer is the question about one draft that a crash left.
type Offer struct {
	Title, Text string
	// Recover brings the work back, and then passes the draft to Drafts.KeepRecovered.
	Recover func()
}

// Describe words the offer of a draft. It returns false if the draft holds no work of the kind that is being kept.
type Describe func(*store.Draft) (Offer, bool)

// Drafts keeps one kind of unsaved work on disk, where it outlives a crash.
type Drafts struct {
	user      prompt.User
	own       *store.Autosave // nil if it could not be started
	recovered *store.Draft
}

// startDrafts autosaves to a folder of the settings, and offers back the drafts that are there.
func startDrafts(tasks *task.Queue, user prompt.User, folder string, describe Describe) *Drafts {
	d := &Drafts{user: user}
	failed := func(err error) {
		tasks.Post(func() { user.Ask(prompt.Failure("Unsaved work is not being backed up", err)) })
	}
	dir, err := settings.Path(folder)
	if err == nil {
		d.own, err = store.StartAutosave(dir, autosaveInterval, failed)
	}
	if err != nil {
		failed(err)
		return d
	}
	tasks.Start(func() func() {
		found, err := store.Recover(dir)
		return func() {
			d.report(err)
			d.offer(found, describe)
		}
	})
	return d
}

// offer asks about each draft in turn, until one is recovered. The rest are left for the next editor that starts.
func (d *Drafts) offer(found []*store.Draft, describe Describe) {
	if len(found) == 0 {
		return
	}
	draft, rest := found[0], found[1:]
	skip := func() {
		d.report(draft.Release())
		d.offer(rest, describe)
	}
	offer, ok := describe(draft)
	if !ok {
		skip()
		return
	}
	discard := func() {
		d.report(draft.Discard())
		d.offer(rest, describe)
	}
	accept := func() {
		for _, other := range rest {
			d.report(other.Release())
		}
		offer.Recover()
	}
	d.user.Ask(prompt.Question{Title: offer.Title, Text: offer.Text, Answers: []prompt.Answer{
		{Label: "Ask next time", Then: skip},
		{Label: "Discard", Then: discard},
		{Label: "Recover", Then: accept},
	}})
}

func (d *Drafts) report(err error) {
	if err != nil {
		d.user.Warn(err)
	}
}

// Update says what the unsaved work is now.
func (d *Drafts) Update(work store.UnsavedWork) {
	if d.own != nil {
		d.own.Update(work)
	}
}

// Clear says that there is no unsaved work.
func (d *Drafts) Clear() {
	if d.own != nil {
		d.own.Clear()
	}
}

// KeepRecovered keeps a draft on disk until DropRecovered or Close, in case of another crash.
func (d *Drafts) KeepRecovered(draft *store.Draft) { d.recovered = draft }

// DropRecovered removes the recovered draft, if there is one, once its work has been saved or given up.
func (d *Drafts) DropRecovered() {
	if d.recovered != nil {
		d.report(d.recovered.Discard())
		d.recovered = nil
	}
}

// Close removes the drafts, once the user has saved their work or given it up.
func (d *Drafts) Close() error {
	return d.end((*store.Autosave).Close, (*store.Draft).Discard)
}

// Release leaves the drafts for the next editor that starts.
func (d *Drafts) Release() error {
	return d.end((*store.Autosave).Release, (*store.Draft).Release)
}

func (d *Drafts) end(endOwn func(*store.Autosave) error, endRecovered func(*store.Draft) error) error {
	var err error
	if d.own != nil {
		err = endOwn(d.own)
	}
	if d.recovered != nil {
		err = errors.Join(err, endRecovered(d.recovered))
	}
	d.own = nil
	d.recovered = nil
	return err
}
