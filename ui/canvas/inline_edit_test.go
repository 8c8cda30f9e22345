package canvas

import (
	"image"
	"testing"

	"gioui.org/io/key"

	"github.com/weft/weft/graph"
)

func TestNoteIsMovedAndRewritten(t *testing.T) {
	f := open(t, graph.SetNote{ID: "note1", Note: graph.Note{Text: "mind", Pos: graph.Point{Y: -100}}})
	f.Drag(f.Find("note1"), f.Find("note1").Add(image.Pt(30, -10)), primary)
	f.DoubleClick(f.Find("note1"))
	f.Key(key.NameReturn, 0)
	f.Type("the gap")
	f.Click(emptySpot)
	want := graph.Note{Text: "mind\nthe gap", Pos: graph.Point{X: 30, Y: -110}}
	if got := f.Doc.Notes["note1"]; got != want {
		t.Errorf("the note is %+v, want %+v", got, want)
	}
	f.wantSteps(2)

	f.DoubleClick(f.Find("note1"))
	f.Key("A", key.ModShortcut)
	f.Key(key.NameDeleteBackward, 0)
	f.Key(key.NameEscape, 0)
	if len(f.Doc.Notes) > 0 {
		t.Error("a blank note stays")
	}
	f.History.Undo()
	if f.History.Document().Notes["note1"].Text != "mind\nthe gap" {
		t.Error("one undo does not bring the text back")
	}
}

func TestDoubleClickRenames(t *testing.T) {
	f := open(t, graph.GroupNodes{Nodes: []graph.NodeID{"mixer1"}})
	for _, title := range []string{"slice", "Group"} {
		f.DoubleClick(f.Find(title))
		f.Type("new " + title)
		f.Key(key.NameReturn, 0)
	}
	node := f.Doc.Nodes["slice1"].Name
	group := f.Doc.Groups["group1"].Name
	if node != "new slice" || group != "new Group" {
		t.Errorf("the node is %q and the group %q", node, group)
	}
	f.wantSteps(2)
}
