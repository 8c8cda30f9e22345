package inspector

import (
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

func TestChoosingANodesSize(t *testing.T) {
	f := openEffect(t, &effects.Definition{ID: "test.all", Passes: []effects.Pass{{}}})
	f.Click(f.Find("resolution"))
	f.Click(f.Find("Node size"))
	if f.Has("Its file's") || f.Has("Its input's") {
		t.Error("a generator is offered the size of a file or an input")
	}
	f.Click(f.Find("Its own"))
	want := graph.Resolution{Mode: graph.OwnSize, Width: graph.DefaultWidth, Height: graph.DefaultHeight}
	if got := f.Doc.Nodes["a"].Resolution; got != want || !f.Has("Width") {
		t.Errorf("the resolution is %+v, want %+v", got, want)
	}
}
