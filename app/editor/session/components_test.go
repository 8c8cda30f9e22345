package session

import (
	"os"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

func TestAComponentSavedToALibraryFollowsItAndOutlivesIt(t *testing.T) {
	const id effects.ID = "user.look"
	f := newFolder(t)
	w := f.open("a.weft")
	w.Edit(graph.AddNode{ID: "checker1", Effect: "synth.checker"})
	w.Edit(graph.MakeComponent{Catalog: w.Libraries.Catalog(), Nodes: []graph.NodeID{"checker1"}, Name: "Look"})
	libraryName := func() string {
		if def, ok := w.Libraries.Catalog().Lookup(id); ok {
			c, _ := graph.New().Component(w.Libraries.Catalog(), def.ID)
			return "named " + c.Body.Nodes["checker1"].Name
		}
		return ""
	}
	w.SaveComponent(id, f.path("looks"))
	w.until("the library to have the component", func() bool { return libraryName() == "named " })
	if w.Doc().OwnsComponent(id) {
		t.Error("the project does not follow the library")
	}

	rename := graph.Rename{Node: "checker1", Name: "board"}
	w.Edit(graph.Inside{Catalog: w.Libraries.Catalog(), Component: id, Edit: rename})
	w.SaveComponent(id, "")
	w.until("the question", func() bool { return len(w.questions) > 0 })
	w.answer("Replace look in its library?", "Replace")
	w.until("the library to reload", func() bool { return libraryName() == "named board" })
	w.save()
	w.quit()

	must(t, os.RemoveAll(f.path("looks")))
	w = f.open("a.weft")
	expanded, err := w.Doc().Expand(w.Libraries.Catalog())
	if err != nil || expanded.Nodes["look1/checker1"] == nil || expanded.Nodes["look1/checker1"].Name != "board" {
		t.Errorf("without its library the project has %v, and the error %v", w.Doc().ComponentIDs(), err)
	}
}
