package graph_test

import (
	"maps"
	"testing"

	"github.com/weft/weft/graph"
)

func TestNotesSurviveOtherEdits(t *testing.T) {
	type notes = map[graph.NoteID]graph.Note
	holding := func(n notes) *graph.Document {
		doc := graph.New()
		doc.Notes = n
		return doc
	}
	a := graph.Note{Text: "a", Pos: graph.Point{X: 1}}
	b := graph.Note{Text: "b", Pos: graph.Point{X: 2}}
	for _, tt := range []struct {
		name string
		edit graph.Edit
		want notes
	}{
		{"deleting one leaves the other", graph.DeleteNote{ID: "note1"}, notes{"note2": b}},
		{"a pasted one gets a fresh ID", graph.Paste{Fragment: holding(notes{"note1": a}), At: graph.Point{Y: 5}},
			notes{"note1": a, "note2": b, "note3": {Text: "a", Pos: graph.Point{X: 1, Y: 5}}}},
		{"one reworded in the text keeps its place",
			graph.Replace{With: holding(notes{"note1": {Text: "b"}, "note2": {Text: "c"}, "note3": {Text: "d"}})},
			notes{"note1": {Text: "c", Pos: a.Pos}, "note2": b, "note3": {Text: "d"}}},
	} {
		got, err := tt.edit.Apply(holding(notes{"note1": a, "note2": b}))
		if err != nil || !maps.Equal(got.Notes, tt.want) {
			t.Errorf("%s: got %+v, %v; want %v", tt.name, got, err, tt.want)
		}
	}
}
