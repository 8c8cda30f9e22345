package editor

import (
	"fmt"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/library"
	"github.com/weft/weft/ui/code"
)

// codeDrafts keeps what is typed in the code pane. It is apart from the project's draft, since code outlasts a project.
type codeDrafts struct {
	keeper
	kept []code.Typed
}

// followCode keeps the draft in step with the code pane.
func (e *editor) followCode() {
	d, unsaved := &e.drafts.code, e.workshop.pane.Unsaved()
	if d.own == nil || slices.Equal(unsaved, d.kept) {
		return
	}
	if d.kept = unsaved; len(unsaved) > 0 {
		d.own.Update(packCode(unsaved), "")
		return
	}
	d.own.Clear()
	if err := d.dropRecovered(); err != nil {
		e.toast.refuse(err)
	}
}

// packCode makes the document that a draft holds: a node for each file.
func packCode(unsaved []code.Typed) *graph.Document {
	doc := graph.New()
	doc.Nodes = map[graph.NodeID]*graph.Node{}
	for i, typed := range unsaved {
		id := graph.NodeID(fmt.Sprint("file", i))
		doc.Nodes[id] = &graph.Node{ID: id, Effect: typed.Effect, Values: map[string]effects.Value{
			"name": effects.Text(typed.File.Name), "disk": effects.Text(typed.File.Disk),
			"before": effects.Text(typed.File.Text), "after": effects.Text(typed.Text),
		}}
	}
	return doc
}

func unpackCode(doc *graph.Document) (unsaved []code.Typed) {
	for _, id := range doc.IDs() {
		n := doc.Nodes[id]
		file := library.File{Name: n.Values["name"].Text, Disk: n.Values["disk"].Text, Text: n.Values["before"].Text}
		unsaved = append(unsaved, code.Typed{Effect: n.Effect, File: file, Text: n.Values["after"].Text})
	}
	return unsaved
}

func (e *editor) askRecoverCode(draft *store.Draft) (title, text string, accept func()) {
	unsaved := unpackCode(draft.Doc)
	text = "Weft ended before the code that you typed was saved. It was kept at " + draft.Saved.Format(draftTime) + "."
	for _, typed := range unsaved {
		text += "\n" + typed.File.Disk
	}
	return "Recover unsaved code?", text, func() {
		e.drafts.code.recovered = draft
		e.shownEffect()
		for _, typed := range unsaved {
			e.workshop.pane.Restore(typed)
			e.workshop.effect = typed.Effect
		}
		e.openTab(codeTab)
	}
}
