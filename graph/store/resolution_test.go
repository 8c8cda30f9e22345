package store_test

import (
	"strings"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
)

func TestEveryFormOfResolution(t *testing.T) {
	const path = "testdata/version2-resolution.weft"
	doc := load(t, path)
	saved := string(must(store.Marshal(path, doc)))
	for id, want := range map[graph.NodeID]struct {
		graph.Resolution
		text string
	}{
		"file":    {graph.Resolution{Mode: graph.FileSize}, `"file"`},
		"half":    {graph.Resolution{Mode: graph.FractionSize, Fraction: 0.5}, "0.5"},
		"input":   {graph.Resolution{Mode: graph.InputSize}, `"input"`},
		"own":     {graph.Resolution{Mode: graph.OwnSize, Width: 640, Height: 64}, "[640, 64]"},
		"project": {graph.Resolution{Mode: graph.ProjectSize}, `"project"`},
	} {
		got := doc.Nodes[id].Resolution
		if got != want.Resolution || !strings.Contains(saved, `"resolution": `+want.text) {
			t.Errorf("%s has the resolution %+v, and the project is saved as\n%s", id, got, saved)
		}
	}
	if !strings.Contains(saved, `"weft": 2`) {
		t.Error("it is saved in format 1")
	}
}
