package store_test

import (
	"strings"
	"testing"

	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/graph/store"
)

func TestPathsInAFile(t *testing.T) {
	const file = "testdata/version2-paths.weft"
	doc := load(t, file)
	path := doc.Nodes["mask"].Values["path"].Path()
	if len(path) != 3 || path[1].Operation != bezier.Subtract || !path[1].Closed || path[2].Closed {
		t.Errorf("the path is %v", path)
	}
	saved := string(must(store.Marshal(file, doc)))
	for _, want := range []string{
		`"weft": 2`,
		`{"path": "M 0 0 C 1 2 3 4 5 0.25 Z subtract M 1 1 L 2 1 L 2 2 Z M -7 0 L 7 0"}`,
		`[[0, {"path": ""}, "hold"], [1, {"path": "M 0 0 L 1 1"}, "linear"]]`,
	} {
		if !strings.Contains(saved, want) {
			t.Errorf("the saved file lacks %s:\n%s", want, saved)
		}
	}
}
