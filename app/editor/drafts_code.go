package editor

import (
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/library"
	"github.com/weft/weft/ui/code"
)

// codeDrafts keeps what is typed in the code pane. It is apart from the project's draft, since code outlasts a project.
type codeDrafts struct {
	keeper
	kept []store.Code
}

func (e *editor) autosaveCode() {
	var unsaved []store.Code
	for _, t := range e.workshop.pane.Unsaved() {
		unsaved = append(unsaved, store.Code{Effect: t.Effect, Name: t.File.Name, Disk: t.File.Disk, Before: t.File.Text, After: t.Text})
	}
	d := &e.drafts.code
	if d.own == nil || slices.Equal(unsaved, d.kept) {
		return
	}
	if d.kept = unsaved; len(unsaved) > 0 {
		d.own.Update(store.Work{Code: unsaved})
		return
	}
	d.own.Clear()
	if err := d.dropRecovered(); err != nil {
		e.toast.refuse(err)
	}
}

// codeInNodes reads the earlier form of a draft of code: a document with a node for each file.
func codeInNodes(doc *graph.Document) (files []store.Code) {
	for _, id := range doc.IDs() {
		v := doc.Nodes[id].Values
		files = append(files, store.Code{Effect: doc.Nodes[id].Effect, Name: v["name"].Text, Disk: v["disk"].Text, Before: v["before"].Text, After: v["after"].Text})
	}
	return files
}

func (e *editor) askRecoverCode(draft *store.Draft) (title, text string, accept func()) {
	files := draft.Code
	if draft.Doc != nil {
		files = codeInNodes(draft.Doc)
	}
	text = "Weft ended before the code that you typed was saved. It was kept at " + draft.Saved.Format(draftTime) + "."
	for _, f := range files {
		text += "\n" + f.Disk
	}
	return "Recover unsaved code?", text, func() {
		e.drafts.code.recovered = draft
		e.shownEffect()
		for _, f := range files {
			e.workshop.pane.Restore(code.Typed{Effect: f.Effect, File: library.File{Name: f.Name, Disk: f.Disk, Text: f.Before}, Text: f.After})
			e.workshop.effect = f.Effect
		}
		e.openTab(codeTab)
	}
}
